//! A sorted collection with repeats, which also finds an item by its rank and a rank by its item.
//!
//! ```
//! use helpers::multiset::Multiset;
//!
//! let mut set = Multiset::from_iter([30, 10, 30]);
//! set.insert(20);
//! assert_eq!((set.nth(1), set.count_below(&30), set.count(&30)), (Some(&20), 2, 2));
//! assert!(set.remove(&10));
//! assert_eq!((set.last_up_to(&19), set.first_from(&21)), (None, Some(&30)));
//! ```

/// No bucket is split until it is longer than this.
const SHORT: usize = 512;

/// In the costs, n counts all items that were ever put in.
#[derive(Clone, Debug)]
pub struct Multiset<T> {
    /// The items in order, cut into pieces. None is empty.
    buckets: Vec<Vec<T>>,
    /// A copy of the last item of each bucket, so that a search touches only one of them.
    lasts: Vec<T>,
    /// How many items come before each bucket, and then how many there are in all.
    starts: Vec<u32>,
}

impl<T: Ord + Clone> Multiset<T> {
    /// An empty set. It holds fewer than 2^32 items. O(1).
    pub fn new() -> Self {
        Self { buckets: Vec::new(), lasts: Vec::new(), starts: vec![0] }
    }

    /// The number of items, with repeats. O(1).
    pub fn len(&self) -> usize {
        self.starts[self.buckets.len()] as usize
    }

    /// Whether there are no items. O(1).
    pub fn is_empty(&self) -> bool {
        self.buckets.is_empty()
    }

    /// Ascending. O(1) for each item.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        self.buckets.iter().flatten()
    }

    /// Adds one more copy. Amortised O(sqrt n), which only moves memory, and beats a balanced tree
    /// at the sizes of a contest.
    pub fn insert(&mut self, item: T) {
        if self.is_empty() {
            return self.push_bucket(vec![item]);
        }
        let longest = SHORT.max(2 * self.buckets.len());
        let b = self.lasts[..self.lasts.len() - 1].partition_point(|last| *last < item);
        let bucket = &mut self.buckets[b];
        bucket.insert(bucket.partition_point(|other| *other <= item), item);
        self.lasts[b] = bucket[bucket.len() - 1].clone();
        self.starts[b + 1..].iter_mut().for_each(|start| *start += 1);
        if bucket.len() > longest {
            let upper_half = bucket.split_off(bucket.len() / 2);
            self.lasts.insert(b, bucket[bucket.len() - 1].clone());
            self.starts.insert(b + 1, self.starts[b] + bucket.len() as u32);
            self.buckets.insert(b + 1, upper_half);
        }
    }

    /// Takes out one copy, and says whether there was one. O(sqrt n).
    pub fn remove(&mut self, item: &T) -> bool {
        let (b, i) = self.place(|other| other < item);
        if self.buckets.get(b).map_or(true, |bucket| bucket[i] != *item) {
            return false;
        }
        self.buckets[b].remove(i);
        self.starts[b + 1..].iter_mut().for_each(|start| *start -= 1);
        if let Some(last) = self.buckets[b].last() {
            self.lasts[b] = last.clone();
        } else {
            self.buckets.remove(b);
            self.lasts.remove(b);
            self.starts.remove(b);
        }
        true
    }

    /// The item that has `rank` items before it, if there are enough. O(log n).
    pub fn nth(&self, rank: usize) -> Option<&T> {
        let b = self.starts.partition_point(|&start| start as usize <= rank) - 1;
        Some(&self.buckets.get(b)?[rank - self.starts[b] as usize])
    }

    /// How many items are less than this one, which is its rank. O(log n).
    pub fn count_below(&self, item: &T) -> usize {
        let (b, i) = self.place(|other| other < item);
        self.starts[b] as usize + i
    }

    /// How many items are at most this one. O(log n).
    pub fn count_up_to(&self, item: &T) -> usize {
        let (b, i) = self.place(|other| other <= item);
        self.starts[b] as usize + i
    }

    /// How many copies there are. O(log n).
    pub fn count(&self, item: &T) -> usize {
        self.count_up_to(item) - self.count_below(item)
    }

    /// Whether there is a copy. O(log n).
    pub fn contains(&self, item: &T) -> bool {
        self.first_from(item) == Some(item)
    }

    /// The least item that is at least this one. O(log n).
    pub fn first_from(&self, item: &T) -> Option<&T> {
        let (b, i) = self.place(|other| other < item);
        Some(&self.buckets.get(b)?[i])
    }

    /// The greatest item that is at most this one. O(log n).
    pub fn last_up_to(&self, item: &T) -> Option<&T> {
        self.nth(self.count_up_to(item).checked_sub(1)?)
    }

    /// The bucket and index of the first item that is not before. Failing that, the end and 0.
    fn place(&self, is_before: impl Fn(&T) -> bool) -> (usize, usize) {
        let b = self.lasts.partition_point(&is_before);
        (b, self.buckets.get(b).map_or(0, |bucket| bucket.partition_point(&is_before)))
    }

    fn push_bucket(&mut self, bucket: Vec<T>) {
        self.starts.push((self.len() + bucket.len()) as u32);
        self.lasts.push(bucket[bucket.len() - 1].clone());
        self.buckets.push(bucket);
    }
}

impl<T: Ord + Clone> Default for Multiset<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Ord + Clone> FromIterator<T> for Multiset<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let (mut set, mut items) = (Self::new(), Vec::from_iter(items));
        items.sort_unstable();
        for bucket in items.chunks(SHORT.max((items.len() as f64).sqrt() as usize)) {
            set.push_bucket(bucket.to_vec());
        }
        set
    }
}
