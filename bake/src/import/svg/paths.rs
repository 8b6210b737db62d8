//! Paths as rings and lines, and their clipping.

use glam::{DAffine2, DVec2, IVec2};
use i_overlay::core::fill_rule::FillRule as Fill;
use i_overlay::core::overlay::Overlay;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::string::clip::{ClipRule, IntClip};
use kurbo::PathEl;
use usvg::tiny_skia_path::{PathSegment, Point};
use vitakiln::Rect;

use crate::Result;
use crate::geometry::{CURVE_TOLERANCE, FillRule, Shapes, to_steps, to_units};
use crate::import::limits::LOOSE_CORNERS;

pub type Lines = Vec<Vec<DVec2>>;

type Contours = Vec<Vec<IntPoint<i32>>>;

pub fn affine(transform: usvg::Transform) -> DAffine2 {
    let usvg::Transform { sx, ky, kx, sy, tx, ty } = transform;
    DAffine2::from_cols_array(&[sx, ky, kx, sy, tx, ty].map(f64::from))
}

pub fn rule(fill: &usvg::Fill) -> FillRule {
    if fill.rule() == usvg::FillRule::EvenOdd { FillRule::EvenOdd } else { FillRule::NonZero }
}

/// Each subpath, with no curves. One that is closed ends where it began. Corners are counted in `total`.
pub fn flatten(path: &usvg::Path, transform: DAffine2, total: &mut u64) -> Result<Lines> {
    let place = |point: Point| {
        let point = transform.transform_point2(DVec2::new(point.x.into(), point.y.into()));
        to_steps(point).map(|_| kurbo::Point::new(point.x, point.y))
    };
    let mut lines = Lines::new();
    let mut pen = kurbo::Point::ZERO;
    for segment in path.data().segments() {
        let element = match segment {
            PathSegment::MoveTo(to) => {
                pen = place(to)?;
                lines.push(vec![DVec2::new(pen.x, pen.y)]);
                continue;
            }
            PathSegment::LineTo(to) => PathEl::LineTo(place(to)?),
            PathSegment::QuadTo(control, to) => PathEl::QuadTo(place(control)?, place(to)?),
            PathSegment::CubicTo(first, second, to) => {
                PathEl::CurveTo(place(first)?, place(second)?, place(to)?)
            }
            PathSegment::Close => {
                PathEl::LineTo(lines.last().map_or(pen, |line| (line[0].x, line[0].y).into()))
            }
        };
        let Some(line) = lines.last_mut() else { continue };
        let before = line.len();
        // kurbo's tolerance is an estimate, so it is given some to spare.
        kurbo::flatten([PathEl::MoveTo(pen), element], 0.8 * CURVE_TOLERANCE, |step| {
            if let PathEl::LineTo(to) = step {
                line.push(DVec2::new(to.x, to.y));
            }
        });
        LOOSE_CORNERS.spend(total, (line.len() - before) as u64)?;
        pen = element.end_point().unwrap_or(pen);
    }
    lines.iter_mut().for_each(Vec::dedup);
    lines.retain(|line| line.len() > 1);
    Ok(lines)
}

/// Whether `line` is straight, so that filling it paints nothing.
pub fn is_straight(line: &[DVec2]) -> bool {
    let offsets = line.iter().map(|point| point - line[0]);
    let longest =
        offsets.clone().max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default();
    offsets.into_iter().all(|offset| longest.perp_dot(offset).abs() <= 1e-5 * longest.length_squared())
}

/// The area outside which nothing of a group shows.
pub struct Clip(Contours);

impl Clip {
    /// The area of a clip path, less any clip paths of its own, for a group that has `transform`.
    ///
    /// There is none if it only trims the drawing to its `page`, as nothing is clipped to that.
    pub fn new(
        clip: &usvg::ClipPath,
        transform: DAffine2,
        page: Rect,
        total: &mut u64,
    ) -> Result<Option<Self>> {
        let mut shapes = Shapes::default();
        let mut pending = vec![(clip.root(), transform * affine(clip.transform()))];
        while let Some((group, outer)) = pending.pop() {
            let transform = outer * affine(group.transform());
            for node in group.children() {
                match node {
                    usvg::Node::Group(inner) => pending.push((inner, transform)),
                    usvg::Node::Path(path) => {
                        let rule = path.fill().map_or(FillRule::NonZero, rule);
                        shapes.add_rings(&flatten(path, transform, total)?, rule, 0)?;
                    }
                    _ => {}
                }
            }
        }
        let region = shapes.union()?;
        let is_page = region.bounds().is_some_and(|(min, max)| {
            let (min, max) = (to_units(min), to_units(max));
            let is_rectangle = region.area() == (max - min).element_product();
            is_rectangle
                && min.as_vec2().abs_diff_eq(page.min, 1.0)
                && max.as_vec2().abs_diff_eq(page.max, 1.0)
        });
        let contour = |ring: &Vec<IVec2>| ring.iter().map(|point| IntPoint::new(point.x, point.y)).collect();
        Ok((!is_page).then(|| Self(region.rings().map(contour).collect())))
    }

    /// What is left of rings that are filled by `rule`, or else of lines. The rule still holds for the result.
    pub fn apply(&self, lines: &Lines, rule: Option<FillRule>, total: &mut u64) -> Result<Lines> {
        LOOSE_CORNERS.spend(total, self.0.iter().map(|ring| ring.len() as u64).sum())?;
        let point = |&point: &DVec2| to_steps(point).map(|point| IntPoint::new(point.x, point.y));
        let lines =
            lines.iter().map(|line| line.iter().map(point).collect()).collect::<Result<Contours>>()?;
        let left = match rule {
            None => {
                self.0.clip_paths(&lines, Fill::NonZero, ClipRule { invert: false, boundary_included: true })
            }
            Some(rule) => {
                let fill = if rule == FillRule::EvenOdd { Fill::EvenOdd } else { Fill::NonZero };
                Overlay::from_subj_and_clip(&lines, &self.0).overlay(OverlayRule::Intersect, fill).concat()
            }
        };
        let line = |line: Vec<IntPoint<i32>>| {
            line.iter().map(|point| to_units(IVec2::new(point.x, point.y))).collect()
        };
        Ok(left.into_iter().map(line).collect())
    }
}
