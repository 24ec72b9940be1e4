// https://judge.yosupo.jp/problem/static_range_inversions_query
//
// Move a window over the ranges in Mo's order. What each move changes is a count of lower values in
// a prefix, and one sweep finds all of those in O(1) each. O(N sqrt N + N sqrt Q).

use helpers::{input::Input, inversions::range_inversions, output::Output};

fn main() {
    let mut input = Input::stdin();
    let (n, q): (usize, usize) = input.read();
    let a: Vec<u32> = input.vec(n);
    let ranges: Vec<_> = (0..q).map(|_| input.read()..input.read()).collect();
    Output::stdout().lines(range_inversions(&a, &ranges));
}
