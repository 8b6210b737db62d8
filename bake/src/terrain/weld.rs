//! Joins a soup's triangles where their corners meet.

use glam::{DVec3, Vec3};
use vitakiln::terrain::Bounds;
use vitakiln::terrain::format::{Headroom, TriangleRecord};

use super::{Mesh, Report, Soup};
use crate::buckets::Buckets;
use crate::weld::Welder;

const NONE: u32 = u32::MAX;

/// How far apart, on each axis, two points may be and still be one: a few millionths of the soup's size, but
/// no more than a thousandth of its usual triangle's, and no less than its usual coordinate's rounding.
pub(super) fn tolerance(soup: &Soup) -> f32 {
    let boxes = soup.corners().map(Bounds::of_triangle);
    let Some(whole) = boxes.clone().reduce(Bounds::union) else { return 0.0 };
    let median = |measure: fn(Bounds) -> Vec3| {
        let sample = boxes.clone().step_by(soup.triangles.len().div_ceil(1001));
        let mut values: Vec<_> = sample.map(|bounds| measure(bounds).max_element()).collect();
        let middle = values.len() / 2;
        *values.select_nth_unstable_by(middle, f32::total_cmp).1
    };
    let by_size = (whole.size().max_element() * 4e-6).min(median(|bounds| bounds.size()) * 1e-3);
    by_size.max(median(|bounds| bounds.centre().abs()) * f32::EPSILON)
}

/// Merges corners that are within `tolerance`, and drops the triangles that then add nothing.
pub(super) fn weld(soup: &Soup, tolerance: f32, report: &mut Report) -> Mesh {
    let mut welder = Welder::new(tolerance, soup.positions.len().min(3 * soup.triangles.len()));
    let mut welded = vec![NONE; soup.positions.len()];
    let mut used = 0;
    for &vertex in soup.triangles.as_flattened() {
        if welded[vertex as usize] == NONE {
            welded[vertex as usize] = welder.add(soup.positions[vertex as usize]);
            used += 1;
        }
    }
    report.welded_vertices = used - welder.points.len();

    let mut mesh = Mesh { positions: welder.points, triangles: Vec::with_capacity(soup.triangles.len()) };
    for (triangle, &material) in soup.triangles.iter().zip(&soup.materials) {
        let vertices = triangle.map(|vertex| welded[vertex as usize]);
        let [first, second, third] = vertices.map(|vertex| mesh.positions[vertex as usize].as_dvec3());
        // A sliver stays, however thin: it may be all that closes a crack.
        if (second - first).cross(third - first) != DVec3::ZERO {
            let neighbours = [TriangleRecord::NO_NEIGHBOUR; 3];
            mesh.triangles.push(TriangleRecord {
                vertices,
                neighbours,
                material,
                headroom: Headroom::default(),
            });
        }
    }
    report.degenerate_triangles = soup.triangles.len() - mesh.triangles.len();
    drop_duplicates(&mut mesh);
    report.duplicate_triangles = soup.triangles.len() - report.degenerate_triangles - mesh.triangles.len();
    mesh
}

/// Keeps the first of any triangles that have the same corners and winding.
fn drop_duplicates(Mesh { positions, triangles }: &mut Mesh) {
    // By a triangle's greatest corner: the two that follow it, and then its index.
    let entry = |(index, triangle): (u32, &TriangleRecord)| {
        let [a, b, c] = triangle.vertices;
        let [first, second, third] = if a > b.max(c) {
            [a, b, c]
        } else if b > c {
            [b, c, a]
        } else {
            [c, a, b]
        };
        (first as usize, (second, third, index))
    };
    let mut is_first = vec![true; triangles.len()];
    Buckets::new(positions.len(), (0..).zip(&*triangles).map(entry)).for_each(|_, entries| {
        entries.sort_unstable();
        for [one, next] in entries.array_windows() {
            is_first[next.2 as usize] = (one.0, one.1) != (next.0, next.1);
        }
    });
    let mut is_first = is_first.into_iter();
    triangles.retain(|_| is_first.next() == Some(true));
}
