//! A [`li_chao`](crate::li_chao) tree for when the x of all queries are known first. It has a node
//! for each of those in one array, which is quicker when many lines are lowest somewhere.
//!
//! ```
//! use helpers::offline_li_chao::OfflineLiChaoTree;
//!
//! let mut lines = OfflineLiChaoTree::new([7, 0]);
//! lines.add(2, 1);
//! lines.add(-1, 10);
//! assert_eq!((lines.min_at(0), lines.min_at(7)), (Some(1), Some(3)));
//! ```

use crate::compression::Compression;

/// No line under a node is lower at its `x` than its own.
#[derive(Clone, Copy, Debug)]
struct Node {
    x: i64,
    slope: i64,
    intercept: i64,
}

#[derive(Clone, Debug)]
pub struct OfflineLiChaoTree {
    /// A search tree by x. The children of node k are 2k + 1 and 2k + 2.
    nodes: Vec<Node>,
    has_lines: bool,
}

/// Gives the next points to the subtree of node k, in order.
fn place(nodes: &mut [Node], k: usize, points: &mut std::slice::Iter<i64>) {
    if k < nodes.len() {
        place(nodes, 2 * k + 1, points);
        nodes[k].x = *points.next().expect("a point for each node");
        place(nodes, 2 * k + 2, points);
    }
}

impl OfflineLiChaoTree {
    /// No lines, for queries at these n points, which may repeat. O(n log n).
    pub fn new(points: impl IntoIterator<Item = i64>) -> Self {
        let points = Compression::new(points);
        let mut nodes = vec![Node { x: 0, slope: 0, intercept: i64::MAX }; points.values().len()];
        place(&mut nodes, 0, &mut points.values().iter());
        Self { nodes, has_lines: false }
    }

    /// Adds the line `slope * x + intercept`. An `i64` must hold that, and `slope * x`, at each point.
    /// O(log n).
    pub fn add(&mut self, mut slope: i64, mut intercept: i64) {
        self.has_lines = true;
        let mut k = 0;
        while let Some(node) = self.nodes.get_mut(k) {
            // The lower line stays. Swapping by a mask avoids a branch that cannot be predicted.
            let is_lower = slope * node.x + intercept < node.slope * node.x + node.intercept;
            // The other can still win only to the right if it falls faster, and else to the left.
            k = 2 * k + 1 + ((slope < node.slope) != is_lower) as usize;
            for (own, other) in
                [(&mut node.slope, &mut slope), (&mut node.intercept, &mut intercept)]
            {
                let change = (*own ^ *other) & -(is_lower as i64);
                *own ^= change;
                *other ^= change;
            }
        }
    }

    /// `None` while there are no lines. Panics if x is not one of the points. O(log n).
    pub fn min_at(&self, x: i64) -> Option<i64> {
        let (mut k, mut least) = (0, i64::MAX);
        loop {
            let node = self.nodes.get(k).expect("an x that was given to OfflineLiChaoTree::new");
            least = least.min(node.slope * x + node.intercept);
            if node.x == x {
                return if self.has_lines { Some(least) } else { None };
            }
            k = 2 * k + 1 + (x > node.x) as usize;
        }
    }
}
