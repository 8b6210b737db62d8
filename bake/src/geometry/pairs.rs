//! Finds which boxes meet.

use super::lattice::Bounds;
use crate::buckets::Buckets;

/// How many pairs are found before they are reported.
const BATCH: usize = 128;

/// Boxes, in strips about twice as tall as they are.
pub struct Pairs<'a> {
    boxes: &'a [Bounds],
    /// Where the first strip starts.
    top: i32,
    /// A strip is 2 to this power steps tall.
    shift: u32,
    /// The left side and the index of each box in each strip, from left to right.
    strips: Buckets<(i32, u32)>,
}

impl<'a> Pairs<'a> {
    pub fn new(boxes: &'a [Bounds]) -> Self {
        let all = boxes.iter().copied().reduce(Bounds::join).unwrap_or_default();
        let height_of = |bounds: &Bounds| u64::from(bounds.max.y.abs_diff(bounds.min.y));
        let height =
            (2 * boxes.iter().map(height_of).sum::<u64>() + 8 * height_of(&all)) / boxes.len().max(1) as u64;
        let (top, shift) = (all.min.y, (height + 1).ilog2().min(30));
        let strip_of = move |y: i32| (y.abs_diff(top) >> shift) as usize;
        let entries = (0..).zip(boxes).flat_map(|(index, bounds)| {
            (strip_of(bounds.min.y)..strip_of(bounds.max.y) + 1)
                .map(move |strip| (strip, (bounds.min.x, index)))
        });
        let mut strips = Buckets::new(strip_of(all.max.y) + 1, entries);
        strips.for_each(|_, strip| {
            strip.sort_unstable_by_key(|&(left, index)| i64::from(left) << 32 | i64::from(index))
        });
        Self { boxes, top, shift, strips }
    }

    /// Whether a search would compare more than `count` pairs.
    pub fn are_more_than(&self, count: u64) -> bool {
        let in_reach = |strip: &[(i32, u32)]| -> u64 {
            let after = |(place, entry): (usize, &(i32, u32))| {
                strip[place + 1..].partition_point(|other| other.0 <= self.boxes[entry.1 as usize].max.x)
                    as u64
            };
            strip.iter().enumerate().map(after).sum()
        };
        let all = |strip: &[(i32, u32)]| (strip.len() as u64).pow(2) / 2;
        self.strips.iter().map(all).sum::<u64>() > count
            && self.strips.iter().map(in_reach).sum::<u64>() > count
    }

    /// Calls `found` once for each pair of boxes that overlap or touch, with their indices.
    pub fn for_each(&self, mut found: impl FnMut(usize, usize)) {
        let Ok(()) = self.try_for_each(|first, second| {
            found(first, second);
            Ok::<_, std::convert::Infallible>(())
        });
    }

    /// Likewise, until it fails.
    pub fn try_for_each<E>(&self, mut found: impl FnMut(usize, usize) -> Result<(), E>) -> Result<(), E> {
        // Pairs are gathered first, as whether two boxes meet cannot be predicted.
        let (mut batch, mut count) = ([[0; 2]; BATCH], 0);
        let mut report = |batch: &[[u32; 2]]| {
            batch.iter().try_for_each(|&[first, second]| found(first as usize, second as usize))
        };
        for (number, strip) in self.strips.iter().enumerate() {
            for (place, &(_, first)) in strip.iter().enumerate() {
                let bounds = self.boxes[first as usize];
                for &(_, second) in strip[place + 1..].iter().take_while(|entry| entry.0 <= bounds.max.x) {
                    let other = &self.boxes[second as usize];
                    let top = bounds.min.y.max(other.min.y);
                    // Boxes may share several strips. The first of them reports the pair.
                    let is_first = (top.abs_diff(self.top) >> self.shift) as usize == number;
                    batch[count] = [first, second];
                    count += usize::from((top <= bounds.max.y.min(other.max.y)) & is_first);
                    if count == BATCH {
                        report(&batch[..std::mem::take(&mut count)])?;
                    }
                }
            }
        }
        report(&batch[..count])
    }
}
