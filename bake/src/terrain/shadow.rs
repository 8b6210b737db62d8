//! How far a ray must come, at the least, from one triangle to another.
//!
//! Take any plane. If a blocker lies a gap beyond a floor along the plane's normal, and going up gains at most
//! some amount along that normal for each unit, then no way up from the floor reaches the blocker in less than
//! the gap over the gain. Every plane gives a true bound, so trying too few costs headroom and never
//! correctness. For a single direction, the planes that are tried give the exact distance.

use glam::{DVec3, Vec3};
use vitakiln::terrain::Bounds;
use vitakiln::terrain::format::Headroom;

use super::fence::Fence;

/// The space above a floor triangle: wherever one gets by going up from it, in any direction of a cone.
pub(super) struct Shadow {
    /// Everything is measured from the floor's first corner.
    origin: DVec3,
    floor: [DVec3; 3],
    middle: DVec3,
    /// The floor's normal, on its upper side, of length 1.
    normal: DVec3,
    /// Whether that is its back.
    is_flipped: bool,
    /// The middle of the cone, of length 1.
    up: DVec3,
    /// Of the angle from there to the cone's side.
    sine: f64,
    cosine: f64,
    /// A blocker that is nowhere higher above the floor than this is the same surface, but for rounding.
    rounding: f64,
}

impl Shadow {
    /// `None` if some direction in the cone is nearly along the floor.
    pub fn new(corners: [Vec3; 3], up: DVec3, sine: f64) -> Option<Self> {
        let origin = corners[0].as_dvec3();
        let floor = corners.map(|corner| corner.as_dvec3() - origin);
        let (normal, middle) = (floor[1].cross(floor[2]).try_normalize()?, (floor[1] + floor[2]) / 3.0);
        // Most of the border comes off. The rest is for the rounding of the runtime's test.
        let floor = floor.map(|corner| corner.lerp(middle, f64::from(Headroom::BORDER) * 3.0 * 0.9));
        let bounds = Bounds::of_triangle(corners);
        let rounding = f64::from(bounds.min.abs().max(bounds.max.abs()).max_element() * f32::EPSILON);
        let is_flipped = normal.dot(up) < 0.0;
        let (normal, cosine) = (if is_flipped { -normal } else { normal }, (1.0 - sine * sine).sqrt());
        (normal.dot(up) > sine + 0.02).then_some(Self {
            origin,
            floor,
            middle,
            normal,
            is_flipped,
            up,
            sine,
            cosine,
            rounding,
        })
    }

    /// Whether the cone is the single direction +Y.
    pub fn is_plumb(&self) -> bool {
        self.sine == 0.0
    }

    /// A height that no way up to `blocker` is shorter than. It stops trying once that is `enough`.
    #[inline(always)]
    pub fn height_to_triangle(&self, blocker: [Vec3; 3], enough: f64) -> f64 {
        let blocker = blocker.map(|corner| corner.as_dvec3() - self.origin);
        if self.is_plumb() && is_beside(&self.floor, &blocker) {
            return f64::INFINITY;
        }
        self.height_by_planes(blocker, enough)
    }

    #[inline(never)]
    fn height_by_planes(&self, blocker: [DVec3; 3], enough: f64) -> f64 {
        let mut height = 0.0f64;
        let mut is_enough = |normal: DVec3| {
            height = height.max(self.height_by_plane(&blocker, normal));
            height >= enough
        };
        let (edges, floor_edges) = (edges(&blocker), edges(&self.floor));
        let offset = (blocker[0] + blocker[1] + blocker[2]) / 3.0 - self.middle;
        let _ = is_enough(self.normal)
            || is_enough(edges[0].cross(edges[1]))
            || !self.is_plumb() && is_enough(self.side_facing(offset))
            || edges.iter().any(|edge| floor_edges.iter().any(|&other| is_enough(edge.cross(other))))
            || !self.is_plumb()
                && edges.iter().chain(&floor_edges).any(|edge| is_enough(edge.cross(self.up)))
            || is_enough(self.up);
        height
    }

    /// The bound from the plane with `normal`, whichever side of it the blocker is on.
    #[inline(always)]
    fn height_by_plane(&self, blocker: &[DVec3; 3], normal: DVec3) -> f64 {
        let ((floor_least, floor_most), (least, most)) = (span(&self.floor, normal), span(blocker, normal));
        self.bound(normal, least - floor_most).max(self.bound(-normal, floor_least - most))
    }

    /// Planes round it.
    #[inline]
    pub fn fence(&self) -> Fence {
        let [first, second, third] = self.floor.map(DVec3::as_vec3);
        let floor = if self.is_flipped { [first, third, second] } else { [first, second, third] };
        Fence::new(self.origin.as_vec3(), floor, self.normal.as_vec3(), self.up.as_vec3(), self.sine as f32)
    }

    /// The normal of the plane that touches the cone on the side where `offset` is.
    #[inline]
    fn side_facing(&self, offset: DVec3) -> DVec3 {
        let outwards = offset.reject_from_normalized(self.up).normalize_or_zero();
        // Leaning a little further makes sure that, after rounding, the cone is still behind it.
        outwards * self.cosine - self.up * (self.sine + 1e-6)
    }

    /// The bound from a plane, whose `normal` has any length, when the blocker lies `gap` beyond the floor.
    #[inline]
    fn bound(&self, normal: DVec3, gap: f64) -> f64 {
        let (along, square) = (normal.dot(self.up), normal.length_squared());
        if gap < 0.0 && gap * gap > self.rounding * self.rounding * square {
            return 0.0;
        }
        let gain = if self.is_plumb() {
            along
        } else if along > 0.0 && along * along >= square * self.cosine * self.cosine {
            square.sqrt()
        } else {
            along * self.cosine + (square - along * along).max(0.0).sqrt() * self.sine
        };
        match gain {
            ..0.0 if gap >= gain * self.rounding => f64::INFINITY,
            0.0.. if gap > 0.0 => gap / gain,
            _ => 0.0,
        }
    }
}

/// The least and the greatest that a triangle's corners go along `normal`.
#[inline]
fn span(corners: &[DVec3; 3], normal: DVec3) -> (f64, f64) {
    let (first, second, third) = (corners[0].dot(normal), corners[1].dot(normal), corners[2].dot(normal));
    let (least, most) = if first < second { (first, second) } else { (second, first) };
    (if least < third { least } else { third }, if most > third { most } else { third })
}

#[inline]
fn edges([first, second, third]: &[DVec3; 3]) -> [DVec3; 3] {
    [second - first, third - second, first - third]
}

/// Whether, seen from above, two triangles at most touch, or one is edge on.
#[inline(always)]
fn is_beside(one: &[DVec3; 3], other: &[DVec3; 3]) -> bool {
    let area = |edge: DVec3, offset: DVec3| edge.x * offset.z - edge.z * offset.x;
    let shuts_out = |own: &[DVec3; 3], other: &[DVec3; 3]| {
        let edges = edges(own);
        let turn = area(edges[0], edges[1]);
        let is_outside =
            |edge: usize, corner: usize| area(edges[edge], other[corner] - own[edge]) * turn <= 0.0;
        let all_outside = |edge| is_outside(edge, 0) & is_outside(edge, 1) & is_outside(edge, 2);
        all_outside(0) | all_outside(1) | all_outside(2)
    };
    shuts_out(one, other) || shuts_out(other, one)
}
