//! Paths that were saved as thin meshes.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Vec3, vec3};
use vitakiln_bake::gravity::collapse_ribbon;

use crate::scenes::{curve, in_cube, spiral};

/// A ribbon of unshared, slightly misplaced vertices, with `rows` of quads that are cut either way.
fn loft(line: &[Vec3], offset: Vec3, rows: usize, rng: &mut Rng) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let mut positions = Vec::new();
    for (&[from, to], row) in line.array_windows().flat_map(|ends| (0..rows).map(move |row| (ends, row))) {
        let [low, high] = [row, row + 1].map(|row| offset * row as f32 / rows as f32);
        let mut quad = [from + low, to + low, to + high, from + high];
        quad.rotate_left(rng.usize(..4));
        positions
            .extend([0, 1, 2, 0, 2, 3].map(|corner| quad[corner] + in_cube(rng) * offset.length() * 1e-3));
    }
    let mut triangles: Vec<_> =
        (0..positions.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
    rng.shuffle(&mut triangles);
    (positions, triangles)
}

#[test]
fn a_ribbon_collapses_to_its_upper_side() {
    let rng = &mut Rng::with_seed(8);
    let upright_loop = curve(64, |share| vec3((share * TAU).sin(), -(share * TAU).cos(), 0.0) * 5.0);
    let turns_vertical =
        vec![Vec3::ZERO, Vec3::X, vec3(1.0, 0.7, 0.0), vec3(1.0, 3.0, 0.0), vec3(2.0, 3.0, 1.0)];
    for line in [spiral(90), upright_loop, turns_vertical] {
        for (scale, shift, rows) in [(1.0, 0.0, 1), (1.0, 0.0, 3), (0.01, 0.0, 2), (1.0, 5000.0, 1)] {
            let line: Vec<_> = line.iter().map(|point| point * scale + shift).collect();
            let offset = Vec3::Y * 0.1 * scale;
            let (positions, triangles) = loft(&line, offset, rows, rng);
            let found = collapse_ribbon(&positions, &triangles, offset).unwrap();
            assert_eq!((found.len(), found[0].len()), (1, line.len()));
            let is_found =
                |point: &Vec3| found[0].iter().any(|found| found.distance(point + offset) < 2e-3 * scale);
            assert!(line.iter().all(is_found));
        }
    }
}

#[test]
fn a_mesh_that_is_no_ribbon_is_refused() {
    let offset = Vec3::Y * 0.1;
    let error = |positions: &[Vec3], faces: &[[u32; 3]]| {
        collapse_ribbon(positions, faces, offset).unwrap_err().problem
    };
    let (positions, triangles) = loft(&spiral(20), offset * 3.0, 1, &mut Rng::with_seed(9));
    assert!(error(&positions, &triangles).ends_with("no edge has such a copy"));
    let slab = [Vec3::ZERO, Vec3::X, Vec3::Z, offset, Vec3::X + offset, Vec3::Z + offset];
    assert!(error(&slab, &[[0, 1, 2], [3, 4, 5]]).contains("is not between an edge and its copy"));
    assert_eq!(error(&slab, &[[0, 1, 6]]), "a face uses vertex 6, and there are 6");
}
