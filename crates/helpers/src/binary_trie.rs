//! A multiset of `u64`s that can be seen in the order of `item ^ mask`, for any mask.
//!
//! ```
//! use helpers::binary_trie::BinaryTrie;
//!
//! let mut set = BinaryTrie::new();
//! [6, 7, 1].iter().for_each(|&item| set.insert(item));
//! assert_eq!((set.min_xor(5), set.max_xor(5), set.nth_xor(5, 1)), (Some(2), Some(4), Some(3)));
//! assert!(set.remove(7));
//! assert_eq!(set.count_xor_below(5, 4), 1);
//! ```

/// A leaf, or a fork with items on both sides. Chains without a fork are left out, so a walk takes
/// about log n steps among random items, and at most 64.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// A leaf's item. For a fork, the high bits that its items share, then a 1, then zeros.
    key: u64,
    count: u32,
    /// A fork's children are here and at the next index. A leaf has 0.
    children: u32,
}

impl Node {
    /// The bit at which a fork's items part.
    fn bit(self) -> u64 {
        self.key & self.key.wrapping_neg()
    }

    /// The bits in which `x` differs from all items here.
    fn mismatch(self, x: u64) -> u64 {
        let free = if self.children == 0 { 0 } else { self.key ^ (self.key - 1) };
        (x ^ self.key) & !free
    }

    /// The child of a fork on the side of `x`.
    fn towards(self, x: u64) -> usize {
        self.children as usize + (x & self.bit() != 0) as usize
    }
}

/// So that the two children of each fork are at an even index and the next one.
const ROOT: usize = 1;

#[derive(Clone, Debug)]
pub struct BinaryTrie {
    nodes: Vec<Node>,
    /// Pairs of nodes that can be used again.
    unused: Vec<u32>,
}

impl BinaryTrie {
    /// An empty set. It holds fewer than 2^31 items, in 32 bytes for each distinct one. O(1).
    pub fn new() -> Self {
        Self { nodes: vec![Node::default(); 2], unused: Vec::new() }
    }

    /// The number of items, with repeats. O(1).
    pub fn len(&self) -> usize {
        self.nodes[ROOT].count as usize
    }

    /// Whether there are no items. O(1).
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds one more copy. O(bits).
    pub fn insert(&mut self, item: u64) {
        let (leaf, mut at) = (Node { key: item, count: 1, children: 0 }, ROOT);
        if self.is_empty() {
            self.nodes[ROOT] = leaf;
            return;
        }
        while self.nodes[at].mismatch(item) == 0 {
            self.nodes[at].count += 1;
            if self.nodes[at].children == 0 {
                return;
            }
            at = self.nodes[at].towards(item);
        }
        let old = self.nodes[at];
        let bit = 1u64 << (63 - old.mismatch(item).leading_zeros());
        let children = self.unused.pop().unwrap_or(self.nodes.len() as u32);
        self.nodes.resize(self.nodes.len().max(children as usize + 2), leaf);
        let fork = Node { key: (item | bit) & bit.wrapping_neg(), count: old.count + 1, children };
        self.nodes[at] = fork;
        self.nodes[fork.towards(item)] = leaf;
        self.nodes[fork.towards(!item)] = old;
    }

    /// Takes out one copy, and says whether there was one. O(bits).
    pub fn remove(&mut self, item: u64) -> bool {
        if !self.contains(item) {
            return false;
        }
        let (mut parent, mut at) = (ROOT, ROOT);
        while self.nodes[at].children != 0 {
            self.nodes[at].count -= 1;
            (parent, at) = (at, self.nodes[at].towards(item));
        }
        self.nodes[at].count -= 1;
        if self.nodes[at].count == 0 && at != ROOT {
            self.unused.push(self.nodes[parent].children);
            self.nodes[parent] = self.nodes[at ^ 1];
        }
        true
    }

    /// How many copies there are. O(bits).
    pub fn count(&self, item: u64) -> usize {
        let leaf = self.nearest(item);
        if leaf.key == item { leaf.count as usize } else { 0 }
    }

    /// Whether there is a copy. O(bits).
    pub fn contains(&self, item: u64) -> bool {
        self.count(item) > 0
    }

    /// The least `item ^ mask`, unless the set is empty. O(bits).
    pub fn min_xor(&self, mask: u64) -> Option<u64> {
        if self.is_empty() { None } else { Some(self.nearest(mask).key ^ mask) }
    }

    /// The greatest `item ^ mask`, unless the set is empty. O(bits).
    pub fn max_xor(&self, mask: u64) -> Option<u64> {
        self.min_xor(!mask).map(|least| !least)
    }

    /// The `item ^ mask` that has `rank` of them before it, if there are enough items. O(bits).
    pub fn nth_xor(&self, mask: u64, mut rank: usize) -> Option<u64> {
        if rank >= self.len() {
            return None;
        }
        let mut node = self.nodes[ROOT];
        while node.children != 0 {
            let lower = self.nodes[node.towards(mask)];
            if rank < lower.count as usize {
                node = lower;
            } else {
                rank -= lower.count as usize;
                node = self.nodes[node.towards(!mask)];
            }
        }
        Some(node.key ^ mask)
    }

    /// How many items have `item ^ mask < bound`. O(bits).
    pub fn count_xor_below(&self, mask: u64, bound: u64) -> usize {
        let (mut node, mut count) = (self.nodes[ROOT], 0);
        while node.children != 0 && node.mismatch(mask ^ bound) == 0 {
            if bound & node.bit() != 0 {
                count += self.nodes[node.towards(mask)].count as usize;
            }
            node = self.nodes[node.towards(mask ^ bound)];
        }
        // All that are left lie on one side of the bound.
        if node.key ^ mask < bound { count + node.count as usize } else { count }
    }

    fn nearest(&self, x: u64) -> Node {
        let mut node = self.nodes[ROOT];
        while node.children != 0 {
            node = self.nodes[node.towards(x)];
        }
        node
    }
}

impl Default for BinaryTrie {
    fn default() -> Self {
        Self::new()
    }
}
