//! Which edges a query sees.

use core::ops::{BitOr, Not};

use glam::Vec2;

use super::format::PartRecord;

/// A collision layer of one level. See [`Collision::layer`](super::Collision::layer).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layer(pub u8);

/// A material of one level. See [`Collision::material`](super::Collision::material).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Material(pub u16);

/// A set of layers, a bit for each. Combine sets with `|` and `!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layers(pub u32);

impl Layers {
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);
    /// No layer.
    pub const NONE: Self = Self(0);

    /// Whether `layer` is in the set.
    #[inline]
    pub fn contains(self, layer: Layer) -> bool {
        self.0 & Self::from(layer).0 != 0
    }
}

impl From<Layer> for Layers {
    #[inline]
    fn from(layer: Layer) -> Self {
        Self(1u32.unbounded_shl(layer.0.into()))
    }
}

/// A layer that the level does not have is the empty set.
impl From<Option<Layer>> for Layers {
    fn from(layer: Option<Layer>) -> Self {
        layer.map_or(Self::NONE, Self::from)
    }
}

impl<T: Into<Self>> BitOr<T> for Layers {
    type Output = Self;

    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl Not for Layers {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// What a query makes of one-way shapes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OneWay {
    /// They are as solid as any other.
    Solid,
    /// They are not there.
    Ignored,
    /// They stop a ray or a sweep that comes down on them from outside, and nothing else.
    FromAbove {
        /// The way up, of length 1.
        up: Vec2,
        /// A hit counts if its normal's dot product with `up` is above this: 0 for all that faces up at all.
        flatness: f32,
    },
}

/// Which edges a query sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Filter {
    /// The layers that count.
    pub layers: Layers,
    /// How one-way shapes count.
    pub one_way: OneWay,
}

impl Filter {
    /// Everything, with one-way shapes as solid as the rest.
    pub const ALL: Self = Self { layers: Layers::ALL, one_way: OneWay::Solid };
    /// Everything but one-way shapes.
    pub const SOLID: Self = Self { layers: Layers::ALL, one_way: OneWay::Ignored };

    /// Everything, with one-way shapes stopping only what comes down on them. `up` has length 1.
    pub const fn from_above(up: Vec2) -> Self {
        Self { layers: Layers::ALL, one_way: OneWay::FromAbove { up, flatness: 0.0 } }
    }

    /// This filter, for `layers` only.
    pub fn on(self, layers: impl Into<Layers>) -> Self {
        Self { layers: layers.into(), ..self }
    }

    /// This filter for a query that does not move, and so comes down on nothing.
    #[inline]
    pub(super) fn at_rest(self) -> Self {
        if self.one_way == OneWay::Solid { self } else { Self { one_way: OneWay::Ignored, ..self } }
    }

    #[inline]
    pub(super) fn sees(&self, part: &PartRecord) -> bool {
        // A part's layer has been checked, so the shift does not wrap.
        self.layers.0.wrapping_shr(part.layer.into()) & 1 != 0
            && !(part.has(PartRecord::ONE_WAY) && matches!(self.one_way, OneWay::Ignored))
    }

    /// The `up` and `flatness` that a hit on `part` must meet, if it must meet any.
    #[inline]
    pub(super) fn landing(&self, part: &PartRecord) -> Option<(Vec2, f32)> {
        match self.one_way {
            OneWay::FromAbove { up, flatness } if part.has(PartRecord::ONE_WAY) => Some((up, flatness)),
            _ => None,
        }
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self::ALL
    }
}
