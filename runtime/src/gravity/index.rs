//! The trees, which answer when the neighbours cannot.

use core::hint::select_unpredictable;

use glam::Vec3;

use super::format::{MAX_RUN, NodeRecord, Records, RunRecord, SegmentRecord, TierRecord};
use crate::math;

/// One tier's tree. It has twice as many nodes as runs.
#[derive(Clone, Copy)]
struct Tree<'a> {
    first_run: u32,
    runs: &'a [RunRecord],
    nodes: &'a [NodeRecord],
    segments: &'a [SegmentRecord],
}

/// The index of the segment that pulls `point`. `guess` is one that is probably near.
#[inline(never)]
pub(super) fn nearest(records: &Records<'_>, point: Vec3, guess: Option<u32>) -> Option<u32> {
    records.tiers.iter().find_map(|tier| Tree::new(records, tier)?.nearest(point, guess))
}

/// The segments whose distance from `point`, squared, is at most `limit`.
pub(super) fn within(records: Records<'_>, point: Vec3, limit: f32) -> impl Iterator<Item = &SegmentRecord> {
    let trees = records.tiers.iter().filter_map(move |tier| Tree::new(&records, tier));
    trees
        .flat_map(move |tree| tree.runs_within(point, limit).flat_map(move |run| tree.segments_of(run)))
        .filter(move |segment| segment.line.distance_squared(point) <= limit)
}

impl<'a> Tree<'a> {
    #[inline(always)]
    fn new(records: &Records<'a>, tier: &TierRecord) -> Option<Self> {
        let runs = tier.runs.of(records.runs)?;
        let nodes = records.nodes.get(2 * tier.runs.start as usize..)?.get(..2 * runs.len())?;
        Some(Self { first_run: tier.runs.start, runs, nodes, segments: records.segments })
    }

    #[inline(always)]
    fn segments_of(self, run: &RunRecord) -> &'a [SegmentRecord] {
        run.segments.of(self.segments).filter(|segments| segments.len() <= MAX_RUN).unwrap_or_default()
    }

    /// The square of the distance to a node, or infinity if `point` is out of its range.
    #[inline(always)]
    fn gap(self, node: usize, point: Vec3) -> f32 {
        let Some(node) = self.nodes.get(node) else { return f32::INFINITY };
        let gap = node.distance_squared(point);
        if gap <= node.range_squared { gap } else { f32::INFINITY }
    }

    /// The leaf of the segment with this index and the square of its distance, if it is in this tree and
    /// has `point` in range.
    #[inline(always)]
    fn locate(self, index: u32, point: Vec3) -> Option<(usize, f32)> {
        let segment = self.segments.get(index as usize)?;
        let run = segment.run.wrapping_sub(self.first_run) as usize;
        let range_squared = self.nodes.get(self.runs.len()..)?.get(run)?.range_squared;
        let distance_squared = segment.line.distance_squared(point);
        (distance_squared <= range_squared).then_some((self.runs.len() + run, distance_squared))
    }

    /// The index of the nearest segment that has `point` in range.
    fn nearest(self, point: Vec3, guess: Option<u32>) -> Option<u32> {
        // A guess bounds the search, and the siblings on the way up from its leaf hold all else: half the
        // boxes that the way down would test.
        let (mut found, (mut node, mut least)) = match guess.and_then(|index| self.locate(index, point)) {
            Some(start) => (guess, start),
            None => (None, (1, f32::INFINITY)),
        };
        // Twice the depth of any tree that fits in memory.
        let mut waiting = heapless::Vec::<(usize, f32), 64>::new();
        let _ = waiting.push((node, self.gap(node, point)));
        while node > 1 {
            let gap = self.gap(node ^ 1, point);
            if gap < least {
                let _ = waiting.push((node ^ 1, gap));
            }
            node >>= 1;
        }

        let mut radius = math::sqrt(least);
        while let Some((mut node, mut gap)) = waiting.pop() {
            while gap < least && node < self.runs.len() {
                let (first, second) = (self.gap(2 * node, point), self.gap(2 * node + 1, point));
                let further = if second < first { first } else { second };
                (node, gap) =
                    (2 * node + usize::from(second < first), if second < first { second } else { first });
                if further < least {
                    let _ = waiting.push((node ^ 1, further));
                }
            }
            if gap >= least {
                continue;
            }
            let run = self.runs.get(node.wrapping_sub(self.runs.len()))?;
            if run.chord.distance_squared(point) > (radius + run.bulge) * (radius + run.bulge) {
                continue;
            }
            // Squares are in the order of their bits, NaN last, and whole numbers are chosen with no branch.
            let (mut nearest, mut square) = (0, u32::MAX);
            for (segment, index) in self.segments_of(run).iter().zip(run.segments.start..) {
                let bits = segment.line.distance_squared(point).to_bits();
                (nearest, square) = select_unpredictable(bits < square, (index, bits), (nearest, square));
            }
            let square = f32::from_bits(square);
            if square < least && square <= self.nodes.get(node)?.range_squared {
                (found, least, radius) = (Some(nearest), square, math::sqrt(square));
            }
        }
        found
    }

    fn runs_within(self, point: Vec3, limit: f32) -> impl Iterator<Item = &'a RunRecord> {
        let mut next = Some(1);
        core::iter::from_fn(move || {
            loop {
                let node: usize = next?;
                let is_near = self.nodes.get(node)?.distance_squared(point) <= limit;
                if is_near && node < self.runs.len() {
                    next = Some(2 * node);
                    continue;
                }
                // Up past every second child, then across to a sibling.
                next = Some((node >> node.trailing_ones()) + 1).filter(|&sibling| sibling > 1);
                if is_near {
                    return self.runs.get(node - self.runs.len());
                }
            }
        })
    }
}
