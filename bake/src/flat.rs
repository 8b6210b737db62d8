//! The steps that take a 2D scene into a blob, in order.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2};
use rayon::prelude::*;
use vitakiln::{LevelRecord, Rect};

use crate::collision::{Colliders, Part};
use crate::density::Ground;
use crate::geometry::{Region, Shapes, Tag, to_units};
use crate::level::Notes;
use crate::object::{Entry, Table};
use crate::scene::{Object, ObjectPlace, Properties, Scene, Shape};
use crate::select::{self, Body, Role};
use crate::settings::Settings;
use crate::write::Writer;
use crate::{Result, art, counted, laser, overlay, prop};

/// How many of a level's natural lengths span it, if it has no grid to say.
const LENGTHS_ACROSS: f32 = 64.0;

static NO_PROPERTIES: Properties = Properties::new();

/// What the steps share.
pub(crate) struct Flat<'a> {
    pub(crate) scene: &'a Scene,
    /// See [`vitakiln::Level::scale`].
    pub(crate) scale: f64,
    pub(crate) writer: &'a mut Writer,
    pub(crate) colliders: Colliders<'a>,
    pub(crate) objects: Table<'a>,
    pub(crate) art: art::Baked,
}

/// A body that things collide with, and the union of its shapes.
pub(crate) struct Merged<'a> {
    body: &'a Body,
    layer: &'a str,
    one_way: bool,
    pub(crate) region: Region,
}

impl<'a> Merged<'a> {
    pub(crate) fn new(body: &'a Body) -> Option<Result<Self>> {
        let (Role::Map { layer, one_way } | Role::Prop { layer, one_way, .. }) = &body.role else {
            return None;
        };
        let region =
            body.shapes.union().map_err(|error| error.within(format_args!("collision layer {layer:?}")));
        Some(region.map(|region| Self { body, layer, one_way: *one_way, region }))
    }

    pub(crate) fn part(&self) -> Part<'a> {
        let rings = self.body.shapes.tag_edges(&self.region);
        Part { layer: self.layer, one_way: self.one_way, rings, surfaces: &self.body.surfaces }
    }
}

/// Writes all of `scene`, with any `ground` that was traced from an image, and the record of the level.
pub(crate) fn bake(
    writer: &mut Writer,
    notes: &mut Notes,
    scene: &Scene,
    ground: Option<Ground>,
    settings: &Settings,
) -> Result<()> {
    let mut selection = select::select(scene, &settings.map.clone().unwrap_or_default().selection())?;
    let said = notes.summary.len();
    let traced = ground.as_ref().map(|ground| traced_part(&ground.region, &mut selection.materials));
    notes.warnings.extend(scene.warnings.iter().cloned());
    notes.summary.extend(selection.report.iter().map(|line| ("Chose", line.clone())));

    let is_map = |body: &&Body| matches!(body.role, Role::Map { .. });
    let solids: Vec<_> = selection.bodies.par_iter().filter(is_map).filter_map(Merged::new).collect();
    let solids = solids.into_iter().collect::<Result<Vec<_>>>()?;
    let regions: Vec<_> =
        solids.iter().map(|solid| &solid.region).chain(ground.iter().map(|it| &it.region)).collect();
    let all_layers = (regions.len() != 1).then(|| {
        let mut shapes = Shapes::default();
        regions.iter().for_each(|region| shapes.add_region(region, 0));
        shapes.union()
    });
    let all_layers = all_layers.transpose()?;
    let region = all_layers.as_ref().unwrap_or_else(|| regions[0]);
    let surfaces: Vec<_> = solids.iter().flat_map(|solid| &solid.body.surfaces).collect();

    let corners = region.bounds().into_iter().flat_map(|(min, max)| [min, max].map(to_units));
    let points = corners.chain(surfaces.iter().flat_map(|surface| surface.points.iter().copied()));
    let page = ground.iter().fold(scene.page, |page, ground| page.union(ground.bounds));
    let bounds = points.fold(page, |bounds, point| bounds.union(Rect::around(point.as_vec2(), Vec2::ZERO)));
    let scale =
        scene.grid.map_or((bounds.size().max_element() / LENGTHS_ACROSS).into(), |grid| grid.y).max(0.125);

    let mut colliders = Colliders::new(&selection.materials);
    let source = overlay::Source { region, is_traced: ground.is_some(), surfaces, bounds, scale };
    let write_map = || {
        let parts = || solids.iter().map(Merged::part).chain(traced).collect::<Vec<_>>();
        let (triangles, added) =
            rayon::join(|| region.triangulate(), || colliders.add(writer, &parts(), DVec2::ZERO));
        added.map(|_| (writer.figure(&triangles, None), triangles))
    };
    let (overlay, map) = rayon::join(|| overlay::paint(&source, &settings.overlay), write_map);
    let (map, triangles) = map?;
    let before =
        |count: fn(&Shapes) -> usize| solids.iter().map(|solid| count(&solid.body.shapes)).sum::<usize>();
    let (shapes, outlines) =
        (counted(before(Shapes::len), "shape"), counted(region.polygons.len(), "outline"));
    let holes = counted(region.rings().count() - region.polygons.len(), "hole");
    notes.add(
        "Shapes",
        format!(
            "{shapes} merged into {outlines} with {holes}; {}",
            counted(source.surfaces.len(), "surface")
        ),
    );
    notes.add(
        "Vertices",
        format!("{} before, {} after", before(Shapes::vertex_count), triangles.points.len()),
    );
    notes.add(
        "Triangles",
        format!("{} before, {} after", before(Shapes::triangle_count), triangles.corners.len()),
    );

    notes.warnings.extend(overlay?.write(writer, map));
    let record = LevelRecord {
        bounds: bounds.into(),
        scale: scale as f32,
        background: ground
            .as_ref()
            .and_then(|ground| ground.background)
            .or(scene.background)
            .unwrap_or_default()
            .0,
        map,
        properties: writer.properties(&scene.properties),
    };
    writer.push(&[record]);

    let props = prop::by_object(&selection.bodies);
    let art = art::bake(writer, scene, &settings.art, &props.keys().copied().collect())?;
    art.report(notes);

    let mut flat = Flat { scene, scale, writer, colliders, objects: Table::default(), art };
    add_objects(&mut flat, &props, &selection.merged)?;
    add_regions(&mut flat, &selection.bodies)?;
    let fields = laser::bake(&mut flat, &selection.bodies)?;
    let kinds = format!("{} and {}", counted(props.len(), "prop"), counted(fields, "laser field"));
    notes.add("Objects", format!("{}, with {kinds}", flat.objects.len()));
    flat.objects.write(flat.writer);
    flat.colliders.finish(flat.writer);
    if ground.is_some() && scene.layers.is_empty() {
        // An image alone has had its say, and has no shapes, art or objects.
        notes.summary.truncate(said);
    }
    Ok(())
}

/// The collision of a traced region, whose material is added to `materials` if it is not there.
fn traced_part(region: &Region, materials: &mut Vec<String>) -> Part<'static> {
    const MATERIAL: &str = "ground";
    let tag = materials.iter().position(|name| name == MATERIAL).unwrap_or_else(|| {
        materials.push(MATERIAL.to_owned());
        materials.len() - 1
    });
    let rings = region.rings().map(|ring| ring.iter().map(|&point| (point, tag as Tag)).collect()).collect();
    Part { layer: "solid", one_way: false, rings, surfaces: &[] }
}

fn add_objects(
    flat: &mut Flat<'_>,
    props: &BTreeMap<ObjectPlace, Vec<&Body>>,
    merged: &[ObjectPlace],
) -> Result<()> {
    for (layer_index, layer) in flat.scene.layers.iter().enumerate() {
        for (index, object) in layer.objects().iter().enumerate() {
            let place = ObjectPlace { layer: layer_index, index };
            // A tile that the importer had to place freely has no id, and is only art.
            let is_loose_tile = object.id == 0 && matches!(object.shape, Shape::Tile(_));
            let is_used_up = merged.binary_search(&place).is_ok() || is_loose_tile;
            if is_used_up && is_anonymous(flat.scene, object) && !props.contains_key(&place) {
                continue;
            }
            let added = flat.objects.add(Entry::placed(flat.scene, layer, object));
            if let Some(bodies) = props.get(&place) {
                prop::bake(flat, place, added, bodies)
                    .map_err(|error| error.within(object.label()).within(layer.label()))?;
            }
        }
    }
    Ok(())
}

/// Whether a game has nothing to know `object` by. A drawing program numbers every shape, as in `path12`.
fn is_anonymous(scene: &Scene, object: &Object) -> bool {
    let is_numbered = scene.is_drawing && object.name.ends_with(|last: char| last.is_ascii_digit());
    (object.name.is_empty() || is_numbered) && object.class.is_empty() && object.properties.is_empty()
}

fn add_regions<'a>(flat: &mut Flat<'a>, bodies: &'a [Body]) -> Result<()> {
    for body in bodies {
        let Role::Region { class, layer } = &body.role else { continue };
        for polygon in &body.shapes.union()?.polygons {
            flat.objects.add(Entry::merged(
                polygon,
                ["", class, &flat.scene.layers[*layer].name],
                &NO_PROPERTIES,
            ));
        }
    }
    Ok(())
}
