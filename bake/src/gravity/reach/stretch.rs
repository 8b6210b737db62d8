//! The least reach that anything in a box or a capsule could allow any segment of a run.
//!
//! Along the run, `n` leans towards the chord's direction by at most some share `a`. So a rival that is `g` away,
//! and no further than `h` to the side, allows at least `g² / (2 (h + a g))`.

use glam::DVec3;
use vitakiln::gravity::format::{NodeRecord, RunRecord};

use super::exact::Joint;
use super::range;
use super::rod::{Rod, wide};

/// A run, as a whole.
pub struct Stretch {
    chord: Rod,
    bulge: f64,
    min: DVec3,
    max: DVec3,
    /// How far `n` may lean backwards, and forwards.
    leans: [f64; 2],
    /// How far to the side a unit along each axis goes.
    sideways: DVec3,
}

impl Stretch {
    pub fn new(run: &RunRecord, bounds: &NodeRecord, rods: &[Rod], joints: &[[Joint; 2]]) -> Self {
        let chord = Rod::new(&run.chord);
        let stray = |direction: DVec3| direction.distance_squared(chord.direction);
        let within = rods.iter().map(|rod| stray(rod.direction)).fold(0.0, f64::max);
        let onward = [-joints[0][0].onward, joints[joints.len() - 1][1].onward];
        Self {
            chord,
            bulge: run.bulge.into(),
            min: wide(bounds.min),
            max: wide(bounds.max),
            leans: onward.map(|onward| within.max(stray(onward)).sqrt()),
            sideways: DVec3::from(DVec3::AXES.map(|axis| chord.aside(axis).sqrt())),
        }
    }

    /// At most the reach that `node` allows, which is a `run` if it is a leaf. It is a peer if it has the same
    /// priority. This stops trying once the answer is `enough`.
    #[inline]
    pub fn allowed_by(&self, node: &NodeRecord, run: Option<&RunRecord>, is_peer: bool, enough: f64) -> f64 {
        let (min, max, chord) = (wide(node.min), wide(node.max), &self.chord);
        let by_gap = |gap: f64| (gap - range(node)).max(if is_peer { gap / 2.0 } else { 0.0 });
        let mut gap = (min - self.max).max(self.min - max).max(DVec3::ZERO).length();
        if by_gap(gap) >= enough {
            return enough;
        }
        // Its middle along the chord, how far it goes each way from there, and how far to the side.
        let (middle, extent, aside) = if let Some(run) = run {
            let (ends, bulge) = (chord.ends_of(&run.chord), f64::from(run.bulge));
            gap = gap.max(chord.gap(ends) - bulge - self.bulge);
            let [from, to] = [ends[0].dot(chord.direction), ends[1].dot(chord.direction)];
            let aside = chord.aside(ends[0]).max(chord.aside(ends[1])).sqrt();
            (from.midpoint(to), (to - from).abs() / 2.0 + bulge, aside + bulge)
        } else {
            let (centre, half) = (min.midpoint(max) - chord.origin, (max - min) / 2.0);
            let aside = chord.aside(centre).sqrt() + half.dot(self.sideways).min(half.length());
            (centre.dot(chord.direction), half.dot(chord.direction.abs()), aside)
        };
        if !is_peer || gap == 0.0 {
            return by_gap(gap);
        }
        let backwards = if middle - extent < chord.length + self.bulge { self.leans[0] } else { 0.0 };
        let forwards = if middle + extent > -self.bulge { self.leans[1] } else { 0.0 };
        by_gap(gap).max(gap * gap / (2.0 * (aside + self.bulge + backwards.max(forwards) * gap)))
    }
}
