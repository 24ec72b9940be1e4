//! Term n of a linear recurrence of order K with constant coefficients, in O(K^2 log n).

/// Term `n`, from 0, where `a[i] = coefficients[0] * a[i - 1] + ... + coefficients[K - 1] * a[i - K]`
/// and the sequence starts with `first`. The modulus need not be prime. Panics unless it is in
/// `1..=2^31` and K is above 0. O(K^2 log n). For modints, or an order that is not a constant, there
/// is [`far_term`](crate::long_recurrence::far_term).
///
/// ```
/// use helpers::linear_recurrence::nth_term;
///
/// assert_eq!(nth_term([1, 1], [0, 1], 10, 1_000_000_007), 55);
/// ```
#[inline]
pub fn nth_term<const K: usize>(
    coefficients: [i64; K],
    first: [i64; K],
    n: u64,
    modulus: i64,
) -> i64 {
    assert!(K > 0 && (1..=1 << 31).contains(&modulus));
    let coefficients = coefficients.map(|c| c % modulus);
    // A polynomial p, lowest power first, stands for the sum of p[i] * a[i]; times x is one step on.
    let step = |p: [i64; K]| {
        let mut next = [0; K];
        for i in 0..K {
            let shifted = if i == 0 { 0 } else { p[i - 1] };
            next[i] = (shifted + p[K - 1] * coefficients[K - 1 - i]) % modulus;
        }
        next
    };
    let mut power = [0; K];
    power[0] = 1;
    for bit in (0..u64::BITS - n.leading_zeros()).rev() {
        let mut square = [0; K];
        for &digit in power.iter().rev() {
            square = step(square);
            for i in 0..K {
                square[i] = (square[i] + digit * power[i]) % modulus;
            }
        }
        power = if n >> bit & 1 == 1 { step(square) } else { square };
    }
    (0..K).map(|i| power[i] * (first[i] % modulus) % modulus).sum::<i64>().rem_euclid(modulus)
}
