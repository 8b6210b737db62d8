//! Each query against brute force.

use glam::{DVec2, vec2};
use vitakiln::collision::Shape;

use crate::cases::on_many_levels;
use crate::stage::brute::{self, Segment};

#[test]
fn points_agree_with_brute_force() {
    on_many_levels(|case| {
        let point = case.point();
        let wide = point.as_dvec2();
        let on_outline = case.edges.iter().any(|edge| edge.outline && edge.distance(wide) < 1e-9);
        let expected = on_outline || brute::contains(&case.edges, wide);
        assert_eq!(case.collider.contains(point, case.filter), expected, "{point}");
        expected
    });
}

#[test]
fn rays_agree_with_brute_force() {
    on_many_levels(|case| {
        let (origin, way) = (case.point(), case.motion());
        let reach = if case.rng.bool() { f32::INFINITY } else { way.length() * 1.01 };
        let (from, heading) = (origin.as_dvec2(), way.as_dvec2());
        let crossings = case.edges.iter().filter_map(|edge| {
            let enters = edge.outline && (edge.end - edge.start).perp_dot(heading) > 0.0;
            brute::crossing(edge, from, heading).filter(|&time| time > 0.0 || enters)
        });
        let expected = crossings.map(|time| time * heading.length()).min_by(f64::total_cmp);
        let expected = expected.filter(|&distance| distance <= reach.into());
        let hit = case.collider.ray(origin, way, reach, case.filter);
        assert_eq!(hit.is_some(), expected.is_some(), "{origin} {way} {hit:?} {expected:?}");
        let within =
            case.collider.ray(origin, way, f32::INFINITY, case.filter).map(|hit| hit.distance / way.length());
        let stopped = case.collider.sweep_point(origin, way, case.filter).map(|hit| hit.fraction);
        assert!((within.unwrap_or(1.0).min(1.0) - stopped.unwrap_or(1.0)).abs() < 1e-5, "{origin} {way}");
        let (Some(hit), Some(distance)) = (hit, expected) else { return false };
        assert!((f64::from(hit.distance) - distance).abs() <= distance * 1e-6 + 1e-9, "{hit:?} {distance}");
        assert!(hit.point.as_dvec2().distance(from + heading.normalize() * distance) <= case.tolerance);
        let edge = case.collider.edge(hit.edge).unwrap();
        assert!(hit.normal.dot(way) < 0.0 && hit.normal.is_normalized());
        let is_flipped = hit.leaving || !edge.is_outline() && edge.normal().dot(way) > 0.0;
        assert_eq!(hit.normal, if is_flipped { -edge.normal() } else { edge.normal() });
        assert_eq!((hit.material, hit.layer), (edge.material(), edge.layer()));
        true
    });
}

#[test]
fn overlaps_agree_with_brute_force() {
    on_many_levels(|case| {
        let shape = case.shape();
        let inside = brute::contains(&case.edges, shape.centre().as_dvec2());
        let expected = inside || case.touches(shape, -1e-9, DVec2::ZERO);
        assert_eq!(case.collider.overlaps(shape, case.filter), expected, "{shape:?}");

        let mut found = Vec::new();
        case.collider.penetrations(shape, case.filter, |penetration| {
            let [start, end] = [penetration.edge.start(), penetration.edge.end()].map(|end| end.as_dvec2());
            let moved = |share: f32| {
                let shift = (penetration.normal * penetration.depth * share).as_dvec2();
                Segment { start: start - shift, end: end - shift, ..case.edges[0] }
            };
            assert!(!moved(1.0).is_swept(shape, -case.tolerance, DVec2::ZERO));
            assert!(moved(1.0).is_swept(shape, case.tolerance, DVec2::ZERO));
            found.push(penetration.edge.id());
        });
        found.sort();
        found.dedup();
        let count =
            |margin| case.edges.iter().filter(|edge| edge.is_swept(shape, margin, DVec2::ZERO)).count();
        assert!((count(-1e-6)..=count(1e-6)).contains(&found.len()));
        expected
    });
}

#[test]
fn sweeps_agree_with_brute_force() {
    on_many_levels(|case| {
        let (shape, motion) = (case.shape(), case.motion());
        if case.touches(shape, -1e-9, DVec2::ZERO) || brute::contains(&case.edges, shape.centre().as_dvec2())
        {
            return false;
        }
        let hit = case.collider.sweep(shape, motion, case.filter);
        let gone = motion.as_dvec2() * hit.map_or(1.0, |hit| hit.fraction.into());
        let slack = f64::from(case.tile) * 1e-5;
        assert!(!case.touches(shape, -slack, gone), "went through: {shape:?} {motion} {hit:?}");
        let Some(hit) = hit else { return false };
        assert!(case.touches(shape, slack, gone), "stopped short: {shape:?} {motion} {hit:?}");
        assert!(hit.normal.dot(motion) < 0.0 && hit.normal.is_normalized(), "{hit:?}");
        assert!((f64::from(hit.distance) - gone.length()).abs() <= slack * 2.0);

        // The point is on the edge and on the shape, whose furthest reach against the normal it is.
        let (offset, normal) =
            (hit.point.as_dvec2() - shape.centre().as_dvec2() - gone, hit.normal.as_dvec2());
        let reach = match shape {
            Shape::Circle { radius, .. } => radius,
            Shape::Box { half, up, .. } => half.dot(vec2(up.perp_dot(hit.normal), up.dot(hit.normal)).abs()),
        };
        let speck =
            Segment { start: hit.point.as_dvec2() - gone, end: hit.point.as_dvec2() - gone, ..case.edges[0] };
        assert!(case.is_on_an_edge(hit.point), "{shape:?} {motion} {hit:?}");
        assert!(speck.is_swept(shape, case.tolerance + slack, DVec2::ZERO), "{shape:?} {motion} {hit:?}");
        assert!((offset.dot(normal) + f64::from(reach)).abs() <= case.tolerance + slack, "{shape:?} {hit:?}");
        true
    });
}
