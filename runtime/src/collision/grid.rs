//! The grids of a part's index, and the cells that a moving box covers in one.

use super::format::{IndexWord, grid_size};
use super::part::{Part, power_of_two};
use super::wide::Wide;

/// Added round a path, in cells: more than all the rounding on the way to the cells that it covers.
pub(super) const MARGIN: f64 = 1.0 / 1024.0;

/// A box that moves in a line, on a part's lattice.
#[derive(Clone, Copy)]
pub(super) struct Path {
    pub centre: Wide,
    pub half: Wide,
    pub motion: Wide,
}

/// The top grid of a part, or a finer one.
#[derive(Clone, Copy)]
pub(super) struct Grid<'a> {
    /// Its cells, row by row, and whatever follows them.
    words: &'a [IndexWord],
    /// Columns and rows.
    pub size: [i32; 2],
    /// The first lattice point in it.
    pub corner: [i32; 2],
    pub cell_exponent: u8,
}

/// One coordinate of a path, in the cells of one grid.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub centre: f64,
    pub half: f64,
    pub motion: f64,
    /// The first cell that it covers.
    pub first: i32,
    /// The cell after the last.
    pub end: i32,
}

impl Axis {
    /// Narrowed to the cells that it covers from time `from` to time `to`, unless those are none.
    #[inline(always)]
    pub fn during(self, from: Option<f64>, to: f64) -> Option<Self> {
        let start = from.map_or(self.centre, |from| self.centre + self.motion * from);
        let travel = self.motion * from.map_or(to, |from| to - from);
        let back = (travel - travel.abs()) * 0.5;
        // A cast is a floor wherever that matters, and NaN covers nothing.
        let first = ((start + back - self.half) as i32).max(self.first);
        let end = ((start + (travel - back) + self.half + 1.0) as i32).min(self.end);
        (first < end).then_some(Self { first, end, ..self })
    }

    #[inline(always)]
    pub fn len(&self) -> i32 {
        self.end - self.first
    }
}

/// The columns and rows of a path's bounding box, of which some may hold edges.
#[derive(Clone, Copy)]
pub(super) struct Cover<'a> {
    pub grid: Grid<'a>,
    pub axes: [Axis; 2],
}

impl<'a> Grid<'a> {
    #[inline(always)]
    pub fn top(part: &Part<'a>) -> Self {
        let cell_exponent = part.record.cell_exponent;
        let size = grid_size(part.record.size, cell_exponent).map(|side| side as i32);
        Self { words: part.words_from(0), size, corner: [0, 0], cell_exponent }
    }

    /// The grid in the cell at `place`, unless its cells would be smaller than a step.
    #[inline(always)]
    pub fn finer(&self, part: &Part<'a>, place: [i32; 2], exponent: u8, offset: u32) -> Option<Self> {
        let cell_exponent = self.cell_exponent.checked_sub(exponent)?;
        let (words, corner) = (part.words_from(offset), self.corner_of(place));
        Some(Self { words, size: [1 << exponent; 2], corner, cell_exponent })
    }

    /// The cell with this number, counting row by row.
    #[inline(always)]
    pub fn word(&self, number: i32) -> IndexWord {
        self.words.get(number as u32 as usize).copied().unwrap_or_else(|| {
            core::hint::cold_path();
            IndexWord(0)
        })
    }

    #[inline(always)]
    pub fn cell(&self, [column, row]: [i32; 2]) -> IndexWord {
        self.word(row * self.size[0] + column)
    }

    #[inline(always)]
    pub fn corner_of(&self, place: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| self.corner[axis] + (place[axis] << self.cell_exponent))
    }

    /// What `path` covers up to `horizon`, unless a glance shows no edges there. Most queries end here.
    #[inline(always)]
    pub fn cover(self, path: &Path, horizon: f64) -> Option<Cover<'a>> {
        let scale = power_of_two(-i32::from(self.cell_exponent));
        let axis = |index: usize, centre: f64, half: f64, motion: f64| Axis {
            centre: (centre + 0.5 - f64::from(self.corner[index])) * scale,
            half: half * scale + MARGIN,
            motion: motion * scale,
            first: 0,
            end: self.size[index],
        };
        let x = axis(0, path.centre.x, path.half.x, path.motion.x).during(None, horizon)?;
        let y = axis(1, path.centre.y, path.half.y, path.motion.y).during(None, horizon)?;
        let longest = x.len().max(y.len());
        let is_clear = if longest <= 2 {
            let row = |row| self.cell([x.first, row]).0 | self.cell([x.end - 1, row]).0;
            IndexWord(row(y.first) | row(y.end - 1)).is_empty()
        } else {
            let middle = self.cell([(x.first + x.end) >> 1, (y.first + y.end) >> 1]);
            middle.clearance_with(middle) >= longest >> 1
        };
        (!is_clear).then_some(Cover { grid: self, axes: [x, y] })
    }
}
