//! Calls to cargo, and the JSON messages that it and rustc answer with.

pub use contest_base::diagnostic::Diagnostic;
pub use contest_base::package::{BuildScript, Target};

use anyhow::{Context, Result};
use contest_base::log;
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// `cargo SUBCOMMAND` on a manifest, run in its folder so that its configuration applies.
pub fn command(subcommand: &str, manifest: &Path) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.arg(subcommand).arg("--manifest-path").arg(manifest).stdin(Stdio::null());
    command.current_dir(manifest.parent().unwrap_or(manifest));
    if let Some(target) = target_override() {
        command.env("CARGO_TARGET_DIR", target);
    }
    command
}

/// `CARGO_TARGET_DIR`, which is relative to where the user is.
pub fn target_override() -> Option<PathBuf> {
    std::path::absolute(std::env::var_os("CARGO_TARGET_DIR")?).ok()
}

/// The compiler that cargo would call.
pub fn local_rustc() -> PathBuf {
    std::env::var_os("RUSTC").map_or("rustc".into(), PathBuf::from)
}

#[derive(Debug, Deserialize)]
pub struct Artifact {
    pub package_id: String,
    pub target: Target,
    pub filenames: Vec<PathBuf>,
    pub executable: Option<PathBuf>,
    /// Whether cargo took it from an earlier build.
    #[serde(rename = "fresh")]
    pub is_reused: bool,
}

impl Artifact {
    /// The file that other crates link to. A library that is a `cdylib` too has several.
    pub fn linkable(&self) -> Option<&Path> {
        let is_rlib = |file: &&Path| file.extension().is_some_and(|ending| ending == "rlib");
        let mut files = self.filenames.iter().map(PathBuf::as_path);
        if self.target.is("proc-macro") { files.next() } else { files.find(is_rlib) }
    }
}

#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum Line {
    CompilerArtifact(Artifact),
    CompilerMessage { target: Target, message: Diagnostic },
    BuildScriptExecuted(BuildScript),
}

/// All that one build reported.
#[derive(Default)]
pub struct Build {
    pub succeeded: bool,
    pub artifacts: Vec<Artifact>,
    pub diagnostics: Vec<(Target, Diagnostic)>,
    pub scripts: Vec<BuildScript>,
    stderr: String,
}

impl Build {
    /// Runs a command that has `--message-format=json` among its arguments.
    pub fn run(command: &mut Command) -> Result<Self> {
        let output = log::output(command).context("cannot run cargo")?;
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        let mut build = Self { succeeded: output.status.success(), stderr, ..Self::default() };
        for line in output.stdout.split(|&byte| byte == b'\n') {
            match serde_json::from_slice(line) {
                Ok(Line::CompilerArtifact(artifact)) => build.artifacts.push(artifact),
                Ok(Line::CompilerMessage { target, message }) => {
                    build.diagnostics.push((target, message))
                }
                Ok(Line::BuildScriptExecuted(script)) => build.scripts.push(script),
                Err(_) => {}
            }
        }
        Ok(build)
    }

    /// The compiler's errors in the targets that `wanted` picks, or else what cargo said.
    pub fn errors(&self, wanted: impl Fn(&Target) -> bool) -> String {
        let errors = self
            .diagnostics
            .iter()
            .filter(|(target, message)| message.is_error() && wanted(target));
        let text: String =
            errors.take(10).filter_map(|(_, message)| message.rendered.as_deref()).collect();
        let from_cargo = &self.stderr[self.stderr.find("error:").unwrap_or(0)..];
        if text.is_empty() { from_cargo } else { &text }.trim_end().to_owned()
    }

    /// The file to pass to `--extern` for a package's library.
    pub fn library(&self, package_id: &str) -> Option<&Path> {
        // A package that a build script uses too is built twice, and the program's copy is later.
        let artifact =
            self.artifacts.iter().rfind(|a| a.package_id == package_id && a.target.is_library())?;
        artifact.linkable()
    }
}
