//! A walk that takes every edge once (Hierholzer), with no recursion.
//!
//! ```
//! use helpers::euler_trail::{directed_trail, undirected_trail};
//!
//! let trail = directed_trail(3, &[(1, 2), (0, 1), (1, 1)]).unwrap();
//! assert_eq!((trail.vertices, trail.edges), (vec![0, 1, 1, 2], vec![1, 2, 0]));
//! assert!(undirected_trail(4, &[(0, 1), (0, 2), (0, 3)]).is_none());
//! ```

use crate::graph::{Edge, Exit, Graph};

/// The edge with index `edges[i]` leads from `vertices[i]` to `vertices[i + 1]`. It ends where it
/// starts if any trail does. With no edges, it stays at vertex 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trail {
    pub vertices: Vec<usize>,
    pub edges: Vec<usize>,
}

/// `None` if there is no trail. Loops, repeated edges and lone vertices are allowed. Panics if an
/// edge has an end outside `0..n`. O(n + m).
pub fn directed_trail(n: usize, edges: &[impl Edge]) -> Option<Trail> {
    let (graph, mut surplus) = (Graph::numbered(n, edges, false), vec![0i32; n]);
    for [from, to] in edges.iter().map(|edge| edge.ends()) {
        surplus[from] += 1;
        surplus[to] -= 1;
    }
    if surplus.iter().map(|&exits| exits.max(0)).sum::<i32>() > 1 {
        return None;
    }
    walk(&graph, n, edges, surplus.iter().position(|&exits| exits > 0))
}

/// `None` if there is no trail. Loops, repeated edges and lone vertices are allowed. Panics if an
/// edge has an end outside `0..n`. O(n + m).
pub fn undirected_trail(n: usize, edges: &[impl Edge]) -> Option<Trail> {
    let graph = Graph::numbered(n, edges, true);
    let odd = Vec::from_iter((0..n).filter(|&v| graph.edges(v).len() % 2 == 1));
    if odd.len() > 2 {
        return None;
    }
    walk(&graph, n, edges, odd.first().copied())
}

/// The degrees allow a trail. It has to begin at `start`, if there is one.
fn walk(graph: &Graph<Exit>, n: usize, edges: &[impl Edge], start: Option<usize>) -> Option<Trail> {
    if n == 0 {
        return None;
    }
    let start = start.unwrap_or_else(|| edges.first().map_or(0, |edge| edge.ends()[0]));
    let mut exits = Vec::from_iter((0..n).map(|v| graph.edges(v)));
    let mut is_used = vec![false; edges.len()];
    // Go on until stuck, and then back up. The edges that are backed over are the trail, reversed.
    let (mut pending, mut finished) = (Vec::<Exit>::new(), Vec::with_capacity(edges.len()));
    loop {
        let at = pending.last().map_or(start, |exit| exit.to as usize);
        if let Some(exit) = exits[at].find(|exit| !is_used[exit.edge as usize]) {
            is_used[exit.edge as usize] = true;
            pending.push(exit);
        } else if let Some(exit) = pending.pop() {
            finished.push(exit);
        } else {
            break;
        }
    }
    if finished.len() < edges.len() {
        return None;
    }
    let ends = finished.iter().rev().map(|exit| exit.to as usize);
    Some(Trail {
        vertices: std::iter::once(start).chain(ends).collect(),
        edges: finished.iter().rev().map(|exit| exit.edge as usize).collect(),
    })
}
