// https://judge.yosupo.jp/problem/biconnected_components
//
// In a depth-first forest, an edge starts a component when nothing below it reaches above its upper
// end. O(N + M).

use helpers::{input::Input, low_link::LowLink, output::Output};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let (n, m) = input.read();
    let components = LowLink::new(n, &input.vec::<(usize, usize)>(m)).biconnected_components();
    output.line(components.len());
    for vertices in components {
        output.words([vertices.len()].iter().chain(&vertices));
    }
}
