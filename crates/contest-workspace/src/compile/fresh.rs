//! Makes cargo's builds follow content.
//!
//! Cargo rebuilds a crate only if a source is newer than its last build, so it misses an older draft
//! that was moved over a solution. We note the text of each local crate when cargo compiles it. If
//! cargo later reuses a crate whose text is not the noted one, its package is cleaned and built again.

use crate::Workspace;
use crate::cargo::{Artifact, Build};
use anyhow::{Context, Result, ensure};
use contest_base::cache::{self, inputs, inputs::Inputs};
use contest_base::files;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

/// One way of calling cargo.
pub struct Cargo<'a> {
    pub workspace: &'a Workspace,
    /// The root of the workspace that cargo works on, which need not be the user's.
    pub root: &'a Path,
    /// Makes `cargo SUBCOMMAND` with all that decides where its output goes, such as the profile.
    pub command: &'a dyn Fn(&str) -> Command,
}

impl Cargo<'_> {
    /// Runs `cargo build` with these further arguments.
    pub fn build(&self, arguments: &[String]) -> Result<Build> {
        let run = || {
            let mut command = (self.command)("build");
            Build::run(command.args(["--quiet", "--message-format=json"]).args(arguments))
        };
        let build = run()?;
        let stale = self.stale_packages(&build);
        if stale.is_empty() {
            return Ok(build);
        }
        let mut clean = (self.command)("clean");
        let cleaned = clean.args(stale.iter().map(|name| format!("--package={name}"))).output();
        let cleaned = cleaned.context("cannot run cargo")?;
        ensure!(cleaned.status.success(), "{}", String::from_utf8_lossy(&cleaned.stderr));
        let build = run()?;
        self.stale_packages(&build);
        Ok(build)
    }

    /// The text of all the local crates in a build.
    pub fn inputs(&self, build: &Build) -> Inputs {
        let local = self.local_artifacts(build);
        Inputs::read_after_build(
            local.flat_map(|(_, artifact)| self.sources(build, artifact)),
            build.started,
        )
    }

    /// Notes what cargo has compiled, and names the packages in which it has reused other text.
    fn stale_packages(&self, build: &Build) -> BTreeSet<String> {
        let mut stale = BTreeSet::new();
        for (package, artifact) in self.local_artifacts(build) {
            let name = format!("compiled-{}.json", files::digest(&artifact.filenames));
            let note = cache::ANSWERS.folder(&self.workspace.scratch()).join(name);
            let inputs = Inputs::read_after_build(self.sources(build, artifact), build.started);
            if !artifact.is_reused {
                files::remember(&note, &inputs);
            } else if files::recall(&note) != Some(inputs) {
                stale.insert(package.to_owned());
            }
        }
        stale
    }

    /// The artifacts of packages that the user can edit, with each package's name.
    fn local_artifacts<'b>(
        &'b self,
        build: &'b Build,
    ) -> impl Iterator<Item = (&'b str, &'b Artifact)> {
        let packages = &self.workspace.metadata.packages;
        build.artifacts.iter().filter_map(|artifact| {
            let package = packages.iter().find(|package| artifact.is_of(package))?;
            package.source.is_none().then_some((&*package.name, artifact))
        })
    }

    /// What the `.d` files beside the artifact list: `libkit.rlib` has `libkit.d` or `kit.d`.
    fn sources(&self, build: &Build, artifact: &Artifact) -> Vec<PathBuf> {
        let mut sources = vec![artifact.target.src_path.clone()];
        for list in artifact.filenames.iter().map(|file| file.with_extension("d")) {
            let name = list.file_name().unwrap_or_default().to_string_lossy();
            let bare = name.strip_prefix("lib").filter(|_| !list.exists()).unwrap_or(&name);
            sources.extend(inputs::listed_in(&list.with_file_name(bare), self.root));
        }
        // What a build script writes is a product of the build.
        sources
            .retain(|path| !build.scripts.iter().any(|script| path.starts_with(&script.out_dir)));
        sources
    }
}
