//! Accepts any trail, wherever the answer has one.

use helpers::input::Input;

fn main() {
    let [mut input, mut output, mut answer] = [1, 2, 3]
        .map(|i| Input::new(std::fs::File::open(std::env::args().nth(i).unwrap()).unwrap()));
    for case in 1..=input.read::<usize>() {
        let (n, m): (usize, usize) = input.read();
        let mut edges: Vec<_> = input.vec::<(usize, usize)>(m).into_iter().map(Some).collect();
        let verdict = answer.word();
        assert!(output.word() == verdict, "case {case} has the wrong verdict");
        if verdict == b"No" {
            continue;
        }
        answer.vec::<usize>(2 * m + 1);
        let vertices: Vec<usize> = output.vec(m + 1);
        assert!(vertices[0] < n, "case {case} starts outside the graph");
        for step in vertices.windows(2) {
            let edge = edges[output.read::<usize>()].take();
            assert!(edge == Some((step[0], step[1])), "case {case} has a wrong or repeated edge");
        }
    }
    assert!(output.is_empty(), "there is more output after the last case");
}
