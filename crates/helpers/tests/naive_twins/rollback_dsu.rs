use fastrand::Rng;
use helpers::rollback_dsu::RollbackDsu;

#[test]
fn groups_match_saved_copies_of_labels() {
    let mut rng = Rng::with_seed(39);
    for n in 1..30 {
        let (mut dsu, mut labels, mut saved) =
            (RollbackDsu::new(n), Vec::from_iter(0..n), Vec::new());
        for _ in 0..200 {
            let (a, b) = (rng.usize(..n), rng.usize(..n));
            let (old, new) = (labels[a], labels[b]);
            assert_eq!(dsu.same(a, b), old == new);
            assert_eq!(dsu.size(a), labels.iter().filter(|&&label| label == old).count());
            assert_eq!(dsu.group_count(), (0..n).filter(|&v| labels[v] == v).count());
            if rng.bool() {
                saved.push((dsu.snapshot(), labels.clone()));
                assert_eq!(dsu.merge(a, b), dsu.leader(a));
                labels.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
            } else if let Some((snapshot, earlier)) =
                saved.drain(saved.len().saturating_sub(a % 3)..).next()
            {
                dsu.rollback(snapshot);
                labels = earlier;
            }
        }
    }
}
