//! Simplifies paths within a distance, without making them cross.

use std::hint::select_unpredictable;

use glam::{DVec2, IVec2};
use i_overlay::core::fill_rule::FillRule;

use super::fill::fill;
use super::lattice::{Bounds, ROUNDER, turn};
use super::limits::Tally;
use super::pairs::Pairs;
use super::{Region, Ring};

/// This many points on one level or upright line are a flat, which keeps both its ends and so stays flat.
const FLAT: usize = 16;

/// The shares of the tolerance that are tried in turn where edges cross.
const SHARES: [f64; 4] = [1.0, 0.6, 0.3, 0.0];

/// An edge that stands for the points of a path from one to another.
#[derive(Clone, Copy)]
struct Chord {
    path: usize,
    from: usize,
    to: usize,
    /// An index into [`SHARES`].
    share: usize,
}

/// Keeps few of each path's points, and both its ends, rounded to whole steps.
///
/// Every point lies within `tolerance` steps of what stands for it, rounding included, unless rounding alone
/// moves it further. Edges cross only if they would with every point kept.
pub fn dissolve(paths: &[&[DVec2]], tolerance: f64) -> Vec<Vec<IVec2>> {
    let mut chords = Vec::new();
    for (path, points) in paths.iter().enumerate() {
        let stops = stops(points);
        for pair in stops.windows(2) {
            split(points, Chord { path, from: pair[0], to: pair[1], share: 0 }, tolerance, &mut chords);
        }
    }
    let ends =
        |chord: &Chord| [chord.from, chord.to].map(|index| rounded(paths[chord.path][index]).as_ivec2());
    loop {
        let edges: Vec<_> = chords.iter().map(ends).collect();
        let mut redo = vec![false; edges.len()];
        Pairs::new(&edges.iter().map(|edge| Bounds::of(edge)).collect::<Vec<_>>()).for_each(
            |first, second| {
                if clash(edges[first], edges[second]) {
                    for index in [first, second] {
                        redo[index] = chords[index].to > chords[index].from + 1;
                    }
                }
            },
        );
        if !redo.contains(&true) {
            let mut lines: Vec<_> = paths.iter().map(|points| vec![rounded(points[0]).as_ivec2()]).collect();
            chords.iter().zip(edges).for_each(|(chord, [_, end])| lines[chord.path].push(end));
            // Points that round alike are welded.
            lines.iter_mut().for_each(Vec::dedup);
            return lines;
        }
        for (chord, redo) in std::mem::take(&mut chords).into_iter().zip(redo) {
            match redo {
                true => split(
                    paths[chord.path],
                    Chord { share: chord.share + 1, ..chord },
                    tolerance,
                    &mut chords,
                ),
                false => chords.push(chord),
            }
        }
    }
}

#[inline(always)]
fn rounded(point: DVec2) -> DVec2 {
    (point + ROUNDER) - ROUNDER
}

/// The points that must be kept, in order.
fn stops(points: &[DVec2]) -> Vec<usize> {
    let mut stops = vec![0, points.len() - 1];
    for axis in 0..2 {
        // A flat holds two of every so many points, so most paths can be passed quickly.
        let sparse = || points.iter().step_by(FLAT / 2);
        if sparse().zip(sparse().skip(1)).all(|(first, second)| (first[axis] - second[axis]).abs() > 1e-3) {
            continue;
        }
        let mut start = 0;
        for run in points.chunk_by(|first, second| (first[axis] - second[axis]).abs() < 1e-4) {
            if run.len() >= FLAT {
                stops.extend([start, start + run.len() - 1]);
            }
            start += run.len();
        }
    }
    stops.sort_unstable();
    stops.dedup();
    stops
}

/// Whether two edges cross, or are the two sides of something that has lost all its width.
fn clash([a, b]: [IVec2; 2], [c, d]: [IVec2; 2]) -> bool {
    let straddles = |from, to, one, other| turn(from, to, one).signum() * turn(from, to, other).signum() < 0;
    (a, b) == (d, c) || straddles(a, b, c, d) && straddles(c, d, a, b)
}

/// Covers the points of `whole` with chords, each as long as it can be.
fn split(points: &[DVec2], whole: Chord, tolerance: f64, chords: &mut Vec<Chord>) {
    let (tolerance, mut from) = (tolerance * SHARES[whole.share], whole.from);
    while from < whole.to {
        let to = from + if tolerance > 0.0 { reach(&points[from..=whole.to], tolerance) } else { 1 };
        chords.push(Chord { from, to, ..whole });
        from = to;
    }
}

/// The last of `points` that an edge from the first can end at. Each point that it passes narrows the fan of
/// directions that it may take.
fn reach(points: &[DVec2], tolerance: f64) -> usize {
    let (start, squared) = (rounded(points[0]), tolerance * tolerance);
    let Some(first) = points.iter().skip(1).position(|point| point.distance_squared(start) > squared) else {
        return points.len() - 1;
    };
    // Directions are slopes, measured from that of the first point that has a say.
    let ahead = points[first + 1] - start;
    let turned = |way: DVec2| DVec2::new(ahead.dot(way), ahead.perp_dot(way));
    let (mut least, mut most, mut furthest, mut best) = (f64::MIN, f64::MAX, 0.0, first + 1);
    for (index, &point) in points.iter().enumerate().skip(first + 1) {
        let (end, away) = (rounded(point) - start, point - start);
        let (DVec2 { x, y }, way, distance) = (turned(end), turned(away), away.length_squared());
        let fits = (end.length_squared() >= furthest) & (x > 0.0) & (least * x <= y) & (y <= most * x);
        best = select_unpredictable(fits, index, best);
        if distance <= squared {
            continue;
        }
        // The tangents to a circle round the point. One that leans backwards has a slope past any limit.
        let (along, aside) = (way * (distance - squared).sqrt(), way.perp() * tolerance);
        let slope = |way: DVec2| way.y / greater(way.x, f64::MIN_POSITIVE);
        (least, most) = (greater(least, slope(along - aside)), -greater(-most, -slope(along + aside)));
        furthest = greater(furthest, distance);
        if (least > most) | (way.x <= 0.0) {
            break;
        }
    }
    best
}

/// `f64::max` without its care for NaN, and so in one instruction.
#[inline(always)]
fn greater(first: f64, second: f64) -> f64 {
    if first > second { first } else { second }
}

/// The width or the height of some points, whichever is more.
pub fn extent(points: impl Iterator<Item = IVec2>) -> i32 {
    let bounds = points.map(|point| Bounds { min: point, max: point }).reduce(Bounds::join);
    bounds.map_or(0, |bounds| (bounds.max - bounds.min).max_element())
}

impl Region {
    /// What lies within `rings`, which are wound as a [`Polygon`](super::Polygon)'s are.
    /// They should seldom cross, as that has no limit here.
    pub fn within(rings: &[Ring]) -> Self {
        Self { polygons: fill(rings, FillRule::Positive, &Tally::unlimited()).expect("nothing is refused") }
    }

    /// Much the same area with far fewer corners: within `tolerance` steps, but for the islands and holes that
    /// are no larger than twice that.
    pub fn coarsened(&self, tolerance: f64) -> Self {
        let rings = self.rings().filter(|ring| f64::from(extent(ring.iter().copied())) > 2.0 * tolerance);
        let closed =
            |ring: &Ring| ring.iter().chain(ring.first()).map(|point| point.as_dvec2()).collect::<Vec<_>>();
        let paths: Vec<_> = rings.map(closed).collect();
        Self::within(&dissolve(&paths.iter().map(Vec::as_slice).collect::<Vec<_>>(), tolerance))
    }
}
