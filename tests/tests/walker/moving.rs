//! Seams, slopes, steps, walls and ceilings, under constant gravity.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};
use vitakiln::STEP;
use vitakiln::walker::{Intent, Walker, WalkerDef};

use crate::judge::clearance;
use crate::scenes::{Faces, HERO, bake, block, floor, going, profile, sheet};

/// Every state of a walker that has settled at `feet` and then follows `intent`.
fn run(
    faces: &Faces,
    def: &WalkerDef,
    feet: Vec3,
    steps: usize,
    intent: impl Fn(usize) -> Intent,
) -> Vec<Walker> {
    let bytes = bake(faces, Vec::new());
    let level = bytes.open().unwrap().level;
    let mut walker = Walker::standing_at(def, &level, feet);
    let step = |step: usize| {
        walker.step(def, &level, &[], step.checked_sub(5).map_or(Intent::default(), &intent), STEP);
        walker
    };
    (0..steps + 5).map(step).skip(5).collect()
}

fn end_of(faces: &Faces, travel: Vec3, steps: usize) -> Vec3 {
    run(faces, &HERO, Vec3::ZERO, steps, |_| going(travel))[steps - 1].feet(&HERO)
}

#[test]
fn seams_t_junctions_and_junk_neither_snag_nor_kick_at_any_size_or_place() {
    let strip = |index: usize| {
        let cuts = 1 + index % 5;
        sheet(1, cuts, move |x, z| vec3((index + x) as f32 - 3.0, 0.0, 30.0 * z as f32 / cuts as f32 - 15.0))
    };
    let fin = |index: usize| profile(&[(index as f32, -2.0), (index as f32, 0.0)]);
    let faces: Faces =
        (0..30).flat_map(|index| [strip(index), fin(index), strip(index / 2)].concat()).collect();
    for (scale, shift) in [(1.0, 0.0), (0.01, 0.0), (1.0, 5000.0)] {
        let (def, way) = (WalkerDef::new(1.8 * scale), vec3(0.96, 0.0, 0.28));
        let faces = faces.iter().map(|face| face.map(|corner| corner * scale + shift)).collect();
        let states = run(&faces, &def, Vec3::splat(shift), 200, |_| going(way));
        for [before, after] in states[10..].array_windows() {
            let error = (after.position - before.position - way * def.speed * STEP) / scale;
            assert!(error.length() < 3e-3 && after.ground.is_some() && after.wall.is_none(), "{after:?}");
        }
    }
}

#[test]
fn it_stands_still_on_slopes_up_to_its_limit_and_climbs_no_others() {
    for degrees in [10.0f32, 35.0, 50.0, 52.0, 70.0, 89.0] {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let hill = profile(&[(-9.0, 0.0), (2.0, 0.0), (2.0 + 40.0 * cosine, 40.0 * sine)]);
        let states = run(&hill, &HERO, Vec3::ZERO, 150, |step| going(Vec3::X * f32::from(step < 100)));
        assert!(states.iter().all(|state| state.ground.is_some()), "{degrees}");
        assert_eq!(states[120].position, states[149].position, "{degrees}");
        let height = states[149].feet(&HERO).y;
        assert!(if degrees <= 50.0 { height > 7.0 * sine } else { height < 0.02 }, "{degrees}: {height}");
        if degrees > 50.0 {
            let hops =
                run(&hill, &HERO, Vec3::ZERO, 400, |step| Intent { travel: Vec3::X, jump: step < 300 });
            assert!(hops.iter().all(|state| state.feet(&HERO).y < 3.0), "{degrees}");
            assert!(hops[399].feet(&HERO).y < 0.02 && hops[399].ground.is_some(), "{degrees}");
        }
    }
}

#[test]
fn it_climbs_steps_up_to_its_limit_at_any_pace_and_angle() {
    for (height, lean) in
        [0.05, 0.2, 0.44, 0.48, 0.8].into_iter().flat_map(|height| [(height, 0.0), (height, 0.5)])
    {
        let ledge = profile(&[(-9.0, 0.0), (1.0, 0.0), (1.0 + height * lean, height), (60.0, height)]);
        for travel in [Vec3::X, Vec3::X * 0.05, vec3(0.3, 0.0, 0.9)] {
            let feet = end_of(&ledge, travel, (25.0 / travel.x) as usize);
            let wanted = if height < HERO.step_height { height } else { 0.0 };
            assert!((feet.y - wanted).abs() < 0.02, "{height} leaning {lean}, at {travel}: {feet}");
        }
    }
}

#[test]
fn it_keeps_to_stairs_both_ways_even_along_a_wall_and_falls_off_a_cliff() {
    let treads =
        (0..20).flat_map(|index| [0, 1].map(|up| (1.0 + index as f32 * 0.35, (index + up) as f32 * 0.25)));
    let outline: Vec<_> = [(-9.0, 0.0)].into_iter().chain(treads).chain([(30.0, 5.0)]).collect();
    let stairs = [profile(&outline), block(vec3(-9.0, 0.0, 0.6), vec3(30.0, 9.0, 1.0))].concat();
    for sideways in [0.0, 0.3] {
        let there_and_back = |step| going(vec3(if step < 120 { 0.95 } else { -0.95 }, 0.0, sideways));
        let states = run(&stairs, &HERO, Vec3::ZERO, 260, there_and_back);
        assert_eq!(states.iter().position(|state| state.ground.is_none()), None);
        assert!(states[119].feet(&HERO).y > 4.99 && states[259].feet(&HERO).y < 0.02);
    }
    let cliff = profile(&[(-9.0, 0.0), (2.0, 0.0), (2.0, -5.0), (60.0, -5.0)]);
    let states = run(&cliff, &HERO, Vec3::ZERO, 90, |_| going(Vec3::X));
    let edge = states.iter().position(|state| state.ground.is_none()).unwrap();
    assert!(states[edge].feet(&HERO).y > -0.2 && (states[edge].below.unwrap().point.y + 5.0).abs() < 1e-4);
    assert!(states[89].ground.is_some() && states[89].feet(&HERO).y < -4.9);
    for (delay, can_jump) in [(3, true), (12, false)] {
        let late =
            run(&cliff, &HERO, Vec3::ZERO, 90, |step| Intent { travel: Vec3::X, jump: step == edge + delay });
        assert_eq!(late[edge + delay].jumped, can_jump);
    }
}

#[test]
fn it_jumps_its_height_unless_a_ceiling_stops_it() {
    let jump = |step| Intent { travel: Vec3::ZERO, jump: step < 20 };
    let top = |states: &[Walker]| states.iter().map(|state| state.feet(&HERO).y).fold(0.0, f32::max);
    let open = run(&floor(), &HERO, Vec3::ZERO, 80, jump);
    assert!((top(&open) - HERO.jump_height).abs() < 0.02 && open[79].ground.is_some());
    assert_eq!(open.iter().filter(|state| state.jumped).count(), 1);
    let roofed = run(&[floor(), profile(&[(-9.0, 2.8), (9.0, 2.8)])].concat(), &HERO, Vec3::ZERO, 40, jump);
    assert!((top(&roofed) - 1.0).abs() < 0.02 && roofed.iter().any(|state| state.ceiling.is_some()));
}

#[test]
fn it_slides_along_walls_rests_in_corners_and_leaves_them() {
    let wall =
        |z: f32| sheet(20, 3, move |x, y| vec3(x as f32 - 10.0, y as f32, z * (10.0 - x as f32 / 2.0)));
    let funnel = [floor(), wall(0.5), wall(-0.5)].concat();
    let states = run(&funnel, &HERO, Vec3::Z, 260, |step| going(if step < 200 { Vec3::X } else { -Vec3::X }));
    assert!(states[199].position.x > 8.0 && states[199].wall.is_some());
    assert!(states[170..200].iter().all(|state| state.position.distance(states[199].position) < 1e-3));
    assert!(states[259].position.x < 3.0);
    for ceiling in [[(0.0, 3.0), (20.0, 0.0)], [(3.0, 1.2), (20.0, 1.2)]] {
        let feet = end_of(&[floor(), profile(&ceiling)].concat(), Vec3::X, 200);
        assert!(feet.x < 8.0 && (0.0..0.02).contains(&feet.y), "{feet}");
    }
}

#[test]
fn it_can_stand_in_a_crevice_or_a_pit_and_jump_out() {
    let crevice = profile(&[(-2.0, 4.0), (0.2, -1.0), (2.0, 4.0)]);
    let rim = |index: usize| Vec2::from_angle(index as f32 * TAU / 5.0).extend(2.5);
    let pit = sheet(5, 1, |index, out| {
        vec3(rim(index).x + 0.1, rim(index).z, rim(index).y) * 2.0 * out as f32 - Vec3::Y
    });
    for faces in [crevice, pit] {
        let states =
            run(&faces, &HERO, Vec3::Y * 2.0, 120, |step| Intent { travel: Vec3::ZERO, jump: step == 100 });
        assert!(states[70..100].iter().all(|state| state.ground.is_some()));
        assert!(states[119].position.y > states[99].position.y + 1.5);
    }
}

#[test]
fn it_stops_at_a_thin_wall_at_any_speed() {
    let bytes = bake(&[floor(), profile(&[(5.0, -1.0), (5.0, 1e4)])].concat(), Vec::new());
    let level = bytes.open().unwrap().level;
    for speed in [1e2, 1e4, 1e6] {
        let mut walker = Walker::new(Vec3::Y * 3.0);
        walker.velocity = vec3(speed, -speed, 0.0);
        (0..60).for_each(|_| walker.step(&HERO, &level, &[], going(Vec3::X), STEP));
        assert!(walker.position.distance(vec3(4.55, 0.9, 0.0)) < 0.1, "{speed}: {}", walker.position);
    }
}

#[test]
fn it_recovers_from_starting_in_something() {
    let room =
        [floor(), block(vec3(3.0, 0.0, -3.0), vec3(3.1, 3.0, 3.0)), profile(&[(-9.0, 1.2), (-5.0, 1.2)])]
            .concat();
    for feet in [Vec3::Y * -0.3, Vec3::Y * -0.85, vec3(2.9, -0.2, 0.0), vec3(3.04, 0.0, 0.0), Vec3::X * -7.0]
    {
        let walker = run(&room, &HERO, feet, 40, |_| Intent::default())[39];
        assert!(!walker.crushed && walker.ground.is_some(), "{feet}: {walker:?}");
        assert!(clearance(&room, &walker, &HERO) > 0.99, "{feet}: {walker:?}");
    }
}
