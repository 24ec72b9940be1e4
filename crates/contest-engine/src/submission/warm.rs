//! Fills the caches that a problem's first test would otherwise wait for.

use super::{Profile, build, local};
use crate::bundling;
use anyhow::Result;
use contest_workspace::compile::toolchain::Compiler;
use contest_workspace::judge::Judge;
use contest_workspace::metadata::Package;
use contest_workspace::{Problem, Workspace};

/// The judge to prepare for in a workspace that has no problem yet. It has the most crates.
const FIRST_GUESS: &str = "atcoder";
/// A manifest that lists more, as one with all of AtCoder's crates does, says nothing of what will be used.
const MAX_CRATES: usize = 12;

/// Builds the solution as it stands, and then the crates that it may come to use.
pub fn for_tests(problem: &Problem) -> Result<()> {
    let judge = problem.judge(None)?;
    if let Ok(built) = build(problem, judge, Profile::Quick) {
        built.optimised()?;
    }
    judges_crates(problem.workspace, problem.package(), judge)?;
    bundling::prepare(*problem, judge);
    Ok(())
}

pub fn for_debugging(problem: &Problem) -> Result<()> {
    local::build(problem, problem.judge(None)?, true).map(drop)
}

pub fn for_first_problem(workspace: &Workspace) -> Result<()> {
    let judge = workspace.judges.named(FIRST_GUESS)?;
    workspace.metadata.members().try_for_each(|package| judges_crates(workspace, package, judge))
}

/// Builds each dependency that the judge provides. They are built one by one, so that a test which
/// needs one of them does not wait for the rest.
fn judges_crates(workspace: &Workspace, package: &Package, judge: &Judge) -> Result<()> {
    let compiler = Compiler::for_judge(workspace, judge)?;
    let declared = package.dependencies.iter().filter(|dependency| dependency.kind.is_none());
    let packages = declared.map(|dependency| &workspace.metadata.packages[dependency.resolved.1]);
    let is_provided = |package: &&Package| {
        if package.is_driver() {
            return judge.wraps_submission();
        }
        package.is_from_registry() && judge.offer(&package.name).is_some()
    };
    let provided: Vec<_> = packages.filter(is_provided).collect();
    if provided.len() <= MAX_CRATES {
        for package in provided {
            compiler.judges_crates(workspace, judge, &[package])?;
        }
    }
    Ok(())
}
