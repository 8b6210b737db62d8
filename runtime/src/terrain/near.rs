//! The triangles in a box or a sphere.

use glam::Vec3;

use super::format::Link;
use super::index::MAX_WAITING;
use super::{Bounds, Penetration, Terrain, Triangle, TriangleId, contact};
use crate::math;

impl<'a> Terrain<'a> {
    /// Each triangle that meets `area`, once, in the order of their ids. It also gives some that miss it, but
    /// whose own bounding boxes meet it.
    #[inline]
    pub fn triangles_near(&self, area: Bounds) -> impl Iterator<Item = Triangle> + use<'a> {
        let terrain = *self;
        let own_area = self.own_area(area);
        let mut waiting = heapless::Vec::<Link, MAX_WAITING>::new();
        if area.min.cmple(area.max).all() {
            let _ = waiting.push(Link::ROOT);
        }
        let mut leaf = 0..0;
        core::iter::from_fn(move || {
            loop {
                for id in &mut leaf {
                    let triangle = terrain.triangle(TriangleId(id))?;
                    if Bounds::of_triangle(triangle.corners).overlaps(&area) {
                        return Some(triangle);
                    }
                }
                let mut link = waiting.pop()?;
                while let Some(node) = terrain.mesh.nodes.get(link.0 as usize) {
                    terrain.mesh.look_ahead(node);
                    let mut met = node.meeting(&own_area);
                    while met & met.wrapping_sub(1) != 0 {
                        let last = met.ilog2();
                        met ^= 1 << last;
                        // The tree's depth was checked, so there is room.
                        let _ = waiting.push(node.links[last as usize & 3]);
                    }
                    link =
                        if met == 0 { waiting.pop()? } else { node.links[met.trailing_zeros() as usize & 3] };
                }
                leaf = link.triangles()?;
            }
        })
    }

    /// A box in its own space that holds `area`.
    #[inline(always)]
    pub(super) fn own_area(&self, area: Bounds) -> Bounds {
        self.placement.as_ref().map_or(area, |placed| {
            // An area with no end has no middle.
            let limit = Vec3::splat(1e18);
            let area = Bounds { min: area.min.max(-limit), max: area.max.min(limit) };
            Bounds::around(placed.undo(area.centre()), placed.undo_reach(area.centre(), area.size() * 0.5))
        })
    }

    /// Shows `visit` every triangle that passes through a sphere, once. Touching is not enough.
    pub fn penetrations(&self, centre: Vec3, radius: f32, visit: impl FnMut(Penetration)) {
        self.sphere_overlaps(centre, radius).for_each(visit);
    }

    /// Whether any triangle passes through a sphere.
    pub fn overlaps_sphere(&self, centre: Vec3, radius: f32) -> bool {
        self.sphere_overlaps(centre, radius).next().is_some()
    }

    #[inline]
    fn sphere_overlaps(&self, centre: Vec3, radius: f32) -> impl Iterator<Item = Penetration> + use<'a> {
        self.triangles_near(Bounds::around(centre, Vec3::splat(radius))).filter_map(move |triangle| {
            let front = triangle.normal();
            let nearest = contact::nearest(triangle.corners.map(|corner| corner - centre), front);
            let depth = radius - math::length3(nearest);
            (depth > 0.0).then(|| Penetration {
                point: centre + nearest,
                normal: math::unit3(-nearest).unwrap_or(front),
                depth,
                material: triangle.material,
                triangle: triangle.id,
            })
        })
    }
}
