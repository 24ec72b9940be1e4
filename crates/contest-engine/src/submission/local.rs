//! Builds solutions with cargo, as cargo-compete does.

use super::built::Built;
use super::failure::Failure;
use super::tools::{self, Checks};
use super::{read, stack};
use anyhow::Result;
use contest_base::cache::{self, inputs};
use contest_base::progress;
use contest_runner::Program;
use contest_workspace::Problem;
use contest_workspace::cargo::{Build, Target};
use contest_workspace::compile::fresh::Cargo;
use contest_workspace::compile::pin::Toolchain;
use contest_workspace::judge::Judge;
use std::path::PathBuf;

/// Optimised, so that time limits still mean something, with the checks of a debug build and with
/// the information that backtraces and debuggers need.
const CHECKED_PROFILE: [&str; 6] = [
    "--profile=checked",
    "--config=profile.checked.inherits='release'",
    "--config=profile.checked.overflow-checks=true",
    "--config=profile.checked.debug-assertions=true",
    "--config=profile.checked.debug=true",
    "--config=profile.checked.strip=false",
];

pub fn build(problem: &Problem, judge: &Judge, checked: bool) -> Result<Build> {
    let toolchain = Toolchain::of(problem.workspace)?;
    let command = |subcommand: &str| {
        let mut command = toolchain.cargo(subcommand, &problem.package().manifest_path);
        command.args(if checked { &CHECKED_PROFILE[..] } else { &["--release"] });
        command
    };
    let arguments = problem.target.selection();
    let _building = progress::begin(format!("building {} with cargo", problem.name()));
    let notes = cache::ANSWERS.folder(&problem.workspace.scratch());
    let cargo =
        Cargo { workspace: problem.workspace, root: problem.root(), notes, command: &command };
    match stack::flag(&toolchain.compiler, problem, judge) {
        Some(flag) => cargo.build_with_flag(&arguments, flag),
        None => cargo.build(&arguments),
    }
}

/// The problem's executable, or the errors that kept it from being built.
fn program(build: &Build, problem: &Problem) -> Result<PathBuf, String> {
    let is_own = |target: &Target| is_target_of(problem, target);
    let artifact = build.artifacts.iter().find(|artifact| is_own(&artifact.target));
    artifact
        .and_then(|artifact| artifact.executable.clone())
        .ok_or_else(|| build.errors(|target| is_own(target) || !target.is_program()))
}

fn is_target_of(problem: &Problem, target: &Target) -> bool {
    target.is_program() && target.name == problem.name() && target.kind == problem.target.kind
}

/// Cargo's build of one problem, to be run with the judge's variables.
pub(super) fn built(problem: &Problem, judge: &Judge, checked: bool) -> Result<Built, Failure> {
    let env = judge.env().clone().into_iter().collect();
    // Cargo does not know of a second solution, so that one is compiled against the same crates.
    if problem.is_second() {
        let checks = if checked { Checks::On } else { Checks::Off };
        let path = tools::build_solution(
            problem,
            &problem.target.src_path,
            checks,
            stack::size(problem, judge),
        )?;
        return Ok(Built::new(Program { env, ..Program::at(&path) }, String::new(), None));
    }
    let build = build(problem, judge, checked)?;
    let path = program(&build, problem)
        .map_err(|errors| Failure::Solution(format!("does not compile\n{errors}")))?;
    let listed = inputs::listed_in(&path.with_extension("d"), problem.root());
    read::remember(problem, listed.iter().map(PathBuf::as_path));
    let own = build.diagnostics.iter().filter(|(target, _)| is_target_of(problem, target));
    let placed = own.map(|(_, warning)| warning).filter(|warning| warning.primary().is_some());
    let warnings: String = placed.filter_map(|warning| warning.rendered.as_deref()).collect();
    Ok(Built::new(Program { env, ..Program::at(&path) }, warnings.trim_end().into(), None))
}
