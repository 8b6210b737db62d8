//! Builds a terrain's tree of boxes, top down, by the surface area heuristic. The terrain benchmark compiles
//! this file too.

use std::array::from_fn;
use std::hint::{black_box, select_unpredictable};
use std::ops::Range;

use glam::Vec3;
use rayon::prelude::*;
use vitakiln::math::{max, min};
use vitakiln::terrain::Bounds;
use vitakiln::terrain::format::{Link, MAX_DEPTH, MAX_TRIANGLES, Node};

/// The most triangles in a leaf. With fewer, a terrain would take more than 56 bytes a triangle.
const LEAF: usize = 5;
/// How many places along an axis are tried for a cut.
const BINS: usize = 8;
/// How many triangles a cut is chosen by.
const SAMPLE: usize = 48;
/// Below this depth cuts are even, which keeps any tree within [`MAX_DEPTH`].
const UNEVEN_DEPTH: usize = MAX_DEPTH - MAX_TRIANGLES.ilog2() as usize / 2 - 1;
/// A subtree with this many triangles is worth handing to another thread.
const PARALLEL: usize = 1 << 14;
/// The most boxes and triangles that a search looks at, so that no mesh takes quadratic time.
const PATIENCE: usize = 2048;

/// Nodes, depth first.
pub(super) struct Tree {
    pub nodes: Vec<Node>,
}

/// A box whose corners each fill a vector register. In a triangle's, the fourth lane is its index.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Item {
    min: [f32; 4],
    max: [f32; 4],
}

const _: () = assert!(MAX_TRIANGLES <= 1 << f32::MANTISSA_DIGITS);

impl Item {
    const EMPTY: Self = Self { min: [f32::INFINITY; 4], max: [f32::NEG_INFINITY; 4] };

    #[inline(always)]
    fn union(self, other: &Self) -> Self {
        Self {
            min: from_fn(|lane| min(self.min[lane], other.min[lane])),
            max: from_fn(|lane| max(self.max[lane], other.max[lane])),
        }
    }

    #[inline(always)]
    fn centre(&self, lane: usize) -> f32 {
        (self.min[lane] + self.max[lane]) * 0.5
    }

    /// Half its surface, to which the chance that a ray meets it is proportional.
    #[inline(always)]
    fn area(&self) -> f32 {
        let [x, y, z, _] = from_fn(|lane| self.max[lane] - self.min[lane]);
        x * y + y * z + z * x
    }

    #[inline(always)]
    fn bounds(&self) -> Bounds {
        Bounds { min: Vec3::from_slice(&self.min), max: Vec3::from_slice(&self.max) }
    }
}

/// Triangles that will share a box.
struct Group<'a> {
    items: &'a mut [Item],
    /// How many come before them.
    first: usize,
    whole: Item,
}

impl Tree {
    /// The tree of `triangles`, and their indices in the order that its leaves count them.
    pub fn new(triangles: impl Iterator<Item = [Vec3; 3]>) -> (Self, Vec<u32>) {
        let item = |(index, corners): (usize, [Vec3; 3])| {
            let Bounds { min, max } = Bounds::of_triangle(corners);
            Item { min: min.extend(index as f32).into(), max: max.extend(0.0).into() }
        };
        let mut items: Vec<_> = triangles.enumerate().map(item).collect();
        let mut nodes = Vec::with_capacity(items.len() / 7);
        if !items.is_empty() {
            grow(Group::new(&mut items, 0), 1, &mut nodes);
        }
        (Self { nodes }, items.iter().map(|item| item.min[3] as u32).collect())
    }

    /// Shows `visit` the leaves in the boxes that `choose` sets a bit for. Says whether it got to the end.
    #[inline]
    pub fn search<State>(
        &self,
        state: &mut State,
        choose: impl Fn(&State, &Node) -> u32,
        mut visit: impl FnMut(&mut State, Range<usize>),
    ) -> bool {
        let (mut waiting, mut count, mut work) = ([Link::ROOT; 3 * MAX_DEPTH + 2], 1, 0);
        while count > 0 && work < PATIENCE {
            count -= 1;
            if let Some(leaf) = waiting[count].triangles() {
                work += leaf.len();
                visit(state, leaf.start as usize..leaf.end as usize);
            } else {
                let node = &self.nodes[waiting[count].0 as usize];
                let chosen = choose(state, node);
                for (slot, &link) in node.links.iter().enumerate() {
                    waiting[count] = link;
                    count += chosen as usize >> slot & 1;
                }
                work += 1;
            }
        }
        count == 0
    }
}

/// Appends the subtree of `whole` to `nodes`.
fn grow(whole: Group<'_>, depth: usize, nodes: &mut Vec<Node>) {
    let (len, end) = (whole.items.len(), whole.first + whole.items.len());
    let is_even = depth > UNEVEN_DEPTH;
    let mut groups = Vec::with_capacity(4);
    groups.push(whole);
    while groups.len() < 4 {
        // What is too big for a leaf is cut first, as that may save a node.
        let urgency = |group: &Group<'_>| {
            let size = if is_even { group.items.len() as f32 } else { group.whole.area() };
            (group.items.len() > LEAF, size.to_bits(), group.first)
        };
        let divisible = (0..groups.len()).filter(|&slot| groups[slot].items.len() > 2);
        let Some(slot) = divisible.max_by_key(|&slot| urgency(&groups[slot])) else { break };
        let halves = groups.swap_remove(slot).cut(is_even);
        groups.extend(halves);
    }
    groups.sort_unstable_by_key(|group| group.first);

    let here = nodes.len();
    let mut node =
        Node { sides: [[[f32::INFINITY; 4], [f32::NEG_INFINITY; 4]]; 3], links: [Link::leaf(end, 0); 4] };
    nodes.push(node);
    for (slot, group) in groups.iter().enumerate() {
        let bounds = group.whole.bounds();
        let Bounds { min, max } = bounds.grown(bounds.size().max_element() * 8.0 * f32::EPSILON);
        for (axis, sides) in node.sides.iter_mut().enumerate() {
            (sides[0][slot], sides[1][slot]) = (min[axis].next_down(), max[axis].next_up());
        }
        node.links[slot] = Link::leaf(group.first, group.items.len().min(LEAF));
    }
    let branches = groups.into_iter().enumerate().filter(|(_, group)| group.items.len() > LEAF);
    if len < PARALLEL {
        for (slot, group) in branches {
            node.links[slot] = Link(nodes.len() as u32);
            grow(group, depth + 1, nodes);
        }
    } else {
        let apart = |(slot, group)| {
            let mut subtree = Vec::new();
            grow(group, depth + 1, &mut subtree);
            (slot, subtree)
        };
        for (slot, mut subtree) in branches.collect::<Vec<_>>().into_par_iter().map(apart).collect::<Vec<_>>()
        {
            let start = nodes.len() as u32;
            let links = subtree.iter_mut().flat_map(|node| &mut node.links);
            links.filter(|link| link.triangles().is_none()).for_each(|link| link.0 += start);
            node.links[slot] = Link(start);
            nodes.append(&mut subtree);
        }
    }
    nodes[here] = node;
}

impl<'a> Group<'a> {
    fn new(items: &'a mut [Item], first: usize) -> Self {
        Self { whole: items.iter().fold(Item::EMPTY, Item::union), items, first }
    }

    /// Two groups, neither empty.
    fn cut(self, is_even: bool) -> [Self; 2] {
        let Self { items, first, whole } = self;
        let mut middle = 0;
        if let Some((axis, place)) = (!is_even && items.len() > LEAF).then(|| cheapest_cut(items)).flatten() {
            for index in 0..items.len() {
                let is_before = items[index].centre(axis) < place;
                items.swap(middle, index);
                middle += usize::from(is_before);
            }
        }
        if middle == 0 || middle == items.len() {
            middle = items.len() / 2;
            let axis = whole.bounds().size().max_position();
            let place = |item: &Item| item.centre(axis);
            items.select_nth_unstable_by(middle, |one, other| place(one).total_cmp(&place(other)));
        }
        let (before, after) = items.split_at_mut(middle);
        [Self::new(before, first), Self::new(after, first + middle)]
    }
}

/// The axis, and the place along it, that leave a ray the fewest triangles to try.
fn cheapest_cut(items: &[Item]) -> Option<(usize, f32)> {
    let sample = items.iter().step_by(items.len().div_ceil(SAMPLE));
    let centres = sample.clone().map(|item| from_fn(|lane| item.centre(lane)));
    // Unless all four lanes are made to exist, the compiler does three one by one.
    let centres =
        black_box(centres.fold(Item::EMPTY, |all, centre| all.union(&Item { min: centre, max: centre })))
            .bounds();
    let size = centres.size();
    let mut best = (f32::INFINITY, 0, 0);
    for axis in (0..3).filter(|&axis| size[axis] > size.max_element() * 0.5) {
        let (start, bins_a_unit) = (centres.min[axis], BINS as f32 / size[axis]);
        let (mut bins, mut counts) = ([Item::EMPTY; BINS], [0.0; BINS]);
        for item in sample.clone() {
            let bin = min((item.centre(axis) - start) * bins_a_unit, (BINS - 1) as f32) as u8 as usize % BINS;
            bins[bin] = bins[bin].union(item);
            counts[bin] += 1.0;
        }
        // For each cut, what the boxes after it cost.
        let (mut costs, mut after, mut count) = ([0.0; BINS], Item::EMPTY, 0.0);
        for bin in (1..BINS).rev() {
            (after, count) = (after.union(&bins[bin]), count + counts[bin]);
            costs[bin] = after.area() * count;
        }
        let (mut before, mut count) = (Item::EMPTY, 0.0);
        for bin in 1..BINS {
            (before, count) = (before.union(&bins[bin - 1]), count + counts[bin - 1]);
            let cost = before.area() * count + costs[bin];
            best = select_unpredictable(cost < best.0, (cost, axis, bin), best);
        }
    }
    let (_, axis, bin) = best;
    (bin > 0).then(|| (axis, centres.min[axis] + bin as f32 / (BINS as f32 / size[axis])))
}
