//! The lowest of a growing set of lines at any integer x (a Li Chao tree). Lines and queries may come
//! in any order. For the highest, negate each line and the answer.
//!
//! ```
//! use helpers::li_chao::LiChaoTree;
//!
//! let mut lines = LiChaoTree::new(-100..=100);
//! assert_eq!(lines.min_at(0), None);
//! lines.add(2, 1);
//! lines.add(-1, 10);
//! assert_eq!((lines.min_at(0), lines.min_at(7)), (Some(1), Some(3)));
//! ```

use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug)]
struct Line {
    slope: i64,
    intercept: i64,
}

impl Line {
    fn at(self, x: i64) -> i64 {
        self.slope * x + self.intercept
    }
}

/// A node stands for a range of x. No line under it is lower than its own at the range's middle.
#[derive(Clone, Debug)]
struct Node {
    line: Line,
    /// The nodes for the parts before and after the middle.
    children: [Option<u32>; 2],
}

#[derive(Clone, Debug)]
pub struct LiChaoTree {
    domain: RangeInclusive<i64>,
    /// The root is first.
    nodes: Vec<Node>,
}

fn middle(low: i64, high: i64) -> i64 {
    ((low as i128 + high as i128) >> 1) as i64
}

impl LiChaoTree {
    /// No lines, for the x of a domain. Panics if that is empty. O(1).
    pub fn new(domain: RangeInclusive<i64>) -> Self {
        assert!(!domain.is_empty(), "the domain is empty");
        Self { domain, nodes: Vec::new() }
    }

    /// Adds the line `slope * x + intercept`. An `i64` must hold that, and `slope * x`, for every x
    /// of the domain. O(log w) where the domain is w wide, and at most one more node.
    pub fn add(&mut self, slope: i64, intercept: i64) {
        let mut line = Line { slope, intercept };
        let (mut low, mut high) = self.domain.clone().into_inner();
        let (mut at, new) = (0, self.nodes.len() as u32);
        while let Some(node) = self.nodes.get_mut(at as usize) {
            let middle = middle(low, high);
            if line.at(middle) < node.line.at(middle) {
                std::mem::swap(&mut line, &mut node.line);
            }
            // Two lines cross once, so the loser at the middle can still win on only one side.
            if line.at(low) < node.line.at(low) {
                (at, high) = (*node.children[0].get_or_insert(new), middle - 1);
            } else if line.at(high) < node.line.at(high) {
                (at, low) = (*node.children[1].get_or_insert(new), middle + 1);
            } else {
                return;
            }
        }
        self.nodes.push(Node { line, children: [None; 2] });
    }

    /// `None` while there are no lines. Panics if x is outside the domain. O(log w).
    pub fn min_at(&self, x: i64) -> Option<i64> {
        assert!(self.domain.contains(&x), "x is outside the domain");
        let (mut low, mut high) = self.domain.clone().into_inner();
        let (mut node, mut least) = (self.nodes.first()?, i64::MAX);
        loop {
            least = least.min(node.line.at(x));
            let middle = middle(low, high);
            match node.children[(x > middle) as usize] {
                Some(child) if x != middle => node = &self.nodes[child as usize],
                _ => return Some(least),
            }
            (low, high) = if x > middle { (middle + 1, high) } else { (low, middle - 1) };
        }
    }
}
