//! Colours.

/// A colour with its alpha already multiplied in, as every pipeline blends it.
///
/// Channels above alpha add light: see [`Colour::glow`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Colour(
    /// Red, green, blue and alpha.
    pub [u8; 4],
);

impl Colour {
    /// Changes nothing that it is drawn over.
    pub const CLEAR: Self = Self([0; 4]);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Opaque white, which changes nothing that it multiplies.
    pub const WHITE: Self = Self::hex(0xffffff);

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self([r, g, b, 255])
    }

    /// From red, green, blue and alpha as image files and editors hold them: not premultiplied.
    pub const fn from_straight([r, g, b, a]: [u8; 4]) -> Self {
        Self([r, g, b, 255]).times(Self([a; 4]))
    }

    /// As image files hold it: not premultiplied.
    pub fn to_straight(self) -> [u8; 4] {
        let [r, g, b, a] = self.0.map(u32::from);
        let divide = |channel: u32| (channel * 255 + a / 2).checked_div(a).unwrap_or(0).min(255) as u8;
        [divide(r), divide(g), divide(b), a as u8]
    }

    /// This colour at an `opacity` from 0 to 1.
    #[inline]
    pub const fn faded(self, opacity: f32) -> Self {
        Spaced::new(self).times((opacity * 255.0 + 0.5) as u8).colour()
    }

    /// This colour as light, which adds to what is behind it and hides none of it.
    pub const fn glow(self) -> Self {
        let [r, g, b, _] = self.0;
        Self([r, g, b, 0])
    }

    /// The product, channel by channel, rounded to nearest.
    #[inline(always)]
    pub const fn times(self, other: Self) -> Self {
        #[inline(always)]
        const fn product(a: u8, b: u8) -> u8 {
            let scaled = a as u16 * b as u16 + 128;
            ((scaled + (scaled >> 8)) >> 8) as u8
        }
        let (a, b) = (self.0, other.0);
        Self([product(a[0], b[0]), product(a[1], b[1]), product(a[2], b[2]), product(a[3], b[3])])
    }

    /// This colour blended over `behind`.
    #[inline(always)]
    pub fn over(self, behind: Self) -> Self {
        let sum = Spaced::new(behind).times(!self.0[3]).0.wrapping_add(Spaced::from(self).0);
        let carries = sum >> 8 & Spaced::CHANNELS;
        Spaced((sum | carries.wrapping_mul(255)) & Spaced::CHANNELS).into()
    }

    /// The colour `share` 256ths of the way from this one to `other`.
    #[inline(always)]
    pub fn towards(self, other: Self, share: u8) -> Self {
        Blend::new(self.into(), other.into()).at(share).into()
    }
}

/// A colour with eight bits of room above each channel, so that one multiplication serves all four.
#[derive(Clone, Copy)]
pub(crate) struct Spaced(u64);

impl Spaced {
    const CHANNELS: u64 = 0x00ff_00ff_00ff_00ff;
    const HALVES: u64 = 0x0080_0080_0080_0080;

    #[inline(always)]
    const fn new(colour: Colour) -> Self {
        let bits = u32::from_le_bytes(colour.0) as u64;
        Self((bits | bits << 24) & Self::CHANNELS)
    }

    #[inline(always)]
    const fn colour(self) -> Colour {
        Colour(((self.0 | self.0 >> 24) as u32).to_le_bytes())
    }

    /// As [`Colour::times`], with `factor` for each channel.
    #[inline(always)]
    const fn times(self, factor: u8) -> Self {
        let scaled = self.0.wrapping_mul(factor as u64).wrapping_add(Self::HALVES);
        Self(scaled.wrapping_add(scaled >> 8 & Self::CHANNELS) >> 8 & Self::CHANNELS)
    }
}

impl From<Colour> for Spaced {
    #[inline(always)]
    fn from(colour: Colour) -> Self {
        Self::new(colour)
    }
}

impl From<Spaced> for Colour {
    #[inline(always)]
    fn from(spaced: Spaced) -> Self {
        spaced.colour()
    }
}

/// The colours from one to another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Blend {
    start: u64,
    /// What one channel borrows from the next here is paid back in the sum.
    step: u64,
}

impl Blend {
    #[inline(always)]
    pub fn new(Spaced(from): Spaced, Spaced(to): Spaced) -> Self {
        Self { start: from << 8 | Spaced::HALVES, step: to.wrapping_sub(from) }
    }

    /// `share` 256ths of the way, rounded to nearest.
    #[inline(always)]
    pub fn at(self, share: u8) -> Spaced {
        Spaced(self.start.wrapping_add(self.step.wrapping_mul(share.into())) >> 8 & Spaced::CHANNELS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_product_rounds_to_nearest() {
        for (a, b) in (0..=255u8).flat_map(|a| (0..=255u8).map(move |b| (a, b))) {
            let exact = (f64::from(a) * f64::from(b) / 255.0).round() as u8;
            assert_eq!(Colour([a; 4]).times(Colour([b; 4])), Colour([exact; 4]));
            let blended = Colour([0, 7, 255, 255 - b]).over(Colour([a; 4]));
            assert_eq!(blended, Colour([exact, exact.saturating_add(7), 255, exact + (255 - b)]));
        }
    }

    #[test]
    fn a_premultiplied_colour_survives_a_trip_through_straight_alpha() {
        for (value, alpha) in (0..=255u8).flat_map(|alpha| (0..=alpha).map(move |value| (value, alpha))) {
            let colour = Colour([value, value, value, alpha]);
            assert_eq!(Colour::from_straight(colour.to_straight()), colour);
        }
    }
}
