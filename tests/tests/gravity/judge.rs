//! Gravity by brute force in `f64`.

use glam::{DVec3, Vec3};
use vitakiln::gravity::Pull;
use vitakiln_bake::gravity::{Field, Form, Source};

/// Every source's segments, to be tested one by one.
pub struct Brute<'a>(pub Vec<(&'a Source, Vec<[DVec3; 2]>)>);

impl<'a> Brute<'a> {
    pub fn new(field: &'a Field) -> Self {
        let segments = |source: &Source| match &source.form {
            Form::Point(centre) => vec![[centre.as_dvec3(); 2]],
            Form::Paths(lines) => lines
                .iter()
                .flat_map(|line| line.array_windows())
                .map(|ends| ends.map(Vec3::as_dvec3))
                .collect(),
        };
        Self(field.sources.iter().map(|source| (source, segments(source))).collect())
    }

    pub fn distance(&self, source: usize, point: Vec3) -> f64 {
        let point = point.as_dvec3();
        let squared = |&[start, end]: &[DVec3; 2]| {
            let share = (point - start).dot(end - start) / (start.distance_squared(end) + 1e-300);
            (start + (end - start) * share.clamp(0.0, 1.0)).distance_squared(point)
        };
        self.0[source].1.iter().map(squared).fold(f64::INFINITY, f64::min).sqrt()
    }

    /// `rounding` is the size of an `f32`'s step where the paths are.
    pub fn judge(&self, point: Vec3, pull: &Pull, rounding: f64, thorough: bool) {
        let mut best = None;
        for (index, (source, _)) in self.0.iter().enumerate() {
            let (distance, range) = (self.distance(index, point), f64::from(source.range));
            if (distance - range).abs() < rounding + distance * 1e-6 {
                return;
            } else if distance < range && best.is_none_or(|best| (-source.priority, distance) < best) {
                best = Some((-source.priority, distance));
            }
        }
        let found = pull.source.map(|source| -self.0[source as usize].0.priority);
        assert_eq!(found, best.map(|best| best.0), "the priority at {point}: {pull:?}");
        let Some((_, distance)) = best else { return };
        let tolerance = rounding + distance * 1e-6;
        assert!((f64::from(pull.distance) - distance).abs() < tolerance, "{point}: {pull:?}, not {distance}");
        let arrival = point.as_dvec3() + pull.down.as_dvec3() * f64::from(pull.distance);
        assert!(pull.down.is_normalized() && arrival.distance(pull.point.as_dvec3()) < 2.0 * tolerance);
        assert!(!thorough || self.distance(pull.source.unwrap() as usize, pull.point) < 2.0 * tolerance);
    }
}
