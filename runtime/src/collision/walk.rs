//! Finds the edges that a moving box can touch, nearest cells first.

use super::format::{Content, IndexWord};
use super::grid::{Axis, Cover, Grid, Path};
use super::part::Part;
use super::slices::Slices;
use super::wide::Wide;

/// What a walk shows edges to. It may show an edge more than once, and edges that the path misses.
pub(super) trait Visitor {
    /// Whether it moves, and wants only the earliest edge. If not it sees every cell, row by row.
    const MOVES: bool = true;

    /// What is worked out once for the two edges at a point.
    type Vertex: Copy;

    fn vertex(&self, point: Wide) -> Self::Vertex;

    fn edge(&mut self, index: u32, start: Self::Vertex, end: Self::Vertex);

    /// How much of the path still matters, in multiples of its motion. Below zero ends the walk.
    #[inline]
    fn horizon(&self) -> f64 {
        0.0
    }
}

impl<'a> Part<'a> {
    /// The cells to [walk](Self::walk), unless `path` plainly touches no edge before `horizon`.
    #[inline(always)]
    pub fn cover(&self, path: &Path, horizon: f64) -> Option<Cover<'a>> {
        Grid::top(self).cover(path, horizon)
    }

    /// Shows `visitor` every edge that `path` touches before the visitor's horizon. It takes a short path's
    /// whole bounding box, and a long path cell by cell.
    #[inline(always)]
    pub fn walk<V: Visitor>(&self, cover: Cover<'a>, path: &Path, visitor: &mut V) {
        let Cover { grid, axes: [x, y] } = cover;
        let mut walk = Walk { part: self, grid, path, visitor, last: IndexWord(0) };
        if V::MOVES && i64::from(x.len()) * i64::from(y.len()) > 4 {
            let steep = y.motion.abs() > x.motion.abs();
            let (along, across) = ([x, y][usize::from(steep)], [x, y][usize::from(!steep)]);
            if along.motion.abs() * walk.visitor.horizon() > 1.0 {
                return walk.follow(along, across, steep);
            }
        }
        let mut place = [x.first, y.first];
        while place[1] < y.end && (V::MOVES || walk.visitor.horizon() >= 0.0) {
            walk.visit(grid.cell(place), || place);
            place = if place[0] + 1 < x.end { [place[0] + 1, place[1]] } else { [x.first, place[1] + 1] };
        }
    }

    #[inline(never)]
    fn walk_finer(&self, grid: Grid<'a>, path: &Path, visitor: &mut impl Visitor) {
        if let Some(cover) = grid.cover(path, visitor.horizon()) {
            self.walk(cover, path, visitor);
        }
    }
}

/// A walk through one grid.
struct Walk<'w, 'a, V> {
    part: &'w Part<'a>,
    grid: Grid<'a>,
    path: &'w Path,
    visitor: &'w mut V,
    /// The cell whose edges were last shown. Along a long edge, the next is often the same.
    last: IndexWord,
}

impl<V: Visitor> Walk<'_, '_, V> {
    /// Takes a long path's cells in the order that it comes to them.
    #[inline(always)]
    fn follow(&mut self, along: Axis, across: Axis, steep: bool) {
        let Some(mut slices) = Slices::new(&self.grid, along, across, steep, self.visitor.horizon()) else {
            return;
        };
        while let Some(slice) = slices.next(&self.grid) {
            for place in slice.places.start.max(across.first)..slice.places.end.min(across.end) {
                let cell = self.grid.word(slices.number(slice.index, place));
                self.visit(cell, || if steep { [place, slice.index] } else { [slice.index, place] });
            }
            slices.end_at(self.visitor.horizon());
        }
    }

    #[inline(always)]
    fn visit(&mut self, cell: IndexWord, place: impl FnOnce() -> [i32; 2]) {
        if cell.is_empty() | (V::MOVES & (cell.0 | 1 == self.last.0)) {
            return;
        }
        self.last = IndexWord(cell.0 | 1);
        if let Content::Grid { exponent, offset } = cell.content() {
            if let Some(finer) = self.grid.finer(self.part, place(), exponent, offset) {
                self.part.walk_finer(finer, self.path, self.visitor);
            }
        } else {
            self.part.visit_edges(cell, self.visitor);
        }
    }
}
