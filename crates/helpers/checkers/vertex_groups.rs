//! Accepts the answer's groups of vertices in any order, and in any order within each.

use helpers::input::Input;

fn groups(text: &mut Input) -> Vec<Vec<usize>> {
    let mut groups = Vec::new();
    for _ in 0..text.read::<usize>() {
        let size = text.read();
        let mut vertices = text.vec(size);
        vertices.sort_unstable();
        groups.push(vertices);
    }
    groups.sort();
    groups
}

fn main() {
    let [mut output, mut answer] =
        [2, 3].map(|i| Input::new(std::fs::File::open(std::env::args().nth(i).unwrap()).unwrap()));
    assert!(groups(&mut output) == groups(&mut answer), "the groups differ from the answer's");
    assert!(output.is_empty(), "there is more output after the last group");
}
