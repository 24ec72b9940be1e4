//! A far term of a long linear recurrence, or of a quotient of polynomials (Bostan and Mori).
//!
//! ```
//! use ac_library::ModInt998244353 as Mint;
//! use helpers::long_recurrence::{far_term, quotient_term};
//!
//! let [zero, one] = [0, 1].map(Mint::new);
//! assert_eq!(far_term(&[one, one], &[zero, one], 10).val(), 55);
//! assert_eq!(quotient_term(&[zero, one], &[one, -one, -one], 10).val(), 55);
//! ```

use crate::convolution::{convolution, product_terms};
use ac_library::modint::ModIntBase;

/// Term `n`, from 0, where `a[i] = coefficients[0] * a[i - 1] + coefficients[1] * a[i - 2] + ...`
/// and the sequence starts with `first`. Any modulus will do. Panics unless there are as many first
/// terms as coefficients. O(d log d log n) for order d.
pub fn far_term<T: ModIntBase>(coefficients: &[T], first: &[T], n: u64) -> T {
    assert!(coefficients.len() == first.len(), "each coefficient needs one first term");
    let mut denominator = vec![T::new(1)];
    denominator.extend(coefficients.iter().map(|&c| -c));
    quotient_term(&product_terms(first, &denominator, 0..first.len()), &denominator, n)
}

/// The coefficient of x^n in a quotient of polynomials, which have their lowest power first. Any
/// modulus will do. Panics unless the denominator's first term has an inverse. O(d log d log n) for
/// degree d.
pub fn quotient_term<T: ModIntBase>(numerator: &[T], denominator: &[T], mut n: u64) -> T {
    let (mut p, mut q) = (numerator.to_vec(), denominator.to_vec());
    while n > 0 {
        // Powers above n cannot change the answer.
        p.truncate(n.min(p.len() as u64) as usize + 1);
        q.truncate(n.min(q.len() as u64) as usize + 1);
        // Multiplying both by q(-x) leaves only even powers below, so half of those above matter.
        let mut mirrored = q.clone();
        mirrored.iter_mut().skip(1).step_by(2).for_each(|c| *c = -*c);
        p = convolution(&p, &mirrored).into_iter().skip(n as usize % 2).step_by(2).collect();
        q = convolution(&q, &mirrored).into_iter().step_by(2).collect();
        n /= 2;
    }
    p.first().copied().unwrap_or_default() / q[0]
}
