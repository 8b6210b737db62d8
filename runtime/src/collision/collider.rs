//! A collider, and where it is placed.

use glam::{Affine2, Vec2};

use super::format::PartRecord;
use super::part::Part;
use super::wide::{Linear, Wide};
use super::{Chain, Collision, Edge, EdgeId, Filter, Hit, Layer, Layers};
use crate::Rect;
use crate::blob::Span;

/// Outlines and surfaces that answer queries: the map, a prop or a laser field.
///
/// ```
/// use vitakiln::collision::{ColliderId, Collision, Filter};
/// use vitakiln::{Affine2, Vec2};
///
/// /// Where a ball of radius 4 ends up if it moves by `motion` near a door on a hinge.
/// fn roll(collision: &Collision, door: ColliderId, hinge: Vec2, angle: f32, ball: Vec2, motion: Vec2) -> Vec2 {
///     let door = collision.collider(door).at(Affine2::from_angle_translation(angle, hinge));
///     ball + motion * door.sweep_circle(ball, 4.0, motion, Filter::ALL).map_or(1.0, |hit| hit.fraction)
/// }
/// ```
///
/// A query with a NaN, an infinite position or a negative size finds nothing.
#[derive(Clone, Copy)]
pub struct Collider<'a> {
    collision: &'a Collision<'a>,
    parts: Parts<'a>,
    /// What a query of every layer walks: the joint part, if there is one.
    indexed: Parts<'a>,
    transform: Option<Affine2>,
}

/// Some of a level's parts, in a row.
#[derive(Clone, Copy)]
struct Parts<'a> {
    records: &'a [PartRecord],
    first: u32,
}

/// A collider's transform, and its inverse.
pub(super) struct Placement {
    pub linear: Linear,
    pub inverse: Linear,
    translation: Wide,
}

impl Placement {
    /// From the level's space to the collider's own.
    #[inline]
    pub fn undo(&self, point: Vec2) -> Wide {
        self.inverse.apply(Wide::from(point) - self.translation)
    }
}

impl<'a> Collider<'a> {
    #[inline]
    pub(super) fn new(collision: &'a Collision<'a>, parts: Span) -> Self {
        let (first, next) = (parts.start, parts.start + parts.len);
        let parts = Parts { records: parts.of(collision.parts).unwrap_or_default(), first };
        let indexed = match collision.parts.get(next as usize) {
            Some(joint) if parts.records.len() > 1 && joint.has(PartRecord::JOINT) => {
                Parts { records: core::slice::from_ref(joint), first: next }
            }
            _ => parts,
        };
        Self { collision, parts, indexed, transform: None }
    }

    /// This collider moved, turned, stretched or mirrored by `transform`, in place of any earlier one.
    /// Queries and their answers are in the level's space. Nothing hits a collider that is squashed flat.
    #[inline]
    pub fn at(self, transform: Affine2) -> Self {
        Self { transform: Some(transform), ..self }
    }

    /// Whether `point` is in a solid or on its outline. Surfaces have no inside.
    pub fn contains(&self, point: Vec2, filter: Filter) -> bool {
        let Some(placement) = self.placement() else { return false };
        let point = placement.map_or(point.into(), |placed| placed.undo(point));
        self.parts(filter.at_rest()).any(|part| part.contains(part.on_lattice(point)))
    }

    /// A rectangle round all its edges, if it has any.
    pub fn bounds(&self) -> Option<Rect> {
        let bounds = |part: Part<'_>| Rect {
            min: part.in_units(Wide::ZERO).narrow(),
            max: part.in_units(part.size()).narrow(),
        };
        let own = self.parts(Filter::ALL).map(bounds).reduce(Rect::union)?;
        Some(self.transform.map_or(own, |transform| own.transformed(transform)))
    }

    /// Every outline, hole and surface.
    pub fn chains(&self) -> impl Iterator<Item = Chain<'a>> + Clone + use<'a> {
        let collider = *self;
        self.parts(Filter::ALL).flat_map(move |part| {
            (0..part.chain_ends().len()).map(move |chain| Chain::new(collider, part, part.chain(chain)))
        })
    }

    /// The edge that a hit names, if it is one of this collider's.
    pub fn edge(&self, id: EdgeId) -> Option<Edge<'a>> {
        let is_own = (id.part.wrapping_sub(self.parts.first) as usize) < self.parts.records.len();
        let part = self.part(id.part).filter(|_| is_own)?;
        (id.index < part.chain_round(id.index).end.saturating_sub(1))
            .then(|| Edge::new(*self, part, id.index))
    }

    #[inline]
    pub(super) fn part(&self, id: u32) -> Option<Part<'a>> {
        Some(Part { collision: self.collision, record: self.collision.parts.get(id as usize)?, id })
    }

    #[inline]
    pub(super) fn parts(&self, filter: Filter) -> impl Iterator<Item = Part<'a>> + Clone + use<'a> {
        self.seen(self.parts, filter)
    }

    /// The parts to walk for the edges that `filter` sees. Ask [`Self::owner`] about each edge that is found.
    #[inline]
    pub(super) fn indexed_parts(&self, filter: Filter) -> impl Iterator<Item = Part<'a>> + use<'a> {
        self.seen(*if filter.layers == Layers::ALL { &self.indexed } else { &self.parts }, filter)
    }

    #[inline]
    fn seen(&self, parts: Parts<'a>, filter: Filter) -> impl Iterator<Item = Part<'a>> + Clone + use<'a> {
        let collision = self.collision;
        let parts = parts.records.iter().zip(parts.first..);
        parts
            .map(move |(record, id)| Part { collision, record, id })
            .filter(move |part| filter.sees(part.record))
    }

    /// The part that an edge of `walked` really belongs to, and its index there, if `filter` sees that part.
    #[inline]
    pub(super) fn owner(&self, walked: &Part<'a>, mut edge: u32, filter: &Filter) -> Option<(Part<'a>, u32)> {
        if !walked.record.has(PartRecord::JOINT) {
            return Some((*walked, edge));
        }
        for (record, id) in self.parts.records.iter().zip(self.parts.first..) {
            match edge.checked_sub(record.points.len) {
                Some(beyond) => edge = beyond,
                None => return filter.sees(record).then_some((Part { record, id, ..*walked }, edge)),
            }
        }
        None
    }

    /// `Some(None)` if it is where it was baked, and `None` if its transform cannot be undone.
    #[inline(always)]
    pub(super) fn placement(&self) -> Option<Option<Placement>> {
        let Some(transform) = &self.transform else { return Some(None) };
        let linear = Linear::from(transform.matrix2);
        let inverse = linear.inverse().filter(|_| transform.translation.is_finite())?;
        Some(Some(Placement { linear, inverse, translation: transform.translation.into() }))
    }

    /// From its own space to the level's.
    #[inline]
    pub(super) fn place(&self, point: Wide) -> Vec2 {
        let placed = |to: &Affine2| Linear::from(to.matrix2).apply(point) + to.translation.into();
        self.transform.as_ref().map_or(point, placed).narrow()
    }

    /// The outward normal, in the level's space, of an edge that runs `along` in the collider's own.
    #[inline]
    pub(super) fn normal(&self, along: Wide) -> Vec2 {
        let placed = |to: &Affine2| {
            let linear = Linear::from(to.matrix2);
            linear.apply(if linear.mirrors() { -along } else { along })
        };
        self.transform.as_ref().map_or(along, placed).outward().unit()
    }
}

impl Part<'_> {
    /// A hit on one of its edges, from outside.
    #[inline]
    pub(super) fn hit(&self, edge: EdgeId, distance: f32, fraction: f32, point: Vec2, normal: Vec2) -> Hit {
        let (material, layer) = (self.material(edge.index), Layer(self.record.layer));
        let one_way = self.record.has(PartRecord::ONE_WAY);
        Hit { distance, fraction, point, normal, material, layer, one_way, leaving: false, edge }
    }
}
