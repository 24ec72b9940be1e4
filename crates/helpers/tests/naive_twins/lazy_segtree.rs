use crate::random::range;
use ac_library::ModInt998244353 as Mint;
use fastrand::Rng;
use helpers::lazy_segtree::{MinMaxTree, SumTree};

#[test]
fn any_mix_of_updates_matches_a_vector() {
    let mut rng = Rng::with_seed(31);
    for n in 0..40 {
        let mut values = Vec::from_iter((0..n).map(|_| rng.i64(-9..9)));
        let mut extremes = MinMaxTree::new(values.clone());
        let mut sums = SumTree::new(values.iter().map(|&x| Mint::new(x)));
        for _ in 0..50 {
            let (part, a, b) = (range(&mut rng, n), rng.i64(-2..=2), rng.i64(-9..9));
            values[part.clone()].iter_mut().for_each(|x| *x = a * *x + b);
            sums.affine(part.clone(), a.into(), b.into());
            match a {
                0 => extremes.assign(part, b),
                1 => extremes.add(part, b),
                _ => extremes.affine(part, a, b),
            }
            let part = range(&mut rng, n);
            let seen = || values[part.clone()].iter().copied();
            assert_eq!(sums.sum(part.clone()), seen().sum::<i64>().into());
            assert_eq!(extremes.min(part.clone()), seen().min().unwrap_or(i64::MAX));
            assert_eq!(extremes.max(part.clone()), seen().max().unwrap_or(i64::MIN));
            let end = (part.start..n).find(|&i| values[i] >= b).unwrap_or(n);
            assert_eq!(extremes.max_right(part.start, |seen| seen.max < b), end);
            let start = (0..part.end).rfind(|&i| values[i] <= b).map_or(0, |i| i + 1);
            assert_eq!(extremes.min_left(part.end, |seen| seen.min > b), start);
            if let Some(i) = part.last() {
                assert_eq!((extremes.get(i), sums.get(i)), (values[i], values[i].into()));
                values[i] = b;
                extremes.set(i, b);
                sums.set(i, b.into());
            }
        }
    }
}
