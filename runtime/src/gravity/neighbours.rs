//! The neighbour search: down the graph from a cursor's segment.

use glam::Vec3;

use super::Nearest;
use super::format::{MAX_LINKED, SegmentRecord};

/// The most segments that a search crosses. Further than this, the index is quicker.
const MAX_MOVES: usize = 24;

/// A point this many lengths along a segment is several moves away.
const FAR: f32 = 4.0;

/// A segment that is no further from `point` than any that is linked to it, if one is found near `index`.
#[inline(always)]
pub(super) fn descend(segments: &[SegmentRecord], mut index: u32, point: Vec3) -> Option<Nearest<'_>> {
    let mut segment = segments.get(index as usize)?;
    let mut share = segment.line.share(point);
    let mut moves = 0;
    while moves < MAX_MOVES {
        let here = Nearest::new(index, segment, point, share);
        // At most the share to the nearer end, and below 0 past either.
        let inset = share * (1.0 - share);
        if inset * inset.abs() > segment.bend_squared * here.distance_squared {
            return Some(here);
        }
        let better = nearer_round(segments, &here, point, 1, share >= 1.0)
            .or_else(|| nearer_round(segments, &here, point, 0, share <= 0.0));
        let Some(better) = better else { return Some(here) };
        (index, segment, share) = better;
        moves += 1;
        if share.abs() > FAR {
            let from = index;
            (index, share) = hurry(segments, index, share, point, MAX_MOVES - moves);
            moves += index.abs_diff(from) as usize;
            segment = segments.get(index as usize)?;
        }
    }
    None
}

/// Makes up to `most` of the moves that [`descend`] would, while they go straight along a path towards a point
/// that is past each segment's end. Those need no distances, and the next record can be read before its link.
///
/// Gives the index that it comes to, and the share there.
#[inline(never)]
fn hurry(segments: &[SegmentRecord], mut index: u32, mut share: f32, point: Vec3, most: usize) -> (u32, f32) {
    let Some((before, [here, after @ ..])) = segments.split_at_checked(index as usize) else {
        return (index, share);
    };
    let mut here = here;
    if share > 0.0 {
        for next in after.iter().take(most) {
            let next_share = next.line.share(point);
            if !(share >= 1.0 && here.links[1] == 2 * index + 2 && next_share > 0.0) {
                break;
            }
            (here, index, share) = (next, index + 1, next_share);
        }
    } else if let Some(mut last) = after.first() {
        let mut last_share = last.line.share(point);
        for next in before.iter().rev().take(most) {
            // A second end is tried first, so it must have one neighbour, which leads away.
            let is_shut =
                here.links[1] == 2 * index + 2 && last.links[0] == 2 * index + 1 && last_share <= 0.0;
            let next_share = next.line.share(point);
            if !(is_shut && share <= 0.0 && here.links[0] == 2 * index - 1 && next_share < 1.0) {
                break;
            }
            (last, last_share) = (here, share);
            (here, index, share) = (next, index - 1, next_share);
        }
    }
    (index, share)
}

/// The index, record and share of a segment that meets `here` at `end` and is nearer to `point`.
///
/// If `here` is nearest `at_end`, any segment that leads from there towards the point is nearer. That is
/// decided by direction, since with short segments the distances can be equal as floats.
#[inline(always)]
fn nearer_round<'a>(
    segments: &'a [SegmentRecord],
    here: &Nearest<'_>,
    point: Vec3,
    end: usize,
    at_end: bool,
) -> Option<(u32, &'a SegmentRecord, f32)> {
    let mut link = here.segment.links[end];
    let mut left = MAX_LINKED;
    while link >> 1 != here.index && left > 0 {
        let other = segments.get((link >> 1) as usize)?;
        let share = other.line.share(point);
        let leads_on = if link & 1 == 0 { share > 0.0 } else { share < 1.0 };
        if leads_on && (at_end || other.line.offset(point, share).length_squared() < here.distance_squared) {
            return Some((link >> 1, other, share));
        }
        link = other.links[(link & 1) as usize];
        left -= 1;
    }
    None
}
