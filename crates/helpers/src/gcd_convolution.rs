//! Convolutions in which indices combine by GCD or LCM, and the transforms behind them. Values are
//! integers or modints. Index 0 takes no part.
//!
//! ```
//! use helpers::gcd_convolution::{divisor_zeta, gcd_convolution};
//!
//! assert_eq!(gcd_convolution(&[0, 1, 2], &[0, 10, 100]), [0, 130, 200]);
//! let mut divisor_counts = [0, 1, 1, 1, 1, 1, 1];
//! divisor_zeta(&mut divisor_counts);
//! assert_eq!(divisor_counts, [0, 1, 2, 2, 3, 2, 4]);
//! ```

use crate::affine::Number;
use crate::primes::Primes;
use std::ops::{Add, Sub};

/// Term k is the sum of `a[i] * b[j]` where `gcd(i, j) == k`, and term 0 is 0. An integer type must
/// hold the sum of `a` times that of `b`. Panics if the lengths differ. O(n log log n).
pub fn gcd_convolution<T: Number + Sub<Output = T>>(a: &[T], b: &[T]) -> Vec<T> {
    convolve(a, b, multiple_zeta, multiple_mobius)
}

/// Term k is the sum of `a[i] * b[j]` where `lcm(i, j) == k`, for k below n, and term 0 is 0. An
/// integer type must hold the sum of `a` times that of `b`. Panics if the lengths differ.
/// O(n log log n).
pub fn lcm_convolution<T: Number + Sub<Output = T>>(a: &[T], b: &[T]) -> Vec<T> {
    convolve(a, b, divisor_zeta, divisor_mobius)
}

/// Each value becomes the sum over the divisors of its index. O(n log log n).
pub fn divisor_zeta<T: Copy + Add<Output = T>>(values: &mut [T]) {
    for_each_prime(values.len(), |prime, last| {
        (1..=last).for_each(|i| values[i * prime] = values[i * prime] + values[i]);
    });
}

/// Undoes [`divisor_zeta`]. O(n log log n).
pub fn divisor_mobius<T: Copy + Sub<Output = T>>(values: &mut [T]) {
    for_each_prime(values.len(), |prime, last| {
        (1..=last).rev().for_each(|i| values[i * prime] = values[i * prime] - values[i]);
    });
}

/// Each value becomes the sum over the multiples of its index. O(n log log n).
pub fn multiple_zeta<T: Copy + Add<Output = T>>(values: &mut [T]) {
    for_each_prime(values.len(), |prime, last| {
        (1..=last).rev().for_each(|i| values[i] = values[i] + values[i * prime]);
    });
}

/// Undoes [`multiple_zeta`]. O(n log log n).
pub fn multiple_mobius<T: Copy + Sub<Output = T>>(values: &mut [T]) {
    for_each_prime(values.len(), |prime, last| {
        (1..=last).for_each(|i| values[i] = values[i] - values[i * prime]);
    });
}

/// Gives each prime below `len`, and the last number whose product with it is below `len`.
fn for_each_prime(len: usize, mut visit: impl FnMut(usize, usize)) {
    let max = len.saturating_sub(1);
    Primes::up_to(max).iter().for_each(|prime| visit(prime, max / prime));
}

fn convolve<T: Number>(a: &[T], b: &[T], zeta: fn(&mut [T]), mobius: fn(&mut [T])) -> Vec<T> {
    assert!(a.len() == b.len(), "the lengths differ");
    let (mut a, mut b) = (a.to_vec(), b.to_vec());
    if let Some(unused) = a.first_mut() {
        *unused = T::from(0);
    }
    zeta(&mut a);
    zeta(&mut b);
    a.iter_mut().zip(b).for_each(|(x, y)| *x = *x * y);
    mobius(&mut a);
    a
}
