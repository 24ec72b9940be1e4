//! Notices saves. Polling works with every editor's way of saving, and on network and WSL mounts.

use contest_base::system;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const SHORTEST_PAUSE: Duration = Duration::from_millis(25);
/// Where there are very many files, the pause is this many times as long as a look at them.
const PAUSE_PER_LOOK: u32 = 20;

/// Changes whenever a file is saved, or another is moved over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stamp {
    pub saved: SystemTime,
    size: u64,
    /// Tells a draft that was copied or moved here with the same size and time.
    placed: Option<SystemTime>,
}

impl Stamp {
    pub fn of(file: &Path) -> Option<Self> {
        let about = file.metadata().ok().filter(|about| about.is_file())?;
        Some(Self {
            saved: about.modified().ok()?,
            size: about.len(),
            placed: system::placed(file, &about),
        })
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
            let before = known.remove(&path).unwrap_or_else(|| {
                new.push(path.clone());
                stamps(&path)
            });
            self.roots.entry(path).or_insert(before);
        }
        new
    }

    /// The paths that have changed since the last look.
    pub fn look(&mut self) -> Vec<PathBuf> {
        let start = Instant::now();
        let mut changed = Vec::new();
        for (path, before) in &mut self.roots {
            let now = stamps(path);
            if now != *before {
                *before = now;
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
