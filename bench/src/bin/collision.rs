//! Rays and sweeps beside parry2d's `Polyline`, with the size and build time of each index.
//!
//! Corpus levels are included when `KILN_CORPUS` is set. An argument picks the levels whose names hold it.

use std::path::Path;

use glam::{DVec2, Vec2};
use vitakiln::collision::{Collider, Filter, Shape};
use vitakiln::mover::{Mover, MoverDef};
use vitakiln::{Level, LevelRecord, STEP};
use vitakiln_bake::collision::{Colliders, Part};
use vitakiln_bake::select::{self, Body, Role, Selection};
use vitakiln_bake::write::Writer;
use vitakiln_bench::parry::Outlines;
use vitakiln_bench::{Table, figure, levels, measure};

const QUERIES: usize = 32_768;

/// The length of a short query and of a long one, in tiles: a step of a fast body, and two screens.
const LENGTHS: [(&str, f32); 2] = [("short", 0.5), ("long", 120.0)];

/// Corpus levels, each with the size of its tiles.
const CORPUS: [(&str, f32); 6] = [
    ("tiled/melonjs/map/map1.tmx", 35.0),
    ("tiled/phaser-matter/tilemaps/level.tmx", 64.0),
    ("tiled/rs-tiled/templates/example.tmx", 32.0),
    ("ldtk/samples/Typical_2D_platformer_example.ldtk", 16.0),
    ("svg/puzzle-platformer/level_00.svg", 8.0),
    ("svg/world-map/world-states.svg", 2.0),
];

fn main() {
    let wanted = std::env::args().nth(1).unwrap_or_default();
    let one_body = |shapes| Selection {
        bodies: vec![Body {
            role: Role::Map { layer: "solid".into(), one_way: false },
            shapes,
            surfaces: Vec::new(),
        }],
        materials: vec!["solid".into()],
        report: Vec::new(),
        merged: Vec::new(),
    };
    let table = Table::new(
        "2D rays and sweeps (ns)",
        &["Level", "Query", "Hits", "Kiln", "parry2d", "Gain", "Disagree"],
    );
    let mut summaries = Vec::new();
    let mut run = |name: &str, tile: f32, selection: &dyn Fn() -> Selection| {
        if name.contains(&wanted) {
            summaries.push(compare(&table, name, tile, &selection()));
        }
    };
    let tile = levels::TILE as f32;
    for side in [32, 256, 4096] {
        run(&format!("cave {side} x {side}"), tile, &|| {
            one_body(levels::grid_shapes(&levels::cave(side, 0.48)))
        });
    }
    for count in [100, 100_000] {
        run(&format!("{count} mixed shapes"), tile, &|| {
            one_body(levels::polygon_shapes(&levels::mixed(count)))
        });
    }
    if let Some(root) = std::env::var_os("KILN_CORPUS") {
        for (file, tile) in CORPUS {
            run(file, tile, &|| {
                let scene = vitakiln_bake::import::read(&Path::new(&root).join(file), None).unwrap();
                select::select(&scene, &select::Settings::default()).unwrap()
            });
        }
    }

    let columns = [
        "Level",
        "Edges",
        "Bytes an edge",
        "parry2d",
        "Build (ms)",
        "parry2d",
        "Gain",
        "Open (ms)",
        "Point (ns)",
        "Mover step (ns)",
    ];
    let table = Table::new("Baking 2D collision, beside parry2d's tree", &columns);
    summaries.iter().for_each(|row| table.row(row));
}

/// Prints a level's queries, and gives its row of the second table.
fn compare(table: &Table, name: &str, tile: f32, selection: &Selection) -> Vec<String> {
    let parts = selection.bodies.iter().filter_map(|body| {
        let Role::Map { layer, one_way } = &body.role else { return None };
        let rings = body.shapes.tag_edges(&body.shapes.union().unwrap());
        Some(Part { layer, one_way: *one_way, rings, surfaces: &body.surfaces })
    });
    let parts: Vec<_> = parts.collect();
    let (build, mut writer) = measure(|| {
        let (mut writer, mut colliders) = (Writer::default(), Colliders::new(&selection.materials));
        colliders.add(&mut writer, &parts, DVec2::ZERO).unwrap();
        colliders.finish(&mut writer);
        writer
    });
    let (map, properties) = (vitakiln::figure::FigureId::NONE, Default::default());
    writer.push(&[LevelRecord { bounds: [0.0; 4], scale: tile, background: [0; 4], map, properties }]);
    let blob = writer.finish().unwrap();
    let (open, level) = measure(|| blob.open().unwrap().level);
    let map = level.collision().map();

    let lines: Vec<Vec<_>> = map.chains().map(|chain| chain.points().collect()).collect();
    let (peer_build, peer) = measure(|| Outlines::new(lines.iter().map(|line| line.iter().copied())));
    let points = lines.concat();
    let edges = points.len() - lines.len();

    let half = Vec2::new(0.3, 0.45) * tile;
    let starts = starts(map, &points, half, tile);
    for (length_name, tiles) in LENGTHS {
        let queries: Vec<_> = starts.iter().map(|&(start, way)| (start, way * tiles * tile)).collect();
        let row = |query: &str, cells: [String; 5]| {
            table.row(&[&[name.to_owned(), format!("{length_name} {query}")][..], &cells].concat());
        };
        let ray = race(
            &queries,
            tile,
            |start, motion| map.sweep_point(start, motion, Filter::ALL).map(|hit| hit.fraction),
            |start, motion| peer.sweep_point(start, motion),
        );
        row("ray", ray);
        let circle =
            |start, motion| map.sweep_circle(start, half.x, motion, Filter::ALL).map(|hit| hit.fraction);
        row("circle", race(&queries, tile, circle, |start, motion| peer.sweep_circle(start, half.x, motion)));
        let boxed = |start, motion| map.sweep_box(start, half, motion, Filter::ALL).map(|hit| hit.fraction);
        row("box", race(&queries, tile, boxed, |start, motion| peer.sweep_box(start, half, motion)));
    }

    let inside = |&&(start, way): &&(Vec2, Vec2)| map.contains(start + way * tile, Filter::ALL);
    let (point, _) = measure(|| starts.iter().filter(inside).count());
    let count = edges as f64;
    let figures = [
        blob.len() as f64 / count,
        peer.bytes() as f64 / count,
        build.cpu * 1e3,
        peer_build.cpu * 1e3,
        peer_build.cpu / build.cpu,
        open.cpu * 1e3,
        point.cpu * 1e9 / QUERIES as f64,
        mover_step(&level, &starts[..256], half, tile) * 1e9,
    ];
    [name.to_owned(), edges.to_string()].into_iter().chain(figures.map(figure)).collect()
}

/// Free places within two tiles of an edge's end, as a game's bodies are, each with a direction.
fn starts(map: Collider<'_>, points: &[Vec2], half: Vec2, tile: f32) -> Vec<(Vec2, Vec2)> {
    let mut random = vitakiln_bench::random(7);
    let candidate = || {
        let [aside, way] = [(); 2].map(|()| Vec2::from_angle(random.f32() * std::f32::consts::TAU));
        let corner = points[random.usize(..points.len())];
        (corner + aside * random.f32() * 2.0 * tile, way)
    };
    let is_free = |&(centre, _): &(Vec2, Vec2)| {
        !map.overlaps(Shape::Box { centre, half, up: Vec2::NEG_Y }, Filter::ALL)
    };
    std::iter::repeat_with(candidate).filter(is_free).take(QUERIES).collect()
}

/// Times both on the same queries, and counts those where they stop over a twentieth of a tile apart.
fn race(
    queries: &[(Vec2, Vec2)],
    tile: f32,
    kiln: impl Fn(Vec2, Vec2) -> Option<f32>,
    parry: impl Fn(Vec2, Vec2) -> Option<f32>,
) -> [String; 5] {
    let (ours, answers) = measure(|| queries.iter().map(|query| kiln(query.0, query.1)).collect::<Vec<_>>());
    let (peer, others) = measure(|| queries.iter().map(|query| parry(query.0, query.1)).collect::<Vec<_>>());
    let differs = |&index: &usize| {
        let apart = answers[index].unwrap_or(1.0) - others[index].unwrap_or(1.0);
        apart.abs() * queries[index].1.length() > tile / 20.0
    };
    let disagreements = (0..queries.len()).filter(differs).count();
    assert!(disagreements * 50 < queries.len(), "{disagreements} answers differ");
    let each = 1e9 / queries.len() as f64;
    let hits = format!("{}%", answers.iter().flatten().count() * 100 / queries.len());
    [
        hits,
        figure(ours.cpu * each),
        figure(peer.cpu * each),
        figure(peer.cpu / ours.cpu),
        disagreements.to_string(),
    ]
}

/// Seconds for one step of a mover that runs and jumps.
fn mover_step(level: &Level<'_>, starts: &[(Vec2, Vec2)], half: Vec2, tile: f32) -> f64 {
    const STEPS: usize = 120;
    let def = MoverDef::new(half * 2.0);
    let play = |&(start, way): &(Vec2, Vec2)| {
        let mut mover = Mover::new(start);
        for step in 0..STEPS {
            let jumps = mover.ground.is_some() && step % 40 == 0;
            mover.velocity =
                Vec2::new(way.x * 10.0 * tile, if jumps { -20.0 * tile } else { mover.velocity.y + tile });
            mover.step(&def, level.collision(), &[], STEP);
        }
        mover.position
    };
    measure(|| starts.iter().map(play).sum::<Vec2>()).0.cpu / (STEPS * starts.len()) as f64
}
