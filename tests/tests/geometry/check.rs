//! What must hold for every union, checked by brute force.

use std::collections::{HashMap, HashSet};

use glam::{DVec2, I64Vec2, IVec2, dvec2};
use vitakiln_bake::geometry::{Polygon, Region, Shapes, to_units};

pub type Outline = Vec<DVec2>;

pub fn block(x: f64, y: f64, width: f64, height: f64) -> Outline {
    vec![dvec2(x, y), dvec2(x + width, y), dvec2(x + width, y + height), dvec2(x, y + height)]
}

pub fn shapes_of(outlines: &[Outline]) -> Shapes {
    let mut shapes = Shapes::default();
    outlines.iter().for_each(|outline| shapes.add_polygon(outline, 0).unwrap());
    shapes
}

pub fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = (T, T)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

pub fn winding(ring: &[DVec2], point: DVec2) -> i32 {
    let crossing = |(start, end): (DVec2, DVec2)| {
        let direction = i32::from(end.y > point.y) - i32::from(start.y > point.y);
        if (end - start).perp_dot(point - start) * f64::from(direction) > 0.0 { direction } else { 0 }
    };
    edges(ring).map(crossing).sum()
}

pub fn distance(rings: &[Outline], point: DVec2) -> f64 {
    let to_edge = |(start, end): (DVec2, DVec2)| {
        let share = (point - start).dot(end - start) / start.distance_squared(end).max(1e-30);
        point.distance(start.lerp(end, share.clamp(0.0, 1.0)))
    };
    rings.iter().flat_map(|ring| edges(ring)).map(to_edge).fold(f64::INFINITY, f64::min)
}

pub fn rings_in_units(region: &Region) -> Vec<Outline> {
    region.rings().map(|ring| ring.iter().copied().map(to_units).collect()).collect()
}

fn turn(first: IVec2, second: IVec2, third: IVec2) -> i64 {
    I64Vec2::from(second - first).perp_dot((third - first).into())
}

fn is_between(start: IVec2, end: IVec2, point: IVec2) -> bool {
    turn(start, end, point) == 0 && I64Vec2::from(start - point).dot((end - point).into()) < 0
}

/// The union of `shapes`, once its rings and triangles have passed every check.
pub fn checked_union(shapes: &Shapes) -> Region {
    let region = shapes.union().unwrap();
    region.polygons.iter().for_each(check_polygon);
    assert_eq!(region.triangulate().area(), region.area());
    if region.vertex_count() < 1000 {
        let all: Vec<_> = region.rings().flat_map(|ring| edges(ring)).collect();
        let straddles = |(start, end): (IVec2, IVec2), other: (IVec2, IVec2)| {
            turn(start, end, other.0).signum() * turn(start, end, other.1).signum() < 0
        };
        for (index, &edge) in all.iter().enumerate() {
            for &other in &all[..index] {
                assert!(!(straddles(edge, other) && straddles(other, edge)), "{edge:?} crosses {other:?}");
                let in_line = turn(edge.0, edge.1, other.0) == 0 && turn(edge.0, edge.1, other.1) == 0;
                let overlap = is_between(edge.0 * 2, edge.1 * 2, other.0 + other.1)
                    || is_between(other.0 * 2, other.1 * 2, edge.0 + edge.1);
                assert!(!(in_line && overlap), "{edge:?} overlaps {other:?}");
            }
        }
    }
    region
}

/// Triangles of positive area whose unpaired edges are exactly the rings cover the polygon once, edge to edge.
fn check_polygon(polygon: &Polygon) {
    for (index, ring) in polygon.rings().enumerate() {
        let area: i64 = edges(ring).map(|(start, end)| turn(ring[0], start, end)).sum();
        assert_eq!(area.signum(), if index == 0 { 1 } else { -1 }, "the winding of {ring:?}");
        assert_eq!(ring.iter().collect::<HashSet<_>>().len(), ring.len(), "{ring:?} repeats a point");
        let after = ring.iter().cycle().skip(2);
        assert!(edges(ring).zip(after).all(|(edge, &after)| turn(edge.0, edge.1, after) != 0), "{ring:?}");
    }
    let triangles = polygon.triangulate();
    let corners: HashSet<_> = polygon.rings().flatten().collect();
    assert!(
        triangles.points.len() == corners.len()
            && triangles.points.iter().all(|point| corners.contains(point))
    );
    let mut sides = HashSet::new();
    for triangle in triangles.iter() {
        assert!(turn(triangle[0], triangle[1], triangle[2]) > 0, "{triangle:?} has no area");
        assert!(edges(&triangle).all(|side| sides.insert(side)), "{triangle:?} overlaps another");
    }
    let mut unpaired = HashMap::<_, Vec<_>>::new();
    for &(start, end) in sides.iter().filter(|side| !sides.contains(&(side.1, side.0))) {
        unpaired.entry(start).or_default().push(end);
    }
    let boundary_length: usize = unpaired.values().map(Vec::len).sum();
    for (mut start, end) in polygon.rings().flat_map(|ring| edges(ring)) {
        while start != end {
            let ends = unpaired.entry(start).or_default();
            let found = ends.iter().position(|&next| next == end || is_between(start, end, next));
            start =
                ends.swap_remove(found.unwrap_or_else(|| panic!("no triangle runs from {start} to {end}")));
        }
    }
    assert!(unpaired.values().all(Vec::is_empty), "a triangle's edge has no partner");
    // Euler's formula, for one connected piece with no corner inside it.
    assert_eq!(triangles.corners.len() + boundary_length + 2, 2 * corners.len() + 2 * polygon.holes.len());
}
