//! The product `f(n - 1) ... f(1) f(0)` of matrices whose entries are polynomials of degree d,
//! in O(sqrt(d n) log n). It gives factorials, hypergeometric sums and other P-recursive sequences.

use crate::interpolation::Interpolator;
use ac_library::{Modulus, StaticModInt};
use std::array::from_fn;

/// A K x K matrix, by rows.
pub type Matrix<M, const K: usize> = [[StaticModInt<M>; K]; K];

/// Every prefix product up to a bound, stored at O(sqrt(d n)) checkpoints.
///
/// ```
/// use ac_library::ModInt998244353 as Mint;
/// use helpers::polynomial_matrix::PrefixProducts;
///
/// let odd_numbers = PrefixProducts::new(4, 1, |i| [[Mint::new(2 * i + 1)]]);
/// assert_eq!(odd_numbers.get(4)[0][0], Mint::new(3 * 5 * 7));
/// ```
pub struct PrefixProducts<M, F, const K: usize> {
    factor: F,
    max: usize,
    stride: usize,
    checkpoints: Vec<Matrix<M, K>>,
}

impl<M: Modulus, F: Fn(usize) -> Matrix<M, K>, const K: usize> PrefixProducts<M, F, K> {
    /// Each entry of `factor(i)` must be a polynomial in i of at most `degree`, and the modulus a
    /// prime. Panics if the modulus is not well above `sqrt(degree * max)`.
    /// O(sqrt(degree * max) log max).
    pub fn new(max: usize, degree: usize, factor: F) -> Self {
        let degree = degree.max(1);
        let mut stride = 1;
        // Up to 7 blocks for each sample, the last convolution is no longer than a further doubling's.
        while 7 * degree * stride * stride <= max {
            stride *= 2;
        }
        let count = max / stride;
        let interpolator = Interpolator::new(count.max(2 * degree * stride + 2));

        // The product of block j of `width` factors is a polynomial in j of degree * width.
        let mut blocks: Vec<_> = (0..=degree).map(&factor).collect();
        let mut width = 1;
        while width < stride {
            width *= 2;
            let halves = extend(&interpolator, &blocks, 2 * (degree * width + 1));
            blocks = halves.chunks(2).map(|pair| multiply(&pair[1], &pair[0])).collect();
        }

        let mut checkpoints = vec![from_fn(|i| from_fn(|j| StaticModInt::raw((i == j) as u32)))];
        for block in extend(&interpolator, &blocks, count) {
            checkpoints.push(multiply(&block, &checkpoints[checkpoints.len() - 1]));
        }
        Self { factor, max, stride, checkpoints }
    }

    /// The product of the first `n` factors, later ones on the left. Panics if `n` is above `max`.
    /// O(sqrt max) products of matrices.
    pub fn get(&self, n: usize) -> Matrix<M, K> {
        assert!(n <= self.max);
        let start = self.checkpoints[n / self.stride];
        (n - n % self.stride..n).fold(start, |product, i| multiply(&(self.factor)(i), &product))
    }
}

fn multiply<M: Modulus, const K: usize>(a: &Matrix<M, K>, b: &Matrix<M, K>) -> Matrix<M, K> {
    from_fn(|i| from_fn(|j| (0..K).map(|k| a[i][k] * b[k][j]).sum()))
}

fn extend<M: Modulus, const K: usize>(
    interpolator: &Interpolator<M>,
    samples: &[Matrix<M, K>],
    count: usize,
) -> Vec<Matrix<M, K>> {
    let entry = |i: usize, j: usize| samples.iter().map(|sample| sample[i][j]).collect::<Vec<_>>();
    let entries: [[_; K]; K] = from_fn(|i| from_fn(|j| interpolator.extend(&entry(i, j), count)));
    (0..count).map(|x| from_fn(|i| from_fn(|j| entries[i][j][x]))).collect()
}
