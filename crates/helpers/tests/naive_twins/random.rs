//! Random input that several twins need.

use ac_library::modint::ModIntBase;
use ac_library::{ButterflyCache, Modulus, Monoid, StaticModInt};
use fastrand::Rng;
use std::cell::RefCell;
use std::ops::Range;
use std::thread::LocalKey;

/// In some lists every number is 0, 1 or the largest one, which is where a reduction goes wrong.
pub fn modints<T: ModIntBase>(rng: &mut Rng, length: usize) -> Vec<T> {
    let range = [-1..0, -1..2, 0..i64::MAX, 0..i64::MAX][rng.usize(..4)].clone();
    (0..length).map(|_| T::new(rng.i64(range.clone()))).collect()
}

/// Part of `0..length`. It may be empty.
pub fn range(rng: &mut Rng, length: usize) -> Range<usize> {
    let (a, b) = (rng.usize(..=length), rng.usize(..=length));
    a.min(b)..a.max(b)
}

/// Directed edges on `0..n`, with loops and repeats.
pub fn edges(rng: &mut Rng, n: usize, weights: Range<i64>) -> Vec<(usize, usize, i64)> {
    (0..rng.usize(..3 * n))
        .map(|_| (rng.usize(..n), rng.usize(..n), rng.i64(weights.clone())))
        .collect()
}

/// A path, a star, a binary tree or any tree on `0..n`, with its names and edges shuffled.
pub fn tree(rng: &mut Rng, n: usize) -> Vec<(usize, usize)> {
    let (shape, mut names) = (rng.usize(..4), Vec::from_iter(0..n));
    rng.shuffle(&mut names);
    let edge = |v: usize| {
        let (child, parent) = (names[v], names[[v - 1, 0, (v - 1) / 2, rng.usize(..v)][shape]]);
        if rng.bool() { (child, parent) } else { (parent, child) }
    };
    let mut edges: Vec<_> = (1..n).map(edge).collect();
    rng.shuffle(&mut edges);
    edges
}

/// Values around 0, from few or from many.
pub fn with_repeats(rng: &mut Rng, length: usize) -> Vec<i64> {
    let reach = 1 << rng.u32(..7);
    (0..length).map(|_| rng.i64(1 - reach..reach)).collect()
}

/// The monoid of joining lists. Its products show which items went in, and in what order.
pub struct Joined;

impl Monoid for Joined {
    type S = Vec<i64>;

    fn identity() -> Vec<i64> {
        Vec::new()
    }

    fn binary_operation(a: &Vec<i64>, b: &Vec<i64>) -> Vec<i64> {
        [&a[..], b].concat()
    }
}

/// A field so small that every vector can be tried.
pub type Mod3 = StaticModInt<Three>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Three {}

impl Modulus for Three {
    const VALUE: u32 = 3;
    const HINT_VALUE_IS_PRIME: bool = true;

    fn butterfly_cache() -> &'static LocalKey<RefCell<Option<ButterflyCache<Self>>>> {
        unreachable!("only ac-library's own convolution asks for it")
    }
}

pub fn all_vectors(length: usize) -> impl Iterator<Item = Vec<Mod3>> {
    let digits = move |n: u32| (0..length as u32).map(|i| Mod3::new(n / 3u32.pow(i))).collect();
    (0..3u32.pow(length as u32)).map(digits)
}
