//! Colliders as a blob stores them.
//!
//! A collider is a few *parts*, one for each kind of edge that a [`Filter`](super::Filter) can tell apart.
//! A part has whole-number coordinates on a *lattice* of its own, the coarsest that holds it exactly. Its
//! chains lie end to end in one array of points; edge `n` runs from point `n` to point `n + 1`, and a closed
//! chain repeats its first point.
//!
//! A part's index is a grid of square cells, whose first corner is at (-0.5, -0.5) so that no point lies on
//! a border. A crowded cell holds a finer grid. Each cell is one [`IndexWord`].

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::wide::Wide;
use crate::blob::{Record, Span};

/// The most collision layers in a level.
pub const MAX_LAYERS: usize = 32;
/// The most points in a part.
pub const MAX_POINTS: usize = 1 << 25;
/// The most words in a part's index.
pub const MAX_INDEX_WORDS: usize = 1 << 26;
/// The most cells along one side of a grid.
pub const MAX_GRID_SIDE: u32 = 1 << 20;
/// The greatest lattice coordinate.
pub const MAX_LATTICE: u32 = 1 << 25;

/// Declares a record that is one value.
macro_rules! plain_records {
    ($($(#[$doc:meta])* $name:ident($inner:ty) in $section:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout)]
        #[repr(transparent)]
        pub struct $name(pub $inner);

        impl Record for $name {
            const SECTION: &'static str = $section;
        }
    )*};
}

plain_records! {
    /// A collider: its [`PartRecord`]s.
    ColliderRecord(Span) in "collision.list";
    /// A layer's name.
    LayerName(Span) in "collision.layers";
    /// A material's name.
    MaterialName(Span) in "collision.materials";
    /// A point of a part whose lattice fits in 16 bits.
    ShortPoint([u16; 2]) in "collision.short_points";
    /// A point of any other part.
    LongPoint([u32; 2]) in "collision.long_points";
    /// The index, within its part, of the point after a chain's last.
    ChainEnd(u32) in "collision.chains";
    /// The material of the edge that starts at a point.
    EdgeMaterial(u16) in "collision.edge_materials";
    /// A cell, or an entry in a cell's list. From the lowest bit up: a flag, two bits for the kind of
    /// [`Content`], and that kind's fields in their order. A cell's flag says that its first corner is in
    /// the solid; an entry's, that it ends its list.
    IndexWord(u32) in "collision.index";
}

/// The index of a collider in a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(transparent)]
pub struct ColliderId(pub u32);

impl ColliderId {
    /// The static map.
    pub const MAP: Self = Self(0);
    /// A collider that nothing hits.
    pub const NONE: Self = Self(u32::MAX);
}

/// Chains of one kind, on one layer, with their index.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct PartRecord {
    /// Where the lattice's (0, 0) is, in units.
    pub origin: [f32; 2],
    /// The greatest lattice x and y. The least are 0.
    pub size: [u32; 2],
    /// Its [`LongPoint`]s or [`ShortPoint`]s.
    pub points: Span,
    /// Its [`ChainEnd`]s.
    pub chains: Span,
    /// Its [`IndexWord`]s, which follow the previous part's: the top grid row by row, and then each list and
    /// finer grid in the order of the words that refer to them.
    pub index: Span,
    /// Every edge's material or, with [`MIXED`](Self::MIXED), the first of its points' [`EdgeMaterial`]s.
    pub material: u32,
    /// One step of the lattice is 2 to this power, in units.
    pub step_exponent: i8,
    /// One cell of the top grid is 2 to this power, in steps of the lattice.
    pub cell_exponent: u8,
    /// An index into the [`LayerName`]s.
    pub layer: u8,
    /// Any of the constants below.
    pub flags: u8,
}

impl Record for PartRecord {
    const SECTION: &'static str = "collision.parts";
}

impl PartRecord {
    /// Its chains are outlines, clockwise round the solid with y down. Otherwise they are surfaces.
    pub const OUTLINES: u8 = 1;
    /// It stops only what comes down on it.
    pub const ONE_WAY: u8 = 2;
    /// Its points are [`LongPoint`]s.
    pub const LONG: u8 = 4;
    /// Its edges are of several materials.
    pub const MIXED: u8 = 8;
    /// It follows a collider's parts, and has all their chains again, in order, as surfaces. A query of every
    /// layer walks its one index and not each of theirs.
    pub const JOINT: u8 = 16;

    /// Whether `flag` is set.
    #[inline]
    pub fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }
}

/// The columns and rows of the top grid, for a [`PartRecord`]'s `size` and `cell_exponent`.
#[inline]
pub fn grid_size(size: [u32; 2], cell_exponent: u8) -> [u32; 2] {
    size.map(|side| (side >> cell_exponent) + 1)
}

/// Edges in a row of one chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// How many, from 1 to [`Run::LONGEST`]. Four bits, less one.
    pub len: u32,
    /// The first of them. 25 bits.
    pub first: u32,
}

impl Run {
    /// The most edges in a run.
    pub const LONGEST: u32 = 16;
}

/// What a cell holds: every edge that touches it. Offsets count words from the start of the part's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// No edges.
    Empty {
        /// Nor has any cell of this grid that is at most this many columns and rows away.
        clearance: u32,
    },
    /// One run.
    Run(Run),
    /// Several runs.
    List {
        /// Where they start.
        offset: u32,
    },
    /// A finer grid.
    Grid {
        /// It has 2 to this power cells a side, from 1 to 8. Three bits, less one.
        exponent: u8,
        /// Where its cells start.
        offset: u32,
    },
}

impl IndexWord {
    /// Packs a word.
    pub fn new(content: Content, flag: bool) -> Self {
        let (kind, fields) = match content {
            Content::Empty { clearance } => (0, clearance),
            Content::Run(Run { len, first }) => (1, first << 4 | (len - 1)),
            Content::List { offset } => (2, offset),
            Content::Grid { exponent, offset } => (3, offset << 3 | u32::from(exponent - 1)),
        };
        Self(fields << 3 | kind << 1 | u32::from(flag))
    }

    /// See [`IndexWord`].
    #[inline]
    pub fn flag(self) -> bool {
        self.0 & 1 != 0
    }

    /// What the cell holds.
    #[inline]
    pub fn content(self) -> Content {
        let fields = self.0 >> 3;
        match self.0 >> 1 & 3 {
            0 => Content::Empty { clearance: fields },
            1 => Content::Run(self.run()),
            2 => Content::List { offset: fields },
            _ => Content::Grid { exponent: (fields & 7) as u8 + 1, offset: fields >> 3 },
        }
    }

    /// Whether it is [`Content::Empty`]. So is the bitwise OR of several words only if they all are.
    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0 & 6 == 0
    }

    /// The lesser clearance of two cells, or a number below zero unless both are empty.
    #[inline(always)]
    pub(super) fn clearance_with(self, other: Self) -> i32 {
        (self.0.min(other.0) >> 3) as i32 - (((self.0 | other.0) & 6) << 28) as i32
    }

    /// The run of a list's entry.
    #[inline]
    pub(super) fn run(self) -> Run {
        Run { len: (self.0 >> 3 & 15) + 1, first: self.0 >> 7 }
    }
}

/// Whether `edge` changes inside to outside, or back, on the way from a cell's `corner` down its border
/// and then across to `point`. This defines the cells' flags.
///
/// A place that is exactly on the edge counts as lying a little to the right, and far less below.
#[inline]
pub fn separates(edge: [[f64; 2]; 2], corner: [f64; 2], point: [f64; 2]) -> bool {
    let [start, end, corner, point] = [edge[0], edge[1], corner, point].map(|[x, y]| Wide::new(x, y));
    let along = end - start;
    let side = |place: Wide| {
        let area = along.cross(place - start);
        area > 0.0 || area == 0.0 && (along.y < 0.0 || along.y == 0.0 && along.x > 0.0)
    };
    let bend = Wide::new(corner.x, point.y);
    let down = (start.x > corner.x) != (end.x > corner.x) && side(corner) != side(bend);
    let across = (start.y > point.y) != (end.y > point.y) && side(bend) != side(point);
    down != across
}
