//! Finds the points that are in one place.

use glam::Vec3;

const NONE: u32 = u32::MAX;
/// A cell's side, in tolerances. Most points are then clear of its faces, and need one look.
const CELL: f64 = 64.0;

/// Points that are further apart than a tolerance along some axis, in a hashed grid.
pub(crate) struct Welder {
    pub points: Vec<Vec3>,
    tolerance: f32,
    cells_a_unit: f64,
    /// By the hash of a cell, the last point that was added.
    lasts: Vec<u32>,
    /// For each point, the one before it with the same hash.
    earlier: Vec<u32>,
}

impl Welder {
    /// `most` is how many points there may come to be.
    pub fn new(tolerance: f32, most: usize) -> Self {
        Self {
            points: Vec::with_capacity(most),
            tolerance,
            cells_a_unit: 1.0 / (f64::from(tolerance).max(1e-30) * CELL),
            lasts: vec![NONE; 4 * most + 1],
            earlier: Vec::with_capacity(most),
        }
    }

    /// The index of the earliest point that is near `point`, which is added if there is none.
    #[inline]
    pub fn add(&mut self, point: Vec3) -> u32 {
        self.find(point).unwrap_or_else(|| {
            let (index, hash) = (self.points.len() as u32, self.hash(self.cell(point, 0.0)));
            self.earlier.push(std::mem::replace(&mut self.lasts[hash], index));
            self.points.push(point);
            index
        })
    }

    /// The index of the earliest point that is near `point`.
    #[inline]
    pub fn find(&self, point: Vec3) -> Option<u32> {
        let sides = [self.cell(point, -1.001), self.cell(point, 1.001)];
        // A bit for each axis along which two cells are near. Each subset of those bits names one cell.
        let split: usize = (0..3).map(|axis| usize::from(sides[0][axis] != sides[1][axis]) << axis).sum();
        let (mut found, mut corner) = (NONE, split);
        loop {
            let mut other =
                self.lasts[self.hash(std::array::from_fn(|axis| sides[corner >> axis & 1][axis]))];
            while other != NONE {
                if self.points[other as usize].abs_diff_eq(point, self.tolerance) {
                    found = found.min(other);
                }
                other = self.earlier[other as usize];
            }
            if corner == 0 {
                return (found != NONE).then_some(found);
            }
            corner = (corner - 1) & split;
        }
    }

    /// The cell of a point that is `tolerances` further along each axis. Zero is in the middle of one.
    #[inline]
    fn cell(&self, point: Vec3, tolerances: f64) -> [u64; 3] {
        let place = point.as_dvec3() * self.cells_a_unit + tolerances / CELL;
        (place + crate::geometry::ROUNDER).to_array().map(f64::to_bits)
    }

    #[inline]
    fn hash(&self, cell: [u64; 3]) -> usize {
        let mix = |hash: u64, part: u64| (hash.rotate_left(29) ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(cell.into_iter().fold(0, mix)) * self.lasts.len() as u128) >> 64) as usize
    }
}
