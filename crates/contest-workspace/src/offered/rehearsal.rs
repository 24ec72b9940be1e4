//! Tries a change to a manifest on a copy of the workspace.
//!
//! A manifest that names a crate which cannot be had, or whose version clashes with another, stops
//! every command. A job can be cancelled at any moment, so such a manifest must never be written.

use crate::Workspace;
use crate::compile::pin::Toolchain;
use crate::manifest::Manifest;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Component, Path, PathBuf};

/// Has cargo choose and download the dependencies that `workspace` would have with `changed`.
pub fn resolve(workspace: &Workspace, changed: &Manifest) -> Result<()> {
    let folder = tempfile::tempdir()?;
    // `/home/me/a` is copied to `COPY/home/me/a`, so that a path such as `../kit` still leads on.
    let in_copy = |path: &Path| -> PathBuf {
        let steps = path.components().filter(|step| matches!(step, Component::Normal(_)));
        folder.path().join(PathBuf::from_iter(steps))
    };
    let put = |path: &Path, bytes: &[u8]| -> std::io::Result<()> {
        let copy = in_copy(path);
        fs::create_dir_all(copy.parent().unwrap_or(&copy))?;
        fs::write(copy, bytes)
    };

    let local = workspace.metadata.packages.iter().filter(|package| package.source.is_none());
    for package in local {
        // A package may inherit from a workspace above it, which also has the lock file.
        for above in package.folder().ancestors() {
            for file in [above.join("Cargo.toml"), above.join("Cargo.lock")] {
                if let Ok(bytes) = fs::read(&file) {
                    put(&file, &bytes)?;
                }
            }
        }
        // Cargo wants each target's file to exist, and does not read it.
        for target in &package.targets {
            if !target.src_path.components().any(|step| step == Component::ParentDir) {
                put(&target.src_path, b"")?;
            }
        }
    }
    put(&changed.path, changed.document.to_string().as_bytes())?;

    // `tree` downloads only what this platform needs. The user's configuration names the registry.
    let mut command = Toolchain::of(workspace)?.cargo("tree", &in_copy(&changed.path));
    command.arg("--quiet").current_dir(changed.folder());
    let output = contest_base::log::output(&mut command).context("cannot run cargo")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    let complaint = complaint.replace(&*folder.path().to_string_lossy(), "");
    ensure!(output.status.success(), "{}", complaint.trim().trim_start_matches("error: "));
    Ok(())
}
