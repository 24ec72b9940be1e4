//! The bridges and cut vertices of an undirected graph, and the components between them, with no
//! recursion.
//!
//! ```
//! use helpers::low_link::LowLink;
//!
//! let graph = LowLink::new(4, &[(0, 1), (1, 2), (2, 0), (2, 3)]);
//! assert_eq!((graph.bridges(), graph.cut_vertices()), (vec![3], vec![2]));
//! assert_eq!(graph.two_edge_components(), [vec![0, 1, 2], vec![3]]);
//! assert_eq!(graph.biconnected_components(), [vec![0, 1, 2], vec![2, 3]]);
//! ```

use crate::graph::{Edge, Graph};

const NONE: u32 = u32::MAX;

/// A vertex of the depth-first forest. Its *position* is its place in the order of the search.
#[derive(Clone, Copy, Debug)]
struct Visit {
    vertex: u32,
    /// The parent's position, and the edge from there. A root has `NONE`.
    parent: u32,
    edge: u32,
    /// The least position that its subtree has or touches, not counting that edge.
    low: u32,
}

#[derive(Clone, Debug)]
pub struct LowLink {
    /// By position.
    visits: Vec<Visit>,
}

impl LowLink {
    /// The graph may have loops and repeated edges, and need not be connected. Panics if an edge has
    /// an end outside `0..n`. O(n + m).
    pub fn new(n: usize, edges: &[impl Edge]) -> Self {
        let graph = Graph::numbered(n, edges, true);
        let (mut positions, mut visits) = (vec![NONE; n], Vec::with_capacity(n));
        let mut stack = Vec::new();
        for root in 0..n {
            if positions[root] != NONE {
                continue;
            }
            positions[root] = visits.len() as u32;
            stack.push((visits.len(), graph.edges(root)));
            visits.push(Visit {
                vertex: root as u32,
                parent: NONE,
                edge: NONE,
                low: positions[root],
            });
            while let Some((at, exits)) = stack.last_mut() {
                let (at, here) = (*at, visits[*at]);
                match exits.next() {
                    Some(exit) if exit.edge == here.edge => {}
                    Some(exit) if positions[exit.to as usize] != NONE => {
                        visits[at].low = here.low.min(positions[exit.to as usize]);
                    }
                    Some(exit) => {
                        let low = visits.len() as u32;
                        positions[exit.to as usize] = low;
                        stack.push((visits.len(), graph.edges(exit.to as usize)));
                        visits.push(Visit {
                            vertex: exit.to,
                            parent: at as u32,
                            edge: exit.edge,
                            low,
                        });
                    }
                    None => {
                        stack.pop();
                        if let Some(parent) = visits.get_mut(here.parent as usize) {
                            parent.low = parent.low.min(here.low);
                        }
                    }
                }
            }
        }
        Self { visits }
    }

    /// The indices of the edges that lie on no cycle, ascending. O(n log n).
    pub fn bridges(&self) -> Vec<usize> {
        let below =
            self.visits.iter().filter(|visit| visit.parent != NONE && visit.low > visit.parent);
        let mut bridges = Vec::from_iter(below.map(|visit| visit.edge as usize));
        bridges.sort_unstable();
        bridges
    }

    /// The vertices without which there would be more components, ascending. O(n).
    pub fn cut_vertices(&self) -> Vec<usize> {
        let mut memberships = vec![0; self.visits.len()];
        self.biconnected_components().iter().flatten().for_each(|&v| memberships[v] += 1);
        (0..self.visits.len()).filter(|&v| memberships[v] > 1).collect()
    }

    /// The vertices of each component that is left without the bridges. O(n).
    pub fn two_edge_components(&self) -> Vec<Vec<usize>> {
        let (mut components, mut homes) = (Vec::<Vec<usize>>::new(), Vec::new());
        for (position, visit) in self.visits.iter().enumerate() {
            if visit.low as usize == position {
                homes.push(components.len());
                components.push(vec![visit.vertex as usize]);
            } else {
                homes.push(homes[visit.parent as usize]);
                components[homes[position]].push(visit.vertex as usize);
            }
        }
        components
    }

    /// The vertices of each largest part that no one vertex cuts. A cut vertex is in several, and a
    /// vertex with no neighbour but itself is one alone. O(n).
    pub fn biconnected_components(&self) -> Vec<Vec<usize>> {
        let mut components: Vec<Vec<usize>> = Vec::new();
        // The component of the edge above each position.
        let mut homes = vec![0; self.visits.len()];
        for (position, visit) in self.visits.iter().enumerate() {
            let vertex = visit.vertex as usize;
            if visit.parent == NONE {
                if self.visits.get(position + 1).map_or(true, |next| next.parent == NONE) {
                    components.push(vec![vertex]);
                }
            } else if visit.low >= visit.parent {
                homes[position] = components.len();
                components.push(vec![self.visits[visit.parent as usize].vertex as usize, vertex]);
            } else {
                homes[position] = homes[visit.parent as usize];
                components[homes[position]].push(vertex);
            }
        }
        components
    }
}
