//! Turns clipped polygons into an indexed mesh.

use glam::{Vec2, Vec3};
use heapless::vec::VecView;

use super::polygon::{MAX_POINTS, Point, Room};
use super::sheet::push_if;
use super::volume::{Planes, Volume};
use super::{Corner, Refused};
use crate::lanes::Lanes;
use crate::math::BRANCHES_ARE_DEAR;
use crate::{Colour, math};

/// How many corners are remembered, so that polygons can share them.
const REMEMBERED: usize = 64;
/// An opacity from which no colour shows any fading.
const WHOLE: f32 = 0.999;

/// Adds one decal to the end of a patch.
///
/// Until it [finishes](Self::finish), a new corner holds the bits of its [`Point`] in its position and colour.
pub struct Brush<'patch> {
    corners: &'patch mut VecView<Corner>,
    triangles: &'patch mut VecView<[u16; 3]>,
    /// How many of each the patch had before.
    before: [usize; 2],
    /// The middle of the picture in the atlas, and half its size.
    picture: [Vec2; 2],
    tint: Colour,
    /// Whether any corner may fade with depth.
    may_fade: bool,
    /// By a hash: the bits of a recent point, and the index of its corner. No point that is painted is all zeros.
    recent: [[u64; 2]; REMEMBERED],
    indices: [u16; REMEMBERED],
}

impl<'patch> Brush<'patch> {
    /// `edges` are those of a [`KindRecord`](super::KindRecord).
    #[inline]
    pub(super) fn new(
        corners: &'patch mut VecView<Corner>,
        triangles: &'patch mut VecView<[u16; 3]>,
        edges: [u16; 4],
        tint: Colour,
    ) -> Self {
        let [left, top, right, bottom] = edges.map(f32::from);
        let (least, half) = (Vec2::new(left, top), Vec2::new(right - left, bottom - top) * 0.5);
        let (before, picture) = ([corners.len(), triangles.len()], [least + half, half]);
        Self {
            corners,
            triangles,
            before,
            picture,
            tint,
            may_fade: false,
            recent: [[0; 2]; _],
            indices: [0; _],
        }
    }

    pub(super) fn has_painted(&self) -> bool {
        self.triangles.len() > self.before[1]
    }

    /// Takes back all that it has added.
    pub(super) fn undo(&mut self) {
        if self.corners.len() > self.before[0] {
            self.recent = [[0; 2]; _];
        }
        self.corners.truncate(self.before[0]);
        self.triangles.truncate(self.before[1]);
    }

    /// Adds a polygon that is inside `volume`, and was cut from one that was partly outside `planes`.
    #[inline(always)]
    pub(super) fn paint(&mut self, volume: &Volume, points: &[Point], planes: Planes) -> Result<(), Refused> {
        if planes & Volume::FADES != 0 || !volume.is_box() {
            return self.paint_slices(volume, points);
        }
        self.fan(points)
    }

    #[inline(never)]
    fn paint_slices(&mut self, volume: &Volume, points: &[Point]) -> Result<(), Refused> {
        self.may_fade = true;
        let nearest = points.iter().fold(Lanes::ONE, |least, &point| least.min(point))[2];
        let farthest = points.iter().fold(Lanes::splat(-1.0), |most, &point| most.max(point))[2];
        let (mut slice, farthest) = (volume.next_slice(math::max(nearest, -1.0)), math::min(farthest, 1.0));
        let mut rest = heapless::Vec::<Point, MAX_POINTS>::new();
        let mut whole = points;
        while slice < farthest {
            let memory = &mut Room::memory::<{ 2 * MAX_POINTS }>();
            let room = &mut Room::new(memory);
            self.fan(room.keep(whole, |point| slice - point[2]))?;
            let further = room.keep(whole, |point| point[2] - slice);
            rest.clear();
            rest.extend(further.iter().copied());
            (whole, slice) = (&rest, volume.next_slice(slice));
        }
        self.fan(whole)
    }

    #[inline(always)]
    fn fan(&mut self, points: &[Point]) -> Result<(), Refused> {
        let [first, second, rest @ ..] = points else { return Ok(()) };
        if rest.is_empty() {
            return Ok(());
        }
        let (first, mut last) = (self.corner(first)?, self.corner(second)?);
        for point in rest {
            let next = self.corner(point)?;
            self.triangles.push([first, last, next]).map_err(|_| Refused::TooLargeForPatch)?;
            last = next;
        }
        Ok(())
    }

    /// The index of the corner at `point`, which is new unless a recent polygon had it too.
    #[inline(always)]
    fn corner(&mut self, point: &Point) -> Result<u16, Refused> {
        let (bits, len) = (point.bits(), self.corners.len());
        let slot = point.hash() as usize >> (32 - REMEMBERED.ilog2());
        let is_new = (self.recent[slot][0] ^ bits[0]) | (self.recent[slot][1] ^ bits[1]) != 0;
        if BRANCHES_ARE_DEAR || is_new {
            let unfinished = Corner { position: point.xyz(), colour: bytemuck::cast(point[3]), uv: [0; 2] };
            push_if(self.corners, unfinished, is_new).then_some(()).ok_or(Refused::TooLargeForPatch)?;
            self.recent[slot] = bits;
            self.indices[slot] = core::hint::select_unpredictable(is_new, len as u16, self.indices[slot]);
        }
        Ok(self.indices[slot])
    }

    /// Gives its corners their places in the level and in the atlas, and their colours.
    #[inline(always)]
    pub(super) fn finish(&mut self, volume: &Volume) {
        let lanes = |vector: Vec3| Lanes::of(vector, 0.0);
        let axes = [lanes(volume.axes.x_axis), lanes(volume.axes.y_axis), lanes(volume.axes.z_axis)];
        let (lift, centre) = (lanes(volume.lift), lanes(volume.centre));
        let [middle, half] = self.picture.map(|vector| lanes(vector.extend(0.0)));
        for corner in &mut self.corners[self.before[0]..] {
            let point = Lanes::of(corner.position, bytemuck::cast(corner.colour));
            let colour = match !self.may_fade && point[3].to_bits() > WHOLE.to_bits() {
                true => self.tint,
                false => self.tint.faded(volume.opacity(&point)),
            };
            let on_picture = volume.on_picture(&point).max(Lanes::splat(-1.0)).min(Lanes::ONE);
            let uv = (middle + half * on_picture).xy();
            let uv = [math::round_small(uv.x) as u16, math::round_small(uv.y) as u16];
            *corner = Corner { position: (point.weigh(&axes) + lift + centre).xyz(), colour, uv };
        }
    }
}
