//! Makes cargo's builds follow content.
//!
//! Cargo rebuilds a crate only if a source is newer than its last build. So it misses an older draft
//! that was moved over a solution, and a built file that was cut short. When cargo compiles a crate,
//! we note its text and the sizes of its files. If cargo later reuses a crate that is not as noted,
//! its package is cleaned and built again.

use crate::Workspace;
use crate::cargo::{self, Artifact, Build};
use anyhow::{Context, Result, ensure};
use contest_base::cache::{Stamp, inputs, inputs::Inputs};
use contest_base::{files, log};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

/// One way of calling cargo.
pub struct Cargo<'a> {
    pub workspace: &'a Workspace,
    /// The root of the workspace that cargo works on, which need not be the user's.
    pub root: &'a Path,
    /// The folder for the notes. All who share cargo's target folder must share this one.
    pub notes: PathBuf,
    /// Makes `cargo SUBCOMMAND` with all that decides where its output goes, such as the profile.
    pub command: &'a dyn Fn(&str) -> Command,
}

#[derive(PartialEq, Deserialize, Serialize)]
struct Note {
    /// Empty for a crate that the user cannot edit.
    text: Inputs,
    sizes: Vec<Option<u64>>,
}

impl Cargo<'_> {
    /// Runs `cargo build` with these further arguments.
    pub fn build(&self, arguments: &[String]) -> Result<Build> {
        self.run("build", arguments)
    }

    /// The same for one target, whose own call of rustc gets the `flag`.
    pub fn build_with_flag(&self, arguments: &[String], flag: String) -> Result<Build> {
        self.run("rustc", &[arguments, &["--".into(), flag]].concat())
    }

    fn run(&self, subcommand: &str, arguments: &[String]) -> Result<Build> {
        let run = || -> Result<Build> {
            let mut command = (self.command)(subcommand);
            command.args(["--quiet", "--message-format=json"]).args(arguments);
            let build = Build::run(&mut command)?;
            self.take_notes(&build);
            Ok(build)
        };
        let build = run()?;
        let stale = build.artifacts.iter().filter(|artifact| self.is_stale(&build, artifact));
        let stale: BTreeSet<_> =
            stale.map(|stale| cargo::package_spec(&stale.package_id)).collect();
        if stale.is_empty() {
            return Ok(build);
        }
        let mut clean = (self.command)("clean");
        clean.args(stale.iter().map(|spec| format!("--package={spec}")));
        let cleaned = log::output(&mut clean).context("cannot run cargo")?;
        ensure!(cleaned.status.success(), "{}", String::from_utf8_lossy(&cleaned.stderr));
        run()
    }

    /// The text of all the local crates in a build.
    pub fn inputs(&self, build: &Build) -> Inputs {
        let sources = build.artifacts.iter().flat_map(|artifact| self.sources(build, artifact));
        Inputs::read_after_build(sources, build.started)
    }

    fn take_notes(&self, build: &Build) {
        for artifact in build.artifacts.iter().filter(|artifact| !artifact.is_reused) {
            files::remember(&self.note_file(artifact), &self.note(build, artifact));
        }
    }

    fn is_stale(&self, build: &Build, artifact: &Artifact) -> bool {
        if !artifact.is_reused {
            return false;
        }
        match files::recall::<Note>(&self.note_file(artifact)) {
            Some(noted) => noted != self.note(build, artifact),
            // The user's own call of cargo made it.
            None => self.is_local(artifact),
        }
    }

    fn note_file(&self, artifact: &Artifact) -> PathBuf {
        self.notes.join(format!("compiled-{}.json", files::digest(&artifact.filenames)))
    }

    fn note(&self, build: &Build, artifact: &Artifact) -> Note {
        Note {
            text: Inputs::read_after_build(self.sources(build, artifact), build.started),
            sizes: artifact.filenames.iter().map(|file| Some(Stamp::of(file)?.size)).collect(),
        }
    }

    /// Whether the user can edit its package.
    fn is_local(&self, artifact: &Artifact) -> bool {
        let mut packages = self.workspace.metadata.packages.iter();
        packages.any(|package| package.source.is_none() && artifact.is_of(package))
    }

    /// The files that a local crate was made from, which the `.d` files beside its own list.
    fn sources(&self, build: &Build, artifact: &Artifact) -> Vec<PathBuf> {
        if !self.is_local(artifact) {
            return Vec::new();
        }
        let mut sources = vec![artifact.target.src_path.clone()];
        for file in &artifact.filenames {
            sources.extend(inputs::listed_in(&dep_info(file), self.root));
        }
        // What a build script writes is a product of the build.
        sources
            .retain(|path| !build.scripts.iter().any(|script| path.starts_with(&script.out_dir)));
        sources
    }
}

/// Beside `libkit.rlib`, cargo writes `libkit.d` and rustc writes `kit.d`.
fn dep_info(built: &Path) -> PathBuf {
    let cargos = built.with_extension("d");
    let name = cargos.file_name().unwrap_or_default().to_string_lossy();
    match name.strip_prefix("lib") {
        Some(rustcs) if !cargos.exists() => built.with_file_name(rustcs),
        _ => cargos.clone(),
    }
}
