//! Numbers that no game should pass.

use fastrand::Rng;
use glam::{Affine3A, Vec3};
use vitakiln::STEP;
use vitakiln::walker::{FollowCamera, Intent, Prop, Walker, WalkerDef};
use vitakiln_bake::gravity::Source;

use crate::scenes::{SLAB, VIEW, bake, floor};

#[test]
fn wild_numbers_neither_panic_nor_hang_nor_lose_it() {
    let bytes = bake(&floor(), vec![Source::point(Vec3::Y * -50.0)]);
    let (level, rng) = (bytes.open().unwrap().level, &mut Rng::with_seed(1));
    let wild = [0.0, -1.0, 1e-42, 1e19, f32::MAX, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];
    for _ in 0..3000 {
        let mut number = |tame: f32| wild.get(rng.usize(..60)).copied().unwrap_or(tame);
        let [height, radius, skin, speed, gravity, max_slope, seconds] =
            [1.8, 0.4, 0.01, 6.0, 20.0, 50.0, STEP].map(&mut number);
        let def = WalkerDef { radius, skin, speed, gravity, max_slope, ..WalkerDef::new(height) };
        let [position, velocity, travel, shift] =
            [Vec3::ONE; 4].map(|tame| tame.to_array().map(&mut number).into());
        let mut prop = Prop::new(SLAB, Affine3A::IDENTITY);
        prop.move_to(Affine3A::from_scale(shift) * Affine3A::from_translation(shift));
        let (mut walker, mut camera) = (Walker::new(position), FollowCamera::NEW);
        for jump in [false, false, true] {
            walker.velocity = velocity;
            walker.step(&def, &level, &[prop], Intent { travel, jump }, seconds);
            camera.steer(&VIEW, travel.truncate());
            camera.follow(&VIEW, &level, &[prop], walker.position, velocity, seconds);
        }
        assert_eq!(walker.position.is_finite(), position.is_finite());
        assert!(camera.forward().is_normalized() && walker.upright.up().is_normalized());
    }
}
