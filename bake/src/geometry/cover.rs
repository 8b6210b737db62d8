//! Drops the parts of convex shapes that others cover, which changes nothing in their union.

use glam::IVec2;

use super::Ring;
use super::lattice::{Bounds, turn};
use super::limits::Tally;
use crate::Result;

/// How deep inside a cover a cut must lie, in steps, so that rounding cannot open a gap along it.
const DEPTH: i32 = 4;

/// Empties each of the convex `rings` that lies in another, and cuts off the corners that lie deep in another.
///
/// One pair is done at a time, with the rings as they then are, so two never rely on each other.
pub fn drop_covered(rings: &mut [Ring], tally: &Tally) -> Result<()> {
    let boxes: Vec<_> = rings.iter().map(|ring| Bounds::of(ring)).collect();
    let mut deep = Vec::new();
    tally.pairs(&boxes)?.for_each(|first, second| {
        for (covered, cover) in [(first, second), (second, first)] {
            let Ok([ring, cover_ring]) = rings.get_disjoint_mut([covered, cover]) else { return };
            if ring.is_empty() || cover_ring.is_empty() {
                return;
            }
            if boxes[cover].join(boxes[covered]) == boxes[cover]
                && ring.iter().all(|&point| holds(cover_ring, point, 0))
            {
                return ring.clear();
            }
            // A shape with few corners seldom has three in a row to lose.
            if ring.len() > 4 {
                let inner = boxes[cover].grown(-DEPTH);
                deep.clear();
                deep.extend(ring.iter().map(|&point| inner.holds(point) && holds(cover_ring, point, DEPTH)));
                let (mut index, mut before) = (0, deep[deep.len() - 1]);
                ring.retain(|_| {
                    index += 1;
                    let after = *deep.get(index).unwrap_or(&deep[0]);
                    !(std::mem::replace(&mut before, deep[index - 1]) && deep[index - 1] && after)
                });
            }
        }
    });
    Ok(())
}

/// Whether `point` is in the convex `ring`, and at least `depth` steps from the edges that face it.
fn holds(ring: &[IVec2], point: IVec2, depth: i32) -> bool {
    let within = |start: IVec2, end: IVec2| {
        turn(start, end, point) >= i64::from(depth) * i64::from((end - start).abs().element_sum())
    };
    let last = ring.len() - 1;
    // Of the triangles that fan out from the first corner, the one that the point would be in.
    let fan = || 2 + ring[2..last].partition_point(|&corner| turn(ring[0], corner, point) > 0);
    within(ring[0], ring[1]) && within(ring[last], ring[0]) && {
        let end = fan();
        within(ring[end - 1], ring[end])
    }
}
