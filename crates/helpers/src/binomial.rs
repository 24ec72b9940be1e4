//! Tables of factorials and their inverses, for counting modulo a prime.
//!
//! ```
//! use ac_library::ModInt998244353 as Mint;
//! use helpers::binomial::Binomials;
//!
//! let table = Binomials::<Mint>::new(100);
//! assert_eq!(table.choose(5, 2).val(), 10);
//! assert_eq!(table.permutations(5, 2).val(), 20);
//! assert_eq!(table.inverse(7) * 7, Mint::new(1));
//! ```

use ac_library::modint::ModIntBase;

#[derive(Clone, Debug)]
pub struct Binomials<T> {
    factorials: Vec<T>,
    inverse_factorials: Vec<T>,
}

impl<T: ModIntBase> Binomials<T> {
    /// The tables for `0..=max`. The modulus, static or dynamic, is a prime. Panics unless it is
    /// above `max`. O(max).
    pub fn new(max: usize) -> Self {
        assert!(max < T::modulus() as usize, "the factorial of the modulus has no inverse");
        let mut factorials = Vec::with_capacity(max + 1);
        let mut product = T::raw(1);
        factorials.push(product);
        for i in 1..=max {
            product *= T::raw(i as u32);
            factorials.push(product);
        }
        let mut inverse = product.inv();
        let mut inverse_factorials = vec![inverse; max + 1];
        for i in (1..=max).rev() {
            inverse *= T::raw(i as u32);
            inverse_factorials[i - 1] = inverse;
        }
        Self { factorials, inverse_factorials }
    }

    /// `n!`. Panics if `n` is above `max`. O(1).
    pub fn factorial(&self, n: usize) -> T {
        self.factorials[n]
    }

    /// `1 / n!`. Panics if `n` is above `max`. O(1).
    pub fn inverse_factorial(&self, n: usize) -> T {
        self.inverse_factorials[n]
    }

    /// `1 / n`. Panics if `n` is 0 or above `max`. O(1).
    pub fn inverse(&self, n: usize) -> T {
        assert!(n > 0, "0 has no inverse");
        self.inverse_factorials[n] * self.factorials[n - 1]
    }

    /// The ways to pick `k` of `n` things, which is 0 where `k > n`. Otherwise panics if `n` is
    /// above `max`. O(1).
    pub fn choose(&self, n: usize, k: usize) -> T {
        if k > n { T::raw(0) } else { self.permutations(n, k) * self.inverse_factorials[k] }
    }

    /// The ways to pick `k` of `n` things in order, which is 0 where `k > n`. Otherwise panics if
    /// `n` is above `max`. O(1).
    pub fn permutations(&self, n: usize, k: usize) -> T {
        if k > n { T::raw(0) } else { self.factorials[n] * self.inverse_factorials[n - k] }
    }

    /// The ways to pick `k` things of `n` kinds, with repeats. Panics if it needs `n + k - 1`, and
    /// that is above `max`. O(1).
    pub fn multichoose(&self, n: usize, k: usize) -> T {
        if k == 0 { T::raw(1) } else { self.choose(n + k - 1, k) }
    }
}
