//! Leaves out what nearer faces hide from a projector, so that no decal passes through a wall or a floor.
//!
//! A face is cut only where its light can change: along the outline of the faces over it, and where one passes
//! through it. A piece that no such line crosses is all lit or all dark, and one point tells which.

use heapless::vec::VecView;

use super::Refused;
use super::brush::Brush;
use super::clip::{TOGETHER, clip};
use super::face::{Face, FaceId, Note};
use super::layers::{Layers, Reach};
use super::polygon::{MAX_POINTS, Point, Room};
use super::shadow::{Shadow, Shadows};
use super::sheet::Scratch;
use super::volume::Volume;
use crate::lanes::Lanes;

/// The most pieces of one face that wait. The smaller of two goes first, so each is twice the size of the next.
const MAX_WAITING: usize = 48;
/// The most pieces that are looked at for each face, on average, before the decal is given up.
const PIECES_A_FACE: usize = 64;
/// The most points in a piece. A cut adds one, and two slices do later.
const PIECE_POINTS: usize = MAX_POINTS - 4;

/// Paints the parts of the faces that no other hides.
#[inline(never)]
pub(super) fn paint(
    brush: &mut Brush<'_>,
    scratch: &mut Scratch<'_>,
    volume: &Volume,
) -> Result<(), Refused> {
    let layers = &mut Layers::new(volume);
    layers.fill(scratch.faces, volume)?;
    let layers = &*layers;
    let (faces, shadows) = (scratch.faces.as_slice(), &mut Shadows::new());
    let allowance = (faces.len() * PIECES_A_FACE).min(u16::MAX.into()) as u16;
    scratch.notes.clear();
    scratch.notes.extend(faces.iter().map(|_| Note::default()));
    let mut judge = Judge { faces, notes: scratch.notes, volume, layers, shadows, piece: 0, allowance };
    for (faces, first) in faces.chunks(TOGETHER).zip((0..).step_by(TOGETHER)) {
        clip(volume, faces.iter().map(Face::uncut), |index, inside| {
            let (face, id) = (&faces[index], (first + index) as FaceId);
            if !face.is_marked() {
                return Ok(());
            }
            layers.find_over(scratch.hiders, judge.faces, id, inside, volume);
            match scratch.hiders.is_empty() {
                true => brush.paint(volume, inside, face.planes),
                false => paint_lit(brush, &mut judge, id, inside, scratch.hiders),
            }
        })?;
    }
    Ok(())
}

/// Paints what `hiders` leave of `whole`, which is part of face `id`.
#[inline(never)]
fn paint_lit(
    brush: &mut Brush<'_>,
    judge: &mut Judge<'_>,
    id: FaceId,
    whole: &[Point],
    hiders: &mut VecView<FaceId>,
) -> Result<(), Refused> {
    let (volume, planes) = (judge.volume, judge.faces[usize::from(id)].planes);
    let (points, pieces) = (&mut heapless::Vec::new(), &mut heapless::Vec::new());
    let mut waiting = Waiting { points, pieces };
    waiting.push(whole, hiders.len())?;
    while let Some((piece, count)) = waiting.last() {
        judge.piece = Some(judge.piece + 1)
            .filter(|&piece| piece < judge.allowance)
            .ok_or(Refused::TooLargeForPatch)?;
        match judge.judge(id, piece, &mut hiders[..count]) {
            Verdict::Lit => brush.paint(volume, piece, planes).map(|()| waiting.pop())?,
            Verdict::Dark => waiting.pop(),
            Verdict::Cut { shadow, plane, hiders } => {
                let memory = &mut Room::memory::<{ 2 * MAX_POINTS }>();
                let (room, distance) = (&mut Room::new(memory), shadow.distance(plane));
                let mut parts = [room.keep(piece, &distance), room.keep(piece, |point| -distance(point))];
                if volume.coverage(parts[0]) < volume.coverage(parts[1]) {
                    parts.reverse();
                }
                waiting.pop();
                parts.into_iter().try_for_each(|part| waiting.push(part, hiders))?;
            }
        }
    }
    Ok(())
}

enum Verdict {
    Lit,
    Dark,
    /// By this plane of a shadow. So many of the first hiders lie over the parts.
    Cut {
        shadow: Shadow,
        plane: usize,
        hiders: usize,
    },
}

struct Judge<'a> {
    faces: &'a [Face],
    notes: &'a mut [Note],
    volume: &'a Volume,
    layers: &'a Layers,
    shadows: &'a mut Shadows,
    /// The number of the piece that it judges.
    piece: u16,
    /// The number at which it gives up.
    allowance: u16,
}

impl Judge<'_> {
    /// Judges `piece` of face `id`, and moves those of `hiders` that lie over it to the front.
    #[inline(always)]
    fn judge(&mut self, id: FaceId, piece: &[Point], hiders: &mut [FaceId]) -> Verdict {
        let (reach, mut count) = (Reach::of(self.volume, piece), 0);
        for index in 0..hiders.len() {
            let (other, slack) = (hiders[index], self.layers.slack(id, hiders[index]));
            let (face, note) = (&self.faces[usize::from(other)], &mut self.notes[usize::from(other)]);
            if !reach.is_under(face, slack) {
                continue;
            }
            let sides = self.shadows.of(self.volume, other, face, &mut note.shadow, slack).sides(piece);
            if sides.inside == 0b1111 {
                if sides.outside == 0 {
                    return Verdict::Dark;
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
            let face @ Face { twins, .. } = &self.faces[usize::from(other)];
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
                let plane = planes.ilog2() as usize & Shadow::OWN;
                if shadow.is_met_along(plane, piece) {
                    return Verdict::Cut { shadow, plane, hiders: count };
                }
                planes ^= 1 << plane;
            }
            if shadow.holds(&middle) {
                verdict = Verdict::Dark;
            }
        }
        verdict
    }
}

/// A stack of pieces of one face.
struct Waiting<'a> {
    points: &'a mut heapless::Vec<Point, { 4 * MAX_WAITING }>,
    /// Where each one's points start, and how many of the face's first hiders may lie over it.
    pieces: &'a mut heapless::Vec<[u16; 2], MAX_WAITING>,
}

impl Waiting<'_> {
    #[inline(always)]
    fn push(&mut self, points: &[Point], hiders: usize) -> Result<(), Refused> {
        let mut push = |points: &[Point], closing: Option<&Point>| {
            self.pieces.push([self.points.len() as u16, hiders as u16]).ok()?;
            points.iter().chain(closing).try_for_each(|&point| self.points.push(point).ok())
        };
        let pushed = match points.len() {
            0..3 => Some(()),
            3..=PIECE_POINTS => push(points, None),
            len => push(&points[len / 2..], points.first()).and_then(|()| push(&points[..=len / 2], None)),
        };
        pushed.ok_or(Refused::TooLargeForPatch)
    }

    #[inline(always)]
    fn last(&self) -> Option<(&[Point], usize)> {
        self.pieces.last().map(|&[start, hiders]| (&self.points[start.into()..], hiders.into()))
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.points.truncate(self.pieces.pop().map_or(0, |[start, _]| start.into()));
    }
}
