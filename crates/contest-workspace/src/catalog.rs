//! Every solution in reach, listed from manifests alone.
//!
//! A cargo-compete repository has hundreds of packages, and asking cargo about one takes as long as
//! reading all their manifests does. So names are looked up here, and only what they pick is loaded.

use super::compete::Compete;
use super::entry::Entry;
use super::manifest::{DISCOVERY, Manifest};
use super::task::Task;
use super::{Url, locate_home};
use anyhow::Result;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// How many folders deep a contest's package may lie, as in `src/atcoder/abc/400/abc499`.
pub(super) const MAX_DEPTH: usize = 6;

#[derive(Clone, Debug)]
pub struct Solution {
    pub name: String,
    pub source: PathBuf,
    /// Its package's.
    pub manifest: PathBuf,
    /// Whether `source` is a second solution of the problem called `name`.
    pub is_second: bool,
    pub(super) alias: String,
    pub(super) task: Option<Task>,
    pub(super) url: Option<String>,
    pub(super) compete_config: Option<String>,
}

impl Solution {
    /// A bin with neither a URL nor a suite is a tool, such as a generator.
    pub fn is_problem(&self) -> bool {
        let folder = self.manifest.parent().unwrap_or(&self.manifest);
        self.url.is_some()
            || Compete::load(folder, self.compete_config.as_deref())
                .and_then(|compete| compete.suite_path(&self.name, &self.alias, None))
                .map_or(true, |suite| folder.join(suite).exists())
    }
}

/// The solutions of one package, in the order in which they were added.
pub(super) struct Listing {
    pub manifest: PathBuf,
    pub solutions: Vec<Solution>,
    /// Why the manifest cannot be read.
    pub fault: Option<String>,
    /// Whether it is a library whose only programs are its examples.
    is_library: bool,
    stamp: Stamp,
}

/// Changes when a package's list of solutions can have.
#[derive(PartialEq)]
struct Stamp {
    saved: Option<SystemTime>,
    size: Option<u64>,
    folders: [Option<SystemTime>; 2],
}

pub(super) fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}

impl Stamp {
    fn of(manifest: &Path) -> Self {
        let about = manifest.metadata().ok();
        Self {
            saved: about.as_ref().and_then(|about| about.modified().ok()),
            size: about.map(|about| about.len()),
            folders: DISCOVERY.map(|place| modified(&manifest.with_file_name(place.folder))),
        }
    }
}

impl Listing {
    pub fn read(manifest: &Path) -> Self {
        let stamp = Stamp::of(manifest);
        let read = Manifest::read(manifest);
        Self {
            manifest: manifest.to_owned(),
            solutions: read.as_ref().map(solutions).unwrap_or_default(),
            is_library: read.as_ref().is_ok_and(Manifest::is_library),
            fault: read.err().map(|error| format!("{error:#}")),
            stamp,
        }
    }

    pub fn has_urls(&self) -> bool {
        self.solutions.iter().any(|solution| solution.url.is_some())
    }
}

fn solutions(manifest: &Manifest) -> Vec<Solution> {
    let entries: FxHashMap<_, _> =
        manifest.entries().enumerate().map(|(rank, entry)| (entry.name, (rank, entry))).collect();
    let mut programs = manifest.programs();
    programs.sort_by_key(|program| entries.get(&*program.name).map(|&(rank, _)| rank));
    let package = manifest.package_name().unwrap_or_default();
    let describe = |name: &str, source| {
        let entry = entries.get(name).map_or(Entry::bare(name), |&(_, entry)| entry);
        Solution {
            name: name.to_owned(),
            source,
            manifest: manifest.path.clone(),
            is_second: false,
            alias: entry.alias.to_owned(),
            task: task(entry, package),
            url: entry.url.map(String::from),
            compete_config: manifest.compete_config().map(String::from),
        }
    };
    programs.into_iter().map(|program| describe(&program.name, program.source)).collect()
}

fn task(entry: Entry, package: &str) -> Option<Task> {
    let by_url = entry.url.and_then(|url| Task::at(&url.parse::<Url>().ok()?));
    // cargo-compete's alias is the letter on the contest's page, which a task's URL need not have.
    let letter = if entry.name == format!("{package}-{}", entry.alias) {
        Some(entry.alias)
    } else {
        Some(entry.alias).filter(|alias| super::task::is_index(alias))
    };
    match (by_url, letter) {
        (Some(task), Some(letter)) => Some(Task::new(&task.contest, letter)),
        (None, Some(letter)) if entry.url.is_some() => Some(Task::new(package, letter)),
        (by_url, _) => by_url.or_else(|| Task::named(entry.name)),
    }
}

pub struct Catalog {
    /// What [`locate_home`] gave.
    home: PathBuf,
    /// The package that was added to last comes last.
    pub(super) listings: Vec<Listing>,
    /// The libraries among them, whose examples are taken only by name.
    pub(super) libraries: Vec<Listing>,
}

impl Catalog {
    /// The solutions of the package that the user is in, or at the top of a repository all of them.
    pub fn read(manifest: Option<&Path>) -> Result<Self> {
        Ok(Self::at(locate_home(manifest)?))
    }

    fn at(home: PathBuf) -> Self {
        let mut catalog = Self { home, listings: Vec::new(), libraries: Vec::new() };
        catalog.refresh();
        catalog
    }

    /// Every package of the repository, with the libraries and tools that [`Self::read`] passes over.
    pub(super) fn whole_repository(&self) -> Self {
        let mut catalog = Self::at(top(&self.home).unwrap_or_else(|| self.home.clone()));
        for manifest in packages_below(catalog.folder()) {
            let mut known = catalog.listings.iter().chain(&catalog.libraries);
            if !known.any(|listing| listing.manifest == manifest) {
                catalog.libraries.push(Listing::read(&manifest));
            }
        }
        catalog
    }

    /// The folder of the package or the repository that the user is in.
    pub fn folder(&self) -> &Path {
        self.home.parent().unwrap_or(&self.home)
    }

    /// `None` at the top of a repository that is no package.
    pub(super) fn own_listing(&self) -> Option<&Listing> {
        self.listings.iter().find(|listing| listing.manifest.parent() == Some(self.folder()))
    }

    pub fn solutions(&self) -> impl DoubleEndedIterator<Item = &Solution> {
        self.listings.iter().flat_map(|listing| &listing.solutions)
    }

    /// Takes in new packages and solutions. Only manifests that have changed are read again.
    pub fn refresh(&mut self) {
        let known = self.listings.drain(..).chain(self.libraries.drain(..));
        let mut known: FxHashMap<_, _> =
            known.map(|listing| (listing.manifest.clone(), listing)).collect();
        let mut list = |manifest: &Path| {
            let fresh = known.remove(manifest).filter(|old| old.stamp == Stamp::of(manifest));
            fresh.unwrap_or_else(|| Listing::read(manifest))
        };
        // From a library, the solutions in reach are those of the repository around it.
        for home in std::iter::successors(Some(self.home.clone()), |home| top(home)) {
            let manifest = home.with_file_name("Cargo.toml");
            self.listings = Vec::from_iter(manifest.is_file().then(|| list(&manifest)));
            // The packages below one that has problems are its libraries and tools, unless
            // `compete.toml` puts contests there.
            let folder = home.parent().unwrap_or(&home);
            let has_own = self.listings.iter().any(|own| own.has_urls() || own.fault.is_some());
            if !has_own || Compete::makes_packages_in(folder).unwrap_or(false) {
                let below = packages_below(folder);
                let below = below.iter().map(|manifest| list(manifest));
                let (libraries, others): (_, Vec<_>) =
                    below.partition(|listing| listing.is_library);
                self.libraries = libraries;
                self.listings.extend(others);
            }
            if self.listings.iter().any(|own| !own.solutions.is_empty() || own.fault.is_some()) {
                break;
            }
        }
        self.listings.sort_by_key(|listing| listing.stamp.saved);
    }
}

/// The `compete.toml` or the `Cargo.toml` of the closest folder above `home`'s that has one. There
/// is nothing above a folder with a `compete.toml`.
fn top(home: &Path) -> Option<PathBuf> {
    if home.with_file_name("compete.toml").is_file() {
        return None;
    }
    home.ancestors().skip(2).find_map(super::home_in)
}

/// The manifests in the folders below `root`, by path. A package's own folders are not searched.
pub fn packages_below(root: &Path) -> Vec<PathBuf> {
    let mut manifests = Vec::new();
    let walk = walkdir::WalkDir::new(root).min_depth(1).max_depth(MAX_DEPTH).sort_by_file_name();
    let mut walk = walk.into_iter();
    while let Some(entry) = walk.next() {
        let Some(folder) = entry.ok().filter(|entry| entry.file_type().is_dir()) else { continue };
        let name = folder.file_name().to_string_lossy();
        let manifest = folder.path().join("Cargo.toml");
        if name.starts_with('.') || ["target", "testcases", "node_modules"].contains(&&*name) {
            walk.skip_current_dir();
        } else if manifest.is_file() {
            manifests.push(manifest);
            walk.skip_current_dir();
        }
    }
    manifests
}
