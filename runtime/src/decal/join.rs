//! Makes faces into surfaces: it ends them at the projector, and finds which are joined.

use heapless::vec::VecView;

use super::Refused;
use super::face::{Face, FaceId, Note};
use super::polygon::{MAX_POINTS, Point, Room};
use super::volume::Volume;

/// The most edges that wait for the face across them.
const MAX_SLOTS: usize = 2048;
/// How many slots are tried for each.
const TRIES: usize = 8;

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

/// Notes the faces' twins. Among thousands it misses some, which costs only time and triangles.
#[inline(never)]
pub(super) fn pair(faces: &[Face], notes: &mut [Note]) {
    /// In a slot, any other value is a face's id and then two bits for its edge.
    const EMPTY: u16 = u16::MAX;
    let are_one = |one: &Point, other: &Point| {
        (one.bits()[0] == other.bits()[0]) & (one[2].to_bits() == other[2].to_bits())
    };
    let (mut slots, len) = (heapless::Vec::<u16, MAX_SLOTS>::new(), (6 * faces.len()).min(MAX_SLOTS - TRIES));
    let _ = slots.resize(len + TRIES, EMPTY);
    for (id, Face { corners, .. }) in faces.iter().enumerate() {
        notes[id].twins = [id as FaceId; 3];
        for (edge, next) in [(0, 1), (1, 2), (2, 0)] {
            let (from, to) = (&corners[edge], &corners[next]);
            // The same whichever way the edge runs.
            let hash = from.hash().wrapping_add(to.hash()) as usize >> 16;
            for slot in &mut slots[(hash * len) >> 16..][..TRIES] {
                if *slot == EMPTY {
                    *slot = (id << 2 | edge) as u16;
                    break;
                }
                let (other, its_edge) = (*slot >> 2, usize::from(*slot & 3).min(2));
                let twin = &faces[usize::from(other)];
                if are_one(&twin.corners[its_edge], to) & are_one(&twin.corners[[1, 2, 0][its_edge]], from) {
                    notes[usize::from(other)].twins[its_edge] = id as FaceId;
                    notes[id].twins[edge] = other;
                    break;
                }
            }
        }
    }
}
