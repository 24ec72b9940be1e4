//! Accepts any solution, with any basis that is as large as the answer's.

use ac_library::ModInt998244353 as Mint;
use helpers::{input::Input, matrix::Matrix};

fn main() {
    let [mut input, mut output, mut answer] = [1, 2, 3]
        .map(|i| Input::new(std::fs::File::open(std::env::args().nth(i).unwrap()).unwrap()));
    let (n, m) = input.read();
    let a = Matrix::<Mint>::from_fn(n, m, |_, _| input.read());
    let (size, expected): (i64, i64) = (output.read(), answer.read());
    assert!(size == expected, "the first line should be {expected}");
    if size != -1 {
        assert!(a.apply(&output.vec(m)) == input.vec(n), "the first vector is no solution");
        let mut basis: Vec<Vec<Mint>> = (0..size).map(|_| output.vec(m)).collect();
        while let Some(vector) = basis.pop() {
            assert!(a.apply(&vector) == vec![Mint::new(0); n], "A does not take the basis to 0");
            let column = vector.iter().position(|x| x.val() != 0).expect("an independent basis");
            for other in &mut basis {
                let factor = other[column] / vector[column];
                other.iter_mut().zip(&vector).for_each(|(x, y)| *x -= factor * y);
            }
        }
    }
    assert!(output.is_empty(), "there is more output after the answer");
}
