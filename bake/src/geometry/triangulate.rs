//! Cuts polygons into triangles, in one sweep.

use glam::{I64Vec2, IVec2};
use rayon::prelude::*;

use super::front::{Front, NodeId};
use super::lattice::{Bounds, corners_of, cross, dot, double_area, edges_of, turn};
use super::sweep::{Crossings, reading_order, sort_by_point};
use super::{Polygon, Region, Triangles};

/// How many polygons a thread takes at a time.
const BATCH: usize = 512;

impl Region {
    /// The triangles of each polygon in turn: see [`Polygon::triangulate`].
    pub fn triangulate(&self) -> Triangles {
        let batches: Vec<_> = self.polygons.par_chunks(BATCH).map(triangulate).collect();
        let join = |mut all: Triangles, batch: Triangles| {
            let first = all.points.len() as u32;
            all.corners.extend(batch.corners.iter().map(|corners| corners.map(|corner| corner + first)));
            all.points.extend(batch.points);
            all
        };
        batches.into_iter().reduce(join).unwrap_or_default()
    }
}

impl Polygon {
    /// The fewest triangles that cover the polygon exactly and meet edge to edge, chosen to be fat rather than long.
    ///
    /// Their corners are the polygon's own, each listed once. An edge is cut only where another ring touches it.
    ///
    /// # Panics
    /// It may, if edges of the polygon cross or overlap, which those of a union never do.
    pub fn triangulate(&self) -> Triangles {
        triangulate(std::slice::from_ref(self))
    }
}

fn triangulate(polygons: &[Polygon]) -> Triangles {
    let mut sweep = Sweep::default();
    let mut corners = Vec::new();
    for polygon in polygons {
        // A quarter turn, and its undoing, where that leaves fewer edges across each row.
        let turned = is_wide(polygon);
        corners.clear();
        for ring in polygon.rings() {
            corners
                .extend(corners_of(ring).map(|corner| if turned { corner.map(IVec2::perp) } else { corner }));
        }
        sort_by_point(&mut corners, |corner| corner[1]);
        let first_point = sweep.front.triangles.points.len();
        sweep.front.start_polygon();
        for corners in corners.chunk_by(|first, second| first[1] == second[1]) {
            sweep.visit(corners).expect("a polygon's edges neither cross nor overlap");
        }
        if turned {
            sweep.front.triangles.points[first_point..].iter_mut().for_each(|point| *point = -point.perp());
        }
    }
    sweep.front.triangles
}

/// The triangles of a ring whose area is positive, by the indices of its corners, all of which they use. `None`
/// if it crosses or touches itself.
pub fn triangulate_ring(ring: &[IVec2]) -> Option<Vec<[u32; 3]>> {
    let mut order: Vec<_> = ring.iter().copied().zip(0_u32..).collect();
    sort_by_point(&mut order, |corner| corner.0);
    if order.array_windows().any(|[one, next]| one.0 == next.0) {
        return None;
    }
    let mut sweep = Sweep::default();
    for &(point, index) in &order {
        let before = ring.get((index as usize).wrapping_sub(1)).or(ring.last())?;
        let corner = [*before, point, *ring.get(index as usize + 1).unwrap_or(&ring[0])];
        sweep.is_in_order(corner).then_some(())?;
        sweep.visit(&[corner])?;
    }
    let mut triangles = sweep.front.triangles.corners;
    triangles.as_flattened_mut().iter_mut().for_each(|corner| *corner = order[*corner as usize].1);
    (double_area(ring) > 0).then_some(triangles)
}

/// Whether a row crosses more of the polygon's edges than a column does, on average.
fn is_wide(polygon: &Polygon) -> bool {
    let edges = polygon.rings().flat_map(|ring| edges_of(ring));
    let length = edges.map(|(start, end)| (end - start).abs().as_i64vec2()).sum::<I64Vec2>().as_dvec2();
    let bounds = Bounds::of(&polygon.outline);
    let size = bounds.max.as_dvec2() - bounds.min.as_dvec2();
    length.y * size.x > length.x * size.y
}

/// An edge that crosses the row in hand. From the left, they take turns to open and close a span of the inside,
/// and each span has a chain of the front.
#[derive(Clone, Copy)]
struct Edge {
    bottom: IVec2,
    down: IVec2,
    /// The end of the span's chain that is on this edge.
    end: NodeId,
    /// If it opens a span: the newest corner of the chain, which any point in the span can see.
    newest: NodeId,
}

impl Edge {
    /// Negative if the edge is left of `point`, and positive if it is right of it.
    fn side(&self, point: IVec2) -> i64 {
        cross(self.down, point - self.bottom)
    }
}

#[derive(Default)]
struct Sweep {
    front: Front,
    edges: Crossings<Edge>,
    /// The far ends of the edges that run on from the point in hand.
    below: Vec<IVec2>,
}

impl Sweep {
    /// Whether only a corner's own edges meet there, and lie between the edges on either side. Two edges stop being
    /// neighbours only at a corner, so if this holds for each one, no two edges cross.
    fn is_in_order(&mut self, [before, point, after]: [IVec2; 3]) -> bool {
        self.edges.seek(|edge| edge.side(point) < 0);
        let mut ending =
            [before, after].into_iter().filter(|&other| reading_order(other) < reading_order(point));
        let mut right = self.edges.right.iter().rev();
        ending.all(|_| right.next().is_some_and(|edge| edge.bottom == point))
            && right.next().is_none_or(|edge| edge.side(point) > 0)
            && self.edges.left.last().is_none_or(|edge| edge.side(point) < 0)
            && (turn(before, point, after) != 0 || dot(before - point, after - point) < 0)
    }

    /// Takes in all the `corners` at one point.
    fn visit(&mut self, corners: &[[IVec2; 3]]) -> Option<()> {
        let point = corners[0][1];
        self.front.triangles.points.push(point);
        self.edges.seek(|edge| edge.side(point) < 0);
        self.below.clear();
        for &[before, _, after] in corners {
            for neighbour in [before, after] {
                if reading_order(neighbour) > reading_order(point) {
                    self.below.push(neighbour);
                }
            }
        }

        // The point ends the chain of the span on its left, starts that on its right, and closes any between.
        let inside_left = self.edges.left.len() % 2 == 1;
        let (mut left, mut right, mut inside) = (None, None, inside_left);
        while let Some(edge) = self.edges.right.pop_if(|edge| edge.side(point) == 0) {
            if edge.bottom != point {
                self.below.push(edge.bottom);
            }
            if inside {
                let end = self.front.extend_right(edge.end);
                left = if right.take().is_none() { Some(end) } else { left };
            } else {
                right = Some(edge.end);
            }
            inside = !inside;
        }
        let mut right = right.map(|first| self.front.extend_left(first));
        if inside_left && left.is_none() {
            let (last, first, new_end) = self.front.split(self.edges.left.last()?.newest);
            let closing = self.edges.right.last_mut()?;
            closing.end = new_end.unwrap_or(closing.end);
            (left, right) = (Some(last), Some(first));
        }
        if let Some(left) = left {
            self.edges.left.last_mut()?.newest = left;
        }
        if let (Some(left), Some(right), true) = (left, right, self.below.is_empty()) {
            self.front.merge(left, right);
        }

        self.below.sort_unstable_by(|&first, &second| cross(first - point, second - point).cmp(&0));
        let mut open = left;
        for (index, &bottom) in self.below.iter().enumerate() {
            let end = match open.take() {
                Some(end) => end,
                None if index + 1 == self.below.len() => right?,
                None => *open.insert(self.front.start()),
            };
            self.edges.left.push(Edge { bottom, down: bottom - point, end, newest: end });
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether no two edges meet but where one follows the other.
    fn is_simple(ring: &[IVec2]) -> bool {
        let edges: Vec<_> = edges_of(ring).collect();
        let holds = |(from, to), point| turn(from, to, point) == 0 && dot(from - point, to - point) <= 0;
        let parts =
            |(from, to), (one, other)| turn(from, to, one).signum() * turn(from, to, other).signum() < 0;
        (0..ring.len()).all(|edge| {
            let mut strangers = (2..ring.len()).map(|step| ring[(edge + step) % ring.len()]);
            !strangers.any(|point| holds(edges[edge], point))
                && !edges.iter().any(|&other| parts(edges[edge], other) && parts(other, edges[edge]))
        })
    }

    #[test]
    fn a_ring_is_cut_up_exactly_when_it_is_simple() {
        let (mut random, mut simple) = (fastrand::Rng::with_seed(1), 0);
        for case in 0..60_000 {
            let (count, side) =
                if case % 8 == 0 { (random.usize(9..60), 200) } else { (random.usize(3..9), 4) };
            let mut ring: Vec<_> =
                (0..count).map(|_| IVec2::new(random.i32(-side..side), random.i32(-side..side))).collect();
            if case % 8 == 0 {
                // A star, with perhaps one corner out of its turn.
                ring.sort_by(|one, other| one.as_dvec2().to_angle().total_cmp(&other.as_dvec2().to_angle()));
                ring.swap(0, random.usize(..count) * random.usize(..2));
            }
            let triangles = triangulate_ring(&ring);
            assert_eq!(triangles.is_some(), is_simple(&ring) && double_area(&ring) > 0, "{ring:?}");
            let Some(triangles) = triangles else { continue };
            let area = |corners: &[u32; 3]| double_area(&corners.map(|corner| ring[corner as usize]));
            assert!(
                triangles.len() == count - 2 && triangles.iter().all(|corners| area(corners) > 0),
                "{ring:?}"
            );
            assert_eq!(triangles.iter().map(area).sum::<i64>(), double_area(&ring), "{ring:?}");
            simple += 1;
        }
        assert!(simple > 5000, "{simple}");
    }
}
