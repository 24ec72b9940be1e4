//! Runs a generator or a slow solution.

use anyhow::Result;
use contest_base::files;
use contest_runner::Excerpt;
use contest_runner::launcher::{End, Launcher, Limits};
use contest_workspace::suite::SIZE_LIMIT;
use std::time::Duration;

pub const TIME_LIMIT: Duration = Duration::from_secs(10);

/// What Rust, Python and C++'s sanitizers say when a number, the stack or the memory is too small.
const OVERFLOW_SIGNS: [&str; 5] =
    ["overflow", "Overflow", "RecursionError", "MemoryError", "memory allocation of"];

/// One run of a program.
pub struct Call<'a> {
    pub command: Vec<String>,
    pub env: Vec<(String, String)>,
    pub stdin: &'a str,
    pub time_limit: Duration,
}

pub struct Ended {
    /// What it printed.
    pub output: Result<String, Mishap>,
    /// The processor's, which a busy machine does not stretch.
    pub time: Duration,
}

/// Why a program gave no output that can be used.
#[derive(Clone, Debug)]
pub struct Mishap {
    pub cause: Cause,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// It ran out of time or memory.
    TooSlow,
    Overflow,
    Crash,
    /// Its output does not pass the checker.
    Rejected,
}

impl<'a> Call<'a> {
    pub fn new(command: Vec<String>, stdin: &'a str) -> Self {
        Self { command, env: Vec::new(), stdin, time_limit: TIME_LIMIT }
    }

    /// Runs it in the working directory.
    pub fn run(self, launcher: &mut Launcher) -> Result<Ended> {
        let (folder, limits) = (std::env::current_dir()?, Limits::for_tool(self.time_limit));
        let mut job = launcher.job("oracle", self.command, &folder, limits);
        job.env.extend(self.env);
        if !self.stdin.is_empty() {
            job.stdin = Some(launcher.write("oracle.in", self.stdin)?);
        }
        let usage = launcher.run(&job)?;
        if usage.end == End::Exited(0) {
            let output = Ok(files::read_text(&job.stdout, SIZE_LIMIT)?);
            return Ok(Ended { output, time: usage.cpu });
        }
        let said = Excerpt::tail(&job.stderr).text;
        let cause = match usage.end {
            End::TimedOut | End::OutOfMemory | End::TooMuchOutput => Cause::TooSlow,
            end if end.is_stack_overflow() => Cause::Overflow,
            _ if OVERFLOW_SIGNS.iter().any(|sign| said.contains(sign)) => Cause::Overflow,
            _ => Cause::Crash,
        };
        let message = format!("it {}\n{}", usage.end, said.trim()).trim_end().to_owned();
        Ok(Ended { output: Err(Mishap { cause, message }), time: usage.cpu })
    }
}

impl Mishap {
    /// Says which slow solution failed on which input.
    pub fn of_brute(self, what_happened: &str, input: &str) -> Self {
        let input = Excerpt::of(input).text;
        let message =
            format!("{what_happened}: {}\nits input was:\n{}", self.message, input.trim_end());
        Self { message, ..self }
    }
}

impl std::fmt::Display for Mishap {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Mishap {}

/// An input, and how it came about.
#[derive(Clone, Default)]
pub struct Round {
    /// Those of a stress file's `generate`. Other generators record none.
    pub choices: Vec<u64>,
    pub input: String,
    /// `None` until the slow solution has had its turn, and where there is none.
    pub answer: Option<Result<String, Mishap>>,
}

/// Which inputs a stress file is to make.
#[derive(Clone, Copy)]
pub enum Draw<'a> {
    /// At least one and at most `count`, of the seeds from `first` on.
    Seeds { first: u64, count: u64 },
    /// The one that these choices lead to.
    Replay(&'a [u64]),
}
