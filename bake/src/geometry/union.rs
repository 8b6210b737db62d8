//! The union of shapes: each step leaves less for the next, and i_overlay gets only what remains.

use i_overlay::core::fill_rule::FillRule::Positive;
use rayon::prelude::*;

use super::cancel::cancel;
use super::cover::drop_covered;
use super::fill::{fill, fill_crossing};
use super::limits::Tally;
use super::seams::drop_slivers;
use super::shapes::{Form, Piece};
use super::{Polygon, Region, Ring, Shapes};
use crate::Result;
use crate::groups::Groups;

/// Shapes further apart than twice this, in steps, cannot affect each other.
const REACH: i32 = 2;

/// More blocks than this in a clump are likely to be tiles, whose edges mostly cancel.
const MANY: usize = 64;

impl Shapes {
    /// All that the shapes cover. The result does not depend on the number of threads.
    ///
    /// Where a shape had to be rounded, the cracks of about a step that this opens beside it are closed.
    ///
    /// # Errors
    /// If edges cross more than [`MAX_CROSSINGS`](super::MAX_CROSSINGS) allows, or lie closer together than
    /// [`MAX_PAIRS`](super::MAX_PAIRS) does.
    pub fn union(&self) -> Result<Region> {
        let tally = &self.tally(0);
        if let Some(polygons) = self.cancel_exact(self.pieces.iter(), tally)? {
            return Ok(Region { polygons });
        }
        let clumps = self.clumps(tally)?;
        // Once the crossings have run out, no more clumps are started.
        let solve = |clump: &Vec<&Piece>| tally.add(0).and_then(|()| self.solve(clump, tally));
        let solved: Vec<_> = clumps.par_iter().with_min_len(16).map(solve).collect();
        Ok(Region {
            polygons: solved.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect(),
        })
    }

    fn cancel_exact<'a>(
        &self,
        pieces: impl Iterator<Item = &'a Piece> + Clone,
        tally: &Tally,
    ) -> Result<Option<Vec<Polygon>>> {
        if pieces.clone().any(|piece| piece.label.rounded) {
            return Ok(None);
        }
        cancel(pieces.flat_map(|piece| self.rings_of(piece)), Positive, tally)
    }

    /// Groups of pieces whose boxes meet, in the order of their first pieces.
    fn clumps(&self, tally: &Tally) -> Result<Vec<Vec<&Piece>>> {
        let mut groups = Groups::new(self.pieces.len());
        let boxes: Vec<_> = self.pieces.iter().map(|piece| piece.bounds.grown(REACH)).collect();
        tally.pairs(&boxes)?.for_each(|first, second| _ = groups.join(first, second));
        let (mut clumps, mut clump_of) = (Vec::new(), vec![0; self.pieces.len()]);
        for (index, piece) in self.pieces.iter().enumerate() {
            let first = groups.first(index);
            if first == index {
                clump_of[index] = clumps.len();
                clumps.push(Vec::new());
            }
            clumps[clump_of[first]].push(piece);
        }
        Ok(clumps)
    }

    fn solve(&self, clump: &[&Piece], tally: &Tally) -> Result<Vec<Polygon>> {
        if let [piece] = clump {
            let mut rings = self.rings_of(piece).map(Ring::from);
            return Ok(vec![Polygon { outline: rings.next().unwrap_or_default(), holes: rings.collect() }]);
        }
        if clump.len() < self.pieces.len()
            && let Some(polygons) = self.cancel_exact(clump.iter().copied(), tally)?
        {
            return Ok(polygons);
        }
        let rounded = clump.iter().any(|piece| piece.label.rounded);
        let mut polygons = fill_crossing(&self.uncovered_rings(clump, tally)?, Positive, rounded, tally)?;
        if rounded && polygons.iter_mut().fold(false, |any, polygon| drop_slivers(polygon) | any) {
            // However thin a hole was, it might have held an island.
            polygons = fill(&into_rings(polygons).collect::<Vec<_>>(), Positive, tally)?;
        }
        Ok(polygons)
    }

    /// Rings that have the same union as `clump`, and fewer edges.
    fn uncovered_rings(&self, clump: &[&Piece], tally: &Tally) -> Result<Vec<Ring>> {
        let is_exact_block = |piece: &Piece| piece.form == Form::Block && !piece.label.rounded;
        let blocks = clump.iter().copied().filter(|piece| is_exact_block(piece));
        let merged = if blocks.clone().count() > MANY { self.cancel_exact(blocks, tally)? } else { None };
        let (mut convex, mut others) = (Vec::with_capacity(clump.len()), Vec::new());
        for piece in clump.iter().filter(|piece| merged.is_none() || !is_exact_block(piece)) {
            let rings = if piece.form == Form::Any { &mut others } else { &mut convex };
            rings.extend(self.rings_of(piece).map(Ring::from));
        }
        drop_covered(&mut convex, tally)?;
        convex.retain(|ring| !ring.is_empty());
        convex.extend(others.into_iter().chain(into_rings(merged.unwrap_or_default())));
        Ok(convex)
    }
}

fn into_rings(polygons: Vec<Polygon>) -> impl Iterator<Item = Ring> {
    polygons.into_iter().flat_map(|polygon| std::iter::once(polygon.outline).chain(polygon.holes))
}
