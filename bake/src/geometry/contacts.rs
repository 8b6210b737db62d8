//! Finds where edges meet, and gives them corners there.

use glam::IVec2;

use super::Ring;
use super::lattice::{Bounds, cross, dot, edges_of};
use super::limits::Tally;
use crate::Result;
use crate::buckets::Buckets;

/// An edge of one of a list of rings.
pub struct Edge {
    pub start: IVec2,
    pub along: IVec2,
    /// Edges are numbered ring after ring.
    pub number: u32,
    pub ring: u32,
}

impl Edge {
    pub fn end(&self) -> IVec2 {
        self.start + self.along
    }
}

/// Corners that are to be added to edges.
#[derive(Default)]
pub struct Detours(Vec<(u32, i64, [i32; 2])>);

impl Detours {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// As crossings, each of which leads two edges through it.
    pub fn crossings(&self) -> u64 {
        self.0.len() as u64 / 2
    }

    /// Leads `edge` through `point`. Of points that are equally far along, that of the least `rank` comes first.
    pub fn add(&mut self, edge: &Edge, point: IVec2, rank: i8) {
        if point != edge.start && point != edge.end() {
            self.0.push((
                edge.number,
                4 * dot(edge.along, point - edge.start) + i64::from(rank),
                point.into(),
            ));
        }
    }

    /// Leads both edges through the step nearest to where they cross or touch, if they do.
    pub fn add_crossing(&mut self, first: &Edge, second: &Edge) {
        let (between, slant) = (second.start - first.start, cross(first.along, second.along));
        // How far along each edge the lines cross, out of `whole`.
        let [share, other_share] = [second, first].map(|edge| cross(between, edge.along) * slant.signum());
        let whole = slant.abs();
        if (whole != 0) & (0..=whole).contains(&share) & (0..=whole).contains(&other_share) {
            let nearest = |along: i32| {
                let (twice, whole) =
                    (2 * i128::from(along) * i128::from(share) + i128::from(whole), 2 * whole);
                // Division in 128 bits is slow, and only the longest edges need it.
                i64::try_from(twice).map_or_else(
                    |_| twice.div_euclid(whole.into()) as i32,
                    |twice| twice.div_euclid(whole) as i32,
                )
            };
            let point = first.start + first.along.map(nearest);
            self.add(first, point, 0);
            self.add(second, point, 0);
        }
    }

    /// `rings`, with the corners added.
    pub fn apply(self, rings: &[Ring]) -> Vec<Ring> {
        let by_edge = self.0.iter().map(|&(edge, place, point)| (edge as usize, (place, point)));
        let mut detours = Buckets::new(rings.iter().map(Vec::len).sum(), by_edge);
        detours.for_each(|_, detours| detours.sort_unstable());
        let mut detours = detours.iter();
        let mut longer = Vec::new();
        let apply = |ring: &Ring| {
            longer.clear();
            for (&point, detours) in ring.iter().zip(&mut detours) {
                longer.push(point);
                longer.extend(detours.chunk_by(PartialEq::eq).map(|same| IVec2::from(same[0].1)));
            }
            longer.clone()
        };
        rings.iter().map(apply).collect()
    }
}

/// Calls `found` for each pair of edges whose boxes come within two steps, unless they follow each other.
pub fn close_edges(
    rings: &[Ring],
    tally: &Tally,
    mut found: impl FnMut(&Edge, &Edge) -> Result<()>,
) -> Result<()> {
    let mut edges = Vec::with_capacity(rings.iter().map(Vec::len).sum());
    for (ring, points) in (0..).zip(rings) {
        let numbered = edges_of(points).zip(edges.len() as u32..);
        edges.extend(numbered.map(|((start, end), number)| Edge { start, along: end - start, number, ring }));
    }
    let boxes: Vec<_> = edges.iter().map(|edge| Bounds::of(&[edge.start, edge.end()]).grown(1)).collect();
    tally.pairs(&boxes)?.try_for_each(|first, second| {
        let (first, second) = (&edges[first.min(second)], &edges[first.max(second)]);
        if first.number + 1 == second.number && first.end() == second.start {
            Ok(())
        } else {
            found(first, second)
        }
    })
}
