//! Random queries on many levels, each with its edges for brute force.

use fastrand::Rng;
use glam::{Affine2, DAffine2, DVec2, Vec2, dvec2, vec2};
use vitakiln::Rect;
use vitakiln::collision::{Collider, Filter, Layers, Shape};

use crate::stage::brute::{self, Segment};
use crate::stage::{bake, between, direction, jumble};

pub const ALL: Filter = Filter::ALL;

/// A collider, the same edges for brute force, and the error that `f32` allows where they are.
pub struct Case<'a> {
    pub rng: Rng,
    pub collider: Collider<'a>,
    pub filter: Filter,
    pub edges: Vec<Segment>,
    bounds: Rect,
    pub tile: f32,
    pub tolerance: f64,
    /// Whether places and sizes are whole half tiles, so that things touch exactly.
    on_lattice: bool,
}

impl Case<'_> {
    fn snap(&self, vector: Vec2) -> Vec2 {
        if self.on_lattice { (vector / self.tile * 2.0).round() * self.tile / 2.0 } else { vector }
    }

    pub fn point(&mut self) -> Vec2 {
        let share = vec2(between(&mut self.rng, -0.2, 1.2), between(&mut self.rng, -0.2, 1.2));
        let corner = self.edges[self.rng.usize(..self.edges.len())].start.as_vec2();
        let near_corner = corner + direction(&mut self.rng) * self.tile * self.rng.f32() * 2.0;
        let point = if self.rng.bool() { near_corner } else { self.bounds.min + self.bounds.size() * share };
        self.snap(point)
    }

    pub fn motion(&mut self) -> Vec2 {
        let length = [0.6, 3.0, 60.0][self.rng.usize(..3)] * self.tile;
        let way = [direction(&mut self.rng), Vec2::X, Vec2::NEG_Y, Vec2::NEG_ONE]
            [self.rng.usize(..6).saturating_sub(2)];
        Some(self.snap(way * length)).filter(|&motion| motion != Vec2::ZERO).unwrap_or(Vec2::Y)
    }

    pub fn shape(&mut self) -> Shape {
        let (centre, half) = (self.point(), (vec2(self.rng.f32(), self.rng.f32()) + 0.3) * self.tile);
        let half = if self.on_lattice { self.snap(half) } else { half * 0.6 };
        let up = if self.on_lattice || self.rng.bool() { Vec2::NEG_Y } else { direction(&mut self.rng) };
        if self.rng.bool() { Shape::circle(centre, half.x) } else { Shape::Box { centre, half, up } }
    }

    pub fn touches(&self, shape: Shape, margin: f64, motion: DVec2) -> bool {
        self.edges.iter().any(|edge| edge.is_swept(shape, margin, motion))
    }

    pub fn is_on_an_edge(&self, point: Vec2) -> bool {
        self.edges.iter().any(|edge| edge.distance(point.as_dvec2()) <= self.tolerance)
    }
}

/// Runs `check` many times on levels that are tiny, large, far from the origin, sparse and transformed,
/// and requires it to say that it had something to check in a fair share of them.
pub fn on_many_levels(mut check: impl FnMut(&mut Case<'_>) -> bool) {
    let (mut runs, mut telling) = (0, 0);
    for seed in 0..48 {
        let mut rng = Rng::with_seed(seed);
        let (corner, tile, side) =
            [(0.0, 16.0, 24), (-2.0, 0.5, 6), (499_000.0, 35.0, 16), (-300.0, 128.0, 30)][seed as usize % 4];
        let (ragged, placed) = (seed / 4 % 3 != 0, seed / 4 % 3 == 2);
        let mut groups = jumble(&mut rng, dvec2(corner, -corner), tile, side, ragged);
        if seed >= 36 && !placed {
            groups[0] = groups[0].clone().block(-90_000.0, 70_000.0, -89_000.0, 70_016.0);
        }
        let scale = vec2(between(&mut rng, 0.5, 2.0) * if rng.bool() { -1.0 } else { 1.0 }, 0.7);
        let transform = Affine2::from_scale_angle_translation(scale, rng.f32() * 6.0, vec2(50.0, -9.0));
        let blob = bake(&[&groups]);
        let level = blob.open().unwrap().level;
        let (collision, map) = (level.collision(), level.collision().map());
        let collider = if placed { map.at(transform) } else { map };
        let mut edges =
            brute::segments(&groups, if placed { transform.as_daffine2() } else { DAffine2::IDENTITY });
        let filter = match seed % 5 {
            0 => Filter::SOLID,
            1 => ALL.on(!Layers::from(collision.layer("glass"))),
            _ => ALL,
        };
        edges.retain(|edge| !(seed % 5 == 0 && edge.one_way || seed % 5 == 1 && edge.group == 1));
        let bounds = collider.bounds().unwrap();
        let tolerance =
            (f64::from(bounds.min.abs().max(bounds.max.abs()).max_element()) + 60.0 * tile) * 4e-7;
        let mut case =
            Case { rng, collider, filter, edges, bounds, tile: tile as f32, tolerance, on_lattice: !ragged };
        for _ in 0..600 {
            runs += 1;
            telling += u32::from(check(&mut case));
        }
    }
    assert!(telling > runs / 10, "only {telling} of {runs} had anything to check");
}
