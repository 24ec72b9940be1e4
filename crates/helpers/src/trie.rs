//! The prefixes of some words, as a tree. Each is a *node*, numbered in the order of its first
//! appearance, so a `Vec` can hold anything about it. The empty prefix is [`ROOT`].
//!
//! ```
//! use helpers::trie::{ROOT, Trie};
//!
//! let mut trie = Trie::new(b'a'..=b'z');
//! let (tea, ten) = (trie.insert(b"tea"), trie.insert(b"ten"));
//! assert_eq!((trie.node_count(), trie.parent(tea)), (5, trie.parent(ten)));
//! assert_eq!((trie.find(b"te"), trie.child(ROOT, b'x')), (Some(2), None));
//! ```

use std::ops::RangeInclusive;

pub const ROOT: usize = 0;

#[derive(Clone, Debug)]
pub struct Trie {
    first_letter: u8,
    /// The number of letters.
    pub(crate) width: usize,
    /// A row for each node, with its child for each letter. The root stands for none.
    pub(crate) children: Vec<u32>,
    pub(crate) parents: Vec<u32>,
}

impl Trie {
    /// Only the root. A node takes 4 bytes for each letter. Panics if there are none. O(letters).
    pub fn new(letters: RangeInclusive<u8>) -> Self {
        assert!(!letters.is_empty(), "there are no letters");
        let (first_letter, width) = (*letters.start(), letters.len());
        Self { first_letter, width, children: vec![0; width], parents: vec![0] }
    }

    /// The number of nodes, with the root. O(1).
    pub fn node_count(&self) -> usize {
        self.parents.len()
    }

    /// Adds a word's prefixes and returns its node. Panics on a byte that is not among the letters.
    /// O(length), and O(letters) for each new node.
    pub fn insert(&mut self, word: &[u8]) -> usize {
        let mut node = ROOT;
        for &letter in word {
            let slot = self.slot(node, letter).expect("a byte that is among the letters");
            if self.children[slot] == 0 {
                self.children[slot] = self.parents.len() as u32;
                self.parents.push(node as u32);
                self.children.resize(self.children.len() + self.width, 0);
            }
            node = self.children[slot] as usize;
        }
        node
    }

    /// The node of a prefix, if a word has it. O(length).
    pub fn find(&self, prefix: &[u8]) -> Option<usize> {
        prefix.iter().try_fold(ROOT, |node, &letter| self.child(node, letter))
    }

    /// The node with one more letter, if a word has it. Panics if there is no such `node`. O(1).
    pub fn child(&self, node: usize, letter: u8) -> Option<usize> {
        let child = self.children[self.slot(node, letter)?] as usize;
        if child == ROOT { None } else { Some(child) }
    }

    /// The node without the last letter, which has a lower number. `None` for the root. Panics if
    /// there is no such `node`. O(1).
    pub fn parent(&self, node: usize) -> Option<usize> {
        if node == ROOT { None } else { Some(self.parents[node] as usize) }
    }

    /// The index in `children`, if the byte is among the letters.
    #[inline]
    pub(crate) fn slot(&self, node: usize, letter: u8) -> Option<usize> {
        let column = letter.wrapping_sub(self.first_letter) as usize;
        if column < self.width { Some(node * self.width + column) } else { None }
    }
}
