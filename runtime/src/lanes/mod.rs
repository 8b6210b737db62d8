//! Four floats at once: by NEON on the Vita, whose compiler never chooses it for floats, and by `wide` elsewhere.
//!
//! NEON takes a denormal for zero, and the two differ on the lesser of two zeros or of a NaN. Otherwise they give
//! the same bits. So lanes serve drawing, and tests that only spare work and have room for rounding.

#[cfg(target_os = "vita")]
#[allow(unsafe_code)]
mod neon;
#[cfg(not(target_os = "vita"))]
mod pc;

use core::ops::{Mul, Sub};

use glam::{Vec2, Vec3};
#[cfg(target_os = "vita")]
pub(crate) use neon::{Lanes, Mask};
#[cfg(not(target_os = "vita"))]
pub(crate) use pc::{Lanes, Mask};

impl Lanes {
    pub const ZERO: Self = Self::new([0.0; 4]);
    pub const ONE: Self = Self::new([1.0; 4]);

    /// `point`, and then `last`.
    #[inline(always)]
    pub const fn of(point: Vec3, last: f32) -> Self {
        Self::new([point.x, point.y, point.z, last])
    }

    /// The first two.
    #[inline(always)]
    pub fn xy(&self) -> Vec2 {
        Vec2::new(self[0], self[1])
    }

    /// The first three.
    #[inline(always)]
    pub fn xyz(&self) -> Vec3 {
        Vec3::new(self[0], self[1], self[2])
    }

    /// Their bits.
    #[inline(always)]
    pub fn bits(&self) -> [u64; 2] {
        bytemuck::cast(*self.as_array())
    }

    /// Mixes the first two into the high bits of a word.
    #[inline(always)]
    pub fn hash(&self) -> u32 {
        (self[0].to_bits() ^ self[1].to_bits().rotate_left(13)).wrapping_mul(0x9e37_79b9)
    }

    /// The sum of `columns`, each times one of the first three.
    #[inline(always)]
    pub fn weigh(self, columns: &[Self; 3]) -> Self {
        columns[0] * self.all::<0>() + columns[1] * self.all::<1>() + columns[2] * self.all::<2>()
    }
}

impl core::ops::Index<usize> for Lanes {
    type Output = f32;

    #[inline(always)]
    fn index(&self, lane: usize) -> &f32 {
        &self.as_array()[lane]
    }
}

impl From<f32> for Lanes {
    #[inline(always)]
    fn from(value: f32) -> Self {
        Self::splat(value)
    }
}

/// One float or four.
pub(crate) trait Number: Copy + From<f32> + Sub<Output = Self> + Mul<Output = Self> {}

impl Number for f32 {}
impl Number for Lanes {}

macro_rules! operators {
    ($($trait:ident::$name:ident = $type:ident::$method:ident;)*) => {$(
        impl core::ops::$trait for $type {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                self.$method(other)
            }
        }
    )*};
}

operators! {
    Add::add = Lanes::plus;
    Sub::sub = Lanes::minus;
    Mul::mul = Lanes::times;
    BitAnd::bitand = Mask::and;
    BitOr::bitor = Mask::or;
}

/// Starts to bring 128 bytes from `address`, which may be any, into an x86 PC's cache. Whether that would pay on
/// the Vita cannot be told without one.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub(crate) fn prefetch(address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    for line in [address, address.wrapping_add(64)] {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: It reads nothing that the program can see, and every x86-64 processor has it.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(line.cast()) }
    }
}
