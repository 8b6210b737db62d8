//! Wild arguments and damaged blobs.

use fastrand::Rng;
use glam::{Affine2, DVec2, Vec2, vec2};
use vitakiln::blob::{BlobError, Record, Sections, section_name};
use vitakiln::collision::format::{IndexWord, PartRecord};
use vitakiln::collision::{Collider, Filter, Shape};
use vitakiln_bake::write::BlobBytes;

use crate::cases::ALL;
use crate::stage::{Group, bake, between, direction, jumble, wild, wild_vector};

/// Puts every kind of query, and says how many found something.
fn ask_everything(collider: Collider<'_>, point: Vec2, motion: Vec2, size: Vec2, up: Vec2) -> usize {
    let mut found = 0;
    for filter in [ALL, Filter::from_above(up)] {
        let shapes = [Shape::circle(point, size.x), Shape::Box { centre: point, half: size, up }];
        let sweeps = shapes.map(|shape| collider.sweep(shape, motion, filter));
        for hit in sweeps.into_iter().chain([collider.ray(point, motion, size.y * 99.0, filter)]).flatten() {
            assert!((0.0..=1.0).contains(&hit.fraction), "{hit:?}");
            let edge = collider.edge(hit.edge);
            found += edge.into_iter().flat_map(|edge| [edge.next(), edge.previous()]).count();
        }
        found += shapes.iter().filter(|&&shape| collider.overlaps(shape, filter)).count();
        found += usize::from(collider.contains(point, filter));
    }
    found
}

#[test]
fn wild_arguments_are_survived() {
    let mut rng = Rng::with_seed(2);
    let blob = bake(&[&jumble(&mut rng, DVec2::splat(-40.0), 8.0, 12, true)]);
    let level = blob.open().unwrap().level;
    let (map, mut found) = (level.collision().map(), 0);
    for _ in 0..20_000 {
        let mut pick = |tame| if rng.u8(..3) == 0 { wild_vector(&mut rng) } else { tame };
        let transform = Affine2::from_cols(pick(Vec2::X), pick(Vec2::Y), pick(Vec2::ZERO));
        let [point, motion, size, up] = [vec2(3.0, -50.0), vec2(9.0, 70.0), Vec2::ONE, Vec2::NEG_Y].map(pick);
        found += ask_everything(if rng.bool() { map } else { map.at(transform) }, point, motion, size, up);
        assert_eq!(map.ray(vec2(f32::NAN, wild(&mut rng)), motion, 9.0, ALL), None);
    }
    assert!(found > 10_000);
}

#[test]
fn an_unsound_query_finds_nothing_where_a_sound_one_hits() {
    let blob = bake(&[&[Group::solid().block(0.0, 0.0, 16.0, 16.0)]]);
    let level = blob.open().unwrap().level;
    let (map, centre, motion) = (level.collision().map(), vec2(8.0, -4.0), vec2(0.0, 8.0));
    for size in [1.0, -1.0, f32::INFINITY, f32::NAN] {
        let shapes = [
            Shape::circle(centre, size),
            Shape::Box { centre, half: vec2(size, 1.0), up: Vec2::NEG_Y },
            Shape::Box { centre, half: Vec2::ONE, up: vec2(0.0, size - 2.0) },
        ];
        assert_eq!(shapes.map(|shape| map.sweep(shape, motion, ALL).is_some()), [size == 1.0; 3], "{size}");
        assert_eq!(map.sweep_point(centre, motion * size, ALL).is_some(), size == 1.0, "{size}");
        assert_eq!(map.ray(centre, -motion, -9.0 * size, ALL), None, "{size}");
    }
}

/// The bytes of `T`'s section.
fn section<T: Record>(blob: &BlobBytes) -> std::ops::Range<usize> {
    let table = Sections::open(blob).unwrap().table();
    let span = table.iter().find(|entry| entry.name == section_name::<T>()).unwrap().bytes;
    span.start as usize..(span.start + span.len) as usize
}

#[test]
fn hostile_blobs_are_refused_or_harmless() {
    let mut rng = Rng::with_seed(3);
    let sound = bake(&[&jumble(&mut rng, DVec2::ZERO, 256.0, 10, true)]);
    let (mut refused, mut found) = (0, 0);
    let targets = [0..sound.len(), section::<PartRecord>(&sound), section::<IndexWord>(&sound)];
    for round in 0..6000 {
        let mut blob = sound.clone();
        let place = rng.usize(targets[round % 3].clone());
        match rng.u8(..3) {
            0 => blob[place] ^= 1 << rng.u8(..8),
            1 => blob[place] = rng.u8(..),
            _ => blob[place & !3..][..4]
                .copy_from_slice(&[u32::MAX, 0, 1 << 31, 1 << 25][rng.usize(..4)].to_le_bytes()),
        }
        blob.seal();
        let Ok(opened) = blob.open() else {
            refused += 1;
            continue;
        };
        let map = opened.level.collision().map();
        found += map.chains().flat_map(|chain| chain.edges()).filter(|edge| edge.normal().x > 0.0).count();
        for _ in 0..4 {
            let (point, motion) = (vec2(rng.f32(), rng.f32()) * 2600.0, direction(&mut rng) * 2000.0);
            found +=
                ask_everything(map, point, motion, Vec2::splat(between(&mut rng, 1.0, 400.0)), Vec2::NEG_Y);
        }
    }
    assert!(refused > 1000 && found > 1000, "{refused} {found}");

    // A cell that claims to hold the very grid that it is in.
    let mut blob = sound.clone();
    blob[targets[2].start..][..4].copy_from_slice(&6u32.to_le_bytes());
    blob.seal();
    assert!(matches!(blob.open(), Err(BlobError::Malformed { section: "collision.index", .. })));
}
