use crate::random;
use crate::shortest_paths::{best_walks, length};
use fastrand::Rng;
use helpers::bellman_ford::{BellmanFord, Distance};

#[test]
fn distances_match_the_best_of_all_walks() {
    let mut rng = Rng::with_seed(15);
    for n in (0..300).map(|round| 1 + round % 7) {
        let (edges, source) = (random::edges(&mut rng, n, -2..5), rng.usize(..n));
        let search = BellmanFord::new(n, source, &edges);
        // The long walks can go round any negative cycle often enough to repay the way to it.
        let [short, long] = [n, 12 * n * n].map(|steps| best_walks(n, &edges, &[source], steps));
        for v in 0..n {
            let finite = short[v].filter(|_| short[v] == long[v]);
            let infinite =
                if short[v].is_some() { Distance::Unbounded } else { Distance::Unreachable };
            assert_eq!(search.distance(v), finite.map_or(infinite, Distance::Finite));
            assert_eq!(search.path(v).map(|path| length(&edges, &[source], v, path)), finite);
        }
    }
}

#[test]
fn going_round_a_negative_cycle_does_not_overflow() {
    let search = BellmanFord::new(2, 0, &[(0, 0, i64::MIN / 2); 9]);
    assert_eq!(search.distance(0), Distance::Unbounded);
}

#[test]
fn weights_may_be_any_integers() {
    let search = BellmanFord::new(3, 0, &[(0, 1, u64::MAX), (1, 2, 1)]);
    assert_eq!(search.distance(1), Distance::Finite(u64::MAX));
    assert!(std::panic::catch_unwind(|| search.distance(2)).is_err());
}
