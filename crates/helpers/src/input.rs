//! Reads integers several times as fast as `proconio::input!`, for inputs of a million numbers.
//!
//! ```
//! use helpers::input::Input;
//!
//! let mut input = Input::new("2\n0 -5\n1 7\nend".as_bytes()); // A solution uses `Input::stdin()`.
//! let n = input.read();
//! let points: Vec<(usize, i64)> = input.vec(n);
//! assert_eq!(points, [(0, -5), (1, 7)]);
//! assert_eq!(input.word(), b"end");
//! assert!(input.is_empty());
//! ```

use ac_library::{DynamicModInt, Id, Modulus, StaticModInt};
use std::io::Read;

/// Digits are taken a `u64` at a time.
const WORD: usize = 8;
const POWERS_OF_TEN: [u64; WORD + 1] =
    [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

const EXPECTED: &str = "expected an integer that fits its type";
/// Standard input is read in pieces of so many bytes. Fresh memory for all of it would cost about as
/// much as parsing it.
const PIECE: usize = 1 << 16;

pub struct Input {
    /// Some of the text and then a word of spaces, so that a word can be taken from anywhere in it.
    bytes: Vec<u8>,
    at: usize,
    /// While there is more text, the last word here may be cut short. This is where it starts.
    whole: usize,
    more: Option<Box<dyn Read + Send + Sync>>,
}

impl Input {
    /// It waits for more input than it needs, so it suits no interactive task, and does not mix with
    /// `input!`. Panics if the input cannot be read. O(1) for each byte.
    pub fn stdin() -> Self {
        Self::in_pieces(Box::new(std::io::stdin()))
    }

    /// Takes all of the source at once. Panics if it cannot be read. O(1) for each byte.
    pub fn new(mut source: impl Read) -> Self {
        let mut bytes = Vec::new();
        let whole = source.read_to_end(&mut bytes).expect("input that can be read");
        bytes.extend([b' '; WORD]);
        Self { bytes, at: 0, whole, more: None }
    }

    fn in_pieces(source: Box<dyn Read + Send + Sync>) -> Self {
        let mut input = Self { bytes: vec![b' '; WORD], at: 0, whole: 0, more: Some(source) };
        // From here on a word is held back as long as there is more, so `is_empty` need not read.
        while input.more.is_some() && input.is_empty() {
            input.read_piece();
        }
        input
    }

    /// An integer of up to 64 bits, a modint, or a tuple of those. Panics if the next word is missing,
    /// is not an integer, or does not fit its type. O(1) for each byte.
    #[inline(always)]
    pub fn read<T: Parse>(&mut self) -> T {
        T::parse(self)
    }

    /// So many values, each as by [`read`](Self::read), with its panics. O(1) for each byte.
    pub fn vec<T: Parse>(&mut self, length: usize) -> Vec<T> {
        (0..length).map(|_| self.read()).collect()
    }

    /// The bytes up to the next white space. Panics if no word is left. O(1) for each byte.
    pub fn word(&mut self) -> &[u8] {
        self.find_word();
        let start = self.at;
        // With no early exit, the test of a whole block is vectorised.
        let is_inside = |block: &&[u8]| block.iter().fold(true, |all, &byte| all & (byte > b' '));
        self.at += 32 * self.bytes[start..].chunks_exact(32).take_while(is_inside).count();
        while self.bytes[self.at] > b' ' {
            self.at += 1;
        }
        &self.bytes[start..self.at]
    }

    /// Whether only white space is left. O(1) for each byte of that.
    pub fn is_empty(&self) -> bool {
        self.bytes[self.at..].iter().all(|&byte| byte <= b' ')
    }

    /// Moves to the start of a word that is here in full.
    #[inline(always)]
    fn find_word(&mut self) {
        while self.at >= self.whole || self.bytes[self.at] <= b' ' {
            if self.at < self.whole {
                self.at += 1;
            } else {
                self.read_piece();
            }
        }
    }

    #[cold]
    fn read_piece(&mut self) {
        let source = self.more.as_mut().expect("more input");
        self.bytes.truncate(self.bytes.len() - WORD);
        self.bytes.drain(..self.whole);
        let wanted = PIECE.max(self.bytes.len());
        let read = source.take(wanted as u64).read_to_end(&mut self.bytes);
        if read.expect("input that can be read") < wanted {
            self.more = None;
            self.whole = self.bytes.len();
        } else {
            let last = self.bytes.iter().rposition(|&byte| byte > b' ').unwrap_or(0);
            self.whole =
                self.bytes[..last].iter().rposition(|&byte| byte <= b' ').map_or(0, |i| i + 1);
        }
        self.bytes.extend([b' '; WORD]);
        self.at = 0;
    }

    /// For types whose values are seldom negative. Not waiting for the sign makes it quicker.
    #[inline(always)]
    fn unsigned(&mut self) -> Option<u64> {
        self.find_word();
        if self.bytes[self.at] == b'-' { None } else { Some(self.digits()) }
    }

    #[inline]
    fn signed(&mut self) -> i128 {
        self.find_word();
        let is_negative = self.bytes[self.at] == b'-';
        self.at += is_negative as usize;
        let size = self.digits() as i128;
        if is_negative { -size } else { size }
    }

    /// Takes the rest of a word of the text, which must be a `u64`.
    #[inline(always)]
    fn digits(&mut self) -> u64 {
        let (mut value, mut count) = leading_digits(&self.bytes[self.at..]);
        assert!(count > 0, "{}", EXPECTED);
        let mut end = self.at + count;
        while count == WORD {
            let more = leading_digits(&self.bytes[end..]);
            count = more.1;
            let shifted = value.checked_mul(POWERS_OF_TEN[count]);
            value = shifted.and_then(|shifted| shifted.checked_add(more.0)).expect(EXPECTED);
            end += count;
        }
        assert!(self.bytes[end] <= b' ', "{}", EXPECTED);
        self.at = end + 1;
        value
    }
}

/// The value of the digits that start the first word of these bytes, and how many they are.
#[inline(always)]
fn leading_digits(bytes: &[u8]) -> (u64, usize) {
    // Each digit's byte becomes its value. Any other byte is left above 9.
    let word =
        u64::from_le_bytes(bytes[..WORD].try_into().expect("8 bytes")) ^ 0x3030_3030_3030_3030;
    let others = (word | word.wrapping_add(0x0606_0606_0606_0606)) & 0xf0f0_f0f0_f0f0_f0f0;
    // With zeros in front, neighbours are joined into 2 digits, then 4, then 8.
    let join = |ones: u64| {
        let twos = ones.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
        let fours = twos.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
        fours.wrapping_mul(10_000 << 32 | 1) >> 32
    };
    if others == 0 {
        return (join(word), WORD);
    }
    let count = others.trailing_zeros() as usize / 8;
    (join(word << 8 << (56 - 8 * count)), count)
}

/// What [`Input`] can read.
pub trait Parse {
    fn parse(input: &mut Input) -> Self;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Parse for $integer {
            #[inline]
            fn parse(input: &mut Input) -> Self {
                let unsigned = if Self::MIN == 0 { input.unsigned() } else { None };
                Self::try_from(unsigned.map_or_else(|| input.signed(), i128::from)).expect(EXPECTED)
            }
        }
    )*};
}

integers!(u8, u32, u64, usize, i32, i64, isize);

impl<M: Modulus> Parse for StaticModInt<M> {
    #[inline]
    fn parse(input: &mut Input) -> Self {
        input.unsigned().map_or_else(|| Self::new(input.read::<i64>()), Self::new)
    }
}

impl<I: Id> Parse for DynamicModInt<I> {
    fn parse(input: &mut Input) -> Self {
        Self::new(input.read::<i64>())
    }
}

macro_rules! tuples {
    ($(($($part:ident),*))*) => {$(
        impl<$($part: Parse),*> Parse for ($($part),*) {
            fn parse(input: &mut Input) -> Self {
                ($($part::parse(input)),*)
            }
        }
    )*};
}

tuples!((A, B)(A, B, C)(A, B, C, D));

#[cfg(test)]
mod tests {
    use super::Input;

    #[test]
    fn pieces_may_end_anywhere() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..10 {
            let (mut text, mut words) = (" ".repeat(rng.usize(..200_000)), Vec::new());
            for _ in 0..20_000 {
                let [zeros, spaces] =
                    [0; 2].map(|_| if rng.u16(..9999) == 0 { 150_000 } else { 1 });
                words.push("0".repeat(zeros) + &(rng.u64(..) >> rng.u32(..64)).to_string());
                text += &(words[words.len() - 1].clone() + &"\n".repeat(spaces));
            }
            text.truncate(text.len() - rng.usize(..2));
            let mut input = Input::in_pieces(Box::new(std::io::Cursor::new(text)));
            for word in words {
                assert!(!input.is_empty());
                if rng.bool() {
                    assert_eq!(input.word(), word.as_bytes());
                } else {
                    assert_eq!(Ok(input.read::<u64>()), word.parse());
                }
            }
            assert!(input.is_empty());
        }
    }
}
