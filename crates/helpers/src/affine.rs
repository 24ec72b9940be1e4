//! The map `x -> a x + b`, and what it does to the sum, least and greatest of some values. These are
//! ac-library monoids, for a `Segtree`, a `LazySegtree` or a [`Sequence`](crate::sequence).
//!
//! ```
//! use ac_library::Segtree;
//! use helpers::affine::Affine;
//!
//! let steps = Segtree::<Affine<i64>>::from(vec![Affine { a: 2, b: 1 }, Affine { a: 10, b: 0 }]);
//! assert_eq!(steps.all_prod().at(3), 70);
//! ```

use ac_library::{DynamicModInt, Id, MapMonoid, Max, Min, Modulus, Monoid, StaticModInt};
use std::ops::{Add, Mul};

/// An integer, a float or a modint. A ring of your own needs only an empty `impl`.
pub trait Number: Copy + From<u8> + Add<Output = Self> + Mul<Output = Self> {
    /// `a x + b y`, for which a modint needs only one division.
    fn sum_of_products(a: Self, x: Self, b: Self, y: Self) -> Self {
        a * x + b * y
    }
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Number for $number {}
    )*};
}

numbers!(u8, u16, u32, u64, u128, usize, i16, i32, i64, i128, isize, f32, f64);

impl<I: Id> Number for DynamicModInt<I> {}

impl<M: Modulus> Number for StaticModInt<M> {
    fn sum_of_products(a: Self, x: Self, b: Self, y: Self) -> Self {
        Self::new(a.val() as u64 * x.val() as u64 + b.val() as u64 * y.val() as u64)
    }
}

/// `x -> a x + b`. In a product of these, the left one is applied first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Affine<T> {
    pub a: T,
    pub b: T,
}

impl<T: Number> Affine<T> {
    /// `a x + b`. O(1).
    pub fn at(self, x: T) -> T {
        T::sum_of_products(self.a, x, self.b, T::from(1))
    }

    /// This map and then the other. O(1).
    pub fn then(self, other: Self) -> Self {
        Affine { a: other.a * self.a, b: other.at(self.b) }
    }
}

impl<T: Number> Monoid for Affine<T> {
    type S = Self;

    fn identity() -> Self {
        Affine { a: T::from(1), b: T::from(0) }
    }

    fn binary_operation(first: &Self, second: &Self) -> Self {
        first.then(*second)
    }
}

/// The sum of some values, and how many they are. `Total::from(x)` is that of one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Total<T> {
    pub sum: T,
    pub len: T,
}

impl<T: Number> From<T> for Total<T> {
    fn from(value: T) -> Self {
        Total { sum: value, len: T::from(1) }
    }
}

impl<T: Number> Monoid for Total<T> {
    type S = Self;

    fn identity() -> Self {
        Total { sum: T::from(0), len: T::from(0) }
    }

    fn binary_operation(a: &Self, b: &Self) -> Self {
        Total { sum: a.sum + b.sum, len: a.len + b.len }
    }
}

impl<T: Number> MapMonoid for Total<T> {
    type M = Self;
    type F = Affine<T>;

    fn identity_map() -> Affine<T> {
        Affine::identity()
    }

    fn mapping(map: &Affine<T>, total: &Self) -> Self {
        Total { sum: T::sum_of_products(map.a, total.sum, map.b, total.len), len: total.len }
    }

    fn composition(second: &Affine<T>, first: &Affine<T>) -> Affine<T> {
        first.then(*second)
    }
}

/// The least and the greatest of some integers. A map with a negative `a` swaps them, so each needs
/// the other. `Extremes::from(x)` is that of one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extremes<T> {
    pub min: T,
    pub max: T,
}

impl<T: Copy> From<T> for Extremes<T> {
    fn from(value: T) -> Self {
        Extremes { min: value, max: value }
    }
}

impl<T: Copy + Ord> Monoid for Extremes<T>
where
    Min<T>: Monoid<S = T>,
    Max<T>: Monoid<S = T>,
{
    type S = Self;

    fn identity() -> Self {
        Extremes { min: Min::<T>::identity(), max: Max::<T>::identity() }
    }

    fn binary_operation(a: &Self, b: &Self) -> Self {
        Extremes { min: a.min.min(b.min), max: a.max.max(b.max) }
    }
}

impl<T: Number + Ord> MapMonoid for Extremes<T>
where
    Self: Monoid<S = Self>,
{
    type M = Self;
    type F = Affine<T>;

    fn identity_map() -> Affine<T> {
        Affine::identity()
    }

    fn mapping(map: &Affine<T>, extremes: &Self) -> Self {
        if extremes.min > extremes.max {
            return *extremes; // There are no values.
        }
        if map.a == T::from(1) {
            return Extremes { min: extremes.min + map.b, max: extremes.max + map.b };
        }
        let (x, y) = (map.at(extremes.min), map.at(extremes.max));
        Extremes { min: x.min(y), max: x.max(y) }
    }

    fn composition(second: &Affine<T>, first: &Affine<T>) -> Affine<T> {
        first.then(*second)
    }
}
