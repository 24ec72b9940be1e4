//! A program that the user names with `--solution` or `--brute`: a Rust file, or any command.

use crate::submission::tools::{self, Checks};
use anyhow::{Result, ensure};
use contest_runner::Program;
use contest_workspace::Problem;
use std::path::Path;

/// A Rust file is a whole solution, and may use the crates of the problem's package.
pub fn build(problem: &Problem, named: &str, checks: Checks) -> Result<Program> {
    ensure!(!named.trim().is_empty(), "the command is empty");
    let path = Path::new(named);
    let is_rust = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rs"));
    // With spaces, it may be a command: `rust-script slow.rs`.
    if is_rust && (path.is_file() || !named.contains(' ')) {
        return Ok(Program::at(&tools::build_solution(problem, path, checks)?));
    }
    Program::of_command(named)
}
