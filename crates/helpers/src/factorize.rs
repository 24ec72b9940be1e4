//! Primality, prime factors and divisors of any `u64`. Nothing is random, and every answer is exact.
//!
//! ```
//! use helpers::factorize::{divisors, factorize, is_prime, prime_factors};
//!
//! assert!(is_prime((1 << 61) - 1));
//! assert_eq!(prime_factors(12), [2, 2, 3]);
//! assert_eq!(factorize(998_244_353 * 49), [(7, 2), (998_244_353, 1)]);
//! assert_eq!(divisors(12), [1, 2, 3, 4, 6, 12]);
//! ```

use crate::montgomery::Montgomery;
use std::ops::Mul;

/// No composite below 2^64 passes the strong test for all of these bases.
const FIRST_PRIMES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// Takes any number, 0 too (Miller and Rabin). O(log n).
pub fn is_prime(n: u64) -> bool {
    if n < 2 || FIRST_PRIMES.iter().any(|prime| n % prime == 0) {
        return FIRST_PRIMES.contains(&n);
    }
    let (ring, twos) = (Montgomery::new(n), (n - 1).trailing_zeros());
    let (one, minus_one) = (ring.form(1), ring.form(n - 1));
    FIRST_PRIMES.iter().all(|&base| {
        let start = ring.power(ring.form(base), (n - 1) >> twos);
        let squares = std::iter::successors(Some(start), |&x| Some(ring.multiply(x, x)));
        start == one || squares.take(twos as usize).any(|x| x == minus_one)
    })
}

/// Ascending, each as often as it divides `n` (Pollard's rho). Panics if `n` is 0. Expected
/// O(n^(1/4)).
pub fn prime_factors(n: u64) -> Vec<u64> {
    assert!(n > 0, "0 has no factorisation");
    let (mut primes, mut pending) = (Vec::new(), vec![n]);
    while let Some(part) = pending.pop() {
        if is_prime(part) {
            primes.push(part);
        } else if part > 1 {
            let divisor = proper_divisor(part);
            pending.extend([divisor, part / divisor]);
        }
    }
    primes.sort_unstable();
    primes
}

/// Each prime factor with its exponent, ascending. Panics if `n` is 0. Expected O(n^(1/4)).
pub fn factorize(n: u64) -> Vec<(u64, u32)> {
    with_exponents(prime_factors(n))
}

/// Ascending, from 1 to `n`. Panics if `n` is 0. Expected O(n^(1/4) + d log d) for d divisors.
pub fn divisors(n: u64) -> Vec<u64> {
    divisors_from(&factorize(n))
}

pub(crate) fn with_exponents<T: PartialEq>(sorted: impl IntoIterator<Item = T>) -> Vec<(T, u32)> {
    let mut factors: Vec<(T, u32)> = Vec::new();
    for prime in sorted {
        match factors.last_mut() {
            Some((last, exponent)) if *last == prime => *exponent += 1,
            _ => factors.push((prime, 1)),
        }
    }
    factors
}

pub(crate) fn divisors_from<T>(factors: &[(T, u32)]) -> Vec<T>
where
    T: Copy + Ord + From<u8> + Mul<Output = T>,
{
    let mut divisors = vec![T::from(1)];
    for &(prime, exponent) in factors {
        for i in 0..divisors.len() * exponent as usize {
            divisors.push(divisors[i] * prime);
        }
    }
    divisors.sort_unstable();
    divisors
}

fn proper_divisor(composite: u64) -> u64 {
    let small = FIRST_PRIMES.iter().copied().find(|prime| composite % prime == 0);
    small.or_else(|| (1..composite).find_map(|c| rho(composite, c))).expect("a composite number")
}

/// Follows x -> x^2 - c until it repeats modulo a divisor of `n`. Fails if that divisor is `n`.
fn rho(n: u64, c: u64) -> Option<u64> {
    /// So many differences are multiplied together for one gcd.
    const BATCH: u64 = 256;
    let ring = Montgomery::new(n);
    let next = |x: u64| ring.subtract(ring.multiply(x, x), c);
    let (mut x, mut anchor, mut steps) = (0, 0, 0u64);
    loop {
        // Brent's way to find a cycle: compare with a point that moves up at each power of two.
        if steps.is_power_of_two() {
            anchor = x;
        }
        let (mut again, mut product) = (x, 1);
        for _ in 0..BATCH {
            x = next(x);
            product = ring.multiply(product, ring.subtract(x, anchor));
        }
        steps += BATCH;
        if gcd(product, n) > 1 {
            // The batch may have met several divisors, so go through it again one step at a time.
            loop {
                again = next(again);
                let divisor = gcd(ring.subtract(again, anchor), n);
                if divisor > 1 {
                    return (divisor < n).then_some(divisor);
                }
            }
        }
    }
}

pub(crate) fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
