//! The binary tree on a sequence's indices whose root has the least value, with the parts before and
//! after it as subtrees. Of equal values the first is above. For the greatest on top, use `Reverse`.
//!
//! ```
//! use helpers::cartesian_tree::CartesianTree;
//!
//! let heights = [2, 1, 5, 6, 2];
//! let tree = CartesianTree::new(&heights);
//! assert_eq!((tree.root(), tree.parent(2), tree.children(1)), (Some(1), Some(4), [Some(0), Some(4)]));
//! let largest_rectangle = (0..5).map(|i| heights[i] * tree.subtree(i).len()).max();
//! assert_eq!(largest_rectangle, Some(10));
//! ```

use std::ops::Range;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Node {
    parent: u32,
    children: [u32; 2],
    /// The subtree is `start..end`.
    start: u32,
    end: u32,
}

#[derive(Clone, Debug)]
pub struct CartesianTree {
    nodes: Vec<Node>,
    root: u32,
}

fn present(index: u32) -> Option<usize> {
    if index == NONE { None } else { Some(index as usize) }
}

impl CartesianTree {
    /// There are fewer than 2^32 values. O(n).
    pub fn new<T: Ord>(values: &[T]) -> Self {
        let (mut nodes, mut root) = (Vec::<Node>::with_capacity(values.len()), NONE);
        for (i, value) in (0u32..).zip(values) {
            // Climb from the last index. The nodes with greater values end here, and go under i.
            let (mut above, mut below) = (i.checked_sub(1).unwrap_or(NONE), NONE);
            while above != NONE && values[above as usize] > *value {
                nodes[above as usize].end = i;
                below = above;
                above = nodes[above as usize].parent;
            }
            match present(above) {
                Some(above) => nodes[above].children[1] = i,
                None => root = i,
            }
            if let Some(below) = present(below) {
                nodes[below].parent = i;
            }
            let (start, end) = (above.wrapping_add(1), values.len() as u32);
            nodes.push(Node { parent: above, children: [below, NONE], start, end });
        }
        Self { nodes, root }
    }

    /// The first index with the least value, unless there are no values. O(1).
    pub fn root(&self) -> Option<usize> {
        present(self.root)
    }

    /// `None` for the root. Panics if the index is past the end. O(1).
    pub fn parent(&self, index: usize) -> Option<usize> {
        present(self.nodes[index].parent)
    }

    /// The left child and the right one. Panics if the index is past the end. O(1).
    pub fn children(&self, index: usize) -> [Option<usize>; 2] {
        self.nodes[index].children.map(present)
    }

    /// The widest range in which this index has the first least value. Panics if it is past the end.
    /// O(1).
    pub fn subtree(&self, index: usize) -> Range<usize> {
        self.nodes[index].start as usize..self.nodes[index].end as usize
    }
}
