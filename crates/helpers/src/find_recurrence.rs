//! The shortest linear recurrence that fits some terms (Berlekamp and Massey).
//!
//! ```
//! use ac_library::ModInt998244353 as Mint;
//! use helpers::find_recurrence::find_recurrence;
//! use helpers::long_recurrence::far_term;
//!
//! let terms = [0, 1, 1, 2, 3, 5].map(Mint::new);
//! let coefficients = find_recurrence(&terms);
//! assert_eq!(coefficients, [1, 1].map(Mint::new));
//! assert_eq!(far_term(&coefficients, &terms[..2], 10).val(), 55);
//! ```

use crate::dot::{add_multiple, dot};
use ac_library::modint::ModIntBase;

/// The fewest coefficients c with `terms[i] = c[0] * terms[i - 1] + c[1] * terms[i - 2] + ...`
/// wherever those exist. 2d terms settle a recurrence of order d. The modulus is a prime. O(n d).
pub fn find_recurrence<T: ModIntBase>(terms: &[T]) -> Vec<T> {
    let backwards = Vec::from_iter(terms.iter().rev().copied());
    // A rule is 1 and then the negated coefficients, so its sum with the terms should be 0.
    let mut rule = vec![T::raw(1)];
    // The rule before the order last rose, 1 over the error that it made, and how long ago that was.
    let (mut old_rule, mut over_old_error, mut age) = (rule.clone(), T::raw(1), 0);
    for i in 0..terms.len() {
        age += 1;
        let error = dot(&rule, &backwards[terms.len() - 1 - i..]);
        if error.val() == 0 {
            continue;
        }
        let factor = -error * over_old_error;
        if age + old_rule.len() <= rule.len() {
            add_multiple(&mut rule[age..], &old_rule, factor);
            continue;
        }
        let mut longer = rule.clone();
        longer.resize(age + old_rule.len(), T::raw(0));
        add_multiple(&mut longer[age..], &old_rule, factor);
        old_rule = std::mem::replace(&mut rule, longer);
        (over_old_error, age) = (error.inv(), 0);
    }
    rule[1..].iter().map(|&term| -term).collect()
}
