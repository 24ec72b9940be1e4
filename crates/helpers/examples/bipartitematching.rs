// https://judge.yosupo.jp/problem/bipartitematching
//
// Start from a greedy matching, and flip many shortest augmenting paths in each round. O(M sqrt(L +
// R)).

use helpers::{bipartite_matching::bipartite_matching, input::Input, output::Output};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let (left, right, m) = input.read();
    let pairs = bipartite_matching(left, right, &input.vec(m));
    output.line(pairs.len());
    output.lines(pairs);
}
