//! The space that a decal is cut in.
//!
//! x runs across the picture, y down it, and z away from the projector. The volume is where z is from -1 to
//! 1, and x and y are from -w to w, the width at that depth: `1 + taper * z`.

use glam::{Mat3, Vec3};

use super::polygon::Point;
use crate::lanes::Lanes;
use crate::math;
use crate::terrain::Bounds;

/// A box, or a pyramid with its tip cut off.
pub(super) struct Volume {
    /// Its middle, in the level.
    pub centre: Vec3,
    /// From its own space to the level's, about the middle.
    pub axes: Mat3,
    /// The other way.
    pub inverse: Mat3,
    /// The length of the shortest axis, and that over the length of each.
    pub least_half: f32,
    pub proportions: Vec3,
    /// What the width gains for each unit of z: 0 for a box, and below 1.
    pub taper: f32,
    /// The values of z between which nothing fades with depth.
    pub solid: [f32; 2],
    /// The cosines of the angles at which a surface starts to fade, and is no longer marked.
    pub cosines: [f32; 2],
    /// Added to each position that comes out, to keep rounding from sinking it into its surface.
    pub lift: Vec3,
}

/// A bit for each of a volume's planes: from the lowest, for the least x, y and z, and the depth before which it
/// fades; and then likewise for the greatest.
pub(super) type Planes = u8;

impl Volume {
    pub const NEAR: Planes = 0b100;
    pub const SIDES: Planes = 0b11_0011;
    pub const FADES: Planes = 0b1000_1000;

    /// A box that fades nothing, or a pyramid. `directions` are of length 1 and at right angles.
    #[inline(always)]
    pub fn new(centre: Vec3, directions: Mat3, half: Vec3, taper: f32) -> Option<Self> {
        let scaled = |by: Vec3| {
            Mat3::from_cols(directions.x_axis * by.x, directions.y_axis * by.y, directions.z_axis * by.z)
        };
        let (scale, least_half) = (half.recip(), math::min(half.x, math::min(half.y, half.z)));
        let (axes, inverse, proportions) = (scaled(half), scaled(scale).transpose(), scale * least_half);
        // A NaN or an infinity in any of them reaches this sum.
        let is_finite = (centre + axes.y_axis + half + scale).element_sum().is_finite();
        let (solid, cosines, lift) = ([-1.0, 1.0], [0.0; 2], Vec3::ZERO);
        (is_finite && least_half > 0.0).then_some(Self {
            centre,
            axes,
            inverse,
            least_half,
            proportions,
            taper,
            solid,
            cosines,
            lift,
        })
    }

    /// A box round it, in the level.
    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        let across = self.axes.x_axis.abs() + self.axes.y_axis.abs();
        // On each axis, the wider end's middle and width, or the narrower's, reach the furthest.
        let skew = across * self.taper;
        Bounds {
            min: self.centre - (across + (skew - self.axes.z_axis).abs()),
            max: self.centre + (across + (skew + self.axes.z_axis).abs()),
        }
    }

    #[inline(always)]
    pub fn width(&self, z: f32) -> f32 {
        1.0 + self.taper * z
    }

    /// Where `point` is on the picture, from -1 to 1 each way, in the first two lanes.
    #[inline(always)]
    pub fn on_picture(&self, point: &Point) -> Lanes {
        if self.is_box() { *point } else { *point * Lanes::splat(1.0 / self.width(point[2])) }
    }

    /// The same as x, y, -x and -y. Boxes overlap if the least spread of one is below the greatest of the other.
    #[inline(always)]
    pub fn spread(&self, point: &Point) -> Lanes {
        self.on_picture(point).xyxy() * Lanes::new([1.0, 1.0, -1.0, -1.0])
    }

    #[inline(always)]
    pub fn is_box(&self) -> bool {
        self.taper.to_bits() == 0
    }

    /// Twice the area that a polygon covers of the picture, if it faces the projector.
    #[inline(always)]
    pub fn coverage(&self, points: &[Point]) -> f32 {
        let Some(last) = points.last() else { return 0.0 };
        let sum = |(sum, from): (f32, Lanes), to| {
            let to = self.on_picture(to);
            (sum + to.xy().perp_dot(from.xy()), to)
        };
        points.iter().fold((0.0, self.on_picture(last)), sum).0
    }

    /// Whether `coverage` is that of the whole picture, but for rounding.
    #[inline(always)]
    pub fn is_covered_once(coverage: f32) -> bool {
        (coverage - 8.0).abs() < 8.0 / 4096.0
    }

    /// From the level's space to its own, about the middle, with z in the last lane too.
    #[inline(always)]
    pub fn view(&self, linear: Option<Mat3>) -> [Lanes; 3] {
        let Mat3 { x_axis, y_axis, z_axis } = linear.map_or(self.inverse, |linear| self.inverse * linear);
        [Lanes::of(x_axis, x_axis.z), Lanes::of(y_axis, y_axis.z), Lanes::of(z_axis, z_axis.z)]
    }

    /// Whether a triangle, as the [view](Self::view) gives it, is wholly outside one of its planes.
    #[inline(always)]
    pub fn misses(&self, corners: &[Point; 3]) -> bool {
        let [low, high] = self.extremes(corners, Lanes::max, Lanes::min);
        (low.lt(Lanes::splat(-1.0)) | Lanes::ONE.lt(high)).any()
    }

    /// The planes that such a triangle is partly outside.
    #[inline(always)]
    pub fn planes(&self, corners: &[Point; 3]) -> Planes {
        let ([low, high], [start, end]) = (self.extremes(corners, Lanes::min, Lanes::max), self.solid);
        low.lt(Lanes::of(Vec3::NEG_ONE, start)).bits_under(Lanes::of(Vec3::ONE, end).lt(high)) as Planes
    }

    /// By axis, the corner that `low` picks to compare with -1, and the one that `high` picks to compare with 1.
    #[inline(always)]
    fn extremes(
        &self,
        &[a, b, c]: &[Point; 3],
        low: impl Fn(Lanes, Lanes) -> Lanes,
        high: impl Fn(Lanes, Lanes) -> Lanes,
    ) -> [Lanes; 2] {
        if self.is_box() {
            [low(low(a, b), c), high(high(a, b), c)]
        } else {
            let wider = |corner: Point| corner.all::<2>() * Lanes::new([self.taper, self.taper, 0.0, 0.0]);
            [
                low(low(a + wider(a), b + wider(b)), c + wider(c)),
                high(high(a - wider(a), b - wider(b)), c - wider(c)),
            ]
        }
    }

    /// The opacity of a surface whose normal is at an angle with this cosine to the way that it is lit from.
    #[inline]
    pub fn opacity_at_angle(&self, cosine: f32) -> f32 {
        let [whole, none] = self.cosines;
        if cosine >= whole { 1.0 } else { ((cosine - none) / (whole - none)).max(0.0) }
    }

    /// By its angle and its depth.
    #[inline]
    pub fn opacity(&self, point: &Point) -> f32 {
        let (z, [start, end]) = (point[2], self.solid);
        let by_angle = match self.is_box() {
            true => point[3],
            false => self.opacity_at_angle(point[3] / math::length3(self.axes * (point.xyz() - self.eye()))),
        };
        by_angle
            * match z {
                _ if z < start && start > -1.0 => (1.0 + z) / (1.0 + start),
                _ if z > end && end < 1.0 => (1.0 - z) / (1.0 - end),
                _ => 1.0,
            }
    }

    /// Where its sides meet, in its own space. A box has no such point.
    #[inline]
    pub fn eye(&self) -> Vec3 {
        Vec3::Z * (-1.0 / self.taper)
    }

    /// The least depth past `z` at which polygons are sliced. Between two of these, opacity is linear, and the
    /// picture nearly so: the width changes by a sixteenth at most.
    pub fn next_slice(&self, z: f32) -> f32 {
        const WITHIN_SLICE: u32 = (1 << 19) - 1;
        let fade = self.solid.into_iter().find(|&knot| knot > z).unwrap_or(f32::INFINITY);
        if self.is_box() {
            return fade;
        }
        let after = |width: f32| f32::from_bits((width.to_bits() | WITHIN_SLICE).wrapping_add(1));
        let wider = after(self.width(z));
        // Rounding may have put `z`, which is a slice itself, just short of its width.
        let depths = [wider, after(wider)].map(|width| (width - 1.0) / self.taper);
        depths.into_iter().find(|&depth| depth > z).map_or(fade, |depth| depth.min(fade))
    }
}
