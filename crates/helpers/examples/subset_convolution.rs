// https://judge.yosupo.jp/problem/subset_convolution
//
// Two sets are disjoint when their sizes add up to that of their union. So this is an OR
// convolution that also keeps track of sizes. O(N^2 2^N).

use ac_library::ModInt998244353 as Mint;
use helpers::{input::Input, output::Output, subset_convolution::subset_convolution};

fn main() {
    let mut input = Input::stdin();
    let length = 1 << input.read::<u32>();
    let (a, b) = (input.vec::<Mint>(length), input.vec(length));
    Output::stdout().words(subset_convolution(&a, &b));
}
