//! The package graph from `cargo metadata`, cached until a manifest or a folder of programs changes.

mod host;
mod lock_files;

pub use contest_base::package::{Dependency, Package};

use super::cargo;
use crate::compile::pin::Toolchain;
use anyhow::{Context, Result, ensure};
use contest_base::files;
use contest_base::log;
use host::Host;
use lock_files::LockFiles;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Goes up when a stored answer would lack something.
const FORMAT: u8 = 2;

#[derive(Deserialize, Serialize)]
pub struct Metadata {
    pub packages: Vec<Package>,
    pub workspace_members: Vec<String>,
    pub workspace_root: PathBuf,
    pub target_directory: PathBuf,
    #[serde(default, skip_serializing)]
    resolve: Resolve,
    /// Cargo's first resolver turns a feature on for the program if anything at all asks for it.
    #[serde(default)]
    pub unifies_features: bool,
    /// The workspace's own cargo could not answer, and a recent one did.
    #[serde(default)]
    pub(crate) needs_newer_cargo: bool,
    #[serde(default)]
    fingerprint: String,
}

#[derive(Default, Deserialize)]
struct Resolve {
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    deps: Vec<Edge>,
}

#[derive(Deserialize)]
struct Edge {
    name: String,
    pkg: String,
    dep_kinds: Vec<EdgeKind>,
}

#[derive(Deserialize)]
struct EdgeKind {
    kind: Option<String>,
    target: Option<String>,
}

impl Metadata {
    pub fn load(manifest: &Path) -> Result<Self> {
        let entry =
            Path::new("contest/cache").join(format!("metadata-{}.json", files::digest(manifest)));
        let targets = cargo::target_override()
            .into_iter()
            .chain(manifest.ancestors().skip(1).map(|up| up.join("target")));
        let mut cached = targets.filter_map(|target| files::recall::<Self>(&target.join(&entry)));
        let known = cached.find(|metadata| metadata.fingerprint == metadata.fingerprint(manifest));
        log::lookup(known.is_some(), format_args!("the packages of {}", manifest.display()));
        if let Some(metadata) = known {
            return Ok(metadata);
        }
        let toolchain = Toolchain::in_folder(manifest.parent().unwrap_or(manifest))?;
        let mut metadata = match Self::read(&toolchain, manifest) {
            Ok(metadata) => metadata,
            Err(error) => {
                let Some(recent) = toolchain.replaced_as_too_old() else { return Err(error) };
                Self { needs_newer_cargo: true, ..Self::read(&recent, manifest)? }
            }
        };
        metadata.fingerprint = metadata.fingerprint(manifest);
        files::remember(&metadata.target_directory.join(entry), &metadata);
        Ok(metadata)
    }

    pub fn members(&self) -> impl Iterator<Item = &Package> {
        self.packages.iter().filter(|package| self.workspace_members.contains(&package.id))
    }

    fn read(toolchain: &Toolchain, manifest: &Path) -> Result<Self> {
        // A newer cargo writes the lock file in a format that the pinned one cannot read.
        let _kept =
            if toolchain.why_replaced.is_some() { Some(LockFiles::keep(manifest)) } else { None };
        let host = Host::detect(&toolchain.compiler)?;
        let for_host = format!("--filter-platform={}", host.triple);
        let mut metadata = Self::query(toolchain, manifest, &[&for_host])?;
        let needs_features = |package: &Package| {
            package.targets.iter().any(|target| !target.required_features.is_empty())
        };
        let mut flags = Vec::new();
        if metadata.members().any(needs_features) {
            flags.push("--all-features");
            metadata = Self::query(toolchain, manifest, &["--all-features", &for_host])?;
        }
        if has_first_resolver(&metadata.workspace_root) {
            // The packages of other systems have a say too, but are not worth a download.
            flags.push("--offline");
            let everywhere = Self::query(toolchain, manifest, &flags);
            metadata = Self { unifies_features: true, ..everywhere.unwrap_or(metadata) };
        }
        metadata.link(&host);
        Ok(metadata)
    }

    fn query(toolchain: &Toolchain, manifest: &Path, flags: &[&str]) -> Result<Self> {
        let mut command = toolchain.cargo("metadata", manifest);
        command.args(["--format-version=1", "--quiet"]).args(flags);
        let output = log::output(&mut command).context("cannot run cargo")?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        // Cargo takes the whole path of a member such as `crates/*` for a pattern.
        let is_pattern = manifest.to_string_lossy().contains('[') && complaint.contains('*');
        let remedy = if is_pattern {
            "\nin a folder with brackets, `members` has to name each crate; `contest init --update` does that"
        } else {
            ""
        };
        ensure!(
            output.status.success(),
            "cargo cannot read {}:\n{}{remedy}",
            files::shown(manifest),
            complaint.trim_end()
        );
        serde_json::from_slice(&output.stdout).context("cannot understand `cargo metadata`")
    }

    /// Points each declared dependency at its package, and drops what no bundle can need.
    fn link(&mut self, host: &Host) {
        let known: BTreeMap<_, _> = self
            .packages
            .iter()
            .enumerate()
            .map(|(index, package)| (package.id.clone(), (index, package.name.clone())))
            .collect();
        for node in std::mem::take(&mut self.resolve.nodes) {
            let package = &mut self.packages[known[&node.id].0];
            let renames: Vec<_> = package
                .dependencies
                .iter()
                .filter_map(|d| Some(d.rename.as_ref()?.replace('-', "_")))
                .collect();
            package.dependencies.retain_mut(|declared| {
                declared.is_for_other_system =
                    declared.target.as_ref().is_some_and(|table| !host.is(table));
                if declared.is_for_other_system && !self.unifies_features {
                    return false;
                }
                let edge = node.deps.iter().find(|edge| {
                    let named = match &declared.rename {
                        Some(rename) => rename.replace('-', "_") == edge.name,
                        None => !renames.contains(&edge.name),
                    };
                    let applies = |kind: &EdgeKind| {
                        kind.kind == declared.kind && kind.target == declared.target
                    };
                    named
                        && known[&edge.pkg].1 == declared.name
                        && edge.dep_kinds.iter().any(applies)
                });
                let Some(edge) = edge else { return false };
                declared.resolved = (edge.name.clone(), known[&edge.pkg].0);
                true
            });
            if !self.workspace_members.contains(&package.id) {
                package.targets.retain(|target| target.is_library() || target.is("custom-build"));
            }
        }
    }

    /// Changes whenever cargo's answer could.
    fn fingerprint(&self, manifest: &Path) -> String {
        let (local, fetched): (Vec<_>, Vec<_>) =
            self.packages.iter().partition(|package| package.source.is_none());
        let mut texts = vec![self.workspace_root.join("Cargo.lock")];
        let mut folders = Vec::new();
        for up in manifest.ancestors().skip(1) {
            texts.extend(
                [
                    "Cargo.toml",
                    ".cargo/config.toml",
                    ".cargo/config",
                    "rust-toolchain",
                    "rust-toolchain.toml",
                ]
                .map(|name| up.join(name)),
            );
        }
        for package in &local {
            texts.push(package.manifest_path.clone());
            folders.extend(["src/bin", "examples"].map(|name| package.folder().join(name)));
            // A new member can appear beside an old one, through a glob.
            if let Some(above) = package.folder().parent()
                && above.starts_with(&self.workspace_root)
            {
                folders.push(above.to_owned());
            }
        }
        for list in [&mut texts, &mut folders] {
            list.sort();
            list.dedup();
        }
        let listing = |folder: &PathBuf| {
            let names =
                fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
            names.filter(|name| name != "target").collect::<std::collections::BTreeSet<_>>()
        };
        let implied = local.iter().flat_map(|p| {
            ["build.rs", "src/lib.rs", "src/main.rs"].map(|name| p.folder().join(name))
        });
        let present = implied.chain(fetched.iter().map(|package| package.manifest_path.clone()));
        files::digest((
            FORMAT,
            cargo::target_override(),
            texts.iter().map(|path| fs::read(path).ok()).collect::<Vec<_>>(),
            folders.iter().map(listing).collect::<Vec<_>>(),
            present.map(|path| path.exists()).collect::<Vec<_>>(),
        ))
    }
}

/// Resolver 1 is the default of a virtual workspace, and of editions before 2021.
fn has_first_resolver(workspace_root: &Path) -> bool {
    let text = files::read_text(&workspace_root.join("Cargo.toml"), files::CONFIG_LIMIT);
    let manifest: serde_json::Value =
        text.ok().and_then(|text| toml_edit::de::from_str(&text).ok()).unwrap_or_default();
    let (package, workspace) = (&manifest["package"], &manifest["workspace"]);
    if let Some(resolver) = workspace["resolver"].as_str().or(package["resolver"].as_str()) {
        return resolver == "1";
    }
    let is_inherited = package["edition"].get("workspace").is_some();
    let edition = if is_inherited { &workspace["package"]["edition"] } else { &package["edition"] };
    edition.as_str().is_none_or(|year| year < "2021")
}
