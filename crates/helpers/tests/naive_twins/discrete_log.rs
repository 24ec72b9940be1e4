use fastrand::Rng;
use helpers::discrete_log::discrete_log;

#[test]
fn the_exponent_matches_listing_the_powers() {
    let mut rng = Rng::with_seed(53);
    for modulus in (1..40).chain([67, 131, 134, 256, 729, 8 * 9 * 101, 1009]) {
        for base in (0..12).map(|_| rng.u64(..2 * modulus)) {
            let (mut first, mut power) = (vec![None; modulus as usize], 1 % modulus);
            for exponent in 0..modulus {
                first[power as usize].get_or_insert(exponent);
                power = power * base % modulus;
            }
            for target in (0..modulus).step_by(1 + modulus as usize / 300) {
                assert_eq!(discrete_log(base, target, modulus), first[target as usize]);
            }
        }
    }
}

#[test]
fn a_modulus_may_need_more_than_a_word_for_its_products() {
    let modulus = 1_000_003 << 42;
    let target = (0..123_456).fold(1, |power, _| power * 2 % modulus as u128);
    assert_eq!(discrete_log(2, target as u64, modulus), Some(123_456));
}
