//! Moving spheres.

use glam::Vec3;

use super::contact::{Ball, Contact};
use super::index::Beam;
use super::slant::heading;
use super::{Bounds, Hit, Terrain, TriangleId};

impl Terrain<'_> {
    /// The first triangle that stops a sphere as it moves by `motion`.
    ///
    /// A sphere that only slides along a surface does not hit it, or the seams in it. A triangle that already
    /// passes through the sphere stops it at once if the motion leads further in, and otherwise lets it go.
    /// Use [`Self::penetrations`] to push such a sphere clear.
    pub fn sweep_sphere(&self, centre: Vec3, radius: f32, motion: Vec3) -> Option<Hit> {
        let direction = heading(motion)?;
        let length = motion.dot(direction);
        if !(radius >= 0.0 && (centre.abs().element_sum() + radius + length).is_finite()) {
            return None;
        }
        if radius == 0.0 {
            let hit = self.ray(centre, direction, length)?;
            return Some(Hit { leaving: false, ..hit });
        }
        let half = Vec3::splat(radius * (1.0 + 8.0 * f32::EPSILON));
        let beam = match &self.placement {
            None => Beam::new(centre, half, direction, 0.0),
            Some(placed) => Beam::new(
                placed.undo(centre),
                placed.undo_reach(centre, half),
                placed.inverse * direction,
                0.0,
            ),
        };

        let ball = Ball { radius, direction };
        let swept =
            |reach: f32| Bounds::around(Vec3::ZERO, half).union(Bounds::around(direction * reach, half));
        let mut area = swept(length);
        let mut best: Option<(Contact, TriangleId)> = None;
        self.mesh.search(&beam, length, |leaf, limit| {
            for id in leaf {
                let Some(triangle) = self.triangle(TriangleId(id)) else { continue };
                let [first, second, third] = triangle.corners;
                let corners = [first - centre, second - centre, third - centre];
                if Bounds::of_triangle(corners).overlaps(&area)
                    && let Some(contact) = ball.contact(corners, triangle.corners, *limit)
                {
                    // Of two at one distance, the one that is met more squarely is the one to slide along.
                    let rank = |contact: &Contact, id| (contact.distance, contact.normal.dot(direction), id);
                    if best.is_none_or(|(other, id)| rank(&contact, triangle.id) < rank(&other, id)) {
                        (best, *limit, area) =
                            (Some((contact, triangle.id)), contact.distance, swept(contact.distance));
                    }
                }
            }
        });
        let (Contact { distance, offset, normal }, triangle) = best?;
        let (point, material) = (centre + (direction * distance + offset), self.triangle(triangle)?.material);
        Some(Hit { distance, fraction: distance / length, point, normal, material, leaving: false, triangle })
    }
}
