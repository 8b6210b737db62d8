//! What a rival allows each segment of a run, judged by its two ends alone.
//!
//! Between the ends, the height is at most their blend, and the square of the distance is at least their blend
//! less a quarter of the square of the rival's length. The loops have no branches, so they become vector code.

use glam::Vec3;
use vitakiln::gravity::format::{MAX_RUN, SegmentRecord};
use vitakiln::math::{max, min};

use super::exact::Joint;
use super::rod::Rod;

/// A number for each segment of a run.
pub type Lanes = [f32; MAX_RUN];

/// An estimate that is known to be this share of the truth is taken as it is.
const CLOSE: f32 = 0.998;
/// More than a height's rounding, as a share of the distance along a segment.
const ROUNDING: f32 = 1e-6;

/// A vector for each segment of a run.
#[derive(Default)]
struct Vectors([Lanes; 3]);

impl Vectors {
    #[inline(always)]
    fn get(&self, lane: usize) -> Vec3 {
        Vec3::new(self.0[0][lane], self.0[1][lane], self.0[2][lane])
    }

    fn set(&mut self, lane: usize, vector: Vec3) {
        [self.0[0][lane], self.0[1][lane], self.0[2][lane]] = vector.into();
    }
}

/// The segments of a run.
#[derive(Default)]
pub struct Estimator {
    starts: Vectors,
    directions: Vectors,
    lengths: Lanes,
    /// At each end, straight ahead less the way that the path goes on.
    turns: [Vectors; 2],
}

/// A point, as each segment sees it.
#[derive(Default)]
struct Sight {
    /// The square of its distance, less the rounding.
    squares: Lanes,
    /// No more than 1 over twice its height.
    scales: Lanes,
    /// The reach that it allows, or infinity if its height is not known well.
    allowed: Lanes,
}

impl Estimator {
    pub fn new(rods: &[Rod], joints: &[[Joint; 2]]) -> Self {
        let mut own = Self::default();
        for (lane, (rod, [start, end])) in rods.iter().zip(joints).enumerate() {
            own.starts.set(lane, rod.origin.as_vec3());
            own.directions.set(lane, rod.direction.as_vec3());
            own.lengths[lane] = rod.length as f32;
            own.turns[0].set(lane, (-rod.direction - start.onward).as_vec3());
            own.turns[1].set(lane, (rod.direction - end.onward).as_vec3());
        }
        own
    }

    /// The least that each of a run of `rivals` could allow. It lowers `reaches` to the most that they could.
    pub fn estimate(&self, rivals: &[SegmentRecord], reaches: &mut Lanes) -> [Lanes; MAX_RUN] {
        let mut all = [[0.0; MAX_RUN]; MAX_RUN];
        let mut from = self.see(rivals[0].line.start.into(), Vec3::ZERO);
        for (index, (least, rival)) in all.iter_mut().zip(rivals).enumerate() {
            let along = Vec3::from(rival.line.along);
            let (start, further) = rivals.get(index + 1).map_or((rival, along), |next| (next, Vec3::ZERO));
            let (to, sag) = (self.see(start.line.start.into(), further), along.length_squared() / 4.0);
            for lane in 0..MAX_RUN {
                let lowest = |end: &Sight| max(end.squares[lane] - sag, 0.0) * end.scales[lane];
                least[lane] = min(lowest(&from), lowest(&to));
                let most = min(from.allowed[lane], to.allowed[lane]);
                let most = if least[lane] > most * CLOSE { least[lane] } else { most };
                // A segment that is linked, and so no rival, has an end at no distance.
                reaches[lane] = min(reaches[lane], if least[lane] > 0.0 { most } else { f32::INFINITY });
            }
            from = to;
        }
        all
    }

    /// The point that is `along` from `start`.
    #[inline(always)]
    fn see(&self, start: Vec3, along: Vec3) -> Sight {
        let mut sight = Sight::default();
        for lane in 0..MAX_RUN {
            let (offset, direction) = (start - self.starts.get(lane) + along, self.directions.get(lane));
            let ahead = offset.dot(direction);
            let aside = offset - direction * ahead;
            let (before, after) = (max(-ahead, 0.0), max(ahead - self.lengths[lane], 0.0));
            let from_line = aside.length_squared();
            let from_ray =
                (aside + self.turns[0].get(lane) * before + self.turns[1].get(lane) * after).length_squared();
            let (square, rounding) =
                (from_line + (before + after) * (before + after), ahead.abs() * ROUNDING);
            let height = max(from_line, from_ray).sqrt();
            // `(d - r)²` is at least `d² - 10⁴ r²`, but for a share of `d²` that the safety margin covers.
            sight.squares[lane] = square - 1e4 * rounding * rounding;
            sight.scales[lane] = 0.5 / (height + rounding + f32::MIN_POSITIVE);
            let is_known = from_ray * CLOSE + rounding * rounding * 1e6 <= from_line;
            sight.allowed[lane] = if is_known { square * sight.scales[lane] } else { f32::INFINITY };
        }
        sight
    }
}
