//! The first n terms of the inverse, logarithm and exponential of a power series. A series is a
//! slice of modints, lowest power first, and goes on with zeros.
//!
//! ```
//! use ac_library::ModInt998244353 as Mint;
//! use helpers::power_series::{exp, inverse, log};
//!
//! let f = [1, -1, -1].map(Mint::new);
//! assert_eq!(inverse(&f, 6), [1, 1, 2, 3, 5, 8].map(Mint::new));
//! assert_eq!(exp(&log(&f, 3), 3), f);
//! ```

use crate::binomial::Binomials;
use crate::convolution::product_terms;
use ac_library::modint::ModIntBase;

/// `1 / f`. Panics unless the first term has an inverse. O(n log n), by Newton's method: each step
/// doubles the number of right terms.
pub fn inverse<T: ModIntBase>(f: &[T], n: usize) -> Vec<T> {
    assert!(term(f, 0).val() != 0, "a series that starts with 0 has no inverse");
    let mut g = vec![f[0].inv()];
    while g.len() < n {
        // g becomes g - g (f g - 1), where f g - 1 starts with as many zeros as g has terms.
        let error = product_terms(f, &g, g.len()..n.min(2 * g.len()));
        let correction = product_terms(&g, &error, 0..error.len());
        g.extend(correction.iter().map(|&c| -c));
    }
    g.truncate(n);
    g
}

/// `log f`, which is the integral of `f' / f`. The modulus is a prime. Panics unless it is above n,
/// and the first term is 1. O(n log n).
pub fn log<T: ModIntBase>(f: &[T], n: usize) -> Vec<T> {
    assert!(term(f, 0).val() == 1, "the logarithm needs a series that starts with 1");
    log_with(&Binomials::new(n), f, n)
}

/// `e^f`. The modulus is a prime. Panics unless it is above n, and the first term is 0. O(n log n).
pub fn exp<T: ModIntBase>(f: &[T], n: usize) -> Vec<T> {
    assert!(term(f, 0).val() == 0, "the exponential needs a series that starts with 0");
    let table = Binomials::new(n);
    let mut g = vec![T::raw(1)];
    while g.len() < n {
        // g becomes g + g (f - log g), where f - log g starts with as many zeros as g has terms.
        let log = log_with(&table, &g, n.min(2 * g.len()));
        let error: Vec<_> = (g.len()..log.len()).map(|i| term(f, i) - log[i]).collect();
        let correction = product_terms(&g, &error, 0..error.len());
        g.extend(correction);
    }
    g.truncate(n);
    g
}

fn log_with<T: ModIntBase>(table: &Binomials<T>, f: &[T], n: usize) -> Vec<T> {
    // This is x f', so that term i of the quotient is i times term i of the logarithm.
    let derivative: Vec<_> = f.iter().take(n).enumerate().map(|(i, &c)| c * T::new(i)).collect();
    let mut log = product_terms(&derivative, &inverse(f, n), 0..n);
    for (i, c) in log.iter_mut().enumerate().skip(1) {
        *c *= table.inverse(i);
    }
    log
}

fn term<T: ModIntBase>(f: &[T], i: usize) -> T {
    f.get(i).copied().unwrap_or_default()
}
