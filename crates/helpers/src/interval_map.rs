//! A value for each key of some half-open intervals. Neighbours with equal values are joined, so with
//! `()` as the value it is a set of intervals.
//!
//! ```
//! use helpers::interval_map::IntervalMap;
//!
//! let mut paint = IntervalMap::new();
//! paint.insert(0..10, "red");
//! assert_eq!(paint.insert(4..6, "blue"), [(4..6, "red")]);
//! paint.insert(10..12, "red");
//! assert_eq!((paint.get(7), paint.get(12)), (Some((6..12, &"red")), None));
//! ```

use std::collections::BTreeMap;
use std::ops::Range;

#[derive(Clone, Debug)]
struct Piece<K, V> {
    start: K,
    value: V,
}

#[derive(Clone, Debug)]
pub struct IntervalMap<K, V> {
    /// By their ends.
    pieces: BTreeMap<K, Piece<K, V>>,
}

impl<K: Copy + Ord, V: Clone + PartialEq> IntervalMap<K, V> {
    /// No key has a value. O(1).
    pub fn new() -> Self {
        Self { pieces: BTreeMap::new() }
    }

    /// The number of intervals. O(1).
    pub fn len(&self) -> usize {
        self.pieces.len()
    }

    /// Whether there are no intervals. O(1).
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    /// The intervals, ascending. Amortised O(1) for each.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Range<K>, &V)> {
        self.pieces.iter().map(|(&end, piece)| (piece.start..end, &piece.value))
    }

    /// The interval that holds this key. O(log n).
    pub fn get(&self, key: K) -> Option<(Range<K>, &V)> {
        self.first_from(key).filter(|(interval, _)| interval.start <= key)
    }

    /// The interval that holds this key, or else the next one. O(log n).
    pub fn first_from(&self, key: K) -> Option<(Range<K>, &V)> {
        let (&end, piece) = self.pieces.range(key..).find(|&(&end, _)| end > key)?;
        Some((piece.start..end, &piece.value))
    }

    /// Gives these keys a value, and returns what they had, ascending. Panics if the range is
    /// backwards. Amortised O(log n).
    pub fn insert(&mut self, keys: Range<K>, value: V) -> Vec<(Range<K>, V)> {
        let old = self.remove(keys.clone());
        if keys.is_empty() {
            return old;
        }
        let (mut start, mut end) = (keys.start, keys.end);
        if let Some(before) = self.pieces.get(&start).filter(|before| before.value == value) {
            start = before.start;
            self.pieces.remove(&keys.start);
        }
        if let Some((after, _)) = self.get(end).filter(|(_, after)| **after == value) {
            end = after.end;
        }
        self.pieces.insert(end, Piece { start, value });
        old
    }

    /// Leaves these keys without a value, and returns what they had, ascending. Panics if the range
    /// is backwards. Amortised O(log n).
    pub fn remove(&mut self, keys: Range<K>) -> Vec<(Range<K>, V)> {
        assert!(keys.start <= keys.end, "the range is backwards");
        let mut removed = Vec::new();
        while let Some((interval, value)) = self.first_from(keys.start) {
            let shared = interval.start.max(keys.start)..interval.end.min(keys.end);
            if shared.is_empty() {
                break;
            }
            let value = value.clone();
            if interval.start < shared.start {
                let before = Piece { start: interval.start, value: value.clone() };
                self.pieces.insert(shared.start, before);
            }
            if shared.end < interval.end {
                self.pieces.insert(interval.end, Piece { start: shared.end, value: value.clone() });
            } else {
                self.pieces.remove(&interval.end);
            }
            removed.push((shared, value));
        }
        removed
    }
}

impl<K: Copy + Ord, V: Clone + PartialEq> Default for IntervalMap<K, V> {
    fn default() -> Self {
        Self::new()
    }
}
