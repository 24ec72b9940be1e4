//! What the user has stored, and the programs that read it: Cargo workspaces seen as lists of problems,
//! judges, [suites](suite), and the calls to cargo and rustc in [`compile`].
//!
//! - A [`Problem`] is a bin or an example, with its URL and its suite. It needs cargo's view of its package.
//! - A *solution* is the same as the [`catalog`] knows it, from manifests alone. Names are looked up there.
//! - A *judge* is one table of `judges.toml`. The crates that it has are *offered*.
//! - A *suite* holds a problem's *cases*, its limits, and the *rule* by which outputs are compared.
//!
//! This crate must never run a solution, print, or lose a line of a user's file that it edits.

pub mod cargo;
pub mod catalog;
pub mod compete;
pub mod compile;
pub mod driver;
pub mod entry;
pub mod features;
pub mod heading;
pub mod judge;
mod liquid;
mod lookup;
pub mod manifest;
pub mod metadata;
pub mod names;
pub mod offered;
mod second;
pub mod suite;
pub mod task;
mod url;

pub use url::Url;

use anyhow::{Context, Result};
use cargo::Target;
use compete::Compete;
use contest_base::files;
use entry::{Entry, KINDS};
use judge::{Judge, Judges};
use metadata::{Metadata, Package};
use std::path::{Path, PathBuf};

pub struct Workspace {
    pub metadata: Metadata,
    pub judges: Judges,
    manifest: PathBuf,
}

/// A bin or an example, with what cargo-compete's table says of it.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub workspace: &'a Workspace,
    /// An index into [`Metadata::packages`].
    pub package_index: usize,
    pub target: &'a Target,
    alias: &'a str,
    url: Option<&'a str>,
    /// What to call the program, if it is another one than the manifest lists for the problem.
    other_name: Option<&'a str>,
}

/// The manifest that was asked for (a folder will do), or the nearest one.
pub fn locate_manifest(given: Option<&Path>) -> Result<PathBuf> {
    let path = match given {
        Some(path) if path.is_dir() => path.join("Cargo.toml"),
        Some(path) => path.to_owned(),
        None => nearest(&std::env::current_dir()?, "Cargo.toml")
            .context("no Cargo.toml here or above; pass --manifest-path")?,
    };
    dunce::canonicalize(&path)
        .with_context(|| format!("cannot read {}", files::with_slashes(&path)))
}

/// Like [`locate_manifest`], but at the top of a cargo-compete repository, where there is no
/// `Cargo.toml`, it gives the `compete.toml`.
pub fn locate_home(given: Option<&Path>) -> Result<PathBuf> {
    let home = match given {
        Some(path) => home_in(path).unwrap_or(path.to_owned()),
        None => std::env::current_dir()?.ancestors().find_map(home_in).context(
            "no Cargo.toml or compete.toml here or above; pass --manifest-path, or make a workspace with `contest init`",
        )?,
    };
    locate_manifest(Some(&home))
}

fn home_in(folder: &Path) -> Option<PathBuf> {
    ["Cargo.toml", "compete.toml"].iter().map(|name| folder.join(name)).find(|path| path.is_file())
}

/// The file called `name` in `folder` or the closest folder above it.
pub fn nearest(folder: &Path, name: &str) -> Option<PathBuf> {
    folder.ancestors().map(|up| up.join(name)).find(|path| path.is_file())
}

/// Words for an error: the few candidates that are closest to a name that matched none.
pub fn suggest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> String {
    let name = name.to_lowercase();
    let score = |candidate: &str| {
        strsim::jaro_winkler(&name, candidate) + f64::from(u8::from(candidate.contains(&name)))
    };
    let mut scored: Vec<_> =
        candidates.map(|candidate| (score(&candidate.to_lowercase()), candidate)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let near = scored.iter().take_while(|(score, _)| *score > 0.75).count();
    let (words, count) = if near > 0 { ("did you mean", near.min(5)) } else { ("there are", 8) };
    let names: Vec<_> = scored.iter().take(count).map(|&(_, name)| name).collect();
    let more = if near == 0 && scored.len() > count { ", ..." } else { "" };
    if names.is_empty() {
        "there are none".into()
    } else {
        format!("{words}: {}{more}", names.join(", "))
    }
}

impl Workspace {
    pub fn load(manifest: Option<&Path>) -> Result<Self> {
        let manifest = locate_manifest(manifest)?;
        let judges = Judges::load(manifest.parent().unwrap_or(&manifest))?;
        let metadata = Metadata::load(&manifest);
        if metadata.is_err() {
            // Our own complaint, if there is one, knows of `contest repair`.
            manifest::Manifest::read(&manifest)?;
        }
        Ok(Self { metadata: metadata?, judges, manifest })
    }

    /// A folder for our own files, which `cargo clean` may delete at any time.
    pub fn scratch(&self) -> PathBuf {
        self.metadata.target_directory.join("contest")
    }

    /// The programs of the chosen package; failing that of the root package; failing that of all.
    pub fn problems(&self) -> Vec<Problem<'_>> {
        let root = self.metadata.workspace_root.join("Cargo.toml");
        let lists = [Some(&self.manifest), Some(&root), None]
            .into_iter()
            .map(|manifest| self.programs(manifest));
        lists.into_iter().find(|list| !list.is_empty()).unwrap_or_default()
    }

    fn programs(&self, manifest: Option<&PathBuf>) -> Vec<Problem<'_>> {
        let mut problems = Vec::new();
        for (package_index, package) in self.metadata.packages.iter().enumerate() {
            if !self.metadata.workspace_members.contains(&package.id)
                || manifest.is_some_and(|path| *path != package.manifest_path)
            {
                continue;
            }
            let table = |kind| package.metadata["cargo-compete"][kind].as_object();
            let entries: rustc_hash::FxHashMap<_, _> = (KINDS
                .into_iter()
                .filter_map(table)
                .flatten())
            .map(|(key, value)| {
                Entry::new(key, |keys| keys.iter().fold(value, |value, key| &value[key]).as_str())
            })
            .map(|entry| (entry.name, entry))
            .collect();
            for target in package.targets.iter().filter(|target| target.is_program()) {
                let Entry { alias, url, .. } =
                    entries.get(&*target.name).copied().unwrap_or(Entry::bare(&target.name));
                problems.push(Problem {
                    workspace: self,
                    package_index,
                    target,
                    alias,
                    url,
                    other_name: None,
                });
            }
        }
        problems
    }
}

impl<'a> Problem<'a> {
    /// What verdicts call it: its bin's name, or for a second solution its file's.
    pub fn name(&self) -> &'a str {
        self.other_name.unwrap_or(self.bin_name())
    }

    /// What its suite and its other files are named after.
    pub fn bin_name(&self) -> &'a str {
        &self.target.name
    }

    /// Whether its program is another one than the manifest lists, so that cargo cannot build it.
    pub fn is_second(&self) -> bool {
        self.other_name.is_some()
    }

    /// The same problem, with the solution in another file.
    pub fn with_source(self, file: &Path) -> Self {
        let target =
            Box::leak(Box::new(Target { src_path: file.to_owned(), ..self.target.clone() }));
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        Self { target, ..self.with_name(name.into()) }
    }

    /// A problem only borrows, and a command makes a handful of these, so the name is never freed.
    pub fn with_name(self, name: String) -> Self {
        Self { other_name: Some(name.leak()), ..self }
    }

    /// What cargo-compete names its suite after.
    pub fn alias(&self) -> &'a str {
        self.alias
    }

    pub fn package(&self) -> &'a Package {
        &self.workspace.metadata.packages[self.package_index]
    }

    /// Where programs, checkers and interactors run.
    pub fn root(&self) -> &'a Path {
        &self.workspace.metadata.workspace_root
    }

    pub fn url(&self) -> Option<Url> {
        self.url?.parse().ok()
    }

    /// The judge that was asked for, or the one that the URL picks.
    pub fn judge(&self, name: Option<&str>) -> Result<&'a Judge> {
        let judges = &self.workspace.judges;
        name.map_or_else(|| Ok(judges.for_url(self.url().as_ref())), |name| judges.named(name))
    }

    pub fn suite_path(&self) -> Result<PathBuf> {
        let package = self.package();
        let compete =
            Compete::load(package.folder(), package.metadata["cargo-compete"]["config"].as_str())?;
        Ok(self.root().join(compete.suite_path(
            self.bin_name(),
            self.alias,
            self.url().as_ref(),
        )?))
    }

    /// A bin with neither a URL nor a suite is a tool, such as a generator.
    fn is_tool(&self) -> bool {
        self.url().is_none() && self.suite_path().is_ok_and(|path| !path.exists())
    }

    /// A folder for our files about this problem.
    pub fn scratch(&self, purpose: &str) -> PathBuf {
        self.workspace.scratch().join(purpose).join(&self.package().name).join(self.bin_name())
    }
}
