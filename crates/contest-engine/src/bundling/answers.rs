//! The stored findings of a crate, which hold for exactly the text that was checked.

use contest_base::files;
use contest_bundle::Sources;
use contest_bundle::migration::finding::Finding;
use contest_bundle::units::{Unit, Units};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Deserialize, Serialize)]
pub struct Answer {
    /// The crate and those that it uses, each as its [`identity`].
    pub units: Vec<String>,
    /// Those of their files that the user can edit.
    pub files: Vec<PathBuf>,
    /// The [`content`] of those files.
    pub content: String,
    pub findings: Vec<Finding>,
}

impl Answer {
    pub fn holds(&self, units: &Units, sources: &Sources) -> bool {
        let is_current = |known: &String| units.ids().any(|id| identity(&units[id]) == *known);
        // Units come first. Reading a file fixes its text for this bundle, and a build script that has
        // not run yet may be about to replace it.
        self.units.iter().all(is_current) && self.content == content(&self.files, sources)
    }
}

/// All that decides how a unit compiles, but for its files and its dependencies.
pub fn identity(unit: &Unit) -> String {
    let Unit { package, target, features, stand_in, .. } = unit;
    files::digest((
        &package.id,
        &target.src_path,
        unit.edition(),
        features,
        stand_in,
        unit.script_output(),
    ))
}

/// A digest of the files as this bundle sees them.
pub fn content(paths: &[PathBuf], sources: &Sources) -> String {
    files::digest(Vec::from_iter(paths.iter().map(|path| sources.snapshot(path).ok())))
}
