//! Mo's order: answers many ranges by moving the two ends of one window, an index at a time.
//!
//! ```
//! use helpers::mo::{Step, visit_ranges};
//!
//! // The number of equal pairs in each range.
//! let (colours, mut counts, mut pairs, mut answers) = ([0, 1, 0, 0], [0; 2], 0, [0; 2]);
//! visit_ranges(&[0..4, 1..3], |step| match step {
//!     Step::Add(i, _) => {
//!         pairs += counts[colours[i]];
//!         counts[colours[i]] += 1;
//!     }
//!     Step::Remove(i, _) => {
//!         counts[colours[i]] -= 1;
//!         pairs -= counts[colours[i]];
//!     }
//!     Step::Answer(query) => answers[query] = pairs,
//! });
//! assert_eq!(answers, [3, 0]);
//! ```

use std::ops::Range;

/// The end of the window that moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Front,
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// This index comes into the window.
    Add(usize, End),
    /// This index leaves the window.
    Remove(usize, End),
    /// The window is now the range that has this index.
    Answer(usize),
}

/// The indices of q ranges within `0..n`, in an order in which their ends move O(n sqrt q) in all.
/// Panics if a range is backwards. O(q log q).
pub fn mo_order(ranges: &[Range<usize>]) -> Vec<usize> {
    assert!(ranges.iter().all(|range| range.start <= range.end), "a range is backwards");
    let n = ranges.iter().map(|range| range.end).max().unwrap_or(0);
    let width = 1 + (1.2 * n as f64 / (ranges.len() as f64 + 1.0).sqrt()) as usize;
    // The starts are cut into strips. The end goes up in one strip and comes down in the next.
    let mut order = Vec::from_iter(0..ranges.len());
    order.sort_by_cached_key(|&query| {
        let (strip, end) = (ranges[query].start / width, ranges[query].end);
        (strip, if strip % 2 == 0 { end } else { n - end })
    });
    order
}

/// Takes a window from `0..0` to each range once. Panics if a range is backwards. O(n sqrt q) steps.
pub fn visit_ranges(ranges: &[Range<usize>], mut visit: impl FnMut(Step)) {
    let mut window = 0..0;
    for query in mo_order(ranges) {
        // Growing comes before shrinking, so that the ends never cross.
        let next = ranges[query].clone();
        (next.start..window.start).rev().for_each(|i| visit(Step::Add(i, End::Front)));
        (window.end..next.end).for_each(|i| visit(Step::Add(i, End::Back)));
        (window.start..next.start).for_each(|i| visit(Step::Remove(i, End::Front)));
        (next.end..window.end).rev().for_each(|i| visit(Step::Remove(i, End::Back)));
        visit(Step::Answer(query));
        window = next;
    }
}
