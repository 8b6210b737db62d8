//! Convex polygons, and the one way in which they are cut.

use core::mem::MaybeUninit;

use crate::lanes::Lanes;
use crate::math::BRANCHES_ARE_DEAR;

/// x, y and z in a [`Volume`](super::volume::Volume)'s own space, and then how its surface faces the projector.
///
/// For a box, that is its opacity by its angle. In perspective the angle varies, and it is the distance from the
/// eye to the surface's plane. It is 0 for a surface that only hides others.
pub(super) type Point = Lanes;

/// The most in a polygon. A cut adds one at most: a triangle has 11 after a volume's six planes and two slices.
pub(super) const MAX_POINTS: usize = 16;

/// Memory for the polygons that cuts make. To fill it with zeros first would cost as much as the cuts.
pub(super) struct Room<'a>(&'a mut [MaybeUninit<Point>]);

impl<'a> Room<'a> {
    /// For `N` points. A cut needs [`MAX_POINTS`] to spare, and takes only what it makes.
    #[inline(always)]
    pub fn memory<const N: usize>() -> [MaybeUninit<Point>; N] {
        [MaybeUninit::uninit(); N]
    }

    #[inline(always)]
    pub fn new(memory: &'a mut [MaybeUninit<Point>]) -> Self {
        Self(memory)
    }

    /// The part of the convex polygon `whole` where `distance`, which is linear, is not negative.
    ///
    /// An edge gets the same new point from both its polygons, and from the cut that keeps the other part.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn keep(&mut self, whole: &[Point], distance: impl Fn(&Point) -> f32) -> &'a [Point] {
        let (Some(mut from), Some(points)) = (whole.last(), self.0.first_chunk_mut::<MAX_POINTS>()) else {
            return &[];
        };
        let (mut from_distance, mut len) = (distance(from), 0);
        let mut add = |is_wanted: bool, point: &dyn Fn() -> Point| {
            if BRANCHES_ARE_DEAR || is_wanted {
                points[len % MAX_POINTS].write(point());
                len += usize::from(is_wanted);
            }
        };
        for to in whole {
            let to_distance = distance(to);
            // Swapping the ends, or the sign of the distances, changes no bit of this.
            add(from_distance * to_distance < 0.0, &|| {
                (*from * Lanes::splat(to_distance) - *to * Lanes::splat(from_distance))
                    * Lanes::splat(1.0 / (to_distance - from_distance))
            });
            add(to_distance.to_bits() <= (-0f32).to_bits(), &|| *to);
            (from, from_distance) = (to, to_distance);
        }
        let part;
        (part, self.0) = core::mem::take(&mut self.0).split_at_mut(len % MAX_POINTS);
        // SAFETY: `add` wrote each of these before it counted it.
        unsafe { part.assume_init_ref() }
    }
}
