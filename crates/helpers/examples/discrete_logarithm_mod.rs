// https://judge.yosupo.jp/problem/discrete_logarithm_mod
//
// After a few steps the powers of X only go round, modulo the part of M that is coprime to X.
// There, baby steps from Y meet giant steps from 1. O(T sqrt M).

use helpers::{discrete_log::discrete_log, input::Input, output::Output};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    for _ in 0..input.read::<usize>() {
        let (x, y, m) = input.read();
        output.line(discrete_log(x, y, m));
    }
}
