//! The product of any range of a fixed sequence, in one operation of an ac-library monoid.
//!
//! ```
//! use ac_library::{Additive, Min};
//! use helpers::sparse_table::SparseTable;
//!
//! assert_eq!(SparseTable::<Min<u32>>::new(&[3, 1, 4, 2]).prod(2..), 2);
//! assert_eq!(SparseTable::<Additive<u32>>::new(&[3, 1, 4, 2]).prod(0..=2), 8);
//! ```

use crate::bounds::within;
use ac_library::Monoid;
use std::ops::RangeBounds;

pub struct SparseTable<M: Monoid> {
    /// Level k is cut into blocks of 2^(k + 1). An entry is the product from its own place to the
    /// middle of its block, so level 0 is the sequence itself.
    levels: Vec<Vec<M::S>>,
}

impl<M: Monoid> SparseTable<M> {
    /// Any monoid will do: the two parts of an answer do not overlap, and keep their order.
    /// O(n log n) time and memory.
    pub fn new(values: &[M::S]) -> Self {
        let mut levels = vec![values.to_vec()];
        while 1 << levels.len() < values.len() {
            let (half, mut level) = (1 << levels.len(), values.to_vec());
            for block in level.chunks_mut(2 * half).filter(|block| block.len() > half) {
                for i in (1..half).rev() {
                    block[i - 1] = M::binary_operation(&block[i - 1], &block[i]);
                }
                for i in half + 1..block.len() {
                    block[i] = M::binary_operation(&block[i - 1], &block[i]);
                }
            }
            levels.push(level);
        }
        Self { levels }
    }

    /// The identity for an empty range. Panics if it is backwards or goes past the end. O(1).
    pub fn prod(&self, range: impl RangeBounds<usize>) -> M::S {
        let range = within(range, self.levels[0].len());
        match range.len() {
            0 => M::identity(),
            1 => self.levels[0][range.start].clone(),
            _ => {
                // The highest bit in which the ends differ gives the level with a middle between them.
                let (first, last) = (range.start, range.end - 1);
                let level =
                    &self.levels[(usize::BITS - 1 - (first ^ last).leading_zeros()) as usize];
                M::binary_operation(&level[first], &level[last])
            }
        }
    }
}
