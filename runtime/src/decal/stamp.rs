//! What a decal covers in 2D.

use glam::{Affine3A, Mat3, Vec2, Vec3};

use super::brush::Brush;
use super::clip::clip;
use super::patch::Cut;
use super::sheet::Scratch;
use super::volume::Volume;
use super::{Refused, Shape, solid};
use crate::collision::{Collider, Filter};
use crate::lanes::Lanes;
use crate::mover::Prop;
use crate::{Level, Rect, math};

/// A picture in a 2D level, which shows only on what is solid.
///
/// ```
/// use vitakiln::decal::Stamp;
/// use vitakiln::Vec2;
///
/// let splash = Stamp::square(Vec2::new(320.0, 208.0), 24.0).turned(0.7);
/// ```
///
/// One with no size, or with a NaN, marks nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    /// The middle of the picture.
    pub centre: Vec2,
    /// Its width and height, in units.
    pub size: Vec2,
    /// The way from its left to its right, of any length.
    pub across: Vec2,
    /// The solids that it marks.
    pub filter: Filter,
}

impl Stamp {
    /// An upright square of side `size`, which marks everything solid.
    pub const fn square(centre: Vec2, size: f32) -> Self {
        Self { centre, size: Vec2::splat(size), across: Vec2::X, filter: Filter::ALL }
    }

    /// The same turned clockwise by `angle`, in radians.
    pub fn turned(self, angle: f32) -> Self {
        Self { across: Vec2::new(math::cos(angle), math::sin(angle)).rotate(self.across), ..self }
    }

    fn volume(&self) -> Option<Volume> {
        let across = math::unit(self.across)?;
        let directions = Mat3::from_cols(across.extend(0.0), across.perp().extend(0.0), Vec3::Z);
        Volume::new(self.centre.extend(0.0), directions, (self.size * 0.5).extend(1.0), 0.0)
    }
}

impl Shape for Stamp {
    type Prop = Prop;
}

impl Cut<Prop> for Stamp {
    fn cut(
        &self,
        brush: &mut Brush<'_>,
        _: &mut Scratch<'_>,
        level: &Level<'_>,
        (has_map, props): (bool, &[Prop]),
    ) -> Result<(), Refused> {
        let (volume, collision) = (self.volume().ok_or(Refused::Missed)?, level.collision());
        let half = (volume.axes.x_axis.abs() + volume.axes.y_axis.abs()).truncate();
        let is_near = |collider: &Collider<'_>| {
            collider.bounds().is_some_and(|bounds| bounds.overlaps(Rect::around(self.centre, half)))
        };
        let props =
            props.iter().map(|prop| collision.collider(prop.collider).at(prop.current)).filter(is_near);
        has_map.then(|| collision.map()).into_iter().chain(props).try_for_each(|collider| {
            solid::trapezoids(&collider, self.filter, self.centre, half, &mut |corners| {
                let corners =
                    corners.iter().map(|corner| Lanes::of(volume.inverse * corner.extend(0.0), 1.0));
                let corners: heapless::Vec<_, 4> = corners.collect();
                let uncut = [(&corners[..], Volume::SIDES)].into_iter();
                clip(&volume, uncut, |_, inside| brush.paint(&volume, inside, Volume::SIDES))
            })
        })?;
        brush.finish(&volume);
        Ok(())
    }

    fn transform(prop: &Prop) -> Affine3A {
        let [x, y, origin] = prop.current.to_cols_array_2d().map(|column| Vec2::from(column).extend(0.0));
        Affine3A::from_mat3_translation(Mat3::from_cols(x, y, Vec3::Z), origin)
    }
}
