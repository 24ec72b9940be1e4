//! The sum of any range of a fixed sequence, or of any rectangle of a fixed grid.
//!
//! ```
//! use helpers::prefix_sums::{PrefixSums, PrefixSums2d};
//!
//! assert_eq!(PrefixSums::new([3, 1, 4, 1]).sum(1..=2), 5);
//! let grid = [[1, 2, 3], [4, 5, 6]];
//! assert_eq!(PrefixSums2d::new(2, 3, |row, column| grid[row][column]).sum(.., 1..3), 16);
//! ```

use crate::bounds::within;
use std::ops::{Add, RangeBounds, Sub};

#[derive(Clone, Debug)]
pub struct PrefixSums<T> {
    /// The sum of the first i values is at index i.
    sums: Vec<T>,
}

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T>> PrefixSums<T> {
    /// Values are integers, floats or modints, and their type holds the sum of any range. O(n).
    pub fn new(values: impl IntoIterator<Item = T>) -> Self {
        let mut sums = vec![T::default()];
        for value in values {
            sums.push(sums[sums.len() - 1] + value);
        }
        Self { sums }
    }

    /// 0 for an empty range. Panics if it is backwards or goes past the end. O(1).
    pub fn sum(&self, range: impl RangeBounds<usize>) -> T {
        let range = within(range, self.sums.len() - 1);
        self.sums[range.end] - self.sums[range.start]
    }
}

#[derive(Clone, Debug)]
pub struct PrefixSums2d<T> {
    /// The first i rows, added up column by column, are at index i.
    tops: Vec<PrefixSums<T>>,
}

impl<T: Copy + Default + Add<Output = T> + Sub<Output = T>> PrefixSums2d<T> {
    /// `value` takes a row and a column. Its type holds the sum of any rectangle.
    /// O(height * width).
    pub fn new(height: usize, width: usize, mut value: impl FnMut(usize, usize) -> T) -> Self {
        let mut columns = vec![T::default(); width];
        let mut tops = vec![PrefixSums::new(columns.iter().copied())];
        for row in 0..height {
            for (column, sum) in columns.iter_mut().enumerate() {
                *sum = *sum + value(row, column);
            }
            tops.push(PrefixSums::new(columns.iter().copied()));
        }
        Self { tops }
    }

    /// 0 for an empty rectangle. Panics if a range is backwards or goes past the end. O(1).
    pub fn sum(&self, rows: impl RangeBounds<usize>, columns: impl RangeBounds<usize>) -> T {
        let rows = within(rows, self.tops.len() - 1);
        let columns = (columns.start_bound(), columns.end_bound());
        self.tops[rows.end].sum(columns) - self.tops[rows.start].sum(columns)
    }
}
