//! Continues the values of a polynomial at 0, 1, 2, ... in O(count log count).

use ac_library::{Modulus, StaticModInt, convolution};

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
    factorial: Vec<StaticModInt<M>>,
    inverse_factorial: Vec<StaticModInt<M>>,
    inverse: Vec<StaticModInt<M>>,
}

impl<M: Modulus> Interpolator<M> {
    /// The modulus must be a prime that suits `convolution`, and above `max_count`.
    pub fn new(max_count: usize) -> Self {
        assert!(max_count < M::VALUE as usize);
        let mut factorial = vec![StaticModInt::raw(1); max_count + 1];
        for i in 1..=max_count {
            factorial[i] = factorial[i - 1] * StaticModInt::raw(i as u32);
        }
        let mut inverse_factorial = vec![factorial[max_count].inv(); max_count + 1];
        let mut inverse = vec![StaticModInt::raw(0); max_count + 1];
        for i in (1..=max_count).rev() {
            inverse_factorial[i - 1] = inverse_factorial[i] * StaticModInt::raw(i as u32);
            inverse[i] = inverse_factorial[i] * factorial[i - 1];
        }
        Self { factorial, inverse_factorial, inverse }
    }

    /// The values at `0..count` of the polynomial of lowest degree that starts with `values`.
    pub fn extend(&self, values: &[StaticModInt<M>], count: usize) -> Vec<StaticModInt<M>> {
        assert!(count < self.factorial.len());
        let known = values.len();
        if count <= known {
            return values[..count].to_vec();
        }
        if values.iter().all(|value| value.val() == 0) {
            return vec![StaticModInt::raw(0); count];
        }
        // Lagrange: f(x) = x! / (x - known)! * (the sum over i of weight(i) / (x - i)).
        let weight = |i: usize| {
            let after = known - 1 - i;
            let size = values[i] * self.inverse_factorial[i] * self.inverse_factorial[after];
            if after % 2 == 0 { size } else { -size }
        };
        let weights: Vec<_> = (0..known).map(weight).collect();
        let sums = convolution(&weights, &self.inverse[..count]);
        let value = |x: usize| sums[x] * self.factorial[x] * self.inverse_factorial[x - known];
        values.iter().copied().chain((known..count).map(value)).collect()
    }
}
