//! The shapes that go into a union.

use std::ops::Range;

use glam::{DVec2, IVec2};

use super::fill::{fill, overlay_rule};
use super::lattice::{Bounds, convex_winding};
use super::limits::Tally;
use super::{FillRule, Polygon, Region, Tag, Triangles, to_steps, to_units};
use crate::Result;

/// Filled shapes that await their [`union`](Self::union). The [module](super) has an example.
///
/// A shape with no area is left out.
#[derive(Clone, Debug, Default)]
pub struct Shapes {
    /// In the order that they were added.
    pub(super) pieces: Vec<Piece>,
    pub(super) points: Vec<IVec2>,
    /// Ranges of `points`.
    pub(super) rings: Vec<Range<u32>>,
    pub(super) counts: Counts,
    /// How often shapes have crossed themselves.
    pub(super) crossings: u64,
}

/// A [`Polygon`]: a shape, part of a shape that crosses itself, or a row of blocks. Its rings wind once round
/// each point in it and not at all round any other, so a union is where the sum of windings is positive.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub bounds: Bounds,
    /// A range of [`Shapes::rings`], the outline first.
    rings: Range<u32>,
    pub form: Form,
    pub label: Label,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// It fills its bounds.
    Block,
    Convex,
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Label {
    pub tag: Tag,
    /// Whether a corner had to move to reach a whole step, which may have opened a crack.
    pub rounded: bool,
}

/// What was added, before any merging.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts {
    shapes: usize,
    vertices: usize,
    triangles: usize,
}

impl Counts {
    pub fn add(&mut self, other: Self, times: usize) {
        self.shapes += other.shapes * times;
        self.vertices += other.vertices * times;
        self.triangles += other.triangles * times;
    }
}

impl Shapes {
    /// Adds one ring, of either winding. If it crosses itself, it is filled even-odd, as Tiled draws it.
    ///
    /// # Errors
    /// Those of [`to_steps`], and of [`union`](Self::union) if it crosses itself.
    pub fn add_polygon(&mut self, points: &[DVec2], tag: Tag) -> Result<()> {
        self.add_ring(points, FillRule::EvenOdd, tag)
    }

    /// Adds one shape of many rings, which may cross themselves and each other.
    ///
    /// # Errors
    /// Those of [`to_steps`], and of [`union`](Self::union) if it crosses itself.
    pub fn add_rings(&mut self, rings: &[Vec<DVec2>], rule: FillRule, tag: Tag) -> Result<()> {
        if let [ring] = rings {
            return self.add_ring(ring, rule, tag);
        }
        let mut label = Label { tag, rounded: false };
        let mut in_steps = vec![Vec::new(); rings.len()];
        for (ring, steps) in rings.iter().zip(&mut in_steps) {
            label.rounded |= round(ring, steps)?;
        }
        self.add_filled(&in_steps, rule, label)
    }

    /// Adds each polygon of `region` as a shape.
    pub fn add_region(&mut self, region: &Region, tag: Tag) {
        self.add_polygons(&region.polygons, Label { tag, rounded: false });
        self.counts.shapes += region.polygons.len();
    }

    /// Adds each triangle as a shape.
    pub fn add_triangles(&mut self, triangles: &Triangles, tag: Tag) {
        for corners in triangles.iter() {
            self.points.extend(corners);
            let added = self.close_ring(corners.len(), FillRule::EvenOdd, Label { tag, rounded: false });
            added.expect("a triangle does not cross itself");
        }
    }

    /// The number of shapes.
    pub fn len(&self) -> usize {
        self.counts.shapes
    }

    /// Whether there are no shapes.
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    /// The corners of all the shapes.
    pub fn vertex_count(&self) -> usize {
        self.counts.vertices
    }

    /// The triangles that the shapes would take unmerged.
    pub fn triangle_count(&self) -> usize {
        self.counts.triangles
    }

    /// The outline of `piece`, then its holes.
    pub(super) fn rings_of(&self, piece: &Piece) -> impl Iterator<Item = &[IVec2]> + Clone {
        let rings = &self.rings[piece.rings.start as usize..piece.rings.end as usize];
        rings.iter().map(|ring| &self.points[ring.start as usize..ring.end as usize])
    }

    fn add_ring(&mut self, points: &[DVec2], rule: FillRule, tag: Tag) -> Result<()> {
        let start = self.points.len();
        let rounded = round(points, &mut self.points).inspect_err(|_| self.points.truncate(start))?;
        self.close_ring(points.len(), rule, Label { tag, rounded })
    }

    /// Makes a shape of the last `length` points.
    fn close_ring(&mut self, length: usize, rule: FillRule, label: Label) -> Result<()> {
        let start = self.points.len() - length;
        let ring = &mut self.points[start..];
        if let Some(block) = as_block(ring) {
            self.points.truncate(start);
            self.push_block(block, label);
        } else if let Some(positive) = convex_winding(ring) {
            if !positive {
                ring.reverse();
            }
            let (bounds, first) = (Bounds::of(ring), self.rings.len() as u32);
            self.rings.push(start as u32..self.points.len() as u32);
            self.pieces.push(Piece { bounds, rings: first..first + 1, form: Form::Convex, label });
        } else {
            let ring = self.points.split_off(start);
            return self.add_filled(&[ring], rule, label);
        }
        self.counts.add(Counts { shapes: 1, vertices: length, triangles: length - 2 }, 1);
        Ok(())
    }

    fn add_filled(&mut self, rings: &[Vec<IVec2>], rule: FillRule, label: Label) -> Result<()> {
        let tally = self.tally(rings.iter().map(Vec::len).sum());
        let polygons = fill(rings, overlay_rule(rule), &tally)?;
        self.crossings = tally.count();
        self.add_polygons(&polygons, label);
        self.counts.shapes += usize::from(!polygons.is_empty());
        Ok(())
    }

    /// The crossings so far, with the limit for these shapes and `more` corners.
    pub(super) fn tally(&self, more: usize) -> Tally {
        // The corners that crossings made earn no more of them.
        Tally::new(self.points.len().saturating_sub(2 * self.crossings as usize) + more, self.crossings)
    }

    pub(super) fn add_polygons(&mut self, polygons: &[Polygon], label: Label) {
        for polygon in polygons {
            let vertices: usize = polygon.rings().map(Vec::len).sum();
            let triangles = (vertices + 2 * polygon.holes.len()).saturating_sub(2);
            self.counts.add(Counts { shapes: 0, vertices, triangles }, 1);
            match as_block(&polygon.outline) {
                Some(block) if polygon.holes.is_empty() => self.push_block(block, label),
                _ => self.push(polygon.rings().map(Vec::as_slice), IVec2::ZERO, Form::Any, label),
            }
        }
    }

    /// A block that carries on from the one before only lengthens it, so a row of tiles is one piece.
    pub(super) fn push_block(&mut self, block: Bounds, label: Label) {
        if let Some(last) = self.pieces.last_mut()
            && last.bounds.corners()[1..3] == [block.min, block.corners()[3]]
            && (last.form, last.label) == (Form::Block, label)
        {
            last.bounds.max = block.max;
            let start = self.points.len() - 4;
            self.points[start..].copy_from_slice(&last.bounds.corners());
        } else {
            self.push([&block.corners()[..]].into_iter(), IVec2::ZERO, Form::Block, label);
        }
    }

    pub(super) fn push<'a>(
        &mut self,
        rings: impl Iterator<Item = &'a [IVec2]>,
        offset: IVec2,
        form: Form,
        label: Label,
    ) {
        let (first_point, first_ring) = (self.points.len(), self.rings.len() as u32);
        for ring in rings {
            let start = self.points.len() as u32;
            self.points.extend(ring.iter().map(|&point| point + offset));
            self.rings.push(start..self.points.len() as u32);
        }
        let bounds = Bounds::of(&self.points[first_point..]);
        self.pieces.push(Piece { bounds, rings: first_ring..self.rings.len() as u32, form, label });
    }
}

/// Appends `points` in steps, and says whether any of them moved.
fn round(points: &[DVec2], in_steps: &mut Vec<IVec2>) -> Result<bool> {
    let mut rounded = false;
    in_steps.reserve(points.len());
    for &point in points {
        let steps = to_steps(point)?;
        rounded |= to_units(steps) != point;
        in_steps.push(steps);
    }
    Ok(rounded)
}

/// The ring as a box, if it is one.
fn as_block(ring: &[IVec2]) -> Option<Bounds> {
    let &[first, second, third, fourth] = ring else { return None };
    let others = (first.with_x(third.x), first.with_y(third.y));
    let is_block = first.cmpne(third).all() && ((second, fourth) == others || (fourth, second) == others);
    is_block.then(|| Bounds { min: first.min(third), max: first.max(third) })
}
