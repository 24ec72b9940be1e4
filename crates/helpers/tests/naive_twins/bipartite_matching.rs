use ac_library::MfGraph;
use fastrand::Rng;
use helpers::bipartite_matching::bipartite_matching;
use std::collections::HashSet;

#[test]
fn the_matching_is_as_large_as_a_maximum_flow() {
    assert_eq!(bipartite_matching(0, 0, &[]), []);
    let mut rng = Rng::with_seed(56);
    for left in (1..120).cycle().take(600) {
        let (right, m) = (left + rng.usize(..3), rng.usize(..6 * left));
        let edges = Vec::from_iter((0..m).map(|_| (rng.usize(..left), rng.usize(..right))));
        let (mut network, source) = (MfGraph::new(left + right + 2), left + right);
        let ends = (0..left).map(|a| (source, a)).chain((left..source).map(|b| (b, source + 1)));
        for (from, to) in ends.chain(edges.iter().map(|&(a, b)| (a, left + b))) {
            network.add_edge(from, to, 1);
        }
        let pairs = bipartite_matching(left, right, &edges);
        assert_eq!(pairs.len(), network.flow(source, source + 1));
        assert!(pairs.iter().all(|pair| edges.contains(pair)));
        let used = HashSet::<_>::from_iter(pairs.iter().flat_map(|&(a, b)| [a, left + b]));
        assert_eq!(used.len(), 2 * pairs.len());
    }
}
