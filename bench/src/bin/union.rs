//! Union and triangulation, beside i_overlay with earcut and Clipper2 with earcut.
//!
//! All three start from the same floating-point polygons and round them to the same grid. An argument keeps
//! only the levels whose name holds it.

use clipper2::{Clipper, Path, Paths, Point, PointScaler};
use earcut::int::EarcutI32;
use glam::DVec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::i_shape::int::shape::IntShapes;
use vitakiln_bake::geometry::{GRID, Shapes};
use vitakiln_bench::levels::{cave, grid_shapes, mixed, polygon_shapes, tile_polygons};
use vitakiln_bench::{Table, Timing, figure, measure};

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
struct Steps;

impl PointScaler for Steps {
    const MULTIPLIER: f64 = GRID as f64;
}

fn overlay_union(polygons: &[Vec<DVec2>]) -> IntShapes<i32> {
    let mut overlay = Overlay::new(polygons.iter().map(Vec::len).sum());
    let round = |value: f64| Steps::scale(value).round() as i32;
    for polygon in polygons {
        let points = polygon.iter().map(|point| IntPoint::new(round(point.x), round(point.y)));
        overlay.add_path_iter(points, ShapeType::Subject);
    }
    overlay.overlay(OverlayRule::Subject, FillRule::NonZero)
}

/// Clipper2's speed depends on the direction of its sweep, so the level can be turned on its side first.
fn clipper_union(polygons: &[Vec<DVec2>], turned: bool) -> Paths<Steps> {
    let point =
        |point: &DVec2| if turned { Point::new(-point.y, point.x) } else { Point::new(point.x, point.y) };
    let paths = polygons.iter().map(|polygon| Path::new(polygon.iter().map(point).collect()));
    let clipper = Clipper::new().add_subject(Paths::new(paths.collect())).add_clip(Paths::new(Vec::new()));
    clipper.union(clipper2::FillRule::NonZero).expect("Clipper2 succeeds")
}

fn earcut_triangle_count(polygons: &IntShapes<i32>) -> usize {
    let (mut earcut, mut holes, mut corners, mut count) =
        (EarcutI32::new(), Vec::new(), Vec::<u32>::new(), 0);
    for rings in polygons {
        holes.clear();
        for ring in &rings[..rings.len() - 1] {
            holes.push(holes.last().unwrap_or(&0) + ring.len() as u32);
        }
        earcut.earcut(rings.iter().flatten().map(|point| [point.x, point.y]), &holes, &mut corners);
        count += corners.len() / 3;
    }
    count
}

fn overlay_area(polygons: &IntShapes<i32>) -> f64 {
    let point = |point: &IntPoint| Point::from_scaled(point.x.into(), point.y.into());
    let area = |ring: &Vec<IntPoint>| Path::<Steps>::new(ring.iter().map(point).collect()).signed_area();
    polygons.iter().flatten().map(area).sum()
}

/// Kiln's times, from adding the shapes to the last triangle, with the area and the number of triangles.
fn kiln(shapes: impl Fn() -> Shapes) -> (Timing, f64, usize) {
    let (timing, (region, triangles)) = measure(|| {
        let region = shapes().union().unwrap();
        let triangles = region.triangulate();
        (region, triangles)
    });
    assert_eq!(region.area(), triangles.area(), "the triangles cover the outlines");
    (timing, region.area(), triangles.corners.len())
}

fn milliseconds(seconds: f64) -> String {
    figure(seconds * 1000.0)
}

/// Prints a row for each of Kiln's `inputs`, which all stand for `polygons`.
fn compare(table: &Table, level: &str, polygons: &[Vec<DVec2>], inputs: &[(&str, &dyn Fn() -> Shapes)]) {
    let (overlay, outlines) = measure(|| overlay_union(polygons));
    // Clipper2's binding does not say which outline a hole is in. It is not charged for finding out: both peers
    // get earcut's time on i_overlay's outlines.
    let (earcut, earcut_count) = measure(|| earcut_triangle_count(&outlines));
    let [(upright, paths), (turned, _)] =
        [false, true].map(|turned| measure(|| clipper_union(polygons, turned)));
    let clipper = if upright.cpu < turned.cpu { upright } else { turned };
    let best_cpu = overlay.cpu.min(clipper.cpu) + earcut.cpu;
    let best_wall = overlay.wall.min(clipper.wall) + earcut.wall;
    for (input, shapes) in inputs {
        let (timing, area, count) = kiln(shapes);
        for peer_area in [overlay_area(&outlines), paths.signed_area()] {
            assert!(
                (peer_area / area - 1.0).abs() < 1e-4,
                "{level}: the area is {area}, a peer's {peer_area}"
            );
        }
        table.row(&[
            format!("{level}, {input}"),
            polygons.len().to_string(),
            format!("{count} / {earcut_count}"),
            format!("{} / {}", milliseconds(timing.cpu), milliseconds(timing.wall)),
            format!("{} + {}", milliseconds(overlay.cpu), milliseconds(earcut.cpu)),
            format!("{} + {}", milliseconds(clipper.cpu), milliseconds(earcut.cpu)),
            figure(best_cpu / timing.cpu),
            figure(best_wall / timing.wall),
        ]);
    }
}

fn main() {
    let filter = std::env::args().nth(1).unwrap_or_default();
    let wanted = |level: String| level.contains(&filter).then_some(level);
    let columns = [
        "Level",
        "Shapes",
        "Triangles, Kiln / earcut",
        "Kiln, CPU / wall",
        "i_overlay + earcut, CPU",
        "Clipper2 + earcut, CPU",
        "Gain",
        "On the clock",
    ];
    let table = Table::new("Union and triangulation (ms)", &columns);
    for (side, rock) in [(64, 0.48), (256, 0.48), (256, 0.55), (512, 0.48), (512, 0.55)] {
        let Some(level) = wanted(format!("Cave {side} x {side}, {:.0}% seeded", rock * 100.0)) else {
            continue;
        };
        let grid = cave(side, rock);
        let polygons = tile_polygons(&grid);
        let (listed, gridded) = (|| polygon_shapes(&polygons), || grid_shapes(&grid));
        compare(&table, &level, &polygons, &[("from polygons", &listed), ("from the grid", &gridded)]);
    }
    for count in [1000, 10_000, 100_000] {
        let Some(level) = wanted(format!("Mixed {}k", count / 1000)) else { continue };
        let polygons = mixed(count);
        compare(&table, &level, &polygons, &[("from polygons", &|| polygon_shapes(&polygons))]);
    }

    let columns = ["Level", "Holes in the largest polygon", "Triangles", "CPU", "Wall", "CPU ns a triangle"];
    let table = Table::new("Union and triangulation of large tile maps, from the grid (ms)", &columns);
    for side in [1024, 2048, 4096] {
        let Some(level) = wanted(format!("Large cave {side} x {side}")) else { continue };
        let grid = cave(side, 0.55);
        let holes =
            grid_shapes(&grid).union().unwrap().polygons.iter().map(|polygon| polygon.holes.len()).max();
        let (timing, _, count) = kiln(|| grid_shapes(&grid));
        table.row(&[
            level,
            holes.unwrap_or(0).to_string(),
            count.to_string(),
            milliseconds(timing.cpu),
            milliseconds(timing.wall),
            figure(timing.cpu * 1e9 / count as f64),
        ]);
    }
}
