//! Coordinate compression: numbers the distinct values of a collection from 0, in ascending order.
//!
//! ```
//! use helpers::compression::Compression;
//!
//! let xs = Compression::new([500, -3, 500, 70]);
//! assert_eq!(xs.values(), [-3, 70, 500]);
//! assert_eq!((xs.index(&500), xs.count_below(&71)), (2, 2));
//! ```

#[derive(Clone, Debug)]
pub struct Compression<T> {
    values: Vec<T>,
}

impl<T: Ord> Compression<T> {
    /// The values may repeat. O(n log n).
    pub fn new(values: impl IntoIterator<Item = T>) -> Self {
        let mut values: Vec<_> = values.into_iter().collect();
        values.sort_unstable();
        values.dedup();
        Self { values }
    }

    /// The distinct values, each at its index. O(1).
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The number of a value. Panics if it was not given. O(log n).
    pub fn index(&self, value: &T) -> usize {
        self.values.binary_search(value).expect("a value that was given to Compression::new")
    }

    /// How many distinct values are less than this one, which need not be among them. The values in
    /// `a..b` have the indices `count_below(&a)..count_below(&b)`. O(log n).
    pub fn count_below(&self, value: &T) -> usize {
        self.values.partition_point(|other| other < value)
    }
}
