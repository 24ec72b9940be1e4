//! Binary search on a predicate, over any integer type or `f64`, upwards or downwards.
//!
//! ```
//! use helpers::binary_search::bisect;
//!
//! assert_eq!(bisect(0, 100, |x| x * x <= 50), 7);
//! assert_eq!(bisect(100, 0, |x| x * x > 50), 8);
//! assert!((bisect(0.0, 2.0, |x| x * x <= 2.0) - 2f64.sqrt()).abs() < 1e-15);
//! ```

/// The last value on the way from `good` to `bad` for which the predicate holds, or else `good`. It
/// must hold up to some point and not after it. It is never asked about those two, so they may lie
/// just outside what it can take. Neither is NaN. No midpoint overflows. O(log |good - bad|) calls
/// of the predicate, and at most 64 for `f64`.
pub fn bisect<T: Halfway>(mut good: T, mut bad: T, mut is_good: impl FnMut(T) -> bool) -> T {
    while let Some(middle) = good.halfway(bad) {
        if is_good(middle) { good = middle } else { bad = middle }
    }
    good
}

pub trait Halfway: Copy {
    /// The middle one of the values that lie strictly between these two, if any do.
    fn halfway(self, other: Self) -> Option<Self>;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Halfway for $integer {
            #[inline]
            fn halfway(self, other: Self) -> Option<Self> {
                let middle = (self & other) + ((self ^ other) >> 1);
                (middle != self.min(other)).then_some(middle)
            }
        }
    )*};
}

integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

impl Halfway for f64 {
    fn halfway(self, other: Self) -> Option<Self> {
        // Flipping all but the sign of a negative float makes the bits count in the floats' order.
        let flip = |bits: i64| if bits < 0 { bits ^ i64::MAX } else { bits };
        let middle = flip(self.to_bits() as i64).halfway(flip(other.to_bits() as i64))?;
        Some(f64::from_bits(flip(middle) as u64))
    }
}
