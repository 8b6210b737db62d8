//! Cuts polygons down to what is inside a volume.

use super::Refused;
use super::polygon::{MAX_POINTS, Point, Room};
use super::volume::{Planes, Volume};

/// How many polygons are cut together. Each cut waits on the one before it, so they take turns.
pub(super) const TOGETHER: usize = 16;
/// The points that six cuts can make of a triangle, or four of a trapezoid.
const POINTS_EACH: usize = 4 + 5 + 6 + 7 + 8 + 9;

/// Cuts up to [`TOGETHER`] polygons, each by some of the planes of `volume`, and shows `visit` what is left of
/// each, with its index.
#[inline(always)]
pub(super) fn clip<'a>(
    volume: &Volume,
    polygons: impl Iterator<Item = (&'a [Point], Planes)>,
    mut visit: impl FnMut(usize, &[Point]) -> Result<(), Refused>,
) -> Result<(), Refused> {
    let memory = &mut Room::memory::<{ TOGETHER * POINTS_EACH + MAX_POINTS }>();
    let (room, mut parts) = (&mut Room::new(memory), heapless::Vec::<&[Point], TOGETHER>::new());
    // The index of each that has cuts to go, and their planes.
    let (mut queue, mut first, mut end) = ([(0, 0); TOGETHER], 0, 0);
    for (index, (mut points, planes)) in polygons.take(TOGETHER).enumerate() {
        let mut planes = planes & !Volume::FADES;
        if planes != 0 {
            points = cut(volume, room, points, &mut planes);
            queue[end % TOGETHER] = (index as u8, planes);
            end += usize::from(planes != 0);
        }
        let _ = parts.push(points);
    }
    while first != end {
        let (index, mut planes) = queue[first % TOGETHER];
        let part = &mut parts[usize::from(index)];
        *part = cut(volume, room, part, &mut planes);
        queue[end % TOGETHER] = (index, planes);
        (first, end) = (first + 1, end + usize::from(planes != 0));
    }
    parts
        .iter()
        .enumerate()
        .filter(|(_, part)| part.len() >= 3)
        .try_for_each(|(index, part)| visit(index, part))
}

/// Takes the first of `planes`, and gives what is inside it of `whole`.
#[inline(always)]
fn cut<'a>(volume: &Volume, room: &mut Room<'a>, whole: &[Point], planes: &mut Planes) -> &'a [Point] {
    let plane = u32::from(*planes).trailing_zeros();
    let (axis, sign) = (plane as usize & 3, f32::from_bits(1f32.to_bits() | plane >> 2 << 31));
    *planes &= planes.wrapping_sub(1);
    if volume.is_box() || axis == 2 {
        room.keep(whole, |point| 1.0 + point[axis] * sign)
    } else {
        room.keep(whole, |point| volume.width(point[2]) + point[axis] * sign)
    }
}
