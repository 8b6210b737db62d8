//! How large a source may be. Each limit is checked before the memory is asked for.

use glam::{DVec2, Vec3};
use vitakiln::terrain::format::{self as terrain, MAX_TRIANGLES};

use crate::geometry::{MAX_COORDINATE, Tag};
use crate::scene::{Content, Object, Scene};
use crate::{Error, Result, space};

/// The most that there may be of something.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// What is counted.
    pub what: &'static str,
    /// The greatest count that is accepted.
    pub most: u64,
}

/// The size of one file.
pub const FILE_BYTES: Limit = Limit { what: "bytes in a file", most: 1 << 30 };
/// The size of all of a level's files, counting a template each time that it is used.
pub const TOTAL_BYTES: Limit = Limit { what: "bytes in all files and uses of templates", most: 1 << 31 };
/// The names and properties that tiles take from their tilesets, objects from their tiles, layers from their
/// groups and nodes from their meshes.
pub const COPIED_BYTES: Limit = Limit { what: "bytes of inherited names and properties", most: 1 << 28 };
/// The files of one level, images aside.
pub const FILES: Limit = Limit { what: "files", most: 1 << 14 };
/// The cells of one layer: 8192 by 8192.
pub const LAYER_CELLS: Limit = Limit { what: "cells in a layer", most: 1 << 26 };
/// The cells of all layers: sixteen of 4096 by 4096.
pub const TOTAL_CELLS: Limit = Limit { what: "cells in all layers", most: 1 << 28 };
/// The tiles of all tilesets.
pub const TILES: Limit = Limit { what: "tiles in all tilesets", most: 1 << 20 };
/// The layers of a scene.
pub const LAYERS: Limit = Limit { what: "layers", most: 1 << 16 };
/// How deep groups and properties nest.
pub const NESTING: Limit = Limit { what: "levels of nesting", most: 128 };
/// The pieces that LDtk's repeated and sliced pictures are cut into.
pub const PIECES: Limit = Limit { what: "pieces of pictures", most: 1 << 20 };
/// The size of a drawing, counting an element or an entity each time that it is used.
pub const SVG_BYTES: Limit = Limit { what: "bytes with each <use> and entity in place", most: 1 << 28 };
/// Its elements, counting those of a clip path, mask, pattern or filter each time too.
pub const SVG_ELEMENTS: Limit =
    Limit { what: "elements with each <use> and url() in place", most: 1_000_000 };
/// The declarations of its style sheets.
pub const STYLE_DECLARATIONS: Limit =
    Limit { what: "declarations in style sheets, for each of their selectors", most: 1 << 18 };
/// The work of trying each rule on each element, each time that it is used.
pub const STYLE_STEPS: Limit = Limit { what: "steps of reading and matching style sheets", most: 1 << 28 };
/// The parents and siblings that one selector may look at, to match one element.
pub const SELECTOR_MOVES: Limit = Limit { what: "elements looked at to match one selector", most: 1 << 12 };
/// The entities that a drawing declares.
pub const ENTITIES: Limit = Limit { what: "XML entities", most: 1 << 12 };
/// The XML nodes of a drawing.
pub const SVG_NODES: Limit = Limit { what: "XML nodes", most: 1 << 22 };
/// The corners of the chosen objects, and of all lines.
pub const LOOSE_CORNERS: Limit = Limit { what: "corners of objects and lines", most: 1 << 25 };
/// The corners of the filled shapes of the chosen cells.
pub const GRID_CORNERS: Limit = Limit { what: "corners of tiles' shapes", most: 1 << 29 };
/// The materials of a level.
pub const MATERIALS: Limit = Limit { what: "materials", most: Tag::MAX as u64 };
/// The nodes of a 3D scene, counting each instance of a mesh.
pub const NODES: Limit = Limit { what: "nodes and instances", most: 1 << 20 };
/// The triangles of a 3D scene, counting each instance.
pub const TRIANGLES: Limit = Limit { what: "triangles", most: MAX_TRIANGLES as u64 };
/// The vertices of its faces and lines, likewise.
pub const VERTICES: Limit = Limit { what: "vertices", most: 3 * TRIANGLES.most };

impl Limit {
    /// Refuses a `count` that is over the limit.
    pub fn check(self, count: u64) -> Result<()> {
        if count <= self.most {
            return Ok(());
        }
        Err(Error::new(format!("{count} {} is over the limit of {}", self.what, self.most)))
    }

    /// The error for a count that is known only to be over the limit.
    pub(crate) fn exceeded(self) -> Error {
        Error::new(format!("it is over the limit of {} {}", self.most, self.what))
    }

    /// Adds `more` to `total`, and refuses a sum that is over the limit.
    pub fn spend(self, total: &mut u64, more: u64) -> Result<()> {
        *total = total.saturating_add(more);
        self.check(*total)
    }
}

/// Refuses a scene with numbers that no later step could use.
pub(super) fn check(scene: &Scene) -> Result<()> {
    let in_range = |what: &str, value: DVec2| {
        if value.abs().cmple(DVec2::splat(MAX_COORDINATE)).all() {
            return Ok(());
        }
        Err(Error::new(format!("its {what} is {value}, and the limit is {MAX_COORDINATE} either way")))
    };
    let check_object = |object: &Object| {
        let finite = object.transform.is_finite() && object.opacity.is_finite() && object.shape.is_finite();
        let form = if finite { Ok(()) } else { Err(Error::new("it has a number that is not finite")) };
        in_range("position", object.position).and(form).map_err(|error| error.within(object.label()))
    };
    in_range("far corner", scene.page.min.abs().max(scene.page.max.abs()).as_dvec2())?;
    in_range("parallax origin", scene.parallax_origin)?;
    for tile in &scene.tiles {
        let sizes = in_range("size", tile.size).and(in_range("offset", tile.offset));
        let shapes = sizes.and_then(|()| tile.shapes.iter().try_for_each(check_object));
        shapes.map_err(|error| error.within(tile.label()))?;
    }
    for layer in &scene.layers {
        let content = match &layer.content {
            Content::Tiles(grid) => in_range("cell size", grid.cell),
            _ => layer.objects().iter().try_for_each(check_object),
        };
        let all = in_range("offset", layer.offset).and(in_range("parallax", layer.parallax)).and(content);
        all.map_err(|error| error.within(layer.label()))?;
    }
    Ok(())
}

/// Refuses a 3D scene that is too large once its instances are in place, or that has a vertex out of range.
pub(crate) fn check_space(scene: &space::Scene) -> Result<()> {
    let count = |mesh: &space::Mesh| [mesh.triangle_count(), mesh.points().count()].map(|count| count as u64);
    let counts: Vec<_> = scene.meshes.iter().map(count).collect();
    let instances = || scene.nodes.iter().flat_map(|node| &node.instances);
    TRIANGLES.check(instances().map(|instance| counts[instance.mesh][0]).sum())?;
    VERTICES.check(instances().map(|instance| counts[instance.mesh][1]).sum())?;

    let check_node = |node: &space::Node| {
        let limit = terrain::MAX_COORDINATE;
        let is_out = |point: &Vec3| !point.abs().cmple(Vec3::splat(limit)).all();
        if !node.to_level.as_affine3a().is_finite() {
            return Err(Error::new("its transform has a number that is not finite"));
        }
        let mut points = node.instances.iter().flat_map(|instance| {
            scene.meshes[instance.mesh].points().map(|point| space::moved(&instance.to_level, point))
        });
        match points.find(is_out) {
            Some(point) if !point.is_finite() => Err(Error::new("it has a vertex that is not finite")),
            Some(point) => {
                Err(Error::new(format!("it has a vertex at {point}, and the limit is {limit} each way")))
            }
            None => Ok(()),
        }
    };
    scene.nodes.iter().try_for_each(|node| check_node(node).map_err(|error| error.within(node.label())))
}
