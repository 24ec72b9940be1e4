// https://judge.yosupo.jp/problem/cartesian_tree
//
// Add the values from left to right. Each climbs the tree's right edge past all greater ones, which
// then leave that edge for good. O(N).

use helpers::{cartesian_tree::CartesianTree, input::Input, output::Output};

fn main() {
    let mut input = Input::stdin();
    let n = input.read();
    let tree = CartesianTree::new(&input.vec::<u32>(n));
    Output::stdout().words((0..n).map(|i| tree.parent(i).unwrap_or(i)));
}
