//! A queue that knows the product of its items in any ac-library monoid, which needs no inverses and
//! need not be commutative.
//!
//! ```
//! use ac_library::{Max, Min};
//! use helpers::sliding_window::{SlidingWindow, window_prods};
//!
//! let mut window = SlidingWindow::<Max<u32>>::new();
//! window.push(9);
//! window.push(4);
//! assert_eq!((window.all_prod(), window.pop(), window.all_prod()), (9, Some(9), 4));
//! assert_eq!(window_prods::<Min<u32>>(&[3, 1, 4, 2, 5], 2), [1, 1, 2, 2]);
//! ```

use ac_library::Monoid;

/// An item among the older ones.
struct Older<S> {
    item: S,
    /// The product from this item to the last of the older ones.
    onwards: S,
}

pub struct SlidingWindow<M: Monoid> {
    /// The oldest is last.
    older: Vec<Older<M::S>>,
    /// The newest is last. They all become older ones when those run out.
    newer: Vec<M::S>,
    newer_product: M::S,
}

impl<M: Monoid> SlidingWindow<M> {
    /// An empty queue. O(1).
    pub fn new() -> Self {
        Self { older: Vec::new(), newer: Vec::new(), newer_product: M::identity() }
    }

    /// The number of items. O(1).
    pub fn len(&self) -> usize {
        self.older.len() + self.newer.len()
    }

    /// Whether there are no items. O(1).
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds an item at the back. Amortised O(1).
    pub fn push(&mut self, item: M::S) {
        self.newer_product = M::binary_operation(&self.newer_product, &item);
        self.newer.push(item);
    }

    /// Takes the item at the front, if there is one. Amortised O(1).
    pub fn pop(&mut self) -> Option<M::S> {
        if self.older.is_empty() {
            let mut onwards = M::identity();
            for item in self.newer.drain(..).rev() {
                onwards = M::binary_operation(&item, &onwards);
                self.older.push(Older { item, onwards: onwards.clone() });
            }
            self.newer_product = M::identity();
        }
        self.older.pop().map(|oldest| oldest.item)
    }

    /// The product from front to back, which is the identity if there are no items. O(1).
    pub fn all_prod(&self) -> M::S {
        match self.older.last() {
            Some(oldest) => M::binary_operation(&oldest.onwards, &self.newer_product),
            None => self.newer_product.clone(),
        }
    }
}

impl<M: Monoid> Default for SlidingWindow<M> {
    fn default() -> Self {
        Self::new()
    }
}

/// The product of each of `values.windows(width)`. Panics if `width` is 0. O(n).
pub fn window_prods<M: Monoid>(values: &[M::S], width: usize) -> Vec<M::S> {
    assert!(width > 0, "the width is 0");
    let (mut window, mut products) = (SlidingWindow::<M>::new(), Vec::new());
    for value in values {
        window.push(value.clone());
        if window.len() == width {
            products.push(window.all_prod());
            window.pop();
        }
    }
    products
}
