//! A lazy segment tree whose items can also be inserted, removed, reversed, split off and appended.
//! It takes any ac-library `MapMonoid`, such as those of [`affine`](crate::affine), or [`Items`].
//!
//! ```
//! use helpers::affine::{Affine, Total};
//! use helpers::sequence::{Items, Sequence};
//!
//! let mut text = Sequence::<Items<char>>::new("abcde".chars());
//! text.reverse(1..4);
//! let mut rotated = text.split_off(2);
//! rotated.append(text);
//! assert_eq!(String::from_iter(rotated.to_vec()), "cbead");
//!
//! let mut sums = Sequence::<Total<i64>>::new([1, 2, 3].map(Total::from));
//! sums.insert(1, Total::from(10));
//! sums.apply_range(..2, Affine { a: 2, b: 0 });
//! assert_eq!(sums.prod(1..).sum, 25);
//! ```

mod run;
mod tree;

use self::run::{Item, LONGEST, Summary};
use self::tree::{
    Node, Parts, Piece, Tree, build, concatenate, edit, len, list, mend, split, visit,
};
use crate::bounds::within;
use ac_library::{MapMonoid, Monoid};
use std::marker::PhantomData;
use std::ops::RangeBounds;

/// For a sequence that needs neither products nor maps.
pub struct Items<T>(PhantomData<T>);

impl<T: Clone + Default> Monoid for Items<T> {
    type S = T;

    fn identity() -> T {
        T::default()
    }

    fn binary_operation(_: &T, _: &T) -> T {
        T::default()
    }
}

impl<T: Clone + Default> MapMonoid for Items<T> {
    type M = Self;
    type F = ();

    fn identity_map() {}

    fn mapping(_: &(), item: &T) -> T {
        item.clone()
    }

    fn composition(_: &(), _: &()) {}
}

pub struct Sequence<F: MapMonoid>(Tree<F>);

impl<F: MapMonoid> Sequence<F> {
    /// The monoid need not be commutative. O(n).
    pub fn new(items: impl IntoIterator<Item = Item<F>>) -> Self {
        let items = Vec::from_iter(items);
        Sequence(build(&Vec::from_iter(items.chunks(LONGEST / 2))))
    }

    /// The number of items. O(1).
    pub fn len(&self) -> usize {
        len(&self.0)
    }

    /// Whether there are no items. O(1).
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// All items, in order. O(n).
    pub fn to_vec(&mut self) -> Vec<Item<F>> {
        let mut items = Vec::with_capacity(self.len());
        list(&mut self.0, &mut items);
        items
    }

    /// One item. Panics if the index is past the end. O(log n).
    pub fn get(&mut self, index: usize) -> Item<F> {
        assert!(index < self.len(), "the index is past the end");
        edit(&mut self.0, index, |items, at| items[at].clone())
    }

    /// Replaces one item. Panics if the index is past the end. O(log n).
    pub fn set(&mut self, index: usize, item: Item<F>) {
        assert!(index < self.len(), "the index is past the end");
        edit(&mut self.0, index, |items, at| items[at] = item);
    }

    /// Puts an item at this index, before the one there. Panics if it is above `len`. O(log n).
    pub fn insert(&mut self, index: usize, item: Item<F>) {
        assert!(index <= self.len(), "the index is past the end");
        if self.is_empty() {
            self.0 = build(&[&[item]]);
        } else {
            edit(&mut self.0, index, |items, at| items.insert(at, item));
        }
    }

    /// Takes out one item. Panics if the index is past the end. O(log n).
    pub fn remove(&mut self, index: usize) -> Item<F> {
        assert!(index < self.len(), "the index is past the end");
        edit(&mut self.0, index, |items, at| items.remove(at))
    }

    /// Takes out the items from this index on. Panics if it is above `len`. O(log n).
    pub fn split_off(&mut self, index: usize) -> Self {
        if within(index.., self.len()).is_empty() {
            return Sequence(None);
        }
        let Parts(before, mut node, after) = split(self.0.take(), index);
        let rest = node.run.edit(|items| items.split_off(index - len(&before)));
        self.0 = mend(Parts(before, node, None));
        Sequence(mend(Parts(None, Node::new(rest), after)))
    }

    /// Puts another sequence after this one. O(log n).
    pub fn append(&mut self, other: Self) {
        self.0 = concatenate(self.0.take(), other.0);
    }

    /// Reverses a range. Panics if it is backwards or goes past the end. O(log n).
    pub fn reverse(&mut self, range: impl RangeBounds<usize>) {
        let range = within(range, self.len());
        if range.is_empty() {
            return;
        }
        let Parts(rest, mut last, after) = split(self.0.take(), range.end - 1);
        let end = range.end - len(&rest);
        if let Some(start) = range.start.checked_sub(len(&rest)) {
            last.run.edit(|items| items[start..end].reverse());
            self.0 = mend(Parts(rest, last, after));
            return;
        }
        // The runs at the two ends trade their parts of the range, so no new run is made.
        let Parts(before, mut first, mut inside) = split(rest, range.start);
        first.run.edit(|front| {
            last.run.edit(|back| {
                let leaving = front.split_off(range.start - len(&before));
                front.extend(back.splice(..end, leaving.into_iter().rev()).rev());
            })
        });
        if let Some(inside) = &mut inside {
            inside.summary.reverse();
        }
        self.0 = mend(Parts(mend(Parts(before, first, inside)), last, after));
    }

    /// The identity for an empty range. Panics if it is backwards or goes past the end. O(log n).
    pub fn prod(&mut self, range: impl RangeBounds<usize>) -> Item<F> {
        let (range, mut product) = (within(range, self.len()), F::identity_element());
        visit(&mut self.0, range, false, &mut |piece| {
            let part = match piece {
                Piece::Whole(summary) => summary.forwards.clone(),
                Piece::Partial(run, part) => Summary::<F>::of(&run.items()[part]).forwards,
            };
            product = F::binary_operation(&product, &part);
        });
        product
    }

    /// Maps each item of a range. Panics if it is backwards or goes past the end. O(log n).
    pub fn apply_range(&mut self, range: impl RangeBounds<usize>, map: F::F) {
        let range = within(range, self.len());
        visit(&mut self.0, range, true, &mut |piece| match piece {
            Piece::Whole(summary) => summary.apply(&map),
            Piece::Partial(run, part) => run.edit(|items| {
                items[part].iter_mut().for_each(|item| *item = F::mapping(&map, item))
            }),
        });
    }
}
