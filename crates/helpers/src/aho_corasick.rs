//! An automaton that finds many words in a text at once. Its states are the nodes of their
//! [`Trie`], and after any text it is at the longest suffix that is a node.
//!
//! ```
//! use helpers::{aho_corasick::AhoCorasick, trie::Trie};
//!
//! let mut trie = Trie::new(b'a'..=b'z');
//! let words = [trie.insert(b"aba"), trie.insert(b"ba"), trie.insert(b"c")];
//! let counts = AhoCorasick::new(trie).occurrences(b"ababa ba");
//! assert_eq!(words.map(|node| counts[node]), [2, 3, 0]);
//! ```

use crate::trie::{ROOT, Trie};

#[derive(Clone, Debug)]
pub struct AhoCorasick {
    /// Where a node had no child, this has the next state of its suffix link.
    trie: Trie,
    links: Vec<u32>,
    shortest_first: Vec<u32>,
}

impl AhoCorasick {
    /// The nodes keep their numbers. O(nodes * letters).
    pub fn new(mut trie: Trie) -> Self {
        let (mut links, width) = (vec![0; trie.node_count()], trie.width);
        let mut queue = vec![ROOT as u32];
        queue.extend(trie.children[..width].iter().filter(|&&child| child != 0));
        for done in 1..links.len() {
            let node = queue[done] as usize;
            let link = links[node] as usize;
            for column in 0..width {
                let fallback = trie.children[link * width + column];
                let child = &mut trie.children[node * width + column];
                if *child == 0 {
                    *child = fallback;
                } else {
                    links[*child as usize] = fallback;
                    queue.push(*child);
                }
            }
        }
        Self { trie, links, shortest_first: queue }
    }

    /// The number of states. O(1).
    pub fn node_count(&self) -> usize {
        self.links.len()
    }

    /// The state after one more byte. One that is not among the letters leads to the root. Panics if
    /// there is no such `node`. O(1).
    #[inline]
    pub fn next(&self, node: usize, letter: u8) -> usize {
        self.trie.slot(node, letter).map_or(ROOT, |slot| self.trie.children[slot] as usize)
    }

    /// The node without the last letter. `None` for the root. Panics if there is no such `node`. O(1).
    pub fn parent(&self, node: usize) -> Option<usize> {
        self.trie.parent(node)
    }

    /// The longest shorter suffix that is a node. `None` for the root. Panics if there is no such
    /// `node`. O(1).
    pub fn suffix_link(&self, node: usize) -> Option<usize> {
        if node == ROOT { None } else { Some(self.links[node] as usize) }
    }

    /// All nodes, each after its suffix link. In this order a node can inherit the words that end at
    /// its link. O(1) for each.
    pub fn shortest_first(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        self.shortest_first.iter().map(|&node| node as usize)
    }

    /// How often each node's prefix occurs in a text, with overlaps. O(length + nodes).
    pub fn occurrences(&self, text: &[u8]) -> Vec<usize> {
        let (mut counts, mut node) = (vec![0; self.node_count()], ROOT);
        counts[ROOT] = 1;
        for &letter in text {
            node = self.next(node, letter);
            counts[node] += 1;
        }
        for node in self.shortest_first().rev() {
            if let Some(link) = self.suffix_link(node) {
                counts[link] += counts[node];
            }
        }
        counts
    }
}
