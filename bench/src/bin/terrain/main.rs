//! 3D terrain: ground lookups, rays, sphere casts and the bake, beside parry3d, obvhs and brute force.
//!
//! Real levels are included if `KILN_CORPUS` names the corpus. Any arguments choose scenes by part of a name.

mod peers;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../../../tests/tests/terrain/scenes.rs"]
mod scenes;
#[allow(dead_code, reason = "the bake uses the rest")]
#[path = "../../../../bake/src/terrain/tree.rs"]
mod tree;
#[path = "../../../../tests/tests/terrain/walkers.rs"]
mod walkers;

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use glam::Vec3;
use peers::Obvhs;
use scenes::Scene;
use vitakiln::terrain::{Bounds, GroundCursor, Hit, Terrain};
use vitakiln_bench::{Table, figure, measure, parry};
use walkers::Pose;

const WALKERS: usize = 256;
const FRAMES: usize = 240;
/// Rays, sweeps and boxes start from the poses of one frame in this many.
const SPARSE: usize = 8;

/// Each table's title and columns, after the scene's name.
const TABLES: [(&str, &[&str]); 6] = [
    (
        "Ground under 256 walkers (ns a query)",
        &[
            "Kiln",
            "Fell back",
            "With no cursor",
            "Worst",
            "parry3d",
            "obvhs",
            "Gain",
            "Gain on brute force",
            "Differ",
        ],
    ),
    (
        "Rays of 50 m in any direction (ns)",
        &["Kiln", "parry3d", "obvhs", "Gain", "Gain on parry3d", "Differ"],
    ),
    ("Sphere casts of up to 2 m (ns)", &["Kiln", "parry3d", "Gain", "Differ"]),
    ("Triangles in a 2 m box on the ground (ns)", &["Triangles", "Kiln", "parry3d", "Gain"]),
    (
        "Baking terrain, beside parry3d's tree (ms)",
        &["Triangles", "Kiln", "parry3d's tree", "Gain", "Bytes a triangle"],
    ),
    ("Building terrain's tree alone (ms)", &["Kiln", "parry3d", "Gain"]),
];

/// The time for each query in nanoseconds, and the answers.
struct Run {
    time: f64,
    distances: Vec<Option<f32>>,
}

impl Run {
    fn new<Query: Copy>(queries: &[Query], mut ask: impl FnMut(usize, Query) -> Option<f32>) -> Self {
        let mut distances = vec![None; queries.len()];
        let (timing, ()) = measure(|| {
            for (index, (distance, &query)) in distances.iter_mut().zip(queries).enumerate() {
                *distance = ask(index, query);
            }
        });
        Self { time: timing.cpu * 1e9 / queries.len() as f64, distances }
    }

    /// How many answers agree with none of the `peers` to within `tolerance`.
    fn differences(&self, peers: &[&Self], tolerance: f32) -> String {
        let agrees = |index: usize, peer: &Self| match (self.distances[index], peer.distances[index]) {
            (Some(own), Some(other)) => (own - other).abs() <= tolerance,
            (own, other) => own == other,
        };
        let count =
            (0..self.distances.len()).filter(|&index| !peers.iter().any(|peer| agrees(index, peer))).count();
        format!("{count} of {}", self.distances.len())
    }
}

/// The whole hit is made, although only its distance is compared.
fn distance(hit: Option<Hit>) -> Option<f32> {
    black_box(&hit).as_ref().map(|hit| hit.distance)
}

struct Contest<'a> {
    terrain: Terrain<'a>,
    parry: parry::Mesh,
    obvhs: Obvhs,
    poses: Vec<Pose>,
    metre: f32,
}

impl Contest<'_> {
    /// parry3d, and the faster of obvhs's trees.
    fn peers_rays(&self, rays: &[(Vec3, Vec3)], reach: f32) -> (Run, Run) {
        let binary = Run::new(rays, |_, (origin, direction)| self.obvhs.binary_ray(origin, direction, reach));
        let wide = Run::new(rays, |_, (origin, direction)| self.obvhs.wide_ray(origin, direction, reach));
        let parry = Run::new(rays, |_, (origin, direction)| self.parry.ray(origin, direction, reach));
        (parry, if binary.time < wide.time { binary } else { wide })
    }

    fn ground(&self) -> Vec<String> {
        let rays: Vec<_> = self.poses.iter().map(|pose| (pose.point, pose.down)).collect();
        let ground =
            |cursor: &mut GroundCursor, (point, down)| distance(self.terrain.ground(cursor, point, down));
        let mut cursors = [GroundCursor::NEW; WALKERS];
        let kiln = Run::new(&rays, |index, ray| ground(&mut cursors[index % WALKERS], ray));
        let cold = Run::new(&rays, |_, ray| ground(&mut GroundCursor::default(), ray));
        let (parry, obvhs) = self.peers_rays(&rays, f32::INFINITY);
        let brute = Run::new(&rays[..8], |_, (point, down)| self.obvhs.brute_force(point, down));

        // Each query's best of several passes, with the clock's own cost, leaves out interruptions.
        let (mut times, mut fallbacks) = (vec![u128::MAX; rays.len()], 0);
        for pass in 0..5 {
            cursors.fill(GroundCursor::NEW);
            for (index, &ray) in rays.iter().enumerate() {
                let (cursor, start) = (&mut cursors[index % WALKERS], Instant::now());
                ground(cursor, ray);
                times[index] = times[index].min(start.elapsed().as_nanos());
                fallbacks += u32::from(pass == 0 && cursor.fell_back());
            }
        }
        vec![
            figure(kiln.time),
            format!("{:.1}%", f64::from(fallbacks) * 100.0 / rays.len() as f64),
            figure(cold.time),
            times.iter().max().unwrap().to_string(),
            figure(parry.time),
            figure(obvhs.time),
            figure(parry.time.min(obvhs.time) / kiln.time),
            figure(brute.time / kiln.time),
            kiln.differences(&[&parry, &obvhs], self.metre * 1e-3),
        ]
    }

    /// Some of the poses, each with a direction that is mostly ahead.
    fn aims(&self) -> Vec<(Vec3, Vec3)> {
        let random = &mut vitakiln_bench::random(1);
        let poses = self.poses.chunks(WALKERS).step_by(SPARSE).flatten();
        poses.map(|pose| (pose.point, (pose.heading * 0.5 + scenes::scatter(random)).normalize())).collect()
    }

    fn rays(&self) -> Vec<String> {
        let (rays, reach) = (self.aims(), 50.0 * self.metre);
        let kiln =
            Run::new(&rays, |_, (origin, direction)| distance(self.terrain.ray(origin, direction, reach)));
        let (parry, obvhs) = self.peers_rays(&rays, reach);
        let figures = [
            kiln.time,
            parry.time,
            obvhs.time,
            parry.time.min(obvhs.time) / kiln.time,
            parry.time / kiln.time,
        ]
        .map(figure);
        figures.into_iter().chain([kiln.differences(&[&parry, &obvhs], self.metre * 1e-3)]).collect()
    }

    fn sweeps(&self) -> Vec<String> {
        let (radius, random) = (0.35 * self.metre, &mut vitakiln_bench::random(2));
        let clear =
            self.aims().into_iter().filter(|&(centre, _)| !self.terrain.overlaps_sphere(centre, radius));
        let sweeps: Vec<_> =
            clear.map(|(centre, aim)| (centre, aim * 2.0 * self.metre * random.f32())).collect();
        let kiln = Run::new(&sweeps, |_, (centre, motion)| {
            distance(self.terrain.sweep_sphere(centre, radius, motion))
        });
        let parry = Run::new(&sweeps, |_, (centre, motion)| self.parry.sweep(centre, radius, motion));
        let figures = [kiln.time, parry.time, parry.time / kiln.time].map(figure);
        figures.into_iter().chain([kiln.differences(&[&parry], self.metre * 0.02)]).collect()
    }

    fn boxes(&self) -> Vec<String> {
        let poses = self.poses.chunks(WALKERS).step_by(SPARSE).flatten();
        let grounds = poses.filter_map(|pose| self.terrain.ray(pose.point, pose.down, f32::INFINITY));
        let areas: Vec<_> = grounds.map(|hit| Bounds::around(hit.point, Vec3::splat(self.metre))).collect();
        let kiln = Run::new(&areas, |_, area| {
            Some(
                self.terrain
                    .triangles_near(area)
                    .map(|triangle| black_box(triangle.corners))
                    .fold(0.0, |count, _| count + 1.0),
            )
        });
        let parry = Run::new(&areas, |_, area| {
            let mut count = 0.0;
            self.parry.gather(area, |corners| count += black_box((corners, 1.0)).1);
            Some(count)
        });
        let mean = f64::from(kiln.distances.iter().flatten().sum::<f32>()) / areas.len() as f64;
        [mean, kiln.time, parry.time, parry.time / kiln.time].map(figure).into()
    }
}

/// A scene's row of each table.
fn rows(scene: &Scene) -> [Vec<String>; 6] {
    let (baking, (blob, report)) = measure(|| scene.bake());
    let (building, parry) = measure(|| parry::Mesh::new(&scene.soup.positions, scene.soup.triangles.clone()));
    let (sorting, _) = measure(|| tree::Tree::new(scene.soup.corners()));
    let tree = [sorting.cpu * 1e3, building.cpu * 1e3, building.cpu / sorting.cpu];
    let bytes = report.bytes as f64 / report.triangles as f64;
    let bake =
        [report.triangles as f64, baking.cpu * 1e3, building.cpu * 1e3, building.cpu / baking.cpu, bytes];

    let terrain = scenes::map(&blob);
    let poses = walkers::walk(scene, &terrain, WALKERS, FRAMES);
    let contest = Contest { terrain, parry, obvhs: Obvhs::new(&scene.soup), poses, metre: scene.metre };
    [
        contest.ground(),
        contest.rays(),
        contest.sweeps(),
        contest.boxes(),
        bake.map(figure).into(),
        tree.map(figure).into(),
    ]
}

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).collect();
    let mut results = Vec::new();
    let mut run = |name: &str, scene: &dyn Fn() -> Scene| {
        if wanted.is_empty() || wanted.iter().any(|part| name.contains(part)) {
            results.push((name.to_owned(), rows(&scene())));
        }
    };
    run("hills, 10k", &|| scenes::hills(10_000));
    run("hills, 100k", &|| scenes::hills(100_000));
    run("hills, 1M", &|| scenes::hills(1_002_528));
    run("obstacles", &scenes::obstacles);
    run("planet, 100k", &|| scenes::planet(100_000));
    run("loop", &scenes::road_loop);
    if let Some(corpus) = std::env::var_os("KILN_CORPUS") {
        for (file, is_planet) in scenes::CORPUS {
            let file = Path::new(&corpus).join(file);
            run(&file.file_stem().unwrap().to_string_lossy(), &|| scenes::real(&file, is_planet));
        }
    }
    for (index, (title, columns)) in TABLES.into_iter().enumerate() {
        let table = Table::new(title, &[&["Scene"], columns].concat());
        for (name, rows) in &results {
            table.row(&[std::slice::from_ref(name), &rows[index]].concat());
        }
    }
}
