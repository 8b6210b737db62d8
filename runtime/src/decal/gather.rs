//! Finds the faces in a projector's volume.

use glam::Vec3;
use heapless::vec::VecView;

use super::Refused;
use super::face::Face;
use super::sheet::push_if;
use super::volume::Volume;
use crate::lanes::Lanes;
use crate::math;
use crate::terrain::format::TriangleRecord;
use crate::terrain::{BATCH, Material, Terrain, Terrains};

/// The square of the cosine, in a volume's own space, below which a triangle is edge on.
const EDGE_ON: f32 = 1.0 / (1 << 28) as f32;
/// A corner that is further than this from a volume, in its own space, has lost all precision.
const FURTHEST: f32 = 1e8;

/// What is known of the surfaces in a volume, besides their faces.
pub(super) struct Survey {
    /// Whether a face has an edge with no neighbour.
    is_broken: bool,
    /// The least z of the triangles that show their backs, and the greatest of the faces, in the third lane.
    nearest_back: Lanes,
    farthest_front: Lanes,
}

impl Survey {
    /// Whether the faces have no edge and no fold. A fold has a back before a front, which the underside of a
    /// floor does not.
    #[inline(always)]
    pub fn is_smooth(&self) -> bool {
        !self.is_broken && self.farthest_front[2] < self.nearest_back[2]
    }

    /// Takes note of a triangle, as the volume's [view](Volume::view) gives it, and makes its face if it has one.
    #[inline(always)]
    fn face(
        &mut self,
        volume: &Volume,
        corners: &[Lanes; 3],
        is_open: bool,
        takes_decals: bool,
    ) -> Option<Face> {
        let [first, second, third] = *corners;
        let is_near = (first.abs() + second.abs() + third.abs()).lt(Lanes::splat(FURTHEST)).all();
        let Some(facing) = facing(volume, corners).filter(|_| is_near) else {
            self.nearest_back = self.nearest_back.min(first.min(second).min(third));
            return None;
        };
        self.farthest_front = self.farthest_front.max(first.max(second).max(third));
        self.is_broken |= is_open;
        let last = Lanes::of(Vec3::ZERO, if takes_decals { facing } else { 0.0 });
        let point = |corner: Lanes| corner * Lanes::of(Vec3::ONE, 0.0) + last;
        Some(Face::new([point(first), point(second), point(third)], volume.planes(corners)))
    }
}

/// Fills `faces` from `terrains`.
#[inline(always)]
pub(super) fn gather<'a>(
    faces: &mut VecView<Face>,
    volume: &Volume,
    materials: &Terrains<'_>,
    terrains: impl Iterator<Item = Terrain<'a>>,
) -> Result<Survey, Refused> {
    let (area, far) = (volume.bounds(), Lanes::splat(f32::INFINITY));
    let mut survey = Survey { is_broken: false, nearest_back: far, farthest_front: Lanes::ZERO - far };
    let mut admitted = heapless::Vec::<([Lanes; 3], &TriangleRecord), BATCH>::new();
    faces.clear();
    for terrain in terrains {
        let (origin, linear) = terrain.own_frame(volume.centre);
        let (origin, columns) = (Lanes::of(origin, 0.0), volume.view(linear));
        let own = |vertex: Lanes| (vertex - origin).weigh(&columns);
        terrain.ids_near(area, |ids| {
            // Most miss, at random. This loop has no branch on that, so that many can wait for memory at once.
            admitted.clear();
            for (record, [first, second, third]) in ids.iter().map_while(|&id| terrain.own_triangle(id)) {
                let corners = [own(first), own(second), own(third)];
                push_if(&mut admitted, (corners, record), !volume.misses(&corners));
            }
            for (corners, record) in &mut admitted {
                if terrain.is_mirrored() {
                    corners.swap(1, 2);
                }
                let takes_decals = materials.takes_decals(Material(record.material));
                if let Some(face) = survey.face(volume, corners, record.is_open(), takes_decals) {
                    faces.push(face).map_err(|_| Refused::TooLargeForPatch)?;
                }
            }
            Ok(())
        })?;
    }
    Ok(survey)
}

/// The last lane of a triangle's [`Point`](super::polygon::Point)s, unless the projector sees its back or its edge.
#[inline(always)]
fn facing(volume: &Volume, [first, second, third]: &[Lanes; 3]) -> Option<f32> {
    let own_normal = (*second - *first).xyz().cross((*third - *first).xyz());
    let normal = own_normal * volume.proportions;
    let (towards, square, whole) = (-normal.z, normal.length_squared(), volume.cosines[0]);
    if !volume.is_box() {
        let height = own_normal.dot(volume.eye() - first.xyz()) / math::sqrt(square) * volume.least_half;
        return (height > 0.0 && square > f32::MIN_POSITIVE).then_some(height);
    }
    // A margin keeps the Vita, which loses denormals, to the same answers.
    if towards * towards.abs() > whole * whole * square + f32::MIN_POSITIVE {
        return Some(1.0);
    }
    (-own_normal.z * own_normal.z.abs() > EDGE_ON * own_normal.length_squared() + f32::MIN_POSITIVE)
        .then(|| volume.opacity_at_angle(towards / math::sqrt(square)))
}
