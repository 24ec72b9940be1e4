//! Shortest paths from one source, where edges and whole cycles may be negative.
//!
//! ```
//! use helpers::bellman_ford::{BellmanFord, Distance};
//!
//! let search = BellmanFord::new(5, 0, &[(0, 1, 4), (1, 2, -7), (1, 3, 0), (3, 3, -1)]);
//! assert_eq!(search.distance(2), Distance::Finite(-3));
//! assert_eq!(search.path(2), Some(vec![0, 1, 2]));
//! assert_eq!(search.distance(3), Distance::Unbounded);
//! assert_eq!(search.distance(4), Distance::Unreachable);
//! ```

use crate::graph::{Graph, Weight};
use crate::shortest_paths::{Paths, bfs};
use std::marker::PhantomData;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distance<W = i64> {
    /// A way there can go round a negative cycle.
    Unbounded,
    Finite(W),
    Unreachable,
}

#[derive(Clone, Debug)]
pub struct BellmanFord<W = i64> {
    /// A round may go round a negative cycle many times, so these need more room than an answer.
    paths: Paths<i128>,
    /// This reaches the vertices that lie on or after a negative cycle.
    unbounded: Paths<usize>,
    weight: PhantomData<W>,
}

impl<W: Weight> BellmanFord<W> {
    /// Edges are directed, as `(from, to, weight)`, with any integer type of up to 64 bits. Panics
    /// if a vertex is outside `0..n`. O(n (n + m)).
    pub fn new(n: usize, source: usize, edges: &[(usize, usize, W)]) -> Self {
        let graph = Graph::directed(n, edges);
        let mut paths = Paths::unreached(n);
        paths.offer(source, source, 0);
        // Finite distances settle within n - 1 rounds. Each negative cycle changes in every round.
        let mut changed = Vec::new();
        for _ in 0..n {
            changed.clear();
            for &(from, to, weight) in edges {
                if let Some(distance) = paths.distance(from) {
                    let is_shorter = paths.offer(from, to, distance + weight.widen());
                    if is_shorter {
                        changed.push(to);
                    }
                }
            }
            if changed.is_empty() {
                break;
            }
        }
        let unbounded = bfs(n, changed, |v| graph.edges(v).map(|(to, _)| to));
        Self { paths, unbounded, weight: PhantomData }
    }

    /// Panics if `to` is outside `0..n`, or a finite distance does not fit the weights' type. O(1).
    pub fn distance(&self, to: usize) -> Distance<W> {
        match self.paths.distance(to) {
            None => Distance::Unreachable,
            Some(_) if self.unbounded.distance(to).is_some() => Distance::Unbounded,
            Some(distance) => Distance::Finite(W::narrow(distance)),
        }
    }

    /// The vertices of a shortest path from the source, if the distance is finite. Panics if `to`
    /// is outside `0..n`. O(its length).
    pub fn path(&self, to: usize) -> Option<Vec<usize>> {
        if self.unbounded.distance(to).is_some() { None } else { self.paths.path(to) }
    }
}
