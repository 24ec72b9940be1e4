// https://judge.yosupo.jp/problem/aho_corasick
//
// A trie numbers its nodes as the statement does. A breadth-first search then takes each node's
// suffix link from its parent's. O(26 sum |S|).

use helpers::{aho_corasick::AhoCorasick, input::Input, output::Output, trie::Trie};

fn main() {
    let (mut input, mut output) = (Input::stdin(), Output::stdout());
    let mut trie = Trie::new(b'a'..=b'z');
    let ends: Vec<_> = (0..input.read::<usize>()).map(|_| trie.insert(input.word())).collect();
    let automaton = AhoCorasick::new(trie);
    output.line(automaton.node_count());
    for node in 1..automaton.node_count() {
        output.line((automaton.parent(node), automaton.suffix_link(node)));
    }
    output.words(ends);
}
