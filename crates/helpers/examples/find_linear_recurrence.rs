// https://judge.yosupo.jp/problem/find_linear_recurrence
//
// Berlekamp and Massey: when the recurrence misses a term, mend it with a multiple of an earlier
// one that also missed. O(N^2).

use ac_library::ModInt998244353 as Mint;
use helpers::{find_recurrence::find_recurrence, input::Input, output::Output};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let n = input.read();
    let coefficients = find_recurrence(&input.vec::<Mint>(n));
    output.line(coefficients.len());
    output.words(coefficients);
}
