//! The shapes that can be swept and overlapped.

use glam::Vec2;

use super::verdict::Verdict;
use super::wide::{Linear, Wide, ordered};
use crate::Rect;

/// A circle or a box, somewhere. A [`Rect`] converts to one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A circle.
    Circle {
        /// Its middle.
        centre: Vec2,
        /// In units.
        radius: f32,
    },
    /// A box at any angle.
    Box {
        /// Its middle.
        centre: Vec2,
        /// Half its width and half its height.
        half: Vec2,
        /// The way that its height runs, of length 1.
        up: Vec2,
    },
}

impl Shape {
    /// A circle.
    pub const fn circle(centre: Vec2, radius: f32) -> Self {
        Self::Circle { centre, radius }
    }

    /// Its middle.
    pub const fn centre(self) -> Vec2 {
        let (Self::Circle { centre, .. } | Self::Box { centre, .. }) = self;
        centre
    }

    /// Whether its numbers are finite and its size is not negative.
    #[inline]
    pub(super) fn is_sound(self) -> bool {
        match self {
            Self::Circle { centre, radius } => centre.is_finite() && (0.0..=f32::MAX).contains(&radius),
            Self::Box { centre, half, up } => {
                centre.is_finite()
                    && half.is_finite()
                    && half.cmpge(Vec2::ZERO).all()
                    && (up.length_squared() - 1.0).abs() < 0.01
            }
        }
    }
}

impl From<Rect> for Shape {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self::Box { centre: rect.centre(), half: rect.size() * 0.5, up: Vec2::NEG_Y }
    }
}

/// The least radius or half side, in units. A shape with no inside could slip between two edges.
pub(super) const SMALLEST: f64 = 1.0 / (1 << 24) as f64;

/// When and how a moving shape meets an edge.
#[derive(Clone, Copy, Default)]
pub(super) struct Impact {
    /// In multiples of the motion.
    pub time: f64,
    /// Away from the edge, of any length but zero.
    pub normal: Wide,
    /// They meet corner to corner, so another normal would do as well.
    pub glancing: bool,
    /// The edge already passed through the shape.
    pub overlapping: bool,
}

/// A shape in its own frame: centred on the origin and, if it is a box, upright.
pub(super) trait Convex: Copy {
    /// From its frame to the level's space, without the shift.
    fn turn(&self) -> Linear;

    /// Half the size of its bounding box.
    fn half(&self) -> Wide;

    /// How far it reaches from the line of `motion`, times the length of `motion`. May be a little more.
    fn breadth(&self, motion: Wide) -> f64;

    /// The shortest way out of an edge that passes through it: a direction of any length, and a distance.
    fn penetration(&self, start: Wide, end: Wide) -> Option<(Wide, f64)>;

    /// The first contact, up to `horizon`, with an edge that is in its [`Corridor`]. An edge that already
    /// passes through it is met at once, if `motion` leads further in, and else never.
    fn impact(&self, start: Wide, end: Wide, motion: Wide, horizon: f64) -> Option<Impact>;

    /// Where an edge touches it, given their normal.
    fn contact(&self, start: Wide, end: Wide, normal: Wide) -> Wide;

    /// [`Self::impact`] for an edge that passes through it.
    #[inline]
    fn impact_within(normal: Wide, motion: Wide) -> Option<Impact> {
        (normal.dot(motion) < 0.0).then_some(Impact { time: 0.0, normal, glancing: false, overlapping: true })
    }
}

/// The hexagon round a moving shape, in its frame. For a box it is exactly the space swept.
#[derive(Clone, Copy)]
pub(super) struct Corridor {
    min: Wide,
    max: Wide,
    breadth: f64,
}

impl Corridor {
    /// It ends just after `time`.
    #[inline]
    pub fn new(shape: &impl Convex, motion: Wide, time: f64) -> Self {
        Self { min: Wide::ZERO, max: Wide::ZERO, breadth: shape.breadth(motion) }.until(shape, motion, time)
    }

    /// This corridor, ending just after `time` so that what is touched then is in it.
    #[inline]
    pub fn until(self, shape: &impl Convex, motion: Wide, time: f64) -> Self {
        let (end, half) = (motion * (time + 1e-9), shape.half());
        let ((left, right), (top, bottom)) = (ordered(end.x, 0.0), ordered(end.y, 0.0));
        Self { min: Wide::new(left, top) - half, max: Wide::new(right, bottom) + half, ..self }
    }

    /// Whether one of its sides parts it from an edge. `sides` are the motion's cross products with the ends.
    #[inline]
    pub fn excludes(&self, start: Wide, end: Wide, sides: [f64; 2]) -> Verdict {
        let outside = |from: f64, to: f64, min: f64, max: f64| {
            let (least, greatest) = ordered(from, to);
            Verdict::new(min, greatest).or(|| Verdict::new(least, max))
        };
        outside(sides[0], sides[1], -self.breadth, self.breadth)
            .or(|| outside(start.x, end.x, self.min.x, self.max.x))
            .or(|| outside(start.y, end.y, self.min.y, self.max.y))
    }
}
