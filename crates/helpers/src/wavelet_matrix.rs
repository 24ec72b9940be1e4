//! The k-th least value in any range of a fixed sequence, and how many there lie below a bound.
//!
//! ```
//! use helpers::wavelet_matrix::WaveletMatrix;
//!
//! let values = WaveletMatrix::new(&[10, 40, -5, 10, 30]);
//! assert_eq!((values.nth(1..4, 0), values.nth(.., 3)), (Some(&-5), Some(&30)));
//! assert_eq!((values.count_below(1.., &30), values.count(.., &10)), (2, 2));
//! ```

use crate::bounds::within;
use std::ops::{Range, RangeBounds};

/// One bit of 32 neighbouring codes.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    bits: u32,
    ones_before: u32,
}

/// One bit of each code. The next level has those with a 0 here first, and otherwise the same order.
#[derive(Clone, Debug)]
struct Level {
    blocks: Vec<Block>,
    zeros: usize,
}

impl Level {
    /// Where the range's codes with a 0 are in the next level, and where those with a 1 are.
    #[inline]
    fn split(&self, range: &Range<usize>) -> [Range<usize>; 2] {
        let ones_before = |index: usize| {
            let block = self.blocks[index / 32];
            (block.ones_before + (block.bits & ((1 << (index % 32)) - 1)).count_ones()) as usize
        };
        let (before, through) = (ones_before(range.start), ones_before(range.end));
        [range.start - before..range.end - through, self.zeros + before..self.zeros + through]
    }
}

#[derive(Clone, Debug)]
pub struct WaveletMatrix<T> {
    /// The distinct values, ascending. A value's *code* is its index here.
    distinct: Vec<T>,
    /// From the highest bit down.
    levels: Vec<Level>,
    len: usize,
}

impl<T: Ord + Clone> WaveletMatrix<T> {
    /// There are fewer than 2^32 values. O(n log n) time, and O(n) words.
    pub fn new(values: &[T]) -> Self {
        let len = values.len();
        let mut sorted = Vec::from_iter(values.iter().cloned().zip(0u32..));
        sorted.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let (mut distinct, mut codes) = (Vec::new(), vec![0; len]);
        for (value, index) in sorted {
            if distinct.last() != Some(&value) {
                distinct.push(value);
            }
            codes[index as usize] = distinct.len() as u32 - 1;
        }

        let (mut levels, mut next) = (Vec::new(), vec![0; len]);
        for bit in (0..usize::BITS - distinct.len().leading_zeros()).rev() {
            let zeros = codes.iter().filter(|&&code| code >> bit & 1 == 0).count();
            let (mut blocks, mut ones) = (vec![Block::default(); len / 32 + 1], 0);
            for (b, block) in blocks.iter_mut().enumerate() {
                block.ones_before = ones as u32;
                for (i, &code) in codes[32 * b..].iter().take(32).enumerate() {
                    let digit = code >> bit & 1;
                    block.bits |= digit << i;
                    next[[32 * b + i - ones, zeros + ones][digit as usize]] = code;
                    ones += digit as usize;
                }
            }
            std::mem::swap(&mut codes, &mut next);
            levels.push(Level { blocks, zeros });
        }
        Self { distinct, levels, len }
    }

    /// The value that has `rank` before it when the range is sorted, if the range is long enough.
    /// Panics if the range is backwards or goes past the end. O(log n).
    pub fn nth(&self, range: impl RangeBounds<usize>, mut rank: usize) -> Option<&T> {
        let (mut range, mut code) = (within(range, self.len), 0);
        if rank >= range.len() {
            return None;
        }
        for level in &self.levels {
            let parts = level.split(&range);
            let zeros = parts[0].end - parts[0].start;
            let digit = (rank >= zeros) as usize;
            rank -= digit * zeros;
            code = 2 * code + digit;
            range = parts[digit].clone();
        }
        Some(&self.distinct[code])
    }

    /// How many values of the range are less than this one. Panics if the range is backwards or goes
    /// past the end. O(log n).
    pub fn count_below(&self, range: impl RangeBounds<usize>, value: &T) -> usize {
        self.codes_below(within(range, self.len), self.distinct.partition_point(|x| x < value))
    }

    /// How many values of the range are at most this one. Panics if the range is backwards or goes
    /// past the end. O(log n).
    pub fn count_up_to(&self, range: impl RangeBounds<usize>, value: &T) -> usize {
        self.codes_below(within(range, self.len), self.distinct.partition_point(|x| x <= value))
    }

    /// How often a value occurs in the range. Panics if the range is backwards or goes past the end.
    /// O(log n).
    pub fn count(&self, range: impl RangeBounds<usize>, value: &T) -> usize {
        let range = within(range, self.len);
        self.count_up_to(range.clone(), value) - self.count_below(range, value)
    }

    fn codes_below(&self, mut range: Range<usize>, code: usize) -> usize {
        let mut count = 0;
        for (level, bit) in self.levels.iter().zip((0..self.levels.len()).rev()) {
            let (parts, digit) = (level.split(&range), code >> bit & 1);
            count += digit * parts[0].len();
            range = parts[digit].clone();
        }
        count
    }
}
