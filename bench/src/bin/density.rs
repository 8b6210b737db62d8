//! Density maps from PNG files to blob, beside potrace tracing the same field's ready-made bitmap.
//!
//! Both run as programs of their own, so that the kernel can say how much memory each took. A child starts
//! with its parent's peak, so the inputs are made by a child too.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use glam::{DVec2, UVec2};
use image::{Rgba, RgbaImage};
use rayon::prelude::*;
use vitakiln_bake::density::{Field, SAMPLES, Tracing};
use vitakiln_bake::geometry::GRID;
use vitakiln_bake::settings::Settings;
use vitakiln_bake::{Options, bake};
use vitakiln_bench::{Table, figure, run};

const MAPS: [&str; 3] = ["Its own map", "All cave", "Ten times the area"];

/// The folder of a map and its three details, their names, and the units that a tile of those spans.
fn sources() -> (PathBuf, [&'static str; 4], u32) {
    match std::env::var_os("KILN_CORPUS").and_then(|corpus| std::path::absolute(corpus).ok()) {
        Some(corpus) => (
            corpus.join("images/to-the-surface"),
            ["level", "RockTexture", "PlantTexture", "MiscTexture"],
            32,
        ),
        None => (
            Path::new(env!("CARGO_MANIFEST_DIR")).join("../levels/grotto"),
            ["grotto", "rock", "moss", "crystal"],
            16,
        ),
    }
}

/// Smooth noise from -1 to 1, with a hill or a dale about every `spacing` pixels.
fn noise(x: u32, y: u32, spacing: f32, layer: u64) -> f32 {
    let at =
        |x: f32, y: f32| vitakiln_bench::random(layer << 40 | (x as u64) << 20 | y as u64).f32() * 2.0 - 1.0;
    let mix = |from: f32, to: f32, share: f32| from + (to - from) * share * share * (3.0 - 2.0 * share);
    let (x, y) = (x as f32 / spacing, y as f32 / spacing);
    let row = |y| mix(at(x, y), at(x + 1.0, y), x.fract());
    mix(row(y), row(y + 1.0), y.fract())
}

/// Writes `level.toml`, its map, and the bitmap for potrace.
fn prepare(map: &str, folder: &Path) {
    let (from, names, tile) = sources();
    let [own, rock, plants, pebbles] = names.map(|name| from.join(format!("{name}.png")));
    let (file, original) = (folder.join("map.png"), image::open(&own).expect("the map is read").into_rgba8());
    let (width, height) = original.dimensions();
    let cave = |x, y| {
        let density = 0.75 + 2.5 * noise(x, y, 24.0, 1) + 0.6 * noise(x, y, 9.0, 2);
        let selector = |layer| 0.33 + noise(x, y, 40.0, layer).clamp(-0.33, 0.33);
        Rgba([selector(3), selector(4), selector(5), density].map(|value| (value * 255.0) as u8))
    };
    let tenfold = |side: u32| (f64::from(side) * 10_f64.sqrt()).ceil() as u32;
    match map {
        "All cave" => RgbaImage::from_fn(width, height, cave).save(&file).expect("the map is written"),
        "Ten times the area" => {
            RgbaImage::from_fn(tenfold(width), tenfold(height), |x, y| original[(x % width, y % height)])
                .save(&file)
                .expect("the map is written")
        }
        _ => _ = std::fs::copy(&own, &file).expect("the map is copied"),
    }
    let repeat = f64::from(image::image_dimensions(&file).expect("the map is read").0) / f64::from(tile);
    let toml = format!(
        "[density]\nsource = 'map.png'\nflip = true\nrepeat = {repeat}\ndetail_offset = [0.5, 0.5]\n\
         detail = [{{ source = {rock:?} }}, {{ source = {plants:?}, solid = false }}, {{ source = {pebbles:?} }}]\n"
    );
    std::fs::write(folder.join("level.toml"), toml).expect("the settings are written");
    let settings = Settings::read(&folder.join("level.toml")).expect("the settings are read");
    let field = Field::read(&settings.density.expect("they have the table")).expect("the field is read");
    write_bitmap(&field, &folder.join("bitmap.pbm")).expect("the bitmap is written");
}

/// The field at 16 pixels a unit. One sample serves for a unit that no edge comes near.
fn write_bitmap(field: &Field, file: &Path) -> std::io::Result<()> {
    let (size, side) = (field.size(), SAMPLES as u32);
    let mut is_near = vec![false; size.element_product() as usize];
    for chunk in field.trace(&Tracing { tolerance: 0.02, speck: 0.0 }) {
        for edge in chunk.lines().flat_map(|line| line.windows(2)) {
            let [min, max] = [edge[0].min(edge[1]) - 4, edge[0].max(edge[1]) + 4]
                .map(|steps| (steps / GRID).as_uvec2().min(size - 1));
            (min.y..=max.y)
                .for_each(|y| is_near[(y * size.x) as usize..][min.x as usize..=max.x as usize].fill(true));
        }
    }
    let mut out = BufWriter::new(std::fs::File::create(file)?);
    writeln!(out, "P4\n{} {}", size.x * side, size.y * side)?;
    let bit = |pixel: UVec2| {
        u16::from(field.excess((pixel.as_dvec2() + DVec2::splat(0.5)) / f64::from(side)) >= 0.0)
    };
    for y in 0..size.y {
        let unit = |x: u32| -> [u16; SAMPLES as usize] {
            let corner = UVec2::new(x, y) * side;
            let row = |row| {
                (0..side).fold(0, |bits, column| bits << 1 | bit(corner + UVec2::new(column, row as u32)))
            };
            if is_near[(y * size.x + x) as usize] {
                std::array::from_fn(row)
            } else {
                [bit(corner) * u16::MAX; _]
            }
        };
        let units: Vec<_> = (0..size.x).into_par_iter().map(unit).collect();
        for row in 0..side as usize {
            units.iter().try_for_each(|unit| out.write_all(&unit[row].to_be_bytes()))?;
        }
    }
    out.flush()
}

fn compare() {
    let columns = ["Map", "Vertices", "Kiln, ms", "CPU ms", "MiB", "potrace, ms", "CPU ms", "MiB", "Gain"];
    let table =
        Table::new(&format!("Baking a density map, on {} threads", rayon::current_num_threads()), &columns);
    for map in MAPS {
        let temporary = tempfile::tempdir().expect("there is a temporary folder");
        let in_folder = |program: &Path, arguments: &[&str]| {
            run(Command::new(program).args(arguments).current_dir(&temporary))
        };
        let this = std::env::current_exe().expect("this program has a file");
        Command::new(&this)
            .args(["prepare", map])
            .arg(temporary.path())
            .status()
            .expect("the inputs are made");
        let mut best = [[f64::INFINITY; 3]; 2];
        for _ in 0..3 {
            let runs = [in_folder(&this, &["bake"]), in_folder("potrace".as_ref(), &["--svg", "bitmap.pbm"])];
            best = [0, 1].map(|who| [0, 1, 2].map(|what| best[who][what].min(runs[who][what])));
        }
        let vertices = std::fs::read_to_string(temporary.path().join("vertices")).expect("the bake ran");
        let figures = best.as_flattened().iter().copied().chain([best[1][0] / best[0][0]]).map(figure);
        table.row(&[map.to_owned(), vertices].into_iter().chain(figures).collect::<Vec<_>>());
    }
}

fn main() {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [step, map, folder] if step == "prepare" => prepare(map, folder.as_ref()),
        [step] if step == "bake" => {
            let baked = bake("level.toml".as_ref(), &Options::default()).expect("the level bakes");
            std::fs::write("level.kiln", &baked.bytes[..]).expect("the blob is written");
            let (_, line) =
                baked.notes.summary.iter().find(|(topic, _)| *topic == "Vertices").expect("it counts them");
            std::fs::write("vertices", line).expect("the count is written");
        }
        _ => compare(),
    }
}
