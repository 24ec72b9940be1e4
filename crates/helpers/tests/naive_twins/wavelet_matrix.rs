use crate::random::{range, with_repeats};
use fastrand::Rng;
use helpers::wavelet_matrix::WaveletMatrix;

#[test]
fn answers_match_sorting_the_range() {
    let mut rng = Rng::with_seed(36);
    for n in 0..140 {
        let values = with_repeats(&mut rng, n);
        let matrix = WaveletMatrix::new(&values);
        for _ in 0..30 {
            let (part, x) = (range(&mut rng, n), rng.i64(-40..40) >> rng.u32(..6));
            let mut sorted = values[part.clone()].to_vec();
            sorted.sort();
            let rank = rng.usize(..=sorted.len());
            assert_eq!(matrix.nth(part.clone(), rank), sorted.get(rank));
            assert_eq!(matrix.count_below(part.clone(), &x), sorted.partition_point(|&y| y < x));
            assert_eq!(matrix.count(part, &x), sorted.iter().filter(|&&y| y == x).count());
        }
    }
}
