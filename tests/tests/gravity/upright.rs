//! Turning to a new way up.

use std::f32::consts::PI;

use fastrand::Rng;
use glam::Vec3;
use vitakiln::gravity::Upright;

use crate::scenes::in_cube;

#[test]
fn the_way_up_turns_at_its_rate_and_always_arrives() {
    let rng = &mut Rng::with_seed(10);
    let mut upright = Upright::LEVEL;
    for case in 0..3000 {
        let wanted =
            [in_cube(rng), -upright.up(), in_cube(rng) * 1e-4 - upright.up(), upright.forward()][case % 4];
        let (wanted, rate) = (wanted.normalize(), 0.02 + rng.f32() * 0.2);
        for _ in 0..(PI / rate * 1.01) as usize + 2 {
            let before = upright;
            upright.turn_up_to(wanted, rate);
            assert!(before.up().distance(upright.up()) <= rate * 1.001);
            assert!(before.forward().distance(upright.forward()) <= rate * 1.001);
            assert!(upright.up().dot(upright.forward()).abs() < 1e-5 && upright.forward().is_normalized());
        }
        assert!(upright.up().distance(wanted) < 1e-6);
    }
    let before = upright;
    for wild in [Vec3::ZERO, Vec3::NAN, Vec3::INFINITY] {
        upright.turn_up_to(wild, 0.1);
        upright.turn_up_to(Vec3::X, f32::NAN);
        upright.yaw(wild.x);
    }
    assert!(upright.up() == before.up() && upright.forward().distance(before.forward()) < 1e-6);
}
