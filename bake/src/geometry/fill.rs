//! Fills rings that may cross anywhere.
//!
//! Once each crossing is a corner of both its edges, cancelling does the rest. But rounding a crossing bends its
//! edges, which can make them cross others. The tangles that do not soon settle go to i_overlay.

use glam::IVec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use super::cancel::cancel;
use super::contacts::{Detours, close_edges};
use super::limits::Tally;
use super::seams::weld;
use super::{Polygon, Ring};
use crate::Result;

/// How many times crossings are rounded before i_overlay takes over.
const ROUNDS: usize = 3;

/// The same rule, as i_overlay names it.
pub fn overlay_rule(rule: super::FillRule) -> FillRule {
    match rule {
        super::FillRule::EvenOdd => FillRule::EvenOdd,
        super::FillRule::NonZero => FillRule::NonZero,
    }
}

/// The polygons that `rings` fill, when there is a fair chance that they do not cross.
pub fn fill(rings: &[Ring], rule: FillRule, tally: &Tally) -> Result<Vec<Polygon>> {
    cancel(rings.iter().map(Vec::as_slice), rule, tally)?
        .map_or_else(|| fill_crossing(rings, rule, false, tally), Ok)
}

/// The polygons that `rings` fill, with crossings rounded to whole steps, and seams closed if `welding`.
pub fn fill_crossing(rings: &[Ring], rule: FillRule, welding: bool, tally: &Tally) -> Result<Vec<Polygon>> {
    let mut bent: Option<Vec<Ring>> = None;
    for _ in 0..ROUNDS {
        let (mut seams, mut crossings) = (Detours::default(), Detours::default());
        let current = bent.as_deref().unwrap_or(rings);
        close_edges(current, tally, |first, second| {
            crossings.add_crossing(first, second);
            if welding && bent.is_none() {
                weld(first, second, &mut seams);
            }
            tally.check(crossings.crossings() + seams.crossings())
        })?;
        if !seams.is_empty() {
            // An edge that crosses a seam must meet both its sides at one point, so start again.
            return fill_crossing(&seams.apply(rings), rule, false, tally);
        }
        tally.add(crossings.crossings())?;
        let current = bent.insert(crossings.apply(current));
        if let Some(polygons) = cancel(current.iter().map(Vec::as_slice), rule, tally)? {
            return Ok(polygons);
        }
    }
    Ok(overlay(rings, rule))
}

fn overlay(rings: &[Ring], rule: FillRule) -> Vec<Polygon> {
    let mut overlay = Overlay::new(rings.iter().map(Vec::len).sum());
    // No ring touches itself, and each polygon is connected.
    overlay.options.ogc = true;
    for ring in rings {
        overlay.add_path_iter(ring.iter().map(|point| IntPoint::new(point.x, point.y)), ShapeType::Subject);
    }
    let to_ring = |ring: Vec<IntPoint>| ring.into_iter().map(|point| IVec2::new(point.x, point.y)).collect();
    let to_polygon = |rings: Vec<_>| {
        let mut rings = rings.into_iter().map(to_ring);
        Polygon { outline: rings.next().unwrap_or_default(), holes: rings.collect() }
    };
    overlay.overlay(OverlayRule::Subject, rule).into_iter().map(to_polygon).collect()
}
