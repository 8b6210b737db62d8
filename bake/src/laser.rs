//! Bakes laser fields: each connected piece of a set of blocks gets a border, a collider and an identity.

use glam::{DVec2, Vec2};
use vitakiln::Colour;
use vitakiln::laser::{FieldRecord, FieldTree, SPARK_REACH};

use crate::bands::{Band, Painted, stroke};
use crate::collision::Part;
use crate::flat::Flat;
use crate::geometry::MAX_COORDINATE;
use crate::object::Entry;
use crate::scene::Properties;
use crate::select::{Body, Role};
use crate::{Error, Result, property};

/// The class of a field's object, and the name of its collision layer.
const LASER: &str = "laser";

/// How a field looks, from its blocks' properties.
#[derive(Clone, Copy)]
struct Style {
    colour: Colour,
    border: f64,
    spark_spacing: f64,
    spark_speed: f64,
}

impl Style {
    /// `scale` is the level's, which the defaults follow.
    fn new(properties: &Properties, scale: f64) -> Result<Self> {
        let length = |name: &str, default: f64| {
            let Some(value) = properties.get(name) else { return Ok(default) };
            property::number(value).filter(|units| (0.0..=MAX_COORDINATE).contains(units)).ok_or_else(|| {
                Error::new(format!(
                    "property {name:?} is {value:?}, and must be a number from 0 to {MAX_COORDINATE}"
                ))
            })
        };
        Ok(Self {
            colour: property::colour(properties)?.unwrap_or(Colour::hex(0xff3d6e)),
            border: length("border", scale / 16.0)?,
            spark_spacing: length("spark_spacing", 3.0 * scale)?,
            spark_speed: length("spark_speed", 4.0 * scale)?,
        })
    }

    fn bands(&self) -> [Band; 2] {
        let line = self.colour.towards(Colour::WHITE, 150);
        // Less alpha than colour, so that the field lights what is behind it.
        let light =
            |strength: f32| self.colour.faded(strength).towards(self.colour.faded(strength).glow(), 96);
        [
            Band { width: self.border, outer: line, inner: line },
            Band { width: 4.0 * self.border, outer: light(0.9), inner: light(0.3) },
        ]
    }
}

/// Writes a field for each connected piece of each laser body, and gives their number.
pub(crate) fn bake<'a>(flat: &mut Flat<'a>, bodies: &'a [Body]) -> Result<usize> {
    let mut bounds = Vec::new();
    for body in bodies {
        let Role::Laser { name, properties } = &body.role else { continue };
        let style = Style::new(properties, flat.scale)
            .map_err(|error| error.within(format_args!("laser {name:?}")))?;
        // A laser that is drawn as a line is a beam: a field just thick enough to have an inside.
        let shapes = stroke(body.shapes.clone(), &body.surfaces, (4.0 * style.border).max(flat.scale / 8.0))?;
        let region = shapes.union()?;
        let mut rings = shapes.tag_edges(&region).into_iter();
        for polygon in &region.polygons {
            let painted = Painted::new(std::slice::from_ref(polygon), &style.bands())?;
            let rings = rings.by_ref().take(1 + polygon.holes.len()).collect();
            let part = Part { layer: LASER, one_way: false, rings, surfaces: &[] };
            let entry = Entry::merged(polygon, [name, LASER, ""], properties);
            bounds.push(entry.bounds().grown(Vec2::splat(SPARK_REACH * style.border as f32)));
            let record = FieldRecord {
                object: flat.objects.add_traced(entry),
                collider: flat.colliders.add(flat.writer, &[part], DVec2::ZERO)?,
                figure: flat.writer.figure(&painted.triangles, Some(&painted.colours)),
                colour: style.colour.0,
                border: style.border as f32,
                spark_spacing: style.spark_spacing as f32,
                spark_speed: style.spark_speed as f32,
            };
            flat.writer.push(&[record]);
        }
    }
    if !bounds.is_empty() {
        let tree = FieldTree(flat.writer.tree(&bounds));
        flat.writer.push(&[tree]);
    }
    Ok(bounds.len())
}
