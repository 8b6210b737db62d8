//! The ground under a point, by a walk from where it last was.

use glam::Vec3;

use super::format::Headroom;
use super::plumb::Plumb;
use super::sight::{Meeting, Sight};
use super::slant::Slant;
use super::{Hit, Mesh, Terrain, TriangleId};

/// The most triangles that a walk looks at. By then the index would have answered.
const MAX_STEPS: usize = 12;

/// Where a [ground lookup](Terrain::ground) last ended. Keep one for each thing that moves.
///
/// A cursor that is stale, or is from another terrain or level, costs time and never changes the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GroundCursor {
    triangle: u32,
    fell_back: bool,
}

impl GroundCursor {
    /// A cursor that has not been used.
    pub const NEW: Self = Self { triangle: u32::MAX, fell_back: false };

    /// The last ground that it found.
    pub fn triangle(&self) -> Option<TriangleId> {
        (self.triangle != Self::NEW.triangle).then_some(TriangleId(self.triangle))
    }

    /// Whether the last lookup had to search the index.
    pub fn fell_back(&self) -> bool {
        self.fell_back
    }
}

impl Default for GroundCursor {
    fn default() -> Self {
        Self::NEW
    }
}

impl Terrain<'_> {
    /// The first surface from `point` along `down`, however far away and whichever way it faces. `down` may
    /// have any length but zero. A point that is on a surface, to within rounding, finds that surface.
    ///
    /// The answer is always the nearest in the whole terrain. It comes fastest when `point` has moved by a few
    /// triangles at most since `cursor` was last used, and `down` is the level's gravity.
    #[inline]
    pub fn ground(&self, cursor: &mut GroundCursor, point: Vec3, down: Vec3) -> Option<Hit> {
        match &self.placement {
            None => self.mesh.ground(cursor, point, down),
            Some(placed) => {
                let own = self.mesh.ground(cursor, placed.undo(point), placed.undo_direction(down)?)?;
                Some(placed.hit(own, placed.stretch(down)?))
            }
        }
    }
}

impl Mesh<'_> {
    #[inline]
    fn ground(&self, cursor: &mut GroundCursor, point: Vec3, down: Vec3) -> Option<Hit> {
        // Zero, negative and finite, zero: by their bits, as the Vita is slow to compare floats.
        let [x, y, z] = [down.x.to_bits(), down.y.to_bits(), down.z.to_bits()];
        if (x | z) << 1 == 0 && y > (-0.0f32).to_bits() && y < f32::NEG_INFINITY.to_bits() {
            self.walk_plumb(cursor, point)
        } else {
            self.walk_slanting(cursor, point, down)
        }
    }

    #[inline(never)]
    fn walk_plumb(&self, cursor: &mut GroundCursor, point: Vec3) -> Option<Hit> {
        self.walk(cursor, &Plumb(point))
    }

    #[inline(never)]
    fn walk_slanting(&self, cursor: &mut GroundCursor, point: Vec3, down: Vec3) -> Option<Hit> {
        self.walk(cursor, &Slant::new(point, down)?)
    }

    /// Steps towards the ray, across whichever edge it is furthest outside, and answers if the triangle that
    /// holds it has the headroom to prove that nothing comes first.
    #[inline(always)]
    fn walk(&self, cursor: &mut GroundCursor, sight: &impl Sight) -> Option<Hit> {
        let (mut triangle, mut previous) = (cursor.triangle, u32::MAX);
        for _ in 0..MAX_STEPS {
            let Some((record, corners)) = self.triangle(triangle) else { break };
            let areas = sight.areas(corners);
            let whole = areas[0] + areas[1] + areas[2];
            let [first, second, third] = [areas[0] * whole, areas[1] * whole, areas[2] * whole];
            let border = whole * whole * Headroom::BORDER;
            if first > border && second > border && third > border {
                let meeting = sight.meet(triangle, corners, areas);
                // By its bits, a distance that is negative is above any height.
                let is_low = meeting.distance.to_bits() < record.headroom.height().to_bits()
                    || meeting.distance <= 0.0
                        && (meeting.distance == 0.0 || meeting.distance > -rounding(sight))
                        && record.headroom.height != 0;
                let is_proven = is_low && sight.is_within(record.headroom);
                if !is_proven {
                    if meeting.distance >= 0.0 {
                        return self.fall_back(cursor, sight, meeting);
                    }
                    break;
                }
                *cursor = GroundCursor { triangle, fell_back: false };
                return Some(meeting.hit(sight, corners, record.material));
            }
            let (least, edge) = if first < second { (first, 0) } else { (second, 1) };
            let next = record.neighbours[if least < third { edge } else { 2 }];
            if next == previous {
                break;
            }
            (triangle, previous) = (next, triangle);
        }
        self.fall_back(cursor, sight, Meeting::none(f32::INFINITY))
    }

    /// Searches the tree for anything that comes before `best`.
    #[inline(never)]
    fn fall_back(&self, cursor: &mut GroundCursor, sight: &impl Sight, best: Meeting) -> Option<Hit> {
        cursor.fell_back = true;
        if !sight.origin().is_finite() {
            return None;
        }
        let hit = self.first(sight, -rounding(sight), best, |_| true)?;
        cursor.triangle = hit.triangle.0;
        Some(hit)
    }
}

/// How far through a surface rounding can leave a point that was put on it.
#[inline(always)]
fn rounding(sight: &impl Sight) -> f32 {
    sight.origin().abs().element_sum() * f32::EPSILON
}
