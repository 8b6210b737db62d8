//! Rays that go straight down.

use glam::Vec3;

use super::format::{Headroom, Node};
use super::index::Probe;
use super::sight::Sight;
use crate::lanes::{Lanes, Number};

/// A ray from this point along -Y, which needs no arithmetic to flatten a vertex or to test a box.
#[derive(Clone, Copy)]
pub(super) struct Plumb(pub Vec3);

impl Sight for Plumb {
    #[inline(always)]
    fn origin(&self) -> Vec3 {
        self.0
    }

    #[inline(always)]
    fn direction(&self) -> Vec3 {
        Vec3::NEG_Y
    }

    #[inline(always)]
    fn flatten<T: Number>(&self, vertex: &[T; 3]) -> [T; 2] {
        [vertex[2] - self.0.z.into(), vertex[0] - self.0.x.into()]
    }

    #[inline(always)]
    fn level(&self, vertex: &[f32; 3]) -> f32 {
        vertex[1]
    }

    #[inline(always)]
    fn distance(&self, level: f32) -> f32 {
        self.0.y - level
    }

    #[inline(always)]
    fn point(&self, level: f32) -> Vec3 {
        self.0.with_y(level)
    }

    #[inline(always)]
    fn is_within(&self, headroom: Headroom) -> bool {
        headroom.spread == 0 || headroom.spreads_to(Vec3::NEG_Y)
    }

    #[inline(always)]
    fn probe(&self, from: f32) -> impl Probe {
        PlumbLine { origin: self.0, top: self.0.y - from }
    }
}

struct PlumbLine {
    origin: Vec3,
    top: f32,
}

impl Probe for PlumbLine {
    const LOOKS_AHEAD: bool = false;

    #[inline(always)]
    fn enter(&self, node: &Node, limit: f32) -> (Lanes, u32) {
        let ([x, y, z], origin) = (&node.sides, self.origin);
        let within = |&[least, greatest]: &[[f32; 4]; 2], value: f32| {
            Lanes::new(least).le(value.into()) & Lanes::splat(value).le(Lanes::new(greatest))
        };
        let times = Lanes::splat(origin.y) - Lanes::new(y[1]);
        let in_time = Lanes::new(y[0]).le(self.top.into()) & times.le(limit.into());
        (times, (within(x, origin.x) & within(z, origin.z) & in_time).bits())
    }
}
