//! The nearest source, whatever the cursor holds.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Vec3, vec3};
use vitakiln::gravity::GravityCursor;
use vitakiln_bake::gravity::{Field, Source, Tables};

use crate::judge::Brute;
use crate::scenes::{blob, curve, in_cube, paths, round, spiral, tangle};

/// Wanders, jumps and teleports near the paths, judging each answer. Returns the share that fell back.
fn wander(field: &Field, height: f32, queries: usize, rng: &mut Rng) -> f64 {
    let (bytes, _) = blob(field);
    let opened = bytes.open().unwrap();
    let gravity = opened.level.gravity();
    let brute = Brute::new(field);
    let places: Vec<Vec3> = gravity.segments().flat_map(|segment| segment.ends).collect();
    let rounding = places.iter().map(|place| f64::from(place.abs().max_element())).fold(0.0, f64::max) * 5e-7;
    let (mut cursor, mut point, mut velocity, mut fallbacks) =
        (GravityCursor::NEW, Vec3::ZERO, Vec3::ZERO, 0);
    for query in 0..queries {
        if query % 50 == 0 {
            point = places[rng.usize(..places.len())] + in_cube(rng) * height;
            velocity = in_cube(rng) * height * 0.05;
        }
        point += velocity;
        let pull = gravity.pull(&mut cursor, point);
        brute.judge(point, &pull, rounding, query % 16 == 0);
        fallbacks += usize::from(pull.fell_back);
    }
    fallbacks as f64 / queries as f64
}

#[test]
fn spirals_forks_and_teleports_agree_with_brute_force() {
    let rng = &mut Rng::with_seed(1);
    let helix = curve(150, |share| round(share * 5.0 * TAU) * 8.0 + Vec3::Y * 20.0 * share);
    let star = |arms: usize| {
        (0..arms).map(|arm| curve(6, |share| round(arm as f32 / arms as f32 * TAU) * share * 20.0)).collect()
    };
    let hairpin = vec![vec![Vec3::ZERO, Vec3::X * 30.0, vec3(30.0, 0.0, 0.5), Vec3::Z * 0.5]];
    for lines in [vec![spiral(150)], vec![helix], star(3), star(6), star(19), hairpin] {
        for (scale, shift) in [(1.0, 0.0), (0.008, 0.0), (1.0, 5000.0)] {
            let moved = |line: &Vec<Vec3>| line.iter().map(|point| point * scale + shift).collect();
            let field = paths(lines.iter().map(moved).collect());
            wander(&field, 1.5 * scale, 10_000, rng);
            wander(&field, 15.0 * scale, 10_000, rng);
        }
    }
}

#[test]
fn tangles_with_ranges_and_priorities_agree_with_brute_force() {
    let rng = &mut Rng::with_seed(2);
    for case in 0..700 {
        let source = |rng: &mut Rng| {
            let plain = if rng.u8(..4) == 0 {
                Source::point(in_cube(rng) * 12.0)
            } else {
                Source::paths(tangle(rng))
            };
            let range = if rng.u8(..4) == 0 { f32::INFINITY } else { 0.5 + rng.f32() * 6.0 };
            Source { range, priority: rng.i32(-1..2), ..plain }
        };
        let field = match case % 2 {
            0 => paths(tangle(rng)),
            _ => Field { sources: (0..rng.usize(1..5)).map(|_| source(rng)).collect(), ..Field::default() },
        };
        wander(&field, 0.2 + rng.f32() * 5.0, 1000, rng);
    }
}

/// The proof is weakest just inside a segment's reach, so ask there, with the cursor on that segment.
#[test]
fn the_neighbours_are_right_at_the_edge_of_their_reach() {
    let rng = &mut Rng::with_seed(3);
    let mut answered = 0;
    for _ in 0..300 {
        let field = paths(tangle(rng));
        let (tables, brute) = (Tables::new(&field).unwrap(), Brute::new(&field));
        let gravity = tables.gravity();
        for segment in gravity.segments() {
            let [start, end] = segment.ends;
            let mut cursor = GravityCursor::NEW;
            gravity.pull(&mut cursor, start.midpoint(end));
            for _ in 0..40 {
                let share = (rng.f32() * 2.0 - 0.5).clamp(0.0, 1.0);
                let aside = if rng.bool() { in_cube(rng) } else { in_cube(rng).cross(end - start) };
                let point = start.lerp(end, share) + aside.normalize() * segment.reach.min(50.0) * 0.9999;
                let pull = gravity.pull(&mut cursor.clone(), point);
                brute.judge(point, &pull, 1e-5, false);
                answered += usize::from(!pull.fell_back);
            }
        }
    }
    assert!(answered > 50_000, "{answered}");
}

/// A ball that rests on a segment, and is as large as its reach, must hold no vertex of a segment further off.
#[test]
fn no_reach_of_a_finely_cut_path_takes_in_another_part_of_it() {
    let rng = &mut Rng::with_seed(11);
    for _ in 0..40 {
        let waves = [(); 3].map(|()| (in_cube(rng) * 9.0, in_cube(rng) * rng.f32() * 20.0));
        let point = |share: f32| waves.iter().map(|(size, rate)| size * (rate * share).map(f32::sin)).sum();
        let line = curve(rng.usize(20..500), point);
        let tables = Tables::new(&paths(vec![line.clone()])).unwrap();
        let mut least_share = f64::INFINITY;
        for (index, segment) in tables.gravity().segments().enumerate() {
            let [start, end] = [line[index], line[index + 1]].map(Vec3::as_dvec3);
            assert_eq!(segment.ends[0], line[index]);
            let rivals = line.iter().enumerate().filter(|&(other, _)| other + 1 < index || other > index + 2);
            for rival in rivals.map(|(_, rival)| rival.as_dvec3()) {
                let foot = start.lerp(
                    end,
                    ((rival - start).dot(end - start) / start.distance_squared(end)).clamp(0.0, 1.0),
                );
                let radius =
                    rival.distance_squared(foot) / (2.0 * (rival - foot).reject_from(end - start).length());
                least_share = least_share.min(radius / f64::from(segment.reach));
            }
        }
        assert!(least_share > 1.0 && least_share < 1.1, "{least_share}");
    }
}

#[test]
fn cutting_a_path_finer_does_not_make_a_walker_fall_back() {
    for segments in [200, 8000] {
        let tables = Tables::new(&paths(vec![spiral(segments)])).unwrap();
        let mut cursor = GravityCursor::NEW;
        let mut fell_back =
            |point: &Vec3| tables.gravity().pull(&mut cursor, point + Vec3::Y * 1.5).fell_back;
        assert_eq!(spiral(5000).iter().filter(|point| fell_back(point)).count(), 1, "only the first query");
    }
    wander(&paths(vec![spiral(8000)]), 3.0, 1500, &mut Rng::with_seed(4));
}

#[test]
fn a_cursor_crosses_23_segments_either_way_and_leaves_more_to_the_index() {
    let field = paths(vec![curve(100, |share| Vec3::X * 100.0 * share)]);
    let (tables, brute) = (Tables::new(&field).unwrap(), Brute::new(&field));
    for leap in -40..=40_i16 {
        let (mut cursor, point) = (GravityCursor::NEW, vec3(50.5 + f32::from(leap), 0.25, 0.0));
        tables.gravity().pull(&mut cursor, vec3(50.5, 0.25, 0.0));
        let pull = tables.gravity().pull(&mut cursor, point);
        brute.judge(point, &pull, 1e-4, true);
        assert_eq!(pull.fell_back, leap.abs() > 23, "{leap}");
    }
}

#[test]
fn a_cursor_from_another_level_costs_only_time() {
    let rng = &mut Rng::with_seed(5);
    let fields = [paths(vec![spiral(300)]), paths(tangle(rng)), Field::default()];
    let levels = fields.each_ref().map(|field| (Tables::new(field).unwrap(), Brute::new(field)));
    let mut cursor = GravityCursor::NEW;
    for _ in 0..6000 {
        let ((tables, brute), point) = (&levels[rng.usize(..3)], in_cube(rng) * vec3(30.0, 2.0, 30.0));
        brute.judge(point, &tables.gravity().pull(&mut cursor, point), 2e-5, true);
    }
}

#[test]
fn the_constant_applies_out_of_range_and_exactly_on_a_source() {
    let road = Source { range: 2.0, ..Source::paths(vec![vec![Vec3::ZERO, vec3(3.0, 7.0, 11.0)]]) };
    let moon = Source { range: 2.0, ..Source::point(Vec3::X * 50.0) };
    let tables = Tables::new(&Field { constant: Vec3::Z * 9.8, sources: vec![road, moon] }).unwrap();
    let on_road = vec3(3.0, 7.0, 11.0) * 0.37;
    let cases =
        [(on_road, Some(0)), (Vec3::ZERO, Some(0)), (Vec3::X * 50.0, Some(1)), (Vec3::X * 20.0, None)];
    for (point, source) in cases {
        let pull = tables.gravity().pull(&mut GravityCursor::default(), point);
        assert_eq!((pull.point, pull.down, pull.distance, pull.source), (point, Vec3::Z, 0.0, source));
    }
}

#[test]
fn the_debug_view_gets_exactly_the_segments_near_a_place() {
    let rng = &mut Rng::with_seed(6);
    for segments in [1, 9, 100, 333] {
        let mut field = paths(vec![spiral(segments)]);
        field.sources.push(Source { priority: 1, range: 1.0, ..Source::point(Vec3::ZERO) });
        let tables = Tables::new(&field).unwrap();
        let brute = Brute::new(&field);
        for _ in 0..20 {
            let (point, radius) = (in_cube(rng) * 10.0, rng.f32() * 30.0);
            let single = |&ends| Brute(vec![(&field.sources[0], vec![ends])]).distance(0, point);
            let near = brute.0.iter().flat_map(|(_, all)| all).filter(|ends| single(ends) <= radius.into());
            assert_eq!(tables.gravity().segments_near(point, radius).count(), near.count());
        }
    }
}
