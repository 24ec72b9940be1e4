//! Counts the pairs `i < j` with `values[i] > values[j]`, in a whole sequence or in many ranges.
//!
//! ```
//! use helpers::inversions::{inversions, range_inversions};
//!
//! assert_eq!(inversions(&[4, 1, 4, 0]), 4);
//! assert_eq!(range_inversions(&[4, 1, 4, 0], &[1..3, 1..4]), [0, 2]);
//! ```

use crate::graph::Graph;
use crate::mo::mo_order;
use crate::prefix_sums::PrefixSums;
use ac_library::FenwickTree;
use std::ops::Range;

/// The fewest swaps of neighbours that sort the values. There are fewer than 2^32. O(n log n).
pub fn inversions<T: Ord>(values: &[T]) -> u64 {
    let lower = lower_before(&ranks(values));
    lower.iter().enumerate().map(|(i, &lower)| i as u64 - lower as u64).sum()
}

/// The inversions within each of q ranges, of fewer than 2^32 values. Panics if a range is backwards
/// or goes past the end. O(n sqrt n + n sqrt q + q log q).
pub fn range_inversions<T: Ord>(values: &[T], ranges: &[Range<usize>]) -> Vec<u64> {
    assert!(ranges.iter().all(|range| range.end <= values.len()), "a range goes past the end");
    let (ranks, order) = (ranks(values), mo_order(ranges));
    let lower = lower_before(&ranks);
    let lower_sums = PrefixSums::new(lower.iter().map(|&count| count as i64));
    let index_sums = PrefixSums::new(0..values.len() as i64);

    // Let below(p, i) count the ranks among the first p that are lower than that of i. Then
    //   i at the back of start..i+1 has (i - start) - below(i, i) + below(start, i) inversions,
    //   i at the front of i..end has below(end, i) - below(i, i).
    // The terms with below(i, i) are known. The others wait for a sweep over p.
    let (mut changes, mut waiting) = (vec![0; ranges.len()], Vec::new());
    let mut window = 0..0;
    for &query in &order {
        let next = ranges[query].clone();
        let (start, end) = (window.start.min(next.start), window.end.max(next.end));
        // The window grows at its front and its back, and then shrinks there.
        let at_front = [(start..window.start, 1, window.end), (start..next.start, -1, end)];
        let at_back = [(window.end..end, 1, start), (next.end..end, -1, next.start)];
        for (run, sign, start) in at_back.clone() {
            changes[query] += sign * (index_sums.sum(run.clone()) - (start * run.len()) as i64);
        }
        for (run, sign, p) in at_front.iter().chain(&at_back).cloned() {
            if !run.is_empty() {
                changes[query] -= sign * lower_sums.sum(run.clone());
                waiting.push((p, Run { start: run.start, end: run.end, sign, query }));
            }
        }
        window = next;
    }
    let waiting = Graph::grouped(values.len() + 1, waiting.iter().copied());

    let mut seen = RankCounts::new(values.len());
    for p in 1..=values.len() {
        seen.insert(ranks[p - 1]);
        for run in waiting.edges(p) {
            let counts = ranks[run.start..run.end].iter().map(|&rank| seen.below(rank) as i64);
            changes[run.query] += run.sign * counts.sum::<i64>();
        }
    }
    let (mut answers, mut count) = (vec![0; ranges.len()], 0);
    for query in order {
        count += changes[query];
        answers[query] = count as u64;
    }
    answers
}

/// Indices that come into the window (+1) or leave it (-1) on the way to a query.
#[derive(Clone, Copy)]
struct Run {
    start: usize,
    end: usize,
    sign: i64,
    query: usize,
}

/// A set of ranks with O(sqrt n) to insert and O(1) to count.
struct RankCounts {
    /// A block is 2^shift ranks.
    shift: u32,
    in_earlier_blocks: Vec<u32>,
    earlier_in_block: Vec<u16>,
}

impl RankCounts {
    fn new(n: usize) -> Self {
        let shift = (usize::BITS - n.leading_zeros() + 1) / 2;
        let blocks = (n >> shift) + 1;
        let earlier_in_block = vec![0; blocks << shift];
        Self { shift, in_earlier_blocks: vec![0; blocks], earlier_in_block }
    }

    fn insert(&mut self, rank: u32) {
        let next_block = (rank >> self.shift) as usize + 1;
        self.in_earlier_blocks[next_block..].iter_mut().for_each(|count| *count += 1);
        let later = rank as usize + 1..next_block << self.shift;
        self.earlier_in_block[later].iter_mut().for_each(|count| *count += 1);
    }

    fn below(&self, rank: u32) -> u32 {
        self.in_earlier_blocks[(rank >> self.shift) as usize]
            + self.earlier_in_block[rank as usize] as u32
    }
}

/// Where each value goes in a stable sort.
fn ranks<T: Ord>(values: &[T]) -> Vec<u32> {
    let mut order = Vec::from_iter(0..values.len());
    order.sort_by_key(|&i| &values[i]);
    let mut ranks = vec![0; values.len()];
    for (rank, i) in order.into_iter().enumerate() {
        ranks[i] = rank as u32;
    }
    ranks
}

/// For each rank, how many before it are lower.
fn lower_before(ranks: &[u32]) -> Vec<u32> {
    let (mut seen, mut counts) = (FenwickTree::new(ranks.len(), 0u32), Vec::new());
    for &rank in ranks {
        counts.push(seen.accum(rank as usize));
        seen.add(rank as usize, 1u32);
    }
    counts
}
