//! Brings a manifest's lists of problems back in line with the solutions that are there.
//!
//! 1. [`merged`] reads the manifest even if git has left a conflict in it.
//! 2. [`sync`] follows each solution that was moved, renamed, deleted or never listed.
//!
//! It writes nothing but manifests, and in those it changes nothing but what a problem adds.

mod merged;
mod sync;
#[cfg(test)]
mod tests;

use anyhow::Result;
use contest_base::files;
use contest_workspace::catalog::packages_below;
use std::path::{Path, PathBuf};

/// The manifests to look at, from what [`locate_home`](contest_workspace::locate_home) gave.
pub fn manifests(home: &Path) -> Vec<PathBuf> {
    let own = home.with_file_name("Cargo.toml");
    // It may have a conflict in it, and so cannot be parsed yet.
    let text = files::read_text(&own, files::CONFIG_LIMIT).unwrap_or_default();
    if text.lines().any(|line| line.trim_start().starts_with("[package")) {
        return vec![own];
    }
    let mut manifests = packages_below(home.parent().unwrap_or(home));
    if own.is_file() {
        manifests.insert(0, own);
    }
    manifests
}

/// Returns a line for each change. After an error the manifest is as it was.
pub fn repair(path: &Path) -> Result<Vec<String>> {
    let _lock = files::lock_folder(path.parent().unwrap_or(path))?;
    let mut changes = Vec::new();
    let mut manifest = merged::read(path, &mut changes)?;
    if manifest.package_name().is_some() {
        sync::with_files(&mut manifest, &mut changes)?;
    }
    if !changes.is_empty() {
        manifest.save()?;
    }
    Ok(changes)
}
