//! Tells whether a bundle is older than the last save.

use contest_base::files;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// A digest of each file that a bundle is made of. It is `None` for one that cannot be read.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Snapshot(BTreeMap<PathBuf, Option<String>>);

impl Snapshot {
    /// Takes in those of the files that it does not have yet, as they are now.
    pub fn add(&mut self, files: Vec<PathBuf>) {
        for file in files {
            self.0.entry(file).or_insert_with_key(|file| digest(file));
        }
    }

    pub fn is_current(&self) -> bool {
        self.0.iter().all(|(file, before)| digest(file) == *before)
    }
}

fn digest(file: &Path) -> Option<String> {
    std::fs::read(file).ok().map(files::digest)
}
