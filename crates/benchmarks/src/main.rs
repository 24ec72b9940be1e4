//! Prints each figure of docs/benchmarks.md as a ratio to a baseline that ran in turn with it.

mod algorithms;
mod bundler;
mod judge;
mod largest;
mod latency;
mod measure;
mod scale;
mod solutions;
mod suites;
mod vet;

#[allow(dead_code, reason = "the stress files need only part of it")]
#[path = "../../contest-engine/src/stress/harness.rs"]
mod harness;

use anyhow::{Result, ensure};
use harness::{Gen, join};

type Section = fn() -> Result<()>;

const SECTIONS: [(&str, Section); 9] = [
    ("latency", latency::run),
    ("vet", vet::run),
    ("largest", largest::run),
    ("solutions", solutions::run),
    ("helpers", algorithms::run),
    ("bundler", bundler::run),
    ("judge", judge::run),
    ("scale", scale::run),
    ("suites", suites::run),
];

fn main() -> Result<()> {
    let wanted: Vec<_> = std::env::args().skip(1).collect();
    if let [mode, problem] = &wanted[..]
        && mode == solutions::TEXTBOOK
    {
        return solutions::textbook(problem);
    }
    let names = SECTIONS.map(|(name, _)| name);
    ensure!(
        wanted.iter().all(|name| names.contains(&&**name)),
        "the sections are: {}",
        names.join(", ")
    );
    for (name, run) in SECTIONS
        .into_iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|own| own == name))
    {
        println!("\n{name:52} {:>10} {:>10} {:>8}", "ours", "baseline", "ratio");
        run()?;
    }
    Ok(())
}
