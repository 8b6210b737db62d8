//! Cuts a long path into slices one cell thick, across the axis that it moves fastest on, and leaps over those
//! that are empty.

use core::hint::{cold_path, select_unpredictable};
use core::ops::Range;

use super::format::MAX_GRID_SIDE;
use super::grid::{Axis, Grid, MARGIN};
use super::wide::ordered;

/// The bits of a fraction of a cell, in the whole numbers that slices step with. Across the largest grid their
/// rounding comes to half the [`MARGIN`].
const FRACTION: u32 = 30;

/// So many cells out that a path cannot drift in from there.
const FAR: f64 = 2.0 * MAX_GRID_SIDE as f64;

/// A number of cells, within [`FAR`], as one of those. `as i64` is a call on the Vita.
#[inline(always)]
fn to_fixed(cells: f64) -> i64 {
    /// The bits of a sum with this count fractions from its own.
    const ROUNDER: f64 = (3 << (51 - FRACTION)) as f64;
    const { assert!(3.0 * FAR <= ROUNDER) };
    (cells + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i64
}

/// A column of a grid or, if the path is steep, a row.
pub(super) struct Slice {
    pub index: i32,
    /// The cells in it that the path covers, less an empty one at either end.
    pub places: Range<i32>,
}

/// The slices of one path through one grid.
pub(super) struct Slices {
    /// The index of the next, and 1 or -1 for the way to the one after.
    index: i32,
    forwards: i32,
    /// How many there are still.
    left: i32,
    /// Where the path starts in the next slice, and how much of it it covers, with 32 bits of fraction.
    low: i64,
    span: i64,
    /// How far it moves from one slice to the next, with a [`FRACTION`].
    slope: i32,
    /// The cells in a slice.
    breadth: i32,
    /// What a step to another slice, and a step within one, add to a cell's number.
    strides: [i32; 2],
    along: Axis,
}

impl Slices {
    /// The path moves `along` rows if it is `steep`, and otherwise along columns.
    #[inline(always)]
    pub fn new(grid: &Grid<'_>, mut along: Axis, across: Axis, steep: bool, horizon: f64) -> Option<Self> {
        let [columns, rows] = grid.size;
        let (pitch, stride, breadth) = select_unpredictable(steep, (columns, 1, columns), (1, columns, rows));
        let halfway = f64::from(breadth) * 0.5;
        let outside = (across.centre - halfway).abs() - halfway - across.half;
        if outside > -MARGIN / 2.0 {
            // It starts beside the grid, so the first slice is where it is clearly over it.
            along = along.during(Some((outside + MARGIN / 2.0) / across.motion.abs()), horizon)?;
        }
        let (start, forwards) =
            select_unpredictable(along.motion < 0.0, (along.end - 1, -1), (along.first, 1));
        let rise = across.motion / along.motion;
        let middle = across.centre + (f64::from(start) + 0.5 - along.centre) * rise;
        let reach = across.half + (along.half + 0.5) * rise.abs();
        let (mut low, mut high) = (middle - reach, middle + reach);
        let is_near = middle.abs() + reach.abs() < FAR;
        if !is_near {
            cold_path();
            [low, high] = [low, high].map(|cells| ordered(ordered(cells, FAR).0, -FAR).1);
        }
        Some(Self {
            index: start,
            forwards,
            left: along.len(),
            low: to_fixed(low) << (32 - FRACTION),
            span: (to_fixed(high) - to_fixed(low)) << (32 - FRACTION),
            slope: to_fixed(rise).wrapping_mul(forwards.into()) as i32,
            breadth,
            strides: [pitch, stride],
            along,
        })
    }

    /// The number, for [`Grid::word`], of the cell at `place` in the slice with this `index`.
    #[inline(always)]
    pub fn number(&self, index: i32, place: i32) -> i32 {
        index * self.strides[0] + place * self.strides[1]
    }

    /// The next in which the path may touch an edge.
    #[inline(always)]
    pub fn next(&mut self, grid: &Grid<'_>) -> Option<Slice> {
        while self.left > 0 {
            let (mut first, mut last) = ((self.low >> 32) as i32, ((self.low + self.span) >> 32) as i32);
            if first | (self.breadth - 1 - last) < 0 {
                cold_path();
                (first, last) = (first.max(0), last.min(self.breadth - 1));
                if first > last {
                    return None;
                }
            }
            let index = self.index;
            let (one, other) = (grid.word(self.number(index, first)), grid.word(self.number(index, last)));
            let clearance = one.clearance_with(other);
            if (last - first) >> 1 > clearance {
                let places = first + i32::from(one.is_empty())..last + i32::from(!other.is_empty());
                self.skip(1);
                return Some(Slice { index, places });
            }
            // The path drifts by at most one cell a slice, so it stays within those two cells' clearance.
            self.skip(clearance + 1);
        }
        None
    }

    #[inline(always)]
    fn skip(&mut self, count: i32) {
        self.low += i64::from(self.slope) * i64::from(count << (32 - FRACTION));
        self.index += count * self.forwards;
        self.left -= count;
    }

    /// Drops those that the path comes to after `horizon`.
    #[inline(always)]
    pub fn end_at(&mut self, horizon: f64) {
        let Axis { centre, half, motion, .. } = self.along;
        let front = ((centre + motion * horizon + half * f64::from(self.forwards)) as i32)
            .clamp(0, 2 * MAX_GRID_SIDE as i32 - 1);
        self.left = self.left.min((front - self.index) * self.forwards + 1);
    }
}
