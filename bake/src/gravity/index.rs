//! Builds a tree for each priority, over short runs of segments. The gravity benchmark compiles this file too.

use std::cmp::Reverse;
use std::ops::Range;

use glam::Vec3;
use vitakiln::gravity::format::{Line, MAX_RUN, NodeRecord, RunRecord, SegmentRecord, TierRecord};
use vitakiln::terrain::Bounds;

/// Segments that follow one another, and how their source pulls.
pub(super) struct Chain {
    pub segments: Range<usize>,
    pub range: f32,
    pub priority: i32,
}

/// The trees, and their leaves.
#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    pub runs: Vec<RunRecord>,
    pub nodes: Vec<NodeRecord>,
    pub tiers: Vec<TierRecord>,
}

/// A run that has no place in a tree yet.
#[derive(Clone, Copy)]
struct Leaf {
    run: RunRecord,
    node: NodeRecord,
    priority: i32,
}

/// Where a leaf is, which is all that placing it needs.
#[derive(Clone, Copy)]
struct Spot {
    centre: Vec3,
    leaf: u32,
}

impl Index {
    /// Builds the trees, and tells each segment its run.
    pub fn new(segments: &mut [SegmentRecord], chains: &[Chain]) -> Self {
        let mut leaves: Vec<_> = chains.iter().flat_map(|chain| runs(segments, chain)).collect();
        leaves.sort_by_key(|leaf| Reverse(leaf.priority));
        let mut index = Self::default();
        leaves.chunk_by(|first, second| first.priority == second.priority).for_each(|tier| index.add(tier));
        for (number, run) in (0..).zip(&index.runs) {
            segments[segments_of(run)].iter_mut().for_each(|segment| segment.run = number);
        }
        index
    }

    fn add(&mut self, tier: &[Leaf]) {
        let count = tier.len();
        let mut sizes = vec![1; 2 * count];
        for node in (1..count).rev() {
            sizes[node] = sizes[2 * node] + sizes[2 * node + 1];
        }
        let spot = |(leaf, Leaf { node, .. }): (u32, &Leaf)| Spot {
            centre: Vec3::from(node.min).midpoint(node.max.into()),
            leaf,
        };
        let mut order = vec![0; count];
        place(&mut (0..).zip(tier).map(spot).collect::<Vec<_>>(), 1, &sizes, &mut order);
        let placed = order.iter().map(|&leaf| &tier[leaf as usize]);

        self.tiers.push(TierRecord { runs: (self.runs.len()..self.runs.len() + count).into() });
        self.nodes.extend(placed.clone().chain(placed.clone()).map(|leaf| leaf.node));
        let nodes = &mut self.nodes[2 * self.runs.len()..];
        for node in (1..count).rev() {
            let [first, second] = [nodes[2 * node], nodes[2 * node + 1]];
            let Bounds { min, max } =
                Bounds::of_points([first.min, first.max, second.min, second.max].map(Vec3::from));
            let range_squared = first.range_squared.max(second.range_squared);
            nodes[node] = NodeRecord { min: min.into(), max: max.into(), range_squared };
        }
        self.runs.extend(placed.map(|leaf| leaf.run));
    }
}

/// The indices of a run's segments.
pub(super) fn segments_of(run: &RunRecord) -> Range<usize> {
    run.segments.start as usize..(run.segments.start + run.segments.len) as usize
}

/// Cuts a `chain` of `segments` into runs.
fn runs(segments: &[SegmentRecord], chain: &Chain) -> impl Iterator<Item = Leaf> {
    chain.segments.clone().step_by(MAX_RUN).map(move |start| {
        let span = start..chain.segments.end.min(start + MAX_RUN);
        let ends = || segments[span.clone()].iter().flat_map(|segment| segment.line.ends());
        let chord = Line::new(segments[start].line.ends()[0], segments[span.end - 1].line.ends()[1]);
        let Bounds { min, max } = Bounds::of_points(ends());
        // The margin covers the rounding of distances that are measured from the chord's start.
        let margin = (max - min).max_element() * 4.0 * f32::EPSILON;
        let bulge = ends().map(|end| chord.distance_squared(end)).fold(0.0, f32::max).sqrt() + margin;
        Leaf {
            run: RunRecord { chord, bulge, segments: span.into() },
            node: NodeRecord { min: min.into(), max: max.into(), range_squared: chain.range * chain.range },
            priority: chain.priority,
        }
    })
}

/// Shares out `spots` below `node`. `sizes` says how many leaves each node of the tree holds.
fn place(spots: &mut [Spot], node: usize, sizes: &[usize], order: &mut [u32]) {
    if let [spot] = spots {
        order[node - order.len()] = spot.leaf;
        return;
    }
    let axis = Bounds::of_points(spots.iter().map(|spot| spot.centre)).size().max_position();
    // Ties are broken by position in the blob, so that the tree does not depend on the library's algorithm.
    spots.select_nth_unstable_by(sizes[2 * node], |first, second| {
        first.centre[axis].total_cmp(&second.centre[axis]).then(first.leaf.cmp(&second.leaf))
    });
    let (first, second) = spots.split_at_mut(sizes[2 * node]);
    place(first, 2 * node, sizes, order);
    place(second, 2 * node + 1, sizes, order);
}
