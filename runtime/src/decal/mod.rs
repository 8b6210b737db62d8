//! Marks that stay, in rings of a fixed size, and shadows and lights that are projected afresh in each frame.
//!
//! ```
//! use vitakiln::decal::{Kind, Patch, Projector, Rings};
//! use vitakiln::model::Camera3;
//! use vitakiln::{DrawList, Full, Level, Vec3};
//!
//! /// The index of a ring in `Game::DECALS`.
//! const HOLES: usize = 0;
//!
//! fn shoot(level: &Level<'_>, rings: &mut Rings<'_>, muzzle: Vec3, aim: Vec3) {
//!     if let Some(hit) = level.terrains().map().ray(muzzle, aim, 100.0) {
//!         let _ = rings.place(HOLES, level, &Projector::square(hit.point, -hit.normal, 0.2), Kind::BULLET_HOLE);
//!     }
//! }
//!
//! fn draw(level: &Level<'_>, list: &mut DrawList<'_>, camera: &Camera3, body: Vec3) -> Result<(), Full> {
//!     level.decals().draw(list, camera, HOLES)?;
//!     let mut shadows: Patch = Patch::new();
//!     let _ = shadows.add(level, &[], &Projector::shadow(body, Vec3::NEG_Y, 1.0, 6.0), Kind::BLOB_SHADOW);
//!     level.decals().draw_patch(list, camera, &shadows)
//! }
//! ```

mod arena;
mod brush;
mod clip;
mod face;
mod format;
mod gather;
mod hide;
mod join;
mod judge;
mod layers;
mod mark;
mod patch;
mod polygon;
mod projector;
mod queue;
mod rings;
mod shadow;
mod sheet;
mod size;
mod solid;
mod stamp;
mod view;
mod volume;

pub use arena::Arena;
pub use format::{AtlasRecord, KindRecord};
pub use mark::{Kind, Life, Mark, Refused};
pub use patch::{Corner, Patch, Shape};
pub use projector::Projector;
use queue::ON_MAP;
pub use rings::Rings;
pub use size::RingSize;
pub use stamp::Stamp;
pub use view::View;

use crate::blob::{BlobError, GpuTable, Record, Sections};
use crate::draw::{DecalDraw, DecalSource, DecalVertex, DrawList, Fade, Filter, Full, Texture};
use crate::property::Words;

/// A level's kinds of decal, and the drawing of decals.
///
/// In 3D, decals go after opaque models and before translucent ones, whatever the order of the calls. In 2D
/// they are drawn in the order of the calls, like everything else.
#[derive(Clone, Copy)]
pub struct Decals<'a> {
    atlas: Option<(Texture, Filter)>,
    kinds: &'a [KindRecord],
    words: Words<'a>,
}

impl<'a> Decals<'a> {
    pub(crate) fn open(
        sections: &Sections<'a>,
        gpu: GpuTable<'a>,
        words: Words<'a>,
    ) -> Result<Self, BlobError> {
        let atlas = sections.one::<AtlasRecord>()?.map(|record| {
            let texture =
                gpu.texture(record.texture).ok_or(AtlasRecord::malformed("its texture is missing"))?;
            Ok((texture, if record.is_crisp == 0 { Filter::Linear } else { Filter::Nearest }))
        });
        Ok(Self { atlas: atlas.transpose()?, kinds: sections.all()?, words })
    }

    /// Every kind, with its name.
    pub fn kinds(&self) -> impl Iterator<Item = (Kind, &'a str)> + use<'a> {
        let words = self.words;
        (0..u16::MAX).map(Kind).zip(self.kinds.iter().map(move |record| words.text(record.name)))
    }

    /// The kind called `name`. This searches, so keep the answer.
    pub fn kind(&self, name: &str) -> Option<Kind> {
        self.kinds().find_map(|(kind, other)| (other == name).then_some(kind))
    }

    /// Draws the decals that a ring has on the map, oldest first. If it has none on props, that takes at most
    /// two draw calls, and the same time however many there are.
    pub fn draw(&self, list: &mut DrawList<'_>, camera: &impl View, ring: usize) -> Result<(), Full> {
        self.draw_with(list, camera, ring, |_| None)
    }

    /// Likewise, with its decals on props. `place` gives the transform of the prop with an anchor, or `None` to
    /// leave its decals out. Each run of decals with one anchor is a draw call.
    pub fn draw_with<V: View>(
        &self,
        list: &mut DrawList<'_>,
        camera: &V,
        ring: usize,
        mut place: impl FnMut(u32) -> Option<V::Transform>,
    ) -> Result<(), Full> {
        let Some((size, queue, entries)) = list.arena().and_then(|arena| arena.queue(ring)) else {
            return Ok(());
        };
        queue.runs(size, entries).try_for_each(|(anchor, triangles)| {
            let prop = if anchor == ON_MAP { Some(None) } else { place(anchor).map(Some) };
            let Some(draw) = prop.and_then(|prop| self.blank_draw(camera, prop)) else { return Ok(()) };
            let (source, first, count) =
                (DecalSource::Ring(ring as u8), triangles.start, triangles.len() as u32);
            list.decals(DecalDraw { source, first, count, fade: queue.fade(size), ..draw })
        })
    }

    /// Draws a patch in one call. It is copied to the frame's quad memory, where a corner takes half a quad and
    /// a triangle under a fifth.
    pub fn draw_patch<const N: usize>(
        &self,
        list: &mut DrawList<'_>,
        camera: &impl View,
        patch: &Patch<N>,
    ) -> Result<(), Full> {
        let Some(draw) = self.blank_draw(camera, None) else { return Ok(()) };
        let vertices = patch.corners().iter().map(|corner| corner.vertex([0; 2], DecalVertex::AGELESS));
        list.frame_decals(draw, vertices, patch.triangles())
    }

    /// A draw that has yet to be given its triangles.
    fn blank_draw<V: View>(&self, camera: &V, prop: Option<V::Transform>) -> Option<DecalDraw> {
        let ((texture, filter), (placement, backs)) = (self.atlas?, camera.place(prop)?);
        let (source, fade) = (DecalSource::Frame, Fade::NONE);
        Some(DecalDraw { source, first: 0, count: 0, texture, filter, placement, backs, fade })
    }

    #[inline]
    fn edges(&self, kind: Kind) -> Option<[u16; 4]> {
        let whole = (kind == Kind::ATLAS).then_some([0, 0, u16::MAX, u16::MAX]);
        whole.or_else(|| Some(self.kinds.get(usize::from(kind.0))?.edges))
    }
}
