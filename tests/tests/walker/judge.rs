//! Where a walker is among faces, by plain geometry in `f64`.

use glam::{DVec3, Vec3};
use vitakiln::walker::{Walker, WalkerDef};

use crate::scenes::Faces;

/// Whether the line between two points passes through a face.
pub fn crosses(face: &[Vec3; 3], from: Vec3, to: Vec3) -> bool {
    let ([a, b, c], to) =
        (face.map(|corner| corner.as_dvec3() - from.as_dvec3()), to.as_dvec3() - from.as_dvec3());
    let sides = [a.cross(b), b.cross(c), c.cross(a)].map(|side| side.dot(to));
    let normal = (b - a).cross(c - a);
    (sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0))
        && normal.dot(a) * normal.dot(a - to) < 0.0
}

/// The least distance from a default walker's three spheres' centres to any face, in radii.
pub fn clearance(faces: &Faces, walker: &Walker, def: &WalkerDef) -> f32 {
    let distance = |centre: Vec3, face: &[Vec3; 3]| {
        let [a, b, c] = face.map(|corner| corner.as_dvec3() - centre.as_dvec3());
        let (normal, edges) = ((b - a).cross(c - a), [(a, b), (b, c), (c, a)]);
        let to_edge = |(from, to): (DVec3, DVec3)| {
            from.lerp(to, (from.dot(from - to) / from.distance_squared(to)).clamp(0.0, 1.0)).length()
        };
        match edges.iter().all(|(from, to)| from.cross(*to).dot(normal) > 0.0) {
            true => a.dot(normal.normalize()).abs(),
            false => edges.map(to_edge).into_iter().fold(f64::INFINITY, f64::min),
        }
    };
    let centres = [-1.0, 0.0, 1.0].map(|layer| walker.position + walker.upright.up() * def.radius * layer);
    let distances = faces.iter().flat_map(|face| centres.map(|centre| distance(centre, face)));
    distances.fold(f64::INFINITY, f64::min) as f32 / def.radius
}
