// https://judge.yosupo.jp/problem/shortest_path
//
// No weight is negative, so Dijkstra's search settles each vertex once. Following each vertex back
// to the one that reached it gives a simple path, also across edges of weight 0. O(N + M log M).

use helpers::{graph::Graph, input::Input, output::Output, shortest_paths::dijkstra};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let (n, m, s, t) = input.read();
    let graph = Graph::directed(n, &input.vec::<(usize, usize, u64)>(m));
    let paths = dijkstra(n, [s], |v| graph.edges(v));
    match paths.path(t) {
        None => output.line("-1"),
        Some(path) => {
            output.line((paths.distance(t), path.len() - 1));
            path.windows(2).for_each(|edge| output.words(edge));
        }
    }
}
