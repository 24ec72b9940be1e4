//! A few factorials of large numbers: O(sqrt(max) log max) to prepare and O(sqrt(max)) for each.

use crate::polynomial_matrix::{Matrix, PrefixProducts};
use ac_library::{Modulus, StaticModInt};

type Factor<M> = fn(usize) -> Matrix<M, 1>;

/// Factorials and binomial coefficients up to a bound, without a table of that length.
///
/// ```
/// use ac_library::Mod998244353;
/// use helpers::factorial::LargeFactorials;
///
/// let factorials = LargeFactorials::<Mod998244353>::new(10_000_000);
/// assert_eq!(factorials.get(5).val(), 120);
/// assert_eq!(factorials.binomial(10_000_000, 1).val(), 10_000_000);
/// ```
pub struct LargeFactorials<M>(PrefixProducts<M, Factor<M>, 1>);

impl<M: Modulus> LargeFactorials<M> {
    /// The modulus must be a prime. Panics unless it is above `max`. O(sqrt(max) log max).
    pub fn new(max: usize) -> Self {
        assert!(max < M::VALUE as usize);
        Self(PrefixProducts::new(max, 1, |i| [[StaticModInt::new(i + 1)]]))
    }

    /// `n!`. Panics if `n` is above `max`. O(sqrt max).
    pub fn get(&self, n: usize) -> StaticModInt<M> {
        self.0.get(n)[0][0]
    }

    /// `n` choose `k`, which is 0 where `k > n`. Otherwise panics if `n` is above `max`.
    /// O(sqrt max).
    pub fn binomial(&self, n: usize, k: usize) -> StaticModInt<M> {
        if k > n { StaticModInt::raw(0) } else { self.get(n) / (self.get(k) * self.get(n - k)) }
    }
}
