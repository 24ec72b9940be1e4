//! Long walks in a functional graph, where each vertex has one successor, and the product of the
//! values on the way in any ac-library monoid.
//!
//! ```
//! use ac_library::Additive;
//! use helpers::doubling::Doubling;
//!
//! let next = [1, 2, 1];
//! assert_eq!(Doubling::new(&next, 1 << 60).jump(0, 1 << 60), 2);
//!
//! let tolls = Doubling::<Additive<u64>>::with_values(&next, &[5, 1, 10], 100);
//! assert_eq!(tolls.prod(0, 4), 5 + 1 + 10 + 1);
//! assert_eq!(tolls.max_steps(0, |_, &paid| paid <= 16), 3);
//! ```

use crate::sequence::Items;
use ac_library::Monoid;

/// A walk of 2^k steps.
#[derive(Clone)]
struct Leap<S> {
    to: u32,
    product: S,
}

pub struct Doubling<M: Monoid = Items<()>> {
    /// By k, and then by the vertex that it starts from.
    leaps: Vec<Vec<Leap<M::S>>>,
    max: u64,
}

impl Doubling {
    /// For walks of up to `max` steps, where v leads to `next[v]`. Panics if one of those is outside
    /// `0..n`. O(n log max) time and memory.
    pub fn new(next: &[usize], max: u64) -> Self {
        Self::with_values(next, &vec![(); next.len()], max)
    }
}

impl<M: Monoid> Doubling<M> {
    /// As [`new`](Doubling::new), where the step from v has `values[v]`. Their type must hold the
    /// product of any `max` steps. Panics also if the lengths differ. O(n log max) time and memory.
    pub fn with_values(next: &[usize], values: &[M::S], max: u64) -> Self {
        assert!(next.len() == values.len(), "the lengths differ");
        assert!(next.iter().all(|&to| to < next.len()), "a successor is outside 0..n");
        let step = |(&to, value): (&usize, &M::S)| Leap { to: to as u32, product: value.clone() };
        let mut leaps = vec![Vec::from_iter(next.iter().zip(values).map(step))];
        for k in 1..(64 - max.leading_zeros()) as usize {
            let halves = &leaps[k - 1];
            let twice = |first: &Leap<M::S>| {
                let second = &halves[first.to as usize];
                Leap {
                    to: second.to,
                    product: M::binary_operation(&first.product, &second.product),
                }
            };
            let doubled = halves.iter().map(twice).collect();
            leaps.push(doubled);
        }
        Self { leaps, max }
    }

    /// Where a walk ends. Panics if `from` is outside `0..n` or `steps` is above `max`. O(log max).
    pub fn jump(&self, from: usize, steps: u64) -> usize {
        self.walk(from, steps, |_| {})
    }

    /// The product of a walk's values, in its order. Panics if `from` is outside `0..n` or `steps` is
    /// above `max`. O(log max).
    pub fn prod(&self, from: usize, steps: u64) -> M::S {
        let mut product = M::identity();
        self.walk(from, steps, |part| product = M::binary_operation(&product, part));
        product
    }

    /// The most steps, up to `max`, for which a walk's end and product are good. Every shorter walk
    /// must be good too. Panics if `from` is outside `0..n`. O(log max).
    pub fn max_steps(&self, mut from: usize, mut is_good: impl FnMut(usize, &M::S) -> bool) -> u64 {
        let (mut steps, mut product) = (0u64, M::identity());
        for (k, leaps) in self.leaps.iter().enumerate().rev() {
            let leap = &leaps[from];
            if steps + (1 << k) > self.max {
                continue;
            }
            let longer = M::binary_operation(&product, &leap.product);
            if is_good(leap.to as usize, &longer) {
                (from, steps, product) = (leap.to as usize, steps + (1 << k), longer);
            }
        }
        steps
    }

    fn walk(&self, mut at: usize, steps: u64, mut visit: impl FnMut(&M::S)) -> usize {
        assert!(at < self.leaps[0].len(), "the vertex is outside 0..n");
        assert!(steps <= self.max, "the walk is longer than max");
        for (k, leaps) in self.leaps.iter().enumerate() {
            if steps >> k & 1 == 1 {
                visit(&leaps[at].product);
                at = leaps[at].to as usize;
            }
        }
        at
    }
}
