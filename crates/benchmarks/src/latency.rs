//! From a one-line edit to a verdict and a verified file, beside cargo-compete's verdict alone.

use crate::measure::{Scratch, built, compare};
use anyhow::Result;
use std::cell::Cell;

/// An ordinary problem E: sorting, a map, a Fenwick tree, a heap and a modint. Each edit changes `LIMIT`,
/// and may put new code in place of `ADDED`.
const SOLUTION: &str = r#"use ac_library::{FenwickTree, ModInt998244353 as Mint};
use proconio::{fastout, input};
use std::collections::{BTreeMap, BinaryHeap};

#[fastout]
fn main() {
    input! { n: usize, mut jobs: [(u64, u64); n] }
    jobs.sort_by_key(|&(deadline, _)| deadline);
    let mut rank: BTreeMap<u64, usize> = jobs.iter().map(|&(_, cost)| (cost, 0)).collect();
    for (index, slot) in rank.values_mut().enumerate() {
        *slot = index;
    }
    let mut rising = FenwickTree::new(n, Mint::new(0));
    let (mut taken, mut spent) = (BinaryHeap::new(), 0);
    for &(deadline, cost) in &jobs {
        let before = rising.sum(..rank[&cost]);
        rising.add(rank[&cost], before + 1);
        taken.push(cost);
        spent += cost;
        if spent > deadline.min(LIMIT) {
            spent -= taken.pop().unwrap();
        }
    }
    ADDED
    println!("{} {}", taken.len(), rising.sum(..));
}
"#;
/// `WIDTH` differs each time, so the compiler has to make a sort and a set for a type that is new to it.
const NEW_CODE: &str = "let mut rows = vec![[0_u16; WIDTH]; n]; rows.sort(); \
    std::hint::black_box(rows.into_iter().collect::<std::collections::BTreeSet<_>>());";
const SUITE: &str = "type: Batch\ntimelimit: 2s\nmatch: Lines\n\
    cases: [{in: \"2\\n5 3\\n6 4\\n\", out: \"1 3\\n\"}]\n";

pub fn run() -> Result<()> {
    let (scratch, contest) = (Scratch::copy_of_workspace()?, built("contest")?);
    let problems = [
        ("atcoder", "https://atcoder.jp/contests/abc1/tasks/abc1_e"),
        ("codeforces", "https://codeforces.com/contest/1/problem/E"),
    ];
    for (judge, url) in problems {
        let name = &format!("{judge}_e");
        scratch.run(&[&contest, "new", url, "--name", name])?;
        scratch.write(&format!("testcases/{name}.yml"), SUITE)?;
        let count = Cell::new(0);
        for (change, added) in [("a number", ""), ("new code", NEW_CODE)] {
            let edit = || {
                count.set(count.get() + 1);
                let text = SOLUTION
                    .replace("LIMIT", &(1000 + count.get()).to_string())
                    .replace("ADDED", &added.replace("WIDTH", &count.get().to_string()));
                scratch.write(&format!("{judge}/{name}.rs"), &text)
            };
            let ours = || {
                edit()?;
                scratch.run(&[&contest, "test", name])?;
                scratch.run(&[&contest, "bundle", name])
            };
            let peer = || edit().and_then(|()| scratch.run(&["cargo", "compete", "test", name]));
            compare(&format!("{judge}, {change}: test and bundle / compete"), 9, ours, peer)?;
        }
    }
    Ok(())
}
