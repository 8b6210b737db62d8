//! Writes what a blob holds in formats that other tools read, in the source's own coordinates.

mod extrude;
mod geojson;
mod obj;
mod png;
mod svg;

use std::path::Path;

use glam::DVec2;
use image::{ImageFormat, RgbaImage};
pub use obj::encode_group;
pub(crate) use png::{draw, has_art};
use vitakiln::Rect;
use vitakiln::blob::Blob;
use vitakiln::figure::Figure;

use crate::geometry::{GRID, Region, Shapes, Triangles};
use crate::{Error, Result};

/// What a level can be exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Outlines, triangles and surfaces as features.
    GeoJson,
    /// The same as a picture.
    Svg,
    /// The whole level as the runtime draws it.
    Png,
    /// The solid triangles of a 3D level, or a 2D level's map extruded by its scale.
    Obj,
}

impl Format {
    /// The format that `file`'s extension stands for.
    pub fn of(file: &Path) -> Result<Self> {
        match crate::extension(file).as_str() {
            "geojson" => Ok(Self::GeoJson),
            "svg" => Ok(Self::Svg),
            "png" => Ok(Self::Png),
            "obj" => Ok(Self::Obj),
            _ => Err(Error::new("an export's name must end in .geojson, .svg, .png or .obj").in_file(file)),
        }
    }

    /// The bytes of the file.
    pub fn encode(self, blob: &Blob<'_>) -> Result<Vec<u8>> {
        match self {
            Self::Obj if blob.level.is_3d() => Ok(obj::Solids(&blob.level).to_string().into_bytes()),
            Self::Obj => Ok(extrude::Extruded { map: &Map::read(blob)?, depth: blob.level.scale() }
                .to_string()
                .into_bytes()),
            _ if blob.level.is_3d() => Err(Error::new(
                "it is a 3D level, so export it as .obj; for a picture, use kiln play --frames N --screenshot",
            )),
            Self::GeoJson => geojson::encode(&Map::read(blob)?),
            Self::Svg => Ok(svg::Picture(&Map::read(blob)?).to_string().into_bytes()),
            Self::Png => encode_png(&png::render(blob)?),
        }
    }
}

/// `picture` as a PNG file.
pub fn encode_png(picture: &RgbaImage) -> Result<Vec<u8>> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png).map_err(Error::new)?;
    Ok(bytes.into_inner())
}

/// A level's map, read back from the very triangles that the GPU draws and the edges that queries hit.
#[derive(Clone, Debug)]
pub struct Map {
    /// The level's bounds.
    pub bounds: Rect,
    /// What `triangles` cover.
    pub outlines: Region,
    /// The map figure.
    pub triangles: Triangles,
    /// Lines with no inside, in units.
    pub surfaces: Vec<Vec<DVec2>>,
}

impl Map {
    /// Reads the map of `blob`. It fails only for a blob whose triangles overlap, which no bake makes.
    pub fn read(blob: &Blob<'_>) -> Result<Self> {
        let triangles = triangles(blob.level.map(), blob.gpu);
        let mut shapes = Shapes::default();
        shapes.add_triangles(&triangles, 0);
        let chains = blob.level.collision().map().chains().filter(|chain| !chain.is_outline());
        let surfaces = chains.map(|chain| chain.points().map(|point| point.as_dvec2()).collect()).collect();
        Ok(Self { bounds: blob.level.bounds(), outlines: shapes.union()?, triangles, surfaces })
    }
}

/// The triangles of `figure`, from its level's GPU segment.
pub fn triangles(figure: Figure<'_>, gpu: &[u8]) -> Triangles {
    let mut all = Triangles::default();
    let to_grid = f64::from(figure.step()) * f64::from(GRID);
    let limit = DVec2::splat(crate::geometry::MAX_COORDINATE * f64::from(GRID));
    for chunk in figure.chunks() {
        let base = all.points.len() as u32;
        all.points.extend(chunk.mesh.vertices(gpu).map(|(position, _)| {
            ((position.as_dvec2() + chunk.origin.as_dvec2()) * to_grid).clamp(-limit, limit).as_ivec2()
        }));
        all.corners
            .extend(chunk.mesh.triangles(gpu).map(|corners| corners.map(|corner| base + u32::from(corner))));
    }
    all
}
