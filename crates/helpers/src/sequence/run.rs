//! Neighbouring items in one vector. A tree of these is far smaller than one with a node for each item.

use ac_library::{MapMonoid, Monoid};

pub type Item<F> = <<F as MapMonoid>::M as Monoid>::S;

/// A run that gets longer than this is cut in two.
pub const LONGEST: usize = 64;

/// What is known about some items, and the changes that are still owed to them.
pub struct Summary<F: MapMonoid> {
    pub len: usize,
    /// Their product, and that in the opposite order. Both include the changes that are owed.
    pub forwards: Item<F>,
    backwards: Item<F>,
    pub is_reversed: bool,
    pub pending: Option<F::F>,
}

impl<F: MapMonoid> Summary<F> {
    pub fn of(items: &[Item<F>]) -> Self {
        let (mut forwards, mut backwards) = (F::identity_element(), F::identity_element());
        for item in items {
            forwards = F::binary_operation(&forwards, item);
            backwards = F::binary_operation(item, &backwards);
        }
        Self { len: items.len(), forwards, backwards, is_reversed: false, pending: None }
    }

    /// For these items and then the others, with nothing owed.
    #[inline]
    pub fn then(&self, other: &Self) -> Self {
        Self {
            len: self.len + other.len,
            forwards: F::binary_operation(&self.forwards, &other.forwards),
            backwards: F::binary_operation(&other.backwards, &self.backwards),
            is_reversed: false,
            pending: None,
        }
    }

    pub fn reverse(&mut self) {
        std::mem::swap(&mut self.forwards, &mut self.backwards);
        self.is_reversed ^= true;
    }

    #[inline]
    pub fn apply(&mut self, map: &F::F) {
        self.forwards = F::mapping(map, &self.forwards);
        self.backwards = F::mapping(map, &self.backwards);
        self.pending = Some(match &self.pending {
            Some(earlier) => F::composition(map, earlier),
            None => map.clone(),
        });
    }
}

pub struct Run<F: MapMonoid> {
    pub summary: Summary<F>,
    items: Vec<Item<F>>,
}

impl<F: MapMonoid> Run<F> {
    pub fn new(items: Vec<Item<F>>) -> Self {
        Self { summary: Summary::of(&items), items }
    }

    /// The items, with all changes made.
    pub fn items(&mut self) -> &[Item<F>] {
        if self.summary.is_reversed {
            self.summary.is_reversed = false;
            self.items.reverse();
        }
        if let Some(map) = self.summary.pending.take() {
            self.items.iter_mut().for_each(|item| *item = F::mapping(&map, item));
        }
        &self.items
    }

    pub fn edit<R>(&mut self, edit: impl FnOnce(&mut Vec<Item<F>>) -> R) -> R {
        self.items();
        let result = edit(&mut self.items);
        self.summary = Summary::of(&self.items);
        result
    }
}
