//! From a command's NAMEs to problems, with their workspaces loaded.
//!
//! [`lookup`] says what a name means, from manifests alone. Cargo is asked only about the packages
//! that the names pick.

pub use super::catalog::{Catalog, Solution};

use super::catalog::Listing;
use super::{Problem, Workspace, locate_manifest, lookup};
use anyhow::{Context, Result, anyhow, bail, ensure};
use contest_base::files;
use rustc_hash::FxHashSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// A workspace, loaded when it is first needed.
struct Site {
    manifest: PathBuf,
    loaded: OnceLock<Result<Workspace, String>>,
}

impl Site {
    fn new(manifest: PathBuf) -> Self {
        Self { manifest, loaded: OnceLock::new() }
    }

    fn workspace(&self) -> Result<&Workspace> {
        let load = || Workspace::load(Some(&self.manifest)).map_err(|error| format!("{error:#}"));
        self.loaded.get_or_init(load).as_ref().map_err(|error| anyhow!("{error}"))
    }

    /// Whether it is known, without asking cargo, to hold the package.
    fn holds(&self, package: &Path) -> bool {
        self.manifest == package
            || self.loaded.get().and_then(|loaded| loaded.as_ref().ok()).is_some_and(|workspace| {
                workspace.metadata.members().any(|member| member.manifest_path == package)
            })
    }
}

/// Names a program in a way that outlasts a workspace.
#[derive(Clone)]
pub(super) struct Key {
    package: PathBuf,
    name: String,
    source: PathBuf,
    is_second: bool,
}

impl Key {
    pub fn of(problem: &Problem) -> Self {
        Self {
            package: problem.package().manifest_path.clone(),
            name: problem.bin_name().to_owned(),
            is_second: problem.is_second(),
            source: problem.target.src_path.clone(),
        }
    }

    fn listed(solution: &Solution) -> Self {
        let Solution { manifest, name, source, is_second, .. } = solution.clone();
        Self { package: manifest, name, source, is_second }
    }

    pub fn among<'a>(&self, programs: &[Problem<'a>]) -> Result<Problem<'a>> {
        let namesakes = programs.iter().filter(|problem| {
            problem.name() == self.name && problem.package().manifest_path == self.package
        });
        // A bin and an example can have one name.
        let found = namesakes.max_by_key(|problem| problem.target.src_path == self.source);
        let manifest = files::shown(&self.package);
        let problem = *found
            .with_context(|| format!("cargo finds no program `{}` in {manifest}", self.name))?;
        ensure!(
            problem.target.src_path.exists(),
            "{} is gone; if it was moved or deleted, `contest repair` brings {manifest} up to date",
            files::shown(&problem.target.src_path)
        );
        Ok(if self.is_second { problem.with_source(&self.source) } else { problem })
    }
}

struct Pick {
    /// An index into [`Selection::sites`].
    site: usize,
    key: Key,
}

/// Any number of problems, perhaps of several workspaces.
pub struct Selection {
    /// The first is the one that the user is in, if `is_in_package`.
    sites: Vec<Site>,
    is_in_package: bool,
    picks: Vec<Pick>,
    /// The manifests that a search for every problem could not read.
    faults: Vec<String>,
}

impl Selection {
    /// The problems with these names, or without names all of them.
    pub fn find(manifest: Option<&Path>, names: &[String]) -> Result<Self> {
        if names.is_empty() {
            let all = Self::all(manifest)?;
            ensure!(all.count() > 0, "no bin here has a problem's URL or a suite");
            return Ok(all);
        }
        let mut selection = Self::empty(manifest);
        for name in names {
            for solution in lookup::find(manifest, name)? {
                selection.add(Key::listed(&solution));
            }
        }
        Ok(selection)
    }

    /// Every problem, of which there may be none.
    pub fn all(manifest: Option<&Path>) -> Result<Self> {
        let mut selection = Self::empty(manifest);
        selection.add_all(manifest)?;
        Ok(selection)
    }

    pub fn count(&self) -> usize {
        self.picks.len() + self.faults.len()
    }

    /// A workspace is loaded when its turn comes, and one that cannot be gives one error.
    pub fn problems(&self) -> impl Iterator<Item = Result<Problem<'_>>> {
        let of_one_site = |picks: &[Pick]| match self.sites[picks[0].site].workspace() {
            Ok(workspace) => {
                let programs = workspace.programs(None);
                picks.iter().map(|pick| pick.key.among(&programs)).collect()
            }
            Err(error) => vec![Err(error)],
        };
        let faults = self.faults.iter().map(|fault| Err(anyhow!("{fault}")));
        faults.chain(self.picks.chunk_by(|a, b| a.site == b.site).flat_map(of_one_site))
    }

    fn empty(manifest: Option<&Path>) -> Self {
        let near = locate_manifest(manifest).ok().filter(|path| !path.ends_with("compete.toml"));
        Self {
            is_in_package: near.is_some(),
            sites: Vec::from_iter(near.map(Site::new)),
            picks: Vec::new(),
            faults: Vec::new(),
        }
    }

    fn add(&mut self, key: Key) {
        let site = self.sites.iter().position(|site| site.holds(&key.package));
        let site = site.unwrap_or_else(|| {
            self.sites.push(Site::new(key.package.clone()));
            self.sites.len() - 1
        });
        self.picks.push(Pick { site, key });
    }

    fn add_all(&mut self, manifest: Option<&Path>) -> Result<()> {
        let catalog = Catalog::read(manifest)?;
        let near =
            if self.is_in_package { self.sites[0].workspace()?.problems() } else { Vec::new() };
        let near = near.iter().filter(|problem| !problem.is_tool());
        self.picks = near.map(|problem| Pick { site: 0, key: Key::of(problem) }).collect();
        // The catalog adds the contests that are not in that list, whether members or not.
        let covered: FxHashSet<_> = self.picks.iter().map(|pick| &pick.key.package).collect();
        let is_member =
            |listing: &Listing| self.sites.iter().any(|site| site.holds(&listing.manifest));
        let mut others: Vec<_> = catalog.listings.iter().collect();
        others
            .retain(|own| !covered.contains(&own.manifest) && (own.has_urls() || !is_member(own)));
        others.sort_by_key(|listing| &listing.manifest);
        for listing in others {
            self.faults.extend(listing.fault.clone());
            for solution in listing.solutions.iter().filter(|solution| solution.is_problem()) {
                self.add(Key::listed(solution));
            }
        }
        Ok(())
    }
}

/// One problem.
pub struct Chosen {
    selection: Selection,
    remark: Option<String>,
}

impl Chosen {
    /// The problem with this name, or without one the solution saved last.
    pub fn find(manifest: Option<&Path>, name: Option<&str>) -> Result<Self> {
        let Some(name) = name else { return Self::saved_last(manifest) };
        let selection = Selection::find(manifest, &[name.to_owned()])?;
        let names: Vec<_> = selection.picks.iter().map(|pick| &*pick.key.name).collect();
        let [only] = names[..] else {
            bail!("`{name}` is {} problems; name one of them: {}", names.len(), names.join(", "));
        };
        let is_letter = only != name && super::task::is_index(&name.to_lowercase());
        let remark = if is_letter { Some(format!("{name} is {only}")) } else { None };
        Self::checked(selection, remark)
    }

    pub fn load(solution: &Solution) -> Result<Self> {
        let mut selection = Selection::empty(Some(&solution.manifest));
        selection.add(Key::listed(solution));
        Self::checked(selection, None)
    }

    fn saved_last(manifest: Option<&Path>) -> Result<Self> {
        let catalog = Catalog::read(manifest)?;
        let Some(solution) = catalog.saved_last() else {
            let fault = catalog.listings.iter().find_map(|listing| listing.fault.clone());
            bail!(fault.unwrap_or("there is no solution yet; `contest new URL` adds one".into()));
        };
        let source = files::shown(&solution.source);
        let remark = Some(format!("taking {}, the solution saved last ({source})", solution.name));
        Ok(Self { remark, ..Self::load(&solution)? })
    }

    fn checked(selection: Selection, remark: Option<String>) -> Result<Self> {
        selection.problems().next().transpose()?;
        Ok(Self { selection, remark })
    }

    pub fn problem(&self) -> Problem<'_> {
        self.selection.problems().flatten().next().expect("it was found when it was chosen")
    }

    /// Says which problem this is, if the user did not spell that out.
    pub fn remark(&self) -> Option<&str> {
        self.remark.as_deref()
    }
}
