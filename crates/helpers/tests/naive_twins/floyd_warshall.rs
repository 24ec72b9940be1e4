use crate::random;
use crate::shortest_paths::{best_walks, length};
use fastrand::Rng;
use helpers::floyd_warshall::AllPaths;

#[test]
fn all_pairs_match_the_best_of_all_walks() {
    let mut rng = Rng::with_seed(16);
    for round in 0..300 {
        // Small weights make many cycles of length 0, which a path must not go round.
        let n = 1 + round % 9;
        let edges = random::edges(&mut rng, n, [0..2, -1..4][round % 2].clone());
        let best = Vec::from_iter((0..n).map(|from| best_walks(n, &edges, &[from], n)));
        let paths = AllPaths::new(n, &edges);
        assert_eq!(paths.is_none(), (0..n).any(|v| best[v][v] < Some(0)));
        if let Some(paths) = paths {
            for (from, to) in (0..n * n).map(|pair| (pair / n, pair % n)) {
                assert_eq!(paths.distance(from, to), best[from][to]);
                let walked = paths.path(from, to).map(|path| length(&edges, &[from], to, path));
                assert_eq!(walked, best[from][to]);
            }
        }
    }
}

#[test]
fn weights_may_be_any_integers() {
    let paths = AllPaths::new(3, &[(0, 1, 200u8), (1, 2, 100)]).unwrap();
    assert_eq!((paths.distance(0, 1), paths.path(0, 2)), (Some(200), Some(vec![0, 1, 2])));
    assert!(std::panic::catch_unwind(|| paths.distance(0, 2)).is_err());
}
