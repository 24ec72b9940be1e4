//! Which compiler to run: the judge's own, one that stands in for it, or one for our own questions.

use super::crates::{Builder, Libraries, Wanted};
use super::installed;
use super::pin::Toolchain;
use crate::judge::{Judge, Version};
use crate::metadata::Package;
use crate::{Workspace, cargo};
use anyhow::{Context, Result, bail};
use contest_base::files;
use contest_base::log;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

/// From here on a compiler is *recent*: it has every edition and lint that we use. The tool itself
/// needs this version to be built, so nearly every user has one, whatever a workspace pins.
const RECENT: Version = Version(1, 89);

#[derive(Clone, Debug, Hash)]
pub struct Compiler {
    pub path: PathBuf,
    /// As `rustc -V` prints it, such as `1.89.0`.
    pub release: String,
    pub version: Version,
    /// All that `rustc -vV` prints, which tells two nightlies apart.
    banner: String,
}

impl Compiler {
    /// Asking takes as long as bundling does, so each compiler is asked once in a process.
    pub(super) fn at(path: PathBuf) -> Result<Self> {
        static ASKED: Mutex<Vec<Compiler>> = Mutex::new(Vec::new());
        let mut asked = ASKED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = asked.iter().find(|known| known.path == path) {
            return Ok(known.clone());
        }
        let compiler = Self::ask(path)?;
        asked.push(compiler.clone());
        Ok(compiler)
    }

    fn ask(path: PathBuf) -> Result<Self> {
        let output = log::output(Command::new(&path).arg("-vV"))
            .with_context(|| format!("cannot run {}", files::with_slashes(&path)))?;
        let banner = String::from_utf8_lossy(&output.stdout).into_owned();
        let release = banner.strip_prefix("rustc ").and_then(|rest| rest.split_whitespace().next());
        let release = release.unwrap_or_default().to_owned();
        let Ok(version) = Version::try_from(release.clone()) else {
            bail!("{} is not rustc", files::with_slashes(&path));
        };
        Ok(Self { path, release, version, banner })
    }

    /// For what no judge compiles, such as checkers and lints: the workspace's, if that is recent.
    pub fn local(workspace: &Workspace) -> Result<Self> {
        Ok(Toolchain::of(workspace)?.compiler.or_recent())
    }

    /// The configured compiler, or an installed one of the judge's version, or a stand-in.
    pub fn for_judge(workspace: &Workspace, judge: &Judge) -> Result<Self> {
        if let Some(path) = &judge.compiler {
            return Self::at(path.clone())
                .with_context(|| format!("judges.toml: the compiler of `{}`", judge.name));
        }
        let workspaces = Toolchain::of(workspace)?.compiler;
        let Some(version) = judge.rustc else {
            let is_enough = judge.edition.is_none_or(|edition| workspaces.has_edition(edition));
            return Ok(if is_enough { workspaces } else { workspaces.or_recent() });
        };
        if workspaces.is(version) {
            return Ok(workspaces);
        }
        let others = installed::others(&|name| name.contains(&version.to_string()));
        let mut others = others.into_iter().filter_map(|path| Self::at(path).ok());
        Ok(others.find(|other| other.is(version)).unwrap_or_else(|| workspaces.or_recent()))
    }

    /// The first recent compiler that is installed, which as a rule is rustup's default.
    pub fn any_recent() -> Option<Self> {
        let paths = installed::others(&|_| true).into_iter();
        paths.filter_map(|path| Self::at(path).ok()).find(|compiler| compiler.version >= RECENT)
    }

    /// This compiler, unless it is not recent and another is.
    pub(super) fn or_recent(&self) -> Self {
        if self.version >= RECENT {
            return self.clone();
        }
        Self::any_recent().unwrap_or_else(|| self.clone())
    }

    pub fn is(&self, version: Version) -> bool {
        self.version == version
    }

    /// The system that it builds for, such as `x86_64-unknown-linux-gnu`.
    pub fn host(&self) -> &str {
        self.banner.lines().find_map(|line| line.strip_prefix("host: ")).unwrap_or_default()
    }

    pub fn has_edition(&self, edition: u16) -> bool {
        edition < 2024 || self.version >= Version(1, 85)
    }

    /// The `clippy-driver` of this compiler, which takes the same arguments and the same crates.
    pub fn clippy(&self) -> Option<Self> {
        Some(Self { path: self.companion("clippy-driver")?, ..self.clone() })
    }

    /// `cargo SUBCOMMAND` with this compiler. A newer cargo would pass it flags that it does not know,
    /// so this is its own cargo, if it has one.
    pub(super) fn cargo(&self, subcommand: &str, manifest: &Path) -> Command {
        let program = self.companion("cargo").unwrap_or_else(cargo::usual);
        let mut command = cargo::command(&program, subcommand, manifest);
        command.env("RUSTC", &self.path);
        command
    }

    /// Another program of this compiler's toolchain.
    fn companion(&self, name: &str) -> Option<PathBuf> {
        let beside = installed::program_in(self.path.parent()?, name);
        if beside.is_file() && !self.path.is_symlink() {
            return Some(beside);
        }
        // The compiler's path is a link or a script.
        let output = log::output(Command::new(&self.path).arg("--print=sysroot")).ok()?;
        let sysroot = PathBuf::from(String::from_utf8_lossy(&output.stdout).trim());
        let in_sysroot = installed::program_in(&sysroot.join("bin"), name);
        [in_sysroot, beside].into_iter().find(|path| path.is_absolute() && path.is_file())
    }

    pub fn judges_crates(
        &self,
        workspace: &Workspace,
        judge: &Judge,
        packages: &[&Package],
    ) -> Result<Libraries> {
        let wanted = packages.iter().filter_map(|package| Wanted::on_judge(package, judge));
        self.build_crates(workspace, &Vec::from_iter(wanted))
            .with_context(|| format!("cannot build the crates of {}", judge.name))
    }

    pub fn build_crates(&self, workspace: &Workspace, wanted: &[Wanted]) -> Result<Libraries> {
        Builder { workspace, compiler: self }.build(wanted)
    }
}
