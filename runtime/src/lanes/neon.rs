//! Lanes on the Vita.

use core::arch::arm::*;
use core::mem::transmute;

/// Four floats.
#[derive(Clone, Copy)]
pub struct Lanes(float32x4_t);

/// Four truths.
#[derive(Clone, Copy)]
pub struct Mask(uint32x4_t);

/// Evaluates intrinsics that take and give values alone.
macro_rules! neon {
    ($($code:tt)*) => {
        // SAFETY: They need only a processor with NEON, and the Vita's has it.
        unsafe { $($code)* }
    };
}

impl Lanes {
    #[inline(always)]
    pub const fn new(values: [f32; 4]) -> Self {
        // SAFETY: Both are four floats.
        Self(unsafe { transmute::<[f32; 4], float32x4_t>(values) })
    }

    #[inline(always)]
    pub fn splat(value: f32) -> Self {
        Self(neon!(vdupq_n_f32(value)))
    }

    #[inline(always)]
    pub fn as_array(&self) -> &[f32; 4] {
        // SAFETY: Both are four floats, and the vector is the more aligned.
        unsafe { &*(&raw const self.0).cast() }
    }

    /// One lane in all four.
    #[inline(always)]
    pub fn all<const LANE: i32>(self) -> Self {
        Self(neon!(vdupq_laneq_f32::<LANE>(self.0)))
    }

    /// The first two, twice.
    #[inline(always)]
    pub fn xyxy(self) -> Self {
        Self(neon!(vcombine_f32(vget_low_f32(self.0), vget_low_f32(self.0))))
    }

    /// Each moved down by one, and the first to the end.
    #[inline(always)]
    pub fn rotated(self) -> Self {
        Self(neon!(vextq_f32::<1>(self.0, self.0)))
    }

    #[inline(always)]
    pub fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let (first, second) = neon!((vzipq_f32(a.0, c.0), vzipq_f32(b.0, d.0)));
        let (low, high) = neon!((vzipq_f32(first.0, second.0), vzipq_f32(first.1, second.1)));
        [Self(low.0), Self(low.1), Self(high.0), Self(high.1)]
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self(neon!(vabsq_f32(self.0)))
    }
}

impl Mask {
    /// A bit for each, from the lowest.
    #[inline(always)]
    pub fn bits(self) -> u32 {
        sum(self.weighed([1, 2, 4, 8]))
    }

    /// Its bits, with those of `high` above them.
    #[inline(always)]
    pub fn bits_under(self, high: Self) -> u32 {
        sum(neon!(vorrq_u32(self.weighed([1, 2, 4, 8]), high.weighed([16, 32, 64, 128]))))
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        let halves = neon!(vpmax_u32(vget_low_u32(self.0), vget_high_u32(self.0)));
        neon!(vget_lane_u32::<0>(vpmax_u32(halves, halves))) != 0
    }

    #[inline(always)]
    pub fn all(self) -> bool {
        let halves = neon!(vpmin_u32(vget_low_u32(self.0), vget_high_u32(self.0)));
        neon!(vget_lane_u32::<0>(vpmin_u32(halves, halves))) != 0
    }

    #[inline(always)]
    fn weighed(self, weights: [u32; 4]) -> uint32x4_t {
        neon!(vandq_u32(self.0, vreinterpretq_u32_f32(Lanes::new(bytemuck::cast(weights)).0)))
    }
}

#[inline(always)]
fn sum(values: uint32x4_t) -> u32 {
    let halves = neon!(vorr_u32(vget_low_u32(values), vget_high_u32(values)));
    neon!(vget_lane_u32::<0>(vpadd_u32(halves, halves)))
}

/// Defines methods of two values, each by an intrinsic.
macro_rules! pairwise {
    ($($visibility:vis fn $name:ident -> $output:ident = $intrinsic:ident;)*) => {$(
        #[inline(always)]
        $visibility fn $name(self, other: Self) -> $output {
            $output(neon!($intrinsic(self.0, other.0)))
        }
    )*};
}

impl Lanes {
    pairwise! {
        pub(super) fn plus -> Self = vaddq_f32;
        pub(super) fn minus -> Self = vsubq_f32;
        pub(super) fn times -> Self = vmulq_f32;
        pub fn min -> Self = vminq_f32;
        pub fn max -> Self = vmaxq_f32;
        pub fn lt -> Mask = vcltq_f32;
        pub fn le -> Mask = vcleq_f32;
    }
}

impl Mask {
    pairwise! {
        pub(super) fn and -> Self = vandq_u32;
        pub(super) fn or -> Self = vorrq_u32;
    }
}
