//! The camera that follows.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec3};
use vitakiln::STEP;
use vitakiln::walker::FollowCamera;

use crate::scenes::{VIEW, bake, block, floor};

#[test]
fn the_camera_comes_in_at_once_and_draws_back_gently() {
    let bytes = bake(&[floor(), block(vec3(-2.0, 0.0, 2.0), vec3(2.0, 9.0, 2.1))].concat(), Vec::new());
    let (level, target, mut camera) = (bytes.open().unwrap().level, Vec3::Y, FollowCamera::NEW);
    camera.follow(&VIEW, &level, &[], target, Vec3::Y, STEP);
    assert!((camera.eye().z - (2.0 - VIEW.radius)).abs() < 1e-3);
    camera.steer(&VIEW, Vec2::new(PI, 9.0));
    assert_eq!(camera.pitch(), VIEW.pitch_limits[1]);
    let mut follow = |_| {
        camera.follow(&VIEW, &level, &[], target, Vec3::Y, STEP);
        camera.eye().distance(target)
    };
    let distances: Vec<f32> = (0..150).map(&mut follow).collect();
    assert!(distances.array_windows().all(|[near, far]| (0.0..0.3).contains(&(far - near))));
    assert!(distances[149] > VIEW.distance && camera.forward().dot(camera.up()).abs() < 1e-6);
    assert!(camera.along_ground(Vec2::new(0.6, -0.8)).distance(vec3(-0.6, 0.0, 0.8)) < 1e-5);
}
