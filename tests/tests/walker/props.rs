//! Terrain that moves.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3, vec3};
use vitakiln::STEP;
use vitakiln::terrain::TerrainId;
use vitakiln::walker::{Intent, Prop, Walker};

use crate::scenes::{HERO, SLAB, bake, floor, profile};

#[test]
fn props_carry_turn_push_and_crush_it_but_never_through_the_map() {
    let bytes = bake(&[floor(), profile(&[(9.0, 0.0), (9.0, 5.0)])].concat(), Vec::new());
    let level = bytes.open().unwrap().level;
    let play = |feet: Vec3, place: &dyn Fn(f32) -> Affine3A| {
        let (mut walker, mut prop) = (Walker::standing_at(&HERO, &level, feet), Prop::new(SLAB, place(0.0)));
        let step = |step: i32| {
            prop.move_to(place((step - 9).max(0) as f32 * STEP));
            walker.step(
                &HERO,
                &level,
                &[Prop::new(TerrainId::NONE, Affine3A::IDENTITY), prop],
                Intent::default(),
                STEP,
            );
            walker
        };
        (0..70).map(step).skip(9).collect::<Vec<_>>()
    };
    for velocity in [vec3(-4.0, 3.0, 1.0), Vec3::Y * -15.0, Vec3::Y * 90.0] {
        let lift = |time: f32| {
            Affine3A::from_translation(Vec3::Y * 20.0 + velocity * time) * Affine3A::from_rotation_y(time)
        };
        let states = play(vec3(2.0, 20.0, 0.0), &lift);
        assert!(states.iter().all(|state| state.ground.is_some_and(|ground| ground.prop == Some(1))));
        assert!(states[60].feet(&HERO).distance(lift(1.0).transform_point3(Vec3::X * 2.0)) < 0.03);
        assert!(states[60].upright.forward().distance(lift(1.0).transform_vector3(Vec3::NEG_Z)) < 1e-3);
        assert!((states[60].carried.y - velocity.y).abs() < 0.1);
    }
    let ram = |speed: f32| {
        move |time: f32| {
            Affine3A::from_translation(vec3(speed * time - 1.0, 2.0, 0.0))
                * Affine3A::from_rotation_z(-PI / 2.0)
        }
    };
    assert!((play(Vec3::ZERO, &ram(4.0))[60].position.x - 3.45).abs() < 0.03);
    let pinned = play(Vec3::ZERO, &ram(9.9));
    assert!(pinned.iter().any(|state| state.crushed) && pinned.iter().all(|state| state.position.x < 8.56));
    assert!(play(Vec3::ZERO, &ram(200.0))[2].position.x > 6.0);
    let pressed = play(Vec3::ZERO, &|time| Affine3A::from_translation(Vec3::Y * (3.0 - 2.5 * time)));
    assert!(pressed.iter().any(|state| state.crushed) && pressed.iter().all(|state| state.position.y > 0.89));
}
