// https://judge.yosupo.jp/problem/range_kth_smallest
//
// A wavelet matrix finds the answer a bit at a time, from how many values of the range have a 0
// there. O((N + Q) log N).

use helpers::{input::Input, output::Output, wavelet_matrix::WaveletMatrix};

fn main() {
    let mut input = Input::stdin();
    let (n, q) = input.read();
    let a = WaveletMatrix::new(&input.vec::<u32>(n));
    let queries: Vec<(usize, usize, usize)> = input.vec(q);
    Output::stdout().lines(queries.into_iter().map(|(l, r, k)| a.nth(l..r, k)));
}
