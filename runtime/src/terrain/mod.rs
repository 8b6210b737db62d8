//! Ground lookups, rays and sphere casts against a level's triangles.
//!
//! ```
//! use vitakiln::terrain::GroundCursor;
//! use vitakiln::{Level, Vec3};
//!
//! /// What the ground under `point` is made of. Keep one cursor for each thing that moves.
//! fn floor<'a>(level: &Level<'a>, cursor: &mut GroundCursor, point: Vec3) -> Option<&'a str> {
//!     let terrains = level.terrains();
//!     let hit = terrains.map().ground(cursor, point, Vec3::NEG_Y)?;
//!     Some(terrains.material_name(hit.material))
//! }
//! ```

mod batches;
mod bounds;
mod check;
mod contact;
pub mod format;
mod ground;
mod hit;
mod index;
mod near;
mod placed;
mod plumb;
mod ray;
mod sight;
mod slant;
mod sweep;
mod triangle;

pub(crate) use batches::BATCH;
pub use bounds::Bounds;
pub use format::TerrainId;
use format::{MaterialRecord, Node, TerrainRecord, TriangleRecord, VertexRecord};
pub use ground::GroundCursor;
pub use hit::{Hit, Penetration};
use index::Mesh;
pub use placed::Terrain;
pub(crate) use slant::heading;
pub use triangle::{Triangle, TriangleId};

use crate::blob::{BlobError, Sections, Span};
pub use crate::collision::Material;
use crate::property::{Properties, Words};

/// A level's 3D surfaces, and their materials.
#[derive(Clone, Copy)]
pub struct Terrains<'a> {
    records: &'a [TerrainRecord],
    vertices: &'a [VertexRecord],
    triangles: &'a [TriangleRecord],
    nodes: &'a [Node],
    materials: &'a [MaterialRecord],
    words: Words<'a>,
    /// The static terrain's runs of the above.
    map: Mesh<'a>,
}

impl<'a> Terrains<'a> {
    pub(crate) fn open(sections: &Sections<'a>, words: Words<'a>) -> Result<Self, BlobError> {
        let terrains = Self {
            records: sections.all()?,
            vertices: sections.all()?,
            triangles: sections.all()?,
            nodes: sections.all()?,
            materials: sections.all()?,
            words,
            map: Mesh::default(),
        };
        terrains.check()?;
        Ok(Self { map: terrains.mesh(TerrainId::MAP).unwrap_or_default(), ..terrains })
    }

    /// Everything solid that never moves: an empty terrain in a 2D level.
    #[inline]
    pub fn map(&self) -> Terrain<'a> {
        Terrain::new(self.map)
    }

    /// The terrain of a prop: an empty one if the level has none such.
    #[inline]
    pub fn terrain(&self, id: TerrainId) -> Terrain<'a> {
        Terrain::new(self.mesh(id).unwrap_or_default())
    }

    /// Every material, with its name.
    pub fn materials(&self) -> impl Iterator<Item = (Material, &'a str)> + use<'a> {
        let words = self.words;
        (0..=u16::MAX).map(Material).zip(self.materials.iter().map(move |record| words.text(record.name)))
    }

    /// The material called `name`. This searches, so keep the answer.
    pub fn material(&self, name: &str) -> Option<Material> {
        self.materials().find_map(|(material, other)| (other == name).then_some(material))
    }

    /// The name of `material`: empty if the level has none such.
    pub fn material_name(&self, material: Material) -> &'a str {
        self.material_record(material).map_or("", |record| self.words.text(record.name))
    }

    /// The custom properties of `material`.
    pub fn material_properties(&self, material: Material) -> Properties<'a> {
        self.words
            .properties(self.material_record(material).map_or(Span::default(), |record| record.properties))
    }

    /// Whether decals and projectors mark `material`.
    #[inline]
    pub fn takes_decals(&self, material: Material) -> bool {
        self.material_record(material).is_some_and(|record| record.flags & MaterialRecord::NO_DECALS == 0)
    }

    #[inline]
    fn material_record(&self, material: Material) -> Option<&'a MaterialRecord> {
        self.materials.get(usize::from(material.0))
    }

    fn mesh(&self, id: TerrainId) -> Option<Mesh<'a>> {
        let record = self.records.get(id.0 as usize)?;
        Some(Mesh {
            bounds: Some(&record.bounds),
            vertices: record.vertices.of(self.vertices)?,
            triangles: record.triangles.of(self.triangles)?,
            nodes: record.nodes.of(self.nodes)?,
        })
    }
}
