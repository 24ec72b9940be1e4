//! The discrete logarithm for any modulus, by baby steps and giant steps.
//!
//! ```
//! use helpers::discrete_log::discrete_log;
//!
//! assert_eq!(discrete_log(5, 9, 11), Some(4));
//! assert_eq!((discrete_log(2, 0, 8), discrete_log(4, 7, 10)), (Some(3), None));
//! ```

use crate::factorize::gcd;

/// No prime divides a `u64` this often, so from this exponent on the powers only go round.
const LEAD_IN: u64 = 64;

/// The least k with `base^k = target` modulo `modulus`, where `0^0` is 1. Panics unless the modulus
/// is in `1..2^63`. O(sqrt modulus) time and memory.
pub fn discrete_log(base: u64, target: u64, modulus: u64) -> Option<u64> {
    assert!((1..1 << 63).contains(&modulus), "the modulus is outside 1..2^63");
    let (by_base, mut power) = (Multiplier::new(base, modulus), 1 % modulus);
    for exponent in 0..LEAD_IN {
        if power == target % modulus {
            return Some(exponent);
        }
        power = by_base.times(power);
    }
    // All later powers are 0 modulo one part of the modulus, and invertible modulo the rest.
    let shared = gcd(power, modulus);
    if target % shared != 0 {
        return None;
    }
    let modulus = modulus / shared;
    let (by_base, stride) =
        (Multiplier::new(base, modulus), (modulus as f64).sqrt() as u64 / 2 + 1);

    // A hash table of target * base^j for j in 1..=stride, with the greatest j for each. It is mostly
    // empty, so that a search nearly always ends at once.
    let mut slots = vec![0u32; (8 * stride as usize).next_power_of_two()];
    let mut babies = vec![target % modulus];
    let mut leap = 1 % modulus;
    for j in 1..=stride as usize {
        babies.push(by_base.times(babies[j - 1]));
        let slot = slot_of(babies[j], &slots, &babies);
        slots[slot] = j as u32;
        leap = by_base.times(leap);
    }
    let (by_leap, mut giant) = (Multiplier::new(leap, modulus), power % modulus);
    for leaps in 1..=modulus / stride + 1 {
        giant = by_leap.times(giant);
        let j = slots[slot_of(giant, &slots, &babies)];
        if j != 0 {
            return Some(LEAD_IN + leaps * stride - j as u64);
        }
    }
    None
}

/// The slot that has the index of this value, or else the empty one where it belongs.
fn slot_of(value: u64, slots: &[u32], values: &[u64]) -> usize {
    let mut slot =
        (value.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - slots.len().trailing_zeros())) as usize;
    while slots[slot] != 0 && values[slots[slot] as usize] != value {
        slot = (slot + 1) & (slots.len() - 1);
    }
    slot
}

/// Multiplies by one factor without a division (Shoup's method).
#[derive(Clone, Copy)]
struct Multiplier {
    factor: u64,
    /// factor * 2^64 / modulus, rounded down.
    quotient: u64,
    modulus: u64,
}

impl Multiplier {
    fn new(factor: u64, modulus: u64) -> Self {
        let factor = factor % modulus;
        Self { factor, quotient: (((factor as u128) << 64) / modulus as u128) as u64, modulus }
    }

    fn times(self, x: u64) -> u64 {
        let multiple = ((x as u128 * self.quotient as u128) >> 64) as u64;
        let rest = x.wrapping_mul(self.factor).wrapping_sub(multiple.wrapping_mul(self.modulus));
        rest.min(rest.wrapping_sub(self.modulus))
    }
}
