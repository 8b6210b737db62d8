//! The reach that one segment allows another.

use glam::DVec3;
use vitakiln::gravity::format::{Line, SegmentRecord};

use super::rod::{Rod, nearest_squared};

/// A segment whose reach is wanted.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub segments: &'a [SegmentRecord],
    /// One for each segment.
    pub rods: &'a [Rod],
    pub index: usize,
}

impl Subject<'_> {
    pub fn rod(&self) -> &Rod {
        &self.rods[self.index]
    }

    /// The ends of the other segments that are linked to one `end`.
    fn ring(&self, end: usize) -> impl Iterator<Item = usize> {
        let mut link = 2 * self.index + end;
        std::iter::from_fn(move || {
            link = self.segments[link / 2].links[link % 2] as usize;
            (link / 2 != self.index).then_some(link)
        })
    }

    /// Whether `other` is itself or a neighbour, which the runtime compares directly.
    pub fn is_linked_to(&self, other: usize) -> bool {
        other == self.index || (0..2).any(|end| self.ring(end).any(|link| link / 2 == other))
    }

    /// The direction in which a segment leaves the end that `link` names.
    fn ray(&self, link: usize) -> DVec3 {
        self.rods[link / 2].direction * if link.is_multiple_of(2) { 1.0 } else { -1.0 }
    }

    /// How the path turns at one `end`.
    #[inline]
    pub fn joint(&self, end: usize) -> Joint {
        let ahead = -self.ray(2 * self.index + end);
        let mut joint = Joint { onward: DVec3::ZERO, bend_squared: 0.0 };
        for ray in self.ring(end).map(|link| self.ray(link)) {
            if ray.distance_squared(ahead) < joint.onward.distance_squared(ahead) {
                joint.onward = ray;
            }
            let across = (ray + ahead).length_squared() * self.rod().length * self.rod().length;
            joint.bend_squared = joint.bend_squared.max(ray.distance_squared(ahead) / across);
        }
        joint
    }

    /// The reach that a `rival` of its own priority allows, or else something that is `enough`.
    pub fn allowed_by(&self, rival: &Line, range: f64, enough: f64) -> f64 {
        let (rod, ends) = (self.rod(), self.rod().ends_of(rival));
        let from_end = |end: usize| {
            let tip = rod.direction * (rod.length * end as f64);
            let points = [ends[0] - tip, ends[1] - tip];
            least_radius(points, self.heights(end, points))
        };
        // An end that the rival is wholly behind allows no less than the rest of the segment does.
        let [from, to] = [ends[0].dot(rod.direction), ends[1].dot(rod.direction)];
        let allowed = if from.min(to) > rod.length {
            from_end(1)
        } else if from.max(to) < 0.0 {
            from_end(0)
        } else {
            from_end(0).min(from_end(1)).min(rod.beside(ends).sqrt() / 2.0)
        };
        if allowed < enough && range.is_finite() { allowed.max(rod.gap(ends) - range) } else { allowed }
    }

    /// The heights of two points, measured from one `end`. Between them, the height is at most their blend.
    fn heights(&self, end: usize, points: [DVec3; 2]) -> [f64; 2] {
        let height = |point: DVec3| {
            let from_ray =
                |link| (point - self.ray(link) * point.dot(self.ray(link)).max(0.0)).length_squared();
            let lowest = self.ring(end).map(from_ray).fold(from_ray(2 * self.index + end), f64::min);
            lowest.max(self.rod().aside(point)).sqrt()
        };
        [height(points[0]), height(points[1])]
    }
}

/// One end of a segment.
#[derive(Clone, Copy, Default)]
pub struct Joint {
    /// The direction of the segment that carries on straightest, or 0 if none is within 60 degrees.
    pub onward: DVec3,
    /// The square of the tangent of half the sharpest bend, over the segment's length. That half is the plane
    /// between it and a neighbour.
    pub bend_squared: f64,
}

/// The least of `|w|² / (2 height)` as both go linearly from their first values to their second.
fn least_radius([from, to]: [DVec3; 2], [height, last_height]: [f64; 2]) -> f64 {
    if nearest_squared([from, to]) == 0.0 {
        return 0.0;
    }
    let (along, rise) = (to - from, last_height - height);
    let radius =
        |share: f64| (from + along * share).length_squared() / (2.0 * (height + rise * share).max(0.0));
    // The ratio is convex, and level where `rise s² + 2 height s = constant`.
    let constant = (from.length_squared() * rise - 2.0 * from.dot(along) * height) / along.length_squared();
    let level = constant / (height + (height * height + rise * constant).max(0.0).sqrt());
    radius(0.0).min(radius(1.0)).min(radius(if level > 0.0 { level.min(1.0) } else { 0.0 }))
}
