use crate::random::with_repeats;
use fastrand::Rng;
use helpers::increasing::{increasing_lengths, longest_increasing};

#[test]
fn lengths_match_the_quadratic_table() {
    let mut rng = Rng::with_seed(34);
    for n in 0..100 {
        let (values, mut lengths) = (with_repeats(&mut rng, n), vec![0; n]);
        for j in 0..n {
            let earlier = (0..j).filter(|&i| values[i] < values[j]).map(|i| lengths[i]).max();
            lengths[j] = 1 + earlier.unwrap_or(0);
        }
        assert_eq!(increasing_lengths(&values), lengths);
        let indices = longest_increasing(&values);
        assert_eq!(indices.len(), lengths.into_iter().max().unwrap_or(0));
        assert!(indices.windows(2).all(|w| w[0] < w[1] && values[w[0]] < values[w[1]]));
    }
}
