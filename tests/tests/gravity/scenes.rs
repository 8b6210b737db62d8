//! Paths to be pulled by.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Vec3, vec3};
use vitakiln::LevelRecord;
use vitakiln_bake::gravity::{Field, Report, Source, bake};
use vitakiln_bake::write::{BlobBytes, Writer};
use zerocopy::FromZeros;

pub fn blob(field: &Field) -> (BlobBytes, Report) {
    let mut writer = Writer::default();
    writer.push(&[LevelRecord::new_zeroed()]);
    let report = bake(&mut writer, field).unwrap();
    (writer.finish().unwrap(), report)
}

pub fn paths(polylines: Vec<Vec<Vec3>>) -> Field {
    Field { sources: vec![Source::paths(polylines)], ..Field::default() }
}

pub fn curve(segments: usize, point: impl Fn(f32) -> Vec3) -> Vec<Vec3> {
    (0..=segments).map(|index| point(index as f32 / segments as f32)).collect()
}

pub fn round(angle: f32) -> Vec3 {
    vec3(angle.cos(), 0.0, angle.sin())
}

pub fn spiral(segments: usize) -> Vec<Vec3> {
    curve(segments, |share| round(share * 4.0 * TAU) * (6.0 + 24.0 * share))
}

pub fn in_cube(rng: &mut Rng) -> Vec3 {
    vec3(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0
}

/// A few crooked lines whose segments differ greatly in length, which fork and cross.
pub fn tangle(rng: &mut Rng) -> Vec<Vec<Vec3>> {
    let mut lines: Vec<Vec<Vec3>> = Vec::new();
    let (bend, flatten) = (rng.f32().powi(2) * 2.0, vec3(1.0, f32::from(rng.u8(..2)), 1.0));
    for _ in 0..rng.usize(1..4) {
        let fork = lines.last().filter(|_| rng.bool()).map(|line| line[rng.usize(..line.len())]);
        let mut line = vec![fork.unwrap_or(in_cube(rng) * flatten * 8.0)];
        let mut heading = in_cube(rng);
        for _ in 0..rng.usize(1..12) {
            heading = ((heading + in_cube(rng) * bend) * flatten).normalize();
            line.push(line[line.len() - 1] + heading * (0.01 + rng.f32().powi(3) * 6.0));
        }
        if rng.u8(..4) == 0 {
            line.push(line[0]);
        }
        lines.push(line);
    }
    lines
}
