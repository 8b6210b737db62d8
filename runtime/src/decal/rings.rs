//! Decals that stay.

use heapless::Vec;

use super::arena::Arena;
use super::queue::{ON_MAP, wrapped};
use super::sheet::{Scratch, Sheet};
use super::{Corner, Life, Mark, Patch, Refused, Shape};
use crate::Level;

/// The most corners, triangles and faces of a decal that [`Rings::place`] cuts, on the stack.
const LARGEST: usize = 512;

/// The rings of [`Game::DECALS`](crate::Game::DECALS), which are named by their indices there. A new level
/// starts with them empty.
///
/// Adding a decal writes its own vertices and triangles, once. Evicting the oldest to make room writes
/// nothing, and nothing is ever moved. The default has no rings.
#[derive(Default)]
pub struct Rings<'step>(pub(super) Arena<'step>);

impl Rings<'_> {
    /// Puts `mark` on what `shape` covers of the map. It may cover up to 512 triangles: for more, cut it in a
    /// larger [`Patch`] and [`add`](Self::add) that.
    pub fn place(
        &mut self,
        ring: usize,
        level: &Level<'_>,
        shape: &impl Shape,
        mark: impl Into<Mark>,
    ) -> Result<(), Refused> {
        self.cut_and_add(ring, level, None, shape, mark.into())
    }

    /// Puts `mark` on what `shape` covers of `prop`, where that is now, to move with it from then on. `anchor`
    /// is any number by which the game knows the prop: see [`Decals::draw_with`](super::Decals::draw_with).
    pub fn place_on<S: Shape>(
        &mut self,
        ring: usize,
        level: &Level<'_>,
        (anchor, prop): (u32, &S::Prop),
        shape: &S,
        mark: impl Into<Mark>,
    ) -> Result<(), Refused> {
        self.cut_and_add(ring, level, Some((anchor, prop)), shape, mark.into())
    }

    #[inline(never)]
    fn cut_and_add<S: Shape>(
        &mut self,
        ring: usize,
        level: &Level<'_>,
        prop: Option<(u32, &S::Prop)>,
        shape: &S,
        mark: Mark,
    ) -> Result<(), Refused> {
        // Not a `Patch`, much of which the compiler would fill with zeros.
        let (corners, triangles) = (&mut Vec::<_, LARGEST>::new(), &mut Vec::<_, LARGEST>::new());
        let scratch = Scratch {
            faces: &mut Vec::<_, LARGEST>::new(),
            notes: &mut Vec::<_, LARGEST>::new(),
            hiders: &mut Vec::<_, LARGEST>::new(),
        };
        let mut sheet = Sheet { corners, triangles, scratch };
        match prop {
            Some((_, prop)) => sheet.add_on(level, prop, shape, mark)?,
            None => sheet.add(level, (true, &[]), shape, mark)?,
        }
        self.write(ring, corners, triangles, mark.life, prop.map(|(anchor, _)| anchor))
    }

    /// Adds all of `patch` as one decal: in the level's space, or in that of the prop with this `anchor`.
    pub fn add<const N: usize>(
        &mut self,
        ring: usize,
        patch: &Patch<N>,
        life: Life,
        anchor: Option<u32>,
    ) -> Result<(), Refused> {
        self.write(ring, patch.corners(), patch.triangles(), life, anchor)
    }

    #[inline(always)]
    fn write(
        &mut self,
        ring: usize,
        corners: &[Corner],
        triangles: &[[u16; 3]],
        life: Life,
        anchor: Option<u32>,
    ) -> Result<(), Refused> {
        let mut ring = self.0.ring_mut(ring).ok_or(Refused::NoRing)?;
        if triangles.is_empty() {
            return Err(Refused::Missed);
        }
        let counts = [corners.len() as u32, triangles.len() as u32];
        let anchor = anchor.map_or(ON_MAP, |anchor| anchor.min(ON_MAP - 1));
        let room = ring.queue.push(ring.size, ring.entries, counts, life, anchor)?;
        let capacity = ring.size.capacity();
        ring.vertices.write(room.vertex, corners, |corner| corner.vertex(room.turn, room.life));
        ring.triangles.write(room.triangle, triangles, |&[first, second, third]| {
            let index = |corner: u16| wrapped(room.vertex + u32::from(corner), capacity);
            [index(first), index(second), index(third)]
        });
        Ok(())
    }

    /// Evicts all of a ring's decals.
    pub fn clear(&mut self, ring: usize) {
        if let Some(ring) = self.0.ring_mut(ring) {
            ring.queue.clear(ring.size);
        }
    }

    /// How many decals a ring holds. One whose life is over counts until all the older ones have gone.
    pub fn len(&self, ring: usize) -> usize {
        self.0.queue(ring).map_or(0, |(_, queue, _)| queue.len as usize)
    }
}
