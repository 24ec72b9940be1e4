//! A union-find that also knows the difference between the unknown values of connected items.
//!
//! ```
//! use helpers::potential_dsu::{PotentialDsu, Xor};
//!
//! let mut heights = PotentialDsu::new(4);
//! assert!(heights.merge(1, 0, 5) && heights.merge(2, 1, -2));
//! assert_eq!((heights.difference(2, 0), heights.difference(3, 0)), (Some(3), None));
//! assert!(!heights.merge(0, 2, 7));
//!
//! let mut masks = PotentialDsu::with_group(3, Xor);
//! assert!(masks.merge(0, 1, 0b110) && masks.merge(1, 2, 0b011));
//! assert_eq!(masks.difference(2, 0), Some(0b101));
//! ```

use std::ops::{Add, BitXor, Sub};

/// A group on `T`, which need not be commutative. The *difference* of a and b is the d for which
/// `a = binary_operation(b, d)`.
pub trait Group<T> {
    fn identity(&self) -> T;
    fn binary_operation(&self, a: T, b: T) -> T;
    fn inverse(&self, a: T) -> T;
}

/// The group of `+`, on signed integers, modints or any type whose `Default` is zero.
#[derive(Clone, Copy, Debug)]
pub struct Addition;

impl<T: Default + Add<Output = T> + Sub<Output = T>> Group<T> for Addition {
    fn identity(&self) -> T {
        T::default()
    }

    fn binary_operation(&self, a: T, b: T) -> T {
        a + b
    }

    fn inverse(&self, a: T) -> T {
        T::default() - a
    }
}

/// The group of `^`, on integers or `bool`.
#[derive(Clone, Copy, Debug)]
pub struct Xor;

impl<T: Default + BitXor<Output = T>> Group<T> for Xor {
    fn identity(&self) -> T {
        T::default()
    }

    fn binary_operation(&self, a: T, b: T) -> T {
        a ^ b
    }

    fn inverse(&self, a: T) -> T {
        a
    }
}

#[derive(Clone, Copy, Debug)]
struct Item<T> {
    /// A leader is its own parent.
    parent: u32,
    /// The difference of this item's value and its parent's.
    offset: T,
}

#[derive(Clone, Debug)]
pub struct PotentialDsu<T, G = Addition> {
    items: Vec<Item<T>>,
    /// How many items each leader has.
    sizes: Vec<u32>,
    group: G,
}

impl<T: Copy + Default + PartialEq + Add<Output = T> + Sub<Output = T>> PotentialDsu<T> {
    /// Each item of `0..n` alone, with differences by subtraction. n is below 2^32. O(n).
    pub fn new(n: usize) -> Self {
        Self::with_group(n, Addition)
    }
}

impl<T: Copy + PartialEq, G: Group<T>> PotentialDsu<T, G> {
    /// Each item of `0..n` alone, with differences in any [`Group`]. n is below 2^32. O(n).
    pub fn with_group(n: usize, group: G) -> Self {
        let items = (0..n as u32).map(|parent| Item { parent, offset: group.identity() }).collect();
        Self { items, sizes: vec![1; n], group }
    }

    /// Records that `a`'s value less `b`'s is `difference`. If that contradicts what is known, it
    /// changes nothing and returns `false`. Panics if an item is outside `0..n`. Amortised O(α(n)).
    pub fn merge(&mut self, a: usize, b: usize, difference: T) -> bool {
        let (mut small, mut large) = (self.under_leader(a), self.under_leader(b));
        large.offset = self.group.binary_operation(large.offset, difference);
        // Both now say how far a's value is above their leader's.
        if small.parent == large.parent {
            return small.offset == large.offset;
        }
        if self.sizes[small.parent as usize] > self.sizes[large.parent as usize] {
            std::mem::swap(&mut small, &mut large);
        }
        let offset = self.group.binary_operation(large.offset, self.group.inverse(small.offset));
        self.items[small.parent as usize] = Item { offset, ..large };
        self.sizes[large.parent as usize] += self.sizes[small.parent as usize];
        true
    }

    /// `a`'s value less `b`'s, if they are connected. Panics if an item is outside `0..n`.
    /// Amortised O(α(n)).
    pub fn difference(&mut self, a: usize, b: usize) -> Option<T> {
        let (a, b) = (self.under_leader(a), self.under_leader(b));
        if a.parent != b.parent {
            return None;
        }
        Some(self.group.binary_operation(self.group.inverse(b.offset), a.offset))
    }

    /// Whether two items are connected. Panics if one is outside `0..n`. Amortised O(α(n)).
    pub fn same(&mut self, a: usize, b: usize) -> bool {
        self.leader(a) == self.leader(b)
    }

    /// The item that stands for all that are connected to `a`. Panics if `a` is outside `0..n`.
    /// Amortised O(α(n)).
    pub fn leader(&mut self, a: usize) -> usize {
        self.under_leader(a).parent as usize
    }

    /// How many items are connected to `a`, with itself. Panics if `a` is outside `0..n`.
    /// Amortised O(α(n)).
    pub fn size(&mut self, a: usize) -> usize {
        let leader = self.leader(a);
        self.sizes[leader] as usize
    }

    /// The item as it would be right under its leader. Halves the path there on the way.
    fn under_leader(&mut self, mut at: usize) -> Item<T> {
        let mut offset = self.group.identity();
        while self.items[at].parent as usize != at {
            let parent = self.items[self.items[at].parent as usize];
            let both = self.group.binary_operation(parent.offset, self.items[at].offset);
            self.items[at] = Item { offset: both, ..parent };
            offset = self.group.binary_operation(both, offset);
            at = parent.parent as usize;
        }
        Item { parent: at as u32, offset }
    }
}
