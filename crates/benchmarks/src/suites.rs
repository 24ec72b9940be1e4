//! Large suites, long answers and long histories, beside the shell's tools on the same files.

use crate::measure::{Scratch, built, compare};
use anyhow::{Result, ensure};
use std::fmt::Write;

const MANIFEST: &str = "[package]\nname = \"a\"\nversion = \"0.1.0\"\nedition = \"2021\"\n";
const RUNS: usize = 500;
const SCORED_CASES: usize = 2000;
const ADDED_CASES: usize = 1000;
const ANSWER_LINES: usize = 3_500_000;

pub fn run() -> Result<()> {
    let (scratch, contest) = (Scratch::new()?, built("contest")?);
    scratch.write("Cargo.toml", MANIFEST)?;
    scratch.write("src/main.rs", "fn main() {}")?;
    listing(&scratch, &contest)?;
    adding(&scratch, &contest)?;
    any_order(&scratch, &contest)
}

fn listing(scratch: &Scratch, contest: &str) -> Result<()> {
    let mut text = String::from("contest-scores 2\n");
    let mut list = Vec::new();
    for case in 0..SCORED_CASES {
        writeln!(text, "best max {case:016x} 2000000000 {case:04}")?;
        list.push([format!("{case:016x}"), format!("{case:04}")]);
    }
    writeln!(text, "list all {}", serde_json::to_string(&list)?)?;
    for number in 1..=RUNS {
        let scores = (0..SCORED_CASES).map(|case| (1_000_000_000 + number * case).to_string());
        let run = serde_json::json!({
            "number": number, "time": "2026-01-31T09:30:00Z", "id": number.to_string(),
            "goal": "max", "params": [], "total": "1", "passed": SCORED_CASES,
            "cases": SCORED_CASES, "is_whole": true,
            "kept": { "source": "none", "list": "all", "scores": Vec::from_iter(scores).join(" ") },
        });
        writeln!(text, "run {run}")?;
    }
    scratch.write("testcases/a.scores", &text)?;
    scratch.write("testcases/a.yml", "type: Batch\nscore: max\n")?;
    let sum = "{ for (i = 1; i <= NF; i++) sum += $i } END { print sum }";
    let [listed, _] = compare(
        &format!("listing {RUNS} runs of {SCORED_CASES} cases / awk's sum"),
        5,
        || scratch.run(&[contest, "scores", "a"]),
        || scratch.run(&["awk", sum, "testcases/a.scores"]),
    )?;
    ensure!(listed.matches('%').count() == RUNS, "not every run is rated");
    Ok(())
}

fn adding(scratch: &Scratch, contest: &str) -> Result<()> {
    for n in 0..ADDED_CASES {
        scratch.write(&format!("data/{n}.in"), &format!("{n}\n"))?;
        scratch.write(&format!("data/{n}.out"), "0\n")?;
    }
    let afresh = |command: &str| {
        scratch.run(&["sh", "-c", &format!("rm -rf testcases && {command}"), contest])
    };
    let [added, _] = compare(
        &format!("adding {ADDED_CASES} cases / cp -R"),
        3,
        || afresh("\"$0\" case a data"),
        || afresh("cp -R data testcases"),
    )?;
    ensure!(added.contains(&format!("added {ADDED_CASES}")), "not every case was added");
    Ok(())
}

fn any_order(scratch: &Scratch, contest: &str) -> Result<()> {
    let lines = || (0..ANSWER_LINES).map(|n| format!("{n} {}\n", n * 7 % ANSWER_LINES));
    scratch.write("answer", &String::from_iter(lines()))?;
    scratch.write("output", &String::from_iter(lines().rev()))?;
    let sorted = "export LC_ALL=C; sort answer > sorted && sort output | cmp - sorted";
    compare(
        "50 MB in any order / sort and cmp",
        3,
        || scratch.run(&[contest, "compare", "--any-order", "answer", "output"]),
        || scratch.run(&["sh", "-c", sorted]),
    )
    .map(drop)
}
