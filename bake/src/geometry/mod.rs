//! Exact 2D geometry: the union of many shapes, and its triangles.
//!
//! ```
//! use glam::dvec2;
//! use vitakiln_bake::geometry::Shapes;
//!
//! let mut shapes = Shapes::default();
//! for x in [0.0, 16.0, 24.0] {
//!     shapes.add_polygon(&[dvec2(x, 0.0), dvec2(x + 16.0, 0.0), dvec2(x + 16.0, 8.0), dvec2(x, 8.0)], 0)?;
//! }
//! let region = shapes.union()?;
//! assert_eq!(region.area(), 40.0 * 8.0);
//! assert_eq!((shapes.triangle_count(), region.triangulate().corners.len()), (6, 2));
//! # Ok::<(), vitakiln_bake::Error>(())
//! ```
//!
//! Shapes go in as floats, in units. Results are integers, in steps of 1/[`GRID`] of a unit.

mod boundary;
mod cancel;
mod contacts;
mod cover;
mod curves;
mod dissolve;
mod fill;
mod front;
mod grid;
mod lattice;
mod limits;
mod pairs;
mod seams;
mod shapes;
mod sweep;
mod tags;
mod triangulate;
mod types;
mod union;

pub use curves::{CURVE_TOLERANCE, capsule, ellipse};
pub use dissolve::{dissolve, extent};
pub use grid::MAX_GRID_VERTICES;
pub(crate) use lattice::{Bounds, ROUNDER};
pub use limits::{MAX_CROSSINGS, MAX_PAIRS};
pub use shapes::Shapes;
pub(crate) use triangulate::triangulate_ring;
pub use types::{FillRule, GRID, MAX_COORDINATE, Polygon, Region, Ring, Tag, Triangles, to_steps, to_units};
