//! The first edge that a moving circle or box meets.

use glam::Vec2;

use super::circle::Circle;
use super::frame::Frame;
use super::hit::Rank;
use super::part::Part;
use super::rectangle::Rectangle;
use super::shape::{Convex, Corridor, Impact};
use super::verdict::Verdict;
use super::walk::Visitor;
use super::wide::Wide;
use super::{Collider, EdgeId, Filter, Hit, Shape};

impl Collider<'_> {
    /// The first edge that stops `shape` as it moves by `motion`.
    ///
    /// A shape that only slides along an edge does not hit it. An edge that already passes through the shape
    /// stops it at once if the motion leads further in, and otherwise lets it go. Outlines are hit from
    /// outside only, so a shape can always leave a solid.
    #[inline(always)]
    pub fn sweep(&self, shape: impl Into<Shape>, motion: Vec2, filter: Filter) -> Option<Hit> {
        match shape.into() {
            _ if motion == Vec2::ZERO => None,
            Shape::Circle { centre, radius } => self.cast_circle(centre, radius, motion, &filter),
            Shape::Box { centre, half, up } => self.cast_box(centre, half, up, motion, &filter),
        }
    }

    /// [`Self::sweep`] for a circle.
    #[inline]
    pub fn sweep_circle(&self, centre: Vec2, radius: f32, motion: Vec2, filter: Filter) -> Option<Hit> {
        self.sweep(Shape::circle(centre, radius), motion, filter)
    }

    /// [`Self::sweep`] for an upright box that reaches `half` each way from `centre`.
    #[inline]
    pub fn sweep_box(&self, centre: Vec2, half: Vec2, motion: Vec2, filter: Filter) -> Option<Hit> {
        self.sweep(Shape::Box { centre, half, up: Vec2::NEG_Y }, motion, filter)
    }

    fn cast_circle(&self, centre: Vec2, radius: f32, motion: Vec2, filter: &Filter) -> Option<Hit> {
        self.cast(Shape::Circle { centre, radius }, &Circle::new(radius), motion, filter)
    }

    fn cast_box(&self, centre: Vec2, half: Vec2, up: Vec2, motion: Vec2, filter: &Filter) -> Option<Hit> {
        self.cast(Shape::Box { centre, half, up }, &Rectangle::new(half, up), motion, filter)
    }

    /// `shape` is `given` in its own frame.
    #[inline(always)]
    fn cast<S: Convex>(&self, given: Shape, shape: &S, motion: Vec2, filter: &Filter) -> Option<Hit> {
        let centre = given.centre();
        let frame = Frame::new(self, shape, centre, motion)?;
        let heading = shape.turn().transposed().apply(motion.into());
        let mut best = Best { rank: Rank::miss(1.0), normal: Wide::ZERO, ends: [Wide::ZERO; 2] };
        for part in self.indexed_parts(*filter) {
            let frame = frame.on_lattice(&part);
            let Some(cover) = part.cover(&frame.path, best.rank.time) else { continue };
            let front = if frame.linear.mirrors() { -1.0 } else { 1.0 };
            let corridor = Corridor::new(shape, heading, best.rank.time);
            // Copies, so that a sweep that ends above stores nothing.
            let (shape, part, frame, best) = (&{ *shape }, &{ part }, &{ frame }, &mut best);
            let sweeper =
                &mut Sweeper { collider: self, shape, part, filter, frame, heading, corridor, front, best };
            part.walk(cover, &frame.path, sweeper);
        }
        // Any numbers at all are safe in a walk, so only a hit pays for checking them.
        if !(best.rank.is_hit() && given.is_sound() && motion.is_finite()) {
            return None;
        }
        let Best { rank: Rank { time, edge, .. }, normal, ends } = best;
        let [start, end] = ends.map(|point| point - heading * time);
        let (turn, motion) = (shape.turn(), Wide::from(motion));
        let point = Wide::from(centre) + motion * time + turn.apply(shape.contact(start, end, normal));
        let distance = (motion.length() * time) as f32;
        Some(self.part(edge.part)?.hit(
            edge,
            distance,
            time as f32,
            point.narrow(),
            turn.apply(normal).unit(),
        ))
    }
}

/// The earliest hit so far, in the shape's frame.
struct Best {
    rank: Rank,
    normal: Wide,
    ends: [Wide; 2],
}

/// A moving shape against one part.
struct Sweeper<'a, S> {
    collider: &'a Collider<'a>,
    shape: &'a S,
    part: &'a Part<'a>,
    filter: &'a Filter,
    frame: &'a Frame,
    /// The motion, in the shape's frame.
    heading: Wide,
    corridor: Corridor,
    /// 1, or -1 if a mirror has put the solid on the other side of each edge.
    front: f64,
    best: &'a mut Best,
}

impl<S: Convex> Sweeper<'_, S> {
    /// Tries an edge that is in the corridor. Few are, so this is kept out of the loop over edges.
    #[inline(never)]
    fn strike(&mut self, index: u32, start: Wide, end: Wide, faces_away: bool) {
        let Some((owner, own_index)) = self.collider.owner(self.part, index, self.filter) else { return };
        if faces_away && owner.has_outlines() {
            return;
        }
        let Some(impact) = self.shape.impact(start, end, self.heading, self.best.rank.time) else { return };
        let edge = EdgeId { part: owner.id, index: own_index };
        let rank = Rank { time: impact.time.abs(), handicap: impact.glancing.into(), edge };
        let lands = |landing| self.lands(index, owner.has_outlines(), [start, end], &impact, landing);
        if rank < self.best.rank && self.filter.landing(owner.record).is_none_or(lands) {
            *self.best = Best { rank, normal: impact.normal, ends: [start, end] };
            self.corridor = self.corridor.until(self.shape, self.heading, rank.time);
        }
    }

    /// Whether an impact on a one-way edge comes down on top of it.
    #[cold]
    fn lands(
        &self,
        index: u32,
        is_outline: bool,
        [start, end]: [Wide; 2],
        impact: &Impact,
        (up, flatness): (Vec2, f32),
    ) -> bool {
        let (turn, normal, along) = (self.shape.turn(), impact.normal, end - start);
        let underside = is_outline && turn.apply(along.outward()).dot(up.into()) * self.front <= 0.0;
        if impact.overlapping || underside || turn.apply(normal).unit().dot(up) <= flatness {
            return false;
        }
        // A shape that is passing through a chain must not catch on its corners, but only on its peaks.
        let rises = |way: Wide| way.dot(normal) > 1e-5 * way.length() * normal.length();
        if !rises(along) && !rises(-along) {
            return true;
        }
        let forwards = rises(along);
        self.part.neighbour(index, forwards).is_none_or(|neighbour| {
            let beyond = self.frame.bring(self.part.point(neighbour + u32::from(forwards)));
            !rises(beyond - if forwards { end } else { start })
        })
    }
}

impl<S: Convex> Visitor for Sweeper<'_, S> {
    /// The point in the shape's frame, and how far to one side of the motion it is.
    type Vertex = (Wide, f64);

    #[inline]
    fn vertex(&self, point: Wide) -> (Wide, f64) {
        let point = self.frame.bring(point);
        (point, self.heading.cross(point))
    }

    #[inline(always)]
    fn edge(&mut self, index: u32, (start, start_side): (Wide, f64), (end, end_side): (Wide, f64)) {
        let faces_away = Verdict::new((end_side - start_side) * self.front, 0.0);
        let is_outside = || self.corridor.excludes(start, end, [start_side, end_side]);
        if !faces_away.only_if(self.part.has_outlines()).or(is_outside).holds() {
            self.strike(index, start, end, faces_away.holds());
        }
    }

    #[inline]
    fn horizon(&self) -> f64 {
        self.best.rank.time
    }
}
