//! Seeded random levels, against point sampling.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::{DAffine2, DVec2, IVec2, dvec2};
use vitakiln_bake::geometry::{CURVE_TOLERANCE, FillRule, Region, Shapes, Tag, ellipse, to_units};
use vitakiln_bake::scene::{Cell, Flip, TileGrid, TilePatch};

use crate::check::{Outline, block, checked_union, distance, edges, rings_in_units, shapes_of, winding};

const TOLERANCE: f64 = 1.0 / 16.0;

/// More rounds than usual, for a longer search: `KILN_ROUNDS=100` multiplies them by a hundred.
fn seeds(count: u64) -> impl Iterator<Item = (u64, Rng)> {
    let times = std::env::var("KILN_ROUNDS").map_or(1, |times| times.parse().unwrap());
    (0..count * times).map(|seed| (seed, Rng::with_seed(seed)))
}

fn anywhere(random: &mut Rng, side: f64) -> DVec2 {
    dvec2(random.f64(), random.f64()) * side
}

fn on_lattice(random: &mut Rng, side: u8) -> DVec2 {
    dvec2(random.u8(0..=side).into(), random.u8(0..=side).into())
}

/// `kinds` allows blocks, then slopes, then any triangles, then any polygons.
fn lattice_shape(random: &mut Rng, side: u8, kinds: u8) -> Outline {
    let (corner, size) = (on_lattice(random, side), on_lattice(random, 2) + 1.0);
    let mut points = block(corner.x, corner.y, size.x, size.y);
    match random.u8(0..kinds) {
        0 => {}
        1 => _ = points.remove(random.usize(0..4)),
        2 => points = (0..3).map(|_| on_lattice(random, side)).collect(),
        _ => points = (0..random.u8(4..9)).map(|_| on_lattice(random, side)).collect(),
    }
    if random.bool() {
        points.reverse();
    }
    points
}

fn free_shape(random: &mut Rng, side: f64) -> Outline {
    let size = anywhere(random, 30.0) + 1.0;
    let points = match random.u8(0..4) {
        0 => return lattice_shape(random, (side / 8.0) as u8, 2).iter().map(|point| point * 8.0).collect(),
        1 => ellipse(size, CURVE_TOLERANCE),
        2 => block(0.0, 0.0, size.x, size.y),
        _ => (0..random.u8(3..7)).map(|_| anywhere(random, 30.0)).collect(),
    };
    let placement = DAffine2::from_angle_translation(random.f64() * TAU, anywhere(random, side));
    points.iter().map(|&point| placement.transform_point2(point)).collect()
}

/// The region's edges are near the source's, and away from those it covers just what `is_solid` says.
fn compare(seed: u64, region: &Region, source: &[Outline], side: f64, is_solid: impl Fn(DVec2) -> bool) {
    let (rings, mut random) = (rings_in_units(region), Rng::with_seed(seed));
    let mut samples: Vec<_> = (0..100).map(|_| anywhere(&mut random, side)).collect();
    for (start, end) in rings.iter().flat_map(|ring| edges(ring)) {
        let middle = start.midpoint(end);
        let strayed = distance(source, start).max(distance(source, middle));
        assert!(strayed <= TOLERANCE, "seed {seed}: the edge from {start} strays by {strayed}");
        samples.push(middle + (anywhere(&mut random, 2.0) - 1.0) * 0.3);
    }
    for point in samples {
        let found: i32 = rings.iter().map(|ring| winding(ring, point)).sum();
        let agrees = found == i32::from(is_solid(point)) || distance(source, point) <= TOLERANCE;
        assert!(agrees && matches!(found, 0 | 1), "seed {seed}: the winding at {point} is {found}");
    }
}

fn compare_union(seed: u64, shapes: &Shapes, source: &[Outline], side: f64) {
    let is_solid = |point| source.iter().any(|outline| winding(outline, point) % 2 != 0);
    compare(seed, &checked_union(shapes), source, side, is_solid);
}

#[test]
fn lattice_shapes_match_sampling() {
    for (seed, mut random) in seeds(3000) {
        let (side, kinds, scale) =
            (random.u8(2..9), random.u8(1..=4), [1.0, 16.0, 1.0 / 32.0][seed as usize % 3]);
        let shape = |_| lattice_shape(&mut random, side, kinds).iter().map(|point| point * scale).collect();
        let source: Vec<_> = (0..1 + seed % 11).map(shape).collect();
        compare_union(seed, &shapes_of(&source), &source, f64::from(side + 3) * scale);
    }
}

#[test]
fn free_shapes_match_sampling() {
    for (seed, mut random) in seeds(300) {
        let source: Vec<_> = (0..2 + seed % 20).map(|_| free_shape(&mut random, 64.0)).collect();
        compare_union(seed, &shapes_of(&source), &source, 64.0);
    }
}

/// Long edges that nearly coincide cross again each time that a crossing is rounded.
#[test]
fn tangles_of_nearly_equal_shapes_match_sampling() {
    for (seed, mut random) in seeds(100) {
        let (first, noise) = (free_shape(&mut random, 8.0), [0.02, 0.1, 0.5][seed as usize % 3]);
        let mut copy = |_| first.iter().map(|point| point + anywhere(&mut random, noise)).collect();
        let source: Vec<_> = (0..12).map(&mut copy).collect();
        compare_union(seed, &shapes_of(&source), &source, 40.0);
    }
}

#[test]
fn rings_are_filled_by_their_rule() {
    for (seed, mut random) in seeds(1000) {
        let kinds = random.u8(1..=4);
        let rings: Vec<_> = (0..1 + seed % 5).map(|_| lattice_shape(&mut random, 5, kinds)).collect();
        let rule = if random.bool() { FillRule::EvenOdd } else { FillRule::NonZero };
        let mut shapes = Shapes::default();
        shapes.add_rings(&rings, rule, 0).unwrap();
        compare(seed, &checked_union(&shapes), &rings, 8.0, |point| {
            let total: i32 = rings.iter().map(|ring| winding(ring, point)).sum();
            if rule == FillRule::EvenOdd { total % 2 != 0 } else { total != 0 }
        });
    }
}

fn noise(random: &mut Rng, side: usize, kinds: usize, solid: f64) -> TileGrid {
    let cell = |_| {
        if random.f64() < solid { Cell::new(random.usize(0..kinds), Flip::default()) } else { Cell::EMPTY }
    };
    let patch = TilePatch { corner: IVec2::ZERO, columns: side, cells: (0..side * side).map(cell).collect() };
    TileGrid { cell: DVec2::splat(2.0), reversed: [false; 2], patches: vec![patch] }
}

#[test]
fn grids_match_their_tiles_placed_one_by_one() {
    for (seed, mut random) in seeds(150) {
        let square = block(0.0, 0.0, 2.0, 2.0);
        let mut stamps =
            vec![vec![square.clone()], vec![], vec![square[..3].to_vec()], vec![square[1..].to_vec()]];
        stamps.push(vec![block(0.0, 1.0, 2.0, 1.0), block(0.5, 0.0, 1.0, 2.0)]);
        stamps.push(vec![lattice_shape(&mut random, 2, 4), lattice_shape(&mut random, 2, 2)]);
        stamps.push(vec![ellipse(DVec2::splat(2.0), CURVE_TOLERANCE)]);
        let side = if seed % 10 == 0 { 24 } else { 9 };
        let (grid, offset) =
            (noise(&mut random, side, 1 + seed as usize % 7, 0.7), on_lattice(&mut random, 9) / 8.0);
        let (mut shapes, mut asked, mut source) = (Shapes::default(), Vec::new(), Vec::new());
        let stamp = |cell: Cell| {
            assert!(!asked.contains(&cell));
            asked.push(cell);
            Ok(shapes_of(&stamps[cell.get().unwrap().0]))
        };
        shapes.add_grid(&grid, offset, stamp).unwrap();
        for (index, cell) in grid.patches[0].cells.iter().enumerate() {
            let corner = offset + dvec2((index % side) as f64, (index / side) as f64) * 2.0;
            let outlines = cell.get().into_iter().flat_map(|(tile, _)| &stamps[tile]);
            source.extend(
                outlines.map(|outline| outline.iter().map(|point| point + corner).collect::<Outline>()),
            );
        }
        assert_eq!(shapes.triangle_count(), shapes_of(&source).triangle_count());
        source.push(free_shape(&mut random, 16.0));
        if seed % 4 == 0 {
            shapes.add_polygon(&source[source.len() - 1], 0).unwrap();
        } else {
            source.pop();
        }
        compare_union(seed, &shapes, &source, 2.0 * side as f64);
    }
}

#[test]
fn a_map_full_of_holes_gets_its_exact_area_in_local_triangles() {
    let grid = noise(&mut Rng::with_seed(1), 200, 1, 0.8);
    let mut shapes = Shapes::default();
    shapes.add_grid(&grid, DVec2::ZERO, |_| Ok(shapes_of(&[block(0.0, 0.0, 2.0, 2.0)]))).unwrap();
    let region = checked_union(&shapes);
    let tiles = grid.patches[0].cells.iter().filter(|&&cell| cell != Cell::EMPTY).count();
    assert_eq!(region.area(), 4.0 * tiles as f64);
    assert!(region.polygons.iter().any(|polygon| polygon.holes.len() > 4000));
    let triangles = region.triangulate();
    let is_long =
        |corners: &[IVec2; 3]| edges(corners).any(|(start, end)| to_units(end - start).length() > 20.0);
    assert!(triangles.iter().filter(is_long).count() < triangles.corners.len() / 200);

    let mut again = Shapes::default();
    again.add_triangles(&triangles, 0);
    again.add_region(&region, 0);
    assert_eq!(again.union().unwrap(), region);
}

#[test]
fn rotated_walls_of_bricks_have_no_cracks() {
    for (seed, mut random) in seeds(400) {
        let placement = DAffine2::from_angle_translation(random.f64() * TAU, anywhere(&mut random, 100.0));
        let place =
            |outline: Outline| outline.iter().map(|&point| placement.transform_point2(point)).collect();
        let mut bricks = Vec::new();
        for row in 0..4 {
            let mut left = 0;
            while left < 12 {
                let width = random.u8(1..=6).min(12 - left);
                bricks.push(place(block(
                    f64::from(left) * 8.0,
                    f64::from(row) * 8.0,
                    f64::from(width) * 8.0,
                    8.0,
                )));
                left += width;
            }
        }
        let rings = rings_in_units(&checked_union(&shapes_of(&bricks)));
        let wall = [place(block(0.0, 0.0, 96.0, 32.0))];
        assert_eq!(rings.len(), 1, "seed {seed}");
        assert!(rings[0].iter().all(|&point| distance(&wall, point) <= TOLERANCE), "seed {seed}");
    }
}

#[test]
fn each_edge_has_the_tag_of_the_last_shape_that_it_lies_on() {
    for (seed, mut random) in seeds(400) {
        let mut shape = |_| match seed % 2 {
            0 => lattice_shape(&mut random, 5, 2).iter().map(|point| point * 8.0).collect(),
            _ => free_shape(&mut random, 40.0),
        };
        let source: Vec<Outline> = (0..8).map(&mut shape).collect();
        let mut shapes = Shapes::default();
        (0..).zip(&source).for_each(|(tag, outline)| shapes.add_polygon(outline, tag).unwrap());
        let region = shapes.union().unwrap();
        let rings = shapes.tag_edges(&region);
        assert_eq!(rings.len(), region.rings().count());
        for ((start, tag), (end, _)) in rings.iter().flat_map(|ring| edges(ring)) {
            let (start, end) = (to_units(start), to_units(end));
            let gap = |tag: Tag, point| distance(&source[tag as usize..][..1], point);
            let point = start.lerp(end, 0.4137);
            assert!(
                start != end && (gap(tag, point) < 0.1 || start.distance(end) < 0.2),
                "seed {seed}: at {point}"
            );
            if seed % 2 == 0 && start.distance(end) > 1.0 {
                assert!((tag + 1..8).all(|later| gap(later, point) > 1e-9), "seed {seed}: at {point}");
            }
        }
    }
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    let mut random = Rng::with_seed(7);
    let mut shapes = Shapes::default();
    (0..3000).for_each(|index| shapes.add_polygon(&free_shape(&mut random, 1800.0), index % 3).unwrap());
    let [one, many] = [1, 5].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let region = shapes.union().unwrap();
            (region.triangulate(), shapes.tag_edges(&region), region)
        })
    });
    assert!(one.2.polygons.len() > 1000 && one == many);
}
