//! Sorts edges into the cells of one grid.

use glam::IVec2;
use vitakiln::collision::format::separates;

use crate::buckets::Buckets;

/// Square cells on a lattice, whose borders lie half a step before their first points.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    /// Its first lattice point.
    pub corner: IVec2,
    /// Columns and rows.
    pub size: IVec2,
    /// A cell is 2 to this power steps a side.
    pub cell_exponent: u8,
}

/// The edges that touch each cell of a grid, in ascending order.
pub(super) type Bins = Buckets<u32>;

impl Grid {
    pub fn cells(&self) -> usize {
        self.size.x as usize * self.size.y as usize
    }

    /// The first lattice point of a cell.
    pub fn corner_of(&self, cell: usize) -> IVec2 {
        let place = IVec2::new(cell as i32 % self.size.x, cell as i32 / self.size.x);
        self.corner + (place << i32::from(self.cell_exponent))
    }

    /// Calls `visit` with each cell that an edge touches, if only at a corner.
    fn trace(&self, start: IVec2, end: IVec2, mut visit: impl FnMut(usize)) {
        let shift = i32::from(self.cell_exponent);
        let (top, bottom) = if start.y <= end.y { (start, end) } else { (end, start) };
        let (top, bottom) = (top - self.corner, bottom - self.corner);
        let first = (top.min(bottom) >> shift).max(IVec2::ZERO);
        let last = (top.max(bottom) >> shift).min(self.size - 1);
        let along = (bottom - top).as_i64vec2();
        let is_straight = along.x == 0 || along.y == 0 || top.y >> shift == bottom.y >> shift;
        for row in first.y..=last.y {
            let (mut left, mut right) = (first.x, last.x);
            if !is_straight {
                // In half steps from the grid's border, and times `along.y`: x where the edge meets a row's top.
                let x_at = |row: i32| {
                    let down = ((i64::from(row) << shift) - i64::from(top.y)) * 2 - 1;
                    (2 * i64::from(top.x) + 1) * along.y + along.x * down.clamp(0, 2 * along.y)
                };
                let (above, below, cell) = (x_at(row), x_at(row + 1), (2 * along.y) << shift);
                left = left.max((above.min(below) - 1).div_euclid(cell) as i32);
                right = right.min(above.max(below).div_euclid(cell) as i32);
            }
            (left..=right).for_each(|column| visit((row * self.size.x + column) as usize));
        }
    }

    /// Sorts `edges`, which are in ascending order.
    pub fn bin(&self, points: &[IVec2], edges: &[u32]) -> Bins {
        let mut entries = Vec::with_capacity(3 * edges.len());
        for &edge in edges {
            self.trace(points[edge as usize], points[edge as usize + 1], |cell| {
                entries.push((cell as u32, edge))
            });
        }
        Bins::new(self.cells(), entries.iter().map(|&(cell, edge)| (cell as usize, edge)))
    }

    /// Whether each cell's first corner is in the solid, given whether the grid's is. Each follows from
    /// its neighbour's by the edges that cross the border between them, and only `occupied` cells have any.
    pub fn insides(&self, points: &[IVec2], bins: &Bins, occupied: &[u32], first: bool) -> Vec<bool> {
        let (columns, side) = (self.size.x as usize, f64::from(1 << self.cell_exponent));
        let mut insides = vec![false; self.cells()];
        let (mut row_inside, mut occupied) = (first, occupied.iter().map(|&cell| cell as usize).peekable());
        let [left, top] = (self.corner.as_dvec2() - 0.5).into();
        for (row, insides) in insides.chunks_mut(columns).enumerate() {
            let (start, y) = (row * columns, top + side * row as f64);
            let (mut inside, mut known) = (row_inside, 0);
            while let Some(cell) = occupied.next_if(|&cell| cell < start + columns) {
                let (column, x) = (cell - start, left + side * (cell - start) as f64);
                insides[std::mem::replace(&mut known, column + 1)..=column].fill(inside);
                inside ^= flips(points, bins.get(cell), [x, y], [x + side, y]);
            }
            insides[known..].fill(inside);
            row_inside ^= flips(points, bins.get(start), [left, y], [left, y + side]);
        }
        insides
    }

    /// For each cell, how many columns or rows away the nearest cell with edges is, up to about 2^15.
    pub fn distances(&self, bins: &Bins) -> Vec<i16> {
        let (columns, far) =
            (self.size.x as usize, self.size.max_element().min((i16::MAX - 1).into()) as i16);
        let mut distances: Vec<_> = bins.are_empty().map(|is_empty| i16::from(is_empty) * far).collect();
        // The last row, with a cell to spare at each end.
        let mut above = vec![far; columns + 2];
        // One pass spreads distances down and to the right; the grid is then turned round for the other.
        for _ in 0..2 {
            above.fill(far);
            for row in distances.chunks_mut(columns) {
                for (distance, &[left, middle, right]) in row.iter_mut().zip(above.array_windows()) {
                    *distance = (*distance).min(left.min(middle).min(right) + 1);
                }
                let mut before = far;
                for (distance, above) in row.iter_mut().zip(&mut above[1..]) {
                    before = (*distance).min(before + 1);
                    (*distance, *above) = (before, before);
                }
            }
            distances.reverse();
        }
        distances
    }
}

/// Whether an odd number of `edges` cross the border from `corner` to `next`.
#[inline(always)]
fn flips(points: &[IVec2], edges: &[u32], corner: [f64; 2], next: [f64; 2]) -> bool {
    let ends = |edge: usize| [points[edge].as_dvec2().into(), points[edge + 1].as_dvec2().into()];
    edges.iter().fold(false, |odd, &edge| odd ^ separates(ends(edge as usize), corner, next))
}

/// The cells that have edges, in order.
pub(super) fn occupied(bins: &Bins) -> Vec<u32> {
    let (mut cells, mut count) = (vec![0; bins.items.len() + 1], 0);
    for (cell, is_empty) in (0..).zip(bins.are_empty()) {
        cells[count] = cell;
        count += usize::from(!is_empty);
    }
    cells.truncate(count);
    cells
}
