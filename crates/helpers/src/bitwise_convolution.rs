//! Convolutions in which indices combine by AND, OR or XOR, and the transforms behind them. Values
//! are integers or modints, and an index is a set of bits.
//!
//! ```
//! use helpers::bitwise_convolution::{or_convolution, subset_zeta, xor_convolution};
//!
//! assert_eq!(or_convolution(&[1, 2], &[10, 100]), [10, 320]);
//! assert_eq!(xor_convolution(&[1, 2], &[10, 100]), [210, 120]);
//! let mut sums = [1, 10, 100, 1000];
//! subset_zeta(&mut sums);
//! assert_eq!(sums, [1, 11, 101, 1111]);
//! ```

use crate::affine::Number;
use crate::vectorised::vectorised;
use std::ops::{Add, Div, Sub};

/// Term k is the sum of `a[i] * b[j]` where `i & j == k`. An integer type must hold the sum of `a`
/// times that of `b`. Panics unless both have one length, a power of two. O(n log n).
pub fn and_convolution<T: Number + Sub<Output = T>>(a: &[T], b: &[T]) -> Vec<T> {
    let mut product = transformed_product(a, b, superset_zeta);
    superset_mobius(&mut product);
    product
}

/// Term k is the sum of `a[i] * b[j]` where `i | j == k`. An integer type must hold the sum of `a`
/// times that of `b`. Panics unless both have one length, a power of two. O(n log n).
pub fn or_convolution<T: Number + Sub<Output = T>>(a: &[T], b: &[T]) -> Vec<T> {
    let mut product = transformed_product(a, b, subset_zeta);
    subset_mobius(&mut product);
    product
}

/// Term k is the sum of `a[i] * b[j]` where `i ^ j == k`. A modulus must be odd. An integer type
/// must be signed, and hold n times the sum of `a` times that of `b`. Panics unless both have one
/// length, a power of two. O(n log n).
pub fn xor_convolution<T>(a: &[T], b: &[T]) -> Vec<T>
where
    T: Number + PartialEq + Sub<Output = T> + Div<Output = T>,
{
    let mut product = transformed_product(a, b, hadamard);
    hadamard(&mut product);
    let n = (0..a.len().trailing_zeros()).fold(T::from(1), |n, _| n + n);
    // A modint's division is slow, so it multiplies by 1 / n. For an integer that would be 0.
    let inverse = T::from(1) / n;
    if inverse == T::from(0) {
        product.iter_mut().for_each(|term| *term = *term / n);
    } else {
        product.iter_mut().for_each(|term| *term = *term * inverse);
    }
    product
}

/// Each value becomes the sum over its subsets. Panics unless n is a power of two. O(n log n).
pub fn subset_zeta<T: Copy + Add<Output = T>>(values: &mut [T]) {
    for_each_bit(values, 1, |without, with| (without, with + without));
}

/// Undoes [`subset_zeta`]. Panics unless n is a power of two. O(n log n).
pub fn subset_mobius<T: Copy + Sub<Output = T>>(values: &mut [T]) {
    for_each_bit(values, 1, |without, with| (without, with - without));
}

/// Each value becomes the sum over its supersets. Panics unless n is a power of two. O(n log n).
pub fn superset_zeta<T: Copy + Add<Output = T>>(values: &mut [T]) {
    for_each_bit(values, 1, |without, with| (without + with, with));
}

/// Undoes [`superset_zeta`]. Panics unless n is a power of two. O(n log n).
pub fn superset_mobius<T: Copy + Sub<Output = T>>(values: &mut [T]) {
    for_each_bit(values, 1, |without, with| (without - with, with));
}

/// Value k becomes the sum of all values, with a minus where `i & k` has an odd number of bits.
/// Doing it twice multiplies by n. Panics unless n is a power of two. O(n log n).
pub fn hadamard<T: Copy + Add<Output = T> + Sub<Output = T>>(values: &mut [T]) {
    for_each_bit(values, 1, |without, with| (without + with, without - with));
}

fn transformed_product<T: Number>(a: &[T], b: &[T], transform: fn(&mut [T])) -> Vec<T> {
    assert!(a.len() == b.len(), "the lengths differ");
    let (mut a, mut b) = (a.to_vec(), b.to_vec());
    transform(&mut a);
    transform(&mut b);
    a.iter_mut().zip(b).for_each(|(x, y)| *x = *x * y);
    a
}

/// For each bit, changes the pairs of sets that differ only in it. A set has `width` values in a row.
pub(crate) fn for_each_bit<T: Copy>(
    values: &mut [T],
    width: usize,
    change: impl Fn(T, T) -> (T, T),
) {
    assert!((values.len() / width).is_power_of_two(), "the length is not a power of two");
    vectorised(
        #[inline(always)]
        || {
            let mut half = width;
            while half < values.len() {
                // A short run is vectorised only if the compiler knows its length.
                match half {
                    1 => change_halves(values, 1, &change),
                    2 => change_halves(values, 2, &change),
                    4 => change_halves(values, 4, &change),
                    8 => change_halves(values, 8, &change),
                    16 => change_halves(values, 16, &change),
                    _ => change_halves(values, half, &change),
                }
                half *= 2;
            }
        },
    );
}

#[inline(always)]
fn change_halves<T: Copy>(values: &mut [T], half: usize, change: &impl Fn(T, T) -> (T, T)) {
    for block in values.chunks_exact_mut(2 * half) {
        let (low, high) = block.split_at_mut(half);
        for (without, with) in low.iter_mut().zip(high) {
            (*without, *with) = change(*without, *with);
        }
    }
}
