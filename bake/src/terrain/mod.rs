//! Bakes 3D terrain: welded triangles, their neighbours, their headroom and their index.
//!
//! ```
//! use glam::Vec3;
//! use vitakiln_bake::terrain::{Material, Soup, Terrains};
//! use vitakiln_bake::write::Writer;
//!
//! let floor = Soup { positions: vec![Vec3::ZERO, Vec3::Z, Vec3::X], triangles: vec![[0, 1, 2]], materials: vec![0] };
//!
//! let mut writer = Writer::default();
//! let materials = [Material::named("stone")];
//! let terrains = Terrains::new(&materials);
//! let (_, report) = terrains.add(&mut writer, &floor)?;
//! terrains.finish(&mut writer);
//! assert_eq!(report.open_edges, 3);
//! # Ok::<(), vitakiln_bake::Error>(())
//! ```

mod fence;
mod graph;
mod headroom;
mod report;
mod shadow;
mod soup;
mod tree;
mod weld;

use glam::Vec3;
pub use report::Report;
pub use soup::Soup;
use vitakiln::terrain::format::{MaterialRecord, TerrainRecord, TriangleRecord, VertexRecord};
use vitakiln::terrain::{Bounds, TerrainId};
use zerocopy::IntoBytes;

use crate::Result;
use crate::scene::Properties;
use crate::write::Writer;

/// What a surface is made of.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Material {
    /// Its name.
    pub name: String,
    /// Its custom properties.
    pub properties: Properties,
    /// Whether decals and projectors leave it alone.
    pub no_decals: bool,
}

impl Material {
    /// A material that has no properties and takes decals.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// Writes a level's terrains. The first that is added is the static one, and may be empty.
#[derive(Debug)]
pub struct Terrains<'a> {
    materials: &'a [Material],
}

impl<'a> Terrains<'a> {
    /// Starts a level whose soups' materials are indices into `materials`.
    pub fn new(materials: &'a [Material]) -> Self {
        Self { materials }
    }

    /// Writes a prop's terrain, or that of a level whose gravity is -Y everywhere.
    pub fn add(&self, writer: &mut Writer, soup: &Soup) -> Result<(TerrainId, Report)> {
        self.add_under(writer, soup, &|_| Vec3::NEG_Y)
    }

    /// Writes the terrain of a level whose `gravity` gives the way down at any point. It decides which ground
    /// lookups are fastest, and never what they answer.
    pub fn add_under(
        &self,
        writer: &mut Writer,
        soup: &Soup,
        gravity: &(dyn Fn(Vec3) -> Vec3 + Sync),
    ) -> Result<(TerrainId, Report)> {
        Ok(self.build(soup, gravity)?.write(writer))
    }

    /// All the work of [`add_under`](Self::add_under) but the writing, so that other steps can run beside it.
    pub(crate) fn build(&self, soup: &Soup, gravity: &(dyn Fn(Vec3) -> Vec3 + Sync)) -> Result<Built> {
        soup.check(self.materials.len())?;
        let mut report = Report::default();
        let tolerance = weld::tolerance(soup);
        let mut mesh = weld::weld(soup, tolerance, &mut report);
        let tree = mesh.sort();
        graph::link(&mut mesh, &mut report);
        report.t_junctions = graph::count_t_junctions(&mesh, &tree, tolerance);
        headroom::measure(&mut mesh, &tree, gravity);
        Ok(Built { mesh, tree, report })
    }

    /// Writes the materials.
    pub fn finish(self, writer: &mut Writer) {
        for material in self.materials {
            let record = MaterialRecord {
                name: writer.text(&material.name),
                properties: writer.properties(&material.properties),
                flags: if material.no_decals { MaterialRecord::NO_DECALS } else { 0 },
            };
            writer.push(&[record]);
        }
    }
}

/// A terrain that is ready to write.
pub(crate) struct Built {
    mesh: Mesh,
    tree: tree::Tree,
    report: Report,
}

impl Built {
    pub(crate) fn write(self, writer: &mut Writer) -> (TerrainId, Report) {
        let Self { mesh, tree, mut report } = self;
        let bounds = match mesh.positions.is_empty() {
            true => Bounds::around(Vec3::ZERO, Vec3::ZERO),
            false => Bounds::of_points(mesh.positions.iter().copied()),
        };
        let vertices: Vec<_> = mesh.positions.iter().map(|point| VertexRecord(point.to_array())).collect();
        let record = TerrainRecord {
            bounds: [bounds.min.into(), bounds.max.into()],
            vertices: writer.push(&vertices),
            triangles: writer.push(&mesh.triangles),
            nodes: writer.push(&tree.nodes),
        };
        (report.vertices, report.triangles) = (vertices.len(), mesh.triangles.len());
        report.bytes =
            vertices.as_bytes().len() + mesh.triangles.as_bytes().len() + tree.nodes.as_bytes().len();
        (TerrainId(writer.push(&[record]).start), report)
    }
}

/// A terrain in the making.
struct Mesh {
    positions: Vec<Vec3>,
    triangles: Vec<TriangleRecord>,
}

impl Mesh {
    /// Builds the tree, and puts the triangles and vertices in its order, so that what is near in space is near
    /// in memory.
    fn sort(&mut self) -> tree::Tree {
        let (tree, order) = tree::Tree::new((0..self.triangles.len()).map(|triangle| self.corners(triangle)));
        self.triangles = order.iter().map(|&triangle| self.triangles[triangle as usize]).collect();
        let (mut renumbered, mut positions) =
            (vec![None; self.positions.len()], Vec::with_capacity(self.positions.len()));
        for vertex in self.triangles.iter_mut().flat_map(|triangle| &mut triangle.vertices) {
            *vertex = *renumbered[*vertex as usize].get_or_insert_with(|| {
                positions.push(self.positions[*vertex as usize]);
                positions.len() as u32 - 1
            });
        }
        self.positions = positions;
        tree
    }

    #[inline]
    fn corners(&self, triangle: usize) -> [Vec3; 3] {
        let [first, second, third] = self.triangles[triangle].vertices;
        [self.positions[first as usize], self.positions[second as usize], self.positions[third as usize]]
    }
}
