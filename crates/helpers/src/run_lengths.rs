//! Run-length encoding.
//!
//! ```
//! use helpers::run_lengths::run_lengths;
//!
//! assert_eq!(run_lengths("aabccc".chars()), [('a', 2), ('b', 1), ('c', 3)]);
//! ```

/// The first item and the length of each longest run of equal neighbours. O(n).
pub fn run_lengths<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let mut runs: Vec<(T, usize)> = Vec::new();
    for item in items {
        match runs.last_mut() {
            Some((last, length)) if *last == item => *length += 1,
            _ => runs.push((item, 1)),
        }
    }
    runs
}
