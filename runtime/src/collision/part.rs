//! One part of a collider: its points, and what is inside it.

use core::ops::Range;

use super::format::{ChainEnd, Content, IndexWord, PartRecord, Run, separates};
use super::grid::Grid;
use super::walk::Visitor;
use super::wide::{Wide, ordered};
use super::{Collision, Material};

/// A [`PartRecord`], and the level that it is in.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub collision: &'a Collision<'a>,
    pub record: &'a PartRecord,
    /// Its index in the level.
    pub id: u32,
}

/// 2 to the power `exponent`.
#[inline]
pub(super) fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

impl<'a> Part<'a> {
    /// Units to a step of the lattice.
    #[inline]
    pub fn step(&self) -> f64 {
        power_of_two(self.record.step_exponent.into())
    }

    /// Steps of the lattice to a unit.
    #[inline]
    pub fn steps_a_unit(&self) -> f64 {
        power_of_two(-i32::from(self.record.step_exponent))
    }

    #[inline]
    fn origin(&self) -> Wide {
        Wide::new(self.record.origin[0].into(), self.record.origin[1].into())
    }

    /// From the collider's own space to the lattice.
    #[inline]
    pub fn on_lattice(&self, point: Wide) -> Wide {
        (point - self.origin()) * self.steps_a_unit()
    }

    /// From the lattice to the collider's own space.
    #[inline]
    pub fn in_units(&self, point: Wide) -> Wide {
        point * self.step() + self.origin()
    }

    /// The lattice's far corner.
    #[inline]
    pub fn size(&self) -> Wide {
        Wide::new(self.record.size[0].into(), self.record.size[1].into())
    }

    #[inline]
    pub fn has_outlines(&self) -> bool {
        self.record.has(PartRecord::OUTLINES)
    }

    /// One of its points, on the lattice.
    #[inline]
    pub fn point(&self, index: u32) -> Wide {
        let index = (self.record.points.start + index) as usize;
        let point = if self.record.has(PartRecord::LONG) {
            self.collision.long_points.get(index).map(|point| widen(point.0))
        } else {
            self.collision.short_points.get(index).map(|point| widen(point.0))
        };
        point.unwrap_or_default()
    }

    #[inline]
    pub fn material(&self, edge: u32) -> Material {
        let stored = self.record.material;
        if !self.record.has(PartRecord::MIXED) {
            return Material(stored as u16);
        }
        Material(self.collision.edge_materials.get((stored + edge) as usize).map_or(0, |material| material.0))
    }

    pub fn chain_ends(&self) -> &'a [ChainEnd] {
        self.record.chains.of(self.collision.chains).unwrap_or_default()
    }

    /// The points of the chain with this index.
    pub fn chain(&self, chain: usize) -> Range<u32> {
        let end_of = |chain: usize| self.chain_ends().get(chain).map_or(0, |end| end.0);
        end_of(chain.wrapping_sub(1))..end_of(chain)
    }

    /// The points of the chain that has `point` among them.
    pub fn chain_round(&self, point: u32) -> Range<u32> {
        self.chain(self.chain_ends().partition_point(|end| end.0 <= point))
    }

    /// The edge that follows `edge`, or the one that precedes it.
    pub fn neighbour(&self, edge: u32, forwards: bool) -> Option<u32> {
        let chain = self.chain_round(edge);
        let (first, last) = (chain.start, chain.end.checked_sub(2)?);
        let closed = || self.point(first) == self.point(last + 1);
        match forwards {
            true if edge < last => Some(edge + 1),
            true => closed().then_some(first),
            false if edge > first => Some(edge - 1),
            false => closed().then_some(last),
        }
    }

    /// Its index from `offset` on, and whatever follows that.
    #[inline(always)]
    pub fn words_from(&self, offset: u32) -> &'a [IndexWord] {
        self.collision.index.get((self.record.index.start + offset) as usize..).unwrap_or_default()
    }

    /// A word of its index.
    #[inline]
    fn word(&self, offset: u32) -> IndexWord {
        // What is missing reads as a word that ends a list.
        self.collision.index.get((self.record.index.start + offset) as usize).copied().unwrap_or(IndexWord(1))
    }

    /// Shows `visitor` the edges of a cell that holds a run or a list.
    #[inline]
    pub fn visit_edges(&self, cell: IndexWord, visitor: &mut impl Visitor) {
        let (mut word, mut next) = match cell.content() {
            Content::List { offset } => (self.word(offset), offset + 1),
            _ => (IndexWord(cell.0 | 1), 0),
        };
        loop {
            let Run { first, len } = word.run();
            let start = self.record.points.start as usize + first as usize;
            let range = start..start + len as usize + 1;
            if self.record.has(PartRecord::LONG) {
                let points = self.collision.long_points.get(range).unwrap_or_default();
                visit_run(first, points.iter().map(|point| widen(point.0)), visitor);
            } else {
                let points = self.collision.short_points.get(range).unwrap_or_default();
                visit_run(first, points.iter().map(|point| widen(point.0)), visitor);
            }
            if word.flag() {
                return;
            }
            word = self.word(next);
            next += 1;
        }
    }

    /// Whether `point`, on the lattice, is within an outline or on one.
    pub fn contains(&self, point: Wide) -> bool {
        let size = self.size();
        if !(self.has_outlines() && (0.0..=size.x).contains(&point.x) && (0.0..=size.y).contains(&point.y)) {
            return false;
        }
        let nearest = [point.x, point.y].map(|value| (value + 0.5) as i32);
        let mut grid = Grid::top(self);
        loop {
            let place = [0, 1].map(|axis| (nearest[axis] - grid.corner[axis]) >> grid.cell_exponent);
            let cell = grid.cell(place);
            match cell.content() {
                Content::Empty { .. } => return cell.flag(),
                Content::Grid { exponent, offset } => match grid.finer(self, place, exponent, offset) {
                    Some(finer) => grid = finer,
                    None => return false,
                },
                _ => {
                    let corner = grid.corner_of(place).map(|value| f64::from(value) - 0.5);
                    let mut parity = Parity { corner, point, inside: cell.flag(), on_edge: false };
                    self.visit_edges(cell, &mut parity);
                    return parity.inside || parity.on_edge;
                }
            }
        }
    }
}

#[inline]
fn widen<T: Into<f64>>([x, y]: [T; 2]) -> Wide {
    Wide::new(x.into(), y.into())
}

#[inline(always)]
fn visit_run<V: Visitor>(first: u32, mut points: impl Iterator<Item = Wide>, visitor: &mut V) {
    let Some(start) = points.next() else { return };
    let mut start = visitor.vertex(start);
    for (point, edge) in points.zip(first..) {
        let end = visitor.vertex(point);
        visitor.edge(edge, start, end);
        start = end;
    }
}

/// Counts the edges between a cell's corner and a point.
struct Parity {
    corner: [f64; 2],
    point: Wide,
    inside: bool,
    on_edge: bool,
}

impl Visitor for Parity {
    type Vertex = Wide;

    #[inline]
    fn vertex(&self, point: Wide) -> Wide {
        point
    }

    #[inline]
    fn edge(&mut self, _: u32, start: Wide, end: Wide) {
        let point = self.point;
        self.inside ^= separates([[start.x, start.y], [end.x, end.y]], self.corner, [point.x, point.y]);
        let between = |value, (low, high)| low <= value && value <= high;
        self.on_edge |= (end - start).cross(point - start) == 0.0
            && between(point.x, ordered(start.x, end.x))
            && between(point.y, ordered(start.y, end.y));
    }
}
