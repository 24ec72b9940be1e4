//! The command line. Each command has a file with its flags and its output.

mod add;
mod bundle;
mod clipboard;
mod stress;
mod test;
mod watch;

use crate::run::{compare, launcher};
use crate::suite::{Match, Order, SIZE_LIMIT};
use crate::{SolutionFailed, files, report};
use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  contest listen                 receive problems from Competitive Companion
  contest test abc240_g --watch  judge the stored cases on every save
  contest stress abc240_g        find, shrink and store a failing case
  contest bundle abc240_g --copy make the file to submit

NAME is a bin, its cargo-compete alias, or the path of its source.
Exit status: 0 passed, 1 the solution failed, 2 could not do the job.";

/// Bundles, judges and stress-tests competitive-programming solutions.
#[derive(Parser)]
#[command(name = "contest", version, after_help = EXAMPLES)]
struct Cli {
    /// The package's Cargo.toml [default: the nearest one]
    #[arg(
        long,
        global = true,
        value_name = "PATH",
        env = "CONTEST_MANIFEST_PATH",
        hide_env_values = true
    )]
    manifest_path: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Bundle(bundle::Bundle),
    Test(test::Test),
    Stress(stress::Stress),
    New(add::New),
    Case(add::Case),
    Listen(add::Listen),
    /// Compare two LeetCode answers as values; suites call this as their checker
    #[command(after_help = "Example:\n  contest compare --any-order expected.txt actual.txt")]
    Compare {
        #[arg(env = "EXPECTED_OUTPUT")]
        expected: PathBuf,
        #[arg(env = "ACTUAL_OUTPUT")]
        actual: PathBuf,
        /// Which lists may be in any order
        #[arg(long, value_name = "LISTS", num_args = 0..=1, require_equals = true, default_missing_value = "outer", default_value = "no")]
        any_order: Order,
    },
    /// Print a completion script for a shell
    #[command(
        after_help = "Examples:\n  source <(contest completions bash)\n  contest completions fish > ~/.config/fish/completions/contest.fish"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Passed,
    Failed,
    Unable,
}

impl Status {
    fn of(error: &anyhow::Error) -> Self {
        if error.is::<SolutionFailed>() { Self::Failed } else { Self::Unable }
    }
}

pub fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|first| first == launcher::ARGUMENT) {
        return ExitCode::from(u8::from(launcher::serve().is_err()));
    }
    let cli = Cli::parse();
    let worker =
        std::thread::Builder::new().stack_size(crate::bundle::STACK_SIZE).spawn(|| run(cli));
    let result = worker
        .map_err(anyhow::Error::from)
        .and_then(|worker| worker.join().unwrap_or(Ok(Status::Unable)));
    ExitCode::from(result.unwrap_or_else(|error| {
        say(report::error(&error));
        Status::of(&error)
    }) as u8)
}

fn run(cli: Cli) -> Result<Status> {
    let manifest = cli.manifest_path.as_deref();
    match cli.command {
        Command::Bundle(command) => command.run(manifest),
        Command::Test(command) => command.run(manifest),
        Command::Stress(command) => command.run(manifest),
        Command::New(command) => command.run(manifest),
        Command::Case(command) => command.run(manifest),
        Command::Listen(command) => command.run(manifest),
        Command::Compare { expected, actual, any_order } => {
            let [expected, actual] =
                [expected, actual].map(|path| files::read_text(&path, SIZE_LIMIT));
            let Some(difference) =
                compare::difference(&Match::Values(any_order), &expected?, &actual?)
            else {
                return Ok(Status::Passed);
            };
            say(format!(
                "expected {}\ngot      {}",
                difference.expected.unwrap_or_default(),
                difference.actual.unwrap_or_default()
            ));
            Ok(Status::Failed)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "contest", &mut script);
            std::io::stdout().write_all(&script)?;
            Ok(Status::Passed)
        }
    }
}

/// A line on standard error.
fn say(line: impl std::fmt::Display) {
    writeln!(anstream::stderr(), "{line}").ok();
}

/// Text on standard output. A reader that has left, as `head` does, changes no verdict.
fn show(text: impl std::fmt::Display) {
    write!(anstream::stdout(), "{text}").ok();
}
