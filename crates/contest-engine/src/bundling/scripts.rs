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
use contest_workspace::metadata::Package;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Deserialize, Serialize)]
struct Answer {
    output: BuildScript,
    /// See [`inputs`].
    inputs: String,
}

/// Fills in each script that has run before on the same inputs.
pub fn recall(problem: &Problem, units: &mut Units) {
    for id in not_run(units) {
        let unit = &mut units[id];
        let Some(Answer { output, inputs: known }) = files::recall(&entry(problem, unit)) else {
            continue;
        };
        let holds = output.out_dir.exists() && known == inputs(problem, unit.package, &output);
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
            // A package that a build script uses too runs twice, and the program's copy is later.
            let output = build.scripts.iter().rfind(|script| script.package_id == unit.package.id);
            match output.filter(|_| batch.contains(&id) || unit.package.source.is_some()) {
                Some(output) => {
                    let inputs = inputs(problem, unit.package, output);
                    files::remember(
                        &entry(problem, unit),
                        &Answer { output: output.clone(), inputs },
                    );
                    unit.script = Script::Ran(output.clone());
                }
                None if batch.contains(&id) => {
                    return Err(Failure::Solution(format!(
                        "the build script of `{}` did not run:\n{}",
                        unit.package.name,
                        build.errors(|_| true)
                    )));
                }
                None => {}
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
    let command = |subcommand, units: &[&Unit]| -> Command {
        let mut command = cargo::command(subcommand, &owner.manifest_path);
        command.current_dir(problem.package().folder());
        command.args(["--release", "--quiet"]);
        command.args(units.iter().map(|unit| format!("--package={}", unit.package.id)));
        command
    };
    // Cargo goes by modification times, and would miss an older draft that was moved into place.
    let local: Vec<_> =
        selected.iter().copied().filter(|unit| unit.package.source.is_none()).collect();
    if !local.is_empty() {
        log::output(&mut command("clean", &local)).context("cannot run cargo")?;
    }
    let mut check = command("check", selected);
    check.args(["--keep-going", "--message-format=json"]).args(selected[0].target.selection());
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
fn inputs(problem: &Problem, package: &Package, output: &BuildScript) -> String {
    if package.source.is_some() {
        return String::new();
    }
    let printed =
        std::fs::read_to_string(output.out_dir.with_file_name("output")).unwrap_or_default();
    let directives = printed
        .lines()
        .filter_map(|line| line.strip_prefix("cargo:")?.trim_start_matches(':').split_once('='));
    let values =
        |wanted| directives.clone().filter(move |&(key, _)| key == wanted).map(|(_, value)| value);
    let mut watched: Vec<_> =
        values("rerun-if-changed").map(|path| package.folder().join(path)).collect();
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
    let variables: Vec<_> = values("rerun-if-env-changed").map(std::env::var_os).collect();
    files::digest((Inputs::read(entries.map(|entry| entry.into_path())), variables))
}
