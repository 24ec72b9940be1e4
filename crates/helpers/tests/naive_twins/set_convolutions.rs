use crate::random::modints;
use ac_library::{ModInt998244353 as Mint, ModInt1000000007};
use fastrand::Rng;
use helpers::affine::Number;
use helpers::bitwise_convolution::{and_convolution, or_convolution, xor_convolution};
use helpers::gcd_convolution::{gcd_convolution, lcm_convolution};
use helpers::subset_convolution::subset_convolution;

/// Adds each product at the index that `combine` gives, if there is one.
fn naive<T: Number>(a: &[T], b: &[T], combine: impl Fn(usize, usize) -> Option<usize>) -> Vec<T> {
    let mut sums = vec![T::from(0); a.len()];
    for (i, j) in (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j))) {
        if let Some(sum) = combine(i, j).and_then(|k| sums.get_mut(k)) {
            *sum = *sum + a[i] * b[j];
        }
    }
    sums
}

#[test]
fn bitwise_convolutions_match_trying_every_pair() {
    let mut rng = Rng::with_seed(45);
    for n in (0..8).map(|bits| 1 << bits) {
        let [a, b] = [0; 2].map(|_| modints::<Mint>(&mut rng, n));
        assert_eq!(and_convolution(&a, &b), naive(&a, &b, |i, j| Some(i & j)));
        assert_eq!(or_convolution(&a, &b), naive(&a, &b, |i, j| Some(i | j)));
        assert_eq!(xor_convolution(&a, &b), naive(&a, &b, |i, j| Some(i ^ j)));
        assert_eq!(subset_convolution(&a, &b), naive(&a, &b, |i, j| (i & j == 0).then_some(i | j)));
        let [a, b] = [0; 2].map(|_| Vec::from_iter((0..n).map(|_| rng.i64(-999..999))));
        assert_eq!(xor_convolution(&a, &b), naive(&a, &b, |i, j| Some(i ^ j)));
    }
}

#[test]
fn a_subset_convolution_of_several_blocks_matches_its_definition() {
    let (mut rng, n) = (Rng::with_seed(46), 1 << 15);
    let [a, b] = [0; 2].map(|_| Vec::from_iter((0..n).map(|_| ModInt1000000007::new(rng.u32(..)))));
    let product = subset_convolution(&a, &b);
    for k in (0..60).map(|_| rng.usize(..n)).chain([0, n - 1]) {
        assert_eq!(product[k], (0..n).filter(|i| i & !k == 0).map(|i| a[i] * b[k ^ i]).sum());
    }
}

#[test]
fn gcd_and_lcm_convolutions_match_trying_every_pair() {
    let mut rng = Rng::with_seed(47);
    let gcd = |i: usize, j: usize| (1..=i.min(j)).rfind(|d| i % d == 0 && j % d == 0);
    for n in 0..52 {
        let [a, b] = [0; 2].map(|_| Vec::from_iter((0..n).map(|_| rng.u64(..1000))));
        assert_eq!(gcd_convolution(&a, &b), naive(&a, &b, gcd));
        assert_eq!(lcm_convolution(&a, &b), naive(&a, &b, |i, j| Some(i * j / gcd(i, j)?)));
    }
}
