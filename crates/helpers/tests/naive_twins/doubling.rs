use crate::random::Joined;
use fastrand::Rng;
use helpers::doubling::Doubling;

#[test]
fn walks_match_single_steps() {
    let mut rng = Rng::with_seed(54);
    for max in 0..70 {
        let n = rng.usize(1..20);
        let next = Vec::from_iter((0..n).map(|_| rng.usize(..n)));
        let names = Vec::from_iter((0..n as i64).map(|v| vec![v]));
        let (plain, named) =
            (Doubling::new(&next, max), Doubling::<Joined>::with_values(&next, &names, max));
        let from = rng.usize(..n);
        let (mut at, mut passed) = (from, Vec::new());
        for steps in 0..=max {
            assert_eq!((plain.jump(from, steps), &named.prod(from, steps)), (at, &passed));
            let is_good = |end: usize, walk: &Vec<i64>| {
                assert_eq!(end, plain.jump(from, walk.len() as u64));
                walk.len() <= passed.len()
            };
            assert_eq!(named.max_steps(from, is_good), steps);
            passed.push(at as i64);
            at = next[at];
        }
        assert_eq!(plain.max_steps(from, |_, _| true), max);
    }
}
