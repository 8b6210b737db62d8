//! Fills rings by cancelling the edges that they share, in one sweep with no rounding.
//!
//! Each edge adds to the winding along its line from its top end, and takes that away again at its bottom end.
//! So edges that run opposite ways cancel wherever they overlap, wholly or in part, and edges that run the same
//! way add up. Level edges are never stored: they are wherever the winding above a row differs from that below.
//! That also lets them cross other edges, so any heap of blocks is within reach. Other crossings are not.

use glam::IVec2;
use i_overlay::core::fill_rule::FillRule;

use super::Polygon;
use super::boundary::{Boundary, EdgeId};
use super::lattice::{cross, edges_of};
use super::limits::Tally;
use super::sweep::{Crossings, sort_by_point};
use crate::Result;

/// How many lines may be passed for each end of an edge, on average, before a tree would find them sooner.
const PATIENCE: usize = 256;

/// An end of an edge that is not level.
#[derive(Clone, Copy)]
struct End {
    point: IVec2,
    /// Along the edge: up if the winding on its right is one more from here on, and down if it is one less.
    along: IVec2,
}

/// A stretch of a line across which the winding changes.
#[derive(Clone, Copy)]
struct Line {
    top: IVec2,
    down: IVec2,
    /// On its right.
    winding: i32,
    /// Its edge, if it is on the boundary. Otherwise, if it is inside, some edge of the same polygon.
    edge: EdgeId,
}

impl Line {
    /// Negative if the line is left of `point`, and positive if it is right of it.
    fn side(&self, point: IVec2) -> i64 {
        cross(self.down, point - self.top)
    }

    /// Where it crosses row `y`, if that is a whole step.
    fn on_row(&self, y: i32) -> Option<IVec2> {
        let (run, rise) = (i64::from(self.down.x) * i64::from(y - self.top.y), i64::from(self.down.y));
        // A line that is out of order misses its end, and may run on to any distance.
        let x = i64::from(self.top.x) + run / rise;
        (run % rise == 0 && x.abs() < 1 << 30).then_some(IVec2::new(x as i32, y))
    }
}

/// The polygons that `rings` fill, unless that takes crossings which this sweep cannot make.
pub fn cancel<'a>(
    rings: impl Iterator<Item = &'a [IVec2]> + Clone,
    rule: FillRule,
    tally: &Tally,
) -> Result<Option<Vec<Polygon>>> {
    let mut ends = Vec::with_capacity(2 * rings.clone().map(<[_]>::len).sum::<usize>());
    for ring in rings {
        for (start, end) in edges_of(ring).filter(|(start, end)| start.y != end.y) {
            let [top, bottom] = if start.y < end.y { [start, end] } else { [end, start] };
            ends.extend([End { point: top, along: end - start }, End { point: bottom, along: start - end }]);
        }
    }
    sort_by_point(&mut ends, |end| end.point);
    let mut sweep = Sweep {
        rule,
        lines: Crossings::default(),
        boundary: Boundary::with_capacity(ends.len()),
        change: 0,
        level_edge: 0,
        below: Vec::new(),
        crossings: 0,
    };
    let is_done = sweep.run(&ends, tally).is_some();
    tally.check(sweep.crossings)?;
    is_done.then(|| tally.add(sweep.crossings).map(|()| sweep.boundary.into_polygons())).transpose()
}

struct Sweep {
    rule: FillRule,
    lines: Crossings<Line>,
    boundary: Boundary,
    /// The winding below the row less that above it, right of the last point.
    change: i32,
    /// The level edge that runs right from the last point, if one does.
    level_edge: EdgeId,
    /// The lines that run down from the point in hand, left to right, with how each changes the winding.
    below: Vec<(IVec2, i32)>,
    /// How many lines the level edges have crossed.
    crossings: u64,
}

impl Sweep {
    /// Visits all the `ends`, which are in order, unless it meets crossings that it cannot make, or too many.
    fn run(&mut self, ends: &[End], tally: &Tally) -> Option<()> {
        let mut patience = PATIENCE * ends.len();
        for ends in ends.chunk_by(|first, second| first.point == second.point) {
            let point = ends[0].point;
            if let [first, second] = ends
                && first.along == -second.along
            {
                continue;
            }
            if self.change == 0 {
                patience = patience.checked_sub(self.lines.seek(|line| line.side(point) < 0))?;
            }
            // A level edge leads to the point, across these lines.
            while let Some(line) = self.lines.right.last().filter(|line| line.side(point) < 0) {
                self.crossings += 1;
                tally.check(self.crossings).ok()?;
                self.visit(line.on_row(point.y)?, &[])?;
            }
            self.visit(point, ends)?;
        }
        (self.lines.left.is_empty() && self.lines.right.is_empty()).then_some(())
    }

    fn is_inside(&self, winding: i32) -> bool {
        match self.rule {
            FillRule::EvenOdd => winding & 1 != 0,
            FillRule::NonZero => winding != 0,
            FillRule::Positive => winding > 0,
            FillRule::Negative => winding < 0,
        }
    }

    #[inline(always)]
    fn add_below(&mut self, down: IVec2, weight: i32) {
        let index = self.below.iter().take_while(|line| cross(line.0, down) < 0).count();
        match self.below.get_mut(index) {
            Some(line) if cross(line.0, down) == 0 => line.1 += weight,
            _ => {
                // There are too few for `insert` to be worth its call.
                self.below.push((down, weight));
                let last = self.below.len() - 1;
                (index..last).for_each(|index| self.below.swap(index, last));
            }
        }
    }

    /// Ends the lines that reach `point`, and starts those that leave it.
    ///
    /// Two lines stop being neighbours only here, where they are checked to be still in order. So if every visit
    /// succeeds and no line is left over, no two lines crossed.
    fn visit(&mut self, point: IVec2, ends: &[End]) -> Option<()> {
        let (mut below, mut beside) = match self.lines.left.last() {
            Some(line) if line.side(point) >= 0 => return None,
            Some(line) => (line.winding, line.edge),
            None => (0, 0),
        };
        let mut above = below - self.change;
        if self.is_inside(above) != self.is_inside(below) {
            self.boundary.end_edge(self.level_edge, self.is_inside(above));
        }
        self.below.clear();
        while let Some(line) = self.lines.right.pop_if(|line| line.side(point) == 0) {
            if self.is_inside(above) != self.is_inside(line.winding) {
                self.boundary.end_edge(line.edge, self.is_inside(line.winding));
            }
            self.add_below(line.down, line.winding - above);
            above = line.winding;
        }
        if self.lines.right.last().is_some_and(|line| line.side(point) < 0) {
            return None;
        }
        for end in ends {
            self.add_below(end.along * end.along.y.signum(), -end.along.y.signum());
        }
        for index in 0..self.below.len() {
            let (down, weight) = self.below[index];
            if self.is_inside(below) != self.is_inside(below + weight) {
                beside = self.boundary.start_edge(self.is_inside(below), beside);
            }
            below += weight;
            if weight != 0 {
                self.lines.left.push(Line { top: point, down, winding: below, edge: beside });
            }
        }
        if self.is_inside(above) != self.is_inside(below) {
            self.level_edge = self.boundary.start_edge(self.is_inside(below), beside);
        }
        self.change = below - above;
        self.boundary.join(point);
        Some(())
    }
}
