//! Notices saves. Polling works with every editor's way of saving, and on network and WSL mounts.

use contest_engine::submission;
use contest_engine::trial;
use contest_workspace::suite::Suite;
use contest_workspace::{Problem, features};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const SHORTEST_PAUSE: Duration = Duration::from_millis(25);
/// Where there are very many files, the pause is this many times as long as a look at them.
const PAUSE_PER_LOOK: u32 = 20;

/// The files and folders that a problem's verdict depends on.
pub fn inputs(problem: &Problem) -> Vec<PathBuf> {
    let metadata = &problem.workspace.metadata;
    let mut paths = vec![problem.target.src_path.clone()];
    paths.extend(submission::files_read(problem));
    paths.extend(contest_workspace::nearest(problem.package().folder(), "judges.toml"));
    paths.extend(problem.suite_path());
    if let Ok(Some(suite)) = Suite::of(problem) {
        paths.extend(trial::tool_files(problem, &suite));
        paths.extend(suite.folders);
    }
    let used = features::activate(metadata, problem.package_index, problem.target).into_keys();
    for package in used.map(|index| &metadata.packages[index]) {
        if package.source.is_none() {
            paths.push(package.manifest_path.clone());
            // A package's own library may lie among its solutions. What is read of it is listed above.
            let library = package.library().filter(|_| package.id != problem.package().id);
            paths.extend(library.and_then(|library| library.src_path.parent()).map(Path::to_owned));
        }
    }
    paths
}

/// Changes whenever a file is saved, or another is moved over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stamp {
    pub saved: SystemTime,
    size: u64,
}

impl Stamp {
    pub fn of(file: &Path) -> Option<Self> {
        let about = file.metadata().ok().filter(|about| about.is_file())?;
        Some(Self { saved: about.modified().ok()?, size: about.len() })
    }
}

/// Files and folders, as they were when they were last looked at.
#[derive(Default)]
pub struct Watched {
    roots: BTreeMap<PathBuf, Vec<(PathBuf, Stamp)>>,
    last_look_took: Duration,
}

impl Watched {
    /// Watches these paths and no others. Returns those that are new.
    pub fn replace(&mut self, paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
        let mut known = std::mem::take(&mut self.roots);
        let mut new = Vec::new();
        for path in paths {
            self.roots.entry(path).or_insert_with_key(|path| {
                known.remove(path).unwrap_or_else(|| {
                    new.push(path.clone());
                    stamps(path)
                })
            });
        }
        new
    }

    /// The paths that have changed since the last look.
    pub fn look(&mut self) -> Vec<PathBuf> {
        let start = Instant::now();
        let mut changed = Vec::new();
        for (path, before) in &mut self.roots {
            if std::mem::replace(before, stamps(path)) != *before {
                changed.push(path.clone());
            }
        }
        self.last_look_took = start.elapsed();
        changed
    }

    /// How long to wait before the next look.
    pub fn pause(&self) -> Duration {
        SHORTEST_PAUSE.max(self.last_look_took * PAUSE_PER_LOOK)
    }
}

fn stamps(root: &Path) -> Vec<(PathBuf, Stamp)> {
    if let Some(stamp) = Stamp::of(root) {
        return vec![(root.to_owned(), stamp)];
    }
    // Editors keep swap files and backups beside what they edit, and `test` writes scores.
    let is_work = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_litter =
            name.starts_with(['.', '#']) || name.ends_with('~') || name.ends_with(".scores");
        entry.depth() == 0 || !is_litter && name != "target"
    };
    let walk = walkdir::WalkDir::new(root).follow_links(true).sort_by_file_name();
    let paths = walk.into_iter().filter_entry(is_work).flatten().map(|entry| entry.into_path());
    paths.filter_map(|path| Stamp::of(&path).map(|stamp| (path, stamp))).collect()
}
