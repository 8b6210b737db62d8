//! Small levels for the collision and mover tests, and slow, plain answers to check against.
#![allow(dead_code, reason = "each test program uses its own share")]

pub mod brute;
pub mod play;

use fastrand::Rng;
use glam::{DVec2, Vec2, dvec2};
use vitakiln_bake::collision::{Colliders, Part};
use vitakiln_bake::geometry::{Shapes, Tag};
use vitakiln_bake::select::Surface;
use vitakiln_bake::write::{BlobBytes, Writer};

/// Floats that arithmetic goes wrong on, and a few that it does not.
pub const WILD: [f32; 14] = [
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::MAX,
    f32::MIN,
    1e-44,
    -1e-30,
    0.0,
    -0.0,
    1e20,
    -3e9,
    1.0,
    40.0,
    -7.5,
];

/// Shapes that are on one layer of one collider.
#[derive(Clone)]
pub struct Group {
    pub layer: &'static str,
    pub one_way: bool,
    pub shapes: Shapes,
    pub surfaces: Vec<Surface>,
}

impl Group {
    pub fn on(layer: &'static str) -> Self {
        Self { layer, one_way: false, shapes: Shapes::default(), surfaces: Vec::new() }
    }

    pub fn solid() -> Self {
        Self::on("solid")
    }

    pub fn one_way() -> Self {
        Self { one_way: true, ..Self::solid() }
    }

    pub fn polygon_of(mut self, material: Tag, points: &[impl Into<DVec2> + Copy]) -> Self {
        self.shapes.add_polygon(&vectors(points), material).unwrap();
        self
    }

    pub fn polygon(self, points: &[impl Into<DVec2> + Copy]) -> Self {
        self.polygon_of(0, points)
    }

    pub fn block_of(self, material: Tag, [left, top, right, bottom]: [f64; 4]) -> Self {
        self.polygon_of(material, &[(left, top), (right, top), (right, bottom), (left, bottom)])
    }

    pub fn block(self, left: f64, top: f64, right: f64, bottom: f64) -> Self {
        self.block_of(0, [left, top, right, bottom])
    }

    pub fn line(mut self, points: &[impl Into<DVec2> + Copy]) -> Self {
        self.surfaces.push(Surface { points: vectors(points), material: 2 });
        self
    }

    pub fn part(&self) -> Part<'_> {
        let rings = self.shapes.tag_edges(&self.shapes.union().unwrap());
        Part { layer: self.layer, one_way: self.one_way, rings, surfaces: &self.surfaces }
    }
}

fn vectors(points: &[impl Into<DVec2> + Copy]) -> Vec<DVec2> {
    points.iter().map(|&point| point.into()).collect()
}

/// A level with a collider for each slice of groups. The first is the map.
pub fn bake(colliders: &[&[Group]]) -> BlobBytes {
    bake_with(|writer, builder| {
        for groups in colliders {
            builder.add(writer, &groups.iter().map(Group::part).collect::<Vec<_>>(), DVec2::ZERO).unwrap();
        }
    })
}

/// A level with nothing but the colliders that `fill` adds.
pub fn bake_with(fill: impl FnOnce(&mut Writer, &mut Colliders<'_>)) -> BlobBytes {
    let mut writer = Writer::default();
    let materials: Vec<_> =
        ["stone", "ice", "wood"].into_iter().cycle().take(256).map(String::from).collect();
    let mut builder = Colliders::new(&materials);
    fill(&mut writer, &mut builder);
    builder.finish(&mut writer);
    writer.push(&[<vitakiln::LevelRecord as zerocopy::FromZeros>::new_zeroed()]);
    writer.finish().unwrap()
}

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + rng.f32() * (high - low)
}

pub fn direction(rng: &mut Rng) -> Vec2 {
    Vec2::from_angle(rng.f32() * std::f32::consts::TAU)
}

pub fn wild(rng: &mut Rng) -> f32 {
    WILD[rng.usize(..WILD.len())]
}

pub fn wild_vector(rng: &mut Rng) -> Vec2 {
    Vec2::new(wild(rng), wild(rng))
}

/// Blocks, slopes and lines, `side` tiles across from `corner`, on two layers with one-way shapes. With
/// `ragged` there are also turned shapes off the tiles' grid, a dense clump, and long slivers.
pub fn jumble(rng: &mut Rng, corner: DVec2, tile: f64, side: u32, ragged: bool) -> Vec<Group> {
    let mut groups = [Group::solid(), Group::on("glass"), Group::one_way()];
    let mut add = |index: usize, edit: &dyn Fn(Group) -> Group| {
        groups[index] = edit(std::mem::replace(&mut groups[index], Group::solid()));
    };
    for _ in 0..side * side / 5 {
        let place = corner + dvec2(rng.u32(..side).into(), rng.u32(..side).into()) * tile;
        let size = dvec2(rng.u32(1..4).into(), rng.u32(1..3).into()) * tile;
        let mut points = vec![place, place + size * DVec2::X, place + size, place + size * DVec2::Y];
        let (group, material) = ([0, 0, 0, 0, 1, 2][rng.usize(..6)], rng.u16(..3));
        let kind = rng.u32(..if ragged { 12 } else { 8 });
        if kind >= 8 {
            let turn = direction(rng).as_dvec2();
            points.iter_mut().for_each(|point| *point = place + turn.rotate(*point - place));
        }
        if kind.is_multiple_of(4) || kind == 7 || kind == 11 {
            points.remove(rng.usize(..4));
        }
        let is_line = kind == 7 || kind == 11;
        add(group, &|group| if is_line { group.line(&points) } else { group.polygon_of(material, &points) });
    }
    if ragged {
        let span = f64::from(side) * tile;
        let mut anywhere = || corner + dvec2(rng.f64(), rng.f64()) * span;
        let (clump, from, to) = (anywhere(), anywhere(), anywhere());
        add(0, &|group| group.polygon(&[from, to, to + tile / 4.0]));
        let spike = |index: u32| {
            clump + DVec2::from_angle(f64::from(index) * 0.0314) * tile * (1.0 + f64::from(index % 2) * 0.3)
        };
        add(1, &|group| group.polygon(&(0..200).map(spike).collect::<Vec<_>>()));
    }
    groups.into()
}
