//! Vetting an ordinary ABC task after an edit, beside cargo-compete's verdict on its one sample.

use crate::measure::{Scratch, built, compare};
use anyhow::{Result, ensure};
use std::cell::Cell;

/// Shortest paths from vertex 1. Each edit changes `FAR`.
const SOLUTION: &str = r#"use proconio::{fastout, input, marker::Usize1};
use std::{cmp::Reverse, collections::BinaryHeap};

#[fastout]
fn main() {
    input! { n: usize, m: usize, roads: [(Usize1, Usize1, u64); m] }
    let mut next = vec![vec![]; n];
    for (u, v, cost) in roads {
        next[u].push((v, cost));
        next[v].push((u, cost));
    }
    let far = u64::MAX - FAR;
    let mut distance = vec![far; n];
    let mut queue = BinaryHeap::from([(Reverse(0), 0)]);
    while let Some((Reverse(so_far), u)) = queue.pop() {
        if distance[u] == far {
            distance[u] = so_far;
            queue.extend(next[u].iter().map(|&(v, cost)| (Reverse(so_far + cost), v)));
        }
    }
    for found in distance {
        println!("{}", if found == far { -1 } else { found as i64 });
    }
}
"#;
const SUITE: &str = "type: Batch\ntimelimit: 2s\nmatch: Lines\n\
    cases: [{in: \"3 1\\n1 2 5\\n\", out: \"0\\n5\\n-1\\n\"}]\n";
const CONSTRAINTS: &str = "version 2
[format]
N M
for i = 1 .. M
    U[i] V[i] C[i]
[rules]
2 <= N <= 2 * 10^5
1 <= M <= 2 * 10^5
1 <= U[i] < V[i] <= N
1 <= C[i] <= 10^9
[output]
lines N
";

pub fn run() -> Result<()> {
    let (scratch, contest) = (Scratch::copy_of_workspace()?, built("contest")?);
    scratch.run(&[&contest, "new", "https://atcoder.jp/contests/abc1/tasks/abc1_d"])?;
    scratch.write("testcases/abc1_d.yml", SUITE)?;
    scratch.write("testcases/abc1_d.input.txt", CONSTRAINTS)?;
    let edits = Cell::new(0);
    let edit_and_run = |command: &[&str]| {
        let number = edits.replace(edits.get() + 1).to_string();
        scratch.write("atcoder/abc1_d.rs", &SOLUTION.replace("FAR", &number))?;
        scratch.run(command)
    };
    let ours = || edit_and_run(&[&contest, "vet", "abc1_d"]);
    let peer = || edit_and_run(&["cargo", "compete", "test", "abc1_d"]);
    let [vetted, _] = compare("vet after an edit / cargo compete test", 5, ours, peer)?;
    ensure!(vetted.contains("largest inputs"), "the largest inputs were not run:\n{vetted}");
    Ok(())
}
