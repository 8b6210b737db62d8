//! Says whether a piece of a face is lit, dark, or some of each.
//!
//! Its light can change only along the outline of the faces over it, and where one passes through it. A piece that
//! no such line crosses is all lit or all dark, and one point tells which.

use super::Refused;
use super::face::{Face, FaceId, Note};
use super::join::pair;
use super::layers::{Layers, Reach};
use super::polygon::Point;
use super::shadow::{Plane, Shadow, Shadows};
use super::volume::Volume;
use crate::lanes::Lanes;
use crate::math;

/// The most pieces that are looked at for each face, on average, before the decal is given up.
const PIECES_A_FACE: usize = 64;

pub(super) enum Verdict {
    Lit,
    Dark,
    Mixed(Cut),
}

/// Where a piece is to be cut.
pub(super) struct Cut {
    pub plane: Plane,
    /// Whether the plane runs along the projector's rays, so that nothing casts a shadow across it.
    pub is_along_rays: bool,
    /// How many of the first hiders lie over the piece.
    pub hiders: usize,
}

pub(super) struct Judge<'a> {
    faces: &'a [Face],
    notes: &'a mut [Note],
    volume: &'a Volume,
    layers: &'a Layers,
    shadows: &'a mut Shadows,
    /// The number of the piece that it judges.
    piece: u16,
}

impl<'a> Judge<'a> {
    /// `notes` are blank, and one for each face.
    #[inline(always)]
    pub fn new(
        faces: &'a [Face],
        notes: &'a mut [Note],
        volume: &'a Volume,
        layers: &'a Layers,
        shadows: &'a mut Shadows,
    ) -> Self {
        Self { faces, notes, volume, layers, shadows, piece: 0 }
    }

    /// Judges `piece` of face `id`, and moves those of `hiders` that lie over it to the front. None does
    /// from outside `wall`.
    #[inline(always)]
    pub fn judge(
        &mut self,
        id: FaceId,
        piece: &[Point],
        wall: &Plane,
        hiders: &mut [FaceId],
    ) -> Result<Verdict, Refused> {
        if self.piece == 0 {
            // Not before, as most decals never have a piece to judge.
            pair(self.faces, self.notes);
        }
        let is_allowed = |&piece: &u16| usize::from(piece) < self.faces.len() * PIECES_A_FACE;
        self.piece = self.piece.checked_add(1).filter(is_allowed).ok_or(Refused::TooLargeForPatch)?;
        let (reach, mut count) = (Reach::of(self.volume, piece), 0);
        for index in 0..hiders.len() {
            let (other, slack) = (hiders[index], self.layers.slack(id, hiders[index]));
            let (face, note) = (&self.faces[usize::from(other)], &mut self.notes[usize::from(other)]);
            if !math::both(reach.is_under(face, slack), || wall.is_entered_by(face)) {
                continue;
            }
            let sides = self.shadows.of(self.volume, other, face, &mut note.shadow, slack).sides(piece);
            if sides.inside == 0b1111 {
                if sides.outside == 0 {
                    return Ok(Verdict::Dark);
                }
                (note.piece, note.crossed) = (self.piece, sides.outside as u8);
                hiders.swap(count, index);
                count += 1;
            }
        }
        let middle = piece.iter().fold(Lanes::ZERO, |sum, &point| sum + point)
            * Lanes::splat(1.0 / piece.len() as f32);
        let mut verdict = Verdict::Lit;
        // Faces are in the order of the tree, so a cut by a middle one tends to halve the rest.
        let (before, after) = hiders[..count].split_at(count / 2);
        for &other in after.iter().chain(before) {
            let (face, twins) = (&self.faces[usize::from(other)], self.notes[usize::from(other)].twins);
            // The shadow goes on past an edge if the face there is over the piece too, and ties the same way.
            let goes_on = |twin: FaceId| {
                (twin != other)
                    & (self.notes[usize::from(twin)].piece == self.piece)
                    & ((twin < id) == (other < id))
            };
            let within = (0..3).fold(0, |within, edge| within | u8::from(goes_on(twins[edge])) << edge);
            let Note { crossed, shadow, .. } = &mut self.notes[usize::from(other)];
            let shadow = self.shadows.of(self.volume, other, face, shadow, self.layers.slack(id, other));
            let mut planes = *crossed & !within;
            while planes != 0 {
                let plane = planes.ilog2() as usize % 4;
                if shadow.is_met_along(plane, piece) {
                    let (plane, is_along_rays) = (shadow.plane(plane), plane != Shadow::OWN);
                    return Ok(Verdict::Mixed(Cut { plane, is_along_rays, hiders: count }));
                }
                planes ^= 1 << plane;
            }
            if shadow.holds(&middle) {
                verdict = Verdict::Dark;
            }
        }
        Ok(verdict)
    }
}
