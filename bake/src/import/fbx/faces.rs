//! Cuts faces into triangles.

use glam::DVec3;
use ufbx::{Face, Mesh};

use crate::geometry::triangulate_ring;

/// With more corners than this, a sweep is quicker than ufbx's search for ears.
const FEW_CORNERS: u32 = 16;
/// The steps that a face's greatest extent is cut into.
const STEPS: f64 = (1 << 24) as f64;

/// The corners of the triangles of `face`, which may be concave. `memory` has room for them.
#[inline]
pub fn triangulate<'a>(mesh: &Mesh, face: Face, memory: &'a mut [[u32; 3]]) -> &'a [[u32; 3]] {
    let count = match face.num_indices {
        ..3 => 0,
        3 => {
            memory[0] = [face.index_begin, face.index_begin + 1, face.index_begin + 2];
            1
        }
        corners => {
            let swept = if corners > FEW_CORNERS { sweep(mesh, face, memory) } else { None };
            swept.unwrap_or_else(|| mesh.triangulate_face(memory.as_flattened_mut(), face) as usize)
        }
    };
    &memory[..count]
}

/// Fills `memory` and counts the triangles, unless the face touches itself when it is seen along its nearest axis.
fn sweep(mesh: &Mesh, face: Face, memory: &mut [[u32; 3]]) -> Option<usize> {
    let corner = |index: u32| {
        let ufbx::Vec3 { x, y, z } = mesh.vertex_position[(face.index_begin + index) as usize];
        DVec3::new(x, y, z)
    };
    let origin = corner(0);
    let points: Vec<_> = (0..face.num_indices).map(|index| corner(index) - origin).collect();
    let normal: DVec3 = points.array_windows().map(|[from, to]| from.cross(*to)).sum();
    let scale = STEPS / points.iter().fold(DVec3::ZERO, |most, point| most.max(point.abs())).max_element();
    // Seen this way, its area is positive.
    let axis = normal.abs().max_position();
    let [first, second] = if normal[axis] > 0.0 { [1, 2] } else { [2, 1] }.map(|turn| (axis + turn) % 3);
    let flatten = |point: &DVec3| (glam::dvec2(point[first], point[second]) * scale).as_ivec2();
    let ring: Vec<_> = normal.is_finite().then(|| points.iter().map(flatten).collect())?;
    let triangles = triangulate_ring(&ring)?;
    for (place, corners) in memory.iter_mut().zip(&triangles) {
        *place = corners.map(|corner| face.index_begin + corner);
    }
    Some(triangles.len())
}
