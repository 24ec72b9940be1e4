// https://judge.yosupo.jp/problem/persistent_unionfind
//
// Each graph comes from an earlier one, so they form a tree. Walk it with one union-find, and take
// each edge back on the way up. O(N + Q log N).

use helpers::rollback_dsu::{RollbackDsu, Snapshot};
use helpers::{graph::Graph, input::Input, output::Output};

fn main() {
    let mut input = Input::stdin();
    let (n, q) = input.read();
    let queries: Vec<(u8, i32, u32, u32)> = input.vec(q);
    // Vertex i + 1 stands for query i, and vertex 0 for the empty graph.
    let edges: Vec<_> = (0..q).map(|i| ((queries[i].1 + 1) as usize, i + 1)).collect();
    let versions = Graph::directed(q + 1, &edges);

    let (mut groups, mut answers) = (RollbackDsu::new(n), vec![None; q]);
    let mut pending: Vec<(usize, Snapshot)> =
        versions.edges(0).map(|v| (v, groups.snapshot())).collect();
    while let Some((version, parent)) = pending.pop() {
        groups.rollback(parent);
        let (kind, _, u, v) = queries[version - 1];
        if kind == 0 {
            groups.merge(u as usize, v as usize);
            pending.extend(versions.edges(version).map(|child| (child, groups.snapshot())));
        } else {
            answers[version - 1] = Some(groups.same(u as usize, v as usize) as u8);
        }
    }
    Output::stdout().lines(answers.into_iter().flatten());
}
