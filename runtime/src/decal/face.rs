//! A triangle that a projector may mark.

use super::polygon::Point;
use super::volume::Planes;
use crate::lanes::Lanes;

/// The index of a face among those of one decal.
pub(super) type FaceId = u16;

/// A triangle that is partly in a volume, and faces the projector.
#[derive(Clone, Copy)]
pub struct Face {
    pub(super) corners: [Point; 3],
    /// Those that it is partly outside.
    pub(super) planes: Planes,

    // Only hiding uses the rest.
    /// The least [spread](super::volume::Volume::spread) of its corners.
    pub(super) least: Lanes,
    /// Their least z.
    pub(super) nearest: f32,
}

impl Face {
    #[inline(always)]
    pub(super) fn new(corners: [Point; 3], planes: Planes) -> Self {
        Self { corners, planes, least: Lanes::ZERO, nearest: 0.0 }
    }

    /// What [`clip`](super::clip::clip) needs of it.
    #[inline(always)]
    pub(super) fn uncut(&self) -> (&[Point], Planes) {
        (&self.corners, self.planes)
    }

    /// Whether it takes the decal.
    #[inline(always)]
    pub(super) fn is_marked(&self) -> bool {
        self.corners[0][3].to_bits() != 0
    }
}

/// What is noted of a face while others are cut by it.
#[derive(Clone, Copy, Default)]
pub struct Note {
    /// The face across the edge from each corner to the next, or its own id.
    pub(super) twins: [FaceId; 3],
    /// The last piece that it was found to lie over, and a bit for each plane of its shadow that crosses that.
    pub(super) piece: u16,
    pub(super) crossed: u8,
    /// Where its shadow was last kept.
    pub(super) shadow: u8,
}
