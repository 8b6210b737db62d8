//! Finds each triangle's neighbours, and counts what is odd about them.

use glam::Vec3;
use rayon::prelude::*;
use vitakiln::terrain::Bounds;
use vitakiln::terrain::format::TriangleRecord;

use super::tree::Tree;
use super::{Mesh, Report};
use crate::buckets::Buckets;
use crate::groups::Groups;

/// Of the triangles on one edge, how many are tried as each one's neighbour.
const MAX_RIVALS: usize = 8;

/// One triangle's side of an edge.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Side {
    /// The greater of the edge's two vertices.
    end: u32,
    /// Four times the triangle, plus the corner that the edge starts at.
    place: u32,
}

impl Side {
    fn triangle(self) -> usize {
        self.place as usize / 4
    }

    fn corner(self) -> usize {
        self.place as usize % 4
    }
}

/// Sets every triangle's neighbours.
pub(super) fn link(mesh: &mut Mesh, report: &mut Report) {
    let mut islands = Groups::new(mesh.triangles.len());
    report.islands = mesh.triangles.len();
    sides_by_vertex(mesh).for_each(|_, from_vertex| {
        from_vertex.sort_unstable();
        for edge in from_vertex.chunk_by(|first, second| first.end == second.end) {
            let runs_back = |side: Side| mesh.triangles[side.triangle()].vertices[side.corner()] == side.end;
            match *edge {
                [_] => report.open_edges += 1,
                [first, second] => report.flipped_edges += usize::from(runs_back(first) == runs_back(second)),
                _ => report.non_manifold_edges += 1,
            }
            for (place, &side) in edge.iter().enumerate() {
                let across = if edge.len() == 2 { Some(edge[1 - place]) } else { flattest(mesh, side, edge) };
                if let Some(across) = across {
                    mesh.triangles[side.triangle()].neighbours[side.corner()] = across.triangle() as u32;
                }
            }
            for side in &edge[1..] {
                report.islands -= usize::from(islands.join(edge[0].triangle(), side.triangle()));
            }
        }
    });
}

/// Every side, by its edge's lesser vertex.
fn sides_by_vertex(mesh: &Mesh) -> Buckets<Side> {
    let sides = (0..).zip(&mesh.triangles).flat_map(|(triangle, record)| {
        (0..3).map(move |corner| {
            let (from, to) = (record.vertices[corner], record.vertices[(corner + 1) % 3]);
            (from.min(to) as usize, Side { end: from.max(to), place: triangle * 4 + corner as u32 })
        })
    });
    Buckets::new(mesh.positions.len(), sides)
}

/// The other side of `edge` that carries on most nearly straight from `side`.
fn flattest(mesh: &Mesh, side: Side, edge: &[Side]) -> Option<Side> {
    let inwards = |side: Side| {
        let mut corners = mesh.corners(side.triangle());
        corners.rotate_left(side.corner());
        (corners[2] - corners[0]).reject_from(corners[1] - corners[0]).normalize_or_zero()
    };
    let rivals = edge.iter().filter(|&&other| other != side).take(MAX_RIVALS);
    let bends = rivals.map(|&other| (inwards(side).dot(inwards(other)), other));
    bends.min_by(|first, second| first.0.total_cmp(&second.0)).map(|(_, other)| other)
}

/// How many open edges have a vertex within `tolerance` of them, away from their ends.
pub(super) fn count_t_junctions(mesh: &Mesh, tree: &Tree, tolerance: f32) -> usize {
    let has_junction = |start: Vec3, end: Vec3| {
        let (along, area) = (end - start, Bounds::of_triangle([start, end, end]).grown(tolerance));
        let is_on_edge = |&point: &Vec3| {
            let share = (point - start).dot(along) / along.length_squared();
            point != end
                && share > 0.0
                && share < 1.0
                && (point - start).abs_diff_eq(along * share, tolerance)
        };
        let mut found = false;
        tree.search(
            &mut found,
            |&found, node| if found { 0 } else { node.meeting(&area) },
            |found, mut leaf| *found |= leaf.any(|triangle| mesh.corners(triangle).iter().any(is_on_edge)),
        );
        found
    };
    let count = |(triangle, record): (usize, &TriangleRecord)| {
        let open = (0..3).filter(|&corner| record.neighbours[corner] == TriangleRecord::NO_NEIGHBOUR);
        let ends = open.map(|corner| [corner, (corner + 1) % 3].map(|corner| mesh.corners(triangle)[corner]));
        ends.filter(|&[start, end]| has_junction(start, end)).count()
    };
    mesh.triangles.par_iter().enumerate().map(count).sum()
}
