//! Which faces may lie over which, as a projector sees them.

use core::hint::select_unpredictable;

use heapless::vec::VecView;

use super::Refused;
use super::face::{Face, FaceId};
use super::join::trim;
use super::polygon::Point;
use super::sheet::push_if;
use super::volume::Volume;
use crate::lanes::Lanes;
use crate::math;

/// Faces whose depths are this near coincide, and the first of them is marked.
const SAME_DEPTH: f32 = 1.0 / 4096.0;
/// How many strips the picture is divided into, each way.
const STRIPS: usize = 16;

/// What a polygon reaches: the greatest [spread](Volume::spread) of its points, and their greatest z.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    spread: Lanes,
    farthest: f32,
}

impl Reach {
    #[inline(always)]
    pub fn of(volume: &Volume, points: &[Point]) -> Self {
        let none = Lanes::splat(-1.0);
        let grow =
            |(spread, most): (Lanes, Lanes), point| (spread.max(volume.spread(point)), most.max(*point));
        let (spread, most) = points.iter().fold((none, none), grow);
        Self { spread: spread.min(Lanes::ONE), farthest: most[2] }
    }

    /// Whether the box round `face`, if it were `slack` nearer, would hide some of this one.
    #[inline(always)]
    pub fn is_under(&self, face: &Face, slack: f32) -> bool {
        math::both(face.least.lt(self.spread).all(), || face.nearest < self.farthest + slack)
    }
}

/// Faces by where they are on the picture.
pub(super) struct Layers {
    /// By strip, and lane of a spread: a bit for each run of faces with a least spread that is in that strip or below.
    runs: [[u64; 4]; STRIPS],
    /// How many faces are in a run.
    run: usize,
    /// The difference in depth within which faces coincide.
    slack: f32,
}

impl Layers {
    /// With no faces yet.
    #[inline(always)]
    pub fn new(volume: &Volume) -> Self {
        Self {
            runs: [[0; 4]; STRIPS],
            run: 1,
            slack: SAME_DEPTH + math::length3(volume.inverse * volume.lift),
        }
    }

    /// Takes all the faces, and fills in the rest of each.
    #[inline(always)]
    pub fn fill(&mut self, faces: &mut VecView<Face>, volume: &Volume) -> Result<(), Refused> {
        trim(faces)?;
        self.run = faces.len().div_ceil(64).max(1);
        let bits = core::iter::successors(Some(1u64), |bit| Some(bit << 1));
        for (faces, bit) in faces.chunks_mut(self.run).zip(bits) {
            for face in faces {
                let [a, b, c] = &face.corners;
                face.least = volume.spread(a).min(volume.spread(b)).min(volume.spread(c));
                face.nearest = a.min(*b).min(*c)[2];
                for (lane, strip) in strips(face.least).into_iter().enumerate() {
                    self.runs[strip][lane] |= bit;
                }
            }
        }
        let mut below = [0; 4];
        for strip in &mut self.runs {
            below = [0, 1, 2, 3].map(|lane| below[lane] | strip[lane]);
            *strip = below;
        }
        Ok(())
    }

    /// How much nearer face `other` counts as being, when it may hide face `id`.
    #[inline(always)]
    pub fn slack(&self, id: FaceId, other: FaceId) -> f32 {
        select_unpredictable(other < id, self.slack, -self.slack)
    }

    /// Fills `hiders` with the faces that may hide some of `inside`, which is part of face `id`.
    #[inline(always)]
    pub fn find_over(
        &self,
        hiders: &mut VecView<FaceId>,
        faces: &[Face],
        id: FaceId,
        inside: &[Point],
        volume: &Volume,
    ) {
        let face = &faces[usize::from(id)];
        let reach = Reach::of(volume, inside);
        let strips = strips(reach.spread);
        let mut runs = (0..4).fold(u64::MAX, |runs, lane| runs & self.runs[strips[lane]][lane]);
        hiders.clear();
        while runs != 0 {
            let first = runs.trailing_zeros() as usize * self.run;
            runs &= runs - 1;
            for (over, other) in faces[first..].iter().take(self.run).zip(first as FaceId..) {
                push_if(
                    hiders,
                    other,
                    math::both(reach.is_under(over, self.slack(id, other)), || other != id),
                );
            }
        }
        let (outline, all, mut len) = (Outline::of(face, volume), hiders.as_mut_slice(), 0);
        for index in 0..all.len() {
            let other = Outline::of(&faces[usize::from(all[index])], volume);
            all[len] = all[index];
            len += usize::from(!math::either(outline.is_beside(&other), || other.is_beside(&outline)));
        }
        hiders.truncate(len);
    }
}

/// The strip that each lane of `spread` is in.
#[inline(always)]
fn strips(spread: Lanes) -> [usize; 4] {
    const HALF: f32 = (STRIPS - 1) as f32 / 2.0;
    let places = (spread.max(Lanes::splat(-1.0)).min(Lanes::ONE) + Lanes::ONE) * Lanes::splat(HALF);
    let strip = |lane: usize| math::round_small(places[lane]) as usize % STRIPS;
    [strip(0), strip(1), strip(2), strip(3)]
}

/// A face on the picture, with a lane for each corner.
struct Outline {
    xs: Lanes,
    ys: Lanes,
}

impl Outline {
    #[inline(always)]
    fn of(Face { corners: [a, b, c], .. }: &Face, volume: &Volume) -> Self {
        let (a, b, c) = (volume.on_picture(a), volume.on_picture(b), volume.on_picture(c));
        let [xs, ys, ..] = Lanes::transpose([a, b, c, a]);
        Self { xs, ys }
    }

    /// Whether `other` is wholly beyond one of its edges. A corner of that edge is exactly on it.
    #[inline(always)]
    fn is_beside(&self, other: &Self) -> bool {
        let (across, down) = (self.xs.rotated() - self.xs, self.ys.rotated() - self.ys);
        let is_beyond = |x: Lanes, y: Lanes| (down * (x - self.xs)).le(across * (y - self.ys));
        let Self { xs, ys } = other;
        let all = is_beyond(xs.all::<0>(), ys.all::<0>())
            & is_beyond(xs.all::<1>(), ys.all::<1>())
            & is_beyond(xs.all::<2>(), ys.all::<2>());
        all.bits() & 0b111 != 0
    }
}
