//! Decals: placing one, beside parry3d's tree with plane clipping; and evicting one, beside arrays that are
//! shortened from the front.
//!
//! Real levels are included if `KILN_CORPUS` names the corpus. Any arguments choose scenes by part of a name.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../../tests/tests/terrain/scenes.rs"]
mod scenes;

use std::collections::VecDeque;
use std::hint::black_box;
use std::path::Path;

use glam::Vec3;
use scenes::Scene;
use vitakiln::Level;
use vitakiln::decal::{Arena, Corner, Kind, Life, Patch, Projector, RingSize};
use vitakiln_bench::parry::{Cutter, Mesh};
use vitakiln_bench::{Table, figure, measure};

const SHOTS: usize = 2000;

/// A point of a surface, and the way into it.
type Shot = (Vec3, Vec3);

fn mean_triangles(peer: &mut Cutter<'_>, shots: &[Shot], size: f32) -> f64 {
    let triangles: usize = shots.iter().map(|&(centre, forward)| peer.cut(centre, forward, size)).sum();
    triangles as f64 / shots.len() as f64
}

/// The size at which the peer's decals have this many triangles on average.
fn size_for(peer: &mut Cutter<'_>, shots: &[Shot], triangles: f64, metre: f32) -> f32 {
    let mut size = metre / 64.0;
    for step in [2.0, 1.1, 1.01] {
        while mean_triangles(peer, shots, size * step) < triangles {
            size *= step;
        }
    }
    size
}

fn shots(level: &Level<'_>) -> Vec<Shot> {
    let (triangles, random) =
        (level.terrains().map().triangles().collect::<Vec<_>>(), &mut vitakiln_bench::random(1));
    let shot = |_| {
        let triangle = triangles[random.usize(..triangles.len())];
        let [first, second, third] = triangle.corners;
        (first.lerp(second.lerp(third, random.f32()), random.f32().sqrt()), -triangle.normal())
    };
    (0..SHOTS).map(shot).collect()
}

fn with_arena<T>(size: RingSize, work: impl FnOnce(&mut Arena<'_>) -> T) -> T {
    let sizes = [size];
    let (mut cpu, mut gpu) = (vec![0; Arena::cpu_words(&sizes)], vec![0; Arena::gpu_words(&sizes)]);
    work(&mut Arena::new(&sizes, &mut cpu, &mut gpu))
}

/// Kiln's figure includes writing to a full ring. The peer's does not.
#[inline(never)]
fn place_all(
    arena: &mut Arena<'_>,
    level: &Level<'_>,
    shots: &[Shot],
    shape: impl Fn(Shot) -> Projector,
) -> usize {
    let mut placed = 0;
    for shots in shots.chunks(4) {
        let mut rings = arena.step();
        for &shot in shots {
            placed += usize::from(rings.place(0, level, &shape(shot), Kind::ATLAS).is_ok());
        }
    }
    placed
}

fn placing(table: &Table, scene: &Scene) {
    let blob = scene.bake().0;
    let level = blob.open().unwrap().level;
    let mesh = Mesh::new(&scene.soup.positions, scene.soup.triangles.clone());
    let (peer, shots) = (&mut Cutter::new(&mesh), shots(&level));
    for triangles in [13.0, 68.0] {
        let size = size_for(peer, &shots[..200], triangles, scene.metre);
        let (theirs, triangles) = measure(|| mean_triangles(peer, &shots, size));
        let ring = RingSize::new(1024).with_burst(512);
        let square = |(centre, forward): Shot| Projector::square(centre, forward, size);
        let (ours, placed) = with_arena(ring, |arena| measure(|| place_all(arena, &level, &shots, square)));
        let passing = |shot| square(shot).passing_through();
        let (through, _) = with_arena(ring, |arena| measure(|| place_all(arena, &level, &shots, passing)));
        let [ours, through, theirs] = [ours, through, theirs].map(|timing| timing.cpu * 1e6 / SHOTS as f64);
        let refused = format!("{:.1}%", 100.0 * (SHOTS - placed) as f64 / SHOTS as f64);
        let (hiding, passing) = ([triangles, ours, theirs, theirs / ours], [through, theirs / through]);
        let name = std::slice::from_ref(&scene.name);
        table.row(&[name, &hiding.map(figure), &[refused], &passing.map(figure)].concat());
    }
}

/// Decals in plain arrays. The oldest are removed from the front in each frame, and every index is adjusted.
#[derive(Default)]
struct Arrays {
    vertices: Vec<Corner>,
    indices: Vec<u32>,
    decals: VecDeque<[usize; 2]>,
}

impl Arrays {
    fn add(&mut self, patch: &Patch, most: usize) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(patch.corners());
        self.indices.extend(patch.triangles().as_flattened().iter().map(|&index| first + u32::from(index)));
        self.decals.push_back([patch.corners().len(), 3 * patch.triangles().len()]);
        if self.decals.len() > most {
            let [vertices, indices] = self.decals.pop_front().unwrap();
            self.vertices.drain(..vertices);
            self.indices.drain(..indices);
            self.indices.iter_mut().for_each(|index| *index -= vertices as u32);
        }
    }
}

fn evicting(scene: &Scene) {
    let blob = scene.bake().0;
    let level = blob.open().unwrap().level;
    let mut patch: Patch = Patch::new();
    let has_13 = |&(centre, forward): &Shot| {
        patch.clear();
        patch.add(&level, &[], &Projector::square(centre, forward, 1.0), Kind::ATLAS).is_ok()
            && patch.triangles().len() == 13
    };
    assert!(shots(&level).iter().any(has_13));

    let title = "Adding a decal of 13 triangles and evicting the oldest, once a frame (ns)";
    let table = Table::new(title, &["Live decals", "Kiln's ring", "Arrays", "Gain"]);
    for live in [100, 1000, 10_000] {
        let ours = with_arena(RingSize::new(live as u32).with_vertices(24), |arena| {
            let mut add = |_| arena.step().add(0, black_box(&patch), Life::UNLIMITED, None).unwrap();
            (0..live).for_each(&mut add);
            // Enough to go round the largest ring, and so through all its memory.
            let ours = measure(|| (0..25_000).for_each(&mut add)).0.cpu * 1e9 / 25_000.0;
            assert_eq!(arena.step().len(0), live);
            ours
        });
        let mut arrays = Arrays::default();
        (0..live).for_each(|_| arrays.add(&patch, live));
        let theirs =
            measure(|| (0..200).for_each(|_| black_box(&mut arrays).add(&patch, live))).0.cpu * 1e9 / 200.0;
        table.row(&[live as f64, ours, theirs, theirs / ours].map(figure));
    }
}

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).collect();
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|part| name.contains(part));
    let columns = [
        "Scene",
        "Triangles",
        "Kiln",
        "parry3d and clipping",
        "Gain",
        "Refused",
        "Passing through",
        "Its gain",
    ];
    let table = Table::new("Placing a decal (µs)", &columns);
    for (name, scene) in [("hills", scenes::hills as fn(u32) -> Scene), ("planet", scenes::planet)] {
        if is_wanted(name) {
            placing(&table, &scene(100_000));
        }
    }
    if let Some(corpus) = std::env::var_os("KILN_CORPUS") {
        for (file, is_planet) in scenes::CORPUS.into_iter().filter(|(file, _)| is_wanted(file)) {
            placing(&table, &scenes::real(&Path::new(&corpus).join(file), is_planet));
        }
    }
    if is_wanted("evicting") {
        evicting(&scenes::hills(3200));
    }
}
