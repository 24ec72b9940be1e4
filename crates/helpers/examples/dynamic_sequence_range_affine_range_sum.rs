// https://judge.yosupo.jp/problem/dynamic_sequence_range_affine_range_sum
//
// A balanced tree in the order of the sequence. Each node has its subtree's sum, and the map and
// the reversal that it still owes its children. O(N + Q log(N + Q)).

use ac_library::ModInt998244353 as Mint;
use helpers::affine::{Affine, Total};
use helpers::{input::Input, output::Output, sequence::Sequence};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let (n, q): (usize, usize) = input.read();
    let mut a = Sequence::<Total<Mint>>::new(input.vec::<Mint>(n).into_iter().map(Total::from));
    for _ in 0..q {
        match input.read::<(u8, usize)>() {
            (0, i) => a.insert(i, Total::from(input.read::<Mint>())),
            (1, i) => _ = a.remove(i),
            (2, l) => a.reverse(l..input.read()),
            (3, l) => a.apply_range(l..input.read(), Affine { a: input.read(), b: input.read() }),
            (_, l) => output.line(a.prod(l..input.read()).sum),
        }
    }
}
