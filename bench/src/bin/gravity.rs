//! The nearest point on gravity paths, beside parry3d and brute force, for 256 walkers at 60 steps a second.
//!
//! Walkers run at 6 units a second, 2 units from a path, and drift round it. A high jump takes them 20 units
//! out, which is past the next path. An argument keeps only the scenes whose name holds it.

#[allow(dead_code, reason = "the bake uses the rest")]
#[path = "../../../bake/src/gravity/index.rs"]
mod index;

use std::f64::consts::TAU;
use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;
use glam::{DVec3, Vec3, dvec3};
use vitakiln::gravity::format::{Line, SegmentRecord};
use vitakiln::gravity::{Gravity, GravityCursor};
use vitakiln_bake::gravity::{Field, Source, Tables};
use vitakiln_bake::write::Writer;
use vitakiln_bench::{Table, figure, measure, parry};
use zerocopy::FromZeros;

const WALKERS: usize = 256;
const STEPS: usize = 240;
/// Units between neighbouring turns of a spiral.
const PITCH: f64 = 12.0;

type Paths = Vec<Vec<Vec3>>;

/// A spiral over gentle hills, of segments that are `length` long.
fn spiral(segments: usize, length: f64) -> Paths {
    let mut angle = TAU;
    let point = |_| {
        let radius = PITCH * angle / TAU;
        let (x, z) = (radius * angle.cos(), radius * angle.sin());
        angle += length / radius;
        dvec3(x, 3.0 * (x / 23.0).sin() * (z / 31.0).cos(), z).as_vec3()
    };
    vec![(0..=segments).map(point).collect()]
}

/// A net of winding roads of 50 segments each, which meet in threes and fours.
fn forks(segments: usize, rng: &mut Rng) -> Paths {
    let side = (segments as f64 / 85.0).sqrt() as usize + 2;
    let mut shake = |size: f64| (dvec3(rng.f64(), rng.f64(), rng.f64()) - 0.5) * size;
    let grid = |index: usize| dvec3((index % side) as f64, 0.0, (index / side) as f64) * 40.0;
    let joints: Vec<DVec3> = (0..side * side).map(|index| grid(index) + shake(14.0)).collect();
    let across =
        |from: usize| (from % side + 1 < side && !from.is_multiple_of(5)).then_some((from, from + 1));
    let pairs = (0..joints.len()).flat_map(|from| across(from).into_iter().chain([(from, from + side)]));
    let road = |(from, to): (usize, usize)| {
        let bend = shake(10.0);
        let point = |share: f64| joints[from].lerp(joints[to], share) + bend * (share * TAU).sin() * 0.5;
        (0..=50).map(|index| point(f64::from(index) / 50.0).as_vec3()).collect()
    };
    pairs.filter(|&(_, to)| to < joints.len()).take(segments / 50).map(road).collect()
}

/// Where each walker is in each step. At the end of a road it takes any other that starts there.
fn walk(paths: &Paths, jump: f32, rng: &mut Rng) -> Vec<Vec3> {
    let mut points = vec![Vec3::ZERO; WALKERS * STEPS];
    for walker in 0..WALKERS {
        let mut path = paths[rng.usize(..paths.len())].clone();
        let (mut index, mut along) = (rng.usize(..path.len() - 1), 0.0);
        let (roll, drift, phase) = (rng.f32() * TAU as f32, (rng.f32() - 0.5) * 0.02, rng.f32());
        for step in 0..STEPS {
            along += 0.1;
            while along > path[index].distance(path[index + 1]) {
                along -= path[index].distance(path[index + 1]);
                index += 1;
                if index + 1 == path.len() {
                    let both_ways =
                        paths.iter().flat_map(|path| [path.clone(), path.iter().rev().copied().collect()]);
                    let mut onward: Paths =
                        both_ways.filter(|next| next[0].distance(path[index]) < 1e-3).collect();
                    (path, index) = (onward.swap_remove(rng.usize(..onward.len())), 0);
                }
            }
            let forward = (path[index + 1] - path[index]).normalize();
            let right = forward.cross(Vec3::Y).normalize();
            let (sine, cosine) = (roll + drift * step as f32).sin_cos();
            let flight = (phase + step as f32 / 120.0).fract();
            let height = 2.0 + jump * 4.0 * flight * (1.0 - flight);
            points[step * WALKERS + walker] =
                path[index] + forward * along + (right * sine + right.cross(forward) * cosine) * height;
        }
    }
    points
}

fn field(paths: &Paths) -> Field {
    Field { sources: vec![Source::paths(paths.clone())], ..Field::default() }
}

fn parry_polyline(paths: &Paths) -> parry::Paths {
    parry::Paths::new(paths.iter().map(|path| path.iter().copied()))
}

/// Kiln's tree alone. Like parry's, it takes the paths as they are, with no welding.
fn tree(paths: &Paths) -> index::Index {
    let (mut segments, mut chains) = (Vec::with_capacity(paths.iter().map(Vec::len).sum()), Vec::new());
    for path in paths {
        let record = |&[start, end]: &[Vec3; 2]| SegmentRecord {
            line: Line::new(start, end),
            ..SegmentRecord::new_zeroed()
        };
        let first = segments.len();
        segments.extend(path.array_windows().map(record));
        chains.push(index::Chain { segments: first..segments.len(), range: f32::INFINITY, priority: 0 });
    }
    index::Index::new(&mut segments, &chains)
}

/// The nanoseconds of the slowest query, each timed alone as the best of five.
fn slowest(gravity: &Gravity<'_>, points: &[Vec3]) -> f64 {
    let mut best = vec![f64::INFINITY; points.len()];
    for _ in 0..5 {
        let mut cursors = [GravityCursor::NEW; WALKERS];
        for (index, &point) in points.iter().enumerate() {
            let began = Instant::now();
            black_box(gravity.pull(&mut cursors[index % WALKERS], black_box(point)));
            best[index] = best[index].min(began.elapsed().as_secs_f64() * 1e9);
        }
    }
    best.into_iter().fold(0.0, f64::max)
}

/// The cells of a row, having checked every answer against parry's and a sample against brute force.
fn race(gravity: &Gravity<'_>, polyline: &parry::Paths, points: &[Vec3]) -> [String; 7] {
    let each = |seconds: f64, answers: &[f32]| seconds * 1e9 / answers.len() as f64;
    let (kiln, (found, fallbacks)) = measure(|| {
        let (mut cursors, mut fallbacks) = ([GravityCursor::NEW; WALKERS], 0);
        let ask = |(index, &point): (usize, &Vec3)| {
            let pull = gravity.pull(&mut cursors[index % WALKERS], point);
            black_box(&pull);
            fallbacks += usize::from(pull.fell_back);
            pull.distance
        };
        (points.iter().enumerate().map(ask).collect::<Vec<_>>(), fallbacks)
    });
    let (parry, projected) =
        measure(|| points.iter().map(|&point| polyline.distance(point)).collect::<Vec<_>>());
    let lines: Vec<Line> =
        gravity.segments().map(|segment| Line::new(segment.ends[0], segment.ends[1])).collect();
    let scan =
        |&point: &Vec3| lines.iter().map(|line| line.distance_squared(point)).fold(f32::MAX, f32::min).sqrt();
    let (brute, scanned) = measure(|| points.iter().step_by(601).map(scan).collect::<Vec<_>>());
    for (ours, theirs) in found.iter().zip(&projected).chain(found.iter().step_by(601).zip(&scanned)) {
        assert!((ours - theirs).abs() < 5e-4, "Kiln finds {ours} where a peer finds {theirs}");
    }
    let (kiln, parry, brute) =
        (each(kiln.cpu, &found), each(parry.cpu, &projected), each(brute.cpu, &scanned));
    let share = 100.0 * fallbacks as f64 / points.len() as f64;
    [kiln, parry, parry / kiln, brute, brute / kiln, share, slowest(gravity, points)].map(figure)
}

fn main() {
    let (wanted, rng) = (std::env::args().nth(1).unwrap_or_default(), &mut vitakiln_bench::random(1));
    let mut scenes = Vec::new();
    for thousands in [1, 10, 100] {
        scenes.push((format!("Spiral, {thousands}k"), spiral(thousands * 1000, 0.75)));
        scenes.push((format!("Forks, {thousands}k"), forks(thousands * 1000, rng)));
    }
    scenes.push(("Spiral cut 15 times finer, 100k".into(), spiral(100_000, 0.05)));
    scenes.retain(|(name, _)| name.contains(&wanted));

    let columns = ["Scene", "Segments", "Bytes a segment", "Kiln (CPU ms)", "parry3d (CPU ms)", "Gain"];
    let table = Table::new("Baking gravity paths", &columns);
    let bake = |(name, paths): &(String, Paths)| {
        let field = field(paths);
        let (kiln, tables) = measure(|| Tables::new(&field).expect("the scene bakes"));
        let (parry, polyline) = measure(|| parry_polyline(paths));
        let report = tables.write(&mut Writer::default());
        let cells = [
            report.bytes as f64 / report.segments as f64,
            kiln.cpu * 1e3,
            parry.cpu * 1e3,
            parry.cpu / kiln.cpu,
        ]
        .map(figure);
        table.row(&[&[name.clone(), report.segments.to_string()], &cells[..]].concat());
        (tables, polyline)
    };
    let baked: Vec<_> = scenes.iter().map(bake).collect();

    let table = Table::new("Building gravity's tree alone (CPU ms)", &["Scene", "Kiln", "parry3d", "Gain"]);
    for (name, paths) in &scenes {
        let (kiln, parry) = (measure(|| tree(paths)).0.cpu, measure(|| parry_polyline(paths)).0.cpu);
        table.row(&[name.clone(), figure(kiln * 1e3), figure(parry * 1e3), figure(parry / kiln)]);
    }

    let columns = [
        "Scene",
        "Motion",
        "Kiln",
        "parry3d",
        "Gain",
        "Brute force",
        "Gain on brute force",
        "Fall back (%)",
        "Kiln's slowest",
    ];
    let table = Table::new("Nearest point on gravity paths (ns a query)", &columns);
    for ((name, paths), (tables, polyline)) in scenes.iter().zip(&baked) {
        let (walking, jumping) = (walk(paths, 0.0, rng), walk(paths, 18.0, rng));
        let mut teleports = jumping.clone();
        rng.shuffle(&mut teleports);
        for (motion, points) in [("Walking", walking), ("High jumps", jumping), ("Teleports", teleports)] {
            let cells = race(&tables.gravity(), polyline, &points);
            table.row(&[&[name.clone(), motion.into()], &cells[..]].concat());
        }
    }

    // No tree can prune here, as every segment is as near as any other.
    let point = |index: i32| (f64::from(index) * TAU / 1e5).sin_cos();
    let ring = vec![(0..=100_000).map(point).map(|(x, z)| dvec3(x, 0.0, z).as_vec3() * 1e3).collect()];
    let tables = Tables::new(&field(&ring)).expect("the ring bakes");
    let cells = race(&tables.gravity(), &parry_polyline(&ring), &[Vec3::ZERO]);
    table.row(&[&["Ring, 100k".into(), "At its very centre".into()], &cells[..]].concat());
}
