use crate::random;
use fastrand::Rng;
use helpers::graph::Graph;
use helpers::shortest_paths::{bfs, dijkstra, zero_one_bfs};
use std::collections::BTreeSet;

type Edges = [(usize, usize, i64)];

/// The length of the shortest walk to each vertex that has at most `steps` edges.
pub fn best_walks(n: usize, edges: &Edges, sources: &[usize], steps: usize) -> Vec<Option<i64>> {
    let mut best = Vec::from_iter((0..n).map(|v| sources.contains(&v).then_some(0)));
    for _ in 0..steps {
        let before = best.clone();
        for &(from, to, weight) in edges {
            best[to] = best[to].into_iter().chain(before[from].map(|sum| sum + weight)).min();
        }
    }
    best
}

/// Checks that the path is a simple one from a source to `to`.
pub fn length(edges: &Edges, sources: &[usize], to: usize, path: Vec<usize>) -> i64 {
    assert!(sources.contains(&path[0]) && path.ends_with(&[to]));
    assert_eq!(BTreeSet::from_iter(&path).len(), path.len());
    let weight = |step: &[usize]| {
        edges.iter().filter(|edge| step == [edge.0, edge.1]).map(|edge| edge.2).min().unwrap()
    };
    path.windows(2).map(weight).sum()
}

#[test]
fn searches_match_the_best_of_all_walks() {
    let mut rng = Rng::with_seed(14);
    for n in (0..200).map(|round| 1 + round % 12) {
        let sources = Vec::from_iter((0..rng.usize(..3)).map(|_| rng.usize(..n)));

        let edges = random::edges(&mut rng, n, 0..5);
        let graph = Graph::directed(n, &edges);
        let paths = dijkstra(n, sources.clone(), |v| graph.edges(v));
        for (v, best) in best_walks(n, &edges, &sources, n).into_iter().enumerate() {
            assert_eq!(paths.distance(v), best);
            assert_eq!(paths.path(v).map(|path| length(&edges, &sources, v, path)), best);
        }

        let edges = random::edges(&mut rng, n, 0..2);
        let graph = Graph::directed(n, &edges);
        let paths =
            zero_one_bfs(n, sources.clone(), |v| graph.edges(v).map(|(to, w)| (to, w as usize)));
        for (v, best) in best_walks(n, &edges, &sources, n).into_iter().enumerate() {
            assert_eq!(paths.distance(v).map(|steps| steps as i64), best);
            assert_eq!(paths.path(v).map(|path| length(&edges, &sources, v, path)), best);
        }

        let edges = random::edges(&mut rng, n, 1..2);
        let graph = Graph::directed(n, &edges);
        let paths = bfs(n, sources.clone(), |v| graph.edges(v).map(|(to, _)| to));
        for (v, best) in best_walks(n, &edges, &sources, n).into_iter().enumerate() {
            assert_eq!(paths.distance(v).map(|steps| steps as i64), best);
            assert_eq!(paths.path(v).map(|path| length(&edges, &sources, v, path)), best);
        }
    }
}

#[test]
#[should_panic(expected = "needs bellman_ford")]
fn dijkstra_refuses_a_negative_edge() {
    dijkstra(2, [0], |_| [(1, -1)]);
}
