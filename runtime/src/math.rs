//! The float functions that `core` lacks, with the same bits on every platform.
//!
//! Prefer these to glam's `length` and `normalize`, whose square root is done in software on the Vita.

use glam::{Vec2, Vec3};
pub use libm::{atan2f as atan2, cosf as cos, sinf as sin};

#[cfg(target_os = "vita")]
pub use crate::vita::sqrt;
#[cfg(not(target_os = "vita"))]
pub use libm::sqrtf as sqrt;

/// Whether to work out what may not be wanted, rather than branch. A PC mispredicts at a cost of dozens of
/// instructions. The answers are the same either way.
pub(crate) const BRANCHES_ARE_DEAR: bool = !cfg!(target_arch = "arm");

/// `first || second()`, with no branch where [those are dear](BRANCHES_ARE_DEAR).
#[inline(always)]
pub(crate) fn either(first: bool, second: impl FnOnce() -> bool) -> bool {
    if BRANCHES_ARE_DEAR { first | second() } else { first || second() }
}

/// `first && second()`, likewise.
#[inline(always)]
pub(crate) fn both(first: bool, second: impl FnOnce() -> bool) -> bool {
    !either(!first, || !second())
}

/// Whether `length` is above zero and finite. By its bits, as two comparisons take the Vita 25 instructions.
#[inline(always)]
fn is_usable(length: f32) -> bool {
    length.to_bits().wrapping_sub(1) < f32::MAX.to_bits()
}

/// The length of `vector`.
#[inline]
pub fn length(vector: Vec2) -> f32 {
    sqrt(vector.length_squared())
}

/// `vector` scaled to length 1, or `None` if it has no direction.
#[inline]
pub fn unit(vector: Vec2) -> Option<Vec2> {
    let length = length(vector);
    is_usable(length).then(|| vector / length)
}

/// The length of `vector`.
#[inline]
pub fn length3(vector: Vec3) -> f32 {
    sqrt(vector.length_squared())
}

/// `vector` scaled to length 1, or `None` if it has no direction.
#[inline]
pub fn unit3(vector: Vec3) -> Option<Vec3> {
    let length = length3(vector);
    is_usable(length).then(|| vector / length)
}

/// A point that looks random, from -1 to 1 along each axis. The same `seed` gives the same point.
#[inline]
pub fn scatter(seed: u32) -> Vec3 {
    let mixed = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b);
    let mixed = mixed ^ mixed >> 13;
    Vec3::from([0, 10, 20].map(|shift| (mixed >> shift & 1023) as f32 / 511.5 - 1.0))
}

/// The lesser, or `second` if either is NaN. `f32::min`'s care for NaN is a call on the Vita, and slow on a PC.
#[inline(always)]
pub fn min(first: f32, second: f32) -> f32 {
    if first < second { first } else { second }
}

/// The greater, likewise.
#[inline(always)]
pub fn max(first: f32, second: f32) -> f32 {
    if first > second { first } else { second }
}

/// The greatest integer that is not above `value`, within the range of `i32`. NaN gives 0.
#[inline]
pub fn floor(value: f32) -> i32 {
    let towards_zero = value as i32;
    towards_zero.saturating_sub(i32::from(value < towards_zero as f32))
}

/// The nearest integer, with halves going up, within the range of `i32`. NaN gives 0.
#[inline]
pub fn round(value: f32) -> i32 {
    floor(value + 0.5)
}

/// The nearest integer to a `value` within 4 million of zero, with halves going to the even one. It needs no
/// conversion, and so is quicker than [`round`].
#[inline(always)]
pub(crate) fn round_small(value: f32) -> i32 {
    /// The bits of a sum with this count whole numbers from its own.
    const ROUNDER: f32 = (3 << 22) as f32;
    (value + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32
}
