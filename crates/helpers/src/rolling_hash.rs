//! Compares pieces of sequences by a polynomial hash modulo 2^61 - 1. The base is drawn at random
//! once in each run, so no input can be prepared against it, and all hashes of a run are comparable.
//!
//! ```
//! use helpers::rolling_hash::{Hash, RollingHash};
//!
//! let text = RollingHash::new("abracadabra".bytes());
//! assert_eq!(text.hash(..4), text.hash(7..));
//! assert_eq!(text.hash(..2).then(text.hash(4..6)), Hash::of("abca".bytes()));
//! assert_eq!(text.common_prefix(0, &text, 7), 4);
//! ```

use crate::binary_search::bisect;
use crate::bounds::within;
use std::collections::hash_map::RandomState;
use std::hash::{BuildHasher, Hasher};
use std::ops::RangeBounds;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const MODULUS: u64 = (1 << 61) - 1;

fn base() -> u64 {
    static BASE: AtomicU64 = AtomicU64::new(0);
    if BASE.load(Relaxed) == 0 {
        let random = 2 + RandomState::new().build_hasher().finish() % (MODULUS - 3);
        // This fails only if another thread drew first, and then its base stands.
        let _ = BASE.compare_exchange(0, random, Relaxed, Relaxed);
    }
    BASE.load(Relaxed)
}

/// `a * b + c`, where none is above the modulus and `b` is below it.
fn multiply_add(a: u64, b: u64, c: u64) -> u64 {
    let exact = a as u128 * b as u128 + c as u128;
    let folded = (exact >> 61) as u64 + (exact as u64 & MODULUS);
    if folded >= MODULUS { folded - MODULUS } else { folded }
}

/// The hash of a sequence. It is also the monoid of joining them: a `Segtree<Hash>` follows changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hash {
    value: u64,
    /// The base to the power of the length.
    shift: u64,
}

impl Hash {
    pub const EMPTY: Self = Self { value: 0, shift: 1 };

    /// A symbol is a byte, a `char` or an unsigned number. Panics unless it is below 2^61 - 1.
    /// O(n).
    pub fn of(symbols: impl IntoIterator<Item = impl Into<u64>>) -> Self {
        symbols.into_iter().fold(Self::EMPTY, Self::then_symbol)
    }

    /// The hash of this sequence with the other one after it. O(1).
    pub fn then(self, other: Self) -> Self {
        let value = multiply_add(self.value, other.shift, other.value);
        Self { value, shift: multiply_add(self.shift, other.shift, 0) }
    }

    fn then_symbol(self, symbol: impl Into<u64>) -> Self {
        let value = symbol.into();
        assert!(value < MODULUS, "a symbol must be below 2^61 - 1");
        self.then(Self { value, shift: base() })
    }
}

impl ac_library::Monoid for Hash {
    type S = Self;

    fn identity() -> Self {
        Self::EMPTY
    }

    fn binary_operation(a: &Self, b: &Self) -> Self {
        a.then(*b)
    }
}

#[derive(Clone, Debug)]
pub struct RollingHash {
    /// The hash of the first i symbols is at index i.
    prefixes: Vec<Hash>,
}

impl RollingHash {
    /// A symbol is a byte, a `char` or an unsigned number. Panics unless it is below 2^61 - 1.
    /// O(n).
    pub fn new(symbols: impl IntoIterator<Item = impl Into<u64>>) -> Self {
        let mut prefixes = vec![Hash::EMPTY];
        for symbol in symbols {
            prefixes.push(prefixes[prefixes.len() - 1].then_symbol(symbol));
        }
        Self { prefixes }
    }

    /// Two different pieces of length n get the same hash with a chance of about n / 2^61 at most.
    /// Panics if the range is backwards or goes past the end. O(1).
    pub fn hash(&self, range: impl RangeBounds<usize>) -> Hash {
        let range = within(range, self.prefixes.len() - 1);
        let (before, through) = (self.prefixes[range.start].value, self.prefixes[range.end].value);
        let shift = self.prefixes[range.len()].shift;
        Hash { value: multiply_add(MODULUS - before, shift, through), shift }
    }

    /// How many symbols agree, from `start` here and from `other_start` in `other`. Panics if
    /// either is above its sequence's length. O(log n).
    pub fn common_prefix(&self, start: usize, other: &Self, other_start: usize) -> usize {
        let rest = |text: &Self, start: usize| within(start.., text.prefixes.len() - 1).len();
        bisect(0, rest(self, start).min(rest(other, other_start)) + 1, |length| {
            self.hash(start..start + length) == other.hash(other_start..other_start + length)
        })
    }
}
