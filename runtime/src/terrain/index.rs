//! A terrain's records, and the search of its tree along a line.

use core::ops::Range;

use glam::Vec3;

use super::format::{Link, MAX_DEPTH, Node, TriangleRecord, VertexRecord};
use crate::lanes::{Lanes, prefetch};

/// The most boxes that wait during a search: three for each level of the tree, and one.
pub(super) const MAX_WAITING: usize = 3 * MAX_DEPTH + 1;

/// A triangle's corners, where the blob holds them.
pub(super) type Corners<'a> = [&'a [f32; 3]; 3];

/// One terrain's records.
#[derive(Clone, Copy, Default)]
pub(super) struct Mesh<'a> {
    pub bounds: Option<&'a [[f32; 3]; 2]>,
    pub vertices: &'a [VertexRecord],
    pub triangles: &'a [TriangleRecord],
    pub nodes: &'a [Node],
}

/// Something that moves through a tree's boxes.
pub(super) trait Probe {
    /// Whether it enters enough boxes for [`Mesh::look_ahead`] to pay.
    const LOOKS_AHEAD: bool;

    /// When it enters each of the node's boxes, and a bit for each that it is in at some time up to `limit`.
    fn enter(&self, node: &Node, limit: f32) -> (Lanes, u32);
}

impl<'a> Mesh<'a> {
    #[inline(always)]
    pub fn corners(&self, triangle: &TriangleRecord) -> Option<Corners<'a>> {
        let corner = |corner: usize| Some(&self.vertices.get(triangle.vertices[corner] as usize)?.0);
        Some([corner(0)?, corner(1)?, corner(2)?])
    }

    /// A vertex in one load, with anything in the last lane.
    #[inline(always)]
    pub fn wide_vertex(&self, index: u32) -> Lanes {
        let index = index as usize;
        let (vertices, nexts) = (self.vertices, self.vertices.get(1..).unwrap_or_default());
        if let Some((&VertexRecord([next, ..]), &VertexRecord([x, y, z]))) =
            nexts.get(index).zip(vertices.get(index))
        {
            return Lanes::new([x, y, z, next]);
        }
        core::hint::cold_path();
        self.vertices.last().map_or(Lanes::ZERO, |last| Lanes::of(last.0.into(), 0.0))
    }

    #[inline(always)]
    pub fn triangle(&self, index: u32) -> Option<(&'a TriangleRecord, Corners<'a>)> {
        let record = self.triangles.get(index as usize)?;
        Some((record, self.corners(record)?))
    }

    /// Asks for the memory of all that is in `node`, so that it comes while the boxes are tested.
    #[inline(always)]
    pub fn look_ahead(&self, node: &Node) {
        for link in node.links {
            let triangle = self.triangles.as_ptr().wrapping_add(link.first_triangle() as usize);
            let node = self.nodes.as_ptr().wrapping_add(link.0 as usize);
            prefetch(core::hint::select_unpredictable(
                link.triangles().is_some(),
                triangle.cast(),
                node.cast(),
            ));
        }
    }

    /// The corners of the first four of `triangles`, by corner and then axis. The last stands in for any that it lacks.
    #[inline(always)]
    pub fn four(&self, triangles: &[TriangleRecord]) -> Option<[[Lanes; 3]; 3]> {
        let last = triangles.len().checked_sub(1)?;
        let records =
            [&triangles[0], &triangles[last.min(1)], &triangles[last.min(2)], &triangles[last.min(3)]];
        let corner = |corner: usize| {
            let vertex = |lane: usize| self.wide_vertex(records[lane].vertices[corner]);
            let [xs, ys, zs, _] = Lanes::transpose([vertex(0), vertex(1), vertex(2), vertex(3)]);
            [xs, ys, zs]
        };
        Some([corner(0), corner(1), corner(2)])
    }

    /// Shows `visit` each leaf that `probe` may touch by `limit`, roughly nearest first. `visit` may
    /// lower the limit.
    #[inline(always)]
    pub fn search<P: Probe>(&self, probe: &P, mut limit: f32, mut visit: impl FnMut(Range<u32>, &mut f32)) {
        let mut waiting = heapless::Vec::<(Link, f32), MAX_WAITING>::new();
        let mut link = Link::ROOT;
        // Finite, so that a difference from it is a number.
        limit = limit.min(f32::MAX);
        loop {
            // A leaf's link is past the end of any tree.
            if let Some(node) = self.nodes.get(link.0 as usize) {
                if P::LOOKS_AHEAD {
                    self.look_ahead(node);
                }
                let (times, mut entered) = probe.enter(node, limit);
                let take = |entered: &mut u32| {
                    let slot = entered.trailing_zeros() as usize & 3;
                    *entered &= *entered - 1;
                    (node.links[slot], times[slot])
                };
                if entered != 0 {
                    let mut nearest = take(&mut entered);
                    while entered != 0 {
                        let other = take(&mut entered);
                        let (near, far) =
                            if other.1 < nearest.1 { (other, nearest) } else { (nearest, other) };
                        nearest = near;
                        // The tree's depth was checked, so there is room.
                        let _ = waiting.push(far);
                    }
                    link = nearest.0;
                    continue;
                }
            } else if let Some(leaf) = link.triangles() {
                visit(leaf, &mut limit);
            }
            link = loop {
                match waiting.pop() {
                    Some((link, time)) if time <= limit => break link,
                    Some(_) => {}
                    None => return,
                }
            };
        }
    }
}

/// A box, which may be a point, that moves along a line.
pub(super) struct Beam {
    /// By axis: where its leading and trailing sides start.
    sides: [[f32; 2]; 3],
    /// By axis: the time that it takes to go one unit, a little under and a little over.
    paces: [[f32; 2]; 3],
    backwards: [bool; 3],
    from: f32,
}

impl Beam {
    /// It is at `centre` at time 0, moves by `motion` in each unit of time, and counts from time `from`.
    #[inline(always)]
    pub fn new(centre: Vec3, half: Vec3, motion: Vec3, from: f32) -> Self {
        const ROUNDING: f32 = 8.0 * f32::EPSILON;
        // Finite, so that a product with zero is a number.
        const SLOWEST: f32 = 1e30;
        let backwards = motion.to_array().map(f32::is_sign_negative);
        let pace = motion.recip().min(Vec3::splat(SLOWEST)).max(Vec3::splat(-SLOWEST));
        let ahead = half.copysign(motion);
        Self {
            sides: [0, 1, 2].map(|axis| [centre[axis] + ahead[axis], centre[axis] - ahead[axis]]),
            paces: pace.to_array().map(|pace| [pace * (1.0 - ROUNDING), pace * (1.0 + ROUNDING)]),
            backwards,
            from,
        }
    }
}

impl Probe for Beam {
    const LOOKS_AHEAD: bool = true;

    #[inline(always)]
    fn enter(&self, node: &Node, limit: f32) -> (Lanes, u32) {
        let time = |axis: usize, side: usize| {
            let places = Lanes::new(node.sides[axis][side ^ usize::from(self.backwards[axis])]);
            (places - Lanes::splat(self.sides[axis][side])) * Lanes::splat(self.paces[axis][side])
        };
        let enters = time(0, 0).max(time(1, 0)).max(time(2, 0).max(Lanes::splat(self.from)));
        let leaves = time(0, 1).min(time(1, 1)).min(time(2, 1).min(Lanes::splat(limit)));
        (enters, enters.le(leaves).bits())
    }
}
