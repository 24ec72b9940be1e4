//! The compiler that stands in for a judge's.

use super::crates::{Builder, Libraries, Wanted};
use crate::Workspace;
use crate::cargo;
use crate::judge::{Judge, Version};
use crate::metadata::Package;
use anyhow::{Context, Result};
use contest_base::log;
use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

#[derive(Clone, Debug, Hash)]
pub struct Compiler {
    pub path: PathBuf,
    /// As `rustc -V` prints it, such as `1.89.0`.
    pub release: String,
    pub version: Version,
    /// All that `rustc -V` prints, which tells two nightlies apart.
    banner: String,
}

impl Compiler {
    /// Asking takes as long as bundling does, so each compiler is asked once in a process.
    fn at(path: PathBuf) -> Result<Self> {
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
        let output = log::output(Command::new(&path).arg("-V"))
            .with_context(|| format!("cannot run {}", path.display()))?;
        let text = String::from_utf8_lossy(&output.stdout);
        let release = text.strip_prefix("rustc ").and_then(|rest| rest.split_whitespace().next());
        let release = release.unwrap_or_default().to_owned();
        let Ok(version) = Version::try_from(release.clone()) else {
            anyhow::bail!("{} is not rustc", path.display());
        };
        Ok(Self { path, release, version, banner: text.into_owned() })
    }

    pub fn local() -> Result<Self> {
        let name = cargo::local_rustc();
        let on_path = || rustcs_on_path().find(|path| path.is_file());
        Self::at((name == Path::new("rustc")).then(on_path).flatten().unwrap_or(name))
    }

    /// The configured compiler, or an installed one of the judge's version, or the local one.
    pub fn for_judge(judge: &Judge) -> Result<Self> {
        if let Some(path) = &judge.compiler {
            return Self::at(path.clone())
                .with_context(|| format!("judges.toml: the compiler of `{}`", judge.name));
        }
        let Some(version) = judge.rustc else { return Self::local() };
        let rustup = env::var_os("RUSTUP_HOME")
            .map(PathBuf::from)
            .or_else(|| Some(env::home_dir()?.join(".rustup")));
        let toolchains = rustup
            .into_iter()
            .flat_map(|home| home.join("toolchains").read_dir())
            .flatten()
            .flatten();
        let toolchains = toolchains
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(&version.to_string()));
        let mut candidates = paths_in("CONTEST_RUSTC");
        candidates.extend(toolchains.map(|entry| rustc_in(&entry.path().join("bin"))));
        candidates.extend(rustcs_on_path());
        let mut found = candidates
            .into_iter()
            .filter(|path| path.is_file())
            .filter_map(|path| Self::at(std::path::absolute(path).ok()?).ok());
        found.find(|compiler| compiler.is(version)).map_or_else(Self::local, Ok)
    }

    pub fn is(&self, version: Version) -> bool {
        self.version == version
    }

    /// The `clippy-driver` of this compiler, which takes the same arguments and the same crates.
    pub fn clippy(&self) -> Option<Self> {
        Some(Self { path: self.companion("clippy-driver")?, ..self.clone() })
    }

    /// Another program of this compiler's toolchain.
    fn companion(&self, name: &str) -> Option<PathBuf> {
        let name = format!("{name}{EXE_SUFFIX}");
        let beside = self.path.with_file_name(&name);
        if beside.is_file() {
            return Some(beside);
        }
        // The compiler's path is a link or a script.
        let output = log::output(Command::new(&self.path).arg("--print=sysroot")).ok()?;
        let sysroot = PathBuf::from(String::from_utf8_lossy(&output.stdout).trim());
        Some(sysroot.join("bin").join(name)).filter(|path| path.is_absolute() && path.is_file())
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

/// The entries of a variable that is a list, as `PATH` is.
fn paths_in(variable: &str) -> Vec<PathBuf> {
    env::split_paths(&env::var_os(variable).unwrap_or_default()).collect()
}

fn rustc_in(folder: &Path) -> PathBuf {
    folder.join(format!("rustc{EXE_SUFFIX}"))
}

fn rustcs_on_path() -> impl Iterator<Item = PathBuf> {
    let folders = paths_in("PATH").into_iter().filter(|folder| folder.is_absolute());
    folders.map(|folder| rustc_in(&folder))
}
