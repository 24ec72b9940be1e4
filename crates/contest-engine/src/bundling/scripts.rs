//! What build scripts print and write. They run as for a release build, which a judge's is.

use crate::submission::Failure;
use anyhow::{Context, Result};
use contest_base::cache::{self, inputs::Inputs};
use contest_base::files;
use contest_base::log;
use contest_base::progress;
use contest_bundle::units::{Script, Unit, UnitId, Units};
use contest_workspace::Problem;
use contest_workspace::cargo::{self, Build, BuildScript};
use contest_workspace::compile::pin::Toolchain;
use contest_workspace::judge::Version;
use contest_workspace::metadata::Package;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Deserialize, Serialize)]
struct Answer {
    output: BuildScript,
    watched: Watched,
    /// See [`inputs`].
    inputs: String,
}

/// What a script names with `rerun-if-changed` and `rerun-if-env-changed`.
#[derive(Default, Deserialize, Serialize)]
struct Watched {
    paths: Vec<PathBuf>,
    variables: Vec<String>,
}

impl Watched {
    /// From lines such as `cargo::rerun-if-changed=table.txt`.
    fn read(printed: &[&str]) -> Self {
        let mut watched = Self::default();
        for directive in printed.iter().filter_map(|line| line.strip_prefix("cargo:")) {
            match directive.trim_start_matches(':').split_once('=') {
                Some(("rerun-if-changed", path)) => watched.paths.push(path.into()),
                Some(("rerun-if-env-changed", name)) => watched.variables.push(name.into()),
                _ => {}
            }
        }
        watched
    }
}

/// Fills in each script that has run before on the same inputs.
pub fn recall(problem: &Problem, units: &mut Units) {
    for id in not_run(units) {
        let unit = &mut units[id];
        let Some(Answer { output, watched, inputs: known }) = files::recall(&entry(problem, unit))
        else {
            continue;
        };
        let holds = output.out_dir.exists() && known == inputs(problem, unit.package, &watched);
        log::lookup(holds, format_args!("the build script of {}", unit.package.name));
        if holds {
            unit.script = Script::Ran(output);
        }
    }
}

/// Runs the scripts of `wanted`, and keeps those of their dependencies, which run on the way.
pub fn run(problem: &Problem, units: &mut Units, wanted: &[UnitId]) -> Result<(), Failure> {
    let names: Vec<_> = wanted.iter().map(|&id| &*units[id].package.name).collect();
    let _running = progress::begin(format!("running the build script of {}", names.join(", ")));
    // Cargo takes features only for the workspace's own packages, so each of those is a call. It
    // knows the features of the rest, which share one.
    let is_member = |id: &&UnitId| {
        problem.workspace.metadata.workspace_members.contains(&units[**id].package.id)
    };
    let (members, others): (Vec<UnitId>, Vec<_>) = wanted.iter().partition(is_member);
    for batch in members.chunks(1).chain([&others[..]]).filter(|batch| !batch.is_empty()) {
        let selected: Vec<_> = batch.iter().map(|&id| &units[id]).collect();
        let build = check(problem, &selected, members.contains(&batch[0]))?;
        for id in not_run(units) {
            let unit = &mut units[id];
            let is_selected = batch.contains(&id);
            // A script of the user's that was not selected may have been reused from other text.
            if !is_selected && unit.package.source.is_none() {
                continue;
            }
            if let Some(output) = build.script_of(unit.package) {
                let watched = Watched::read(&build.printed_by(unit.package));
                let inputs = inputs(problem, unit.package, &watched);
                let answer = Answer { output: output.clone(), watched, inputs };
                files::remember(&entry(problem, unit), &answer);
                unit.script = Script::Ran(answer.output);
            } else if is_selected {
                let (name, errors) = (&unit.package.name, build.errors(|_| true));
                let text = format!("the build script of `{name}` did not run:\n{errors}");
                return Err(Failure::Solution(text));
            }
        }
    }
    Ok(())
}

fn not_run(units: &Units) -> Vec<UnitId> {
    units.ids().filter(|&id| matches!(units[id].script, Script::NotRun)).collect()
}

/// `cargo check` is the least that runs a script. Whether the crate itself compiles is no matter here.
fn check(problem: &Problem, selected: &[&Unit], are_members: bool) -> Result<Build> {
    // Resolver 1 gives `--features` to the manifest's package, whatever `--package` says.
    let owner = if are_members { selected[0].package } else { problem.package() };
    let toolchain = Toolchain::of(problem.workspace)?;
    let command = |subcommand, units: &[&Unit]| -> Command {
        let mut command = toolchain.cargo(subcommand, &owner.manifest_path);
        command.current_dir(problem.package().folder());
        command.arg("--release");
        command.args(
            units.iter().map(|unit| format!("--package={}", cargo::package_spec(&unit.package.id))),
        );
        command
    };
    // Cargo goes by modification times, and would miss an older draft that was moved into place.
    let local: Vec<_> =
        selected.iter().copied().filter(|unit| unit.package.source.is_none()).collect();
    if !local.is_empty() {
        log::output(&mut command("clean", &local)).context("cannot run cargo")?;
    }
    let mut check = command("check", selected);
    // Only with `-vv` does cargo pass on what scripts print.
    check.args(["-vv", "--message-format=json"]).args(selected[0].target.selection());
    if toolchain.compiler.version >= Version(1, 74) {
        check.arg("--keep-going");
    }
    if are_members {
        let features = selected.iter().flat_map(|unit| &unit.features);
        check.arg("--no-default-features").args(features.map(|name| format!("--features={name}")));
    }
    Build::run(&mut check)
}

fn entry(problem: &Problem, unit: &Unit) -> PathBuf {
    let name = format!("script-{}.json", files::digest((&unit.package.id, &unit.features)));
    cache::ANSWERS.folder(&problem.workspace.scratch()).join(name)
}

/// A digest of what the script of a package that the user can edit depends on: what it names with
/// `rerun-if-changed` and `rerun-if-env-changed`, or else every file of its package but the solutions.
fn inputs(problem: &Problem, package: &Package, named: &Watched) -> String {
    if package.source.is_some() {
        return String::new();
    }
    let mut watched: Vec<_> = named.paths.iter().map(|path| package.folder().join(path)).collect();
    if watched.is_empty() {
        watched.push(package.folder().to_owned());
    }
    let scripts = package.targets.iter().filter(|target| target.is("custom-build"));
    watched.extend(
        scripts.map(|target| target.src_path.clone()).chain([package.manifest_path.clone()]),
    );

    let is_skipped = |path: &Path| {
        path == problem.workspace.metadata.target_directory
            || path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
            || package.targets.iter().any(|target| target.is_program() && target.src_path == path)
    };
    let entries = watched.iter().flat_map(|path| {
        let walk = walkdir::WalkDir::new(path).into_iter();
        walk.filter_entry(|entry| entry.depth() == 0 || !is_skipped(entry.path())).flatten()
    });
    let variables: Vec<_> = named.variables.iter().map(std::env::var_os).collect();
    files::digest((Inputs::read(entries.map(|entry| entry.into_path())), variables))
}
