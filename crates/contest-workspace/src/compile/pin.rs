//! The toolchain that a workspace is built with: the one that it pins, or else the user's usual one.

use super::installed;
use super::toolchain::Compiler;
use crate::judge::Version;
use crate::{Workspace, cargo, nearest};
use anyhow::{Result, bail};
use contest_base::files;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

/// Older cargos have no `--config`.
const OLDEST: Version = Version(1, 63);

#[derive(Clone)]
pub struct Toolchain {
    pub compiler: Compiler,
    /// If this is not the toolchain that the workspace chooses, a note that says why.
    pub why_replaced: Option<String>,
}

impl Toolchain {
    pub fn of(workspace: &Workspace) -> Result<Self> {
        let chosen = Self::in_folder(workspace.manifest.parent().unwrap_or(&workspace.manifest))?;
        if workspace.metadata.needs_newer_cargo {
            return Ok(chosen.replaced_as_too_old().unwrap_or(chosen));
        }
        Ok(chosen)
    }

    /// Asking takes as long as bundling does, so it is done once in a process.
    pub(crate) fn in_folder(folder: &Path) -> Result<Self> {
        static KNOWN: Mutex<BTreeMap<PathBuf, Toolchain>> = Mutex::new(BTreeMap::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if !known.contains_key(folder) {
            known.insert(folder.to_owned(), Self::find(folder)?);
        }
        Ok(known[folder].clone())
    }

    fn find(folder: &Path) -> Result<Self> {
        let mut obstacle = match installed::chosen_in(folder).and_then(Compiler::at) {
            Ok(compiler) if compiler.version >= OLDEST => {
                return Ok(Self { compiler, why_replaced: None });
            }
            Ok(compiler) => format!("rustc {} is older than {OLDEST}", compiler.release),
            Err(error) => format!("{error:#}"),
        };
        let pins = ["rust-toolchain", "rust-toolchain.toml"].map(|name| nearest(folder, name));
        if let Some(pin) = pins.iter().flatten().max_by_key(|pin| pin.components().count()) {
            obstacle = format!("{}: {obstacle}", files::shown(pin));
        }
        let Some(compiler) = Compiler::any_recent() else {
            bail!(
                "{obstacle}; `rustup toolchain install stable` gives a Rust that will be used instead"
            );
        };
        let note = format!("{obstacle}, so Rust {} is used", compiler.release);
        Ok(Self { compiler, why_replaced: Some(note) })
    }

    /// A recent toolchain, for a workspace that this one's cargo cannot read. `None` if this one is
    /// recent itself, or if there is no other.
    pub(crate) fn replaced_as_too_old(&self) -> Option<Self> {
        let compiler = self.compiler.or_recent();
        if compiler.version == self.compiler.version {
            return None;
        }
        let (old, new) = (&self.compiler.release, &compiler.release);
        let note = format!("cargo {old} cannot load this workspace, so Rust {new} is used");
        Some(Self { compiler, why_replaced: Some(note) })
    }

    /// `cargo SUBCOMMAND` on a manifest of the user's.
    pub fn cargo(&self, subcommand: &str, manifest: &Path) -> Command {
        if self.why_replaced.is_some() {
            return self.compiler.cargo(subcommand, manifest);
        }
        cargo::command(&cargo::usual(), subcommand, manifest)
    }
}
