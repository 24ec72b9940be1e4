//! The convolution over the ways to split a set of bits in two.
//!
//! ```
//! use ac_library::ModInt998244353 as Mint;
//! use helpers::subset_convolution::subset_convolution;
//!
//! let (a, b) = ([1, 2, 3, 4].map(Mint::new), [1, 10, 100, 1000].map(Mint::new));
//! assert_eq!(subset_convolution(&a, &b), [1, 12, 103, 1234].map(Mint::new));
//! ```

use crate::bitwise_convolution::for_each_bit;
use crate::dot::reversed_dot;
use ac_library::modint::ModIntBase;

/// The sets that differ only in so many low bits are a *block*, and are worked on together.
const BLOCK_BITS: u32 = 13;

/// Term k is the sum of `a[i] * b[j]` where `i | j == k` and `i & j == 0`. Any modulus will do.
/// Panics unless both have one length, a power of two. O(n log^2 n + n^1.6 / 200) time, of which the
/// first is the larger up to 2^24 terms, and 2 MB beside the result.
pub fn subset_convolution<T: ModIntBase>(a: &[T], b: &[T]) -> Vec<T> {
    assert!(
        a.len() == b.len() && a.len().is_power_of_two(),
        "the lengths are not one power of two"
    );
    // This is an OR convolution in which set s is multiplied by x^|s|. The terms whose power is still
    // the size of their set came from disjoint ones. The high bits are transformed by the definition,
    // so that only one block of these polynomials exists at a time.
    let bits = a.len().trailing_zeros() as usize;
    let (block, width) = (a.len().min(1 << BLOCK_BITS), (bits + 8) / 8 * 8);
    let sizes = Vec::from_iter((0..block).map(|low| low.count_ones() as usize));
    let (mut result, blocks) = (vec![T::raw(0); a.len()], a.len() / block);
    let (mut left, mut right) = (vec![T::raw(0); block * width], vec![T::raw(0); block * width]);
    let mut row = vec![T::raw(0); block];
    for high in 0..blocks {
        let high_size = high.count_ones() as usize;
        for (terms, polynomials) in [(a, &mut left), (b, &mut right)] {
            polynomials.fill(T::raw(0));
            for size in 0..=high_size {
                row.fill(T::raw(0));
                for subset in sets_of_size(blocks, size).filter(|subset| subset & !high == 0) {
                    row.iter_mut().zip(&terms[subset * block..]).for_each(|(sum, &x)| *sum += x);
                }
                for (low, &sum) in row.iter().enumerate() {
                    polynomials[low * width + size + sizes[low]] = sum;
                }
            }
            for_each_bit(polynomials, width, |without, with| (without, with + without));
        }

        for ((p, q), low_size) in left.chunks_mut(width).zip(right.chunks(width)).zip(&sizes) {
            multiply(&mut p[..=bits], q, high_size + low_size);
        }

        for_each_bit(&mut left, width, |without, with| (without, with - without));
        for size in high_size..=blocks.trailing_zeros() as usize {
            for (low, term) in row.iter_mut().enumerate() {
                let size_here = left[low * width + size + sizes[low]];
                *term = if (size - high_size) % 2 == 0 { size_here } else { -size_here };
            }
            for superset in sets_of_size(blocks, size).filter(|superset| high & !superset == 0) {
                result[superset * block..].iter_mut().zip(&row).for_each(|(sum, &x)| *sum += x);
            }
        }
    }
    result
}

fn sets_of_size(bound: usize, size: usize) -> impl Iterator<Item = usize> {
    (0..bound).filter(move |set| set.count_ones() as usize == size)
}

/// Multiplies `p` by `q`, both of this degree. Lower powers are left wrong, since no superset reads them.
fn multiply<T: ModIntBase>(p: &mut [T], q: &[T], degree: usize) {
    for power in (degree..p.len().min(2 * degree + 1)).rev() {
        p[power] = reversed_dot(&p[power - degree..degree + 1], &q[power - degree..degree + 1]);
    }
}
