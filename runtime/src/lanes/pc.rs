//! Lanes on a PC.

use core::ops::{Add, BitAnd, BitOr, Mul, Sub};

use wide::f32x4;

/// Four floats.
#[derive(Clone, Copy)]
pub struct Lanes(f32x4);

/// Four truths.
#[derive(Clone, Copy)]
pub struct Mask(f32x4);

impl Lanes {
    #[inline(always)]
    pub const fn new(values: [f32; 4]) -> Self {
        Self(bytemuck::must_cast(values))
    }

    #[inline(always)]
    pub fn splat(value: f32) -> Self {
        Self(f32x4::splat(value))
    }

    #[inline(always)]
    pub fn as_array(&self) -> &[f32; 4] {
        self.0.as_array()
    }

    /// One lane in all four.
    #[inline(always)]
    pub fn all<const LANE: i32>(self) -> Self {
        Self::splat(self.0.to_array()[LANE as usize])
    }

    /// The first two, twice.
    #[inline(always)]
    pub fn xyxy(self) -> Self {
        let [x, y, ..] = self.0.to_array();
        Self::new([x, y, x, y])
    }

    /// Each moved down by one, and the first to the end.
    #[inline(always)]
    pub fn rotated(self) -> Self {
        let [x, y, z, w] = self.0.to_array();
        Self::new([y, z, w, x])
    }

    #[inline(always)]
    pub fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let [a, b, c, d] = f32x4::transpose([a.0, b.0, c.0, d.0]);
        [Self(a), Self(b), Self(c), Self(d)]
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }
}

impl Mask {
    /// A bit for each, from the lowest.
    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0.to_bitmask()
    }

    /// Its bits, with those of `high` above them.
    #[inline(always)]
    pub fn bits_under(self, high: Self) -> u32 {
        self.bits() | high.bits() << 4
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.any()
    }

    #[inline(always)]
    pub fn all(self) -> bool {
        self.0.all()
    }
}

/// Defines methods of two values, each by one of `wide`'s.
macro_rules! pairwise {
    ($($visibility:vis fn $name:ident -> $output:ident = $method:ident;)*) => {$(
        #[inline(always)]
        $visibility fn $name(self, other: Self) -> $output {
            $output(self.0.$method(other.0))
        }
    )*};
}

impl Lanes {
    pairwise! {
        pub(super) fn plus -> Self = add;
        pub(super) fn minus -> Self = sub;
        pub(super) fn times -> Self = mul;
        pub fn min -> Self = fast_min;
        pub fn max -> Self = fast_max;
        pub fn lt -> Mask = simd_lt;
        pub fn le -> Mask = simd_le;
    }
}

impl Mask {
    pairwise! {
        pub(super) fn and -> Self = bitand;
        pub(super) fn or -> Self = bitor;
    }
}
