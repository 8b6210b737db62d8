//! Triangles as a ray sees them.
//!
//! Each vertex is flattened along the ray by itself, and the side of an edge that the ray passes is then
//! decided exactly. Triangles that share an edge therefore agree about it, and no ray slips between them.

use glam::Vec3;

use super::format::Headroom;
use super::index::{Corners, Mesh, Probe};
use super::triangle::{exact_area, normal};
use super::{Hit, Material, TriangleId};
use crate::lanes::{Lanes, Number};

/// A ray.
pub(super) trait Sight {
    fn origin(&self) -> Vec3;
    /// Of length 1.
    fn direction(&self) -> Vec3;
    /// Where `vertex` appears, with the ray at (0, 0) and a triangle's front anticlockwise.
    fn flatten<T: Number>(&self, vertex: &[T; 3]) -> [T; 2];
    /// The coordinate of `vertex` on the axis that the ray follows most.
    fn level(&self, vertex: &[f32; 3]) -> f32;
    /// How far the ray goes to reach `level`.
    fn distance(&self, level: f32) -> f32;
    /// Where that is.
    fn point(&self, level: f32) -> Vec3;
    /// Whether its direction is one that `headroom` speaks for.
    fn is_within(&self, headroom: Headroom) -> bool;
    /// The ray from distance `from` on, for a search of the tree.
    fn probe(&self, from: f32) -> impl Probe;

    /// For each edge, twice the area that it makes with the ray. The products are exact, which the sign needs
    /// near an edge, and the size on a sliver.
    #[inline(always)]
    fn areas(&self, corners: Corners<'_>) -> [f32; 3] {
        self.each_edge(corners, |from, to| exact_area(from, to) as f32)
    }

    #[inline(always)]
    fn each_edge<T: Number>(&self, corners: [&[T; 3]; 3], measure: impl Fn([T; 2], [T; 2]) -> T) -> [T; 3] {
        let (first, second, third) =
            (self.flatten(corners[0]), self.flatten(corners[1]), self.flatten(corners[2]));
        [measure(first, second), measure(second, third), measure(third, first)]
    }

    /// Where the ray's line meets a triangle whose `areas` are all of one sign.
    #[inline(always)]
    fn meet(&self, triangle: u32, corners: Corners<'_>, areas: [f32; 3]) -> Meeting {
        let (first, second, third) = (self.level(corners[0]), self.level(corners[1]), self.level(corners[2]));
        let whole = areas[0] + areas[1] + areas[2];
        let level = first + (areas[2] * (second - first) + areas[0] * (third - first)) / whole;
        Meeting { triangle, level, distance: self.distance(level), leaving: whole < 0.0 }
    }

    /// A bit for each of four triangles that the ray's line surely misses.
    #[inline(always)]
    fn misses(&self, corners: &[[Lanes; 3]; 3]) -> u32 {
        /// Rounded products can make an area zero, but cannot change its sign. Lost denormals can, below this.
        const LEAST: f32 = 1e-25;
        let [first, second, third] =
            self.each_edge(corners.each_ref(), |from, to| from[0] * to[1] - from[1] * to[0]);
        (first.min(second).min(third).lt((-LEAST).into())
            & Lanes::splat(LEAST).lt(first.max(second).max(third)))
        .bits()
    }

    /// Where the ray's line meets a triangle or its edges. The distance is NaN for one that is edge on.
    #[inline(always)]
    fn cross(&self, triangle: u32, corners: Corners<'_>) -> Option<Meeting> {
        let areas = self.areas(corners);
        (!is_outside(areas)).then(|| self.meet(triangle, corners, areas))
    }
}

#[inline(always)]
fn is_outside([first, second, third]: [f32; 3]) -> bool {
    let (least, greatest) = if first < second { (first, second) } else { (second, first) };
    (if least < third { least } else { third } < 0.0)
        & (if greatest > third { greatest } else { third } > 0.0)
}

/// A ray and a triangle that it crosses.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub triangle: u32,
    pub level: f32,
    pub distance: f32,
    pub leaving: bool,
}

impl Meeting {
    /// With no triangle, at the end of a ray's `reach`.
    #[inline(always)]
    pub fn none(reach: f32) -> Self {
        Self { triangle: u32::MAX, level: 0.0, distance: reach, leaving: false }
    }

    #[inline(always)]
    pub fn hit(&self, sight: &impl Sight, corners: Corners<'_>, material: u16) -> Hit {
        let [first, second, third] = corners;
        let (second, third) = if self.leaving { (third, second) } else { (second, third) };
        Hit {
            distance: if self.distance > 0.0 { self.distance } else { 0.0 },
            fraction: 0.0,
            point: sight.point(self.level),
            normal: normal([(*first).into(), (*second).into(), (*third).into()])
                .unwrap_or(-sight.direction()),
            material: Material(material),
            leaving: self.leaving,
            triangle: TriangleId(self.triangle),
        }
    }
}

impl Mesh<'_> {
    /// The nearest crossing from `from` on that `counts`, which is `best` unless another comes first. Of two at one
    /// distance it is the earlier triangle's.
    #[inline(always)]
    pub fn first(
        &self,
        sight: &impl Sight,
        from: f32,
        mut best: Meeting,
        counts: impl Fn(&Meeting) -> bool,
    ) -> Option<Hit> {
        self.search(&sight.probe(from), best.distance, |leaf, limit| {
            let records = self.triangles.get(leaf.start as usize..leaf.end as usize).unwrap_or_default();
            for (records, first) in records.chunks(4).zip((leaf.start..).step_by(4)) {
                let mut unsure = self
                    .four(records)
                    .map_or(0, |corners| !sight.misses(&corners) & ((1 << records.len()) - 1));
                unsure &= !1u32.unbounded_shl(best.triangle.wrapping_sub(first));
                while unsure != 0 {
                    let triangle = first + unsure.trailing_zeros();
                    unsure &= unsure - 1;
                    if let Some((_, corners)) = self.triangle(triangle)
                        && let Some(meeting) = sight.cross(triangle, corners)
                        && meeting.distance >= from
                        && (meeting.distance, triangle) < (best.distance, best.triangle)
                        && counts(&meeting)
                    {
                        (best, *limit) = (meeting, meeting.distance);
                    }
                }
            }
        });
        let (record, corners) = self.triangle(best.triangle).filter(|_| best.distance.is_finite())?;
        Some(best.hit(sight, corners, record.material))
    }
}
