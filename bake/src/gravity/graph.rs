//! Welds polylines into a graph, and lays it out as linked segments.

use std::ops::Range;

use glam::Vec3;
use vitakiln::gravity::format::{Line, MAX_LINKED, SegmentRecord};

use super::Report;
use crate::buckets::Buckets;
use crate::weld::Welder;

/// How far apart two roundings of one of `points` may be: a few steps of an `f32`.
pub(super) fn rounding<'a>(points: impl IntoIterator<Item = &'a Vec3>) -> f32 {
    let greatest = points.into_iter().fold(Vec3::splat(1e-9), |greatest, point| greatest.max(point.abs()));
    greatest.max_element() * 2.0 * f32::EPSILON
}

/// Vertices and the edges between them, with no repeats.
pub(super) struct Graph {
    pub vertices: Vec<Vec3>,
    /// Each edge both ways round, sorted.
    arcs: Vec<[u32; 2]>,
    /// Where each vertex's arcs start, and then their count.
    starts: Vec<usize>,
}

impl Graph {
    pub fn new(polylines: &[Vec<Vec3>]) -> Self {
        let count = polylines.iter().map(Vec::len).sum();
        let mut welder = Welder::new(rounding(polylines.iter().flatten()), count);
        let mut edges = Vec::with_capacity(count);
        for polyline in polylines {
            let indices: Vec<u32> = polyline.iter().map(|&point| welder.add(point)).collect();
            edges.extend(indices.array_windows().copied());
        }
        Self::from_edges(welder.points, edges.iter().copied())
    }

    pub fn from_edges(vertices: Vec<Vec3>, edges: impl Iterator<Item = [u32; 2]> + Clone) -> Self {
        let both_ways = edges.filter(|[from, to]| from != to).flat_map(|[from, to]| [(from, to), (to, from)]);
        let mut targets = Buckets::new(vertices.len(), both_ways.map(|(from, to)| (from as usize, to)));
        let (mut arcs, mut starts) = (Vec::with_capacity(targets.items.len()), vec![0; vertices.len() + 1]);
        targets.for_each(|from, targets| {
            targets.sort_unstable();
            arcs.extend(targets.chunk_by(u32::eq).map(|same| [from as u32, same[0]]));
            starts[from + 1] = arcs.len();
        });
        Self { vertices, arcs, starts }
    }

    /// The edges, each both ways round.
    pub fn arcs(&self) -> &[[u32; 2]] {
        &self.arcs
    }

    /// The place of an edge among the arcs, if there is such an edge.
    pub fn arc(&self, from: u32, to: u32) -> Option<usize> {
        let leaving = self.leaving(from);
        Some(leaving.start + self.arcs[leaving].binary_search(&[from, to]).ok()?)
    }

    fn leaving(&self, vertex: u32) -> Range<usize> {
        self.starts[vertex as usize]..self.starts[vertex as usize + 1]
    }

    fn degree(&self, vertex: u32) -> usize {
        self.leaving(vertex).len()
    }

    /// The vertices of each stretch between ends and forks, and then of each plain loop.
    pub fn chains(&self) -> Vec<Vec<u32>> {
        let mut taken = vec![false; self.arcs.len()];
        let mut chains = Vec::new();
        let from_joints = (0..self.arcs.len()).filter(|&arc| self.degree(self.arcs[arc][0]) != 2);
        for first in from_joints.chain(0..self.arcs.len()) {
            if taken[first] {
                continue;
            }
            let mut chain = vec![self.arcs[first][0]];
            let mut next = Some(first);
            while let Some(arc) = next {
                let [from, to] = self.arcs[arc];
                taken[arc] = true;
                taken[self.arc(to, from).expect("arcs come in pairs")] = true;
                chain.push(to);
                next = if self.degree(to) == 2 { self.leaving(to).find(|&arc| !taken[arc]) } else { None };
            }
            chains.push(chain);
        }
        chains
    }

    /// Adds the graph to `segments` and to `report`, and says where each chain is. A vertex with no edge
    /// becomes a chain of one segment of no length.
    pub fn append(
        &self,
        source: u32,
        segments: &mut Vec<SegmentRecord>,
        report: &mut Report,
    ) -> Vec<Range<usize>> {
        let alone = self.indices().filter(|&vertex| self.degree(vertex) == 0).map(|vertex| vec![vertex; 2]);
        // The end that was last put in each vertex's ring.
        let mut rings = vec![None::<u32>; self.vertices.len()];
        let mut places = Vec::new();
        segments.reserve(self.arcs.len() / 2);
        for chain in self.chains().into_iter().chain(alone) {
            places.push(segments.len()..segments.len() + chain.len() - 1);
            for &ends in chain.array_windows::<2>() {
                let index = segments.len();
                let line = Line::new(self.vertices[ends[0] as usize], self.vertices[ends[1] as usize]);
                let links = [2 * index as u32, 2 * index as u32 + 1];
                segments.push(SegmentRecord {
                    line,
                    reach_squared: 0.0,
                    bend_squared: 0.0,
                    links,
                    source,
                    run: 0,
                });
                for end in (0..2).filter(|&end| (2..=MAX_LINKED).contains(&self.degree(ends[end]))) {
                    if let Some(last) = rings[ends[end] as usize].replace(links[end]) {
                        let link = &mut segments[last as usize / 2].links[last as usize % 2];
                        segments[index].links[end] = std::mem::replace(link, links[end]);
                    }
                }
            }
        }
        self.count(report);
        places
    }

    fn indices(&self) -> Range<u32> {
        0..self.vertices.len() as u32
    }

    fn count(&self, report: &mut Report) {
        let mut seen = vec![false; self.vertices.len()];
        let (mut vertices, mut paths, mut waiting) = (0, 0, Vec::new());
        for first in self.indices().filter(|&vertex| self.degree(vertex) > 0) {
            paths += usize::from(!seen[first as usize]);
            waiting.push(first);
            while let Some(vertex) = waiting.pop() {
                if !std::mem::replace(&mut seen[vertex as usize], true) {
                    vertices += 1;
                    waiting.extend(self.leaving(vertex).map(|arc| self.arcs[arc][1]));
                }
            }
        }
        report.points += self.vertices.len() - vertices;
        report.vertices += vertices;
        report.segments += self.arcs.len() / 2;
        report.paths += paths;
        report.forks += self.indices().filter(|&vertex| self.degree(vertex) > 2).count();
        report.loops += self.arcs.len() / 2 + paths - vertices;
    }
}
