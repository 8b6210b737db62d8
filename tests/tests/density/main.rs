//! Density terrain: reading images, tracing, drawing and flying, against a field worked out by brute force.

#[path = "../geometry/check.rs"]
#[allow(dead_code, reason = "only the checks of a region are needed here")]
mod check;
mod corpus;
mod drawing;
mod flying;
mod masks;
mod oracle;
mod tracing;

use std::path::PathBuf;

use image::{DynamicImage, GrayImage};
use vitakiln::Vec2;
use vitakiln::collision::Filter;
use vitakiln_bake::export::Map;
use vitakiln_bake::geometry::{Region, Shapes};
use vitakiln_bake::{Baked, Options, Result};

/// A folder for one level's files.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With `image` as `map.png`.
    fn with_map(image: impl Into<DynamicImage>) -> Self {
        let folder = Self::new();
        image.into().save(folder.file("map.png")).unwrap();
        folder
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a `level.toml` whose `[density]` has `map.png` and `keys`.
    fn settings(&self, keys: &str) -> PathBuf {
        std::fs::write(self.file("level.toml"), format!("[density]\nsource = 'map.png'\n{keys}")).unwrap();
        self.file("level.toml")
    }

    fn try_bake(&self, keys: &str) -> Result<Baked> {
        vitakiln_bake::bake(&self.settings(keys), &Options::default())
    }

    #[track_caller]
    fn bake(&self, keys: &str) -> Baked {
        self.try_bake(keys).unwrap_or_else(|error| panic!("{error}"))
    }
}

/// A mask that is black where `rows` have a `#`.
fn sketch(rows: &[&str]) -> GrayImage {
    GrayImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        [if rows[y as usize].as_bytes()[x as usize] == b'#' { 0 } else { 255 }].into()
    })
}

/// The level's outlines, once they have passed every check of a region.
fn outlines(baked: &Baked) -> Region {
    let mut shapes = Shapes::default();
    shapes.add_region(&Map::read(&baked.bytes.open().unwrap()).unwrap().outlines, 0);
    check::checked_union(&shapes)
}

/// Whether the middle of each pixel is hit, as rows like those of [`sketch`].
fn hit_pixels(baked: &Baked) -> Vec<String> {
    let level = baked.bytes.open().unwrap().level;
    let [width, height] = level.bounds().size().to_array().map(|side| side as u16);
    let is_hit =
        |x: u16, y: u16| level.collision().map().contains(Vec2::new(x.into(), y.into()) + 0.5, Filter::ALL);
    (0..height).map(|y| (0..width).map(|x| if is_hit(x, y) { '#' } else { '.' }).collect()).collect()
}
