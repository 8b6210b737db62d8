//! Projectors against rays that are cast through their pictures, by brute force in `f64`.

use fastrand::Rng;
use glam::{DVec3, Vec2, Vec3};
use vitakiln::decal::{Kind, Patch, Projector, Refused};
use vitakiln::model::Camera3;
use vitakiln::terrain::Triangle;
use vitakiln::{Level, walker};

use crate::scenes::{self, Scene, scatter};
use crate::{cut, open, triangles, weights};

/// A projector as its documentation describes it.
struct Rig {
    /// The centre of a box, or the eye.
    origin: Vec3,
    /// Right, down and forward.
    axes: [Vec3; 3],
    /// Half the picture's size: in perspective, one unit from the eye.
    half: Vec2,
    depths: [f32; 2],
    is_perspective: bool,
}

impl Rig {
    fn random(random: &mut Rng, target: &Triangle, metre: f32, is_perspective: bool) -> (Self, Projector) {
        // Half are aimed squarely at a vertex, as games aim them, where walls are edge on and edges run together.
        let stray = f32::from(random.bool());
        let forward = (scatter(random) * stray - target.normal()).normalize();
        let up = if stray == 0.0 { target.corners[1] - target.corners[0] } else { scatter(random) };
        let (right, centre) =
            (forward.cross(up).normalize(), target.corners[0] + scatter(random) * (0.3 * stray * metre));
        let (size, axes) =
            ((scatter(random).abs() * 3.0 + 0.4) * metre, [right, forward.cross(right), forward]);
        if !is_perspective {
            let (half, depths) = (size.truncate() / 2.0, [-size.z / 2.0, size.z / 2.0]);
            return (
                Self { origin: centre, axes, half, depths, is_perspective },
                Projector::boxed(centre, forward, up, size),
            );
        }
        let (origin, depths @ [near, far]) = (centre - forward * size.z, [0.3 * size.z, 2.0 * size.z]);
        let camera =
            Camera3 { field_of_view: 0.3 + random.f32(), near, far, ..Camera3::new(origin, forward, up) };
        let half = Vec2::new(1.3, 1.0) * (camera.field_of_view / 2.0).tan();
        (Self { origin, axes, half, depths, is_perspective }, Projector::perspective(&camera, 1.3))
    }

    /// Where `point` is on the picture, from -1 to 1, and its depth.
    fn locate(&self, point: Vec3) -> (Vec2, f32) {
        let [x, y, depth] = self.axes.map(|axis| axis.dot(point - self.origin));
        (Vec2::new(x, y) / self.half / if self.is_perspective { depth } else { 1.0 }, depth)
    }

    /// The depth of the first front that `spot` of the picture falls on, and the cosine of its angle.
    fn cast(&self, near: &[Triangle], spot: Vec2) -> Option<(f32, f32)> {
        let aside = (self.axes[0] * spot.x * self.half.x + self.axes[1] * spot.y * self.half.y).as_dvec3();
        let (origin, forward) = (self.origin.as_dvec3(), self.axes[2].as_dvec3());
        let (origin, way) =
            if self.is_perspective { (origin, forward + aside) } else { (origin + aside, forward) };
        let hits = near.iter().filter_map(|triangle| {
            let [a, b, c] = triangle.corners.map(|corner| corner.as_dvec3() - origin);
            let normal = (b - a).cross(c - a);
            let is_inside =
                [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| DVec3::cross(from, to).dot(way) <= 0.0);
            let (depth, cosine) = (normal.dot(a) / normal.dot(way), -normal.normalize().dot(way.normalize()));
            (is_inside && cosine > 0.0).then_some((depth as f32, cosine as f32))
        });
        hits.filter(|(depth, _)| (self.depths[0]..self.depths[1]).contains(depth))
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn opacity(&self, depth: f32, cosine: f32) -> f32 {
        let share = (depth - self.depths[0]) / (self.depths[1] - self.depths[0]);
        let by_depth = if self.is_perspective { 2.0 - 2.0 * share } else { 4.0 * share.min(1.0 - share) };
        let least = 80f32.to_radians().cos();
        by_depth.min(1.0) * ((cosine - least) / (0.5 - least)).clamp(0.0, 1.0)
    }
}

/// How many samples were marked, and how many of those had a second front behind the first.
fn check(scene: &Scene, is_perspective: bool, decals: usize) -> [usize; 2] {
    let blob = scene.bake().0;
    let (level, random, mut counts) = (open(&blob), &mut Rng::with_seed(5), [0; 2]);
    let all: Vec<_> = level.terrains().map().triangles().collect();
    for _ in 0..decals {
        let target = &all[random.usize(..all.len())];
        let (rig, projector) = Rig::random(random, target, scene.metre, is_perspective);
        let is_near = |it: &&Triangle| it.closest_point(rig.origin).distance(rig.origin) < 11.0 * scene.metre;
        let near: Vec<_> = all.iter().filter(is_near).copied().collect();
        let mut patch = Box::new(Patch::<8192>::new());
        let result = patch.add(&level, &[], &projector, Kind::ATLAS);
        assert!(matches!(result, Ok(()) | Err(Refused::Missed)), "{}: {result:?}", scene.name);
        let located: Vec<_> =
            triangles(&patch).map(|corners| corners.map(|corner| rig.locate(corner))).collect();

        for _ in 0..24 {
            let spot = scatter(random).truncate() * 1.1;
            let expect = |spot: Vec2| rig.cast(&near, spot).filter(|_| spot.abs().max_element() < 1.0);
            let (expected, slack) = (expect(spot), 0.01 * scene.metre);
            // Right at an edge, either answer will do.
            let agrees = |step: Vec2| match (expected, expect(spot + step * 1e-3)) {
                (Some(one), Some(other)) => {
                    (one.0 - other.0).abs() < 4.0 * slack && (one.1 - other.1).abs() < 0.01
                }
                (one, other) => one == other,
            };
            if ![Vec2::ONE, Vec2::NEG_ONE, Vec2::ONE.perp(), -Vec2::ONE.perp()].into_iter().all(agrees) {
                continue;
            }
            let covering = located.iter().zip(patch.triangles()).filter_map(|(located, indices)| {
                let depths = Vec3::from(located.map(|(_, depth)| depth));
                let weights = weights(located.map(|(spot, _)| spot), spot)?
                    / if is_perspective { depths } else { Vec3::ONE };
                Some((
                    weights / weights.element_sum(),
                    depths,
                    indices.map(|index| patch.corners()[usize::from(index)]),
                ))
            });
            let covering: Vec<_> = covering.collect();
            let opacity = expected.map_or(0.0, |(depth, cosine)| rig.opacity(depth, cosine));
            let context = format!("{}: {projector:?} at {spot}: {expected:?} and {covering:?}", scene.name);
            assert!(
                covering.len() <= usize::from(expected.is_some()) && (opacity < 0.01 || covering.len() == 1),
                "{context}"
            );
            let (Some((weights, depths, corners)), Some((depth, _))) = (covering.first(), expected) else {
                continue;
            };
            let mix = |value: fn(&vitakiln::decal::Corner) -> f32| {
                weights.dot(corners.each_ref().map(value).into())
            };
            let uv = Vec2::new(mix(|it| it.uv[0].into()), mix(|it| it.uv[1].into())) / 32_767.5 - 1.0;
            // In perspective, both are exact only at corners.
            let [uv_slack, opacity_slack] = if is_perspective { [0.035, 0.35] } else { [0.002, 0.01] };
            assert!(
                (weights.dot(*depths) - depth).abs() < slack && uv.abs_diff_eq(spot, uv_slack),
                "{context}"
            );
            assert!(
                (mix(|it| it.colour.0[3].into()) / 255.0 - opacity).abs() < opacity_slack,
                "{opacity}: {context}"
            );
            let behind = Rig { depths: [depth + 4.0 * slack, rig.depths[1]], ..rig };
            counts = [counts[0] + 1, counts[1] + usize::from(behind.cast(&near, spot).is_some())];
        }
    }
    counts
}

#[test]
fn a_box_marks_the_first_front_under_each_point_of_its_picture_once() {
    assert!(check(&scenes::hills(800), false, 60)[0] > 500);
    let [marked, hiding] = check(&scenes::obstacles(), false, 400);
    assert!(marked > 3000 && hiding > 30, "{marked} and {hiding}");
}

#[test]
fn so_does_a_perspective() {
    let [marked, hiding] = check(&scenes::obstacles(), true, 120);
    assert!(marked > 1000 && hiding > 20, "{marked} and {hiding}");
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs KILN_CORPUS")]
fn so_do_both_on_real_levels() {
    for (file, is_planet) in &scenes::CORPUS[1..4] {
        let scene = scenes::real(&vitakiln_tests::corpus(file), *is_planet);
        assert!(check(&scene, false, 25)[0] + check(&scene, true, 8)[0] > 150, "{file}");
    }
}

#[test]
fn neighbours_share_their_corners() {
    let blob = scenes::hills(800).bake().0;
    let patch =
        cut(&open(&blob), &Projector::boxed(Vec3::ZERO, Vec3::NEG_Y, Vec3::X, Vec3::new(6.0, 6.0, 40.0)));
    assert!(patch.triangles().len() > 80 && 2 * patch.corners().len() < 3 * patch.triangles().len());
}

fn survives(level: &Level<'_>, [x, y, z, along, size, angle, share]: [f32; 7]) {
    let (point, way) = (Vec3::new(x, y, z), Vec3::new(along, -1.0, 0.2));
    let camera =
        Camera3 { field_of_view: angle, near: share, far: size, ..Camera3::new(point, way, Vec3::X) };
    let prop = walker::Prop::new(vitakiln::terrain::TerrainId::MAP, glam::Affine3A::from_scale(way));
    let projectors = [
        Projector::square(point, way, size),
        Projector::shadow(point, way, size, angle),
        Projector::perspective(&camera, 1.0),
    ];
    for projector in projectors {
        let (projector, mut patch) = (projector.turned(angle).solid_between(share, 0.7), Patch::<256>::new());
        let _ = patch.add(level, &[prop], &projector.fading_at_angles(share, angle), Kind::ATLAS);
        let _ = patch.add_on(level, &prop, &projector, Kind::ATLAS);
        assert!(triangles(&patch).flatten().all(|corner| corner.is_finite()), "{projector:?}");
    }
}

#[test]
fn no_number_makes_a_panic_or_a_vertex_that_is_not_one() {
    let blob = scenes::obstacles().bake().0;
    let wild = [0.0, -0.0, -1.0, 1e-40, 1e-20, 1e20, -3e9, f32::MAX, f32::INFINITY, f32::NAN];
    let (level, random) = (open(&blob), &mut Rng::with_seed(6));
    for _ in 0..600 {
        let mut numbers = [1.0, 1.0, 2.0, 0.3, 3.0, 1.0, 0.2];
        (0..2).for_each(|_| numbers[random.usize(..7)] = wild[random.usize(..wild.len())]);
        survives(&level, numbers);
    }
}
