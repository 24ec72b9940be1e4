//! A set of integers in `0..n` that finds the next or the previous item, in about n / 8 bytes. It is
//! a tree of 64-bit words, so four levels are enough for 16 million.
//!
//! ```
//! use helpers::integer_set::IntegerSet;
//!
//! let mut free = IntegerSet::from_fn(1000, |x| x % 100 == 0);
//! assert!(free.remove(300) && free.insert(7));
//! assert_eq!((free.first_from(201), free.last_up_to(99)), (Some(400), Some(7)));
//! assert_eq!((free.len(), free.first_from(901)), (10, None));
//! ```

use crate::bit_set::words_from_fn;

#[derive(Clone, Debug)]
pub struct IntegerSet {
    /// Level 0 has a bit for each integer. Each later one has a bit for each word of the one before,
    /// which says whether that holds anything. The last is one word at most.
    levels: Vec<Vec<u64>>,
    bound: usize,
    len: usize,
}

impl IntegerSet {
    /// An empty set for the integers in `0..n`. O(n / 64).
    pub fn new(n: usize) -> Self {
        Self::from_words(n, vec![0; (n + 63) / 64])
    }

    /// The integers in `0..n` for which the predicate holds. O(n).
    pub fn from_fn(n: usize, is_item: impl FnMut(usize) -> bool) -> Self {
        Self::from_words(n, words_from_fn(n, is_item))
    }

    fn from_words(bound: usize, mut words: Vec<u64>) -> Self {
        let len = words.iter().map(|word| word.count_ones() as usize).sum();
        let mut levels = Vec::new();
        while words.len() > 1 {
            let above = words_from_fn(words.len(), |i| words[i] != 0);
            levels.push(std::mem::replace(&mut words, above));
        }
        levels.push(words);
        Self { levels, bound, len }
    }

    /// The number of items. O(1).
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no items. O(1).
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// `false` for anything outside `0..n`. O(1).
    pub fn contains(&self, item: usize) -> bool {
        item < self.bound && self.levels[0][item / 64] >> (item % 64) & 1 == 1
    }

    /// Says whether the item is new. Panics if it is outside `0..n`. O(log n / log 64).
    pub fn insert(&mut self, mut item: usize) -> bool {
        assert!(item < self.bound, "the item is outside 0..n");
        let is_new = !self.contains(item);
        self.len += is_new as usize;
        for level in &mut self.levels {
            level[item / 64] |= 1 << (item % 64);
            item /= 64;
        }
        is_new
    }

    /// Says whether the item was there. O(log n / log 64).
    pub fn remove(&mut self, mut item: usize) -> bool {
        if !self.contains(item) {
            return false;
        }
        self.len -= 1;
        for level in &mut self.levels {
            level[item / 64] &= !(1 << (item % 64));
            if level[item / 64] != 0 {
                break;
            }
            item /= 64;
        }
        true
    }

    /// The least item that is at least `x`, which may be any number. O(log n / log 64).
    pub fn first_from(&self, mut x: usize) -> Option<usize> {
        for (height, level) in self.levels.iter().enumerate() {
            let later = level.get(x / 64)? >> (x % 64);
            if later != 0 {
                let first =
                    |i: usize, level: &Vec<u64>| 64 * i + level[i].trailing_zeros() as usize;
                let found = x + later.trailing_zeros() as usize;
                return Some(self.levels[..height].iter().rfold(found, first));
            }
            x = x / 64 + 1;
        }
        None
    }

    /// The greatest item that is at most `x`, which may be any number. O(log n / log 64).
    pub fn last_up_to(&self, x: usize) -> Option<usize> {
        let mut x = x.min(self.bound.checked_sub(1)?);
        for (height, level) in self.levels.iter().enumerate() {
            let earlier = level[x / 64] << (63 - x % 64);
            if earlier != 0 {
                let last =
                    |i: usize, level: &Vec<u64>| 64 * i + 63 - level[i].leading_zeros() as usize;
                let found = x - earlier.leading_zeros() as usize;
                return Some(self.levels[..height].iter().rfold(found, last));
            }
            x = (x / 64).checked_sub(1)?;
        }
        None
    }

    /// Ascending. O(log n / log 64) for each item.
    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(self.first_from(0), move |&item| self.first_from(item + 1))
    }
}
