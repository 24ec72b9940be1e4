//! A row of bits whose length is chosen at run time, with shifts. `&=`, `|=`, `^=`, `<<=` and `>>=`
//! take O(n / 64). The first three panic if the lengths differ, and shifts drop the bits that leave.
//!
//! ```
//! use helpers::bit_set::BitSet;
//!
//! // The sums of subsets that are below 10.
//! let mut sums = BitSet::from_fn(10, |sum| sum == 0);
//! for weight in [3, 5, 6] {
//!     sums |= &(&sums << weight);
//! }
//! assert_eq!(sums.ones().collect::<Vec<_>>(), [0, 3, 5, 6, 8, 9]);
//! assert_eq!(&sums >> 5, BitSet::from_digits(b"1101100000"));
//! ```

use crate::output::Print;
use std::ops::{BitAndAssign, BitOrAssign, BitXorAssign, Shl, ShlAssign, Shr, ShrAssign};

/// A 1 in each of eight bytes.
const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// [`Output`](crate::output::Output) writes it as digits, bit 0 first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BitSet {
    /// The bits past `len` are zeros.
    pub(crate) words: Vec<u64>,
    len: usize,
}

/// Gathers the lowest bit of each of 64 bytes.
#[inline]
fn pack(bytes: &[u8; 64]) -> u64 {
    // The product has the bit of byte i at place 56 + i, and no other term reaches that high.
    bytes.chunks_exact(8).rfold(0, |word, eight| {
        let eight = u64::from_le_bytes(eight.try_into().expect("8 bytes")) & EACH_BYTE;
        word << 8 | eight.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}

pub(crate) fn words_from_fn(len: usize, mut bit: impl FnMut(usize) -> bool) -> Vec<u64> {
    let word = |start: usize| {
        let mut bytes = [0; 64];
        for (i, byte) in bytes[..64.min(len - start)].iter_mut().enumerate() {
            *byte = bit(start + i) as u8;
        }
        pack(&bytes)
    };
    (0..len).step_by(64).map(word).collect()
}

impl BitSet {
    /// n zeros. O(n / 64).
    pub fn new(n: usize) -> Self {
        Self { words: vec![0; (n + 63) / 64], len: n }
    }

    /// n bits, each from its index. O(n).
    pub fn from_fn(n: usize, bit: impl FnMut(usize) -> bool) -> Self {
        Self { words: words_from_fn(n, bit), len: n }
    }

    /// From the characters 0 and 1, bit 0 first. Panics on any other. O(n).
    pub fn from_digits(digits: &[u8]) -> Self {
        let others = digits.iter().fold(0, |others, digit| others | (digit ^ b'0'));
        assert!(others <= 1, "a digit is neither 0 nor 1");
        Self::from_fn(digits.len(), |i| digits[i] == b'1')
    }

    /// The number of bits, zeros too. O(1).
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the length is 0. O(1).
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// One bit. Panics if the index is past the end. O(1).
    #[inline]
    pub fn get(&self, index: usize) -> bool {
        assert!(index < self.len, "the index is past the end");
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    /// Replaces one bit. Panics if the index is past the end. O(1).
    #[inline]
    pub fn set(&mut self, index: usize, bit: bool) {
        self.words[index / 64] ^= ((self.get(index) != bit) as u64) << (index % 64);
    }

    /// How many bits are ones. O(n / 64).
    pub fn count_ones(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The first index from `start` on that has a one. `start` may be any number. O(n / 64).
    #[inline]
    pub fn first_from(&self, start: usize) -> Option<usize> {
        let (mut at, mut word) = (start / 64, self.words.get(start / 64)? & !0 << (start % 64));
        while word == 0 {
            at += 1;
            word = *self.words.get(at)?;
        }
        Some(64 * at + word.trailing_zeros() as usize)
    }

    /// The indices of the ones, ascending. O(n / 64) in all, and O(1) for each.
    pub fn ones(&self) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(self.first_from(0), move |&index| self.first_from(index + 1))
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator<&BitSet> for BitSet {
            fn $method(&mut self, other: &BitSet) {
                assert!(self.len == other.len, "the lengths differ");
                self.words.iter_mut().zip(&other.words).for_each(|(a, b)| $operator::$method(a, *b));
            }
        }
    )*};
}

word_by_word!(BitAndAssign bitand_assign, BitOrAssign bitor_assign, BitXorAssign bitxor_assign);

impl Shl<usize> for &BitSet {
    type Output = BitSet;

    /// Bit i goes to `i + by`.
    fn shl(self, by: usize) -> BitSet {
        let (mut shifted, bits) = (BitSet::new(self.len), by % 64);
        if by < self.len {
            shifted.words[by / 64] = self.words[0] << bits;
            for (word, pair) in shifted.words[by / 64 + 1..].iter_mut().zip(self.words.windows(2)) {
                *word = pair[1] << bits | pair[0] >> 1 >> (63 - bits);
            }
            shifted.words[(self.len - 1) / 64] &= !0 >> (63 - (self.len - 1) % 64);
        }
        shifted
    }
}

impl Shr<usize> for &BitSet {
    type Output = BitSet;

    /// Bit i goes to `i - by`.
    fn shr(self, by: usize) -> BitSet {
        let (mut shifted, bits) = (BitSet::new(self.len), by % 64);
        if by < self.len {
            let kept = &self.words[by / 64..];
            for (word, pair) in shifted.words.iter_mut().zip(kept.windows(2)) {
                *word = pair[0] >> bits | pair[1] << 1 << (63 - bits);
            }
            shifted.words[kept.len() - 1] = kept[kept.len() - 1] >> bits;
        }
        shifted
    }
}

impl ShlAssign<usize> for BitSet {
    fn shl_assign(&mut self, by: usize) {
        *self = &*self << by;
    }
}

impl ShrAssign<usize> for BitSet {
    fn shr_assign(&mut self, by: usize) {
        *self = &*self >> by;
    }
}

impl Print for BitSet {
    fn print(&self, text: &mut Vec<u8>) {
        let end = text.len() + self.len;
        for byte in self.words.iter().flat_map(|word| word.to_le_bytes()) {
            // Byte i keeps bit i of its copy, and adding 127 carries that to its top.
            let spread = (byte as u64 * EACH_BYTE) & 0x8040_2010_0804_0201;
            let digits = (spread + 127 * EACH_BYTE) >> 7 & EACH_BYTE | (b'0' as u64 * EACH_BYTE);
            text.extend_from_slice(&digits.to_le_bytes());
        }
        text.truncate(end);
    }
}
