//! The first edge that a ray crosses.

use glam::Vec2;

use super::grid::Path;
use super::hit::Rank;
use super::part::Part;
use super::walk::Visitor;
use super::wide::Wide;
use super::{Collider, EdgeId, Filter, Hit};
use crate::math::either;

impl Collider<'_> {
    /// The first edge that a ray crosses within `reach` units, which may be infinite. `direction` may have
    /// any length but zero.
    ///
    /// A ray that starts in a solid hits where it comes out, with [`Hit::leaving`] set. Touching a corner is
    /// a hit, so no ray slips between two edges. A ray that starts exactly on an outline hits it only on
    /// the way in, and one that starts exactly on a surface does not hit it.
    #[inline]
    pub fn ray(&self, origin: Vec2, direction: Vec2, reach: f32, filter: Filter) -> Option<Hit> {
        Some(self.trace(origin, direction, Self::horizon(direction, reach), &filter)?.within(reach))
    }

    /// [`Self::ray`] from `origin` to `origin + motion`: a bullet's step, or a line of sight.
    #[inline]
    pub fn sweep_point(&self, origin: Vec2, motion: Vec2, filter: Filter) -> Option<Hit> {
        self.trace(origin, motion, 1.0, &filter)
    }

    /// `horizon` and the hit's fraction are in multiples of `direction`.
    fn trace(&self, origin: Vec2, direction: Vec2, horizon: f64, filter: &Filter) -> Option<Hit> {
        let (start, heading) = self.own_ray(origin, direction)?;
        let mut best = Rank::miss(horizon);
        for part in self.indexed_parts(*filter) {
            let (centre, motion) = (part.on_lattice(start), heading * part.steps_a_unit());
            let path = Path { centre, half: Wide::ZERO, motion };
            let Some(cover) = part.cover(&path, best.time) else { continue };
            // Copies, so that a ray that ends above stores nothing.
            let (part, path, best) = (&{ part }, &{ path }, &mut best);
            part.walk(cover, path, &mut Caster { collider: self, part, filter, path, best });
        }
        self.ray_hit(best, (start, heading), (origin, direction, horizon))
    }

    /// `reach` in multiples of `direction`.
    #[inline(always)]
    pub(super) fn horizon(direction: Vec2, reach: f32) -> f64 {
        // An infinite horizon times a motion of zero would be NaN. A NaN one covers no cells.
        let reach = if reach > f32::MAX { f32::MAX } else { reach };
        f64::from(if reach < 0.0 { f32::NAN } else { reach }) / Wide::from(direction).length()
    }

    /// A ray's start and heading in the collider's own space, unless that is squashed flat.
    #[inline(always)]
    pub(super) fn own_ray(&self, origin: Vec2, direction: Vec2) -> Option<(Wide, Wide)> {
        Some(match self.placement()? {
            None => (origin.into(), direction.into()),
            Some(placed) => (placed.undo(origin), placed.inverse.apply(direction.into())),
        })
    }

    /// The hit that `best` ranks, if it is one and the ray, as it was given, is sound.
    #[inline(always)]
    pub(super) fn ray_hit(
        &self,
        best: Rank,
        (start, heading): (Wide, Wide),
        (origin, direction, horizon): (Vec2, Vec2, f64),
    ) -> Option<Hit> {
        if !(best.is_hit() && is_sound(origin, direction, horizon)) {
            return None;
        }
        let part = self.part(best.edge.part)?;
        let (from, to) = (part.point(best.edge.index), part.point(best.edge.index + 1));
        let along = to - from;
        // Measured along the edge, the point is on it however far the ray has come.
        let share = (part.on_lattice(start) - from).cross(heading) / along.cross(heading);
        let point = self.place(part.in_units(from + along * share));
        let (distance, fraction) = ((best.time * Wide::from(direction).length()) as f32, best.time as f32);
        let normal = self.normal(facing(along, heading));
        let leaving = part.has_outlines() && along.outward().dot(heading) > 0.0;
        Some(Hit { leaving, ..part.hit(best.edge, distance, fraction, point, normal) })
    }
}

impl Hit {
    /// With its fraction as a share of `reach`.
    #[inline(always)]
    pub(super) fn within(self, reach: f32) -> Self {
        Self { fraction: if self.distance < reach { self.distance / reach } else { 1.0 }, ..self }
    }
}

/// Whether a ray's numbers are finite.
#[inline(always)]
fn is_sound(origin: Vec2, direction: Vec2, horizon: f64) -> bool {
    // No sum of finite `f32`s overflows here, so one test covers them all.
    let sum = Wide::from(origin) + Wide::from(direction);
    (sum.x + sum.y + horizon).is_finite()
}

/// The edge `along`, turned round if need be so that its outward side faces a ray.
#[inline]
fn facing(along: Wide, heading: Wide) -> Wide {
    if along.outward().dot(heading) > 0.0 { -along } else { along }
}

/// A ray on one part's lattice.
struct Caster<'a> {
    collider: &'a Collider<'a>,
    part: &'a Part<'a>,
    filter: &'a Filter,
    path: &'a Path,
    best: &'a mut Rank,
}

/// A point seen from the ray's origin, and which side of the ray it is on. The two edges at a point get
/// the same side, which is what makes an outline watertight.
#[derive(Clone, Copy)]
struct Sided {
    offset: Wide,
    side: f64,
}

impl Caster<'_> {
    /// Tries an edge whose ends are not on one side of the ray.
    #[inline(never)]
    fn strike(&mut self, index: u32, start: Sided, end: Sided) {
        let Some((part, index)) = self.collider.owner(self.part, index, self.filter) else { return };
        let (along, crossing) = (end.offset - start.offset, end.side - start.side);
        let leaving = part.has_outlines() && crossing > 0.0;
        let (time, handicap) = if start.side != 0.0 && end.side != 0.0 {
            (start.offset.cross(along) / crossing, leaving.into())
        } else if crossing != 0.0 {
            // The edges at a corner get one time. The ray is in the space beside the one that leans back most.
            let (corner, away) = if start.side == 0.0 { (start.offset, along) } else { (end.offset, -along) };
            (
                corner.dot(self.path.motion) / self.path.motion.dot(self.path.motion),
                away.dot(self.path.motion) / crossing.abs(),
            )
        } else {
            return;
        };
        if !(time >= 0.0 && time <= self.best.time) {
            return;
        }
        let counts = match self.filter.landing(part.record) {
            None => time > 0.0 || part.has_outlines() && !leaving,
            Some((up, flatness)) => {
                !leaving && self.collider.normal(facing(along, self.path.motion)).dot(up) > flatness
            }
        };
        let rank = Rank { time: time.abs(), handicap, edge: EdgeId { part: part.id, index } };
        if counts && rank < *self.best {
            *self.best = rank;
        }
    }
}

impl Visitor for Caster<'_> {
    type Vertex = Sided;

    #[inline]
    fn vertex(&self, point: Wide) -> Sided {
        let offset = point - self.path.centre;
        Sided { offset, side: self.path.motion.cross(offset) }
    }

    #[inline(always)]
    fn edge(&mut self, index: u32, start: Sided, end: Sided) {
        let is_out_of_reach = || {
            // The time is `area / crossing`. Testing it here, with a little to spare, saves the division.
            let (area, crossing) = (start.offset.cross(end.offset - start.offset), end.side - start.side);
            either(area * crossing < 0.0, || area.abs() > self.best.time * 1.000_001 * crossing.abs())
        };
        if !either(start.side * end.side > 0.0, is_out_of_reach) {
            self.strike(index, start, end);
        }
    }

    #[inline]
    fn horizon(&self) -> f64 {
        self.best.time
    }
}
