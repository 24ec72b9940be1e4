//! Shortest paths between all pairs of vertices. Edges may be negative.
//!
//! ```
//! use helpers::floyd_warshall::AllPaths;
//!
//! let paths = AllPaths::new(3, &[(0, 1, 4), (1, 2, -1), (0, 2, 5)]).unwrap();
//! assert_eq!((paths.distance(0, 2), paths.path(0, 2)), (Some(3), Some(vec![0, 1, 2])));
//! assert_eq!(paths.distance(2, 0), None);
//! assert!(AllPaths::new(2, &[(0, 1, 1), (1, 0, -2)]).is_none());
//! ```

use crate::graph::Weight;
use std::marker::PhantomData;

const UNREACHABLE: i64 = i64::MAX;

#[derive(Clone, Debug)]
pub struct AllPaths<W = i64> {
    distances: Vec<Vec<i64>>,
    /// The vertex after `from` on a shortest path to `to` is at `[from][to]`.
    first_steps: Vec<Vec<usize>>,
    weight: PhantomData<W>,
}

impl<W: Weight> AllPaths<W> {
    /// `None` if the graph has a negative cycle. Edges are directed, as `(from, to, weight)`, with
    /// any integer type. An `i64` must hold 2n times any weight. Panics if a vertex is outside
    /// `0..n`. O(n^3 + m).
    pub fn new(n: usize, edges: &[(usize, usize, W)]) -> Option<Self> {
        let mut distances = vec![vec![UNREACHABLE; n]; n];
        let mut first_steps = vec![(0..n).collect::<Vec<_>>(); n];
        (0..n).for_each(|v| distances[v][v] = 0);
        for &(from, to, weight) in edges {
            distances[from][to] = distances[from][to].min(i64::narrow(weight.widen()));
        }
        for via in 0..n {
            // A negative cycle shows at its highest vertex, before any sum can go round it.
            if distances[via][via] < 0 {
                return None;
            }
            let onwards = distances[via].clone();
            for (row, steps) in distances.iter_mut().zip(&mut first_steps) {
                let (before, step) = (row[via], steps[via]);
                if before == UNREACHABLE {
                    continue;
                }
                for ((best, first_step), &after) in row.iter_mut().zip(steps).zip(&onwards) {
                    if after != UNREACHABLE && before + after < *best {
                        *best = before + after;
                        *first_step = step;
                    }
                }
            }
        }
        Some(Self { distances, first_steps, weight: PhantomData })
    }

    /// `None` if there is no path. Panics if a vertex is outside `0..n`, or the distance does not
    /// fit the weights' type. O(1).
    pub fn distance(&self, from: usize, to: usize) -> Option<W> {
        match self.distances[from][to] {
            UNREACHABLE => None,
            distance => Some(W::narrow(distance.into())),
        }
    }

    /// The vertices of a shortest path, with both ends, if there is one. Panics if a vertex is
    /// outside `0..n`. O(its length).
    pub fn path(&self, from: usize, to: usize) -> Option<Vec<usize>> {
        if self.distances[from][to] == UNREACHABLE {
            return None;
        }
        let next = |&v: &usize| (v != to).then(|| self.first_steps[v][to]);
        Some(std::iter::successors(Some(from), next).collect())
    }
}
