//! Writes integers several times as fast as a buffered `writeln!`, for outputs of a million numbers.
//!
//! ```
//! use helpers::output::Output;
//!
//! let mut text = Vec::new();
//! let mut output = Output::new(&mut text); // A solution uses `Output::stdout()`.
//! output.line((2, "Yes"));
//! output.words([Some(7), None]);
//! output.lines([(1, 2), (3, 4)]);
//! drop(output);
//! assert_eq!(text, b"2 Yes\n7 -1\n1 2\n3 4\n");
//! ```

use ac_library::{DynamicModInt, Id, Modulus, StaticModInt};
use std::io::{Stdout, Write};

/// So many bytes are worth a call to the system.
const BATCH: usize = 1 << 16;

pub struct Output<W: Write = Stdout> {
    sink: W,
    text: Vec<u8>,
}

impl Output {
    /// Text is held back until the `Output` is dropped, so do not mix it with `println!` or `exit`.
    /// O(1).
    pub fn stdout() -> Self {
        Self::new(std::io::stdout())
    }
}

impl<W: Write> Output<W> {
    /// Writes to any sink, at the latest when it is dropped. O(1).
    pub fn new(sink: W) -> Self {
        Self { sink, text: Vec::new() }
    }

    /// One value on a line. Panics if the text cannot be written. O(1) for each byte.
    pub fn line(&mut self, value: impl Print) {
        self.words(Some(value));
    }

    /// Each value on a line. All are worked out first, so that their cache misses can overlap.
    /// Panics if the text cannot be written. O(1) for each byte.
    pub fn lines(&mut self, values: impl IntoIterator<Item = impl Print>) {
        for value in Vec::from_iter(values) {
            self.line(value);
        }
    }

    /// A line of values with spaces between them. Panics if the text cannot be written. O(1) for
    /// each byte.
    pub fn words(&mut self, values: impl IntoIterator<Item = impl Print>) {
        for (i, value) in values.into_iter().enumerate() {
            if i > 0 {
                self.text.push(b' ');
            }
            value.print(&mut self.text);
            if self.text.len() >= BATCH {
                self.send();
            }
        }
        self.text.push(b'\n');
    }

    fn send(&mut self) {
        let text = std::mem::replace(&mut self.text, Vec::with_capacity(BATCH + 64));
        self.sink.write_all(&text).expect("output that can be written");
    }
}

impl<W: Write> Drop for Output<W> {
    fn drop(&mut self) {
        self.send();
    }
}

/// What [`Output`] can write: integers of up to 64 bits, modints, `&str`, pairs, and `Option`s, with
/// -1 for `None`.
pub trait Print {
    fn print(&self, text: &mut Vec<u8>);
}

/// The digits of a number below 10^8, with zeros in front, one in each byte from the lowest.
#[inline]
fn eight_digits(n: u64) -> u64 {
    // Each step halves all parts at once. For parts so small, x * 5243 >> 19 is x / 100, and so on.
    let fours = (n / 10_000) | (n % 10_000) << 32;
    let hundreds = (fours * 5243) >> 19 & 0x0000_007f_0000_007f;
    let twos = hundreds | (fours - hundreds * 100) << 16;
    let tens = (twos * 103) >> 10 & 0x000f_000f_000f_000f;
    tens | (twos - tens * 10) << 8
}

fn print_digits(n: u64, text: &mut Vec<u8>) {
    let (high, low) = (n / 100_000_000, eight_digits(n % 100_000_000));
    match high {
        0 => {}
        1..=9 => text.push(b'0' + high as u8),
        _ => print_digits(high, text),
    }
    let zeros = if high > 0 { 0 } else { (low.trailing_zeros() as usize / 8).min(7) };
    text.extend_from_slice(&((low | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes());
    text.truncate(text.len() - zeros);
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Print for $integer {
            #[inline]
            fn print(&self, text: &mut Vec<u8>) {
                let value = *self as i128;
                if value < 0 {
                    text.push(b'-');
                }
                print_digits(value.unsigned_abs() as u64, text);
            }
        }
    )*};
}

integers!(u8, u32, u64, usize, i32, i64, isize);

impl<M: Modulus> Print for StaticModInt<M> {
    fn print(&self, text: &mut Vec<u8>) {
        self.val().print(text);
    }
}

impl<I: Id> Print for DynamicModInt<I> {
    fn print(&self, text: &mut Vec<u8>) {
        self.val().print(text);
    }
}

impl Print for str {
    fn print(&self, text: &mut Vec<u8>) {
        text.extend_from_slice(self.as_bytes());
    }
}

impl<T: Print + ?Sized> Print for &T {
    fn print(&self, text: &mut Vec<u8>) {
        (**self).print(text);
    }
}

impl<T: Print> Print for Option<T> {
    fn print(&self, text: &mut Vec<u8>) {
        match self {
            Some(value) => value.print(text),
            None => text.extend_from_slice(b"-1"),
        }
    }
}

impl<A: Print, B: Print> Print for (A, B) {
    fn print(&self, text: &mut Vec<u8>) {
        self.0.print(text);
        text.push(b' ');
        self.1.print(text);
    }
}
