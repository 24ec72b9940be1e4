//! Notices which solution has been saved, and which are new.

use super::saves::{Stamp, Watched};
use anyhow::Result;
use contest_workspace::names::Catalog;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// Problems that another command adds are noticed this late at most.
const LIST_EVERY: Duration = Duration::from_millis(500);

pub struct Solutions {
    catalog: Catalog,
    listed_at: Instant,
    sources: Watched,
    /// Sources as we wrote them ourselves, which is no save.
    received: BTreeMap<PathBuf, Option<Stamp>>,
    /// Saved at the last look, and perhaps still being written.
    unsettled: Vec<PathBuf>,
}

#[derive(Default)]
pub struct News {
    pub added: Vec<PathBuf>,
    /// The latest, if several were saved at once.
    pub saved: Option<PathBuf>,
}

impl Solutions {
    pub fn read(manifest: Option<&Path>) -> Result<Self> {
        let mut solutions = Self {
            catalog: Catalog::read(manifest)?,
            listed_at: Instant::now(),
            sources: Watched::default(),
            received: BTreeMap::new(),
            unsettled: Vec::new(),
        };
        solutions.sources.replace(solutions.catalog.solutions().map(|own| own.source.clone()));
        Ok(solutions)
    }

    pub fn pause(&self) -> Duration {
        self.sources.pause()
    }

    pub fn note_received(&mut self, source: PathBuf, stamp: Option<Stamp>) {
        self.received.insert(source, stamp);
    }

    /// With `list_now`, new problems are known to be there.
    pub fn look(&mut self, list_now: bool) -> News {
        let mut news = News::default();
        if list_now || self.listed_at.elapsed() > LIST_EVERY {
            self.catalog.refresh();
            news.added = self.list();
        }
        let changed = self.sources.look();
        if changed.is_empty() {
            let saved = std::mem::take(&mut self.unsettled).into_iter();
            let stamped = saved.filter_map(|source| Some((Stamp::of(&source)?, source)));
            let latest = stamped.filter(|(stamp, source)| self.is_users_save(source, *stamp)).max();
            news.saved = latest.map(|(_, source)| source);
        }
        self.unsettled.extend(changed);
        news
    }

    fn is_users_save(&self, source: &Path, stamp: Stamp) -> bool {
        self.received.get(source) != Some(&Some(stamp))
            && self.catalog.solutions().any(|own| own.source == source && own.is_problem())
    }

    /// Returns the sources that are new.
    fn list(&mut self) -> Vec<PathBuf> {
        self.listed_at = Instant::now();
        let sources = self.catalog.solutions().map(|solution| solution.source.clone());
        let added = self.sources.replace(sources);
        // `new` writes the manifest last, so a source that is newer still has been saved since.
        let saved = |file: &Path| Stamp::of(file).map(|stamp| stamp.saved);
        let new = self.catalog.solutions().filter(|solution| added.contains(&solution.source));
        let edited = new.filter(|solution| saved(&solution.source) > saved(&solution.manifest));
        self.unsettled.extend(edited.map(|solution| solution.source.clone()));
        added
    }
}
