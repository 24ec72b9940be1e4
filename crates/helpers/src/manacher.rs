//! The longest palindrome around each centre of a sequence (Manacher).
//!
//! ```
//! use helpers::manacher::Palindromes;
//!
//! let palindromes = Palindromes::new(b"abaa");
//! assert_eq!(palindromes.lengths().collect::<Vec<_>>(), [1, 0, 3, 0, 1, 2, 1]);
//! assert!(palindromes.contains(..3) && !palindromes.contains(1..));
//! ```

use crate::bounds::within;
use std::ops::RangeBounds;

#[derive(Clone, Debug)]
pub struct Palindromes {
    /// By centre. That of `start..end` is `start + end - 1`.
    lengths: Vec<u32>,
}

impl Palindromes {
    /// There are fewer than 2^32 items. O(n).
    pub fn new<T: PartialEq>(items: &[T]) -> Self {
        let mut lengths = vec![0; (2 * items.len()).saturating_sub(1)];
        // The palindrome that ends farthest to the right.
        let (mut far_centre, mut far_end) = (0, 0);
        for centre in 0..lengths.len() {
            let mut end = centre / 2 + 1;
            if end < far_end {
                // Within that palindrome, this one mirrors an earlier one.
                let mirrored = lengths[2 * far_centre - centre] as usize;
                end = far_end.min((centre + 1 + mirrored) / 2);
            }
            while end < items.len() && end <= centre && items[centre - end] == items[end] {
                end += 1;
            }
            lengths[centre] = (2 * end - centre - 1) as u32;
            if end > far_end {
                (far_centre, far_end) = (centre, end);
            }
        }
        Self { lengths }
    }

    /// The longest length around each of the 2n - 1 centres: item 0, the gap after it, item 1, and so
    /// on. O(1) for each.
    pub fn lengths(&self) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.lengths.iter().map(|&length| length as usize)
    }

    /// Whether a range is a palindrome, which an empty one is. Panics if it is backwards or goes past
    /// the end. O(1).
    pub fn contains(&self, range: impl RangeBounds<usize>) -> bool {
        let range = within(range, (self.lengths.len() + 1) / 2);
        range.is_empty() || self.lengths[range.start + range.end - 1] as usize >= range.len()
    }
}
