//! Accepts any increasing subsequence that is as long as the answer's.

use helpers::input::Input;

fn main() {
    let [mut input, mut output, mut answer] = [1, 2, 3]
        .map(|i| Input::new(std::fs::File::open(std::env::args().nth(i).unwrap()).unwrap()));
    let n = input.read();
    let values: Vec<u32> = input.vec(n);
    let (length, longest): (usize, usize) = (output.read(), answer.read());
    assert!(length == longest, "the longest has {longest} values, not {length}");
    let indices: Vec<usize> = output.vec(length);
    assert!(indices.iter().all(|&i| i < n), "an index is past the end");
    for (&i, &j) in indices.iter().zip(&indices[1..]) {
        assert!(i < j && values[i] < values[j], "index {j} cannot follow {i}");
    }
    assert!(output.is_empty(), "there is more output after the answer");
}
