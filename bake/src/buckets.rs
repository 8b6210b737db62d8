//! Sorts things into numbered buckets, by counting.

/// Things, bucket after bucket. Those of one bucket are in the order that they were given.
pub(crate) struct Buckets<T> {
    pub items: Vec<T>,
    /// Where each bucket starts, and then where the last ends.
    starts: Vec<u32>,
}

impl<T: Copy + Default> Buckets<T> {
    /// `count` buckets. Each of `items` comes with the number of its own.
    pub fn new(count: usize, items: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0_u32; count + 1];
        let next = &mut starts[1..];
        items.clone().for_each(|(bucket, _)| next[bucket] += 1);
        let total = next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        let mut sorted = vec![T::default(); total as usize];
        items.for_each(|(bucket, item)| {
            sorted[next[bucket] as usize] = item;
            next[bucket] += 1;
        });
        Self { items: sorted, starts }
    }

    /// One bucket.
    #[inline]
    pub fn get(&self, bucket: usize) -> &[T] {
        &self.items[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
    }

    /// Whether each bucket is empty.
    pub fn are_empty(&self) -> impl Iterator<Item = bool> {
        self.starts.iter().zip(&self.starts[1..]).map(|(start, end)| start == end)
    }

    /// Each bucket in turn.
    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        self.starts.array_windows().map(|&[start, end]| &self.items[start as usize..end as usize])
    }

    /// Shows `visit` each bucket in turn, with its number.
    pub fn for_each(&mut self, mut visit: impl FnMut(usize, &mut [T])) {
        for (bucket, &[start, end]) in self.starts.array_windows().enumerate() {
            visit(bucket, &mut self.items[start as usize..end as usize]);
        }
    }
}
