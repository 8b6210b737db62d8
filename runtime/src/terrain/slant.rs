//! Rays in any direction.

use glam::Vec3;

use super::format::Headroom;
use super::index::{Beam, Probe};
use super::sight::Sight;
use crate::lanes::Number;
use crate::math;

/// An index that is known to be below 3.
#[derive(Clone, Copy)]
enum Axis {
    X,
    Y,
    Z,
}

impl Axis {
    /// [`Slant::axes`] by the last of them, and then by whether the ray goes up it.
    const FRAMES: [[[Self; 3]; 2]; 3] = {
        use Axis::{X, Y, Z};
        [[[Y, Z, X], [Z, Y, X]], [[Z, X, Y], [X, Z, Y]], [[X, Y, Z], [Y, X, Z]]]
    };
}

/// A ray in any direction.
#[derive(Clone, Copy)]
pub(super) struct Slant {
    origin: Vec3,
    direction: Vec3,
    /// Two axes across the ray, and then the one that it follows most.
    axes: [Axis; 3],
    /// The origin on those axes.
    start: [f32; 3],
    /// How far the ray goes along each of the first two for a unit along the third.
    slopes: [f32; 2],
    /// How far it goes in all for that unit.
    pace: f32,
}

impl Slant {
    /// `None` unless both are finite and there is a direction.
    #[inline(always)]
    pub fn new(origin: Vec3, direction: Vec3) -> Option<Self> {
        let (direction, length) = measured(direction).filter(|_| origin.is_finite())?;
        let size = direction.abs();
        // A table, as on a planet no branch could be predicted.
        let main = if size.z >= size.x.max(size.y) { 2 } else { usize::from(size.y >= size.x) };
        let along = |vector: Vec3, axis: Axis| vector.to_array()[axis as usize];
        let pace = 1.0 / direction.to_array()[main];
        let axes = Axis::FRAMES[main][usize::from(pace > 0.0)];
        let slopes = [along(direction, axes[0]) * pace, along(direction, axes[1]) * pace];
        let start = [along(origin, axes[0]), along(origin, axes[1]), along(origin, axes[2])];
        // The length is needed last, so a walk need not wait for its square root.
        Some(Self { origin, direction: direction * (1.0 / length), axes, start, slopes, pace: pace * length })
    }
}

/// `direction`, scaled if its square would be out of range, and its length then.
#[inline(always)]
fn measured(direction: Vec3) -> Option<(Vec3, f32)> {
    let square = direction.length_squared();
    if square > 1e-30 && square < 1e30 {
        return Some((direction, math::sqrt(square)));
    }
    Some((math::unit3(direction / direction.abs().max_element())?, 1.0))
}

/// `direction` at length 1, however long or short it is.
#[inline(always)]
pub(crate) fn heading(direction: Vec3) -> Option<Vec3> {
    measured(direction).map(|(direction, length)| direction * (1.0 / length))
}

impl Sight for Slant {
    #[inline(always)]
    fn origin(&self) -> Vec3 {
        self.origin
    }

    #[inline(always)]
    fn direction(&self) -> Vec3 {
        self.direction
    }

    #[inline(always)]
    fn flatten<T: Number>(&self, vertex: &[T; 3]) -> [T; 2] {
        let offset = |axis: usize| vertex[self.axes[axis] as usize] - self.start[axis].into();
        [offset(0) - offset(2) * self.slopes[0].into(), offset(1) - offset(2) * self.slopes[1].into()]
    }

    #[inline(always)]
    fn level(&self, vertex: &[f32; 3]) -> f32 {
        vertex[self.axes[2] as usize]
    }

    #[inline(always)]
    fn distance(&self, level: f32) -> f32 {
        (level - self.start[2]) * self.pace
    }

    #[inline(always)]
    fn point(&self, level: f32) -> Vec3 {
        self.origin + self.direction * self.distance(level)
    }

    #[inline(always)]
    fn is_within(&self, headroom: Headroom) -> bool {
        headroom.spreads_to(self.direction)
    }

    #[inline(always)]
    fn probe(&self, from: f32) -> impl Probe {
        Beam::new(self.origin, Vec3::ZERO, self.direction, from)
    }
}
