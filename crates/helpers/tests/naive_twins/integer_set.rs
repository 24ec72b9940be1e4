use fastrand::Rng;
use helpers::integer_set::IntegerSet;
use std::collections::BTreeSet;

#[test]
fn answers_match_a_b_tree() {
    let mut rng = Rng::with_seed(41);
    for n in [0, 1, 63, 64, 65, 4096, 4097, 270_000] {
        for gap in [3, 5000, usize::MAX] {
            let mut expected = BTreeSet::from_iter((0..n).filter(|x| x % gap == 2));
            let mut set = if gap > 5000 {
                IntegerSet::new(n)
            } else {
                IntegerSet::from_fn(n, |x| x % gap == 2)
            };
            assert_eq!(n > 2 && set.insert(2), n > 2 && gap > 5000);
            for _ in 0..300 {
                let x = rng.usize(..n + 2);
                let next = expected.range(x..).next().copied();
                assert_eq!((set.first_from(x), set.contains(x)), (next, next == Some(x)));
                assert_eq!(set.last_up_to(x), expected.range(..=x).next_back().copied());
                if x < n && rng.bool() {
                    assert_eq!(set.insert(x), expected.insert(x));
                } else {
                    assert_eq!(set.remove(next.unwrap_or(x)), expected.remove(&next.unwrap_or(x)));
                }
            }
            assert_eq!(set.len(), expected.len());
            assert!(set.iter().eq(expected));
        }
    }
}
