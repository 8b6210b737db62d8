//! Polygons, lines, and NURBS curves and surfaces.

use glam::{DVec3, DVec4, Vec2, Vec3, Vec4};
use ufbx::NurbsBasis;

use super::faces::triangulate;
use super::material::{Mapping, Materials};
use crate::import::limits::{TRIANGLES, VERTICES};
use crate::model::srgb::to_linear;
use crate::space::{Mesh, Primitive};
use crate::{Error, Result};

/// The segments that each bent span of a curve is cut into: a quarter circle strays by 0.03% of its radius.
const CURVE_STEPS: usize = 32;
/// Likewise each way, for a surface.
const SURFACE_STEPS: usize = 8;

/// The geometry of `element`, if it is of a kind that has any. `slots` are the indices of its materials.
pub fn read(element: &ufbx::Element, slots: &[usize], materials: &Materials) -> Result<Option<Mesh>> {
    let damaged = |_| Error::new("its NURBS has knots or control points that do not fit together");
    let steps = |basis: &NurbsBasis, bent: usize| if basis.order > 2 { bent } else { 1 };
    let mesh = if let Some(mesh) = ufbx::as_mesh(element) {
        polygons(mesh, slots, materials)?
    } else if let Some(curve) = ufbx::as_line_curve(element) {
        lines(curve)?
    } else if let Some(curve) = ufbx::as_nurbs_curve(element) {
        let span_subdivision = steps(&curve.basis, CURVE_STEPS);
        VERTICES.check((curve.basis.spans.len() * span_subdivision) as u64)?;
        let options = ufbx::TessellateCurveOpts { span_subdivision, ..Default::default() };
        lines(&*curve.tessellate(options).map_err(damaged)?)?
    } else if let Some(surface) = ufbx::as_nurbs_surface(element) {
        let [u, v] = [&surface.basis_u, &surface.basis_v].map(|basis| steps(basis, SURFACE_STEPS));
        TRIANGLES.check((2 * surface.basis_u.spans.len() * u * surface.basis_v.spans.len() * v) as u64)?;
        let options = ufbx::TessellateSurfaceOpts {
            span_subdivision_u: u,
            span_subdivision_v: v,
            ..Default::default()
        };
        polygons(&*surface.tessellate(options).map_err(damaged)?, slots, materials)?
    } else {
        return Ok(None);
    };
    Ok(Some(mesh))
}

fn vector(&ufbx::Vec3 { x, y, z }: &ufbx::Vec3) -> Vec3 {
    DVec3::new(x, y, z).as_vec3()
}

fn missing_vertex() -> Error {
    Error::new("a face or a line uses a vertex that is not in the file")
}

fn polyline(indices: &[u32], points: &[ufbx::Vec3]) -> Result<Vec<Vec3>> {
    indices.iter().map(|&index| points.get(index as usize).map(vector).ok_or_else(missing_vertex)).collect()
}

fn lines(curve: &ufbx::LineCurve) -> Result<Mesh> {
    let runs = curve.segments.iter().filter(|run| run.num_indices > 1).map(|run| {
        let indices = &curve.point_indices.as_ref()[run.index_begin as usize..][..run.num_indices as usize];
        polyline(indices, &curve.control_points)
    });
    Ok(Mesh { lines: runs.collect::<Result<_>>()?, ..Mesh::default() })
}

fn polygons(source: &ufbx::Mesh, slots: &[usize], materials: &Materials) -> Result<Mesh> {
    TRIANGLES.check(source.num_triangles as u64)?;
    let (indices, points) = (source.vertex_position.indices.as_ref(), source.vertex_position.values.as_ref());
    if indices.iter().any(|&index| index as usize >= points.len()) {
        return Err(missing_vertex());
    }
    let mut mesh = Mesh::default();
    for face in source.faces.iter().filter(|face| face.num_indices == 2) {
        mesh.lines.push(polyline(&indices[face.index_begin as usize..][..2], points)?);
    }
    let (mut latest, mut cut) = (vec![0; points.len()], vec![[0; 3]; source.max_face_triangles]);
    for part in source.material_parts.iter().filter(|part| part.num_triangles > 0) {
        let (material, mapping) =
            materials.get(slots.get(part.index as usize).copied(), source.vertex_color.exists);
        let mut builder = Builder::new(source, material, mapping);
        builder.primitive.triangles.reserve(part.num_triangles);
        for &face in part.face_indices.iter().map(|&index| &source.faces[index as usize]) {
            for triangle in triangulate(source, face, &mut cut) {
                let triangle = std::array::from_fn(|at| builder.vertex(triangle[at] as usize, &mut latest));
                builder.primitive.triangles.push(triangle);
            }
        }
        mesh.primitives.push(builder.primitive);
    }
    Ok(mesh)
}

/// Turns corners, which have an index for each attribute, into vertices, which have one for all.
struct Builder<'a> {
    source: &'a ufbx::Mesh,
    uvs: Option<(&'a ufbx::VertexVec2, &'a Mapping)>,
    primitive: Primitive,
}

impl<'a> Builder<'a> {
    fn new(source: &'a ufbx::Mesh, material: usize, mapping: Option<&'a Mapping>) -> Self {
        let uvs = mapping.map(|mapping| {
            let named = source.uv_sets.iter().find(|set| *set.name == mapping.set);
            (named.map_or(&source.vertex_uv, |set| &set.vertex_uv), mapping)
        });
        Self {
            source,
            uvs: uvs.filter(|(uvs, _)| uvs.exists),
            primitive: Primitive { material, ..Primitive::default() },
        }
    }

    /// The vertex of `corner`. `latest` holds the last one made for each position, which often serves again.
    #[inline(always)]
    fn vertex(&mut self, corner: usize, latest: &mut [u32]) -> u32 {
        let ufbx::Mesh { vertex_position: position, vertex_normal: normal, vertex_color: colour, .. } =
            self.source;
        let point = position.indices[corner] as usize;
        let position = vector(&position.values[point]);
        let normal =
            normal.exists.then(|| value(&normal.indices, &normal.values, corner).map_or(Vec3::ZERO, vector));
        let uv = self.uvs.map(|(uvs, mapping)| {
            let own = value(&uvs.indices, &uvs.values, corner)
                .map_or(DVec3::ZERO, |uv| DVec3::new(uv.x, uv.y, 0.0));
            let mapped = mapping.transform.transform_point3(own);
            Vec2::new(mapped.x as f32, (1.0 - mapped.y) as f32)
        });
        let colour = colour.exists.then(|| {
            let linear =
                |it: &ufbx::Vec4| DVec4::from((DVec3::new(it.x, it.y, it.z).map(to_linear), it.w)).as_vec4();
            value(&colour.indices, &colour.values, corner).map_or(Vec4::ONE, linear)
        });

        let Primitive { positions, normals, uvs, colours, .. } = &mut self.primitive;
        let last = latest[point] as usize;
        let made = (positions.get(last), normals.get(last), uvs.get(last), colours.get(last));
        if made != (Some(&position), normal.as_ref(), uv.as_ref(), colour.as_ref()) {
            latest[point] = positions.len() as u32;
            positions.push(position);
            normals.extend(normal);
            uvs.extend(uv);
            colours.extend(colour);
        }
        latest[point]
    }
}

fn value<'a, T>(indices: &[u32], values: &'a [T], corner: usize) -> Option<&'a T> {
    values.get(*indices.get(corner)? as usize)
}
