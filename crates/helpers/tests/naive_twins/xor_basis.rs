use fastrand::Rng;
use helpers::xor_basis::XorBasis;
use std::collections::BTreeSet;

#[test]
fn the_span_matches_listing_it() {
    let mut rng = Rng::with_seed(52);
    for bits in [7, 0x3f, 1 << 63 | 0xf0, u64::MAX].repeat(10) {
        let (mut basis, mut span) = (XorBasis::new(), BTreeSet::from([0]));
        for _ in 0..8 {
            let x = rng.u64(..) & bits;
            let shifted = BTreeSet::from_iter(span.iter().map(|member| member ^ x));
            assert_eq!(Some(basis.min_xor(x)), shifted.iter().copied().min());
            assert_eq!(Some(basis.max_xor(x)), shifted.iter().copied().max());
            assert_eq!(
                (basis.contains(x), !basis.insert(x)),
                (span.contains(&x), span.contains(&x))
            );
            span.extend(shifted);
            assert_eq!(1 << basis.vectors().len(), span.len());
            assert!((0..).map_while(|rank| basis.nth(rank)).eq(span.iter().copied()));
        }
    }
}
