//! What the verdicts of some problems depend on, and how that has changed.

use super::saves::{Stamp, Watched};
use contest_base::files;
use contest_engine::{submission, trial};
use contest_workspace::manifest::Manifest;
use contest_workspace::names::Selection;
use contest_workspace::suite::Suite;
use contest_workspace::{Problem, features};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// From the least to the most telling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// A job may have done this itself, by adding one of the judge's crates.
    Manifest,
    /// A suite, a checker or `judges.toml`.
    Judging,
    /// The user has saved the solution, a module or a library.
    Code,
}

pub struct Inputs {
    manifest: Option<PathBuf>,
    names: Vec<String>,
    watched: Watched,
    /// What a change to each watched path would mean.
    meanings: BTreeMap<PathBuf, Change>,
    /// A digest of each manifest without its list of problems, since a new problem changes no verdict.
    settings: BTreeMap<PathBuf, Option<String>>,
}

impl Inputs {
    /// Nothing is watched before the first [`Self::list`].
    pub fn new(manifest: Option<&Path>, names: Vec<String>) -> Self {
        Self {
            manifest: manifest.map(Path::to_owned),
            names,
            watched: Watched::default(),
            meanings: BTreeMap::new(),
            settings: BTreeMap::new(),
        }
    }

    pub fn pause(&self) -> Duration {
        self.watched.pause()
    }

    /// The most telling change since the last look.
    pub fn look(&mut self) -> Option<Change> {
        let mut most = None;
        for path in self.watched.look() {
            let change = self.meanings[&path];
            if change == Change::Manifest {
                let now = settings(&path);
                let before = self.settings.insert(path, now.clone());
                if now.is_some() && before == Some(now) {
                    continue;
                }
            }
            most = most.max(Some(change));
        }
        most
    }

    /// Whether the user has saved a manifest. Adding a crate leaves a manifest's time as it was.
    pub fn has_manifest_newer_than(&self, time: SystemTime) -> bool {
        self.settings.keys().any(|manifest| is_newer(manifest, time))
    }

    /// Finds out anew what to watch, since only a build tells which modules a solution has. Returns
    /// the change among the newly found files that were saved after `since`.
    pub fn list(&mut self, since: SystemTime) -> Option<Change> {
        let mut meanings = BTreeMap::new();
        if let Ok(selection) = Selection::find(self.manifest.as_deref(), &self.names) {
            for problem in selection.problems().flatten() {
                add_inputs(&problem, &mut meanings);
            }
        }
        // While a manifest is broken there is no list. The old one stays, and the manifest joins it.
        if meanings.is_empty() {
            meanings = self.meanings.clone();
            let sources = self.names.iter().map(PathBuf::from).filter(|path| path.is_file());
            meanings.extend(sources.map(|source| (source, Change::Code)));
            if let Ok(manifest) = contest_workspace::locate_manifest(self.manifest.as_deref()) {
                meanings.insert(manifest, Change::Manifest);
            }
        }
        self.meanings = meanings;
        let mut most = None;
        for path in self.watched.replace(self.meanings.keys().cloned()) {
            let change = self.meanings[&path];
            if is_newer(&path, since) {
                most = most.max(Some(change));
            }
            if change == Change::Manifest {
                self.settings.insert(path.clone(), settings(&path));
            }
        }
        most
    }
}

fn is_newer(file: &Path, time: SystemTime) -> bool {
    Stamp::of(file).is_some_and(|stamp| stamp.saved > time)
}

/// `None` for a manifest that cannot be read.
fn settings(manifest: &Path) -> Option<String> {
    Some(files::digest(Manifest::read(manifest).ok()?.without_problems().to_string()))
}

fn add_inputs(problem: &Problem, meanings: &mut BTreeMap<PathBuf, Change>) {
    let mut judging = Vec::from_iter(problem.suite_path());
    judging.extend(contest_workspace::nearest(problem.package().folder(), "judges.toml"));
    if let Ok(Some(suite)) = Suite::of(problem) {
        judging.extend(trial::tool_files(problem, &suite));
        judging.extend(suite.folders);
    }
    for path in judging {
        meanings.insert(path, Change::Judging);
    }

    meanings.insert(problem.target.src_path.clone(), Change::Code);
    for path in submission::files_read(problem) {
        meanings.insert(path, Change::Code);
    }
    let metadata = &problem.workspace.metadata;
    for index in features::activate(metadata, problem.package_index, problem.target).into_keys() {
        let package = &metadata.packages[index];
        if package.source.is_some() {
            continue;
        }
        meanings.insert(package.manifest_path.clone(), Change::Manifest);
        // The package's own library may lie among its solutions. What is read of it is listed above.
        if package.id != problem.package().id
            && let Some(folder) = package.library().and_then(|library| library.src_path.parent())
        {
            meanings.insert(folder.to_owned(), Change::Code);
        }
    }
}
