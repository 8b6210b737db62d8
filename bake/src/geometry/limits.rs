//! Refuses the few shapes that would take a vast time or memory to merge.

use std::sync::atomic::{AtomicU64, Ordering};

use super::lattice::Bounds;
use super::pairs::Pairs;
use crate::Result;
use crate::import::limits::Limit;

/// How often the edges of a [`Shapes`](super::Shapes) may cross, beyond 4 times for each corner.
pub const MAX_CROSSINGS: u64 = 1 << 21;
const CROSSINGS_EACH: u64 = 4;
/// How many pairs of its shapes, or of their edges, may lie near each other, beyond 64 for each one.
pub const MAX_PAIRS: u64 = 1 << 26;
const PAIRS_EACH: u64 = 64;

/// The crossings that have been made. Threads share it, and whether it runs out does not depend on their order.
#[derive(Debug)]
pub struct Tally {
    count: AtomicU64,
    most_crossings: u64,
    most_pairs: u64,
}

impl Tally {
    /// For shapes of so many `corners`, of which `count` crossings are made already.
    pub fn new(corners: usize, count: u64) -> Self {
        let most_crossings = MAX_CROSSINGS + CROSSINGS_EACH * corners as u64;
        Self { count: count.into(), most_crossings, most_pairs: MAX_PAIRS }
    }

    pub fn unlimited() -> Self {
        Self { count: 0.into(), most_crossings: u64::MAX, most_pairs: u64::MAX }
    }

    pub fn count(&self) -> u64 {
        self.count.load(Ordering::Relaxed)
    }

    /// Refuses a count that is over the limit by itself. An attempt may call it often, and then be given up.
    #[inline]
    pub fn check(&self, count: u64) -> Result<()> {
        let limit = Limit { what: "crossings of edges", most: self.most_crossings };
        if count > limit.most { Err(limit.exceeded()) } else { Ok(()) }
    }

    pub fn add(&self, count: u64) -> Result<()> {
        self.check(self.count.fetch_add(count, Ordering::Relaxed) + count)
    }

    /// The pairs of `boxes`, unless there are too many to look at.
    pub fn pairs<'a>(&self, boxes: &'a [Bounds]) -> Result<Pairs<'a>> {
        let most = self.most_pairs.saturating_add(PAIRS_EACH * boxes.len() as u64);
        let pairs = Pairs::new(boxes);
        if pairs.are_more_than(most) {
            return Err(Limit { what: "pairs of shapes or edges that lie near each other", most }.exceeded());
        }
        Ok(pairs)
    }
}
