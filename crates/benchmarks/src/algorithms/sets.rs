//! The sets and union-finds.

use super::{N, alone, beside, repeat};
use ac_library::Dsu;
use anyhow::Result;
use fastrand::Rng;
use helpers::potential_dsu::{PotentialDsu, Xor};
use helpers::{binary_trie::BinaryTrie, bit_set::BitSet, integer_set::IntegerSet};
use helpers::{
    interval_map::IntervalMap, rollback_dsu::RollbackDsu, trie::Trie, xor_basis::XorBasis,
};
use std::collections::{BTreeSet, HashSet};

fn plain_dsu(rng: &mut Rng) -> usize {
    let mut groups = Dsu::new(N);
    repeat(N, || {
        groups.merge(rng.usize(..N), rng.usize(..N));
        groups.size(rng.usize(..N))
    })
}

fn word(rng: &mut Rng) -> [u8; 6] {
    [0; 6].map(|_| rng.u8(b'a'..=b'z'))
}

pub fn run() -> Result<()> {
    let rollback = |rng: &mut Rng| {
        let mut groups = RollbackDsu::new(N);
        repeat(N, || {
            groups.merge(rng.usize(..N), rng.usize(..N));
            groups.size(rng.usize(..N))
        })
    };
    beside("RollbackDsu / Dsu", rollback, plain_dsu)?;
    let potential = |rng: &mut Rng| {
        let mut groups = PotentialDsu::with_group(N, Xor);
        repeat(N, || {
            let (a, b) = (rng.usize(..N), rng.usize(..N));
            groups.merge(a, b, a ^ b);
            groups.size(rng.usize(..N))
        })
    };
    beside("PotentialDsu with Xor / Dsu", potential, plain_dsu)?;
    beside(
        "IntegerSet, insert and successor / BTreeSet",
        |rng| {
            let mut set = IntegerSet::new(50 * N);
            repeat(N, || {
                set.insert(rng.usize(..50 * N));
                set.first_from(rng.usize(..50 * N)).unwrap_or(0)
            })
        },
        |rng| {
            let mut set = BTreeSet::new();
            repeat(N, || {
                set.insert(rng.usize(..50 * N));
                set.range(rng.usize(..50 * N)..).next().map_or(0, |&next| next)
            })
        },
    )?;
    beside(
        "BinaryTrie, insert and least / BTreeSet",
        |rng| {
            let mut set = BinaryTrie::new();
            repeat(N, || {
                set.insert(rng.u64(..));
                set.min_xor(0).unwrap_or(0) as usize
            })
        },
        |rng| {
            let mut set = BTreeSet::new();
            repeat(N, || {
                set.insert(rng.u64(..));
                set.first().map_or(0, |&least| least as usize)
            })
        },
    )?;
    beside(
        "BitSet, sums of 1,000 weights / Vec<bool>",
        |rng| {
            let mut sums = BitSet::from_fn(N, |sum| sum == 0);
            (0..1000).for_each(|_| sums |= &(&sums << rng.usize(1..N / 10)));
            sums.count_ones()
        },
        |rng| {
            let mut sums = Vec::from_iter((0..N).map(|sum| sum == 0));
            for _ in 0..1000 {
                let old = sums.clone();
                sums[rng.usize(1..N / 10)..].iter_mut().zip(old).for_each(|(new, old)| *new |= old);
            }
            sums.iter().filter(|&&is_sum| is_sum).count()
        },
    )?;
    beside(
        "Trie, insert and find 6 letters / HashSet",
        |rng| {
            let mut words = Trie::new(b'a'..=b'z');
            repeat(N, || {
                words.insert(&word(rng));
                words.find(&word(rng)).is_some() as usize
            })
        },
        |rng| {
            let mut words = HashSet::new();
            repeat(N, || {
                words.insert(word(rng));
                words.contains(&word(rng)) as usize
            })
        },
    )?;
    alone("IntervalMap, insert", |rng| {
        let mut map = IntervalMap::new();
        Ok(repeat(N, || {
            let start = rng.u32(..1 << 30);
            map.insert(start..start + rng.u32(..1 << 14), rng.bool()).len()
        }))
    })?;
    alone("XorBasis, insert", |rng| {
        let mut span = XorBasis::new();
        Ok(repeat(N, || span.insert(rng.u64(..)) as usize))
    })
}
