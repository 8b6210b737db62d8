//! Makes faces into surfaces: it ends them at the projector, and finds which are joined.

use core::hint::select_unpredictable;

use heapless::vec::VecView;

use super::Refused;
use super::face::{Face, FaceId};
use super::polygon::{MAX_POINTS, Point, Room};
use super::volume::Volume;
use crate::math;

/// How many edges are remembered until the face across each comes.
const REMEMBERED: usize = 128;

/// Cuts off what is before the projector, which hides nothing. That may leave two triangles of one.
#[inline(always)]
pub(super) fn trim(faces: &mut VecView<Face>) -> Result<(), Refused> {
    let (mut id, memory) = (0, &mut Room::memory::<MAX_POINTS>());
    while let Some(face) = faces.get_mut(id) {
        id += 1;
        if face.planes & Volume::NEAR == 0 {
            continue;
        }
        let rest = Room::new(memory).keep(&face.corners, |point| 1.0 + point[2]);
        let planes = face.planes & !Volume::NEAR;
        let part = |corners| Face::new(corners, planes);
        match *rest {
            [a, b, c] => *face = part([a, b, c]),
            [a, b, c, d] => {
                *face = part([a, b, c]);
                faces.push(part([a, c, d])).map_err(|_| Refused::TooLargeForPatch)?;
            }
            _ => {
                id -= 1;
                faces.swap_remove(id);
            }
        }
    }
    Ok(())
}

/// Finds most of the faces' twins. One that it misses costs only time and triangles.
#[inline(always)]
pub(super) fn pair(faces: &mut [Face]) {
    let are_one = |one: &Point, other: &Point| {
        (one.bits()[0] == other.bits()[0]) & (one[2].to_bits() == other[2].to_bits())
    };
    // By a hash of an edge, whichever way it runs: its face and the corner that it starts from.
    let mut recent = [(0 as FaceId, 0u8); REMEMBERED];
    for id in 0..faces.len() {
        let corners = faces[id].corners;
        faces[id].twins = [id as FaceId; 3];
        for (edge, next) in [(0, 1), (1, 2), (2, 0)] {
            let (from, to) = (&corners[edge], &corners[next]);
            let slot = &mut recent[from.hash().wrapping_add(to.hash()) as usize >> (32 - REMEMBERED.ilog2())];
            let (other, its_edge) = core::mem::replace(slot, (id as FaceId, edge as u8));
            let (twin, its_edge) = (&mut faces[usize::from(other)], usize::from(its_edge).min(2));
            let ends = [&twin.corners[its_edge], &twin.corners[[1, 2, 0][its_edge]]];
            let is_twin = math::both(are_one(ends[0], to), || are_one(ends[1], from));
            twin.twins[its_edge] = select_unpredictable(is_twin, id as FaceId, twin.twins[its_edge]);
            faces[id].twins[edge] = select_unpredictable(is_twin, other, id as FaceId);
        }
    }
}
