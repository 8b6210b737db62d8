//! Several comparisons, of which any one rules an edge out.

use super::wide::ordered;
use crate::math::BRANCHES_ARE_DEAR;

/// Whether a number has reached its limit.
///
/// Where branches are dear, verdicts are joined as the greatest excess, since the compiler puts a branch back
/// between any two `bool`s. Elsewhere the first that holds spares the rest.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    excess: f64,
    holds: bool,
}

impl Verdict {
    #[inline(always)]
    pub fn new(value: f64, limit: f64) -> Self {
        Self { excess: value - limit, holds: value >= limit }
    }

    /// This, if it `counts`.
    #[inline(always)]
    pub fn only_if(self, counts: bool) -> Self {
        if counts { self } else { Self { excess: -1.0, holds: false } }
    }

    #[inline(always)]
    pub fn or(self, other: impl FnOnce() -> Self) -> Self {
        if BRANCHES_ARE_DEAR {
            Self::new(ordered(self.excess, other().excess).1, 0.0)
        } else if self.holds {
            self
        } else {
            other()
        }
    }

    #[inline(always)]
    pub fn holds(self) -> bool {
        self.holds
    }
}
