//! Shortest paths from the nearest of some sources, where no edge is negative. A closure lists the
//! edges out of a vertex, so a [`Graph`](crate::graph), a grid or a set of states will all do.
//!
//! ```
//! use helpers::graph::Graph;
//! use helpers::shortest_paths::{bfs, dijkstra, zero_one_bfs};
//!
//! let graph = Graph::directed(4, &[(0, 1, 5), (1, 2, 1), (0, 2, 9)]);
//! let paths = dijkstra(4, [0], |v| graph.edges(v));
//! assert_eq!((paths.distance(2), paths.path(2)), (Some(6), Some(vec![0, 1, 2])));
//! assert_eq!(paths.distance(3), None);
//!
//! let doubling = bfs(100, [1], |x| [(x + 1) % 100, 2 * x % 100]);
//! assert_eq!(doubling.path(10), Some(vec![1, 2, 4, 5, 10]));
//! let free_doubling = zero_one_bfs(100, [1], |x| [((x + 1) % 100, 1), (2 * x % 100, 0)]);
//! assert_eq!(free_doubling.distance(10), Some(1));
//! ```

use std::cmp::Ordering;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Add;

const UNREACHED: u32 = u32::MAX;

/// The result of a search.
#[derive(Clone, Debug)]
pub struct Paths<W> {
    distances: Vec<W>,
    /// The vertex before each on the best way there. A source comes from itself. These are kept apart
    /// and small, because following them is one cache miss after another.
    previous: Vec<u32>,
}

impl<W: Copy + Ord> Paths<W> {
    /// `None` if the search did not get there. Panics if `to` is outside `0..n`. O(1).
    pub fn distance(&self, to: usize) -> Option<W> {
        if self.previous[to] == UNREACHED { None } else { Some(self.distances[to]) }
    }

    /// The vertices of a shortest path, from a source to `to`, if there is one. None of them comes
    /// twice. Panics if `to` is outside `0..n`. O(its length).
    pub fn path(&self, mut to: usize) -> Option<Vec<usize>> {
        self.distance(to)?;
        let mut path = vec![to];
        while self.previous[to] as usize != to {
            to = self.previous[to] as usize;
            path.push(to);
        }
        path.reverse();
        Some(path)
    }

    pub(crate) fn unreached(n: usize) -> Self
    where
        W: Default,
    {
        Self { distances: vec![W::default(); n], previous: vec![UNREACHED; n] }
    }

    /// Puts each source at distance zero, and returns them without repeats.
    fn start_at(&mut self, sources: impl IntoIterator<Item = usize>) -> Vec<usize>
    where
        W: Default,
    {
        let mut distinct = Vec::new();
        for source in sources {
            let is_new = self.offer(source, source, W::default());
            if is_new {
                distinct.push(source);
            }
        }
        distinct
    }

    /// Records a way to `to` if it is the shortest so far, and says whether it was.
    pub(crate) fn offer(&mut self, from: usize, to: usize, distance: W) -> bool {
        let is_shorter = self.distance(to).map_or(true, |known| distance < known);
        if is_shorter {
            (self.distances[to], self.previous[to]) = (distance, from as u32);
        }
        is_shorter
    }
}

/// Every edge has length 1, and `neighbours` lists vertices. Panics if one is outside `0..n`.
/// O(n + m).
pub fn bfs<I: IntoIterator<Item = usize>>(
    n: usize,
    sources: impl IntoIterator<Item = usize>,
    mut neighbours: impl FnMut(usize) -> I,
) -> Paths<usize> {
    let mut paths = Paths::unreached(n);
    let mut queue = VecDeque::from_iter(paths.start_at(sources).into_iter().map(|v| (0, v)));
    while let Some((distance, from)) = queue.pop_front() {
        for to in neighbours(from) {
            if paths.offer(from, to, distance + 1) {
                queue.push_back((distance + 1, to));
            }
        }
    }
    paths
}

/// As [`dijkstra`], where each weight is 0 or 1. Panics on any other, or if a vertex is outside
/// `0..n`. O(n + m).
pub fn zero_one_bfs<I: IntoIterator<Item = (usize, usize)>>(
    n: usize,
    sources: impl IntoIterator<Item = usize>,
    mut edges: impl FnMut(usize) -> I,
) -> Paths<usize> {
    let mut paths = Paths::unreached(n);
    let mut queue = VecDeque::from_iter(paths.start_at(sources).into_iter().map(|v| (0, v)));
    while let Some((distance, from)) = queue.pop_front() {
        if paths.distance(from) != Some(distance) {
            continue; // A shorter way was found while this one waited.
        }
        for (to, weight) in edges(from) {
            assert!(weight <= 1, "a weight above 1 needs dijkstra");
            match paths.offer(from, to, distance + weight) {
                true if weight == 0 => queue.push_front((distance, to)),
                true => queue.push_back((distance + 1, to)),
                false => {}
            }
        }
    }
    paths
}

/// `edges` lists pairs of a vertex and a weight. A weight's `Default` is zero, and its type holds
/// any distance plus one more edge. Panics if a vertex is outside `0..n`, or the search meets a
/// negative edge. O(n + m log m).
pub fn dijkstra<W: Copy + Ord + Default + Add<Output = W>, I: IntoIterator<Item = (usize, W)>>(
    n: usize,
    sources: impl IntoIterator<Item = usize>,
    mut edges: impl FnMut(usize) -> I,
) -> Paths<W> {
    let (mut paths, zero) = (Paths::unreached(n), W::default());
    let sources = paths.start_at(sources).into_iter();
    let mut heap = BinaryHeap::from_iter(sources.map(|vertex| Waiting { distance: zero, vertex }));
    while let Some(Waiting { distance, vertex: from }) = heap.pop() {
        if paths.distances[from] != distance {
            continue; // A shorter way was found while this one waited.
        }
        for (to, weight) in edges(from) {
            assert!(weight >= zero, "a negative edge needs bellman_ford");
            if paths.offer(from, to, distance + weight) {
                heap.push(Waiting { distance: distance + weight, vertex: to });
            }
        }
    }
    paths
}

/// The nearest is the greatest. Ties are not broken, so that the heap can compare without branches.
struct Waiting<W> {
    distance: W,
    vertex: usize,
}

impl<W: Ord> Ord for Waiting<W> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.distance.cmp(&self.distance)
    }
}

impl<W: Ord> PartialOrd for Waiting<W> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<W: Ord> PartialEq for Waiting<W> {
    fn eq(&self, other: &Self) -> bool {
        self.distance == other.distance
    }
}

impl<W: Ord> Eq for Waiting<W> {}
