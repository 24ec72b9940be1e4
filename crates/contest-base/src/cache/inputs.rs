//! The files that a result was made from, by their content.

use crate::files;
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Inputs {
    paths: Vec<PathBuf>,
    digest: String,
}

impl Inputs {
    /// Reads the files now. That one is missing is part of the result.
    pub fn read(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut paths = Vec::from_iter(paths);
        paths.sort();
        paths.dedup();
        Self { digest: digest(&paths), paths }
    }

    /// Reads the files of a build that began at `started`. If one was saved since, the build may
    /// have seen other text, so the result is equal to no other and never counts as unchanged.
    pub fn read_after_build(paths: impl IntoIterator<Item = PathBuf>, started: SystemTime) -> Self {
        let mut inputs = Self::read(paths);
        if inputs.paths.iter().any(|path| last_change(path) > Some(started)) {
            inputs.digest = format!("saved after {started:?}");
        }
        inputs
    }

    /// Whether every file still has the content that it had.
    pub fn are_unchanged(&self) -> bool {
        self.digest == digest(&self.paths)
    }
}

/// Moving an older draft into place counts too.
fn last_change(path: &Path) -> Option<SystemTime> {
    crate::system::placed(path, &fs::metadata(path).ok()?)
}

fn digest(paths: &[PathBuf]) -> String {
    let contents = paths.iter().map(|path| fs::read(path).ok().map(files::digest));
    files::digest(Vec::from_iter(contents))
}

/// The files that rustc or cargo lists in a `.d` file. Relative ones start at `folder`.
pub fn listed_in(dep_info: &Path, folder: &Path) -> Vec<PathBuf> {
    let text = fs::read_to_string(dep_info).unwrap_or_default();
    prerequisites(&text).iter().map(|path| folder.join(path)).collect()
}

/// `out: a.rs my\ file.rs` gives `a.rs` and `my file.rs`.
fn prerequisites(makefile: &str) -> Vec<String> {
    let first_rule = makefile.lines().next().and_then(|line| line.split_once(": "));
    let list = first_rule.map_or("", |(_, list)| list).replace("\\ ", "\0");
    list.split(' ').filter(|path| !path.is_empty()).map(|path| path.replace('\0', " ")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_may_hold_spaces() {
        let makefile = "C:\\out: a.rs my\\ file.rs\n\na.rs:\n";
        assert_eq!(prerequisites(makefile), ["a.rs", "my file.rs"]);
    }
}
