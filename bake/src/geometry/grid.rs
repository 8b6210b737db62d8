//! Adds a layer of tiles to the shapes, a run of equal cells at a time.

use glam::DVec2;

use super::lattice::Bounds;
use super::shapes::{Form, Label};
use super::{GRID, Shapes, to_steps, to_units};
use crate::scene::{Cell, TileGrid};
use crate::{Error, Result};

/// How many corners tile layers may bring a [`Shapes`] to. A row of blocks that touch counts as four.
pub const MAX_GRID_VERTICES: usize = 1 << 26;

/// The shapes of one kind of cell.
struct Stamp {
    shapes: Shapes,
    bounds: Bounds,
    /// Whether it is one block as wide as its cell, so that a run of it is one block too.
    spans_cell: bool,
}

impl Stamp {
    fn new(mut shapes: Shapes, cell: DVec2) -> Result<Option<Self>> {
        // What is merged here is merged once for the whole layer.
        if let [first, _, ..] = &shapes.pieces[..]
            && shapes.pieces.iter().all(|piece| piece.label == Label { rounded: false, ..first.label })
        {
            let mut merged = Shapes::default();
            merged.add_polygons(&shapes.union()?.polygons, first.label);
            shapes = Shapes { counts: shapes.counts, ..merged };
        }
        let Some(bounds) = shapes.pieces.iter().map(|piece| piece.bounds).reduce(Bounds::join) else {
            return Ok(None);
        };
        let is_block = matches!(&shapes.pieces[..], [piece] if piece.form == Form::Block);
        Ok(Some(Self {
            spans_cell: is_block && to_units(bounds.max - bounds.min).x == cell.x,
            shapes,
            bounds,
        }))
    }
}

impl Shapes {
    /// Adds a layer of tiles whose column 0 and row 0 start at `offset`.
    ///
    /// `stamp` is called once for each distinct cell that is not empty. It gives that cell's shapes, from its top
    /// left corner, or none if the tile is not solid. They may overhang the cell.
    ///
    /// # Errors
    /// Those of `stamp` and [`to_steps`], and more corners than [`MAX_GRID_VERTICES`].
    pub fn add_grid(
        &mut self,
        grid: &TileGrid,
        offset: DVec2,
        mut stamp: impl FnMut(Cell) -> Result<Shapes>,
    ) -> Result<()> {
        // By the cell's key: whether it has been asked for, and then whether it has shapes.
        let mut stamps: Vec<Option<Option<Stamp>>> = Vec::new();
        let uneven = (grid.cell * f64::from(GRID)).fract() != DVec2::ZERO;
        for patch in &grid.patches {
            for (row, cells) in patch.cells.chunks(patch.columns).enumerate() {
                let mut end = 0;
                for run in cells.chunk_by(Cell::eq) {
                    let (cell, columns) = (run[0], end..end + run.len());
                    end = columns.end;
                    if cell == Cell::EMPTY {
                        continue;
                    }
                    if stamps.len() <= cell.key() {
                        stamps.resize_with(cell.key() + 1, || None);
                    }
                    let known = match &mut stamps[cell.key()] {
                        Some(known) => known,
                        unknown => unknown.insert(Stamp::new(stamp(cell)?, grid.cell)?),
                    };
                    let Some(known) = known else { continue };
                    let copies = if known.spans_cell { run.len() } else { 1 };
                    for column in columns.step_by(copies) {
                        let place = patch.corner.as_dvec2() + DVec2::new(column as f64, row as f64);
                        self.add_stamp(known, offset + place * grid.cell, copies, uneven)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds `copies` of `stamp` in a row. `uneven` says that cells are not a whole number of steps apart.
    fn add_stamp(&mut self, stamp: &Stamp, corner: DVec2, copies: usize, uneven: bool) -> Result<()> {
        let further = to_units(stamp.bounds.max - stamp.bounds.min).x * (copies - 1) as f64;
        let min = to_steps(corner + to_units(stamp.bounds.min))?;
        let max = to_steps(corner + to_units(stamp.bounds.max) + DVec2::X * further)?;
        let offset = min - stamp.bounds.min;
        for piece in &stamp.shapes.pieces {
            let label = Label { rounded: piece.label.rounded || uneven, ..piece.label };
            match piece.form {
                Form::Block if stamp.spans_cell => self.push_block(Bounds { min, max }, label),
                Form::Block => self.push_block(piece.bounds.moved(offset), label),
                form => self.push(stamp.shapes.rings_of(piece), offset, form, label),
            }
        }
        self.counts.add(stamp.shapes.counts, copies);
        if self.points.len() > MAX_GRID_VERTICES {
            let count = self.points.len();
            return Err(Error::new(format!(
                "the solid tiles have at least {count} corners, and the limit is {MAX_GRID_VERTICES}"
            )));
        }
        Ok(())
    }
}
