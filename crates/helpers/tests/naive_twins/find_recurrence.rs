use crate::random::{Mod3, all_vectors};
use ac_library::{ModInt998244353 as Mint, modint::ModIntBase};
use fastrand::Rng;
use helpers::find_recurrence::find_recurrence;

fn next_term<T: ModIntBase>(coefficients: &[T], terms: &[T]) -> T {
    coefficients.iter().zip(terms.iter().rev()).fold(T::new(0), |sum, (&c, &term)| sum + c * term)
}

#[test]
fn no_shorter_recurrence_fits_modulo_three() {
    for terms in (0..7).flat_map(all_vectors) {
        let fits =
            |c: &[Mod3]| (c.len()..terms.len()).all(|i| next_term(c, &terms[..i]) == terms[i]);
        let shortest = (0..).flat_map(all_vectors).find(|c| fits(c)).unwrap();
        let found = find_recurrence(&terms);
        assert!(fits(&found) && found.len() == shortest.len(), "{terms:?}");
    }
}

#[test]
fn a_random_recurrence_comes_back_from_twice_its_order() {
    let mut rng = Rng::with_seed(49);
    for order in 0..80 {
        let [coefficients, mut terms] =
            [0; 2].map(|_| Vec::from_iter((0..order).map(|_| Mint::new(rng.u32(..)))));
        (0..order + 3).for_each(|_| terms.push(next_term(&coefficients, &terms)));
        assert_eq!(find_recurrence(&terms), coefficients);
    }
}
