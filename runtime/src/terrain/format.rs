//! Terrains as a blob stores them.
//!
//! A terrain is welded vertices, triangles that know their neighbours, and a tree of boxes. Every index in a
//! terrain's records counts from the start of that terrain's own run of the section.

use glam::Vec3;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::Bounds;
use crate::blob::{Record, Span};
use crate::lanes::Lanes;

/// The most triangles in a terrain.
pub const MAX_TRIANGLES: usize = 1 << 24;
/// The most nodes on the way from a tree's root to a leaf.
pub const MAX_DEPTH: usize = 32;
/// The greatest coordinate, either way, in units.
pub const MAX_COORDINATE: f32 = 1e8;

/// The index of a terrain in a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(transparent)]
pub struct TerrainId(pub u32);

impl TerrainId {
    /// The static terrain.
    pub const MAP: Self = Self(0);
    /// A terrain that nothing hits.
    pub const NONE: Self = Self(u32::MAX);
}

/// One terrain. Its nodes follow the previous terrain's.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct TerrainRecord {
    /// The least and the greatest coordinates of its vertices.
    pub bounds: [[f32; 3]; 2],
    /// Its [`VertexRecord`]s.
    pub vertices: Span,
    /// Its [`TriangleRecord`]s, in the order of the tree's leaves.
    pub triangles: Span,
    /// Its [`Node`]s, depth first from the root.
    pub nodes: Span,
}

impl Record for TerrainRecord {
    const SECTION: &'static str = "terrain.list";
}

/// What a surface is made of.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct MaterialRecord {
    /// Its name.
    pub name: Span,
    /// Its custom properties.
    pub properties: Span,
    /// Any of the constants below.
    pub flags: u32,
}

impl MaterialRecord {
    /// Decals and projectors leave it alone.
    pub const NO_DECALS: u32 = 1;
}

impl Record for MaterialRecord {
    const SECTION: &'static str = "terrain.materials";
}

/// A position, in units.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(transparent)]
pub struct VertexRecord(pub [f32; 3]);

impl Record for VertexRecord {
    const SECTION: &'static str = "terrain.vertices";
}

/// All that a step of a walk reads besides the corners, in the size of one of the Vita's cache lines.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct TriangleRecord {
    /// Its corners, anticlockwise from the front.
    pub vertices: [u32; 3],
    /// The triangle across the edge from each corner to the next, or [`Self::NO_NEIGHBOUR`].
    pub neighbours: [u32; 3],
    /// An index into the [`MaterialRecord`]s.
    pub material: u16,
    /// When it is known to be the ground.
    pub headroom: Headroom,
}

impl TriangleRecord {
    /// Lies across an open edge.
    pub const NO_NEIGHBOUR: u32 = u32::MAX;

    /// Whether it has an open edge. No triangle's index has the top bit set.
    #[inline(always)]
    pub(crate) fn is_open(&self) -> bool {
        (self.neighbours[0] | self.neighbours[1] | self.neighbours[2]) >> 31 != 0
    }
}

impl Record for TriangleRecord {
    const SECTION: &'static str = "terrain.triangles";
}

/// The bake's promise about a triangle: a ray whose direction is in this cone, and which meets the triangle
/// inside its [border](Self::BORDER) after less than this height, has met nothing else on the way.
#[derive(Clone, Copy, Debug, Default, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Headroom {
    /// The upper half of an `f32`, in units along the ray. Zero promises nothing.
    pub height: u16,
    /// The middle of the cone, about [`Self::UNIT`] long.
    pub down: [i8; 3],
    /// How far from `down` a direction of length [`Self::UNIT`] may end. Zero allows -Y alone.
    pub spread: u8,
}

impl Headroom {
    /// The length of a direction.
    pub const UNIT: f32 = 127.0;

    /// The share of the way from each edge to the opposite corner for which nothing is promised. A wall that
    /// stands on an edge and leans by a hair would otherwise leave no headroom at all.
    pub const BORDER: f32 = 1.0 / 512.0;

    /// The height, in units.
    #[inline]
    pub fn height(self) -> f32 {
        f32::from_bits(u32::from(self.height) << 16)
    }

    /// Whether `direction`, of length 1, is in a cone that has some spread.
    #[inline]
    pub(super) fn spreads_to(self, direction: Vec3) -> bool {
        let offset = direction * Self::UNIT - Vec3::from(self.down.map(f32::from));
        offset.length_squared() < f32::from(self.spread) * f32::from(self.spread)
    }
}

/// Four boxes of a tree, and what is in each.
///
/// A box is larger than its triangles by more than a query's rounding. An unused one is inside out, from
/// infinity to minus infinity, and is a leaf with no triangles.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Node {
    /// By axis, then least or greatest, then box.
    pub sides: [[[f32; 4]; 2]; 3],
    /// By box.
    pub links: [Link; 4],
}

impl Record for Node {
    const SECTION: &'static str = "terrain.nodes";
}

impl Node {
    /// One of its boxes.
    #[inline]
    pub fn bounds(&self, slot: usize) -> Bounds {
        let corner = |side: usize| Vec3::from(self.sides.each_ref().map(|axis| axis[side][slot]));
        Bounds { min: corner(0), max: corner(1) }
    }

    /// A bit for each of its boxes that meets `area`.
    #[inline(always)]
    pub fn meeting(&self, area: &Bounds) -> u32 {
        let along = |axis: usize| {
            let [least, greatest] = &self.sides[axis];
            Lanes::new(*least).le(Lanes::splat(area.max[axis]))
                & Lanes::splat(area.min[axis]).le(Lanes::new(*greatest))
        };
        (along(0) & along(1) & along(2)).bits()
    }
}

/// What is in a box. With the top bit clear, it is the index of a node. With it set, it is a leaf: a count of
/// triangles in the lowest four bits, and the index of the first above them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(transparent)]
pub struct Link(pub u32);

impl Link {
    /// A tree's first node.
    pub const ROOT: Self = Self(0);
    const LEAF: u32 = 1 << 31;

    /// A leaf of at most 15 triangles.
    pub fn leaf(first: usize, count: usize) -> Self {
        Self(Self::LEAF | (first << 4 | count) as u32)
    }

    /// Its triangles, if it is a leaf.
    #[inline]
    pub fn triangles(self) -> Option<core::ops::Range<u32>> {
        (self.0 >= Self::LEAF).then(|| self.first_triangle()..self.first_triangle() + (self.0 & 15))
    }

    /// It means nothing unless this is a leaf.
    #[inline(always)]
    pub(super) fn first_triangle(self) -> u32 {
        (self.0 & !Self::LEAF) >> 4
    }
}
