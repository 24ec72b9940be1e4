// https://judge.yosupo.jp/problem/set_xor_min
//
// In a binary trie, follow the bits of x wherever an item has them. O(30 Q).

use helpers::{binary_trie::BinaryTrie, input::Input, output::Output};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let mut set = BinaryTrie::new();
    for _ in 0..input.read::<usize>() {
        match input.read::<(u8, u64)>() {
            (0, x) if set.contains(x) => {}
            (0, x) => set.insert(x),
            (1, x) => _ = set.remove(x),
            (_, x) => output.line(set.min_xor(x)),
        }
    }
}
