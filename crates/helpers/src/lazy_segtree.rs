//! ac-library's lazy segment tree, ready made: add to, assign or affinely map a range, in any mix,
//! and ask for a range's sum, or for its least and greatest value.
//!
//! ```
//! use helpers::lazy_segtree::{MinMaxTree, SumTree};
//!
//! let mut heights = MinMaxTree::new([3, 1, 4, 1, 5]);
//! heights.add(1..4, 10);
//! heights.assign(..2, 7);
//! assert_eq!((heights.min(..4), heights.max(..)), (7, 14));
//! assert_eq!(heights.max_right(0, |seen| seen.max < 10), 2);
//!
//! let mut sums = SumTree::new([1, 2, 3]);
//! sums.affine(1.., 10, 1);
//! assert_eq!(sums.sum(..), 1 + 21 + 31);
//! ```

use crate::affine::{Affine, Extremes, Number, Total};
use ac_library::{LazySegtree, MapMonoid, Monoid};
use std::ops::RangeBounds;

/// For integers, floats or modints, whose type holds the sum of any range.
pub type SumTree<T> = LazyTree<Total<T>>;
/// For integers.
pub type MinMaxTree<T> = LazyTree<Extremes<T>>;

/// What the two trees share. `S` is what a node knows about its values.
pub struct LazyTree<S: MapMonoid>(LazySegtree<S>);

impl<T: Number, S> LazyTree<S>
where
    S: From<T> + Monoid<S = S> + MapMonoid<M = S, F = Affine<T>>,
{
    /// The values' type must also hold the `a` and `b` of any run of updates, taken as one. O(n).
    pub fn new(values: impl IntoIterator<Item = T>) -> Self {
        LazyTree(LazySegtree::from(Vec::from_iter(values.into_iter().map(S::from))))
    }

    /// Replaces one value. Panics if the index is past the end. O(log n).
    pub fn set(&mut self, index: usize, value: T) {
        self.0.set(index, S::from(value));
    }

    /// Adds to each value. Panics if the range is backwards or goes past the end. O(log n).
    pub fn add(&mut self, range: impl RangeBounds<usize>, amount: T) {
        self.affine(range, T::from(1), amount);
    }

    /// Replaces each value. Panics if the range is backwards or goes past the end. O(log n).
    pub fn assign(&mut self, range: impl RangeBounds<usize>, value: T) {
        self.affine(range, T::from(0), value);
    }

    /// Turns each x into `a x + b`. Panics if the range is backwards or goes past the end. O(log n).
    pub fn affine(&mut self, range: impl RangeBounds<usize>, a: T, b: T) {
        self.0.apply_range(range, Affine { a, b });
    }

    /// The greatest `end` for which `start..end` is good. A part of a good range must be good.
    /// Panics if `start` is above n, or the empty range is not good. O(log n).
    pub fn max_right(&mut self, start: usize, is_good: impl Fn(S) -> bool) -> usize {
        self.0.max_right(start, is_good)
    }

    /// The least `start` for which `start..end` is good. A part of a good range must be good.
    /// Panics if `end` is above n, or the empty range is not good. O(log n).
    pub fn min_left(&mut self, end: usize, is_good: impl Fn(S) -> bool) -> usize {
        self.0.min_left(end, is_good)
    }
}

impl<T: Number> SumTree<T> {
    /// One value. Panics if the index is past the end. O(log n).
    pub fn get(&mut self, index: usize) -> T {
        self.0.get(index).sum
    }

    /// 0 for an empty range. Panics if it is backwards or goes past the end. O(log n).
    pub fn sum(&mut self, range: impl RangeBounds<usize>) -> T {
        self.0.prod(range).sum
    }
}

impl<T: Number + Ord> MinMaxTree<T>
where
    Extremes<T>: Monoid<S = Extremes<T>>,
{
    /// One value. Panics if the index is past the end. O(log n).
    pub fn get(&mut self, index: usize) -> T {
        self.0.get(index).min
    }

    /// `T::MAX` for an empty range. Panics if it is backwards or goes past the end. O(log n).
    pub fn min(&mut self, range: impl RangeBounds<usize>) -> T {
        self.0.prod(range).min
    }

    /// `T::MIN` for an empty range. Panics if it is backwards or goes past the end. O(log n).
    pub fn max(&mut self, range: impl RangeBounds<usize>) -> T {
        self.0.prod(range).max
    }
}
