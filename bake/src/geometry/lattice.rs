//! Exact arithmetic on points, boxes and rings, all in steps.

use glam::IVec2;

use super::Ring;

/// Adding this rounds an `f64` to a whole number, which then stands in its low bits.
pub const ROUNDER: f64 = (3_u64 << 51) as f64;

/// Positive if `second` points clockwise of `first`, with y down.
pub fn cross(first: IVec2, second: IVec2) -> i64 {
    first.as_i64vec2().perp_dot(second.as_i64vec2())
}

/// The dot product.
pub fn dot(first: IVec2, second: IVec2) -> i64 {
    first.as_i64vec2().dot(second.as_i64vec2())
}

/// Twice the shoelace area of a triangle: positive if it is clockwise, with y down.
pub fn turn(first: IVec2, second: IVec2, third: IVec2) -> i64 {
    cross(second - first, third - first)
}

/// Twice the shoelace area of a ring.
pub fn double_area(ring: &[IVec2]) -> i64 {
    ring.windows(2).map(|pair| turn(ring[0], pair[0], pair[1])).sum()
}

/// The start and end of each edge of a ring.
pub fn edges_of(ring: &[IVec2]) -> impl Iterator<Item = (IVec2, IVec2)> {
    (0..ring.len()).map(|index| (ring[index], *ring.get(index + 1).unwrap_or(&ring[0])))
}

/// Each corner of a ring, between the ones before and after it.
pub fn corners_of(ring: &[IVec2]) -> impl Iterator<Item = [IVec2; 3]> {
    let mut before = ring.last().copied().unwrap_or_default();
    edges_of(ring).map(move |(point, after)| [std::mem::replace(&mut before, point), point, after])
}

/// Removes the corners at which a ring goes straight on. It must not repeat a point, or double back.
pub fn straighten(ring: &mut Ring) {
    let (Some(&first), Some(&(mut before))) = (ring.first(), ring.last()) else { return };
    let mut kept = 0;
    for index in 0..ring.len() {
        let point = ring[index];
        ring[kept] = point;
        kept += usize::from(turn(before, point, *ring.get(index + 1).unwrap_or(&first)) != 0);
        before = point;
    }
    ring.truncate(kept);
}

/// If the ring turns the same way at every corner and goes round once: whether its area is positive.
pub fn convex_winding(ring: &[IVec2]) -> Option<bool> {
    let (mut turns, mut tops) = (0, 0);
    for [before, point, after] in corners_of(ring) {
        turns += turn(before, point, after).signum();
        tops += u32::from(before.y > point.y && after.y >= point.y);
    }
    (turns.unsigned_abs() == ring.len() as u64 && tops == 1).then_some(turns > 0)
}

/// A box, with its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub min: IVec2,
    pub max: IVec2,
}

impl Bounds {
    /// The least box that holds `points`.
    pub fn of(points: &[IVec2]) -> Self {
        let nothing = Self { min: IVec2::MAX, max: IVec2::MIN };
        points.iter().fold(nothing, |bounds, &point| bounds.join(Self { min: point, max: point }))
    }

    pub fn join(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Its longer side.
    pub fn span(self) -> i32 {
        (self.max - self.min).max_element()
    }

    pub fn grown(self, margin: i32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn moved(self, offset: IVec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    pub fn holds(self, point: IVec2) -> bool {
        (point.cmpge(self.min) & point.cmple(self.max)).all()
    }

    /// Its outline.
    pub fn corners(self) -> [IVec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.min.with_y(self.max.y)]
    }
}
