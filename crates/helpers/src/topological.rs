//! An order of the vertices in which every edge points forwards.
//!
//! ```
//! use helpers::topological::topological_order;
//!
//! assert_eq!(topological_order(4, &[(2, 0), (0, 1)]), Some(vec![2, 0, 1, 3]));
//! assert_eq!(topological_order(2, &[(0, 1), (1, 0)]), None);
//! ```

use crate::graph::{Edge, Graph};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The first such order in dictionary order, or `None` if there is a cycle. Edges are directed.
/// Panics if one has an end outside `0..n`. O(n log n + m).
pub fn topological_order(n: usize, edges: &[impl Edge]) -> Option<Vec<usize>> {
    let edges: Vec<_> = edges.iter().map(|edge| edge.ends()).map(|[from, to]| (from, to)).collect();
    let graph = Graph::directed(n, &edges);
    let mut incoming = vec![0; n];
    edges.iter().for_each(|&(_, to)| incoming[to] += 1);
    let mut ready: BinaryHeap<_> = (0..n).filter(|&v| incoming[v] == 0).map(Reverse).collect();
    let mut order = Vec::with_capacity(n);
    while let Some(Reverse(v)) = ready.pop() {
        order.push(v);
        for to in graph.edges(v) {
            incoming[to] -= 1;
            if incoming[to] == 0 {
                ready.push(Reverse(to));
            }
        }
    }
    (order.len() == n).then_some(order)
}
