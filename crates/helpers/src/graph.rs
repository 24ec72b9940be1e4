//! The edges out of each vertex, side by side in one array. The searches in
//! [`shortest_paths`](crate::shortest_paths) take these, or any other way to list neighbours.
//!
//! ```
//! use helpers::graph::Graph;
//!
//! let roads = Graph::undirected(3, &[(0, 1), (1, 2)]);
//! assert_eq!(roads.edges(1).collect::<Vec<_>>(), [0, 2]);
//! let flights = Graph::directed(3, &[(0, 1, 50), (2, 0, 70)]);
//! assert_eq!(flights.edges(0).collect::<Vec<_>>(), [(1, 50)]);
//! ```

/// `(from, to)` or `(from, to, weight)`.
pub trait Edge: Copy {
    /// What is left without the start: `to`, or `(to, weight)`.
    type Target: Copy;
    fn ends(self) -> [usize; 2];
    fn towards(self, end: usize) -> Self::Target;
}

impl Edge for (usize, usize) {
    type Target = usize;

    fn ends(self) -> [usize; 2] {
        [self.0, self.1]
    }

    fn towards(self, end: usize) -> usize {
        end
    }
}

impl<W: Copy> Edge for (usize, usize, W) {
    type Target = (usize, W);

    fn ends(self) -> [usize; 2] {
        [self.0, self.1]
    }

    fn towards(self, end: usize) -> (usize, W) {
        (end, self.2)
    }
}

/// Any integer type. A search works in a wider one, and panics if an answer does not fit this.
pub trait Weight: Copy + TryInto<i128> + TryFrom<i128> {
    fn widen(self) -> i128 {
        self.try_into().ok().expect("a weight that fits an i128")
    }

    fn narrow(wide: i128) -> Self {
        Self::try_from(wide).ok().expect("a distance that fits the weights' type")
    }
}

impl<W: Copy + TryInto<i128> + TryFrom<i128>> Weight for W {}

fn checked_ends(n: usize, edge: impl Edge) -> [usize; 2] {
    let ends = edge.ends();
    assert!(ends[0] < n && ends[1] < n, "an edge has an end outside 0..n");
    ends
}

#[derive(Clone, Debug)]
pub struct Graph<T> {
    /// The edges out of v are `targets[starts[v]..starts[v + 1]]`.
    starts: Vec<u32>,
    targets: Vec<T>,
}

impl<T: Copy> Graph<T> {
    /// Loops and repeated edges are kept. Panics if an edge has an end outside `0..n`. O(n + m).
    pub fn directed(n: usize, edges: &[impl Edge<Target = T>]) -> Self {
        let forwards = edges.iter().map(|&edge| {
            let [from, to] = checked_ends(n, edge);
            (from, edge.towards(to))
        });
        Self::grouped(n, forwards)
    }

    /// Each edge leaves from both ends, so a loop does twice. Panics if an edge has an end outside
    /// `0..n`. O(n + m).
    pub fn undirected(n: usize, edges: &[impl Edge<Target = T>]) -> Self {
        let both_ways = edges.iter().flat_map(|&edge| {
            let [u, v] = checked_ends(n, edge);
            [(u, edge.towards(v)), (v, edge.towards(u))]
        });
        Self::grouped(n, both_ways)
    }

    /// From pairs of a vertex and what leaves it.
    pub(crate) fn grouped(
        n: usize,
        pairs: impl DoubleEndedIterator<Item = (usize, T)> + Clone,
    ) -> Self {
        // A counting sort: each start begins at the end of its list, which is filled backwards.
        let mut starts = vec![0; n + 1];
        pairs.clone().for_each(|(from, _)| starts[from] += 1);
        for v in 0..n {
            starts[v + 1] += starts[v];
        }
        let mut targets =
            pairs.clone().next().map_or(Vec::new(), |(_, any)| vec![any; starts[n] as usize]);
        pairs.rev().for_each(|(from, target)| {
            starts[from] -= 1;
            targets[starts[from] as usize] = target;
        });
        Self { starts, targets }
    }

    /// Where the edges out of `v` lead, in the order that they were given. Panics if `v` is outside
    /// `0..n`. O(1) for each.
    pub fn edges(&self, v: usize) -> impl ExactSizeIterator<Item = T> + '_ {
        self.targets[self.starts[v] as usize..self.starts[v + 1] as usize].iter().copied()
    }
}

/// A way out of a vertex, with the index of its edge.
#[derive(Clone, Copy)]
pub(crate) struct Exit {
    pub to: u32,
    pub edge: u32,
}

impl Graph<Exit> {
    pub(crate) fn numbered(n: usize, edges: &[impl Edge], is_undirected: bool) -> Self {
        let both_ways = edges.iter().enumerate().map(|(index, &edge)| {
            let ([u, v], edge) = (checked_ends(n, edge), index as u32);
            [(u, Exit { to: v as u32, edge }), (v, Exit { to: u as u32, edge })]
        });
        if is_undirected {
            Self::grouped(n, both_ways.flatten())
        } else {
            Self::grouped(n, both_ways.map(|[forwards, _]| forwards))
        }
    }
}
