use fastrand::Rng;
use helpers::euler_trail::{directed_trail, undirected_trail};

/// Where an edge leads from a vertex, if it can be taken there.
fn cross((u, v): (usize, usize), at: usize, is_directed: bool) -> Option<usize> {
    if at == u {
        Some(v)
    } else if at == v && !is_directed {
        Some(u)
    } else {
        None
    }
}

fn has_trail(edges: &[(usize, usize)], at: usize, is_directed: bool) -> bool {
    let goes_on = |i: usize| {
        let rest = [&edges[..i], &edges[i + 1..]].concat();
        cross(edges[i], at, is_directed).map_or(false, |to| has_trail(&rest, to, is_directed))
    };
    edges.is_empty() || (0..edges.len()).any(goes_on)
}

#[test]
fn a_trail_is_found_whenever_a_search_finds_one() {
    let mut rng = Rng::with_seed(57);
    for n in (1..6).cycle().take(1000) {
        let edges = Vec::from_iter((0..rng.usize(..7)).map(|_| (rng.usize(..n), rng.usize(..n))));
        for (trail, is_directed) in
            [(directed_trail(n, &edges), true), (undirected_trail(n, &edges), false)]
        {
            assert_eq!(trail.is_some(), (0..n).any(|start| has_trail(&edges, start, is_directed)));
            if let Some(mut trail) = trail {
                for (i, &edge) in trail.edges.iter().enumerate() {
                    assert_eq!(
                        cross(edges[edge], trail.vertices[i], is_directed),
                        Some(trail.vertices[i + 1])
                    );
                }
                trail.edges.sort();
                assert_eq!(trail.edges, Vec::from_iter(0..edges.len()));
            }
        }
    }
}
