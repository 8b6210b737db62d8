//! Art: the time and bytes to bake a tile map, and the cost of a frame as the level grows.

use std::hint::black_box;
use std::path::Path;

use glam::{DVec2, UVec2, Vec2};
use image::{Rgba, RgbaImage};
use vitakiln::draw::Quad;
use vitakiln::{Camera, DrawList, SCREEN};
use vitakiln_bake::scene::{Cell, Content, Flip, Frame, Image, Layer, Object, Picture, Scene, Shape, Tile};
use vitakiln_bake::settings::Settings;
use vitakiln_bake::write::Writer;
use vitakiln_bake::{art, bake_scene};
use vitakiln_bench::levels::{TILE, cave};
use vitakiln_bench::{Table, figure, measure};

/// Tiles along each side of the tileset.
const SHEET: u32 = 16;
/// Frames in one timed batch, each at its own place in the level.
const FRAMES: usize = 256;

/// A scene of one layer, over a tileset of 256 tiles in 64 colours. One tile in sixteen is animated.
fn scene(sheet: &Path, content: Content) -> Scene {
    let tile = |number: u32| {
        let (size, frame) =
            (UVec2::splat(TILE as u32), |step| Frame { tile: (number + step) as usize, milliseconds: 90 });
        Tile {
            number,
            picture: Some(Picture {
                image: 0,
                corner: UVec2::new(number % SHEET, number / SHEET) * size,
                size,
            }),
            size: size.as_dvec2(),
            frames: if number.is_multiple_of(16) { (0..4).map(frame).collect() } else { Vec::new() },
            ..Tile::default()
        }
    };
    Scene {
        images: vec![Image { file: sheet.to_owned(), colour_key: None }],
        tiles: (0..SHEET * SHEET).map(tile).collect(),
        layers: vec![Layer::new("Scenery", content)],
        ..Scene::default()
    }
}

/// A cave of random tiles and flips. At a `rock` of 1 it has no gaps.
fn tiles(side: usize, rock: f64) -> Content {
    let (mut grid, mut random) = (cave(side, rock), vitakiln_bench::random(2));
    for cell in grid.patches[0].cells.iter_mut().filter(|cell| **cell != Cell::EMPTY) {
        *cell = Cell::new(random.u8(..).into(), Flip { horizontal: random.bool(), ..Flip::default() });
    }
    Content::Tiles(grid)
}

/// One tile object to sixteen cells, in no order.
fn objects(side: usize) -> Content {
    let mut random = vitakiln_bench::random(3);
    let object = |_| {
        let position = DVec2::new(random.f64(), random.f64()) * side as f64 * TILE;
        Object::new(position, Shape::Tile(random.u8(..).into()))
    };
    Content::Objects((0..side * side / 16).map(object).collect())
}

/// Prints the row for a level `side` cells square.
fn row(table: &Table, name: &str, side: usize, scene: &Scene) {
    let bake_art = |scene| {
        let mut writer = Writer::default();
        let baked =
            art::bake(&mut writer, scene, &Default::default(), &Default::default()).expect("it bakes");
        (baked.counts, writer.finish().expect("it fits").len())
    };
    let (baking, (counts, bytes)) = measure(|| bake_art(scene));
    let placed = counts.tiles + counts.objects;

    let baked = bake_scene(scene, &Settings::default()).expect("it bakes");
    let level = baked.bytes.open().expect("it opens").level;
    let mut random = vitakiln_bench::random(4);
    let room = Vec2::splat(side as f32 * TILE as f32) - SCREEN;
    let mut camera =
        || Camera { centre: SCREEN / 2.0 + room * Vec2::new(random.f32(), random.f32()), zoom: 1.0 };
    let cameras: Vec<_> = (0..FRAMES).map(|_| camera()).collect();
    let mut quads = vec![Quad::default(); 16_384];
    let (drawing, (quads, draws)) = measure(|| {
        cameras.iter().zip(0..).fold((0, 0), |(total, draws), (camera, frame)| {
            let mut list = DrawList::new(&mut quads);
            level.art().draw(&mut list, camera, 17 * frame).expect("the frame fits");
            (total + black_box(list.quad_memory()).len(), draws.max(list.draws().len()))
        })
    });
    table.row(&[
        format!("{name}, {side} x {side}"),
        placed.to_string(),
        figure(baking.cpu * 1e3),
        figure((bytes - counts.texture_bytes) as f64 / placed as f64),
        (quads / FRAMES).to_string(),
        draws.to_string(),
        figure(drawing.cpu * 1e6 / FRAMES as f64),
        figure(drawing.cpu * 1e9 / quads as f64),
    ]);
}

fn main() {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let (sheet, mut random) = (folder.path().join("tiles.png"), vitakiln_bench::random(1));
    let side = SHEET * TILE as u32;
    RgbaImage::from_fn(side, side, |_, _| Rgba([random.u8(..64), 0, 0, 255]))
        .save(&sheet)
        .expect("it is writable");

    let table = Table::new(
        "Art: 16-pixel tiles at zoom 1, each frame at a random place (CPU time)",
        &[
            "Level",
            "Tiles",
            "Bake, ms",
            "Bytes a tile, textures aside",
            "Quads a frame",
            "Draws",
            "Frame, us",
            "Quad, ns",
        ],
    );
    let sides = [64, 256, 1024, 4096];
    for (name, rock) in [("Full", 1.0), ("Cave", 0.5)] {
        sides.into_iter().for_each(|side| row(&table, name, side, &scene(&sheet, tiles(side, rock))));
    }
    sides.into_iter().for_each(|side| row(&table, "Tile objects", side, &scene(&sheet, objects(side))));
}
