//! Accepts any matching that is as large as the answer's.

use helpers::input::Input;
use std::collections::HashSet;

fn main() {
    let [mut input, mut output, mut answer] = [1, 2, 3]
        .map(|i| Input::new(std::fs::File::open(std::env::args().nth(i).unwrap()).unwrap()));
    let (_, _, m): (usize, usize, usize) = input.read();
    let edges: HashSet<(usize, usize)> = input.vec(m).into_iter().collect();
    let (size, largest): (usize, usize) = (output.read(), answer.read());
    assert!(size == largest, "the largest matching has {largest} edges, not {size}");
    let (mut left, mut right) = (HashSet::new(), HashSet::new());
    for (a, b) in output.vec(size) {
        assert!(edges.contains(&(a, b)), "there is no edge {a} {b}");
        assert!(left.insert(a) && right.insert(b), "the edge {a} {b} shares an end");
    }
    assert!(output.is_empty(), "there is more output after the answer");
}
