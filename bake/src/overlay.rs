//! Bakes the map overlay: the map with an outline, and a vignette that fades inwards from it.

use serde::Deserialize;
use vitakiln::figure::FigureId;
use vitakiln::overlay::OverlayRecord;
use vitakiln::{Colour, Rect};

use crate::Result;
use crate::bands::{Band, Painted, stroke};
use crate::geometry::{GRID, Region, Shapes};
use crate::select::Surface;
use crate::settings::{HexColour, Length};
use crate::write::Writer;

/// The most corners in a map that gets an outline unasked. The bands take about 60 bytes a corner.
const MAX_CORNERS: usize = 100_000;

/// How far the overlay of a traced map may stray from it, in widths of its outline.
const TRACED_TOLERANCE: f64 = 0.5;

/// The `[overlay]` table of `level.toml`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The outline's width in units. By default it is about two pixels when the whole level is on screen.
    pub outline: Option<Length>,
    /// The vignette's width in units, three times the outline's by default. With both at 0 the overlay is
    /// the plain map, and takes no memory.
    pub vignette: Option<Length>,
    /// The outline's colour.
    pub colour: Option<HexColour>,
    /// The colour inside the vignette, with its alpha.
    pub fill: Option<HexColour>,
}

/// What the overlay is made from.
pub(crate) struct Source<'a> {
    pub(crate) region: &'a Region,
    /// Whether it follows an image, and so has far more corners than an outline can show.
    pub(crate) is_traced: bool,
    pub(crate) surfaces: Vec<&'a Surface>,
    pub(crate) bounds: Rect,
    pub(crate) scale: f64,
}

/// The overlay, ready to be written.
pub(crate) struct Overlay {
    /// Its own triangles, unless the map's stand in.
    painted: Option<Painted>,
    tint: Colour,
    outline: f64,
    warning: Option<String>,
}

impl Overlay {
    /// Writes it, and gives a warning if it is plainer than asked. `map` is the plain map.
    pub(crate) fn write(self, writer: &mut Writer, map: FigureId) -> Option<String> {
        let figure = self.painted.map_or(map, |it| writer.figure(&it.triangles, Some(&it.colours)));
        writer.push(&[OverlayRecord { figure, tint: self.tint.0, outline: self.outline as f32 }]);
        self.warning
    }
}

/// Cuts the map into the overlay's bands.
pub(crate) fn paint(map: &Source<'_>, settings: &Settings) -> Result<Overlay> {
    // A power of two keeps a tile map's bands on a coarse grid, and so in 16 bits.
    let fitting = f64::from(map.bounds.size().max_element()) / 400.0;
    let usual = nearest_power_of_two(fitting.min(map.scale / 4.0).max(map.scale / 16.0));
    let outline = settings.outline.map_or(usual, |Length(units)| units);
    let vignette = settings.vignette.map_or(3.0 * outline, |Length(units)| units);
    let line = settings.colour.map_or(Colour::hex(0xbdf4ff), |HexColour(colour)| colour);
    let fill = settings.fill.map_or(Colour::hex(0x0b2a4a).faded(0.6), |HexColour(colour)| colour);
    let glow = fill.towards(line.times(Colour::hex(0x58b0ff)), 150);

    let width = if outline > 0.0 { outline } else { usual };
    let coarse = map.is_traced.then(|| map.region.coarsened(width * TRACED_TOLERANCE * f64::from(GRID)));
    let region = coarse.as_ref().unwrap_or(map.region);
    let corners =
        region.vertex_count() + map.surfaces.iter().map(|surface| 4 * surface.points.len()).sum::<usize>();
    let is_too_large = corners > MAX_CORNERS && settings.outline.is_none();
    if !is_too_large && outline + vignette > 0.0 {
        let stroked =
            if map.surfaces.is_empty() { None } else { Some(with_strokes(region, map, 1.5 * width)?) };
        let bands = [
            Band { width: outline, outer: line, inner: line },
            Band { width: vignette, outer: glow, inner: fill },
        ];
        let painted = Painted::new(&stroked.as_ref().unwrap_or(region).polygons, &bands)?;
        return Ok(Overlay { painted: Some(painted), tint: Colour::WHITE, outline: width, warning: None });
    }
    let warning = is_too_large.then(|| {
        format!("the overlay has no outline, as the map has {corners} corners, over {MAX_CORNERS}; set `outline` in [overlay] to have one")
    });
    Ok(Overlay { painted: None, tint: glow, outline: usual, warning })
}

/// The map's area, with each surface as a line `width` thick.
fn with_strokes(region: &Region, map: &Source<'_>, width: f64) -> Result<Region> {
    let mut shapes = Shapes::default();
    shapes.add_region(region, 0);
    stroke(shapes, map.surfaces.iter().copied(), width)?.union()
}

/// The power of two that is within a factor of the root of two of `value`, which is positive.
fn nearest_power_of_two(value: f64) -> f64 {
    const EXPONENT: u64 = 0x7ff << 52;
    f64::from_bits((value * std::f64::consts::SQRT_2).to_bits() & EXPONENT)
}
