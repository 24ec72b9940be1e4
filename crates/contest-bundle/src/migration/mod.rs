//! Brings the files of older crates up to the judge's edition, before they are loaded.
//!
//! ```text
//! // Edition 2018                       // For a judge of edition 2024
//! let gen = [1, 2].into_iter();         let r#gen = [1, 2].iter();
//! ```
//!
//! The compiler has found the places and the fixes, and [`Unit::findings`] holds them.
//!
//! [`Unit::findings`]: super::units::Unit::findings

pub mod finding;
pub mod foreign;
pub mod lints;
#[cfg(test)]
mod tests;

use super::graph::Graph;
use super::sources::Sources;
use super::units::Units;
use anyhow::{Result, ensure};
use contest_base::files;
use contest_base::syntax::{Place, Token, find};
use finding::{Edit, Finding};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::PathBuf;

#[derive(Default)]
pub struct Fixes {
    /// The new text of each file that has one.
    pub edited: BTreeMap<PathBuf, String>,
    pub unfixed: Vec<Unfixed>,
}

/// Code that may behave differently in the judge's edition, and was left as it is.
pub struct Unfixed {
    pub file: PathBuf,
    /// In the text that is loaded: edited, and with its line ends cleaned.
    pub range: Range<usize>,
    pub cause: String,
    /// It is harmless as long as the user's own code has no destructor.
    pub is_waived: bool,
}

impl Fixes {
    /// Unless the bundle `has_drops` (see [`has_observable_drops`]), speculative findings are waived.
    pub fn plan(units: &Units, sources: &Sources, edition: u16, has_drops: bool) -> Result<Self> {
        let mut fixes = Self::default();
        for unit in units.ids().map(|id| &units[id]) {
            let mut by_file = BTreeMap::<_, Vec<_>>::new();
            for finding in unit.findings.iter().flatten() {
                by_file.entry(&finding.file).or_default().push(finding);
            }
            for (path, findings) in by_file {
                let saved = sources.snapshot(path)?;
                let is_waived = |finding: &Finding| finding.is_speculative && !has_drops;
                let (edits, left) = choose_edits(findings, is_waived);
                let fits = |edit: &&Edit| saved.get(edit.range.clone()).is_some();
                ensure!(
                    edits.iter().all(fits),
                    "{} has changed since it was fetched",
                    files::shown(path)
                );
                let loaded_offset = |offset| files::clean(&apply(&saved, &edits, offset)).len();
                fixes.unfixed.extend(left.into_iter().map(|finding| Unfixed {
                    file: path.clone(),
                    range: loaded_offset(finding.range.start)..loaded_offset(finding.range.end),
                    cause: lints::refusal(&finding.lint, &finding.message, unit.edition(), edition),
                    is_waived: is_waived(finding),
                }));
                if !edits.is_empty() {
                    fixes.edited.insert(path.clone(), apply(&saved, &edits, saved.len()));
                }
            }
        }
        Ok(fixes)
    }

    /// The unfixed code that is among `tokens`, each with the place where it starts.
    pub fn unfixed_in(&self, tokens: &[Token], sources: &Sources) -> Vec<(Place, &Unfixed)> {
        let mut used = Vec::new();
        for spot in &self.unfixed {
            let Some(file) = sources.number(&spot.file) else { continue };
            let covers =
                |place: Place| place.file == file && spot.range.contains(&(place.offset as usize));
            if find(tokens, |list, at| covers(list[at].place)).is_some() {
                used.push((Place { file, offset: spot.range.start as u32 }, spot));
            }
        }
        used
    }
}

/// The edits that can be made together, in the order of the text, and the findings about behaviour
/// that they leave open.
fn choose_edits(
    findings: Vec<&Finding>,
    is_waived: impl Fn(&Finding) -> bool,
) -> (Vec<&Edit>, Vec<&Finding>) {
    let (mut chosen, mut left) = (Vec::<&Edit>::new(), Vec::new());
    for finding in findings {
        let collides = |new: &Edit| chosen.iter().any(|old| old.overlaps(new));
        if !is_waived(finding) && !finding.edits.is_empty() && !finding.edits.iter().any(collides) {
            chosen.extend(&finding.edits);
        } else if lints::is_about_behaviour(&finding.lint) {
            left.push(finding);
        }
    }
    chosen.sort_by_key(|edit| (edit.range.start, edit.range.end));
    (chosen, left)
}

/// What the text before `end` becomes under `edits`, which are in order.
fn apply(text: &str, edits: &[&Edit], end: usize) -> String {
    let (mut edited, mut done) = (String::new(), 0);
    for edit in edits.iter().take_while(|edit| edit.range.end <= end) {
        edited += text.get(done..edit.range.start).unwrap_or_default();
        edited += &edit.text;
        done = edit.range.end;
    }
    edited + text.get(done..end).unwrap_or_default()
}

/// Whether the user's own code among `tokens` has a destructor, which could make a speculative
/// finding real.
pub fn has_observable_drops(graph: &Graph, tokens: &[Token]) -> bool {
    let own = graph.crates.values().filter(|krate| !krate.package.is_from_registry());
    let files: BTreeSet<_> = own.flat_map(|krate| &krate.files).collect();
    find(tokens, |list, at| list[at].is("Drop") && files.contains(&list[at].place.file)).is_some()
}
