//! Rays.

use glam::Vec3;

use super::placed::Placement;
use super::sight::{Meeting, Sight};
use super::slant::{Slant, heading};
use super::{Hit, Terrain};
use crate::math;

/// Crossings that are nearer each other than this share of their distance and their triangle's size are at
/// one place.
const SAME_PLACE: f32 = 16.0 * f32::EPSILON;

impl<'a> Terrain<'a> {
    /// The first triangle that a ray crosses within `reach` units, which may be infinite. `direction` may have
    /// any length but zero.
    ///
    /// Touching an edge or a corner is a hit, so no ray slips between neighbours. A ray that starts exactly on
    /// a triangle hits it, and one that lies in a triangle's plane does not.
    pub fn ray(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        let ray = Ray::new(self, origin, direction, reach)?;
        Some(ray.answer(self, self.mesh.first(&ray.sight, 0.0, Meeting::none(ray.reach), |_| true)?))
    }

    /// Every surface that a [ray](Self::ray) crosses, nearest first. A solid's thickness is the distance from
    /// one hit to the next that is [`leaving`](Hit::leaving).
    ///
    /// Triangles that face the same way at one place, as neighbours do at their edge, are one crossing. Where
    /// a front and a back are at one place, entering and leaving take turns.
    pub fn crossings(
        &self,
        origin: Vec3,
        direction: Vec3,
        reach: f32,
    ) -> impl Iterator<Item = Hit> + use<'a> {
        let (terrain, ray) = (*self, Ray::new(self, origin, direction, reach));
        let find = move |leaving: bool, from: f32| {
            let ray = ray.as_ref()?;
            let hit = terrain
                .mesh
                .first(&ray.sight, from, Meeting::none(ray.reach), |meeting| meeting.leaving == leaving)?;
            let (_, corners) = terrain.mesh.triangle(hit.triangle.0)?;
            let size =
                corners.iter().map(|&&corner| (Vec3::from(corner) - ray.sight.origin()).abs().max_element());
            let past = hit.distance + size.fold(hit.distance, f32::max) * SAME_PLACE;
            Some((hit, past.next_up()))
        };
        // The next way in and the next way out, each with where its place ends.
        let mut next = [find(false, 0.0), find(true, 0.0)];
        let mut is_inside = false;
        core::iter::from_fn(move || {
            let leaving = match (next[usize::from(is_inside)], next[usize::from(!is_inside)]) {
                (Some((due, _)), Some((_, past))) if due.distance < past => is_inside,
                (Some(_), None) => is_inside,
                _ => !is_inside,
            };
            let (hit, past) = next[usize::from(leaving)]?;
            next[usize::from(leaving)] = find(leaving, past);
            is_inside = !leaving;
            Some(ray.as_ref()?.answer(&terrain, hit))
        })
    }
}

/// A ray in a terrain's own space.
#[derive(Clone, Copy)]
struct Ray {
    sight: Slant,
    reach: f32,
    /// How many of the terrain's units one of the level's is, along the ray.
    stretch: f32,
}

impl Ray {
    #[inline(always)]
    fn new(terrain: &Terrain<'_>, origin: Vec3, direction: Vec3, reach: f32) -> Option<Self> {
        let (origin, direction, stretch) = match &terrain.placement {
            None => (origin, direction, 1.0),
            Some(placed) => {
                (placed.undo(origin), placed.undo_direction(direction)?, placed.stretch(direction)?)
            }
        };
        (reach >= 0.0).then_some(Self {
            sight: Slant::new(origin, direction)?,
            reach: reach * stretch,
            stretch,
        })
    }

    /// What a hit in the terrain's own space is in the level's.
    #[inline(always)]
    fn answer(&self, terrain: &Terrain<'_>, own: Hit) -> Hit {
        let own = Hit { fraction: if self.reach > 0.0 { own.distance / self.reach } else { 0.0 }, ..own };
        terrain.placement.as_ref().map_or(own, |placed| placed.hit(own, self.stretch))
    }
}

impl Placement {
    /// What one unit along `direction` in the level's space is in the terrain's own.
    pub fn undo_direction(&self, direction: Vec3) -> Option<Vec3> {
        Some(self.inverse * heading(direction)?)
    }

    /// The length of that.
    pub fn stretch(&self, direction: Vec3) -> Option<f32> {
        self.undo_direction(direction).map(math::length3)
    }

    /// Takes a ray's hit from the terrain's own space to the level's.
    pub fn hit(&self, own: Hit, stretch: f32) -> Hit {
        let normal = heading(self.inverse.transpose() * own.normal).unwrap_or(own.normal);
        Hit { distance: own.distance / stretch, point: self.apply(own.point), normal, ..own }
    }
}
