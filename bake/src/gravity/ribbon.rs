//! Recovers paths from a ribbon: a curve lofted to a copy of itself, for tools that export only faces.

use glam::Vec3;
use vitakiln::gravity::GravityCursor;

use super::field::check_vertices;
use super::graph::{Graph, rounding};
use super::{Field, Source, Tables};
use crate::weld::Welder;
use crate::{Error, Result};

/// How far a twin may be from its place, as a share of the ribbon's width.
const NOISE: f32 = 0.01;

/// The polylines along a ribbon whose two sides lie `offset` apart. They follow the side that `offset` points
/// to. Vertices may be split or a little out, and what lies between the sides may be cut up in any way.
/// Leave in the triangles that have no area: they are all there is where a path runs along `offset`.
///
/// ```
/// use vitakiln::Vec3;
/// use vitakiln_bake::gravity::collapse_ribbon;
///
/// let offset = Vec3::Y * 0.1;
/// let positions = [Vec3::ZERO, Vec3::X, Vec3::X + offset, offset];
/// let polylines = collapse_ribbon(&positions, &[[0, 1, 2], [0, 2, 3]], offset)?;
/// assert_eq!(polylines, [[Vec3::X + offset, offset]]);
/// # Ok::<(), vitakiln_bake::Error>(())
/// ```
pub fn collapse_ribbon(positions: &[Vec3], triangles: &[[u32; 3]], offset: Vec3) -> Result<Vec<Vec<Vec3>>> {
    let corner = |&index: &u32| {
        let missing = || Error::new(format!("a face uses vertex {index}, and there are {}", positions.len()));
        positions.get(index as usize).copied().ok_or_else(missing)
    };
    let corners = triangles.as_flattened().iter().map(corner).collect::<Result<Vec<_>>>()?;
    check_vertices(&corners)?;
    let width = offset.length();
    let tolerance = (width * NOISE).max(2.0 * rounding(&corners));
    if !width.is_finite() || width < 4.0 * tolerance {
        let least = 8.0 * rounding(&corners);
        return Err(Error::new(format!(
            "a gravity ribbon's width is {width}, and this far from the origin it must be at least {least}"
        )));
    }
    let no_ribbon = |why: String| {
        Error::new(format!(
            "it has faces, but is not a gravity ribbon (a curve lofted to a copy that is moved by {offset}): {why}"
        ))
    };

    let mut welder = Welder::new(tolerance, corners.len());
    let welded: Vec<u32> = corners.iter().map(|&corner| welder.add(corner)).collect();
    let twins: Vec<_> = welder.points.iter().map(|&vertex| welder.find(vertex + offset)).collect();
    let edges = welded.as_chunks().0.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let mesh = Graph::from_edges(welder.points, edges);

    // Only an edge along one side has a twin edge, whichever way the faces are cut.
    let twin_edges = mesh.arcs().iter().filter_map(|&[from, to]| {
        let (from, to) = (twins[from as usize]?, twins[to as usize]?);
        mesh.arc(from, to).map(|_| [from, to])
    });
    let side = Graph::from_edges(mesh.vertices.clone(), twin_edges);
    let points = |chain: Vec<u32>| chain.into_iter().map(|vertex| side.vertices[vertex as usize]).collect();
    let polylines: Vec<Vec<Vec3>> = side.chains().into_iter().map(points).collect();
    if polylines.is_empty() {
        return Err(no_ribbon("no edge has such a copy".into()));
    }

    // All of a ribbon is within half its width of its middle line. A slab, or a stray face, is not.
    let tables = Tables::new(&Field { sources: vec![Source::paths(polylines.clone())], ..Field::default() })?;
    let mut cursor = GravityCursor::NEW;
    let mut places = corners.as_chunks().0.iter().flat_map(|&[a, b, c]| [a, b, c, (a + b + c) / 3.0]);
    let is_stray = |place: &Vec3| {
        tables.gravity().pull(&mut cursor, place + offset / 2.0).distance > width / 2.0 + 3.0 * tolerance
    };
    match places.find(is_stray) {
        Some(place) => Err(no_ribbon(format!("the face at {place} is not between an edge and its copy"))),
        None => Ok(polylines),
    }
}
