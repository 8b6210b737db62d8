//! Round planets and through loops, where the way up turns.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec3};
use vitakiln::STEP;
use vitakiln::walker::{FollowCamera, Walker};
use vitakiln_bake::gravity::Source;

use crate::judge::crosses;
use crate::scenes::{Faces, HERO, VIEW, bake, going, profile, sheet};

/// Holds the stick forwards, checking that walker and camera turn smoothly. Gives each state.
fn tour(faces: &Faces, source: Source, feet: Vec3, steps: usize, most_turn: f32) -> Vec<Walker> {
    let bytes = bake(faces, vec![source]);
    let level = bytes.open().unwrap().level;
    let (mut walker, mut camera) = (Walker::standing_at(&HERO, &level, feet), FollowCamera::NEW);
    camera.steer(&VIEW, Vec2::X * PI / 2.0);
    let step = |step| {
        let (before, view) = (walker, camera);
        walker.step(&HERO, &level, &[], going(camera.along_ground(Vec2::NEG_Y * f32::from(step > 20))), STEP);
        camera.follow(&VIEW, &level, &[], walker.position, walker.upright.up(), STEP);
        let turns = [
            before.upright.up() - walker.upright.up(),
            view.up() - camera.up(),
            view.forward() - camera.forward(),
        ];
        assert!(step == 0 || turns.iter().all(|turn| turn.length() <= most_turn), "step {step}: {turns:?}");
        assert!(
            !faces.iter().any(|face| crosses(face, walker.position, camera.eye())),
            "hidden in step {step}"
        );
        walker
    };
    (0..steps).map(step).skip(40).collect()
}

/// Checks that a tour keeps to the ground at an even pace and turns only one way, and gives that turn.
fn steady_turn(states: &[Walker]) -> f32 {
    let turn = |[before, after]: &[Walker; 2]| {
        let pace = before.position.distance(after.position) / (HERO.speed * STEP);
        assert!(
            after.ground.is_some() && after.wall.is_none() && (0.75..1.2).contains(&pace),
            "{pace}: {after:?}"
        );
        before.upright.up().cross(after.upright.up()).z
    };
    let turns: Vec<f32> = states.array_windows().map(turn).collect();
    let whole: f32 = turns.iter().sum();
    assert!(turns.iter().all(|turn| turn * whole.signum() > -1e-3));
    whole
}

#[test]
fn it_walks_right_round_a_planet() {
    for centre in [Vec3::ZERO, Vec3::splat(5000.0)] {
        let planet = sheet(40, 20, |around, down| {
            let (ring, slice) =
                (Vec2::from_angle(around as f32 * TAU / 40.0), Vec2::from_angle(down as f32 * PI / 20.0));
            centre + vec3(ring.x * slice.y, slice.x, ring.y * slice.y) * 10.0
        });
        let states = tour(&planet, Source::point(centre), centre + Vec3::Y * 10.0, 720, 0.02);
        assert!(steady_turn(&states) < -TAU);
    }
}

#[test]
fn it_walks_through_a_vertical_loop() {
    let ring = |index: usize, radius: f32| {
        let (sine, cosine) = (index as f32 * TAU / 48.0).sin_cos();
        vec3(sine, -cosine, 0.0) * radius
    };
    let track = sheet(48, 2, |index, across| ring(index, 6.0) + Vec3::Z * (across as f32 * 2.0 - 2.0));
    let path = Source::paths(vec![(0..=48).map(|index| ring(index, 7.0)).collect()]);
    let states = tour(&track, path, Vec3::Y * -5.95, 440, 0.045);
    assert!(steady_turn(&states) > TAU);
}

#[test]
fn it_follows_a_path_that_turns_vertical_either_way() {
    for rise in [1.0, -1.0] {
        let faces = profile(&[(-9.0, 0.0), (8.0, 0.0), (8.0, 60.0 * rise)]);
        let path =
            vec![vec3(-9.0, -1.0, 0.0), vec3(8.0 + rise, -1.0, 0.0), vec3(8.0 + rise, 60.0 * rise, 0.0)];
        let states = tour(&faces, Source::paths(vec![path]), Vec3::ZERO, 300, HERO.tilt_rate * STEP);
        let last = states[states.len() - 1];
        assert!(last.position.y * rise > 15.0 && last.ground.is_some(), "{last:?}");
        assert!(last.upright.up().distance(Vec3::NEG_X * rise) < 1e-3, "{last:?}");
    }
}
