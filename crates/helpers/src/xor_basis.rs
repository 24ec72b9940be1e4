//! The *span* of some `u64`s: all that can be made by XOR of any of them, 0 too.
//!
//! ```
//! use helpers::xor_basis::XorBasis;
//!
//! let mut span = XorBasis::new();
//! assert!(span.insert(0b110) && span.insert(0b011) && !span.insert(0b101));
//! assert_eq!((span.max_xor(0), span.min_xor(0b111), span.nth(2)), (0b110, 0b001, Some(0b101)));
//! ```

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct XorBasis {
    /// Ascending. No other has the highest bit of any of them.
    vectors: Vec<u64>,
}

impl XorBasis {
    /// The span that holds only 0. O(1).
    pub fn new() -> Self {
        Self::default()
    }

    /// A basis, ascending, which is the same for equal spans. The span has 2^len members. O(1).
    pub fn vectors(&self) -> &[u64] {
        &self.vectors
    }

    /// Adds a number, and says whether the span grew. O(bits).
    pub fn insert(&mut self, x: u64) -> bool {
        let new = self.min_xor(x);
        if new == 0 {
            return false;
        }
        self.vectors.iter_mut().for_each(|vector| *vector = (*vector ^ new).min(*vector));
        self.vectors.insert(self.vectors.partition_point(|&vector| vector < new), new);
        true
    }

    /// Whether the span has this number. O(bits).
    pub fn contains(&self, x: u64) -> bool {
        self.min_xor(x) == 0
    }

    /// The least `member ^ mask`. O(bits).
    pub fn min_xor(&self, mask: u64) -> u64 {
        self.vectors.iter().fold(mask, |least, vector| least.min(least ^ vector))
    }

    /// The greatest `member ^ mask`. O(bits).
    pub fn max_xor(&self, mask: u64) -> u64 {
        !self.min_xor(!mask)
    }

    /// The member that has `rank` members below it, if there are enough. O(bits).
    pub fn nth(&self, mut rank: u64) -> Option<u64> {
        let mut member = 0;
        for vector in &self.vectors {
            member ^= vector * (rank % 2);
            rank /= 2;
        }
        if rank == 0 { Some(member) } else { None }
    }
}
