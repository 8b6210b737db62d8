//! What queries answer.

use glam::Vec2;

use super::{Edge, EdgeId, Layer, Material};

/// Where a ray or a sweep first meets an edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// How far it went, in units.
    pub distance: f32,
    /// That distance as a share of the sweep's motion or the ray's reach, from 0 to 1.
    pub fraction: f32,
    /// Where it touches the edge.
    pub point: Vec2,
    /// Of length 1, and facing what came: away from the solid, unless `leaving`.
    pub normal: Vec2,
    /// The edge's material.
    pub material: Material,
    /// The edge's layer.
    pub layer: Layer,
    /// Whether the edge is part of a one-way shape.
    pub one_way: bool,
    /// Whether a ray met an outline from within. Never for a sweep.
    pub leaving: bool,
    /// The edge, for [`Collider::edge`](super::Collider::edge).
    pub edge: EdgeId,
}

/// An edge that passes through a shape, and the shortest move that parts them.
#[derive(Clone, Copy)]
pub struct Penetration<'a> {
    /// The edge.
    pub edge: Edge<'a>,
    /// The way to move the shape, of length 1. It can lead into the solid, if the shape is mostly there.
    pub normal: Vec2,
    /// How far, in units.
    pub depth: f32,
}

/// How early a hit is. Of two at one time, the one with the greater handicap loses, and then the later edge.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Rank {
    /// In multiples of the motion.
    pub time: f64,
    pub handicap: f64,
    pub edge: EdgeId,
}

impl Rank {
    /// What every hit up to `time` beats.
    #[inline]
    pub fn miss(time: f64) -> Self {
        Self { time, handicap: f64::INFINITY, edge: EdgeId { part: u32::MAX, index: u32::MAX } }
    }

    #[inline]
    pub fn is_hit(&self) -> bool {
        self.edge.part != u32::MAX
    }
}
