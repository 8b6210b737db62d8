//! The importers, and the choice of what is solid.

mod corpus;
mod ldtk;
mod refusals;
mod selection;
mod svg;
mod tiled;
mod tiled_json;

use std::path::Path;

use glam::DVec2;
use vitakiln_bake::geometry::{Region, Shapes, to_units};
use vitakiln_bake::scene::{Content, Object, Scene, Shape, Value};
use vitakiln_bake::select::{self, Body, Role, Selection, Settings};
use vitakiln_bake::{Result, import};

/// Writes `files` to a new folder and reads the first.
fn try_read(files: &[(&str, &str)], level: Option<&str>) -> Result<Scene> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let file = folder.path().join(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, text).unwrap();
    }
    let mut scene = import::read(&folder.path().join(files[0].0), level)?;
    let shorten = |file: &Path| file.strip_prefix(folder.path()).unwrap_or(file).to_owned();
    scene.images.iter_mut().for_each(|image| image.file = shorten(&image.file));
    scene.file = shorten(&scene.file);
    Ok(scene)
}

fn read(name: &str, text: &str) -> Scene {
    try_read(&[(name, text)], None).unwrap()
}

/// A map of 4 by 4 cells of 16 pixels.
fn tmx(content: &str) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
        {content}</map>"#
    )
}

/// A tileset of 4 by 2 tiles of 16 pixels, whose image does not exist.
fn tileset(attributes: &str, content: &str) -> String {
    format!(
        r#"<tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="8" columns="4" {attributes}>
        <image source="set.png" width="64" height="32"/>{content}</tileset>"#
    )
}

/// A layer of one row of tiles.
fn row(name: &str, ids: &str) -> String {
    let width = ids.split(',').count();
    format!(r#"<layer name="{name}" width="{width}" height="1"><data encoding="csv">{ids}</data></layer>"#)
}

fn property(name: &str, kind: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" type="{kind}" value="{value}"/></properties>"#)
}

fn text(text: &str) -> Value {
    Value::Text(text.into())
}

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.into()).collect()
}

fn defaults(scene: &Scene) -> Selection {
    select::select(scene, &Settings::default()).unwrap()
}

fn with_solid(scene: &Scene, solid: &[&str]) -> Selection {
    select::select(scene, &Settings { solid: names(solid), ..Settings::default() }).unwrap()
}

fn map_bodies(selection: &Selection) -> impl Iterator<Item = &Body> {
    selection.bodies.iter().filter(|body| matches!(body.role, Role::Map { .. }))
}

/// All that is solid. Its triangles are checked against its outlines.
fn solid(selection: &Selection) -> Region {
    let mut all = Shapes::default();
    map_bodies(selection).for_each(|body| all.add_region(&body.shapes.union().unwrap(), 0));
    let region = all.union().unwrap();
    assert_eq!(region.triangulate().area(), region.area());
    region
}

/// The corners of a region, in order of x and then y.
fn corners(region: &Region) -> Vec<[f64; 2]> {
    sorted(region.rings().flatten().map(|&point| to_units(point)))
}

fn sorted(points: impl IntoIterator<Item = DVec2>) -> Vec<[f64; 2]> {
    let mut points: Vec<_> = points.into_iter().map(|point| point.to_array()).collect();
    points.sort_by(|a, b| a.partial_cmp(b).unwrap());
    points
}

/// The left, top, right and bottom of some points, to a thousandth.
fn extent(points: impl IntoIterator<Item = DVec2>) -> [f64; 4] {
    let (min, max) =
        points.into_iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
    [min.x, min.y, max.x, max.y].map(|length| (length * 1000.0).round() / 1000.0)
}

fn bounds(region: &Region) -> [f64; 4] {
    extent(region.rings().flatten().map(|&point| to_units(point)))
}

fn object_bounds(scene: &Scene, object: &Object) -> [f64; 4] {
    extent(select::outline(scene, object).concat())
}

/// The number and the bounds of each tile that has a picture, from back to front.
fn drawn(scene: &Scene) -> Vec<(u32, [f64; 4])> {
    let mut all = Vec::new();
    for layer in scene.layers.iter().filter(|layer| layer.visible) {
        let mut add = |tile: usize, transform: glam::DAffine2, offset: DVec2| {
            let tile = &scene.tiles[tile];
            let ends =
                [DVec2::ZERO, tile.size].map(|end| transform.transform_point2(end) + offset + layer.offset);
            all.extend(tile.picture.map(|_| (tile.number, extent(ends))));
        };
        if let Content::Tiles(grid) = &layer.content {
            for (place, cell) in grid.cells() {
                let (tile, flip) = cell.get().unwrap();
                add(tile, scene.tiles[tile].placement(flip, grid.cell), place.as_dvec2() * grid.cell);
            }
        }
        for object in layer.objects() {
            if let Shape::Tile(tile) = object.shape {
                add(tile, object.transform, DVec2::ZERO);
            }
        }
    }
    all
}

#[track_caller]
fn assert_says<T>(result: Result<T>, phrases: &[&str]) {
    let message = result.err().expect("an error").to_string();
    assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{message}");
}
