//! A program that the user names with `--solution` or `--brute`: a Rust file, or any command.

use crate::submission::tools::{self, Checks};
use crate::submission::{self, Built, Profile};
use anyhow::{Context, Result, ensure};
use contest_base::units::Bytes;
use contest_runner::Program;
use contest_workspace::Problem;
use contest_workspace::judge::Judge;
use std::path::Path;

/// A Rust file is a whole solution, and may use the crates of the problem's package.
pub fn build(problem: &Problem, named: &str, checks: Checks, stack: Bytes) -> Result<Program> {
    match rust_file(named)? {
        Some(file) => Ok(Program::at(&tools::build_solution(problem, file, checks, stack)?)),
        None => Program::of_command(named),
    }
}

/// What `test` and `vet` are to judge: the problem's own solution, or the one that was named.
pub struct Subject<'a> {
    /// With the name that verdicts give it. A Rust file is a second solution of it.
    pub problem: Problem<'a>,
    command: Option<Program>,
}

impl<'a> Subject<'a> {
    pub fn of(problem: Problem<'a>, named: Option<&str>) -> Result<Self> {
        let Some(named) = named else { return Ok(Self { problem, command: None }) };
        let Some(file) = rust_file(named)? else {
            let problem = problem.with_name(format!("{} ({named})", problem.bin_name()));
            return Ok(Self { problem, command: Some(Program::of_command(named)?) });
        };
        let file = dunce::canonicalize(file).with_context(|| format!("cannot read {named}"))?;
        Ok(Self { problem: problem.with_source(&file), command: None })
    }

    pub fn build(&self, judge: &Judge, profile: Profile) -> Result<Built> {
        match self.command.clone() {
            Some(program) => Ok(Built::new(program, String::new(), None)),
            None => submission::build(&self.problem, judge, profile),
        }
    }
}

/// `None` for a command.
fn rust_file(named: &str) -> Result<Option<&Path>> {
    ensure!(!named.trim().is_empty(), "the command is empty");
    let path = Path::new(named);
    let is_rust = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rs"));
    // With spaces, it may be a command: `rust-script slow.rs`.
    let is_file = is_rust && (path.is_file() || !named.contains(' '));
    Ok(if is_file { Some(path) } else { None })
}
