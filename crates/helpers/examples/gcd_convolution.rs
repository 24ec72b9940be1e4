// https://judge.yosupo.jp/problem/gcd_convolution
//
// k divides gcd(i, j) exactly when it divides both, so sums over multiples multiply term by term.
// O(N log log N).

use ac_library::ModInt998244353 as Mint;
use helpers::{gcd_convolution::gcd_convolution, input::Input, output::Output};

fn main() {
    let mut input = Input::stdin();
    let n: usize = input.read();
    let mut from_one =
        || Vec::from_iter((0..n + 1).map(|i| if i == 0 { Mint::new(0) } else { input.read() }));
    let (a, b) = (from_one(), from_one());
    Output::stdout().words(&gcd_convolution(&a, &b)[1..]);
}
