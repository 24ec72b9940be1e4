//! Longest strictly increasing subsequences. To allow equal values, pair each with its index. For
//! decreasing ones, wrap each in `Reverse`.
//!
//! ```
//! use helpers::increasing::{increasing_lengths, longest_increasing};
//!
//! assert_eq!(increasing_lengths(&[3, 1, 4, 1, 5]), [1, 1, 2, 1, 3]);
//! assert_eq!(longest_increasing(&[3, 1, 4, 1, 5]), [1, 2, 4]);
//! ```

/// For each index, the length of the longest increasing subsequence that ends there. O(n log n).
pub fn increasing_lengths<T: Ord + Clone>(values: &[T]) -> Vec<usize> {
    // The least value that ends a subsequence of each length.
    let mut ends: Vec<T> = Vec::new();
    let mut lengths = Vec::with_capacity(values.len());
    for value in values {
        if ends.last().map_or(true, |last| last < value) {
            ends.push(value.clone());
            lengths.push(ends.len());
        } else {
            let shorter = ends.partition_point(|end| end < value);
            ends[shorter] = value.clone();
            lengths.push(shorter + 1);
        }
    }
    lengths
}

/// The indices of a longest increasing subsequence, ascending. O(n log n).
pub fn longest_increasing<T: Ord + Clone>(values: &[T]) -> Vec<usize> {
    let lengths = increasing_lengths(values);
    let mut missing = lengths.iter().copied().max().unwrap_or(0);
    let mut indices = vec![0; missing];
    // Of the earlier indices that have one length, the last has the least value.
    for (i, &length) in lengths.iter().enumerate().rev() {
        if length == missing {
            missing -= 1;
            indices[missing] = i;
        }
    }
    indices
}
