// https://judge.yosupo.jp/problem/longest_increasing_subsequence
//
// Keep the least last value for each length, and place each new value by binary search. O(N log N).

use helpers::{increasing::longest_increasing, input::Input, output::Output};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let n = input.read();
    let indices = longest_increasing(&input.vec::<u32>(n));
    output.line(indices.len());
    output.words(indices);
}
