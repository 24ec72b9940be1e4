//! Runs a generator or a slow solution.

use anyhow::{Result, anyhow, ensure};
use contest_base::files;
use contest_runner::Excerpt;
use contest_runner::launcher::{End, Launcher, Limits};
use contest_workspace::suite::SIZE_LIMIT;
use std::time::Duration;

const TIME_LIMIT: Duration = Duration::from_secs(10);

/// Runs `command` in the working directory, and returns what it printed.
pub fn output(
    launcher: &mut Launcher,
    command: Vec<String>,
    env: &[(&str, String)],
    stdin: &str,
) -> Result<String> {
    let folder = std::env::current_dir()?;
    let mut job = launcher.job("oracle", command, &folder, Limits::for_tool(TIME_LIMIT));
    job.env.extend(env.iter().map(|(name, value)| (name.to_string(), value.clone())));
    if !stdin.is_empty() {
        job.stdin = Some(launcher.write("oracle.in", stdin)?);
    }
    let end = launcher.run(&job)?.end;
    ensure!(end == End::Exited(0), "it {end}\n{}", Excerpt::tail(&job.stderr).text.trim());
    files::read_text(&job.stdout, SIZE_LIMIT)
}

/// Adds the input that a slow solution failed on to its error.
pub fn with_input(error: anyhow::Error, input: &str) -> anyhow::Error {
    anyhow!("{error:#}\nits input was:\n{}", Excerpt::of(input).text.trim_end())
}

/// An input, and how it came about.
#[derive(Clone, Default)]
pub struct Round {
    /// Empty for a command, whose choices are its own.
    pub choices: Vec<u64>,
    pub input: String,
    pub answer: Option<String>,
    /// The statement's constraints that the input may break.
    pub unmet: Vec<String>,
}

/// Which inputs a generator is to make.
#[derive(Clone, Copy)]
pub enum Draw<'a> {
    /// At least one and at most `count`, of the seeds from `first` on.
    Seeds { first: u64, count: u64 },
    /// The one that these choices lead to.
    Replay(&'a [u64]),
}
