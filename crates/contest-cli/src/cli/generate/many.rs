//! `contest gen --seed 0..50`: an input for each seed, as files.

use crate::cli::show;
use anyhow::{Context, Result, ensure};
use contest_base::units::count;
use contest_base::{files, progress};
use contest_workspace::Problem;
use contest_workspace::suite::write::{Store, Stored};
use contest_workspace::suite::{SIZE_LIMIT, Suite};
use std::ops::Range;
use std::path::Path;

const MOST_SEEDS: u64 = 100_000;

#[derive(Clone)]
pub enum Seeds {
    One(u64),
    Many(Range<u64>),
}

impl Seeds {
    /// `7`, `0..50` or `0..=49`.
    pub fn parse(text: &str) -> Result<Self> {
        let seed = |word: &str| match word.trim().parse::<i64>() {
            Ok(seed) if seed >= 0 => Some(seed as u64),
            _ => None,
        };
        let advice = "expected a seed below 2^63, or a range such as 0..50";
        let Some((start, end)) = text.split_once("..") else {
            return seed(text).map(Self::One).context(advice);
        };
        let (start, is_inclusive) = (seed(start).context(advice)?, end.starts_with('='));
        let end = seed(end.trim_start_matches('=')).context(advice)? + u64::from(is_inclusive);
        ensure!(start < end, "the range is empty, since its end is left out");
        ensure!(end - start <= MOST_SEEDS, "the range has more than {MOST_SEEDS} seeds");
        Ok(Self::Many(start..end))
    }
}

/// Makes the input of a seed.
pub type Generate<'a> = &'a dyn Fn(u64) -> Result<String>;

/// As AtCoder's generators name their files.
fn name(seed: u64) -> String {
    format!("{seed:04}")
}

fn input_of(seed: u64, generate: Generate) -> Result<String> {
    let _shown = progress::begin(format!("generating seed {seed}"));
    generate(seed).with_context(|| format!("seed {seed}"))
}

/// Replaces no file.
pub fn write_folder(folder: &Path, seeds: Range<u64>, generate: Generate) -> Result<()> {
    let _all = progress::begin("generating");
    for seed in seeds.clone() {
        let (path, input) = (folder.join(name(seed) + ".txt"), input_of(seed, generate)?);
        let is_new = files::create(&path, &input)?;
        ensure!(
            is_new || files::read_raw(&path, SIZE_LIMIT)? == input,
            "{} has another input already; delete it, or give another folder",
            files::shown(&path)
        );
    }
    show(format!("wrote {} to {}\n", count(seeds.count(), "input"), files::shown(folder)));
    Ok(())
}

/// Only a suite that needs no answers can use the inputs as cases.
pub fn add_to_suite(problem: &Problem, seeds: Range<u64>, generate: Generate) -> Result<()> {
    let path = problem.suite_path()?;
    ensure!(
        Suite::of(problem)?.is_some_and(|suite| !suite.needs_answers()),
        "{} has no score or checker to judge these inputs by; `-o DIR` writes them to a folder",
        files::shown(&path)
    );
    let _all = progress::begin("generating");
    // Generating may take the lock itself, so it comes first.
    let inputs: Vec<_> =
        seeds.clone().map(|seed| input_of(seed, generate)).collect::<Result<_>>()?;
    let _lock = files::lock_folder(problem.package().folder())?;
    let mut store = Store::open(&path)?;
    store.prefers_files = true;
    let mut added = 0;
    for (seed, input) in seeds.zip(&inputs) {
        if let Stored::Added(_) = store.add(&name(seed), input, None)? {
            added += 1;
        }
    }
    store.save()?;
    let known = match inputs.len() - added {
        0 => String::new(),
        known => format!("; it had {known} already"),
    };
    show(format!("added {} to {}{known}\n", count(added, "case"), files::shown(&path)));
    Ok(())
}
