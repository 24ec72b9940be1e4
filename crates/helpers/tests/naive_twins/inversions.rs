use crate::random::{range, with_repeats};
use fastrand::Rng;
use helpers::inversions::{inversions, range_inversions};

#[test]
fn counts_match_trying_every_pair() {
    let naive = |values: &[i64]| {
        let greater_before = |j: usize| values[..j].iter().filter(|&&x| x > values[j]).count();
        (0..values.len()).map(greater_before).sum::<usize>() as u64
    };
    let mut rng = Rng::with_seed(33);
    for n in 0..80 {
        let values = with_repeats(&mut rng, n);
        let ranges = Vec::from_iter((0..rng.usize(..40)).map(|_| range(&mut rng, n)));
        assert_eq!(inversions(&values), naive(&values));
        let expected = Vec::from_iter(ranges.iter().map(|range| naive(&values[range.clone()])));
        assert_eq!(range_inversions(&values, &ranges), expected);
    }
}
