//! Measures the empty space above each triangle, which is what lets a ground lookup trust its walk.

use std::ops::Range;

use glam::{DVec3, Vec3};
use rayon::prelude::*;
use vitakiln::terrain::Bounds;
use vitakiln::terrain::format::{Headroom, Node};

use super::Mesh;
use super::fence::{Columns, Fence};
use super::shadow::Shadow;
use super::tree::Tree;

/// How much wider a cone is than gravity at its triangle's corners, in [`Headroom::spread`]'s units: about
/// two degrees, for the way that gravity bends between them.
const MARGIN: f32 = 4.0;

/// Leaves room for the rounding in the runtime's distances.
const SAFETY: f64 = 0.999;
/// How many triangles are measured one after another, each with a hint from the last.
const BATCH: usize = 256;

/// Sets every triangle's headroom, for rays that come the way that `gravity` points there.
pub(super) fn measure(mesh: &mut Mesh, tree: &Tree, gravity: &(dyn Fn(Vec3) -> Vec3 + Sync)) {
    let downs: Vec<_> =
        mesh.positions.par_iter().map(|&point| gravity(point).normalize_or(Vec3::NEG_Y)).collect();
    let columns = Columns::new((0..mesh.triangles.len()).map(|triangle| mesh.corners(triangle)));
    mesh.triangles.par_chunks_mut(BATCH).enumerate().for_each(|(batch, triangles)| {
        let mut ceiling = None;
        for (floor, triangle) in (batch * BATCH..).zip(triangles) {
            let cone = cone(triangle.vertices.map(|vertex| downs[vertex as usize]));
            let down = DVec3::from(cone.down.map(f64::from));
            // A little wider than the cone, for the rounding of the runtime's test.
            let sine = f64::from(cone.spread) * 1.001 / down.length();
            let shadow = Shadow::new(columns.corners(floor), -down.normalize(), sine);
            if let Some(height) =
                shadow.and_then(|shadow| height(&columns, tree, floor, &shadow, &mut ceiling))
            {
                triangle.headroom = Headroom { height, ..cone };
            }
        }
    });
}

/// A cone that holds the ways down at a triangle's corners, with no height yet.
fn cone(downs: [Vec3; 3]) -> Headroom {
    let is_plumb = downs.iter().all(|down| down.x == 0.0 && down.z == 0.0 && down.y < 0.0);
    if is_plumb {
        return Headroom { height: 0, down: [0, -Headroom::UNIT as i8, 0], spread: 0 };
    }
    let middle = (downs.iter().sum::<Vec3>().normalize_or(downs[0]) * Headroom::UNIT)
        .map(|part| vitakiln::math::round(part) as f32);
    let widest = downs.iter().map(|&down| middle.distance(down * Headroom::UNIT)).fold(0.0, f32::max);
    Headroom {
        height: 0,
        down: middle.to_array().map(|part| part as i8),
        spread: (widest + MARGIN).ceil() as u8,
    }
}

/// What is known of a shadow so far.
struct Clearance {
    /// As a [`Headroom`] stores it.
    stored: u16,
    /// Nothing that is this high would change that.
    height: f64,
    fence: Fence,
}

impl Clearance {
    fn lower_to(&mut self, height: f64) {
        self.stored = (((height * SAFETY) as f32).to_bits() >> 16) as u16;
        self.height = f64::from(Headroom { height: self.stored, ..Headroom::default() }.height()) / SAFETY;
        self.fence.lower_to(self.height as f32);
    }
}

/// How high the `shadow` of `floor` is empty, as a [`Headroom`] stores it. `None` if too much is near it to tell in
/// good time.
///
/// `ceiling` is the triangle that ended the last shadow. It often ends this one too, and so is tried first.
fn height(
    triangles: &Columns,
    tree: &Tree,
    floor: usize,
    shadow: &Shadow,
    ceiling: &mut Option<usize>,
) -> Option<u16> {
    let hint = ceiling.take();
    let mut try_all = |clearance: &mut Clearance, blockers: Range<usize>| {
        for first in blockers.clone().step_by(4) {
            let mut admitted = clearance.fence.admits_triangles(triangles, first);
            admitted &= ((1 << (blockers.end - first)) - 1) & !(1 << floor.wrapping_sub(first).min(4));
            while admitted != 0 {
                let blocker = first + admitted.trailing_zeros() as usize;
                admitted &= admitted - 1;
                let height = shadow.height_to_triangle(triangles.corners(blocker), clearance.height);
                if height < clearance.height {
                    clearance.lower_to(height);
                    *ceiling = Some(blocker);
                }
            }
        }
    };
    let stored = (f32::INFINITY.to_bits() >> 16) as u16;
    let mut clearance = Clearance { stored, height: f64::INFINITY, fence: shadow.fence() };
    hint.into_iter().for_each(|hint| try_all(&mut clearance, hint..hint + 1));
    // What only touches the sides of a plumb shadow's column is not over the inside of the floor.
    let Bounds { min, max } = Bounds::of_triangle(triangles.corners(floor));
    let inset = (max - min) * (Headroom::BORDER / 2.0);
    let (min, max) = (min + inset, max - inset.with_y(0.0));
    let choose = |clearance: &Clearance, node: &Node| match shadow.is_plumb() {
        _ if clearance.stored == 0 => 0,
        true => node.meeting(&Bounds { min, max: max.with_y(max.y + clearance.height as f32) }),
        false => clearance.fence.admits_boxes(node),
    };
    tree.search(&mut clearance, choose, try_all).then_some(clearance.stored)
}
