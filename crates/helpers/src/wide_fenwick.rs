//! A Fenwick tree with 16 children to a node. Its loops have fixed lengths, so that the processor can
//! work on several calls at once, and a sum reads only a few words.
//!
//! ```
//! use helpers::wide_fenwick::WideFenwick;
//!
//! let mut values = WideFenwick::new(100);
//! values.add(3, 5);
//! values.add(70, -2);
//! assert_eq!((values.sum(..70), values.sum(4..)), (5, -2));
//! ```

use crate::bounds::within;
use std::ops::{Add, RangeBounds, Sub};

const WIDTH: usize = 16;

#[derive(Clone, Debug)]
pub struct WideFenwick<T> {
    /// A place of level k stands for 16^k indices, and has the sum of the earlier places in its block.
    levels: Vec<Vec<[T; WIDTH]>>,
    len: usize,
}

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T>> WideFenwick<T> {
    /// n zeros. Values are integers or modints, and their type holds the sum of any range. O(n).
    pub fn new(n: usize) -> Self {
        let (mut levels, mut last) = (Vec::new(), n);
        while last > 0 {
            last /= WIDTH;
            levels.push(vec![[T::default(); WIDTH]; last + 1]);
        }
        Self { levels, len: n }
    }

    /// Adds to one value. Panics if the index is past the end. O(log n).
    #[inline]
    pub fn add(&mut self, mut index: usize, amount: T) {
        assert!(index < self.len, "the index is past the end");
        // Each window of this has zeros up to some place, and the amount after it.
        let mut steps = [amount; 2 * WIDTH];
        steps[..WIDTH].fill(T::default());
        for level in &mut self.levels {
            let amounts = &steps[WIDTH - 1 - index % WIDTH..][..WIDTH];
            index /= WIDTH;
            level[index].iter_mut().zip(amounts).for_each(|(sum, &amount)| *sum = *sum + amount);
        }
    }

    /// 0 for an empty range. Panics if it is backwards or goes past the end. O(log n).
    #[inline]
    pub fn sum(&self, range: impl RangeBounds<usize>) -> T {
        let range = within(range, self.len);
        if range.start == 0 {
            self.before(range.end)
        } else {
            self.before(range.end) - self.before(range.start)
        }
    }

    /// Zeroes all that adding at this index touches. Doing it for each index that was used resets all.
    pub(crate) fn wipe(&mut self, mut index: usize) {
        for level in &mut self.levels {
            index /= WIDTH;
            level[index] = [T::default(); WIDTH];
        }
    }

    #[inline]
    fn before(&self, mut end: usize) -> T {
        let mut sum = T::default();
        for level in &self.levels {
            sum = sum + level[end / WIDTH][end % WIDTH];
            end /= WIDTH;
        }
        sum
    }
}
