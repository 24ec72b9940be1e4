//! Accepts any solution, with any basis that is as large as the answer's.

use helpers::{bit_set::BitSet, input::Input};

fn main() {
    let [mut input, mut output, mut answer] = [1, 2, 3]
        .map(|i| Input::new(std::fs::File::open(std::env::args().nth(i).unwrap()).unwrap()));
    let (n, _): (usize, usize) = input.read();
    let rows: Vec<_> = (0..n).map(|_| BitSet::from_digits(input.word())).collect();
    let apply = |x: &BitSet| {
        BitSet::from_fn(n, |i| {
            let mut terms = x.clone();
            terms &= &rows[i];
            terms.count_ones() % 2 == 1
        })
    };
    let (size, expected): (i64, i64) = (output.read(), answer.read());
    assert!(size == expected, "the first line should be {expected}");
    if size != -1 {
        let [x, b] = [&mut output, &mut input].map(|text| BitSet::from_digits(text.word()));
        assert!(apply(&x) == b, "the first vector is no solution");
        let mut basis: Vec<_> = (0..size).map(|_| BitSet::from_digits(output.word())).collect();
        while let Some(vector) = basis.pop() {
            assert!(apply(&vector) == BitSet::new(n), "A does not take the basis to 0");
            let column = vector.first_from(0).expect("an independent basis");
            for other in basis.iter_mut().filter(|other| other.get(column)) {
                *other ^= &vector;
            }
        }
    }
    assert!(output.is_empty(), "there is more output after the answer");
}
