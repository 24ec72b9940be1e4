// https://judge.yosupo.jp/problem/multipoint_evaluation
//
// Multiply the factors 1 - p x up a binary tree, divide once at the root, and multiply back down.
// O(N log N + M log^2 M).

use ac_library::ModInt998244353 as Mint;
use helpers::{input::Input, output::Output, polynomial::evaluate};

fn main() {
    let mut input = Input::stdin();
    let (n, m) = input.read();
    let (f, points) = (input.vec::<Mint>(n), input.vec(m));
    Output::stdout().words(evaluate(&f, &points));
}
