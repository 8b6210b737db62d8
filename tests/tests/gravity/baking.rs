//! From polylines to a graph, or to a refusal.

use std::f32::consts::TAU;

use glam::Vec3;
use vitakiln_bake::gravity::{Field, Source, Tables};

use crate::scenes::{blob, curve, paths, round};

#[test]
fn polylines_weld_into_a_graph() {
    let ring = curve(40, |share| round(share * TAU) * 10.0);
    let spoke = vec![ring[10] + 1e-6, Vec3::ZERO, Vec3::ZERO, ring[30]];
    let apart = vec![Vec3::Y, Vec3::Y * 2.0, Vec3::Y];
    let mut field = paths(vec![ring.clone(), spoke, ring.into_iter().rev().collect(), apart]);
    field.sources.push(Source::point(Vec3::ONE));
    let (bytes, report) = blob(&field);
    assert_eq!(report.to_string(), "2 paths of 43 segments, with 2 forks and 2 loops; 1 point");
    assert_eq!((report.vertices_given, report.vertices), (89, 43));
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    assert_eq!(one_thread.install(|| blob(&field).0), bytes);
}

#[test]
fn bad_fields_are_refused_by_name() {
    let error =
        |source| Tables::new(&Field { sources: vec![source], ..Field::default() }).unwrap_err().to_string();
    let named = Source { label: "node \"moon\"".into(), range: -1.0, ..Source::point(Vec3::ZERO) };
    assert_eq!(error(named), "node \"moon\": its range is -1, and must be above 0");
    assert!(error(Source::point(Vec3::NAN)).starts_with("gravity source 0: it has a vertex at [NaN"));
    assert!(error(Source::paths(vec![vec![]])).contains("no vertices"));
    assert!(Tables::new(&Field { constant: Vec3::ZERO, ..Field::default() }).is_err());
    let sources = (0..65).map(|priority| Source { priority, ..Source::point(Vec3::ZERO) }).collect();
    assert!(Tables::new(&Field { sources, ..Field::default() }).unwrap_err().problem.contains("limit of 64"));
}
