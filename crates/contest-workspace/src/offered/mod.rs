//! Keeps a manifest in step with the crates that a judge offers.

mod mentions;
mod rehearsal;

use super::judge::Judge;
use super::manifest::Manifest;
use super::metadata::Package;
use super::names::Key;
use super::{Problem, Workspace};
use anyhow::Result;
use contest_base::files;
use contest_base::progress;
use mentions::Mentions;
use rustc_hash::FxHashSet;
use std::fs;
use toml_edit::{Array, InlineTable, Value};

/// The standard library's modules that a judge's crate shares its name with.
const STANDARD_MODULES: &[&str] = &["ascii", "num"];

/// A problem, after the crates that it lacked have been seen to.
pub struct Supplied<'a> {
    before: Problem<'a>,
    reloaded: Option<Workspace>,
    /// What was added, or why it could not be.
    pub notes: Vec<String>,
}

impl Supplied<'_> {
    /// The problem to build.
    pub fn problem(&self) -> Result<Problem<'_>> {
        match &self.reloaded {
            Some(workspace) => Key::of(&self.before).among(&workspace.programs(None)),
            None => Ok(self.before),
        }
    }
}

/// Adds each crate that the solution names, that its judge offers and that its manifest lacks. If
/// they cannot be had, the manifest stays as it was, and the build will say what is missing.
pub fn supply<'a>(problem: &Problem<'a>, judge: &Judge) -> Supplied<'a> {
    let mut supplied = Supplied { before: *problem, reloaded: None, notes: Vec::new() };
    let missing = missing(problem, judge);
    if !missing.is_empty() {
        match add(problem, judge, &missing, &mut supplied.notes) {
            Ok(workspace) => supplied.reloaded = Some(workspace),
            Err(error) => {
                let (crates, manifest) = (missing.join(", "), &problem.package().manifest_path);
                supplied.notes =
                    vec![format!("cannot add {crates} to {}: {error:#}", files::shown(manifest))];
            }
        }
    }
    supplied
}

/// For a compile error: a sentence on each crate that the solution names, and that its manifest has
/// at another version than the judge.
pub fn version_differences(problem: &Problem, judge: &Judge) -> Vec<String> {
    let mentions = Mentions::of(&problem.target.src_path);
    let mut differences = Vec::new();
    for (name, package) in dependencies(problem) {
        if !mentions.names_crate(&name) || !package.is_from_registry() {
            continue;
        }
        if let Some((wanted, _)) = judge.offer(&package.name)
            && !meets(&package.version, wanted)
        {
            differences.push(format!(
                "the versions of {} differ: {} has {}, but {} has {}, and the judge's decides",
                package.name,
                files::shown(&problem.package().manifest_path),
                package.version,
                judge.name,
                wanted.trim_start_matches('=')
            ));
        }
    }
    differences
}

/// A dependency as `Cargo.toml` has it, at the judge's version and with the judge's features.
pub fn requirement(judge: &Judge, package: &str) -> Option<Value> {
    let (version, features) = judge.offer(package)?;
    Some(dependency(version, features))
}

fn dependency(version: &str, features: &[String]) -> Value {
    if features.is_empty() {
        return version.into();
    }
    let features = Value::from(Array::from_iter(features));
    InlineTable::from_iter([("version", version.into()), ("features", features)]).into()
}

/// Like [`requirement`], but without its `=` if another program of the workspace is built with
/// another version of that series. Cargo allows one version of a series, so pinning ours would
/// clash or rebuild that program, which in this tool's own repository is the tool.
fn requirement_beside(problem: &Problem, judge: &Judge, package: &str) -> Option<Value> {
    let (pinned, features) = judge.offer(package)?;
    let series = pinned.trim_start_matches('=');
    let metadata = &problem.workspace.metadata;
    let is_other_program = |member: &&Package| {
        member.id != problem.package().id && member.targets.iter().any(|target| target.is("bin"))
    };
    let mut pending: Vec<_> = metadata.members().filter(is_other_program).collect();
    let mut seen = FxHashSet::default();
    while let Some(used) = pending.pop() {
        if used.name == package
            && is_same_series(&used.version, series)
            && !meets(&used.version, pinned)
        {
            return Some(dependency(series, features));
        }
        let unseen =
            used.dependencies.iter().map(|next| next.resolved.1).filter(|&next| seen.insert(next));
        pending.extend(unseen.map(|next| &metadata.packages[next]));
    }
    Some(dependency(pinned, features))
}

/// Whether a version meets a requirement, as it would in a manifest. False if either is malformed.
fn meets(version: &str, requirement: &str) -> bool {
    match (semver::Version::parse(version), semver::VersionReq::parse(requirement)) {
        (Ok(version), Ok(requirement)) => requirement.matches(&version),
        _ => false,
    }
}

/// Whether cargo takes two versions for one series, as it does 1.2 and 1.5, but not 0.2 and 0.5.
fn is_same_series(one: &str, other: &str) -> bool {
    meets(one, other) || meets(other, one)
}

/// The libraries that the program can use, each with the name that code calls it by.
fn dependencies<'a>(problem: &Problem<'a>) -> impl Iterator<Item = (String, &'a Package)> {
    let (package, packages) = (problem.package(), &problem.workspace.metadata.packages);
    let is_example = problem.target.is("example");
    let usable = package.dependencies.iter().filter(move |dependency| {
        dependency.kind.as_deref().is_none_or(|kind| kind == "dev" && is_example)
    });
    let own = package.library().map(|library| (library.crate_name(), package));
    usable.map(|used| (used.resolved.0.clone(), &packages[used.resolved.1])).chain(own)
}

fn missing<'a>(problem: &Problem, judge: &'a Judge) -> Vec<&'a str> {
    let mentions = Mentions::of(&problem.target.src_path);
    let is_provided = |package: &str, name: &str| {
        let has_module = |library: &Package| {
            library.library().is_some_and(|lib| Mentions::of(&lib.src_path).modules.contains(name))
        };
        let globs_std = ["std", "core"].iter().any(|root| mentions.globs.contains(*root));
        globs_std && STANDARD_MODULES.contains(&name)
            || dependencies(problem).any(|(own_name, library)| {
                own_name == name
                    || library.name == package
                    || mentions.globs.contains(&own_name) && has_module(library)
            })
    };
    let is_missing = |package: &&str| {
        // The library of `ac-library-rs` is `ac_library`, and that of `im-rc` is `im_rc`.
        let name = package.replace('-', "_");
        [name.trim_end_matches("_rs"), &name]
            .into_iter()
            .any(|name| mentions.names_crate(name) && !is_provided(package, name))
    };
    judge.offered().filter(is_missing).collect()
}

/// Returns the workspace as it is afterwards.
fn add(
    problem: &Problem,
    judge: &Judge,
    crates: &[&str],
    notes: &mut Vec<String>,
) -> Result<Workspace> {
    let _fetching = progress::begin(format!("fetching {}", crates.join(", ")));
    let reload = || Workspace::load(Some(&problem.workspace.manifest));
    let path = &problem.package().manifest_path;
    // An earlier problem of this run may have brought them in.
    let lacks = |manifest: &Manifest| -> Vec<_> {
        let lacking = crates.iter().filter(|package| !manifest.depends_on(package));
        lacking
            .filter_map(|&package| Some((package, requirement_beside(problem, judge, package)?)))
            .collect()
    };
    let mut changed = Manifest::read(path)?;
    let lacking = lacks(&changed);
    if lacking.is_empty() {
        return reload();
    }
    for (package, requirement) in lacking {
        changed.add_dependency(package, requirement)?;
    }
    rehearsal::resolve(problem.workspace, &changed)?;

    // That may have taken long, so the manifest is read again.
    let _lock = files::lock_folder(problem.package().folder())?;
    let mut manifest = Manifest::read(path)?;
    let saved = path.metadata()?.modified()?;
    for (package, requirement) in lacks(&manifest) {
        let version =
            judge.offer(package).map_or("", |(version, _)| version.trim_start_matches('='));
        let (file, judge) = (files::shown(path), &judge.name);
        notes.push(format!("added {package} {version} to {file}, as {judge} has it"));
        manifest.add_dependency(package, requirement)?;
    }
    manifest.save()?;
    // The newest contest is the one whose manifest was saved last, and this makes none newer.
    fs::File::options().write(true).open(path).and_then(|file| file.set_modified(saved)).ok();
    reload()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_requirement_means_what_it_does_to_cargo() {
        for (version, requirement, expected) in [
            ("0.14.0", "=0.14.0", true),
            ("2.1.10", "=2.1.1", false),
            ("1.0.0+build", "=1.0.0", true),
            ("0.8.5", "0.8", true),
            ("0.9.2", "0.8", false),
            ("1.11.2", "1.5", true),
            ("2.0.0", "1", false),
            ("3.0.0", "*", true),
            ("0.7.3", ">=0.8", false),
            ("0.9.0", ">=0.8, <0.10", true),
        ] {
            assert_eq!(super::meets(version, requirement), expected, "{version} {requirement}");
        }
    }
}
