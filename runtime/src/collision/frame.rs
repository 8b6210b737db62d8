//! Between a collider's space and a shape's.
//!
//! The index is searched in the collider's own space, but edges are brought into the shape's frame, so a
//! circle stays a circle however the collider is stretched.

use glam::Vec2;

use super::Collider;
use super::grid::Path;
use super::part::Part;
use super::shape::Convex;
use super::wide::{Linear, Wide};

/// A moving shape as a collider, or one of its parts, sees it.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The shape's bounding box.
    pub path: Path,
    /// Takes an offset from the shape's centre into the shape's frame.
    pub linear: Linear,
}

impl Frame {
    /// `None` if the collider has been squashed flat.
    #[inline(always)]
    pub fn new(collider: &Collider<'_>, shape: &impl Convex, centre: Vec2, motion: Vec2) -> Option<Self> {
        let turn = shape.turn();
        let (centre, motion, outwards, linear) = match collider.placement()? {
            None => (centre.into(), motion.into(), turn, turn.transposed()),
            Some(placed) => (
                placed.undo(centre),
                placed.inverse.apply(motion.into()),
                placed.inverse.after(turn),
                turn.transposed().after(placed.linear),
            ),
        };
        Some(Self { path: Path { centre, half: outwards.abs().apply(shape.half()), motion }, linear })
    }

    #[inline]
    pub fn on_lattice(&self, part: &Part<'_>) -> Self {
        let (Path { centre, half, motion }, scale) = (self.path, part.steps_a_unit());
        let path = Path { centre: part.on_lattice(centre), half: half * scale, motion: motion * scale };
        Self { path, linear: self.linear.scaled(part.step()) }
    }

    /// `point` in the shape's frame.
    #[inline]
    pub fn bring(&self, point: Wide) -> Wide {
        self.linear.apply(point - self.path.centre)
    }
}
