//! Bakes props: each gets a collider and a picture round its own origin.

use std::collections::BTreeMap;

use glam::DAffine2;
use vitakiln::Colour;
use vitakiln::art::SpriteId;
use vitakiln::figure::FigureId;
use vitakiln::object::ObjectIndex;
use vitakiln::prop::PropRecord;

use crate::bands::{Band, Painted, stroke};
use crate::flat::{Flat, Merged};
use crate::geometry::{FillRule, Shapes, to_steps, to_units};
use crate::scene::{Layer, Object, ObjectPlace, Shape};
use crate::select::{self, Body, Role};
use crate::{Result, property};

/// The bodies of each prop, in the editor's order.
pub(crate) fn by_object(bodies: &[Body]) -> BTreeMap<ObjectPlace, Vec<&Body>> {
    let mut props = BTreeMap::<_, Vec<_>>::new();
    for body in bodies {
        if let Role::Prop { object, .. } = body.role {
            props.entry(object).or_default().push(body);
        }
    }
    props
}

/// Writes the prop at `place`, which is `index` in the table of objects.
pub(crate) fn bake(
    flat: &mut Flat<'_>,
    place: ObjectPlace,
    index: ObjectIndex,
    bodies: &[&Body],
) -> Result<()> {
    let layer = &flat.scene.layers[place.layer];
    let object = &layer.objects()[place.index];
    let origin = to_steps(object.position + layer.offset)?;
    let merged: Vec<_> = bodies.iter().filter_map(|body| Merged::new(body)).collect::<Result<_>>()?;
    let parts: Vec<_> = merged.iter().map(Merged::part).collect();

    let sprite = if let Shape::Tile(tile) = object.shape { flat.art.sprite(tile) } else { SpriteId::NONE };
    let mut figure = FigureId::NONE;
    if sprite == SpriteId::NONE {
        let mut painted = picture(flat, layer, object, bodies)?;
        painted.triangles.points.iter_mut().for_each(|point| *point -= origin);
        figure = flat.writer.figure(&painted.triangles, Some(&painted.colours));
    }
    let sprite_transform = DAffine2::from_translation(layer.offset - to_units(origin)) * object.transform;
    let record = PropRecord {
        object: index,
        origin: to_units(origin).as_vec2().into(),
        collider: flat.colliders.add(flat.writer, &parts, to_units(origin))?,
        figure,
        sprite,
        sprite_transform: sprite_transform.as_affine2().to_cols_array(),
        tint: layer.tint.faded(object.opacity).0,
    };
    flat.writer.push(&[record]);
    Ok(())
}

/// The shape of a prop that has no tile, in its colour with a light rim.
fn picture(flat: &Flat<'_>, layer: &Layer, object: &Object, bodies: &[&Body]) -> Result<Painted> {
    let mut shapes =
        stroke(Shapes::default(), bodies.iter().flat_map(|body| &body.surfaces), flat.scale / 8.0)?;
    if let Some(rule) = fill_rule(&object.shape) {
        let mut rings = select::outline(flat.scene, object);
        rings.iter_mut().flatten().for_each(|point| *point += layer.offset);
        shapes.add_rings(&rings, rule, 0)?;
    }
    let colour = property::colour(&object.properties)?.unwrap_or(Colour::hex(0xc98a3c));
    let rim = colour.towards(Colour::WHITE, 110);
    let bands = [
        Band { width: flat.scale / 16.0, outer: rim, inner: rim },
        Band { width: 0.0, outer: colour, inner: colour },
    ];
    Painted::new(&shapes.union()?.polygons, &bands)
}

fn fill_rule(shape: &Shape) -> Option<FillRule> {
    match *shape {
        Shape::Point | Shape::Lines(_) => None,
        Shape::Polygon(_, rule) => Some(rule),
        _ => Some(FillRule::EvenOdd),
    }
}
