// https://judge.yosupo.jp/problem/system_of_linear_equations
//
// Gaussian elimination. Each unknown that is left without an equation gives one vector of the
// basis. O((N + M) M min(N, M)).

use ac_library::ModInt998244353 as Mint;
use helpers::{input::Input, linear_system::solve, matrix::Matrix, output::Output};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let (n, m) = input.read();
    let a = Matrix::<Mint>::from_fn(n, m, |_, _| input.read());
    match solve(&a, &input.vec(n)) {
        None => output.line("-1"),
        Some(solutions) => {
            output.line(solutions.basis.len());
            output.words(solutions.one);
            solutions.basis.iter().for_each(|vector| output.words(vector));
        }
    }
}
