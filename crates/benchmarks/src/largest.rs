//! Making the largest inputs, beside awk printing as many random numbers under no rule at all.

use crate::measure::{Scratch, built, compare};
use anyhow::{Result, ensure};

/// A label, a format and its rules, and the first line of the largest input.
const TASKS: [(&str, &str, &str); 3] = [
    (
        "a matrix at the cap",
        "N\nfor i = 1 .. N\n  (A[i][j] for j = 1 .. N)\n[rules]\n1 <= N <= 10^5\n0 <= A[i][j] <= 10^9",
        "3460\n",
    ),
    (
        "a complete graph",
        "N M\nfor i = 1 .. M\n  a[i] b[i]\n[rules]\n2 <= N <= 2000\n0 <= M <= N * (N - 1)\n\
         1 <= a[i], b[i] <= N\na[i] != b[i]\ndistinct((a[*], b[*]))",
        "2000 3998000\n",
    ),
    (
        "distinct pairs",
        "N\nfor i = 1 .. N\n  A[i] B[i]\n[rules]\n2 <= N <= 2 * 10^5\n1 <= A[i], B[i] <= 2 * N\n\
         distinct(A[*], B[*])",
        "200000\n",
    ),
];

pub fn run() -> Result<()> {
    let (scratch, contest) = (Scratch::copy_of_workspace()?, built("contest")?);
    scratch.run(&[&contest, "new", "https://atcoder.jp/contests/abc1/tasks/abc1_d"])?;
    for (label, facts, first_line) in TASKS {
        scratch.write("testcases/abc1_d.input.txt", &format!("version 1\n[format]\n{facts}\n"))?;
        let ours = || scratch.run(&[&contest, "gen", "abc1_d", "--largest"]);
        let input = ours()?;
        ensure!(input.starts_with(first_line), "{label} does not start with {first_line}");
        let count = input.split_whitespace().count();
        let script = format!("BEGIN {{ for (i = 0; i < {count}; i++) print int(rand() * 1e9) }}");
        compare(&format!("gen --largest, {label} / awk"), 3, ours, || {
            scratch.run(&["awk", &script])
        })?;
    }
    Ok(())
}
