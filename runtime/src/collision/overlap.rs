//! The edges that pass through a circle or a box at rest.

use core::ops::ControlFlow;

use glam::Vec2;

use super::circle::Circle;
use super::frame::Frame;
use super::part::Part;
use super::rectangle::Rectangle;
use super::shape::Convex;
use super::walk::Visitor;
use super::wide::Wide;
use super::{Collider, Edge, Filter, Penetration, Shape};

/// Takes each edge that is found, and says whether to look for more.
type Report<'r, 'a> = dyn FnMut(Penetration<'a>) -> ControlFlow<()> + 'r;

impl<'a> Collider<'a> {
    /// Whether `shape` is partly or wholly in a solid, or has a surface through it. Touching is not enough.
    pub fn overlaps(&self, shape: impl Into<Shape>, filter: Filter) -> bool {
        let shape = shape.into();
        shape.is_sound() && self.contains(shape.centre(), filter)
            || self.probe(shape, filter, &mut |_| ControlFlow::Break(())).is_break()
    }

    /// Shows `visit` every edge that passes through `shape`. It may see an edge more than once.
    pub fn penetrations(
        &self,
        shape: impl Into<Shape>,
        filter: Filter,
        mut visit: impl FnMut(Penetration<'a>),
    ) {
        let _ = self.probe(shape.into(), filter, &mut |penetration| {
            visit(penetration);
            ControlFlow::Continue(())
        });
    }

    fn probe(&self, shape: Shape, filter: Filter, report: &mut Report<'_, 'a>) -> ControlFlow<()> {
        match shape {
            _ if !shape.is_sound() => ControlFlow::Continue(()),
            Shape::Circle { centre, radius } => self.probe_with(&Circle::new(radius), centre, filter, report),
            Shape::Box { centre, half, up } => {
                self.probe_with(&Rectangle::new(half, up), centre, filter, report)
            }
        }
    }

    fn probe_with<S: Convex>(
        &self,
        shape: &S,
        centre: Vec2,
        filter: Filter,
        report: &mut Report<'_, 'a>,
    ) -> ControlFlow<()> {
        let Some(frame) = Frame::new(self, shape, centre, Vec2::ZERO) else {
            return ControlFlow::Continue(());
        };
        let filter = filter.at_rest();
        for part in self.indexed_parts(filter) {
            let frame = frame.on_lattice(&part);
            let Some(cover) = part.cover(&frame.path, 0.0) else { continue };
            let mut prober = Prober {
                collider: self,
                shape,
                part,
                filter,
                frame,
                report,
                flow: ControlFlow::Continue(()),
            };
            part.walk(cover, &frame.path, &mut prober);
            prober.flow?;
        }
        ControlFlow::Continue(())
    }
}

/// A shape at rest against one part.
struct Prober<'p, 'r, 'a, S> {
    collider: &'p Collider<'a>,
    shape: &'p S,
    part: Part<'a>,
    filter: Filter,
    frame: Frame,
    report: &'p mut Report<'r, 'a>,
    flow: ControlFlow<()>,
}

impl<S: Convex> Visitor for Prober<'_, '_, '_, S> {
    const MOVES: bool = false;

    type Vertex = Wide;

    #[inline]
    fn vertex(&self, point: Wide) -> Wide {
        self.frame.bring(point)
    }

    #[inline]
    fn edge(&mut self, index: u32, start: Wide, end: Wide) {
        if let Some((way, depth)) = self.shape.penetration(start, end)
            && self.flow.is_continue()
            && let Some((part, index)) = self.collider.owner(&self.part, index, &self.filter)
        {
            let edge = Edge::new(*self.collider, part, index);
            let normal = self.shape.turn().apply(way).unit();
            self.flow = (self.report)(Penetration { edge, normal, depth: depth as f32 });
        }
    }

    #[inline]
    fn horizon(&self) -> f64 {
        if self.flow.is_break() { -1.0 } else { 0.0 }
    }
}
