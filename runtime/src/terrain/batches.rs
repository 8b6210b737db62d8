//! All the triangles near a box, in batches and in no order.
//!
//! This goes across the tree while it can, and not down it, so that the processor can wait for several nodes' memory
//! at once.

use super::format::Link;
use super::index::MAX_WAITING;
use super::{Bounds, Terrain};
use crate::math::BRANCHES_ARE_DEAR;

/// The most ids that [`Terrain::ids_near`] shows at once.
pub(crate) const BATCH: usize = 64;
/// The room for links that wait.
const RING: usize = 128;
/// With more than this waiting, it goes down the tree, which adds at most [`MAX_WAITING`].
const WIDEST: usize = RING - 1 - MAX_WAITING;

impl Terrain<'_> {
    /// Shows `visit` the ids of the triangles in the leaves of the tree that meet `area`.
    #[inline(always)]
    pub(crate) fn ids_near<E>(
        &self,
        area: Bounds,
        mut visit: impl FnMut(&[u32]) -> Result<(), E>,
    ) -> Result<(), E> {
        let own_area = self.own_area(area);
        let (mut waiting, mut first, mut end) =
            ([Link::ROOT; RING], 0, usize::from(area.min.cmple(area.max).all()));
        let mut ids = [0; BATCH];
        while first != end {
            let mut count = 0;
            while first != end && count <= BATCH - 16 {
                let mut link = waiting[first % RING];
                if end - first > WIDEST {
                    core::hint::cold_path();
                    end -= 1;
                    link = waiting[end % RING];
                } else {
                    first += 1;
                }
                if let Some(node) = self.mesh.nodes.get(link.0 as usize) {
                    self.mesh.look_ahead(node);
                    let met = node.meeting(&own_area);
                    // Here and below, to write more than is kept spares a branch.
                    for (slot, &link) in node.links.iter().enumerate() {
                        if BRANCHES_ARE_DEAR || met >> slot & 1 != 0 {
                            waiting[end % RING] = link;
                            end += (met >> slot & 1) as usize;
                        }
                    }
                } else if let Some(leaf) = link.triangles() {
                    for eighth in 0..1 + leaf.len() / 8 {
                        let slots = ids[count + 8 * eighth..][..8].iter_mut();
                        slots.zip(leaf.start + 8 * eighth as u32..).for_each(|(slot, id)| *slot = id);
                    }
                    count += leaf.len();
                }
            }
            visit(&ids[..count])?;
        }
        Ok(())
    }
}
