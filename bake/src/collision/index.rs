//! Builds a part's index: a grid sized to its edges, with finer grids where they crowd.

use std::collections::VecDeque;

use glam::{IVec2, UVec2};
use vitakiln::collision::format::{
    ChainEnd, Content, IndexWord, MAX_GRID_SIDE, MAX_INDEX_WORDS, Run, grid_size,
};

use super::grid::{Bins, Grid, occupied};
use crate::{Error, Result};

/// A part with no more edges than this is one cell.
const FEW_EDGES: usize = 8;

/// A cell with more edges than this gets a finer grid, if that thins them out.
const CROWDED: usize = 16;

/// The most entries that finer grids may add, for each edge of the part. Long edges that lie side by side
/// could otherwise be cut up without end.
const SPARE_ENTRIES: usize = 16;

pub(super) struct Index {
    pub words: Vec<IndexWord>,
    pub cell_exponent: u8,
}

/// What a cell refers to, waiting for its turn to be written.
enum Pending {
    List(std::ops::Range<usize>),
    Grid { grid: Grid, bins: Bins, inside: bool },
}

struct Builder<'a> {
    points: &'a [IVec2],
    outlines: bool,
    words: Vec<IndexWord>,
    /// In the order of their offsets.
    pending: VecDeque<Pending>,
    /// The entries of the pending lists.
    entries: Vec<IndexWord>,
    /// The words that are written or pending.
    claimed: usize,
    spare_entries: usize,
}

impl Index {
    /// `points` are on a lattice that reaches from (0, 0) to `size`.
    pub fn build(
        points: &[IVec2],
        ends: &[ChainEnd],
        size: UVec2,
        outlines: bool,
        spare_cells: u64,
    ) -> Result<Self> {
        let starts = std::iter::once(0).chain(ends.iter().map(|end| end.0));
        let edges: Vec<_> = starts.zip(ends).flat_map(|(start, end)| start..end.0 - 1).collect();
        let grid = top_grid(points, &edges, size, spare_cells);
        let mut builder = Builder {
            points,
            outlines,
            words: Vec::new(),
            pending: [Pending::Grid { grid, bins: grid.bin(points, &edges), inside: false }].into(),
            entries: Vec::new(),
            claimed: grid.cells(),
            spare_entries: SPARE_ENTRIES * edges.len(),
        };
        while let Some(pending) = builder.pending.pop_front() {
            match pending {
                Pending::List(entries) => builder.words.extend(&builder.entries[entries]),
                Pending::Grid { grid, bins, inside } => builder.write_grid(&grid, &bins, inside),
            }
            if builder.claimed > MAX_INDEX_WORDS {
                let (count, words) = (edges.len(), builder.claimed);
                return Err(Error::new(format!(
                    "its {count} edges need an index of {words} words or more, and the limit is {MAX_INDEX_WORDS}"
                )));
            }
        }
        Ok(Self { words: builder.words, cell_exponent: grid.cell_exponent })
    }
}

/// The sum of the edges' widths and heights. Over the side of a cell, it is how many borders they cross.
fn extent(points: &[IVec2], edges: &[u32]) -> u64 {
    let extent = |&edge: &u32| points[edge as usize].manhattan_distance(points[edge as usize + 1]);
    edges.iter().map(extent).map(u64::from).sum()
}

/// The finest grid whose cells, and whose borders crossed, stay in proportion to the edges.
fn top_grid(points: &[IVec2], edges: &[u32], size: UVec2, spare_cells: u64) -> Grid {
    let (count, extent) = (edges.len() as u64, extent(points, edges));
    let most_cells = if edges.len() <= FEW_EDGES { 1 } else { count + spare_cells };
    let grid = |cell_exponent| {
        let size = UVec2::from(grid_size(size.into(), cell_exponent)).as_ivec2();
        Grid { corner: IVec2::ZERO, size, cell_exponent }
    };
    let fits = |grid: &Grid| {
        grid.size.max_element() as u32 <= MAX_GRID_SIDE
            && grid.cells() as u64 <= most_cells
            && extent >> grid.cell_exponent <= most_cells.max(count)
    };
    let one_cell = size.max_element().ilog2() as u8 + 1;
    (0..one_cell).map(grid).find(fits).unwrap_or(grid(one_cell))
}

impl Builder<'_> {
    fn write_grid(&mut self, grid: &Grid, bins: &Bins, inside: bool) {
        let (first, occupied) = (self.words.len(), occupied(bins));
        let insides = if self.outlines {
            grid.insides(self.points, bins, &occupied, inside)
        } else {
            vec![false; grid.cells()]
        };
        // A small map is nearly all empty cells, so all are written as such first.
        let empty = |(&inside, distance): (_, i16)| {
            IndexWord::new(Content::Empty { clearance: (distance - 1).max(0) as u32 }, inside)
        };
        self.words.extend(insides.iter().zip(grid.distances(bins)).map(empty));
        for cell in occupied.into_iter().map(|cell| cell as usize) {
            let (edges, inside) = (bins.get(cell), insides[cell]);
            let content = self.refine(grid, cell, edges, inside).unwrap_or_else(|| self.list(edges));
            self.words[first + cell] = IndexWord::new(content, inside);
        }
    }

    /// Reserves `len` words for `pending`, and gives their offset.
    fn claim(&mut self, pending: Pending, len: usize) -> u32 {
        self.pending.push_back(pending);
        self.claimed += len;
        (self.claimed - len) as u32
    }

    fn list(&mut self, edges: &[u32]) -> Content {
        let (first, len) = (edges[0], edges.len() as u32);
        if edges[edges.len() - 1] + 1 == first + len && len <= Run::LONGEST {
            return Content::Run(Run { first, len });
        }
        let runs =
            edges.chunk_by(|edge, next| edge + 1 == *next).flat_map(|run| run.chunks(Run::LONGEST as usize));
        let start = self.entries.len();
        runs.for_each(|run| {
            let content = Content::Run(Run { first: run[0], len: run.len() as u32 });
            self.entries.push(IndexWord::new(content, run.last() == edges.last()));
        });
        Content::List {
            offset: self.claim(Pending::List(start..self.entries.len()), self.entries.len() - start),
        }
    }

    /// A finer grid for a cell, if it is worth one.
    fn refine(&mut self, coarse: &Grid, cell: usize, edges: &[u32], inside: bool) -> Option<Content> {
        if edges.len() <= CROWDED {
            return None;
        }
        let finest = (edges.len().ilog2() as u8 / 2).min(8).min(coarse.cell_exponent);
        let (exponent, grid, bins) = (1..=finest).rev().find_map(|exponent| {
            let (corner, size) = (coarse.corner_of(cell), IVec2::splat(1 << exponent));
            let grid = Grid { corner, size, cell_exponent: coarse.cell_exponent - exponent };
            // An edge crosses no more borders than the grid has, however long it is.
            let crossed = |edge| (extent(self.points, &[edge]) >> grid.cell_exponent).min(2 << exponent);
            let added = edges.iter().copied().map(crossed).sum::<u64>() as usize + grid.cells();
            let affordable = added <= self.spare_entries.min(4 * edges.len());
            affordable.then(|| (exponent, grid, grid.bin(self.points, edges)))
        })?;
        // Edges that meet at a point, or lie on one another, stay together however fine the grid.
        let occupied = occupied(&bins).len();
        if occupied > 1 && bins.items.len() * 4 > occupied * edges.len() * 3 {
            return None;
        }
        let added = (bins.items.len() + grid.cells()).saturating_sub(edges.len());
        self.spare_entries = self.spare_entries.saturating_sub(added);
        Some(Content::Grid {
            exponent,
            offset: self.claim(Pending::Grid { grid, bins, inside }, grid.cells()),
        })
    }
}
