//! The memory in which decals are cut, whatever its size.

use glam::{Affine3A, Vec3};
use heapless::vec::VecView;

use super::brush::Brush;
use super::face::{Face, FaceId, Note};
use super::{Corner, Mark, Refused, Shape};
use crate::Level;
use crate::math::BRANCHES_ARE_DEAR;

/// An indexed mesh, and room to work on it.
pub(super) struct Sheet<'a> {
    pub corners: &'a mut VecView<Corner>,
    pub triangles: &'a mut VecView<[u16; 3]>,
    pub scratch: Scratch<'a>,
}

/// Room for the faces of one decal. Each list may be as long.
pub struct Scratch<'a> {
    pub(super) faces: &'a mut VecView<Face>,
    pub(super) notes: &'a mut VecView<Note>,
    pub(super) hiders: &'a mut VecView<FaceId>,
}

impl Sheet<'_> {
    /// Adds what `shape` covers of the map, if that is wanted, and of some props.
    #[inline(always)]
    pub fn add<S: Shape>(
        &mut self,
        level: &Level<'_>,
        targets: (bool, &[S::Prop]),
        shape: &S,
        mark: Mark,
    ) -> Result<(), Refused> {
        let edges = level.decals().edges(mark.kind).ok_or(Refused::NoKind)?;
        let mut brush = Brush::new(self.corners, self.triangles, edges, mark.tint);
        let result = shape.cut(&mut brush, &mut self.scratch, level, targets);
        result.and(brush.has_painted().then_some(()).ok_or(Refused::Missed)).inspect_err(|_| brush.undo())
    }

    /// Adds what `shape` covers of `prop` alone, in the prop's own space.
    pub fn add_on<S: Shape>(
        &mut self,
        level: &Level<'_>,
        prop: &S::Prop,
        shape: &S,
        mark: Mark,
    ) -> Result<(), Refused> {
        let (corners, triangles) = (self.corners.len(), self.triangles.len());
        self.add(level, (false, core::slice::from_ref(prop)), shape, mark)?;
        let Affine3A { matrix3, translation } = S::transform(prop);
        let (inverse, origin) = (matrix3.inverse(), Vec3::from(translation));
        self.corners[corners..]
            .iter_mut()
            .for_each(|corner| corner.position = inverse * (corner.position - origin));
        if matrix3.determinant() < 0.0 {
            self.triangles[triangles..].iter_mut().for_each(|triangle| triangle.reverse());
        }
        Ok(())
    }
}

/// Adds `item` to `list` if it is wanted, with no branch on that where [those are dear](BRANCHES_ARE_DEAR). Says
/// whether all went well: there was room, or none was needed.
#[inline(always)]
pub(super) fn push_if<T>(list: &mut VecView<T>, item: T, is_wanted: bool) -> bool {
    if !BRANCHES_ARE_DEAR && !is_wanted {
        return true;
    }
    let len = list.len();
    let had_room = list.push(item).is_ok();
    list.truncate(len + usize::from(is_wanted));
    had_room || !is_wanted
}
