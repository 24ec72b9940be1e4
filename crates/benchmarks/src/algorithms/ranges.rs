//! The structures that answer for ranges.

use super::{N, beside, range, repeat};
use ac_library::{FenwickTree, LazySegtree, MapMonoid, Min, ModInt998244353 as Mint, Segtree};
use anyhow::Result;
use fastrand::Rng;
use helpers::affine::{Affine, Total};
use helpers::lazy_segtree::{MinMaxTree, SumTree};
use helpers::sequence::{Items, Sequence};
use helpers::sliding_window::window_prods;
use helpers::wavelet_matrix::WaveletMatrix;
use helpers::wide_fenwick::WideFenwick;

/// What one would write for ac-library's tree, for this one kind of update and of query.
struct AddMin;

impl MapMonoid for AddMin {
    type M = Min<usize>;
    type F = usize;

    fn identity_map() -> usize {
        0
    }

    fn mapping(amount: &usize, least: &usize) -> usize {
        least + amount
    }

    fn composition(a: &usize, b: &usize) -> usize {
        a + b
    }
}

fn values(rng: &mut Rng) -> Vec<usize> {
    (0..N).map(|_| rng.usize(..1 << 30)).collect()
}

pub fn run() -> Result<()> {
    beside(
        "MinMaxTree / LazySegtree for only add and min",
        |rng| {
            let mut tree = MinMaxTree::new(values(rng));
            repeat(N, || {
                tree.add(range(rng), 7);
                tree.min(range(rng))
            })
        },
        |rng| {
            let mut tree = LazySegtree::<AddMin>::from(values(rng));
            repeat(N, || {
                tree.apply_range(range(rng), 7);
                tree.prod(range(rng))
            })
        },
    )?;
    let (a, b) = (Mint::new(3), Mint::new(5));
    beside(
        "Sequence, affine and sum / SumTree (LazySegtree)",
        |rng| {
            let mut tree = Sequence::<Total<Mint>>::new(vec![Total::from(a); N]);
            repeat(N, || {
                tree.apply_range(range(rng), Affine { a, b });
                tree.prod(range(rng)).sum.val() as usize
            })
        },
        |rng| {
            let mut tree = SumTree::new(vec![a; N]);
            repeat(N, || {
                tree.affine(range(rng), a, b);
                tree.sum(range(rng)).val() as usize
            })
        },
    )?;
    beside(
        "Sequence, 20,000 reversals / Vec",
        |rng| {
            let mut items = Sequence::<Items<usize>>::new(0..N);
            (0..N / 10).for_each(|_| items.reverse(range(rng)));
            items.get(N / 2)
        },
        |rng| {
            let mut items = Vec::from_iter(0..N);
            (0..N / 10).for_each(|_| items[range(rng)].reverse());
            items[N / 2]
        },
    )?;
    beside(
        "WideFenwick / FenwickTree",
        |rng| {
            let mut tree = WideFenwick::new(N);
            repeat(N, || {
                tree.add(rng.usize(..N), 7);
                tree.sum(range(rng))
            })
        },
        |rng| {
            let mut tree = FenwickTree::new(N, 0usize);
            repeat(N, || {
                tree.add(rng.usize(..N), 7usize);
                tree.sum(range(rng))
            })
        },
    )?;
    beside(
        "window_prods, width 1,000 / Segtree",
        |rng| window_prods::<Min<usize>>(&values(rng), 1000).iter().sum::<usize>(),
        |rng| {
            let tree = Segtree::<Min<usize>>::from(values(rng));
            (1000..=N).map(|end| tree.prod(end - 1000..end)).sum()
        },
    )?;
    beside(
        "WaveletMatrix, 1,000 queries / select_nth_unstable",
        |rng| {
            let matrix = WaveletMatrix::new(&values(rng));
            repeat(1000, || {
                let part = range(rng);
                matrix.nth(part.clone(), part.len() / 2).map_or(0, |&median| median)
            })
        },
        |rng| {
            let values = values(rng);
            repeat(1000, || {
                let part = range(rng);
                *values[part.clone()].to_vec().select_nth_unstable(part.len() / 2).1
            })
        },
    )
}
