//! A terrain, and where it is placed.

use glam::{Affine3A, Mat3, Vec3};

use super::format::TriangleRecord;
use super::{Bounds, Material, Mesh, Triangle, TriangleId};
use crate::lanes::Lanes;

/// Triangles that answer queries: the static terrain, or a prop's. They are solid from both sides.
///
/// ```
/// use vitakiln::terrain::{TerrainId, Terrains};
/// use vitakiln::{Affine3A, Vec3};
///
/// /// Where a ball of radius 0.2 ends up if it moves by `motion` near a door that has swung by `angle`.
/// fn roll(terrains: &Terrains, door: TerrainId, angle: f32, ball: Vec3, motion: Vec3) -> Vec3 {
///     let door = terrains.terrain(door).at(Affine3A::from_rotation_y(angle));
///     ball + motion * door.sweep_sphere(ball, 0.2, motion).map_or(1.0, |hit| hit.fraction)
/// }
/// ```
///
/// A query with a NaN, an infinite position or a negative size finds nothing.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub(super) mesh: Mesh<'a>,
    pub(super) placement: Option<Placement>,
}

/// A terrain's transform, and its inverse.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub linear: Mat3,
    pub inverse: Mat3,
    translation: Vec3,
    mirrors: bool,
}

impl Placement {
    /// From the terrain's own space to the level's.
    #[inline]
    pub fn apply(&self, point: Vec3) -> Vec3 {
        self.linear * point + self.translation
    }

    /// From the level's space to the terrain's own.
    #[inline]
    pub fn undo(&self, point: Vec3) -> Vec3 {
        self.inverse * (point - self.translation)
    }

    /// How far, in the terrain's own space, a box reaches that reaches `half` each way from `centre` in the
    /// level's, with room for rounding.
    pub fn undo_reach(&self, centre: Vec3, half: Vec3) -> Vec3 {
        let rounding = (centre.abs() + self.translation.abs() + half).max_element() * (8.0 * f32::EPSILON);
        self.inverse.abs() * (half + rounding)
    }
}

impl<'a> Terrain<'a> {
    #[inline]
    pub(super) fn new(mesh: Mesh<'a>) -> Self {
        Self { mesh, placement: None }
    }

    /// This terrain moved, turned, stretched or mirrored by `transform`, in place of any earlier one.
    /// Queries and their answers are in the level's space. A terrain that is squashed flat is empty.
    pub fn at(self, transform: Affine3A) -> Self {
        let linear = Mat3::from(transform.matrix3);
        let Some(inverse) =
            linear.try_inverse().filter(|inverse| inverse.is_finite() && transform.is_finite())
        else {
            return Self::new(Mesh::default());
        };
        let (translation, mirrors) = (transform.translation.into(), linear.determinant() < 0.0);
        Self { placement: Some(Placement { linear, inverse, translation, mirrors }), ..self }
    }

    /// A box round all its triangles, if it has any.
    pub fn bounds(&self) -> Option<Bounds> {
        let &[min, max] = self.mesh.bounds.filter(|_| !self.mesh.triangles.is_empty())?;
        let own = Bounds { min: min.into(), max: max.into() };
        let transform =
            |placed: &Placement| Affine3A::from_mat3_translation(placed.linear, placed.translation);
        Some(self.placement.as_ref().map_or(own, |placed| own.transformed(&transform(placed))))
    }

    /// How many triangles it has. Their ids count up from 0.
    pub fn triangle_count(&self) -> usize {
        self.mesh.triangles.len()
    }

    /// Every triangle.
    pub fn triangles(&self) -> impl Iterator<Item = Triangle> + Clone + use<'a> {
        let terrain = *self;
        (0..self.triangle_count() as u32).filter_map(move |id| terrain.triangle(TriangleId(id)))
    }

    /// Every vertex, in the order that [`Triangle::vertices`] counts them.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vec3> + Clone + use<'a> {
        let placement = self.placement;
        let place = move |own| placement.as_ref().map_or(own, |placed| placed.apply(own));
        self.mesh.vertices.iter().map(move |vertex| place(vertex.0.into()))
    }

    /// A triangle's record, and its corners in the terrain's own space, with anything in their last lanes.
    #[inline(always)]
    pub(crate) fn own_triangle(&self, id: u32) -> Option<(&'a TriangleRecord, [Lanes; 3])> {
        let record = self.mesh.triangles.get(id as usize)?;
        let corner = |corner: usize| self.mesh.wide_vertex(record.vertices[corner]);
        Some((record, [corner(0), corner(1), corner(2)]))
    }

    /// Whether those corners run clockwise once it is placed.
    #[inline(always)]
    pub(crate) fn is_mirrored(&self) -> bool {
        self.placement.as_ref().is_some_and(|placed| placed.mirrors)
    }

    /// Where `point` is in its own space, and how that is turned and stretched if it is placed.
    #[inline(always)]
    pub(crate) fn own_frame(&self, point: Vec3) -> (Vec3, Option<Mat3>) {
        self.placement.as_ref().map_or((point, None), |placed| (placed.undo(point), Some(placed.linear)))
    }

    /// The triangle that a hit or a neighbour names, if it is one of this terrain's.
    #[inline(always)]
    pub fn triangle(&self, id: TriangleId) -> Option<Triangle> {
        let (record, corners) = self.mesh.triangle(id.0)?;
        let neighbour = |index| (index != TriangleRecord::NO_NEIGHBOUR).then_some(TriangleId(index));
        let mut triangle = Triangle {
            id,
            corners: corners.map(|&corner| corner.into()),
            vertices: record.vertices,
            neighbours: record.neighbours.map(neighbour),
            material: Material(record.material),
        };
        if let Some(placed) = &self.placement {
            triangle.corners = triangle.corners.map(|corner| placed.apply(corner));
            if placed.mirrors {
                triangle.corners.swap(1, 2);
                triangle.vertices.swap(1, 2);
                triangle.neighbours.swap(0, 2);
            }
        }
        Some(triangle)
    }
}
