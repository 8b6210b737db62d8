//! Cuts an area into mitred bands along its edge, so that a border, a glow and a fill can each have their
//! colour with no pixel under two of them.

use glam::{DVec2, IVec2};
use i_overlay::i_float::int::angle::Angle;
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::mesh::int::outline::offset::IntOutlineOffset;
use i_overlay::mesh::int::style::{IntLineJoin, IntOutlineStyle};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use vitakiln::Colour;

use crate::geometry::{FillRule, GRID, MAX_COORDINATE, Polygon, Region, Ring, Shapes, Triangles, to_units};
use crate::select::Surface;
use crate::{Error, Result};

/// The narrowest band, in steps: clear of the grid's rounding, so that a band's two sides never touch.
const NARROWEST: i32 = 4;

/// Corners sharper than this, 45 degrees, have their mitres cut short.
const SHARPEST_MITRE: Angle = Angle::from_bits(1 << 29);

/// A strip along the inside of an edge.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    /// In units.
    pub width: f64,
    /// The colour on the side towards the edge.
    pub outer: Colour,
    /// The colour on the other side.
    pub inner: Colour,
}

/// Triangles with a colour at each point.
#[derive(Clone, Debug, Default)]
pub struct Painted {
    /// They cover the area exactly once.
    pub triangles: Triangles,
    /// One for each of their points.
    pub colours: Vec<Colour>,
}

impl Painted {
    /// `polygons` as `bands`, from the edge inwards, round a core in the last band's inner colour. A part too
    /// thin for a band to have an inner side is all that band's outer colour.
    pub fn new(polygons: &[Polygon], bands: &[Band]) -> Result<Self> {
        let parts: Vec<_> = polygons.par_iter().map(|polygon| Self::polygon(polygon, bands)).collect();
        parts.into_iter().try_fold(Self::default(), |mut all, part| {
            let Self { triangles, colours } = part?;
            all.append(triangles, colours);
            Ok(all)
        })
    }

    fn polygon(polygon: &Polygon, bands: &[Band]) -> Result<Self> {
        let mut painted = Self::default();
        let mut rest = Region { polygons: vec![polygon.clone()] };
        for band in bands.iter().filter(|band| band.width > 0.0) {
            let inside = inset(&rest, band.width)?;
            let inner_side: FxHashSet<IVec2> = inside.rings().flatten().copied().collect();
            let strip = fill(rest.rings().chain(inside.rings()))?.triangulate();
            let colour = |point| if inner_side.contains(point) { band.inner } else { band.outer };
            let colours = strip.points.iter().map(colour).collect();
            painted.append(strip, colours);
            rest = inside;
        }
        let core = rest.triangulate();
        let colours = vec![bands.last().map_or(Colour::WHITE, |band| band.inner); core.points.len()];
        painted.append(core, colours);
        Ok(painted)
    }

    fn append(&mut self, triangles: Triangles, colours: Vec<Colour>) {
        let base = self.colours.len() as u32;
        self.triangles
            .corners
            .extend(triangles.corners.iter().map(|corners| corners.map(|corner| base + corner)));
        self.triangles.points.extend(triangles.points);
        self.colours.extend(colours);
    }
}

/// `shapes`, with each of `surfaces` added as a line `width` units thick.
pub(crate) fn stroke<'a>(
    mut shapes: Shapes,
    surfaces: impl IntoIterator<Item = &'a Surface>,
    width: f64,
) -> Result<Shapes> {
    let limit = DVec2::splat(MAX_COORDINATE);
    for Surface { points, material } in surfaces {
        for edge in points.windows(2) {
            let along = (edge[1] - edge[0]).normalize_or_zero() * width / 2.0;
            let (start, end, across) = (edge[0] - along, edge[1] + along, along.perp());
            let corners = [start - across, end - across, end + across, start + across];
            shapes.add_polygon(&corners.map(|corner| corner.clamp(-limit, limit)), *material)?;
        }
    }
    Ok(shapes)
}

/// What is left of `region` when `width` units are taken from all its edges.
fn inset(region: &Region, width: f64) -> Result<Region> {
    let steps = ((width * f64::from(GRID)).round() as i32).max(NARROWEST);
    if region.bounds().is_none_or(|(min, max)| (max - min).min_element() / 2 <= steps) {
        return Ok(Region::default());
    }
    let to_library =
        |ring: &Ring| ring.iter().map(|point| IntPoint::new(point.x, point.y)).collect::<Vec<_>>();
    let shapes: Vec<Vec<_>> =
        region.polygons.iter().map(|polygon| polygon.rings().map(to_library).collect()).collect();
    let style = IntOutlineStyle::new(-steps).line_join(IntLineJoin::Miter(SHARPEST_MITRE));
    let inset = shapes.outline(&style).map_err(Error::new)?;
    let rings: Vec<Ring> = inset
        .iter()
        .flatten()
        .map(|ring| ring.iter().map(|point| IVec2::new(point.x, point.y)).collect())
        .collect();
    fill(rings.iter())
}

/// The points inside an odd number of `rings`.
fn fill<'a>(rings: impl Iterator<Item = &'a Ring>) -> Result<Region> {
    let rings: Vec<Vec<_>> = rings.map(|ring| ring.iter().copied().map(to_units).collect()).collect();
    let mut shapes = Shapes::default();
    shapes.add_rings(&rings, FillRule::EvenOdd, 0)?;
    shapes.union()
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: Colour = Colour::hex(0xff0000);
    const BLUE: Colour = Colour::hex(0x0000ff);

    fn area_in(painted: &Painted, colour: Colour) -> f64 {
        let mut triangles = painted.triangles.clone();
        triangles
            .corners
            .retain(|corners| corners.iter().all(|&corner| painted.colours[corner as usize] == colour));
        triangles.area()
    }

    #[test]
    fn a_border_is_mitred_round_the_outline_and_round_a_hole() {
        let square = |from: i32, to: i32| {
            [(from, from), (to, from), (to, to), (from, to)].map(|corner| IVec2::from(corner) * GRID).to_vec()
        };
        let frame = fill([square(0, 100), square(40, 60)].iter()).unwrap();
        let bands = [
            Band { width: 3.0, outer: RED, inner: RED },
            Band { width: 5.0, outer: BLUE, inner: Colour::BLACK },
        ];
        let painted = Painted::new(&frame.polygons, &bands).unwrap();
        assert_eq!(area_in(&painted, RED), f64::from(100 * 100 - 94 * 94 + 26 * 26 - 20 * 20));
        assert_eq!(area_in(&painted, Colour::BLACK), f64::from(84 * 84 - 36 * 36));
    }

    #[test]
    fn bands_cover_any_area_exactly_once() {
        let mut random = fastrand::Rng::with_seed(5);
        for case in 0..150 {
            let mut shapes = Shapes::default();
            for _ in 0..random.usize(1..9) {
                let mut coordinate =
                    || if case % 2 == 0 { random.f64() * 60.0 } else { f64::from(random.u8(..7) * 10) };
                shapes.add_polygon(&[(); 4].map(|()| DVec2::new(coordinate(), coordinate())), 0).unwrap();
            }
            let region = shapes.union().unwrap();
            let bands =
                [RED, BLUE].map(|outer| Band { width: random.f64() * 4.0, outer, inner: Colour::BLACK });
            let painted = Painted::new(&region.polygons, &bands).unwrap();
            let mut covered = Shapes::default();
            covered.add_triangles(&painted.triangles, 0);
            assert_eq!(painted.triangles.area(), region.area(), "case {case}");
            assert_eq!(covered.union().unwrap().area(), region.area(), "case {case}");
        }
    }
}
