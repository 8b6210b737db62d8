//! Point, ray and sweep queries against a level's outlines and surfaces.
//!
//! ```
//! use vitakiln::collision::Filter;
//! use vitakiln::{Level, Vec2};
//!
//! /// What the floor is made of, if there is one within 64 units below `feet`.
//! fn floor<'a>(level: &Level<'a>, feet: Vec2) -> Option<&'a str> {
//!     let collision = level.collision();
//!     let hit = collision.map().ray(feet, Vec2::Y, 64.0, Filter::ALL)?;
//!     Some(collision.material_name(hit.material))
//! }
//! ```

mod chain;
mod check;
mod circle;
mod collider;
mod crossings;
mod filter;
pub mod format;
mod frame;
mod grid;
mod hit;
mod overlap;
mod part;
mod ray;
mod rectangle;
mod shape;
mod slices;
mod sweep;
mod verdict;
mod walk;
mod wide;

pub use chain::{Chain, Edge, EdgeId};
pub use collider::Collider;
pub use filter::{Filter, Layer, Layers, Material, OneWay};
pub use format::ColliderId;
use format::{
    ChainEnd, ColliderRecord, EdgeMaterial, IndexWord, LayerName, LongPoint, MaterialName, PartRecord,
    ShortPoint,
};
pub use hit::{Hit, Penetration};
pub use shape::Shape;

use crate::blob::{BlobError, Sections};
use crate::property::Words;

/// A level's colliders, and the names of their layers and materials.
#[derive(Clone, Copy)]
pub struct Collision<'a> {
    colliders: &'a [ColliderRecord],
    parts: &'a [PartRecord],
    short_points: &'a [ShortPoint],
    long_points: &'a [LongPoint],
    chains: &'a [ChainEnd],
    edge_materials: &'a [EdgeMaterial],
    index: &'a [IndexWord],
    layers: &'a [LayerName],
    materials: &'a [MaterialName],
    words: Words<'a>,
}

impl<'a> Collision<'a> {
    pub(crate) fn open(sections: &Sections<'a>, words: Words<'a>) -> Result<Self, BlobError> {
        let collision = Self {
            colliders: sections.all()?,
            parts: sections.all()?,
            short_points: sections.all()?,
            long_points: sections.all()?,
            chains: sections.all()?,
            edge_materials: sections.all()?,
            index: sections.all()?,
            layers: sections.all()?,
            materials: sections.all()?,
            words,
        };
        collision.check()?;
        Ok(collision)
    }

    /// Everything solid that never moves.
    #[inline]
    pub fn map(&self) -> Collider<'_> {
        self.collider(ColliderId::MAP)
    }

    /// The collider of a prop or a laser field: an empty one if the level has none such.
    #[inline]
    pub fn collider(&self, id: ColliderId) -> Collider<'_> {
        Collider::new(self, self.colliders.get(id.0 as usize).map(|record| record.0).unwrap_or_default())
    }

    /// Every layer, with its name.
    pub fn layers(&self) -> impl Iterator<Item = (Layer, &'a str)> + use<'a> {
        let words = self.words;
        self.layers.iter().enumerate().map(move |(index, name)| (Layer(index as u8), words.text(name.0)))
    }

    /// The layer called `name`. This searches, so keep the answer.
    pub fn layer(&self, name: &str) -> Option<Layer> {
        self.layers().find(|&(_, other)| other == name).map(|(layer, _)| layer)
    }

    /// The name of `layer`: empty if the level has none such.
    pub fn layer_name(&self, layer: Layer) -> &'a str {
        self.layers.get(usize::from(layer.0)).map_or("", |name| self.words.text(name.0))
    }

    /// Every material, with its name.
    pub fn materials(&self) -> impl Iterator<Item = (Material, &'a str)> + use<'a> {
        let words = self.words;
        (0..=u16::MAX).zip(self.materials).map(move |(index, name)| (Material(index), words.text(name.0)))
    }

    /// The material called `name`. This searches, so keep the answer.
    pub fn material(&self, name: &str) -> Option<Material> {
        self.materials().find(|&(_, other)| other == name).map(|(material, _)| material)
    }

    /// The name of `material`: empty if the level has none such.
    pub fn material_name(&self, material: Material) -> &'a str {
        self.materials.get(usize::from(material.0)).map_or("", |name| self.words.text(name.0))
    }
}
