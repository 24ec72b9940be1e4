// https://judge.yosupo.jp/problem/eulerian_trail_directed
//
// If the degrees allow a trail, walk until stuck and splice in the cycles that were passed. It
// exists if that takes every edge. O(N + M).

use helpers::{euler_trail::directed_trail, input::Input, output::Output};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    for _ in 0..input.read::<usize>() {
        let (n, m) = input.read();
        match directed_trail(n, &input.vec::<(usize, usize)>(m)) {
            None => output.line("No"),
            Some(trail) => {
                output.line("Yes");
                output.words(trail.vertices);
                output.words(trail.edges);
            }
        }
    }
}
