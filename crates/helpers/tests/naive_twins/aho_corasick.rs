use fastrand::Rng;
use helpers::{aho_corasick::AhoCorasick, trie::Trie};

#[test]
fn nodes_links_and_counts_match_a_list_of_prefixes() {
    let mut rng = Rng::with_seed(59);
    for last in [b'b', b'c', b'e'].repeat(30) {
        let (mut trie, mut prefixes) = (Trie::new(b'b'..=last), vec![Vec::new()]);
        for _ in 0..rng.usize(..8) {
            let word = Vec::from_iter((0..rng.usize(..7)).map(|_| rng.u8(b'b'..=last)));
            for end in 1..=word.len() {
                if !prefixes.contains(&word[..end].to_vec()) {
                    assert_eq!(trie.find(&word[..end]), None);
                    prefixes.push(word[..end].to_vec());
                }
            }
            assert_eq!(prefixes[trie.insert(&word)], word);
        }
        let text = Vec::from_iter((0..60).map(|_| rng.u8(b'a'..=last + 1)));
        let automaton = AhoCorasick::new(trie.clone());
        let counts = automaton.occurrences(&text);
        assert_eq!(automaton.node_count(), prefixes.len());
        let node_of = |word: &[u8]| prefixes.iter().position(|prefix| prefix == word);
        for (node, prefix) in prefixes.iter().enumerate() {
            assert_eq!(trie.find(prefix), Some(node));
            assert_eq!(
                automaton.parent(node),
                prefix.split_last().and_then(|(_, rest)| node_of(rest))
            );
            assert_eq!(
                automaton.suffix_link(node),
                (1..=prefix.len()).find_map(|i| node_of(&prefix[i..]))
            );
            assert_eq!(
                counts[node],
                (0..=text.len()).filter(|&i| text[i..].starts_with(prefix)).count()
            );
        }
    }
}
