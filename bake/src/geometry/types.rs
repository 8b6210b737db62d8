//! What goes into a union and what comes out.

use glam::{DVec2, IVec2};

use super::lattice::{Bounds, ROUNDER, double_area, turn};
use crate::{Error, Result};

/// Steps in a unit. Rounding a corner, or a crossing, to the nearest step moves an edge by at most 0.023 of a unit.
pub const GRID: i32 = 32;

/// How far from the origin a shape may reach, in units.
pub const MAX_COORDINATE: f64 = 524_288.0;

/// The nearest point in steps to one in units.
///
/// # Errors
/// If a coordinate is not finite, or is beyond [`MAX_COORDINATE`].
#[inline]
pub fn to_steps(point: DVec2) -> Result<IVec2> {
    if !point.abs().cmple(DVec2::splat(MAX_COORDINATE)).all() {
        return Err(out_of_range(point));
    }
    // The nudge sends halves up on both sides of zero, even with a rotation's noise on them, so that corners which
    // should meet do, and moving a shape by whole steps does not change it.
    let round = |units: f64| (units * f64::from(GRID) + 1e-6 + ROUNDER).to_bits() as i32;
    Ok(IVec2::new(round(point.x), round(point.y)))
}

#[cold]
fn out_of_range(point: DVec2) -> Error {
    let value = if point.x.abs() <= MAX_COORDINATE { point.y } else { point.x };
    Error::new(format!("the coordinate {value} is not between -{MAX_COORDINATE} and {MAX_COORDINATE}"))
}

/// A point in steps, in units.
#[inline]
pub fn to_units(point: IVec2) -> DVec2 {
    point.as_dvec2() / f64::from(GRID)
}

fn to_square_units(double_area: i64) -> f64 {
    double_area as f64 / f64::from(2 * GRID * GRID)
}

/// Which points a shape of crossing or nested rings covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FillRule {
    /// Those that an odd number of rings surround.
    EvenOdd,
    /// Those that the rings wind round, in total.
    NonZero,
}

/// The caller's label for a shape, such as its material.
pub type Tag = u16;

/// A closed loop of corners in steps, without the first repeated. No three in a row lie on a line.
pub type Ring = Vec<IVec2>;

/// One connected piece of a region.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Polygon {
    /// Its shoelace area is positive: clockwise, with y down.
    pub outline: Ring,
    /// Their shoelace areas are negative. An island in a hole is a polygon of its own.
    pub holes: Vec<Ring>,
}

/// An area, as polygons whose edges never cross, though they may touch at a point.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Region {
    /// In an order that depends only on the input.
    pub polygons: Vec<Polygon>,
}

/// Triangles that do not overlap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Triangles {
    /// In steps.
    pub points: Vec<IVec2>,
    /// Indices into `points`. Each triangle's shoelace area is positive.
    pub corners: Vec<[u32; 3]>,
}

impl Polygon {
    /// The outline, then the holes.
    pub fn rings(&self) -> impl Iterator<Item = &Ring> {
        std::iter::once(&self.outline).chain(&self.holes)
    }
}

impl Region {
    /// The rings of each polygon in turn.
    pub fn rings(&self) -> impl Iterator<Item = &Ring> {
        self.polygons.iter().flat_map(Polygon::rings)
    }

    /// In units squared. It is summed in integers, so equal areas compare equal.
    pub fn area(&self) -> f64 {
        to_square_units(self.rings().map(|ring| double_area(ring)).sum())
    }

    /// The corners of all its rings.
    pub fn vertex_count(&self) -> usize {
        self.rings().map(Vec::len).sum()
    }

    /// The least and greatest coordinates in steps, unless the region is empty.
    pub fn bounds(&self) -> Option<(IVec2, IVec2)> {
        let bounds = self.polygons.iter().map(|polygon| Bounds::of(&polygon.outline)).reduce(Bounds::join)?;
        Some((bounds.min, bounds.max))
    }
}

impl Triangles {
    /// The corners of each triangle, in steps.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = [IVec2; 3]> {
        self.corners.iter().map(|corners| corners.map(|corner| self.points[corner as usize]))
    }

    /// In units squared. It is summed in integers, so equal areas compare equal.
    pub fn area(&self) -> f64 {
        to_square_units(self.iter().map(|[first, second, third]| turn(first, second, third)).sum())
    }
}
