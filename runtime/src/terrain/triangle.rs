//! One triangle of a terrain.

use glam::Vec3;

use super::Material;
use crate::math;

/// The index of a triangle in its terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TriangleId(pub u32);

/// A triangle, in the level's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle {
    /// Which one it is.
    pub id: TriangleId,
    /// Anticlockwise from the front, even in a mirrored terrain.
    pub corners: [Vec3; 3],
    /// Each corner's index in [`Terrain::vertices`](super::Terrain::vertices).
    pub vertices: [u32; 3],
    /// What lies across the edge from each corner to the next. Where several do, it is the one that bends
    /// least.
    pub neighbours: [Option<TriangleId>; 3],
    /// What it is made of.
    pub material: Material,
}

impl Triangle {
    /// Of length 1, out of its front.
    #[inline]
    pub fn normal(&self) -> Vec3 {
        normal(self.corners).unwrap_or(Vec3::Y)
    }

    /// Its nearest point to `point`.
    pub fn closest_point(&self, point: Vec3) -> Vec3 {
        point + super::contact::nearest(self.corners.map(|corner| corner - point), self.normal())
    }
}

/// The unit normal of a triangle's front. The products are exact, so a sliver's is as good as any.
#[inline(always)]
pub(super) fn normal([first, second, third]: [Vec3; 3]) -> Option<Vec3> {
    math::unit3(exact_cross(second - first, third - first))
}

/// The cross product, with each coordinate rounded once.
#[inline(always)]
pub(super) fn exact_cross(along: Vec3, across: Vec3) -> Vec3 {
    let area =
        |from: usize, to: usize| exact_area([along[from], along[to]], [across[from], across[to]]) as f32;
    Vec3::new(area(1, 2), area(2, 0), area(0, 1))
}

/// The cross product of two flat vectors, rounded once.
#[inline(always)]
pub(super) fn exact_area(first: [f32; 2], second: [f32; 2]) -> f64 {
    f64::from(first[0]) * f64::from(second[1]) - f64::from(first[1]) * f64::from(second[0])
}
