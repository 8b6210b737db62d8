//! Corners, seams, overlaps and one-way shapes, where the answer is known exactly.

use fastrand::Rng;
use glam::{DVec2, Vec2, vec2};
use vitakiln::Rect;
use vitakiln::collision::{Filter, Shape};

use crate::cases::ALL;
use crate::stage::{Group, bake, direction};

#[test]
fn no_ray_slips_out_between_two_edges() {
    let mut rng = Rng::with_seed(1);
    for middle in [0.0, 400_000.0] {
        let corner =
            |index: u32| middle + DVec2::from_angle(f64::from(index) * 0.01256) * (200.0 + 90.0 * rng.f64());
        let blob = bake(&[&[Group::solid().polygon(&(0..500).map(corner).collect::<Vec<_>>())]]);
        let level = blob.open().unwrap().level;
        let map = level.collision().map();
        for target in map.chains().flat_map(|chain| chain.points()) {
            let inside = middle as f32 + direction(&mut rng) * 50.0;
            for origin in [inside, inside.round()] {
                assert!(map.ray(origin, target - origin, f32::INFINITY, ALL).unwrap().leaving);
            }
        }
    }
}

#[test]
fn rays_start_anywhere() {
    let blob = bake(&[&[Group::solid().block(0.0, 0.0, 16.0, 16.0)]]);
    let level = blob.open().unwrap().level;
    let ray = |origin, way| {
        let hit = level.collision().map().ray(origin, way, f32::INFINITY, ALL)?;
        Some((hit.point, hit.normal, hit.leaving))
    };
    let top = Some((vec2(4.0, 0.0), Vec2::NEG_Y, false));
    assert_eq!(ray(vec2(4.0, -1e9), vec2(0.0, 1e-30)), top);
    assert_eq!(ray(vec2(4.0, -1.0), vec2(0.0, 1e30)), top);
    assert_eq!(ray(vec2(4.0, 0.0), Vec2::Y), top);
    assert_eq!(ray(vec2(4.0, 0.0), Vec2::NEG_Y), None);
    assert_eq!(ray(vec2(4.0, 8.0), Vec2::X), Some((vec2(16.0, 8.0), Vec2::NEG_X, true)));
    assert_eq!(ray(vec2(-3.0, 3.0), vec2(1.0, -1.0)), Some((Vec2::ZERO, Vec2::NEG_X, false)));
    assert_eq!(ray(vec2(4.0, 8.0), Vec2::ZERO), None);
}

#[test]
fn seams_neither_snag_a_box_nor_kick_a_ball() {
    // Changes of material leave vertices in the floor, and changes of layer leave whole walls in it.
    let tiles = |layer, first: u16| {
        (first..first + 40).fold(Group::on(layer), |group, tile| {
            group.block_of(tile % 2, [f64::from(tile) * 16.0, 0.0, f64::from(tile + 1) * 16.0, 16.0])
        })
    };
    let blob = bake(&[&[tiles("solid", 0), tiles("glass", 40)]]);
    let level = blob.open().unwrap().level;
    let map = level.collision().map();
    let half = Vec2::splat(4.0);
    for (from, motion) in [(4.0, 1200.0), (1200.0, -1190.0)] {
        assert_eq!(map.sweep_box(vec2(from, -4.0), half, vec2(motion, 0.0), ALL), None);
        assert_eq!(map.sweep_circle(vec2(from, -4.0), 4.0, vec2(motion, 0.0), ALL), None);
    }
    for seam in 1..80 {
        for offset in [0.0, 1e-3, -1e-3, 4.0, -4.0] {
            let x = seam as f32 * 16.0 + offset;
            let ball = map.sweep_circle(vec2(x, -20.0), 4.0, vec2(0.0, 32.0), ALL).unwrap();
            assert_eq!((ball.normal, ball.fraction), (Vec2::NEG_Y, 0.5), "{x}");
            for push in [vec2(3.0, 0.1), vec2(-3.0, 0.1)] {
                assert_eq!(map.sweep_box(vec2(x, -4.0), half, push, ALL).unwrap().normal, Vec2::NEG_Y, "{x}");
            }
        }
    }
}

#[test]
fn an_overlapping_shape_can_leave_but_not_go_deeper() {
    let blob = bake(&[&[Group::solid().block(0.0, 0.0, 64.0, 16.0).line(&[(100.0, 0.0), (164.0, 0.0)])]]);
    let level = blob.open().unwrap().level;
    let map = level.collision().map();
    for centre in [vec2(32.0, -3.0), vec2(132.0, -3.0)] {
        for shape in [Shape::circle(centre, 4.0), Rect::around(centre, Vec2::splat(4.0)).into()] {
            let hit = map.sweep(shape, vec2(1.0, 50.0), ALL).unwrap();
            assert_eq!((hit.fraction, hit.normal), (0.0, Vec2::NEG_Y));
            assert_eq!(map.sweep(shape, vec2(1.0, -5.0), ALL), None);
            assert_eq!(map.sweep(shape, vec2(9.0, 0.0), ALL), None);
        }
    }
}

#[test]
fn one_way_shapes_stop_only_what_comes_down_on_them() {
    let blob = bake(&[&[Group::one_way().block(0.0, 0.0, 64.0, 8.0).line(&[(164.0, 0.0), (100.0, 0.0)])]]);
    let level = blob.open().unwrap().level;
    let map = level.collision().map();
    for (x, up) in [(32.0, Vec2::NEG_Y), (132.0, Vec2::NEG_Y), (32.0, Vec2::Y), (132.0, Vec2::Y)] {
        let stops = |from: Vec2, motion: Vec2, filter| {
            let ray = map.ray(from, motion, motion.length(), filter).is_some();
            assert_eq!(map.sweep_circle(from, 2.0, motion, filter).is_some(), ray);
            assert_eq!(map.sweep_box(from, Vec2::splat(2.0), motion, filter).is_some(), ray);
            ray
        };
        let middle = vec2(x, 4.0);
        assert!(stops(middle + up * 20.0, up * -40.0, Filter::from_above(up)));
        assert!(!stops(middle - up * 20.0, up * 40.0, Filter::from_above(up)));
        assert!(!stops(vec2(-20.0, 4.0), vec2(300.0, 0.0), Filter::from_above(up)));
        assert!(stops(middle - up * 20.0, up * 40.0, ALL));
        assert!(!stops(middle + up * 20.0, up * -40.0, Filter::SOLID));
    }
    assert!(map.contains(vec2(32.0, 4.0), ALL) && !map.contains(vec2(32.0, 4.0), Filter::SOLID));
}
