//! A whole level as one picture, drawn a screen at a time by the runtime.

use glam::{UVec2, Vec2};
use image::RgbaImage;
use rayon::prelude::*;
use vitakiln::art::Layer;
use vitakiln::blob::Blob;
use vitakiln::draw::Quad;
use vitakiln::{Camera, Colour, DrawList, Full, Level, SCREEN, SCREEN_HEIGHT, SCREEN_WIDTH, raster};

use crate::{Error, Result};

/// The most pixels in a picture: 16,384 x 16,384, which is 1 GiB before it is compressed.
const MAX_PIXELS: u64 = 1 << 28;
/// The greatest width or height, since even a thin picture is drawn in whole screens.
const MAX_SIDE: u32 = 1 << 18;
/// The most quads in one screen: enough for four layers of one-pixel tiles.
const MAX_QUADS: usize = 1 << 21;
/// The rows that a thread draws at a time: a part of a screen, so that even a small level keeps all threads busy.
const BAND: usize = SCREEN_HEIGHT / 8;
/// The colour of the map, in a level that has no art.
const MAP: Colour = Colour::hex(0x6b7a90);

/// The level at one pixel a unit on a clear background, with its layers at their own offsets and its animations
/// on their first frames.
pub(super) fn render(blob: &Blob<'_>) -> Result<RgbaImage> {
    let level = &blob.level;
    let has_art = has_art(level);
    let area = level.art().canvas().filter(|_| has_art).unwrap_or(level.bounds());
    let area = level.density().map_or(area, |density| area.union(density.bounds()));
    let corner = area.min.floor();
    let size = (area.max.ceil() - corner).as_uvec2().max(UVec2::ONE);
    if u64::from(size.x) * u64::from(size.y) > MAX_PIXELS || size.max_element() > MAX_SIDE {
        return Err(Error::new(format!(
            "the picture would be {} x {} pixels, and the limits are {MAX_SIDE} a side and {MAX_PIXELS} in all",
            size.x, size.y
        )));
    }

    let mut picture = RgbaImage::new(size.x, size.y);
    let width = size.x as usize;
    let bands = picture.as_chunks_mut().0.par_chunks_mut(width * BAND).enumerate();
    let results = bands.map_init(Screen::default, |screen, (band, pixels)| {
        let first_row = band * BAND % SCREEN_HEIGHT;
        screen.pixels.resize(pixels.len() / width * SCREEN_WIDTH, Colour::CLEAR);
        for left in (0..width).step_by(SCREEN_WIDTH) {
            let centre = corner + Vec2::new(left as f32, (band * BAND - first_row) as f32) + SCREEN * 0.5;
            screen.render(blob, &Camera { centre, zoom: 1.0 }, first_row, has_art)?;
            for (row, drawn) in pixels.chunks_mut(width).zip(screen.pixels.chunks(SCREEN_WIDTH)) {
                for (pixel, colour) in row[left..].iter_mut().zip(drawn) {
                    *pixel = if matches!(colour.0[3], 0 | 255) { colour.0 } else { colour.to_straight() };
                }
            }
        }
        Ok(())
    });
    results.collect::<Vec<_>>().into_iter().collect::<Result<()>>()?;
    Ok(picture)
}

pub(crate) fn has_art(level: &Level<'_>) -> bool {
    layers(level).any(|layer| !layer.is_empty())
}

fn layers<'a>(level: &'a Level<'_>) -> impl Iterator<Item = Layer<'a>> {
    level.art().layers().filter(Layer::is_visible).map(|layer| layer.with_props().with_parallax(Vec2::ONE))
}

/// The memory for drawing some rows of one screen.
#[derive(Default)]
struct Screen {
    quads: Vec<Quad>,
    pixels: Vec<Colour>,
}

impl Screen {
    fn render(&mut self, blob: &Blob<'_>, camera: &Camera, first_row: usize, has_art: bool) -> Result<()> {
        loop {
            let capacity = self.quads.len();
            let mut list = DrawList::new(&mut self.quads);
            list.background = Colour::CLEAR;
            match draw(&blob.level, &mut list, camera, has_art) {
                Ok(()) => {
                    raster::render_rows(&list, blob.gpu, first_row, &mut self.pixels);
                    return Ok(());
                }
                Err(Full::Quads) if capacity < MAX_QUADS => {}
                Err(Full::Quads) => return Err(too_full(camera, MAX_QUADS, "quads")),
                Err(Full::Draws) => return Err(too_full(camera, DrawList::MAX_DRAWS, "draws")),
                Err(Full::DensityViews) => {
                    return Err(too_full(camera, DrawList::MAX_DENSITY_VIEWS, "views"));
                }
            }
            drop(list);
            self.quads = bytemuck::zeroed_vec((8 * capacity).max(4096));
        }
    }
}

/// Fills `list` with a 2D level at rest.
pub(crate) fn draw(
    level: &Level<'_>,
    list: &mut DrawList<'_>,
    camera: &Camera,
    has_art: bool,
) -> std::result::Result<(), Full> {
    if has_art {
        layers(level).try_for_each(|layer| layer.draw(list, camera, 0))?;
    }
    match level.density() {
        Some(density) => density.draw(list, camera)?,
        None if !has_art => level.map().draw(list, camera, MAP)?,
        None => {}
    }
    // A prop with a picture has been drawn in its layer.
    let mut shapes = level.props().iter().filter(|prop| prop.sprite().is_none());
    shapes.try_for_each(|prop| prop.draw(list, camera, prop.home(), 0))
}

fn too_full(camera: &Camera, limit: usize, things: &str) -> Error {
    Error::new(format!("the screen round {} needs more than the limit of {limit} {things}", camera.centre))
}
