//! Distances from a straight piece, in double precision.

use glam::{DVec3, Vec3};
use vitakiln::gravity::format::Line;

/// A segment or a chord. Points are measured from its start.
#[derive(Clone, Copy)]
pub struct Rod {
    pub origin: DVec3,
    /// Of length 1, or 0 if it has no length.
    pub direction: DVec3,
    pub length: f64,
}

impl Rod {
    pub fn new(line: &Line) -> Self {
        let (direction, length) = match wide(line.along).length() {
            0.0 => (DVec3::ZERO, 0.0),
            length => (wide(line.along) * length.recip(), length),
        };
        Self { origin: wide(line.start), direction, length }
    }

    /// The ends of another line.
    pub fn ends_of(&self, line: &Line) -> [DVec3; 2] {
        let start = wide(line.start) - self.origin;
        [start, start + wide(line.along)]
    }

    /// The square of the distance from the endless line that it lies on.
    pub fn aside(&self, point: DVec3) -> f64 {
        (point - self.direction * point.dot(self.direction)).length_squared()
    }

    /// The distance to the line between `ends`.
    pub fn gap(&self, ends: [DVec3; 2]) -> f64 {
        let tip = self.direction * self.length;
        let to_tips = nearest_squared(ends).min(nearest_squared(ends.map(|end| end - tip)));
        to_tips.min(self.beside(ends)).sqrt()
    }

    /// The square of the distance to the part of the line between `ends` that lies beside it.
    pub fn beside(&self, ends: [DVec3; 2]) -> f64 {
        let [from, to] = ends.map(|end| end.dot(self.direction));
        if from.max(to) < 0.0 || from.min(to) > self.length {
            return f64::INFINITY;
        }
        let aside = [ends[0] - self.direction * from, ends[1] - self.direction * to];
        if from == to {
            return nearest_squared(aside);
        }
        let clipped = |level: f64| aside[0].lerp(aside[1], ((level - from) / (to - from)).clamp(0.0, 1.0));
        nearest_squared([clipped(0.0), clipped(self.length)])
    }
}

/// The square of the distance from the origin to the line between two points.
pub fn nearest_squared([from, to]: [DVec3; 2]) -> f64 {
    let along = to - from;
    let share = -from.dot(along) / along.length_squared();
    (from + along * if share > 0.0 { share.min(1.0) } else { 0.0 }).length_squared()
}

pub fn wide(vector: [f32; 3]) -> DVec3 {
    Vec3::from(vector).as_dvec3()
}
