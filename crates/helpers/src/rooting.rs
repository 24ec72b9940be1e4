//! Directs the edges of a tree towards a root, with no recursion and no lists of neighbours.
//!
//! ```
//! use helpers::rooting::leaves_first;
//!
//! let mut sizes = [1; 4];
//! for link in leaves_first(&[(0, 1), (2, 1), (1, 3)], 0) {
//!     sizes[link.parent] += sizes[link.child];
//! }
//! assert_eq!(sizes, [4, 3, 1, 1]);
//! ```

use crate::graph::Edge;

/// An edge with its direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub child: usize,
    pub parent: usize,
    /// Its index among the edges that were given.
    pub edge: usize,
}

/// The edges that are left at a vertex. The last one can be read from the exclusive ors.
#[derive(Clone, Copy, Default)]
struct Remaining {
    count: u32,
    neighbours: u32,
    edges: u32,
}

/// Every edge, each after all of those below it. Reverse the list to go down from the root. Panics
/// unless the n - 1 edges form a tree on `0..n` that has the root. O(n).
pub fn leaves_first(edges: &[impl Edge], root: usize) -> Vec<Link> {
    let n = edges.len() + 1;
    assert!(root < n, "the root is outside 0..n");
    let mut vertices = vec![Remaining::default(); n];
    for (edge, [u, v]) in edges.iter().map(|edge| edge.ends()).enumerate() {
        for (here, there) in [(u, v), (v, u)] {
            vertices[here].count += 1;
            vertices[here].neighbours ^= there as u32;
            vertices[here].edges ^= edge as u32;
        }
    }
    let mut links = Vec::with_capacity(edges.len());
    for mut child in 0..n {
        // Plucking a leaf may make a leaf of its parent.
        while child != root && vertices[child].count == 1 {
            let leaf = std::mem::take(&mut vertices[child]);
            let parent = leaf.neighbours as usize;
            vertices[parent].count -= 1;
            vertices[parent].neighbours ^= child as u32;
            vertices[parent].edges ^= leaf.edges;
            links.push(Link { child, parent, edge: leaf.edges as usize });
            child = parent;
        }
    }
    assert!(links.len() == edges.len(), "the edges do not form a tree");
    links
}
