//! Small situations with known answers.

use std::f64::consts::PI;

use glam::{DVec2, IVec2, dvec2};
use vitakiln_bake::geometry::{
    CURVE_TOLERANCE, FillRule, MAX_COORDINATE, Region, Shapes, capsule, ellipse, to_steps, to_units,
};
use vitakiln_bake::scene::{Cell, Flip, TileGrid, TilePatch};

use crate::check::{Outline, block, checked_union, distance, shapes_of};

fn outline(points: &[(i32, i32)]) -> Outline {
    points.iter().map(|&point| IVec2::from(point).as_dvec2()).collect()
}

/// The holes in each polygon, the area, and the triangles.
fn summary(region: &Region) -> (Vec<usize>, f64, usize) {
    let holes = region.polygons.iter().map(|polygon| polygon.holes.len()).collect();
    (holes, region.area(), region.triangulate().corners.len())
}

fn union(outlines: &[Outline]) -> (Vec<usize>, f64, usize) {
    summary(&checked_union(&shapes_of(outlines)))
}

fn filled(rings: &[Outline], rule: FillRule) -> (Vec<usize>, f64, usize) {
    let mut shapes = Shapes::default();
    shapes.add_rings(rings, rule, 0).unwrap();
    summary(&checked_union(&shapes))
}

#[test]
fn blocks_that_lie_on_each_other_are_one_block() {
    for corner in [0.0, 0.3] {
        assert_eq!(union(&vec![block(corner, corner, 8.0, 8.0); 2]), (vec![0], 64.0, 2));
    }
}

#[test]
fn a_mirrored_shape_merges_with_a_plain_one() {
    let mut mirrored = block(4.0, 0.0, 8.0, 8.0);
    mirrored.reverse();
    assert_eq!(union(&[block(0.0, 0.0, 8.0, 8.0), mirrored]), (vec![0], 96.0, 2));
    let slopes = [outline(&[(0, 0), (8, 8), (0, 8)]), outline(&[(8, 0), (0, 8), (8, 8)])];
    assert_eq!(union(&slopes), (vec![0], 48.0, 3));
}

#[test]
fn edges_cancel_where_they_overlap_in_part() {
    let row = [block(0.0, 0.0, 8.0, 4.0), block(0.0, 4.0, 3.0, 4.0), block(3.0, 4.0, 5.0, 4.0)];
    assert_eq!(union(&row), (vec![0], 64.0, 2));
    let slopes = [&[(0, 0), (8, 8), (0, 8)], &[(0, 0), (8, 0), (3, 3)], &[(3, 3), (8, 0), (8, 8)]];
    assert_eq!(union(&slopes.map(|points| outline(points))), (vec![0], 64.0, 2));
}

#[test]
fn a_hole_may_touch_its_outline() {
    let square = block(0.0, 0.0, 8.0, 8.0);
    let at_corner = outline(&[(0, 0), (4, 2), (2, 4)]);
    assert_eq!(filled(&[square.clone(), at_corner], FillRule::EvenOdd), (vec![1], 58.0, 5));
    for mid_edge in [[(4, 0), (6, 4), (2, 4)], [(0, 4), (4, 2), (4, 6)], [(4, 8), (6, 4), (2, 4)]] {
        assert_eq!(filled(&[square.clone(), outline(&mid_edge)], FillRule::EvenOdd), (vec![1], 56.0, 6));
    }
}

#[test]
fn islands_nest_in_holes_to_any_depth() {
    let rings: Vec<_> =
        (1..=9).map(f64::from).map(|half| block(-half, -half, 2.0 * half, 2.0 * half)).collect();
    assert_eq!(filled(&rings, FillRule::EvenOdd), (vec![1, 1, 1, 1, 0], 180.0, 34));
    assert_eq!(filled(&rings, FillRule::NonZero), (vec![0], 324.0, 2));
}

#[test]
fn blocks_that_meet_at_a_corner_stay_apart() {
    assert_eq!(union(&[block(0.0, 0.0, 4.0, 4.0), block(4.0, 4.0, 4.0, 4.0)]), (vec![0, 0], 32.0, 4));
}

#[test]
fn a_polygon_that_crosses_itself_is_filled_even_odd() {
    assert_eq!(union(&[outline(&[(0, 0), (8, 8), (8, 0), (0, 8)])]), (vec![0, 0], 32.0, 2));
    let star: Outline = (0..5).map(|tip| DVec2::from_angle(f64::from(tip) * 0.8 * PI) * 100.0).collect();
    assert_eq!(union(std::slice::from_ref(&star)).0, [0; 5]);
    assert_eq!(filled(&[star], FillRule::NonZero).0, [0]);
}

#[test]
fn shapes_with_no_area_are_left_out() {
    let flat = [vec![], outline(&[(1, 1)]), outline(&[(0, 0), (4, 4), (8, 8)]), block(0.0, 0.0, 0.001, 9.0)];
    let shapes = shapes_of(&flat);
    assert_eq!((shapes.is_empty(), shapes.len(), shapes.union().unwrap().bounds()), (true, 0, None));
}

#[test]
fn coordinates_are_checked_and_may_reach_the_limit() {
    for (value, text) in [(f64::NAN, "NaN"), (f64::NEG_INFINITY, "-inf"), (524_288.5, "524288.5")] {
        let mut shapes = shapes_of(&[block(0.0, 0.0, 1.0, 1.0)]);
        let error = shapes.add_polygon(&[DVec2::ZERO, DVec2::X, dvec2(0.0, value)], 0).unwrap_err();
        assert_eq!(error.problem, format!("the coordinate {text} is not between -524288 and 524288"));
        shapes.add_polygon(&block(1.0, 0.0, 1.0, 1.0), 0).unwrap();
        assert_eq!(summary(&shapes.union().unwrap()), (vec![0], 2.0, 2));
    }
    assert_eq!(to_steps(dvec2(-1.5, 1.5) / 32.0).unwrap(), IVec2::new(-1, 2));
    let far = MAX_COORDINATE as i32;
    let halves = [[(-far, -far), (far, far), (-far, far)], [(far, -far), (far, far), (-far, far)]];
    assert_eq!(union(&halves.map(|half| outline(&half))), (vec![0], 3.0 * MAX_COORDINATE.powi(2), 3));
}

#[test]
fn rounding_opens_no_crack_but_a_real_gap_stays() {
    let floor = block(0.0, 10.017, 100.0, 10.0);
    let region = checked_union(&shapes_of(&[floor, block(20.0, 0.0, 10.0, 10.014)]));
    assert_eq!((region.polygons.len(), region.vertex_count()), (1, 8));
    assert_eq!(union(&[block(0.0, 10.1, 100.0, 10.0), block(20.0, 0.0, 10.0, 10.01)]).0, [0, 0]);
    assert_eq!(union(&[block(0.0, 10.031_25, 100.0, 10.0), block(20.0, 0.0, 10.0, 10.0)]).0, [0, 0]);
}

#[test]
fn a_hairline_wall_is_not_welded_away() {
    let wall = vec![dvec2(0.0, 0.0), dvec2(100.0, 50.0), dvec2(100.0, 50.03), dvec2(0.0, 0.03)];
    let region = checked_union(&shapes_of(&[wall, block(-4.0, -4.0, 4.0, 8.0)]));
    assert_eq!(region.bounds().unwrap().1, to_steps(dvec2(100.0, 50.03)).unwrap());
}

fn full_grid(cell: DVec2, columns: usize, rows: usize) -> TileGrid {
    let cells = vec![Cell::new(0, Flip::default()); columns * rows];
    TileGrid {
        cell,
        reversed: [false; 2],
        patches: vec![TilePatch { corner: IVec2::splat(-3), columns, cells }],
    }
}

#[test]
fn a_grid_counts_every_tile_and_has_no_cracks_at_any_size() {
    for side in [16.0, 10.01, 1.0 / 3.0] {
        let mut shapes = Shapes::default();
        let stamp = |_| Ok(shapes_of(&[block(0.0, 0.0, side, side)]));
        shapes.add_grid(&full_grid(DVec2::splat(side), 20, 10), dvec2(0.3, -0.7), stamp).unwrap();
        assert_eq!((shapes.len(), shapes.vertex_count(), shapes.triangle_count()), (200, 800, 400));
        let (holes, _, triangles) = summary(&checked_union(&shapes));
        assert_eq!((holes, triangles), (vec![0], 2), "cells of {side}");
    }
}

#[test]
fn a_grid_that_reaches_too_far_is_refused() {
    let stamp = |_| Ok(shapes_of(&[block(0.0, 0.0, 1024.0, 1024.0)]));
    let error = Shapes::default().add_grid(&full_grid(DVec2::splat(1024.0), 600, 1), DVec2::ZERO, stamp);
    assert_eq!(error.unwrap_err().problem, "the coordinate 611328 is not between -524288 and 524288");
}

#[test]
fn a_tag_changes_along_a_straight_edge_and_the_last_shape_wins() {
    let mut shapes = Shapes::default();
    for (x, width, tag) in [(0.0, 10.0, 1), (10.0, 10.0, 2), (4.0, 2.0, 3), (14.0, 2.0, 2)] {
        shapes.add_polygon(&block(x, 0.0, width, 4.0), tag).unwrap();
    }
    let rings = shapes.tag_edges(&shapes.union().unwrap());
    let mut ring: Vec<_> =
        rings[0].iter().map(|&(point, tag)| (to_units(point).as_ivec2().into(), tag)).collect();
    let first = ring.iter().position(|corner| corner.0 == (0, 0)).unwrap();
    ring.rotate_left(first);
    let top = [((0, 0), 1), ((4, 0), 3), ((6, 0), 1), ((10, 0), 2), ((20, 0), 2)];
    let bottom = [((20, 4), 2), ((10, 4), 1), ((6, 4), 3), ((4, 4), 1), ((0, 4), 1)];
    assert_eq!(ring, [top, bottom].concat());
}

#[test]
fn curves_fill_their_rectangle_to_the_tolerance() {
    for size in [dvec2(16.0, 16.0), dvec2(300.0, 40.0), dvec2(24.0, 90.0)] {
        let radius = size.min_element() / 2.0;
        let curves = [
            (ellipse(size, CURVE_TOLERANCE), size / 2.0, PI * size.element_product() / 4.0),
            (
                capsule(size, CURVE_TOLERANCE),
                DVec2::splat(radius),
                size.element_product() - (4.0 - PI) * radius * radius,
            ),
        ];
        for (points, radii, area) in curves {
            let points = [points];
            for direction in (0..1000).map(|step| DVec2::from_angle(f64::from(step) * PI / 500.0)) {
                let on_curve = size / 2.0 + (size / 2.0 - radii) * direction.signum() + radii * direction;
                assert!(distance(&points, on_curve) <= CURVE_TOLERANCE);
            }
            let region = checked_union(&shapes_of(&points));
            assert_eq!(region.bounds(), Some((IVec2::ZERO, to_steps(size).unwrap())));
            assert!((region.area() / area - 1.0).abs() < 0.006, "{} for {area}", region.area());
        }
    }
}
