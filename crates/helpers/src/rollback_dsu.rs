//! A union-find whose merges can be taken back, the latest first.
//!
//! ```
//! use helpers::rollback_dsu::RollbackDsu;
//!
//! let mut groups = RollbackDsu::new(3);
//! groups.merge(0, 1);
//! let before = groups.snapshot();
//! groups.merge(1, 2);
//! assert_eq!(groups.size(0), 3);
//! groups.rollback(before);
//! assert!(groups.same(0, 1) && !groups.same(0, 2));
//! ```

/// A state to go back to. It is spent once a rollback has gone further back than it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Snapshot(usize);

#[derive(Clone, Debug)]
pub struct RollbackDsu {
    /// A leader is its own parent.
    parents: Vec<u32>,
    /// The size of each item's group when it was last a leader.
    sizes: Vec<u32>,
    /// The leaders that were put under others, in that order.
    history: Vec<u32>,
}

impl RollbackDsu {
    /// Each item of `0..n` alone. n is below 2^32. O(n).
    pub fn new(n: usize) -> Self {
        Self { parents: (0..n as u32).collect(), sizes: vec![1; n], history: Vec::new() }
    }

    /// Joins two groups and returns their leader, as ac-library's does. Panics if an item is outside
    /// `0..n`. O(log n).
    pub fn merge(&mut self, a: usize, b: usize) -> usize {
        let (mut large, mut small) = (self.leader(a), self.leader(b));
        if large == small {
            return large;
        }
        if self.sizes[large] < self.sizes[small] {
            std::mem::swap(&mut large, &mut small);
        }
        self.parents[small] = large as u32;
        self.sizes[large] += self.sizes[small];
        self.history.push(small as u32);
        large
    }

    /// Whether two items are connected. Panics if one is outside `0..n`. O(log n).
    pub fn same(&self, a: usize, b: usize) -> bool {
        self.leader(a) == self.leader(b)
    }

    /// The item that stands for `a`'s group. Panics if `a` is outside `0..n`. O(log n).
    pub fn leader(&self, mut a: usize) -> usize {
        while self.parents[a] as usize != a {
            a = self.parents[a] as usize;
        }
        a
    }

    /// How many items are in `a`'s group. Panics if `a` is outside `0..n`. O(log n).
    pub fn size(&self, a: usize) -> usize {
        self.sizes[self.leader(a)] as usize
    }

    /// How many groups there are. O(1).
    pub fn group_count(&self) -> usize {
        self.parents.len() - self.history.len()
    }

    /// The present state, for [`rollback`](Self::rollback). O(1).
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.history.len())
    }

    /// Takes back the merges since a snapshot that is not spent. Panics if it has more merges than
    /// the present state. O(1) for each merge.
    pub fn rollback(&mut self, snapshot: Snapshot) {
        assert!(snapshot.0 <= self.history.len(), "an earlier rollback went past this snapshot");
        for small in self.history.drain(snapshot.0..).rev() {
            let large = std::mem::replace(&mut self.parents[small as usize], small);
            self.sizes[large as usize] -= self.sizes[small as usize];
        }
    }
}
