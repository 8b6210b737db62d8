//! Decals as an indexed mesh, in a buffer of the caller's.

use glam::{Affine3A, Vec3};

use super::brush::Brush;
use super::face::{Face, FaceId, Note};
use super::sheet::{Scratch, Sheet};
use super::{Mark, Refused};
use crate::draw::DecalVertex;
use crate::{Colour, Level};

/// What a decal covers: a [`Projector`](super::Projector) in 3D, or a [`Stamp`](super::Stamp) in 2D.
pub trait Shape: Cut<<Self as Shape>::Prop> {
    /// The props of its kind of level.
    type Prop;
}

/// The part of a [`Shape`] that is not for games.
pub trait Cut<Prop> {
    /// Paints what it covers of the map, if that is wanted, and of some props.
    fn cut(
        &self,
        brush: &mut Brush<'_>,
        scratch: &mut Scratch<'_>,
        level: &Level<'_>,
        targets: (bool, &[Prop]),
    ) -> Result<(), Refused>;

    /// From a prop's own space to the level's.
    fn transform(prop: &Prop) -> Affine3A;
}

/// A vertex of a [`Patch`].
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Corner {
    /// On the surface. In 2D, z is 0.
    pub position: Vec3,
    /// The tint, faded by angle and depth.
    pub colour: Colour,
    /// Where it is in the atlas, whose far edges are at 65,535.
    pub uv: [u16; 2],
}

impl Corner {
    #[inline(always)]
    pub(crate) fn vertex(&self, turn: [u16; 2], life: [f32; 2]) -> DecalVertex {
        DecalVertex { position: self.position, colour: self.colour, uv: self.uv, turn, life }
    }
}

/// Decals merged into one indexed mesh of up to `N` corners and `N` triangles, in 118 bytes for each.
///
/// Fill one afresh in each frame for shadows and lights, and [draw](super::Decals::draw_patch) it in one call.
#[derive(Clone, Default)]
pub struct Patch<const N: usize = 256> {
    corners: heapless::Vec<Corner, N>,
    triangles: heapless::Vec<[u16; 3], N>,
    /// Scratch memory.
    faces: heapless::Vec<Face, N>,
    notes: heapless::Vec<Note, N>,
    hiders: heapless::Vec<FaceId, N>,
}

impl<const N: usize> Patch<N> {
    /// An empty patch.
    #[inline(always)]
    pub const fn new() -> Self {
        Self {
            corners: heapless::Vec::new(),
            triangles: heapless::Vec::new(),
            faces: heapless::Vec::new(),
            notes: heapless::Vec::new(),
            hiders: heapless::Vec::new(),
        }
    }

    /// Empties it.
    pub fn clear(&mut self) {
        self.corners.clear();
        self.triangles.clear();
    }

    /// Adds what `shape` covers of the map and of `props`, where they are now.
    pub fn add<S: Shape>(
        &mut self,
        level: &Level<'_>,
        props: &[S::Prop],
        shape: &S,
        mark: impl Into<Mark>,
    ) -> Result<(), Refused> {
        self.sheet().add(level, (true, props), shape, mark.into())
    }

    /// Adds what `shape` covers of `prop` alone, and keeps it in the prop's own space.
    pub fn add_on<S: Shape>(
        &mut self,
        level: &Level<'_>,
        prop: &S::Prop,
        shape: &S,
        mark: impl Into<Mark>,
    ) -> Result<(), Refused> {
        self.sheet().add_on(level, prop, shape, mark.into())
    }

    /// Its vertices.
    pub fn corners(&self) -> &[Corner] {
        &self.corners
    }

    /// Indices into those. In 3D they run anticlockwise from the front.
    pub fn triangles(&self) -> &[[u16; 3]] {
        &self.triangles
    }

    #[inline(always)]
    fn sheet(&mut self) -> Sheet<'_> {
        const { assert!(N <= u16::MAX as usize, "a patch has 16-bit indices") };
        let scratch = Scratch { faces: &mut self.faces, notes: &mut self.notes, hiders: &mut self.hiders };
        Sheet { corners: &mut self.corners, triangles: &mut self.triangles, scratch }
    }
}
