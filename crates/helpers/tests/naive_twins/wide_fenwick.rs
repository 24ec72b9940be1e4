use crate::random::range;
use fastrand::Rng;
use helpers::wide_fenwick::WideFenwick;

#[test]
fn sums_match_a_vector() {
    let mut rng = Rng::with_seed(62);
    assert_eq!(WideFenwick::<u8>::new(0).sum(..), 0);
    for n in [1, 15, 16, 17, 255, 256, 257, 4096, 5000] {
        let (mut tree, mut values) = (WideFenwick::new(n), vec![0; n]);
        for _ in 0..300 {
            let (index, amount, part) = (rng.usize(..n), rng.i64(-99..99), range(&mut rng, n));
            tree.add(index, amount);
            values[index] += amount;
            assert_eq!(tree.sum(part.clone()), values[part].iter().sum());
            assert_eq!(tree.sum(..), values.iter().sum());
        }
    }
}
