//! Every edge that a ray crosses.

use glam::Vec2;

use super::grid::Path;
use super::hit::Rank;
use super::part::Part;
use super::walk::Visitor;
use super::wide::Wide;
use super::{Collider, EdgeId, Filter, Hit};

impl<'a> Collider<'a> {
    /// Every edge that a ray crosses within `reach` units, nearest first. A solid's thickness is the distance
    /// from one hit to the next that is [`leaving`](Hit::leaving).
    ///
    /// It comes out of a solid as often as it goes in, even at corners and along edges. Where it does both at one
    /// place, going in comes first. One-way shapes count only if they are [`Solid`](super::OneWay::Solid).
    pub fn crossings(
        &self,
        origin: Vec2,
        direction: Vec2,
        reach: f32,
        filter: Filter,
    ) -> impl Iterator<Item = Hit> + use<'a> {
        let (collider, mut last) = (*self, Rank::miss(-1.0));
        core::iter::from_fn(move || {
            let (filter, horizon) = (filter.at_rest(), Self::horizon(direction, reach));
            let (start, heading) = collider.own_ray(origin, direction)?;
            let mut next = Rank::miss(horizon);
            for part in collider.parts(filter) {
                let (centre, motion) = (part.on_lattice(start), heading * part.steps_a_unit());
                let path = Path { centre, half: Wide::ZERO, motion };
                let Some(cover) = part.cover(&path, next.time) else { continue };
                part.walk(cover, &path, &mut Finder { part: &part, centre, motion, last, next: &mut next });
            }
            last = next;
            Some(collider.ray_hit(next, (start, heading), (origin, direction, horizon))?.within(reach))
        })
    }
}

/// Looks on one part's lattice for the crossing that follows the last.
struct Finder<'a> {
    part: &'a Part<'a>,
    centre: Wide,
    motion: Wide,
    last: Rank,
    next: &'a mut Rank,
}

impl Visitor for Finder<'_> {
    /// A point seen from the ray's origin, and which side of the ray it is on.
    type Vertex = (Wide, f64);

    #[inline]
    fn vertex(&self, point: Wide) -> (Wide, f64) {
        (point - self.centre, self.motion.cross(point - self.centre))
    }

    #[inline]
    fn edge(&mut self, index: u32, (start, start_side): (Wide, f64), (end, end_side): (Wide, f64)) {
        // A point on the ray counts as being to one side of it.
        if (start_side > 0.0) == (end_side > 0.0) {
            return;
        }
        let time = match (start_side == 0.0, end_side == 0.0) {
            (true, _) => start.dot(self.motion) / self.motion.dot(self.motion),
            (_, true) => end.dot(self.motion) / self.motion.dot(self.motion),
            _ => start.cross(end - start) / (end_side - start_side),
        };
        let leaving = self.part.has_outlines() && end_side > 0.0;
        let rank = Rank { time, handicap: leaving.into(), edge: EdgeId { part: self.part.id, index } };
        if (time > 0.0 || time == 0.0 && !leaving) && self.last < rank && rank < *self.next {
            *self.next = rank;
        }
    }

    #[inline]
    fn horizon(&self) -> f64 {
        self.next.time
    }
}
