//! A circle against one edge.

use super::shape::{Convex, Impact, SMALLEST};
use super::wide::{Linear, Wide, fine_root, ordered};

#[derive(Clone, Copy)]
pub(super) struct Circle {
    radius: f64,
}

impl Circle {
    #[inline]
    pub fn new(radius: f32) -> Self {
        Self { radius: ordered(radius.into(), SMALLEST).1 }
    }

    /// The way from the edge to the centre, if the edge passes through the circle.
    #[inline]
    fn way_out(&self, start: Wide, end: Wide) -> Option<Wide> {
        let (along, square) = (end - start, self.radius * self.radius);
        let corner = if start.dot(along) > 0.0 {
            start
        } else if end.dot(along) < 0.0 {
            end
        } else {
            let height = along.cross(start);
            let way = if height < 0.0 { -along.outward() } else { along.outward() };
            return (height * height < square * along.dot(along)).then_some(way);
        };
        (corner.dot(corner) < square).then_some(-corner)
    }
}

impl Convex for Circle {
    #[inline]
    fn turn(&self) -> Linear {
        Linear::IDENTITY
    }

    #[inline]
    fn half(&self) -> Wide {
        Wide::new(self.radius, self.radius)
    }

    #[inline]
    fn breadth(&self, motion: Wide) -> f64 {
        self.radius * motion.length() * 1.000_001
    }

    #[inline]
    fn penetration(&self, start: Wide, end: Wide) -> Option<(Wide, f64)> {
        let way = self.way_out(start, end)?;
        Some((way, self.radius - self.contact(start, end, way).length()))
    }

    #[inline]
    fn impact(&self, start: Wide, end: Wide, motion: Wide, horizon: f64) -> Option<Impact> {
        if let Some(way) = self.way_out(start, end) {
            return Self::impact_within(way, motion);
        }
        let along = end - start;
        let height = along.cross(start);
        let normal = if height < 0.0 { -along.outward() } else { along.outward() };
        let gap = height.abs() - self.radius * fine_root(along.dot(along));
        let approach = -motion.dot(normal);
        if gap > 0.0 && gap > approach * horizon {
            return None;
        }
        // Where the circle is when it first reaches the edge's line says which part it can meet.
        let time = if gap > 0.0 { gap / approach } else { 0.0 };
        let centre = motion * time;
        let corner = if (start - centre).dot(along) > 0.0 {
            start
        } else if (end - centre).dot(along) < 0.0 {
            end
        } else {
            return (approach > 0.0).then_some(Impact { time, normal, ..Impact::default() });
        };

        let (ahead, aside, speed) = (corner.dot(motion), corner.cross(motion), motion.dot(motion));
        let chord = self.radius * self.radius * speed - aside * aside;
        if !(ahead > 0.0 && chord > 0.0) {
            return None;
        }
        let time = ordered((ahead - fine_root(chord)) / speed, 0.0).1;
        Some(Impact { time, normal: motion * time - corner, ..Impact::default() })
    }

    #[inline]
    fn contact(&self, start: Wide, end: Wide, _: Wide) -> Wide {
        let along = end - start;
        start + along * (-start.dot(along) / along.dot(along)).clamp(0.0, 1.0)
    }
}
