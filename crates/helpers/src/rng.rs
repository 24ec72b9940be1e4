//! A quick random generator for heuristics (SplitMix64). A seed gives the same numbers on every
//! machine. It is not for secrets.
//!
//! ```
//! use helpers::rng::Rng;
//!
//! let (mut rng, mut order) = (Rng::new(1), [0, 1, 2, 3]);
//! rng.shuffle(&mut order);
//! assert!(order[rng.below(4)] < 4 && (-5..5).contains(&rng.range(-5..5)) && rng.unit() < 1.0);
//! ```

use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Rng {
    state: u64,
}

impl Rng {
    /// Any seed will do, 0 too. O(1).
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// 64 random bits. O(1).
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// An index in `0..n`. Each has a chance within 2^-64 of 1 / n. Panics if n is 0. O(1).
    #[inline]
    pub fn below(&mut self, n: usize) -> usize {
        self.scaled(n as u64) as usize
    }

    /// A number of the range, as evenly as [`below`](Self::below). Panics if it is empty. O(1).
    #[inline]
    pub fn range(&mut self, range: Range<i64>) -> i64 {
        let count = range.end.max(range.start).abs_diff(range.start);
        range.start.wrapping_add(self.scaled(count) as i64)
    }

    /// A float in `0.0..1.0`. O(1).
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Puts the items in a random order. O(n).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in 1..items.len() {
            items.swap(i, self.below(i + 1));
        }
    }

    #[inline]
    fn scaled(&mut self, count: u64) -> u64 {
        assert!(count > 0, "there is nothing to choose from");
        ((self.bits() as u128 * count as u128) >> 64) as u64
    }
}
