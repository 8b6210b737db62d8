//! The space that a face hides from a projector.

use core::hint::select_unpredictable;

use glam::{DVec3, Vec3};

use super::face::{Face, FaceId};
use super::polygon::Point;
use super::volume::Volume;
use crate::lanes::{Lanes, Mask};
use crate::math::{self, BRANCHES_ARE_DEAR};

/// A point that is this near a plane is on it. The picture is 2 wide.
const ON_PLANE: f32 = 1.0 / 65_536.0;
/// How many shadows are kept for use again.
const KEPT: usize = 96;

/// Four planes that face inwards, with a lane for each: those through a face's edges, and then its own.
#[derive(Clone, Copy)]
pub(super) struct Shadow {
    normals: [Lanes; 3],
    offsets: Lanes,
    /// What a height is at [`ON_PLANE`] from each.
    margins: Lanes,
    /// What the last offset gains if the face is a unit nearer.
    pace: f32,
    face: FaceId,
}

/// A bit for each plane of a shadow that a polygon is partly inside, and for each that it is partly outside.
pub(super) struct Sides {
    pub inside: u32,
    pub outside: u32,
}

impl Shadow {
    /// The lane of the face's own plane.
    pub const OWN: usize = 3;

    /// The products are exact, so a face that is far larger than the picture loses nothing more.
    #[inline(never)]
    fn new(volume: &Volume, face: FaceId, [a, b, c]: &[Point; 3]) -> Self {
        let ray = |point: &Point| point.xyz().with_z(volume.width(point[2])).as_dvec3();
        let through = |from: DVec3, to: DVec3| {
            let plane = to.cross(from).as_vec3();
            Lanes::new([plane.x, plane.y, plane.z * volume.taper, plane.z])
        };
        let (first, second, third) = (a.xyz().as_dvec3(), b.xyz().as_dvec3(), c.xyz().as_dvec3());
        let away = (third - first).cross(second - first);
        let own = Lanes::of(away.as_vec3(), -away.dot(first) as f32);
        let (a, b, c) = (ray(a), ray(b), ray(c));
        let [xs, ys, zs, offsets] = Lanes::transpose([through(a, b), through(b, c), through(c, a), own]);
        let margins = (xs.abs() + ys.abs() + zs.abs()) * Lanes::splat(ON_PLANE);
        Self { normals: [xs, ys, zs], offsets, margins, pace: own[2] - volume.taper * own[3], face }
    }

    /// The same if its face were `slack` nearer. It moves along the rays, so neighbours still meet.
    #[inline(always)]
    fn nearer(&self, slack: f32) -> Self {
        Self { offsets: self.offsets + Lanes::new([0.0, 0.0, 0.0, slack * self.pace]), ..*self }
    }

    /// How far `point` is inside each plane, on a scale of the plane's own.
    #[inline(always)]
    fn heights(&self, point: &Point) -> Lanes {
        point.weigh(&self.normals) + self.offsets
    }

    #[inline(always)]
    fn is_outside(&self, heights: Lanes) -> Mask {
        (heights + self.margins).lt(Lanes::ZERO)
    }

    #[inline(always)]
    pub fn sides(&self, points: &[Point]) -> Sides {
        let range = |(least, greatest): (Lanes, Lanes), point| {
            let heights = self.heights(point);
            (least.min(heights), greatest.max(heights))
        };
        let (least, greatest) = points.iter().fold((Lanes::ZERO, Lanes::ZERO), range);
        let bits = self.margins.lt(greatest).bits_under(self.is_outside(least));
        Sides { inside: bits & 15, outside: bits >> 4 }
    }

    /// Whether `point` is in it, or on it.
    #[inline(always)]
    pub fn holds(&self, point: &Point) -> bool {
        !self.is_outside(self.heights(point)).any()
    }

    /// Whether the line along which `plane` cuts a polygon may touch the shadow.
    #[inline(always)]
    pub fn is_met_along(&self, plane: usize, points: &[Point]) -> bool {
        let Some(last) = points.last() else { return false };
        let (mut from, mut outside) = (self.heights(last), !(1 << plane) & 15);
        for to in points {
            let to = self.heights(to);
            let is_crossed = (from[plane].to_bits() ^ to[plane].to_bits()) >> 31 != 0;
            if BRANCHES_ARE_DEAR || is_crossed {
                let weighed =
                    |heights: Lanes, weight: f32| (heights + self.margins) * Lanes::splat(weight.abs());
                let there = (weighed(from, to[plane]) + weighed(to, from[plane])).lt(Lanes::ZERO);
                outside &= there.bits() | u32::from(is_crossed).wrapping_sub(1);
            }
            from = to;
        }
        outside == 0
    }

    /// One of its planes.
    #[inline(always)]
    pub fn plane(&self, lane: usize) -> Plane {
        let [xs, ys, zs] = &self.normals;
        Plane {
            normal: Vec3::new(xs[lane], ys[lane], zs[lane]),
            offset: self.offsets[lane],
            margin: self.margins[lane],
        }
    }
}

/// A plane of a shadow.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    normal: Vec3,
    offset: f32,
    margin: f32,
}

impl Plane {
    /// Has everything inside it.
    pub const NONE: Self = Self { normal: Vec3::ZERO, offset: 1.0, margin: 0.0 };

    #[inline(always)]
    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset, ..self }
    }

    /// How far `point` is inside it: exactly zero if it is on it.
    #[inline(always)]
    pub fn distance(&self, point: &Point) -> f32 {
        let distance = self.normal.dot(point.xyz()) + self.offset;
        select_unpredictable(distance.abs() <= self.margin, 0.0, distance)
    }

    /// Whether some of `face` is inside it, and not only on it.
    #[inline(always)]
    pub fn is_entered_by(&self, Face { corners: [a, b, c], .. }: &Face) -> bool {
        let height = |corner: &Point| self.normal.dot(corner.xyz());
        math::max(math::max(height(a), height(b)), height(c)) + self.offset > self.margin
    }
}

/// The shadows that were made last.
pub(super) struct Shadows(heapless::Vec<Shadow, KEPT>);

impl Shadows {
    #[inline(always)]
    pub fn new() -> Self {
        Self(heapless::Vec::new())
    }

    /// That of a face, taken to be `slack` nearer than it is. `place` is where it was last kept.
    #[inline(always)]
    pub fn of(&mut self, volume: &Volume, id: FaceId, face: &Face, place: &mut u8, slack: f32) -> Shadow {
        if self.0.get(usize::from(*place)).is_none_or(|shadow| shadow.face != id) {
            if self.0.is_full() {
                self.0.clear();
            }
            *place = self.0.len() as u8;
            let _ = self.0.push(Shadow::new(volume, id, &face.corners));
        }
        self.0[usize::from(*place)].nearer(slack)
    }
}
