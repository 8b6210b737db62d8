//! What a decal covers in 3D.

use core::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Mat3, Vec2, Vec3};

use super::brush::Brush;
use super::clip::{TOGETHER, clip};
use super::face::Face;
use super::gather::gather;
use super::patch::Cut;
use super::sheet::Scratch;
use super::volume::Volume;
use super::{Refused, Shape, hide};
use crate::model::Camera3;
use crate::terrain::heading;
use crate::walker::Prop;
use crate::{Level, math};

/// The most that a perspective's far end may be of its near end.
const MAX_SPREAD: f32 = 1024.0;

/// Throws a picture on the first surfaces that face it, within a box or a pyramid.
///
/// ```
/// use vitakiln::decal::Projector;
/// use vitakiln::Vec3;
///
/// let hole = Projector::square(Vec3::new(4.0, 1.0, 0.0), Vec3::NEG_Z, 0.2).turned(1.3);
/// let shadow = Projector::shadow(Vec3::new(0.0, 0.9, 0.0), Vec3::NEG_Y, 1.0, 6.0);
/// ```
///
/// One with no direction or no size, or with a NaN, marks nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projector {
    centre: Vec3,
    /// Of length 1, and at right angles.
    forward: Vec3,
    right: Vec3,
    /// Half its width, height and depth, at the centre.
    half: Vec3,
    passes_through: bool,
    // As in a `Volume`.
    taper: f32,
    solid: [f32; 2],
    cosines: [f32; 2],
}

impl Projector {
    /// A cube of side `size` round `centre`. The picture's top is towards +Y, or -Z on a floor.
    #[inline]
    pub fn square(centre: Vec3, direction: Vec3, size: f32) -> Self {
        Self::boxed(centre, direction, Vec3::Y, Vec3::splat(size))
    }

    /// A box round `centre` whose `size` is the picture's width and height, and its depth along `direction`.
    /// The picture's top is towards `up`. Both vectors may have any length.
    #[inline]
    pub fn boxed(centre: Vec3, direction: Vec3, up: Vec3, size: Vec3) -> Self {
        let forward = heading(direction).unwrap_or(Vec3::NAN);
        let beside = |up: Vec3| {
            let side = forward.cross(up);
            math::unit3(side).filter(|_| side.length_squared() > 1e-6 * up.length_squared())
        };
        let right = beside(up).or_else(|| beside(Vec3::NEG_Z)).unwrap_or(Vec3::X);
        // Of 60 and 80 degrees.
        let cosines = [0.5, 0.173_648_18];
        Self {
            centre,
            forward,
            right,
            half: size * 0.5,
            taper: 0.0,
            solid: [-0.5, 0.5],
            cosines,
            passes_through: false,
        }
    }

    /// A blob shadow `width` across, from the middle of a body along the way `down` that gravity has there. It
    /// fades out at `reach` from the body.
    pub fn shadow(middle: Vec3, down: Vec3, width: f32, reach: f32) -> Self {
        let centre = middle + heading(down).unwrap_or(Vec3::NAN) * (reach * 0.5);
        Self::boxed(centre, down, Vec3::Y, Vec3::new(width, width, reach)).solid_between(0.0, 0.25)
    }

    /// Spreads like a torch, over what `camera` would see on a screen `aspect` times as wide as it is high. Its
    /// `far` must be finite, and `near` counts as at least 1/1024 of that.
    pub fn perspective(camera: &Camera3, aspect: f32) -> Self {
        let (near, far) = (camera.near.max(camera.far / MAX_SPREAD), camera.far);
        let (middle, angle) = ((near + far) * 0.5, camera.field_of_view * 0.5);
        let slope = if (0.0..FRAC_PI_2).contains(&angle) { math::sin(angle) / math::cos(angle) } else { 0.0 };
        let size = (Vec2::new(aspect, 1.0) * (2.0 * middle * slope)).extend(far - near);
        let centre = camera.eye + heading(camera.forward).unwrap_or(Vec3::NAN) * middle;
        let boxed = Self::boxed(centre, camera.forward, camera.up, size);
        Self { taper: boxed.half.z / middle, ..boxed.solid_between(0.0, 0.5) }
    }

    /// The same with the picture turned clockwise by `angle`, in radians.
    pub fn turned(self, angle: f32) -> Self {
        let down = self.forward.cross(self.right);
        Self { right: self.right * math::cos(angle) + down * math::sin(angle), ..self }
    }

    /// The same at full strength from `start` to `end`, as shares of its depth, and fading to nothing at its near
    /// and far ends. A box starts with 0.25 and 0.75.
    pub fn solid_between(self, start: f32, end: f32) -> Self {
        let z = |share: f32| if share > 0.0 { share.min(1.0) * 2.0 - 1.0 } else { -1.0 };
        Self { solid: [z(start), z(end).max(z(start))], ..self }
    }

    /// The same at full strength on surfaces that are turned from it by up to `start`, and fading to nothing at
    /// `end`, in radians. The defaults are 60 and 80 degrees.
    pub fn fading_at_angles(self, start: f32, end: f32) -> Self {
        let cosine = |angle: f32| math::cos(angle.clamp(0.0, FRAC_PI_2)).max(0.0);
        Self { cosines: [cosine(start), cosine(end).min(cosine(start))], ..self }
    }

    /// The same on every surface in it that faces it, even one that is behind another. Among many small things,
    /// that is several times quicker.
    pub fn passing_through(self) -> Self {
        Self { passes_through: true, ..self }
    }

    #[inline]
    fn volume(&self) -> Option<Volume> {
        let Self { centre, forward, right, half, taper, solid, cosines, .. } = *self;
        let volume = Volume::new(centre, Mat3::from_cols(right, forward.cross(right), forward), half, taper)?;
        Some(Volume {
            solid,
            cosines,
            lift: forward * (centre.abs().element_sum() * (-2.0 * f32::EPSILON)),
            ..volume
        })
    }
}

impl Shape for Projector {
    type Prop = Prop;
}

impl Cut<Prop> for Projector {
    fn cut(
        &self,
        brush: &mut Brush<'_>,
        scratch: &mut Scratch<'_>,
        level: &Level<'_>,
        (has_map, props): (bool, &[Prop]),
    ) -> Result<(), Refused> {
        let (volume, terrains) = (self.volume().ok_or(Refused::Missed)?, level.terrains());
        let props = props.iter().map(|prop| terrains.terrain(prop.terrain).at(prop.current));
        let all = has_map.then(|| terrains.map()).into_iter().chain(props);
        let survey = gather(scratch.faces, &volume, terrains, all)?;
        if self.passes_through || scratch.faces.len() < 2 {
            paint_whole(brush, scratch.faces, &volume)?;
        } else if !survey.is_smooth() || !Volume::is_covered_once(paint_whole(brush, scratch.faces, &volume)?)
        {
            // A smooth surface that covers the picture once hides nothing. Anything else may.
            brush.undo();
            hide::paint(brush, scratch, &volume)?;
        }
        brush.finish(&volume);
        Ok(())
    }

    fn transform(prop: &Prop) -> Affine3A {
        prop.current
    }
}

/// Paints all that is in `volume` of `faces`, and gives their [coverage](Volume::coverage).
#[inline(never)]
fn paint_whole(brush: &mut Brush<'_>, faces: &[Face], volume: &Volume) -> Result<f32, Refused> {
    let mut coverage = 0.0;
    for faces in faces.chunks(TOGETHER) {
        clip(volume, faces.iter().map(Face::uncut), |index, inside| {
            coverage += volume.coverage(inside);
            if faces[index].is_marked() { brush.paint(volume, inside, faces[index].planes) } else { Ok(()) }
        })?;
    }
    Ok(coverage)
}
