//! Random walks, with every step judged.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Vec2, Vec3, vec3};
use vitakiln::walker::{Intent, Walker, WalkerDef};
use vitakiln::{Level, STEP};
use vitakiln_bake::Options;
use vitakiln_bake::gravity::Source;

use crate::judge::{clearance, crosses};
use crate::scenes::{Faces, bake, block};

/// Drops walkers on the map, and lets each run and jump at random. None may go through a face or into one,
/// or hang in the air. Gives the share of steps that were on the ground.
fn roam(level: &Level<'_>, def: &WalkerDef, walkers: usize, rng: &mut Rng) -> f32 {
    const STEPS: usize = 300;
    let faces: Faces = level.terrains().map().triangles().map(|triangle| triangle.corners).collect();
    let boxes: Vec<_> = faces.iter().map(|[a, b, c]| (a.min(*b).min(*c), a.max(*b).max(*c))).collect();
    let near = |centre: Vec3, reach: f32| -> Faces {
        let is_near =
            |(min, max): &(Vec3, Vec3)| centre.clamp(*min, *max).distance_squared(centre) < reach * reach;
        boxes.iter().zip(&faces).filter(|(bounds, _)| is_near(bounds)).map(|(_, face)| *face).collect()
    };
    let mut grounded = 0;
    for _ in 0..walkers {
        let [a, b, c] = faces[rng.usize(..faces.len())];
        let mut walker = Walker::standing_at(def, level, (a + b + c) / 3.0);
        walker.step(def, level, &[], Intent::default(), STEP);
        if walker.crushed {
            continue;
        }
        let (mut heading, mut hanging, mut centre, mut nearby) = (Vec2::X, 0, Vec3::INFINITY, Vec::new());
        for step in 0..STEPS {
            if step % 25 == 0 {
                heading = Vec2::from_angle(rng.f32() * TAU) * (rng.f32() * 3.0).min(1.0);
            }
            if walker.position.distance(centre) > def.height {
                (centre, nearby) = (walker.position, near(walker.position, 3.0 * def.height));
            }
            let (before, (across, along)) = (walker, walker.down.any_orthonormal_pair());
            let intent = Intent { travel: across * heading.x + along * heading.y, jump: rng.u8(..40) == 0 };
            walker.step(def, level, &[], intent, STEP);
            let story = || format!("{intent:?} from {before:?} to {walker:?}");
            assert!(
                !nearby.iter().any(|face| crosses(face, before.position, walker.position)),
                "{}",
                story()
            );
            assert!(!walker.crushed && clearance(&nearby, &walker, def) > 0.98, "in a face: {}", story());
            let is_hanging =
                walker.ground.is_none() && walker.position.distance(before.position) < def.skin / 4.0;
            hanging = if is_hanging { hanging + 1 } else { 0 };
            assert!(hanging < 20, "stuck: {}", story());
            grounded += usize::from(walker.ground.is_some());
        }
    }
    grounded as f32 / (walkers * STEPS) as f32
}

#[test]
fn random_walks_through_heaps_of_junk_never_tunnel_or_stick() {
    let rng = &mut Rng::with_seed(2);
    for (scale, shift, is_planet) in
        [(1.0, 0.0, false), (0.02, 0.0, false), (1.0, 5000.0, false), (1.0, 0.0, true)]
    {
        let mut anywhere = |size: Vec3| (vec3(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0) * size;
        let mut faces = block(vec3(-12.0, -2.0, -12.0), vec3(12.0, 9.0, 12.0));
        for _ in 0..250 {
            let centre = anywhere(vec3(12.0, 2.0, 12.0));
            faces.push([0; 3].map(|_| centre + anywhere(Vec3::splat(2.0))));
        }
        let faces = faces.iter().map(|face| face.map(|corner| corner * scale + shift)).collect();
        let bytes = bake(&faces, is_planet.then(|| Source::point(Vec3::Y * -9.0)).into_iter().collect());
        let grounded = roam(&bytes.open().unwrap().level, &WalkerDef::new(1.8 * scale), 100, rng);
        assert!(grounded > 0.25, "{grounded}");
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs KILN_CORPUS")]
fn random_walks_on_real_meshes_never_tunnel_or_stick() {
    let meshes = [
        ("recast/dungeon.obj", None),
        ("recast/undulating.obj", None),
        ("zdm2/zdm2.glb", None),
        ("truck-town/town_model.gltf", None),
        ("kenney-diorama/platformer-diorama.glb", None),
        ("ufbx/maya_ngon_maze_7700_binary.fbx", None),
        ("ufbx/blender_340_z_up_7400_binary.fbx", Some("centre")),
        ("ufbx/maya_pivots_7500_binary.fbx", Some("centre")),
        ("ufbx/maya_parented_cubes_7500_ascii.fbx", Some("centre")),
        ("itokawa/ItokawaHayabusa.obj", Some("centre")),
    ];
    for (mesh, gravity) in meshes {
        let options = Options { gravity: gravity.map(|text| text.parse().unwrap()), ..Options::default() };
        let baked =
            vitakiln_bake::bake(&vitakiln_tests::corpus(&format!("meshes/{mesh}")), &options).unwrap();
        let level = baked.bytes.open().unwrap().level;
        // The judge is slow among the maze's tiny triangles.
        let walkers = if mesh.contains("maze") { 4 } else { 50 };
        let grounded = roam(&level, &WalkerDef::new(level.scale()), walkers, &mut Rng::with_seed(3));
        // Most walkers soon fall off a narrow level.
        assert!(grounded > 0.02, "{mesh}: {grounded}");
    }
}
