use crate::random::with_repeats;
use fastrand::Rng;
use helpers::run_lengths::run_lengths;

#[test]
fn runs_expand_to_the_items_and_cannot_be_joined() {
    let mut rng = Rng::with_seed(60);
    for n in 0..50 {
        let items = with_repeats(&mut rng, n);
        let runs = run_lengths(items.clone());
        assert!(runs.iter().flat_map(|&(item, length)| vec![item; length]).eq(items));
        assert!(runs.iter().all(|run| run.1 > 0) && runs.windows(2).all(|w| w[0].0 != w[1].0));
    }
}
