// https://judge.yosupo.jp/problem/two_edge_connected_components
//
// In a depth-first forest, an edge is a bridge when no other edge leaves the subtree below it. The
// components are what the bridges separate. O(N + M).

use helpers::{input::Input, low_link::LowLink, output::Output};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let (n, m) = input.read();
    let components = LowLink::new(n, &input.vec::<(usize, usize)>(m)).two_edge_components();
    output.line(components.len());
    for vertices in components {
        output.words([vertices.len()].iter().chain(&vertices));
    }
}
