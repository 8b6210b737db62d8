//! Bakes gravity: paths and planets, with the proofs and the index that make a lookup fast and exact.
//!
//! ```
//! use vitakiln::Vec3;
//! use vitakiln::gravity::GravityCursor;
//! use vitakiln_bake::gravity::{Field, Source, Tables};
//!
//! let road = Source::paths(vec![vec![Vec3::ZERO, Vec3::X * 100.0]]);
//! let moon = Source { range: 8.0, priority: 1, ..Source::point(Vec3::new(50.0, 20.0, 0.0)) };
//! let tables = Tables::new(&Field { sources: vec![road, moon], ..Field::default() })?;
//!
//! let mut cursor = GravityCursor::default();
//! assert_eq!(tables.gravity().pull(&mut cursor, Vec3::new(50.0, 16.0, 0.0)).down, Vec3::Y);
//! assert_eq!(tables.gravity().pull(&mut cursor, Vec3::new(50.0, 11.0, 0.0)).source, Some(0));
//! # Ok::<(), vitakiln_bake::Error>(())
//! ```

mod field;
mod graph;
mod index;
mod reach;
mod ribbon;

use std::fmt::{self, Display};

pub use field::{Field, Form, Source};
use glam::Vec3;
use graph::Graph;
use index::{Chain, Index};
pub use ribbon::collapse_ribbon;
use vitakiln::gravity::Gravity;
use vitakiln::gravity::format::{ConstantRecord, Records, SegmentRecord};

use crate::write::Writer;
use crate::{Result, counted};

/// Writes `field` into a blob. Call it at most once for a blob.
pub fn bake(writer: &mut Writer, field: &Field) -> Result<Report> {
    Ok(Tables::new(field)?.write(writer))
}

/// What a field came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// Sources of every kind.
    pub sources: usize,
    /// Sources that are points, and polylines that are all in one place.
    pub points: usize,
    /// Vertices of polylines, as given.
    pub vertices_given: usize,
    /// Vertices of paths, once welded.
    pub vertices: usize,
    /// Segments of paths, without repeats.
    pub segments: usize,
    /// Sets of segments that are joined to one another.
    pub paths: usize,
    /// Vertices where three or more segments meet.
    pub forks: usize,
    /// Independent loops.
    pub loops: usize,
    /// The size in the blob.
    pub bytes: usize,
}

/// As in `2 paths of 340 segments, with 1 fork and 0 loops; 1 point`.
impl Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let paths = format!(
            "{} of {}, with {} and {}",
            counted(self.paths, "path"),
            counted(self.segments, "segment"),
            counted(self.forks, "fork"),
            counted(self.loops, "loop")
        );
        match (self.paths, self.points) {
            (0, 0) => formatter.write_str("constant"),
            (0, points) => formatter.write_str(&counted(points, "point")),
            (_, 0) => formatter.write_str(&paths),
            (_, points) => write!(formatter, "{paths}; {}", counted(points, "point")),
        }
    }
}

/// A field that is baked and not yet written. Other steps of the bake can ask it which way is down.
#[derive(Clone, Debug)]
pub struct Tables {
    constant: Vec3,
    segments: Vec<SegmentRecord>,
    index: Index,
    report: Report,
}

impl Tables {
    /// Bakes `field`, in O(n log n) time.
    pub fn new(field: &Field) -> Result<Self> {
        field.check()?;
        let (mut segments, mut chains, mut report) = (Vec::new(), Vec::new(), Report::default());
        for (index, source) in field.sources.iter().enumerate() {
            let graph = match &source.form {
                Form::Point(centre) => Graph::new(&[vec![*centre]]),
                Form::Paths(polylines) => {
                    report.vertices_given += polylines.iter().map(Vec::len).sum::<usize>();
                    Graph::new(polylines)
                }
            };
            let chain = |segments| Chain { segments, range: source.range, priority: source.priority };
            chains.extend(graph.append(index as u32, &mut segments, &mut report).into_iter().map(chain));
        }
        let index = Index::new(&mut segments, &chains);
        reach::prove(&mut segments, &index);
        report.sources = field.sources.len();
        report.bytes = size_of::<ConstantRecord>()
            + size_of_val(&*segments)
            + size_of_val(&*index.runs)
            + size_of_val(&*index.nodes)
            + size_of_val(&*index.tiers);
        Ok(Self { constant: field.constant.as_dvec3().normalize().as_vec3(), segments, index, report })
    }

    /// The runtime's own lookups, on these tables. This costs nothing to call.
    pub fn gravity(&self) -> Gravity<'_> {
        let Self { constant, segments, index: Index { runs, nodes, tiers }, .. } = self;
        Gravity::from_records(Records { constant: *constant, segments, runs, nodes, tiers })
    }

    /// Writes the tables into a blob that has no gravity yet.
    pub fn write(&self, writer: &mut Writer) -> Report {
        writer.push(&[ConstantRecord { down: self.constant.into() }]);
        writer.push(&self.segments);
        writer.push(&self.index.runs);
        writer.push(&self.index.nodes);
        writer.push(&self.index.tiers);
        self.report
    }
}
