//! Calls to cargo, and the JSON messages that it and rustc answer with.

pub use contest_base::diagnostic::Diagnostic;
pub use contest_base::package::{BuildScript, Target};

use anyhow::{Context, Result};
use contest_base::log;
use contest_base::package::Package;
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::SystemTime;

/// `cargo SUBCOMMAND` on a manifest, run in its folder so that its configuration applies.
pub(crate) fn command(cargo: &Path, subcommand: &str, manifest: &Path) -> Command {
    let mut command = Command::new(cargo);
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

/// The cargo that the user would call.
pub(crate) fn usual() -> PathBuf {
    std::env::var_os("CARGO").map_or("cargo".into(), PathBuf::from)
}

#[derive(Debug, Deserialize)]
pub struct Artifact {
    pub package_id: String,
    pub manifest_path: PathBuf,
    pub target: Target,
    pub filenames: Vec<PathBuf>,
    pub executable: Option<PathBuf>,
    /// Whether cargo took it from an earlier build.
    #[serde(rename = "fresh")]
    pub is_reused: bool,
}

impl Artifact {
    /// Ids are not compared, since each version of cargo may write them in its own way.
    pub fn is_of(&self, package: &Package) -> bool {
        self.manifest_path == package.manifest_path
    }

    /// The files that rustc needs to use this library. Newer cargos leave the metadata out of the
    /// `.rlib`, so the `.rmeta` is among them. What is made for C is not.
    pub fn files_for_rustc(&self) -> Vec<PathBuf> {
        if self.target.is("proc-macro") {
            return self.filenames.iter().take(1).cloned().collect();
        }
        let is_wanted =
            |file: &&PathBuf| file.extension().is_some_and(|end| end == "rlib" || end == "rmeta");
        self.filenames.iter().filter(is_wanted).cloned().collect()
    }
}

/// What `--package` takes for a package's id. Before 1.77, an id was `NAME VERSION (SOURCE)`.
pub fn package_spec(id: &str) -> String {
    match id.splitn(3, ' ').collect::<Vec<_>>()[..] {
        [name, version, _] => format!("{name}@{version}"),
        _ => id.to_owned(),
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
pub struct Build {
    pub started: SystemTime,
    pub succeeded: bool,
    pub artifacts: Vec<Artifact>,
    pub diagnostics: Vec<(Target, Diagnostic)>,
    pub scripts: Vec<BuildScript>,
    /// What was no message, on standard output.
    other_lines: Vec<String>,
    stderr: String,
}

impl Build {
    /// Runs a command that has `--message-format=json` among its arguments.
    pub fn run(command: &mut Command) -> Result<Self> {
        let started = SystemTime::now();
        let output = log::output(command).context("cannot run cargo")?;
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        let mut build = Self {
            started,
            succeeded: output.status.success(),
            artifacts: Vec::new(),
            diagnostics: Vec::new(),
            scripts: Vec::new(),
            other_lines: Vec::new(),
            stderr,
        };
        for line in output.stdout.split(|&byte| byte == b'\n') {
            match serde_json::from_slice(line) {
                Ok(Line::CompilerArtifact(artifact)) => build.artifacts.push(artifact),
                Ok(Line::CompilerMessage { target, message }) => {
                    build.diagnostics.push((target, message))
                }
                Ok(Line::BuildScriptExecuted(script)) => build.scripts.push(script),
                Err(_) => build.other_lines.push(String::from_utf8_lossy(line).trim_end().into()),
            }
        }
        Ok(build)
    }

    pub fn has_error_in(&self, package: &Package) -> bool {
        let is_own =
            |target: &Target| package.targets.iter().any(|own| own.src_path == target.src_path);
        self.diagnostics.iter().any(|(target, message)| message.is_error() && is_own(target))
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

    /// A package that a build script uses too is there twice, and the program's copy is later.
    pub fn libraries(&self) -> impl DoubleEndedIterator<Item = &Artifact> {
        self.artifacts.iter().filter(|artifact| artifact.target.is_library())
    }

    /// What the package's build script told cargo. If it ran twice, the program's run is the later.
    pub fn script_of(&self, package: &Package) -> Option<&BuildScript> {
        let id = &self.artifacts.iter().find(|artifact| artifact.is_of(package))?.package_id;
        self.scripts.iter().rfind(|script| script.package_id == *id)
    }

    /// The lines that the package's build script printed, if cargo had `-vv` and ran it.
    pub fn printed_by(&self, package: &Package) -> Vec<&str> {
        let prefix = format!("[{} {}] ", package.name, package.version);
        self.other_lines.iter().filter_map(|line| line.strip_prefix(&prefix)).collect()
    }
}
