//! Keeps the folders under `target/contest` within their bounds.
//!
//! Entries are found by content. Times only decide which entry was used longest ago.

pub mod inputs;

use crate::units::Bytes;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// Measuring the folders is too slow for every save.
const TRIM_EVERY: Duration = Duration::from_secs(60);
/// An entry that is newer than this may be in use.
const IN_USE_FOR: Duration = Duration::from_secs(600);

/// A folder of entries, each of which may be deleted at any time.
#[derive(Clone, Copy)]
pub struct Shelf {
    name: &'static str,
    bound: Bytes,
}

/// What the compiler has made.
pub const BUILDS: Shelf = Shelf { name: "builds", bound: Bytes::mebi(512) };
/// The compiler's incremental state for each solution.
pub const WORK: Shelf = Shelf { name: "work", bound: Bytes::mebi(512) };
/// Built dependencies, in one entry for each compiler.
pub const CRATES: Shelf = Shelf { name: "judge-crates", bound: Bytes::mebi(2048) };
/// Small answers from cargo and the compiler.
pub const ANSWERS: Shelf = Shelf { name: "cache", bound: Bytes::mebi(128) };

impl Shelf {
    pub fn folder(self, scratch: &Path) -> PathBuf {
        // Built crates are slow to make and the same in every workspace, so they can be shared.
        if self.name == CRATES.name
            && let Some(shared) = std::env::var_os("CONTEST_CRATE_CACHE")
            && let Ok(shared) = std::path::absolute(shared)
        {
            return shared.join(self.name);
        }
        scratch.join(self.name)
    }
}

/// Tells whether a file that was built is still as it was, without reading it.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Stamp {
    pub size: u64,
    modified: SystemTime,
}

impl Stamp {
    /// `None` for a missing file.
    pub fn of(path: &Path) -> Option<Self> {
        let about = fs::metadata(path).ok()?;
        Some(Self { size: about.len(), modified: about.modified().ok()? })
    }
}

/// Notes that the entry which holds `file` has been used.
pub fn touch(file: &Path) {
    File::options().append(true).open(file).and_then(|f| f.set_modified(SystemTime::now())).ok();
}

/// Deletes the entries that were used longest ago, until each shelf is within its bound.
pub fn trim(scratch: &Path) {
    let stamp = scratch.join("trimmed");
    let age = fs::metadata(&stamp).and_then(|about| about.modified()).map(|at| at.elapsed());
    if matches!(age, Ok(Ok(age)) if age < TRIM_EVERY) || fs::write(&stamp, "\n").is_err() {
        return;
    }
    for shelf in [BUILDS, WORK, CRATES, ANSWERS] {
        trim_folder(&shelf.folder(scratch), shelf.bound, SystemTime::now() - IN_USE_FOR);
    }
}

struct Entry {
    path: PathBuf,
    size: u64,
    used: SystemTime,
}

impl Entry {
    fn measure(path: PathBuf) -> Self {
        let mut entry = Self { path, size: 0, used: SystemTime::UNIX_EPOCH };
        let contents = walkdir::WalkDir::new(&entry.path).into_iter().flatten();
        for about in contents.flat_map(|file| file.metadata()) {
            entry.size += if about.is_file() { about.len() } else { 0 };
            entry.used = entry.used.max(about.modified().unwrap_or(entry.used));
        }
        entry
    }
}

fn trim_folder(folder: &Path, bound: Bytes, in_use_since: SystemTime) {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut entries: Vec<_> = paths.map(Entry::measure).collect();
    entries.sort_by_key(|entry| std::cmp::Reverse(entry.used));
    let mut total = 0;
    for entry in entries {
        total += entry.size;
        if total > bound.0 && entry.used < in_use_since {
            fs::remove_dir_all(&entry.path).or_else(|_| fs::remove_file(&entry.path)).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_entries_used_longest_ago_go_first() {
        let folder = tempfile::tempdir().unwrap();
        let hours_ago = |hours: u64| SystemTime::now() - Duration::from_secs(3600 * hours);
        for (name, hours) in [("a", 5), ("b", 4), ("c", 3), ("d", 2)] {
            let file = File::create(folder.path().join(name)).unwrap();
            file.set_len(10).and_then(|()| file.set_modified(hours_ago(hours))).unwrap();
        }
        let left = || ["a", "b", "c", "d"].map(|name| folder.path().join(name).exists());
        touch(&folder.path().join("a"));
        trim_folder(folder.path(), Bytes(25), hours_ago(1));
        assert_eq!(left(), [true, false, false, true]);
        trim_folder(folder.path(), Bytes(1), hours_ago(1));
        assert_eq!(left(), [true, false, false, false], "an entry in use stays");
    }
}
