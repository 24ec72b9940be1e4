//! The command line. Each command has a file with its flags and its output.

mod adding;
mod bundle;
mod clipboard;
mod completions;
mod generate;
mod handover;
mod init;
mod list;
mod paste;
mod printer;
mod repair;
mod run;
mod scores;
mod stress;
mod submit;
mod suites;
mod terminal;
mod test;
mod vet;
mod watch;

use crate::report;
use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use contest_base::SolutionFailed;
use contest_runner::{launcher, system};
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use terminal::{say, show};

const EXAMPLES: &str = "\
Examples:
  contest watch --copy            receive problems, test every save, copy what passes
  contest test abc240_g           judge the stored cases
  contest run                     try the solution saved last on your own input
  contest vet abc240_g            look for overflow, panics and slowness
  contest stress abc240_g         find, shrink and store a failing case
  contest bundle abc240_g --copy  make the file to submit
  contest submit c                check problem C, and hand it to the browser

NAME is a bin, its alias, the path of its source, or a letter of the newest contest.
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
    // In the order of `--help`, with the everyday commands first.
    Watch(watch::Watch),
    Test(test::Test),
    Run(run::Run),
    Submit(submit::Submit),
    Bundle(bundle::Bundle),
    Vet(vet::Vet),
    Stress(stress::Stress),
    #[command(flatten)]
    Adding(adding::Command),
    #[command(flatten)]
    Suites(suites::Command),
    Gen(generate::Generate),
    Scores(scores::Scores),
    List(list::List),
    Repair(repair::Repair),
    Init(init::Init),
    Completions(completions::Completions),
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

    /// What another copy of `contest` ended with.
    fn of_code(code: Option<i32>) -> Self {
        let known = [Self::Passed, Self::Failed];
        known.into_iter().find(|&status| code == Some(status as i32)).unwrap_or(Self::Unable)
    }
}

pub fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args_os());
    // `contest` starts copies of itself for three kinds of work.
    let result = match arguments.get(1).and_then(|first| first.to_str()) {
        Some(launcher::ARGUMENT) => return ExitCode::from(u8::from(launcher::serve().is_err())),
        Some(contest_runner::stopwatch::ARGUMENT) => run::serve_as_stopwatch(),
        Some(watch::job::ARGUMENT) => run_on_large_stack(watch::job::serve),
        _ => run_on_large_stack(|| run_command(std::env::args_os().collect())),
    };
    drop(terminal::clear());
    ExitCode::from(result.unwrap_or_else(|error| {
        say(report::error(&error));
        Status::of(&error)
    }) as u8)
}

fn run_on_large_stack(work: fn() -> Result<Status>) -> Result<Status> {
    terminal::follow_progress();
    system::grow_heap_in_large_steps();
    let worker = std::thread::Builder::new().stack_size(contest_bundle::STACK_SIZE);
    worker.spawn(work)?.join().unwrap_or(Ok(Status::Unable))
}

fn run_command(arguments: Vec<OsString>) -> Result<Status> {
    let cli = Cli::parse_from(arguments);
    let manifest = cli.manifest_path.as_deref();
    match cli.command {
        Command::Watch(command) => command.run(manifest),
        Command::Run(command) => command.run(manifest),
        Command::Bundle(command) => command.run(manifest),
        Command::Submit(command) => command.run(manifest),
        Command::Test(command) => command.run(manifest),
        Command::Scores(command) => command.run(manifest),
        Command::Vet(command) => command.run(manifest),
        Command::Stress(command) => command.run(manifest),
        Command::Gen(command) => command.run(manifest),
        Command::Adding(command) => command.run(manifest),
        Command::Suites(command) => command.run(manifest),
        Command::List(command) => command.run(manifest),
        Command::Repair(command) => command.run(manifest),
        Command::Init(command) => command.run(),
        Command::Completions(command) => command.run(Cli::command()),
    }
}
