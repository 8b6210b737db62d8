//! Leaves out what nearer faces hide from a projector, so that no decal passes through a wall or a floor.

use heapless::vec::VecView;

use super::Refused;
use super::brush::Brush;
use super::clip::{TOGETHER, clip};
use super::face::{Face, FaceId, Note};
use super::judge::{Cut, Judge, Verdict};
use super::layers::Layers;
use super::polygon::{MAX_POINTS, Point, Room};
use super::shadow::{Plane, Shadows};
use super::sheet::Scratch;
use super::volume::{Planes, Volume};

/// The most pieces of one face that wait. The smaller of two goes first, so each is twice the size of the next.
const MAX_WAITING: usize = 48;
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
    scratch.notes.clear();
    scratch.notes.extend(faces.iter().map(|_| Note::default()));
    let mut judge = Judge::new(faces, scratch.notes, volume, layers, shadows);
    for (some, first) in faces.chunks(TOGETHER).zip((0..).step_by(TOGETHER)) {
        clip(volume, some.iter().map(Face::uncut), |index, inside| {
            let (face, id) = (&some[index], (first + index) as FaceId);
            if !face.is_marked() {
                return Ok(());
            }
            layers.find_over(scratch.hiders, faces, id, inside, volume);
            match scratch.hiders.is_empty() {
                true => brush.paint(volume, inside, face.planes),
                false => paint_lit(brush, &mut judge, volume, (id, face.planes), inside, scratch.hiders),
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
    volume: &Volume,
    (id, planes): (FaceId, Planes),
    whole: &[Point],
    hiders: &mut VecView<FaceId>,
) -> Result<(), Refused> {
    let (points, pieces) = (&mut heapless::Vec::new(), &mut heapless::Vec::new());
    let mut waiting = Waiting { points, pieces };
    waiting.push(whole, hiders.len(), Plane::NONE)?;
    while let Some((points, piece)) = waiting.last() {
        match judge.judge(id, points, &piece.wall, &mut hiders[..piece.hiders])? {
            Verdict::Lit => brush.paint(volume, points, planes).map(|()| waiting.pop())?,
            Verdict::Dark => waiting.pop(),
            Verdict::Mixed(Cut { plane, is_along_rays, hiders }) => {
                let memory = &mut Room::memory::<{ 2 * MAX_POINTS }>();
                let room = &mut Room::new(memory);
                let mut part = |side: Plane| (room.keep(points, |point| side.distance(point)), side);
                let (inside, outside) = (part(plane), part(plane.flipped()));
                let is_inside_smaller = volume.coverage(inside.0) < volume.coverage(outside.0);
                waiting.pop();
                for (points, side) in
                    if is_inside_smaller { [&outside, &inside] } else { [&inside, &outside] }
                {
                    waiting.push(points, hiders, if is_along_rays { *side } else { Plane::NONE })?;
                }
            }
        }
    }
    Ok(())
}

/// A stack of pieces of one face.
struct Waiting<'a> {
    points: &'a mut heapless::Vec<Point, { 4 * MAX_WAITING }>,
    pieces: &'a mut heapless::Vec<Piece, MAX_WAITING>,
}

struct Piece {
    /// The index of its first point.
    start: usize,
    /// How many of the face's first hiders may lie over it, if they enter `wall`.
    hiders: usize,
    wall: Plane,
}

impl Waiting<'_> {
    #[inline(always)]
    fn push(&mut self, points: &[Point], hiders: usize, wall: Plane) -> Result<(), Refused> {
        let mut push = |points: &[Point], closing: Option<&Point>| {
            self.pieces.push(Piece { start: self.points.len(), hiders, wall }).ok()?;
            points.iter().try_for_each(|&point| self.points.push(point).ok())?;
            closing.map_or(Some(()), |&point| self.points.push(point).ok())
        };
        let pushed = match points.len() {
            0..3 => Some(()),
            3..=PIECE_POINTS => push(points, None),
            len => push(&points[len / 2..], points.first()).and_then(|()| push(&points[..=len / 2], None)),
        };
        pushed.ok_or(Refused::TooLargeForPatch)
    }

    #[inline(always)]
    fn last(&self) -> Option<(&[Point], &Piece)> {
        self.pieces.last().map(|piece| (&self.points[piece.start..], piece))
    }

    #[inline(always)]
    fn pop(&mut self) {
        self.points.truncate(self.pieces.pop().map_or(0, |piece| piece.start));
    }
}
