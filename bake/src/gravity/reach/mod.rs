//! Proves, for each segment, how far from it a neighbour search cannot be wrong.
//!
//! Say the search ends at the point `x` of a segment, for a query at `x + r n` with `n` of length 1. A rival
//! point `x + w` is nearer only if `r > |w|² / (2 n·w)`. The search has made sure that `n` is at right angles
//! to the segment or, at a vertex, leans along none of the segments there. So `n·w` is at most the rival's
//! *height*: its distance from the segment's line, or from a ray along one of those segments. The least such
//! `r`, over all rivals that are not linked to the segment, is its reach.
//!
//! A path's own continuation has hardly any height. So the reach follows a path's curvature and its distance
//! from other paths, and does not shrink when it is cut finer, as a plain clearance would.
//!
//! The tree is searched once for a whole [run](stretch). Each run that is too near to pass over is
//! [estimated](estimate) for all its segments at once, and only what that leaves in doubt is found [exactly](exact).

mod estimate;
mod exact;
mod rod;
mod stretch;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use estimate::{Estimator, Lanes};
use exact::{Joint, Subject};
use rayon::prelude::*;
use rod::Rod;
use stretch::Stretch;
use vitakiln::gravity::format::{MAX_RUN, MAX_TIERS, NodeRecord, SegmentRecord};

use super::index::{Index, segments_of};

/// The most nodes and runs that are opened for one run. What is known by then is still a proof, if of a shorter
/// reach, and the whole bake is O(n log n) whatever the paths.
const EFFORT: usize = 160;
/// Leaves room for the rounding in the estimates, and in the runtime's distances.
const SAFETY: f64 = 0.999;
/// Enough for the number of any node of a tier, with room above for the tier's own.
const NODE_BITS: u32 = 32 - MAX_TIERS.ilog2();
/// This many runs are worth handing to another thread.
const BATCH: usize = 128;

/// Gives each segment its reach and its bend.
pub(super) fn prove(segments: &mut [SegmentRecord], index: &Index) {
    let rods: Vec<_> = segments.iter().map(|segment| Rod::new(&segment.line)).collect();
    let prover = || Prover { segments, rods: &rods, index, queue: BinaryHeap::new(), doubts: Vec::new() };
    let runs = (0..index.runs.len()).into_par_iter().with_min_len(BATCH);
    let proofs: Vec<_> = runs.map_init(prover, Prover::prove).collect();
    for (run, [reaches, bends]) in index.runs.iter().zip(proofs) {
        for (lane, segment) in segments[segments_of(run)].iter_mut().enumerate() {
            (segment.reach_squared, segment.bend_squared) = (reaches[lane], bends[lane]);
        }
    }
}

/// What one thread works with.
struct Prover<'a> {
    segments: &'a [SegmentRecord],
    rods: &'a [Rod],
    index: &'a Index,
    /// Nodes to open: the bits of the least reach that anything in one could allow, above its tier and number.
    queue: BinaryHeap<Reverse<u64>>,
    /// Rivals that may allow less than is known, with the least that each could allow, and its range.
    doubts: Vec<(usize, Lanes, f64)>,
}

impl<'a> Prover<'a> {
    fn subject(&self, index: usize) -> Subject<'a> {
        Subject { segments: self.segments, rods: self.rods, index }
    }

    fn node(&self, tier: usize, node: u32) -> &'a NodeRecord {
        &self.index.nodes[(2 * self.index.tiers[tier].runs.start + node) as usize]
    }

    /// The squares of the reaches and of the bends of a run's segments.
    fn prove(&mut self, run: usize) -> [Lanes; 2] {
        let own = segments_of(&self.index.runs[run]);
        let mut joints = [[Joint::default(); 2]; MAX_RUN];
        for (joints, subject) in joints.iter_mut().zip(own.clone().map(|index| self.subject(index))) {
            *joints = [subject.joint(0), subject.joint(1)];
        }
        let mut reaches = self.search(run, &joints[..own.len()]);
        for (rival, least, range) in &self.doubts {
            for (lane, subject) in own.clone().map(|index| self.subject(index)).enumerate() {
                if least[lane] < reaches[lane] && !subject.is_linked_to(*rival) {
                    let allowed =
                        subject.allowed_by(&self.segments[*rival].line, *range, reaches[lane].into());
                    reaches[lane] = reaches[lane].min(allowed as f32);
                }
            }
        }
        let bend = |[start, end]: [Joint; 2]| start.bend_squared.max(end.bend_squared) / (SAFETY * SAFETY);
        [reaches.map(|reach| (f64::from(reach) * SAFETY).powi(2) as f32), joints.map(|it| bend(it) as f32)]
    }

    /// The reaches of a run's segments, but for the doubts that this leaves.
    fn search(&mut self, run: usize, joints: &[[Joint; 2]]) -> Lanes {
        let Index { runs, tiers, .. } = self.index;
        // Lower tiers never win where this one is in range, and higher ones win wherever they are.
        let own_tier = tiers.partition_point(|tier| tier.runs.start as usize <= run) - 1;
        let leaf = tiers[own_tier].runs.len + run as u32 - tiers[own_tier].runs.start;
        let (bounds, rods) = (self.node(own_tier, leaf), &self.rods[segments_of(&runs[run])]);
        let (stretch, estimator) =
            (Stretch::new(&runs[run], bounds, rods, joints), Estimator::new(rods, joints));
        let mut reaches = [0.0; MAX_RUN];
        reaches[..rods.len()].fill(bounds.range_squared.sqrt());
        self.queue.clear();
        self.doubts.clear();
        self.open(run, bounds, &estimator, &mut reaches);

        let offer = |prover: &mut Self, tier: usize, node: u32, reach: f32| {
            let span = tiers[tier].runs;
            let run = node.checked_sub(span.len).map(|run| &runs[(span.start + run) as usize]);
            let bound =
                stretch.allowed_by(prover.node(tier, node), run, tier == own_tier, reach.into()) as f32;
            if bound < reach {
                let place = (tier as u64) << NODE_BITS | u64::from(node);
                prover.queue.push(Reverse(u64::from(bound.abs().to_bits()) << 32 | place));
            }
        };
        let mut reach = greatest(&reaches);
        (0..own_tier).for_each(|tier| offer(self, tier, 1, reach));
        (0..leaf.ilog2()).for_each(|height| offer(self, own_tier, (leaf >> height) ^ 1, reach));
        for effort in 0.. {
            let Some(Reverse(next)) = self.queue.pop() else { break };
            let bound = f32::from_bits((next >> 32) as u32);
            if bound >= reach || effort == EFFORT + own_tier {
                return reaches.map(|reach| reach.min(bound));
            }
            let (tier, node) = ((next as u32 >> NODE_BITS) as usize, next as u32 % (1 << NODE_BITS));
            let Some(rivals) = node.checked_sub(tiers[tier].runs.len) else {
                offer(self, tier, 2 * node, reach);
                offer(self, tier, 2 * node + 1, reach);
                continue;
            };
            let (rivals, bounds) = ((tiers[tier].runs.start + rivals) as usize, self.node(tier, node));
            if tier == own_tier {
                self.open(rivals, bounds, &estimator, &mut reaches);
            } else {
                for rival in &self.segments[segments_of(&runs[rivals])] {
                    for (reach, rod) in reaches.iter_mut().zip(rods) {
                        *reach =
                            reach.min((rod.gap(rod.ends_of(&rival.line)) - range(bounds)).max(0.0) as f32);
                    }
                }
            }
            reach = greatest(&reaches);
        }
        reaches
    }

    /// Lowers `reaches` to what a run of the same priority is seen to allow, and notes the doubts.
    fn open(&mut self, run: usize, bounds: &NodeRecord, estimator: &Estimator, reaches: &mut Lanes) {
        let (rivals, range) = (segments_of(&self.index.runs[run]), range(bounds));
        // A short range may allow more than the estimate, which then serves only to clear a rival.
        let mut unused = *reaches;
        let is_short = (range as f32) < greatest(reaches);
        let lowered = if is_short { &mut unused } else { &mut *reaches };
        let least = estimator.estimate(&self.segments[rivals.clone()], lowered);
        for (rival, least) in rivals.zip(least) {
            if (0..MAX_RUN).fold(false, |any, lane| any | (least[lane] < reaches[lane])) {
                self.doubts.push((rival, least, range));
            }
        }
    }
}

fn greatest(reaches: &Lanes) -> f32 {
    reaches.iter().fold(0.0, |most, &reach| vitakiln::math::max(most, reach))
}

fn range(node: &NodeRecord) -> f64 {
    f64::from(node.range_squared).sqrt()
}
