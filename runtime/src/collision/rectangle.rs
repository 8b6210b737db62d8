//! A box against one edge. They are apart if one of three axes parts them: the box's two, or the edge's
//! normal.

use glam::Vec2;

use super::shape::{Convex, Impact, SMALLEST};
use super::wide::{Linear, Wide, ordered};

#[derive(Clone, Copy)]
pub(super) struct Rectangle {
    half: Wide,
    up: Wide,
}

/// The places along `axis` at which the box's centre leaves the box across the edge, ends excluded.
#[derive(Clone, Copy)]
struct Slab {
    axis: Wide,
    low: f64,
    high: f64,
}

/// A [`Slab`] as the motion sees it: `near` and `far` are measured the way that it goes.
#[derive(Clone, Copy)]
struct Approach {
    normal: Wide,
    near: f64,
    far: f64,
    speed: f64,
}

impl Rectangle {
    #[inline]
    pub fn new(half: Vec2, up: Vec2) -> Self {
        let half = Wide::new(ordered(half.x.into(), SMALLEST).1, ordered(half.y.into(), SMALLEST).1);
        Self { half, up: up.into() }
    }

    /// The edge's normal comes first, and so wins ties.
    #[inline]
    fn slabs(&self, start: Wide, end: Wide) -> [Slab; 3] {
        let slab = |axis, (low, high), reach: f64| Slab { axis, low: low - reach, high: high + reach };
        let normal = (end - start).outward();
        let line = start.dot(normal);
        [
            slab(normal, (line, line), self.half.dot(normal.abs())),
            slab(Wide::new(0.0, 1.0), ordered(start.y, end.y), self.half.y),
            slab(Wide::new(1.0, 0.0), ordered(start.x, end.x), self.half.x),
        ]
    }
}

impl Convex for Rectangle {
    #[inline]
    fn turn(&self) -> Linear {
        Linear { x: -self.up.outward(), y: -self.up }
    }

    #[inline]
    fn half(&self) -> Wide {
        self.half
    }

    #[inline]
    fn breadth(&self, motion: Wide) -> f64 {
        self.half.dot(motion.outward().abs())
    }

    #[inline]
    fn penetration(&self, start: Wide, end: Wide) -> Option<(Wide, f64)> {
        let slabs = self.slabs(start, end);
        if !slabs.iter().all(|slab| slab.low < 0.0 && slab.high > 0.0) {
            return None;
        }
        let [normal, vertical, horizontal] =
            slabs.map(|Slab { axis, low, high }| if high <= -low { (axis, high) } else { (-axis, -low) });
        let shorter = |best: (Wide, f64), other: (Wide, f64)| if other.1 < best.1 { other } else { best };
        Some(shorter(shorter((normal.0, normal.1 / normal.0.length()), vertical), horizontal))
    }

    #[inline]
    fn impact(&self, start: Wide, end: Wide, motion: Wide, horizon: f64) -> Option<Impact> {
        // The corridor has tried the box's axes and the motion's. Only the edge's is left to part them.
        let [across, vertical, horizontal] = self.slabs(start, end).map(|Slab { axis, low, high }| {
            let speed = motion.dot(axis);
            let sign = 1f64.copysign(speed);
            let (near, far) = ordered(low * sign, high * sign);
            Approach { normal: axis * -sign, near, far, speed: speed.abs() }
        });
        if (across.far <= 0.0)
            | (across.near > across.speed * horizon)
            | (across.speed == 0.0) & (across.near == 0.0)
        {
            return None;
        }
        let [first, second, third] = [across, vertical, horizontal].map(|axis| axis.near / axis.speed);
        let time = ordered(first, ordered(second, third).1).1;
        if time < 0.0 {
            return Self::impact_within(self.penetration(start, end)?.0, motion);
        }
        let normal = [horizontal.normal, vertical.normal, across.normal, across.normal]
            [usize::from(second == time) + 2 * usize::from(first == time)];
        Some(Impact { time, normal, glancing: (second == time) & (third == time), overlapping: false })
    }

    #[inline]
    fn contact(&self, start: Wide, end: Wide, normal: Wide) -> Wide {
        let Self { half, .. } = *self;
        if normal.x != 0.0 && normal.y != 0.0 {
            return Wide::new(half.x.copysign(-normal.x), half.y.copysign(-normal.y));
        }
        let clamp = |value: f64, limit: f64| ordered(ordered(value, limit).0, -limit).1;
        let within = |point: Wide| Wide::new(clamp(point.x, half.x), clamp(point.y, half.y));
        match (end - start).dot(normal) {
            0.0 => (within(start) + within(end)) * 0.5,
            rise => within(if rise > 0.0 { end } else { start }),
        }
    }
}
