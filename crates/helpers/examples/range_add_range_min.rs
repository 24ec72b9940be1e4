// https://judge.yosupo.jp/problem/range_add_range_min
//
// Adding to a range adds to its minimum, so a lazy segment tree can leave an addition at the nodes
// that cover the range. O(N + Q log N).

use helpers::{input::Input, lazy_segtree::MinMaxTree, output::Output};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let (n, q): (usize, usize) = input.read();
    let mut a = MinMaxTree::new(input.vec::<i64>(n));
    for _ in 0..q {
        match input.read::<(u8, usize, usize)>() {
            (0, l, r) => a.add(l..r, input.read()),
            (_, l, r) => output.line(a.min(l..r)),
        }
    }
}
