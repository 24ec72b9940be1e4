//! Ancestors, paths and subtrees of a rooted tree, by heavy-light decomposition with no recursion.
//!
//! Each vertex has a *position* in `0..n`. A subtree is one range of positions and a path is a few,
//! so a segment tree or a Fenwick tree that is indexed by position answers for both.
//!
//! ```
//! use helpers::tree::Tree;
//!
//! let tree = Tree::new(&[(0, 1), (1, 2), (1, 3), (0, 4)], 0);
//! assert_eq!((tree.lca(2, 3), tree.distance(2, 4)), (1, 3));
//! assert_eq!((tree.ancestor(3, 2), tree.jump(2, 4, 1)), (Some(0), Some(1)));
//!
//! let mut values = ac_library::FenwickTree::new(5, 0);
//! (0..5).for_each(|v| values.add(tree.position(v), v));
//! assert_eq!(values.sum(tree.subtree(1)), 1 + 2 + 3);
//! let on_path = tree.path(3, 4).into_iter().map(|leg| values.sum(leg.positions));
//! assert_eq!(on_path.sum::<usize>(), 3 + 1 + 0 + 4);
//! ```

use crate::graph::Edge;
use crate::lca::Lca;
use crate::rooting::leaves_first;
use std::ops::Range;

/// A part of a path whose positions are consecutive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leg {
    pub positions: Range<usize>,
    /// Whether the path goes towards the root here, and so takes the positions from last to first.
    pub is_upward: bool,
}

/// What a climb needs to know at one position. A *chain* runs down from its head, each time to the
/// child with the largest subtree, and has consecutive positions.
#[derive(Clone, Copy, Debug, Default)]
struct Node {
    vertex: u32,
    /// The position of the head of its chain.
    head: u32,
    /// The position of that head's parent, unless the head is the root.
    above_head: u32,
}

#[derive(Clone, Debug)]
pub struct Tree {
    /// By vertex.
    positions: Vec<u32>,
    /// The size of each vertex's subtree.
    sizes: Vec<u32>,
    /// By position.
    nodes: Vec<Node>,
    lca: Lca,
}

impl Tree {
    /// Panics unless the n - 1 edges form a tree on `0..n` that has the root. O(n).
    pub fn new(edges: &[impl Edge], root: usize) -> Self {
        let (n, links) = (edges.len() + 1, leaves_first(edges, root));
        let (mut sizes, mut heaviest) = (vec![1; n], vec![0; n]);
        for link in &links {
            sizes[link.parent] += sizes[link.child];
            heaviest[link.parent] = sizes[link.child].max(heaviest[link.parent]);
        }

        // The heaviest child comes right after its parent. The others fill its range from the end.
        let (mut positions, mut free_ends) = (vec![0; n], vec![n as u32; n]);
        let mut nodes = vec![Node { vertex: root as u32, ..Node::default() }; n];
        for link in links.iter().rev() {
            let (size, above) = (sizes[link.child], positions[link.parent]);
            let mut node = Node { vertex: link.child as u32, ..nodes[above as usize] };
            let position = if size == heaviest[link.parent] {
                heaviest[link.parent] = 0; // A sibling of the same size starts a chain of its own.
                above + 1
            } else {
                free_ends[link.parent] -= size;
                (node.head, node.above_head) = (free_ends[link.parent], above);
                node.head
            };
            positions[link.child] = position;
            free_ends[link.child] = position + size;
            nodes[position as usize] = node;
        }
        let lca = Lca::new(&links, |v| positions[v]..positions[v] + sizes[v]);
        Self { positions, sizes, nodes, lca }
    }

    /// A parent's position is below its children's, and the root's is 0. Panics if `v` is outside
    /// `0..n`. O(1).
    pub fn position(&self, v: usize) -> usize {
        self.positions[v] as usize
    }

    /// The vertex that has this position. Panics if that is outside `0..n`. O(1).
    pub fn vertex_at(&self, position: usize) -> usize {
        self.nodes[position].vertex as usize
    }

    /// The positions of `v` and of all below it. Panics if `v` is outside `0..n`. O(1).
    pub fn subtree(&self, v: usize) -> Range<usize> {
        self.position(v)..self.position(v) + self.sizes[v] as usize
    }

    /// The number of edges up to the root. Panics if `v` is outside `0..n`. O(1).
    pub fn depth(&self, v: usize) -> usize {
        self.lca.depth(v)
    }

    /// `None` for the root. Panics if `v` is outside `0..n`. O(1).
    pub fn parent(&self, v: usize) -> Option<usize> {
        self.ancestor(v, 1)
    }

    /// The vertex that is `steps` edges above `v`, unless that is past the root. Panics if `v` is
    /// outside `0..n`. O(log n).
    pub fn ancestor(&self, v: usize, mut steps: usize) -> Option<usize> {
        if steps > self.depth(v) {
            return None;
        }
        let mut at = self.position(v);
        while steps > at - self.nodes[at].head as usize {
            steps -= at - self.nodes[at].head as usize + 1;
            at = self.nodes[at].above_head as usize;
        }
        Some(self.vertex_at(at - steps))
    }

    /// The lowest common ancestor. Panics if a vertex is outside `0..n`. O(1).
    pub fn lca(&self, u: usize, v: usize) -> usize {
        self.lca.of(u, v).index as usize
    }

    /// The number of edges between two vertices. Panics if one is outside `0..n`. O(1).
    pub fn distance(&self, u: usize, v: usize) -> usize {
        self.depth(u) + self.depth(v) - 2 * self.lca.of(u, v).depth as usize
    }

    /// The vertex that is `steps` edges along the path, unless that is past its end. Panics if a
    /// vertex is outside `0..n`. O(log n).
    pub fn jump(&self, from: usize, to: usize, steps: usize) -> Option<usize> {
        let top = self.lca.of(from, to).depth as usize;
        let (up, down) = (self.depth(from) - top, self.depth(to) - top);
        if steps <= up {
            self.ancestor(from, steps)
        } else {
            self.ancestor(to, (up + down).checked_sub(steps)?)
        }
    }

    /// The positions of the path's vertices, in its order and with both ends. Panics if a vertex is
    /// outside `0..n`. O(log n) time and legs.
    pub fn path(&self, from: usize, to: usize) -> Vec<Leg> {
        let top = self.position(self.lca(from, to));
        self.legs([from, to], [top, top + 1])
    }

    /// The positions of the path's edges, in its order. An edge has the position of its lower end.
    /// Panics if a vertex is outside `0..n`. O(log n) time and legs.
    pub fn path_edges(&self, from: usize, to: usize) -> Vec<Leg> {
        self.legs([from, to], [self.position(self.lca(from, to)) + 1; 2])
    }

    /// Climbs from each of the path's ends, through the positions that are at least its limit.
    fn legs(&self, ends: [usize; 2], limits: [usize; 2]) -> Vec<Leg> {
        let climb = |side: usize| {
            let (mut legs, mut at) = (Vec::new(), Some(self.position(ends[side])));
            while let Some(low) = at.filter(|&low| low >= limits[side]) {
                let node = self.nodes[low];
                let positions = limits[side].max(node.head as usize)..low + 1;
                legs.push(Leg { positions, is_upward: side == 0 });
                at = (node.head > 0).then_some(node.above_head as usize);
            }
            legs
        };
        climb(0).into_iter().chain(climb(1).into_iter().rev()).collect()
    }
}
