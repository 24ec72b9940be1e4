// https://judge.yosupo.jp/problem/bitwise_xor_convolution
//
// The Walsh-Hadamard transform turns this convolution into a product term by term, and undoes
// itself but for a factor of 2^N. O(N 2^N).

use ac_library::ModInt998244353 as Mint;
use helpers::{bitwise_convolution::xor_convolution, input::Input, output::Output};

fn main() {
    let mut input = Input::stdin();
    let length = 1 << input.read::<u32>();
    let (a, b) = (input.vec::<Mint>(length), input.vec(length));
    Output::stdout().words(xor_convolution(&a, &b));
}
