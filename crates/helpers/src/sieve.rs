//! The least prime factor of every number up to a bound, for factorising many small numbers.
//!
//! ```
//! use helpers::sieve::Sieve;
//!
//! let sieve = Sieve::new(100);
//! assert!(sieve.is_prime(97));
//! assert_eq!(sieve.primes()[..4], [2, 3, 5, 7]);
//! assert_eq!(sieve.factorize(12), [(2, 2), (3, 1)]);
//! assert_eq!(sieve.divisors(12), [1, 2, 3, 4, 6, 12]);
//! ```

use crate::factorize::{divisors_from, with_exponents};

#[derive(Clone, Debug)]
pub struct Sieve {
    /// This is 0 for the numbers 0 and 1.
    least_factors: Vec<u32>,
    primes: Vec<usize>,
}

impl Sieve {
    /// Each number takes 4 bytes; [`primes`](crate::primes) goes further. Panics unless `max` is
    /// below 2^32. O(max).
    pub fn new(max: usize) -> Self {
        assert!(max <= u32::MAX as usize);
        let (mut least_factors, mut primes) = (vec![0; max + 1], Vec::new());
        for n in 2..=max {
            if least_factors[n] == 0 {
                least_factors[n] = n as u32;
                primes.push(n);
            }
            // Each composite is reached once: as its least factor times the rest.
            let limit = (least_factors[n] as usize).min(max / n);
            for &prime in primes.iter().take_while(|&&prime| prime <= limit) {
                least_factors[prime * n] = prime as u32;
            }
        }
        Self { least_factors, primes }
    }

    /// The primes up to `max`, ascending. O(1).
    pub fn primes(&self) -> &[usize] {
        &self.primes
    }

    /// Panics if `n` is above `max`. O(1).
    pub fn is_prime(&self, n: usize) -> bool {
        n >= 2 && self.least_factors[n] as usize == n
    }

    /// Each prime factor with its exponent, ascending. Panics if `n` is 0 or above `max`. O(log n).
    pub fn factorize(&self, mut n: usize) -> Vec<(usize, u32)> {
        assert!(n > 0, "0 has no factorisation");
        with_exponents(std::iter::from_fn(|| {
            let prime = self.least_factors[n] as usize;
            n = n.checked_div(prime)?;
            Some(prime)
        }))
    }

    /// Ascending, from 1 to `n`. Panics if `n` is 0 or above `max`. O(d log d) for d divisors.
    pub fn divisors(&self, n: usize) -> Vec<usize> {
        divisors_from(&self.factorize(n))
    }
}
