//! The commands that edit or serve suites.

mod case;
mod compare;
mod matching;
mod tool;

pub use compare::order_parser;

use super::Status;
use anyhow::Result;
use contest_workspace::suite::Role;
use std::path::Path;

#[derive(clap::Subcommand)]
pub enum Command {
    Case(case::Case),
    Match(matching::Match),
    /// Start a checker in Rust, for a problem with more than one right answer
    #[command(after_help = "Example:\n  contest checker abc240_a")]
    Checker(tool::Tool),
    /// Start an interactor in Rust, for an interactive problem
    #[command(after_help = "Example:\n  contest interactor abc299_d")]
    Interactor(tool::Tool),
    Compare(compare::Compare),
}

impl Command {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        match self {
            Self::Case(command) => command.run(manifest),
            Self::Match(command) => command.run(manifest),
            Self::Checker(command) => command.run(manifest, Role::Checker),
            Self::Interactor(command) => command.run(manifest, Role::Interactor),
            Self::Compare(command) => command.run(),
        }
    }
}
