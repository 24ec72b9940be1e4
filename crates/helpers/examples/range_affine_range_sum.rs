// https://judge.yosupo.jp/problem/range_affine_range_sum
//
// The map turns the sum s of k values into b s + c k, and two such maps make one, so a lazy segment
// tree applies. O(N + Q log N).

use ac_library::ModInt998244353 as Mint;
use helpers::{input::Input, lazy_segtree::SumTree, output::Output};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let (n, q): (usize, usize) = input.read();
    let mut a = SumTree::new(input.vec::<Mint>(n));
    for _ in 0..q {
        match input.read::<(u8, usize, usize)>() {
            (0, l, r) => a.affine(l..r, input.read(), input.read()),
            (_, l, r) => output.line(a.sum(l..r)),
        }
    }
}
