// https://judge.yosupo.jp/problem/bitwise_and_convolution
//
// i & j contains k exactly when both do, so sums over supersets multiply term by term. O(N 2^N).

use ac_library::ModInt998244353 as Mint;
use helpers::{bitwise_convolution::and_convolution, input::Input, output::Output};

fn main() {
    let mut input = Input::stdin();
    let length = 1 << input.read::<u32>();
    let (a, b) = (input.vec::<Mint>(length), input.vec(length));
    Output::stdout().words(and_convolution(&a, &b));
}
