// https://judge.yosupo.jp/problem/system_of_linear_equations_mod_2
//
// Gaussian elimination on rows of bits, 64 to a word, and eight columns at a time. O(N M^2 / 512).

use helpers::{bit_set::BitSet, input::Input, linear_system_mod_2::solve, output::Output};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let (n, m): (usize, usize) = input.read();
    let rows: Vec<_> = (0..n).map(|_| BitSet::from_digits(input.word())).collect();
    match solve(m, &rows, &BitSet::from_digits(input.word())) {
        None => output.line("-1"),
        Some(solutions) => {
            output.line(solutions.basis.len());
            output.line(solutions.one);
            output.lines(solutions.basis);
        }
    }
}
