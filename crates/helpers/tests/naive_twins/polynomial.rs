use crate::random::modints;
use ac_library::modint::ModIntBase;
use ac_library::{ModInt998244353, ModInt1000000007};
use fastrand::Rng;
use helpers::polynomial::{evaluate, product};

fn value<T: ModIntBase>(f: &[T], x: T) -> T {
    f.iter().rev().fold(T::new(0), |value, &term| value * x + term)
}

fn check<T: ModIntBase>(rng: &mut Rng) {
    let sizes = [0, 1, 16, 17, 33, 64, 150];
    for n in sizes {
        for m in sizes {
            let (f, points) = (modints::<T>(rng, n), modints(rng, m));
            assert_eq!(evaluate(&f, &points), Vec::from_iter(points.iter().map(|&x| value(&f, x))));
        }
        let factors = Vec::from_iter(
            (0..n).map(|i| Vec::from_iter((0..=i % 5).map(|_| T::new(rng.u32(..))))),
        );
        let (whole, x) = (product(&factors), T::new(rng.u32(..)));
        assert_eq!(whole.len(), 1 + factors.iter().map(|f| f.len() - 1).sum::<usize>());
        assert_eq!(value(&whole, x), factors.iter().fold(T::new(1), |all, f| all * value(f, x)));
    }
}

#[test]
fn products_and_values_match_horners_rule() {
    let mut rng = Rng::with_seed(48);
    check::<ModInt998244353>(&mut rng);
    check::<ModInt1000000007>(&mut rng);
}
