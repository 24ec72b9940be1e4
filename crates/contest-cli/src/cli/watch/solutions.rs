//! Notices which solution has been saved, and which are new.

use super::saves::{Stamp, Watched};
use crate::cli::bundle::output;
use anyhow::Result;
use contest_workspace::names::{Catalog, Chosen, Solution};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Problems that another command adds are noticed this late at most.
const LIST_EVERY: Duration = Duration::from_millis(500);

pub struct Solutions {
    catalog: Catalog,
    seconds: Vec<Solution>,
    listed_at: Instant,
    sources: Watched,
    /// Sources as we wrote them ourselves, which is no save.
    written: BTreeMap<PathBuf, Option<Stamp>>,
    /// Saved at the last look, and perhaps still being written.
    unsettled: Vec<PathBuf>,
    added: Vec<PathBuf>,
}

impl Solutions {
    pub fn read(manifest: Option<&Path>) -> Result<Self> {
        let mut solutions = Self {
            catalog: Catalog::read(manifest)?,
            seconds: Vec::new(),
            listed_at: Instant::now(),
            sources: Watched::default(),
            written: BTreeMap::new(),
            added: Vec::new(),
            unsettled: Vec::new(),
        };
        solutions.watch_sources();
        Ok(solutions)
    }

    pub fn pause(&self) -> Duration {
        self.sources.pause()
    }

    /// The manifest of the package that a problem was last added to.
    pub fn newest_manifest(&self) -> Option<&Path> {
        Some(&self.catalog.solutions().next_back()?.manifest)
    }

    /// For sources that we have just written ourselves.
    pub fn note_written(&mut self, sources: impl Iterator<Item = PathBuf>) {
        for source in sources {
            self.written.insert(source.clone(), Stamp::of(&source));
        }
        self.list();
    }

    /// The sources of the problems that are new since the last call.
    pub fn take_added(&mut self) -> Vec<PathBuf> {
        std::mem::take(&mut self.added)
    }

    /// The solutions that the user has saved, the latest last.
    pub fn look(&mut self) -> Vec<PathBuf> {
        if self.listed_at.elapsed() > LIST_EVERY {
            self.list();
        }
        let changed = self.sources.look();
        if !changed.is_empty() {
            self.unsettled.extend(changed);
            return Vec::new();
        }
        let mut saved = std::mem::take(&mut self.unsettled);
        saved.retain(|source| self.is_users_save(source));
        saved.sort_by_cached_key(|source| (Stamp::of(source), source.clone()));
        saved.dedup();
        saved
    }

    fn is_users_save(&self, source: &Path) -> bool {
        let stamp = Stamp::of(source);
        if stamp.is_none() || self.written.get(source) == Some(&stamp) {
            return false;
        }
        let Some(second) = self.seconds.iter().find(|own| own.source == source) else {
            return self.catalog.solutions().any(|own| own.source == source && own.is_problem());
        };
        // What `bundle -o` writes starts with the solution's URL too.
        !Chosen::load(second).is_ok_and(|chosen| output::is_as_written(source, &chosen.problem()))
    }

    /// Returns the sources that were not watched before.
    fn watch_sources(&mut self) -> Vec<PathBuf> {
        self.seconds = self.catalog.second_solutions();
        let all = self.catalog.solutions().chain(&self.seconds);
        self.sources.replace(all.map(|solution| solution.source.clone()))
    }

    /// Takes in new problems.
    fn list(&mut self) {
        self.listed_at = Instant::now();
        self.catalog.refresh();
        let (seconds, added): (Vec<_>, Vec<_>) = self
            .watch_sources()
            .into_iter()
            .partition(|source| self.seconds.iter().any(|own| own.source == *source));
        // Nothing but the user's own saving makes a second solution.
        self.unsettled.extend(seconds);
        let saved = |file: &Path| Stamp::of(file).map(|stamp| stamp.saved);
        for solution in self.catalog.solutions().filter(|own| added.contains(&own.source)) {
            // `new` writes the manifest last, so a source that is newer still has been saved since.
            if saved(&solution.source) > saved(&solution.manifest) {
                self.unsettled.push(solution.source.clone());
            }
        }
        self.added.extend(added);
    }
}
