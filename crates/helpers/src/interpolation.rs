//! Continues the values of a polynomial at 0, 1, 2, ... in O(count log count).

use crate::binomial::Binomials;
use crate::convolution::product_terms;
use ac_library::{Modulus, StaticModInt};

/// Tables for continuing polynomials up to a fixed number of points.
///
/// ```
/// use ac_library::ModInt998244353 as Mint;
/// use helpers::interpolation::Interpolator;
///
/// let squares = Interpolator::new(5).extend(&[0, 1, 4].map(Mint::new), 5);
/// assert_eq!(squares, [0, 1, 4, 9, 16].map(Mint::new));
/// ```
pub struct Interpolator<M> {
    table: Binomials<StaticModInt<M>>,
    /// `1 / i` at index i, and 0 at index 0.
    inverses: Vec<StaticModInt<M>>,
}

impl<M: Modulus> Interpolator<M> {
    /// The modulus must be a prime. Panics unless it is above `max_count`. O(max_count).
    pub fn new(max_count: usize) -> Self {
        let table = Binomials::new(max_count);
        let mut inverses = vec![StaticModInt::raw(0)];
        inverses.extend((1..=max_count).map(|i| table.inverse(i)));
        Self { table, inverses }
    }

    /// The values at `0..count` of the polynomial of lowest degree that starts with `values`.
    /// Panics if `count` is above `max_count`. O(count log count).
    pub fn extend(&self, values: &[StaticModInt<M>], count: usize) -> Vec<StaticModInt<M>> {
        assert!(count < self.inverses.len());
        let (known, table) = (values.len(), &self.table);
        if count <= known {
            return values[..count].to_vec();
        }
        if values.iter().all(|value| value.val() == 0) {
            return vec![StaticModInt::raw(0); count];
        }
        // Lagrange: f(x) = x! / (x - known)! * (the sum over i of weight(i) / (x - i)).
        let weight = |i: usize| {
            let after = known - 1 - i;
            let size = values[i] * table.inverse_factorial(i) * table.inverse_factorial(after);
            if after % 2 == 0 { size } else { -size }
        };
        let weights: Vec<_> = (0..known).map(weight).collect();
        let sums = product_terms(&weights, &self.inverses, known..count);
        let value = |x: usize| sums[x - known] * table.permutations(x, known);
        values.iter().copied().chain((known..count).map(value)).collect()
    }
}
