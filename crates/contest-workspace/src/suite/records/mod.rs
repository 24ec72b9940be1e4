//! The best scores of a suite's cases and its past runs, in `NAME.scores` beside it.
//!
//! Whoever changes the file holds the lock on the package's folder.

mod fingerprint;
mod format;
#[cfg(test)]
mod tests;

pub use fingerprint::Fingerprint;

use super::{Goal, SIZE_LIMIT, Score};
use anyhow::{Context, Result, bail};
use contest_base::files;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// Besides these, every run with a label is kept.
pub const RUNS_KEPT: usize = 500;

/// Tells git to keep the lines of both sides, which is always right for this format.
const MERGE_RULE: &str = "*.scores merge=union";

#[derive(Debug, PartialEq)]
struct Best {
    score: Score,
    /// Only for the file's reader: a case with a new input starts afresh, and a renamed one does not.
    case: String,
}

/// A case as it was when a run was made.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PastCase {
    pub input: Fingerprint,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct PastRun {
    /// What the user calls it.
    pub number: usize,
    /// In UTC, as `2026-01-31T09:30:00Z`.
    pub time: String,
    /// Tells it from any other run of that second, on any computer.
    pub id: String,
    pub goal: Goal,
    pub label: Option<String>,
    /// Each as `K=V`.
    pub params: Vec<String>,
    #[serde(with = "format::exactly")]
    pub total: Score,
    pub passed: usize,
    pub cases: usize,
    /// False if only some of the suite's cases were chosen.
    pub is_whole: bool,
    /// `None` for a run of version 1.
    pub kept: Option<Kept>,
}

/// What is kept of a run besides its totals.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Kept {
    /// The digest that names the file with its source.
    source: String,
    /// The digest of its list of cases, which most runs share.
    list: String,
    /// A word for each of those cases, `-` for a failed one. Few commands need them as numbers.
    scores: String,
}

#[derive(Debug, Default, PartialEq)]
pub struct Records {
    path: PathBuf,
    bests: BTreeMap<(Goal, Fingerprint), Best>,
    lists: BTreeMap<String, Vec<PastCase>>,
    /// The oldest first.
    runs: Vec<PastRun>,
}

impl Records {
    pub fn path(suite: &Path) -> PathBuf {
        suite.with_extension("scores")
    }

    /// Empty if there is no such file.
    pub fn load(path: &Path) -> Result<Self> {
        let mut records = Self { path: path.to_owned(), ..Self::default() };
        if path.exists() {
            let text = files::read_text(path, SIZE_LIMIT)?;
            format::read(&text, &mut records).map_err(|fault| super::placed(path, fault))?;
        }
        Ok(records)
    }

    pub fn best(&self, goal: Goal, input: Fingerprint) -> Option<Score> {
        self.bests.get(&(goal, input)).map(|best| best.score)
    }

    pub fn runs(&self, goal: Goal) -> impl Iterator<Item = &PastRun> {
        self.runs.iter().filter(move |run| run.goal == goal)
    }

    /// Each case of the run, with its score unless it failed. Empty for a run of version 1.
    pub fn scores(&self, run: &PastRun) -> Result<Vec<(&PastCase, Option<Score>)>> {
        let Some(kept) = &run.kept else { return Ok(Vec::new()) };
        let scores = format::read_scores(&kept.scores);
        match (self.lists.get(&kept.list), scores) {
            (Some(cases), Some(scores)) if cases.len() == scores.len() => {
                Ok(cases.iter().zip(scores).collect())
            }
            _ => bail!(
                "{}: the scores of run {} do not fit its cases; mend its line or delete it",
                files::shown(&self.path),
                run.number
            ),
        }
    }

    pub fn source(&self, run: &PastRun) -> Result<String> {
        let kept = run.kept.as_ref();
        let kept =
            kept.with_context(|| format!("run {} is too old to have its source", run.number))?;
        files::read_raw(&self.source_path(kept), SIZE_LIMIT)
    }

    /// Not a `.rs` file, which would be taken for another solution.
    fn source_path(&self, kept: &Kept) -> PathBuf {
        self.path.with_extension("sources").join(format!("{}.txt", super::file_stem(&kept.source)))
    }

    /// Keeps the score if it is the best yet for that input.
    fn offer(&mut self, goal: Goal, input: Fingerprint, score: Score, case: &str) {
        if self.best(goal, input).is_none_or(|best| goal.is_better(score, best)) {
            let case = case.replace(char::is_control, " ");
            self.bests.insert((goal, input), Best { score, case });
        }
    }

    /// Adds one line to the file at once, so that the best outlives a run that does not finish.
    pub fn store_best(&mut self, goal: Goal, case: &PastCase, score: Score) -> Result<()> {
        self.offer(goal, case.input, score, &case.name);
        if !self.path.metadata().is_ok_and(|file| file.len() > 0) {
            return self.save();
        }
        let line = format::best_line(goal, case.input, &self.bests[&(goal, case.input)]);
        append(&self.path, &line)
            .with_context(|| format!("cannot write {}", files::shown(&self.path)))
    }

    /// Stores the run under the next number, which it returns. `scores` has one for each case.
    pub fn store_run(
        &mut self,
        mut run: PastRun,
        cases: &[PastCase],
        scores: &[Option<Score>],
        source: &str,
    ) -> Result<usize> {
        let kept = Kept {
            source: files::digest(source),
            list: files::digest(cases),
            scores: format::scores_text(scores),
        };
        files::create(&self.source_path(&kept), source)?;
        self.lists.insert(kept.list.clone(), cases.to_vec());
        let number = self.runs.iter().map(|run| run.number).max().unwrap_or(0) + 1;
        (run.number, run.kept) = (number, Some(kept));
        self.runs.push(run);

        let dropped = self.drop_old_runs();
        self.save()?;
        for old in dropped.iter().filter_map(|run| run.kept.as_ref()) {
            if !self.runs.iter().flat_map(|run| &run.kept).any(|kept| kept.source == old.source) {
                fs::remove_file(self.source_path(old)).ok();
            }
        }
        Ok(number)
    }

    fn drop_old_runs(&mut self) -> Vec<PastRun> {
        let unlabelled = self.runs.iter().filter(|run| run.label.is_none()).count();
        let too_many = unlabelled.saturating_sub(RUNS_KEPT);
        let dropped = self.runs.extract_if(.., |run| run.label.is_none()).take(too_many).collect();
        let kept = Vec::from_iter(self.runs.iter().flat_map(|run| &run.kept));
        self.lists.retain(|list, _| kept.iter().any(|kept| kept.list == *list));
        dropped
    }

    fn save(&self) -> Result<()> {
        files::write(&self.path, &format::write(self))?;
        let attributes = self.path.with_file_name(".gitattributes");
        let rules = fs::read_to_string(&attributes).unwrap_or_default();
        if !rules.contains(".scores") {
            // Without it, git leaves conflict markers, which we read past.
            append(&attributes, &format!("{MERGE_RULE}\n")).ok();
        }
        Ok(())
    }
}

/// Adds the whole line or none of it.
fn append(path: &Path, line: &str) -> std::io::Result<()> {
    let mut file =
        File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    let (size, mut last) = (file.metadata()?.len(), [b'\n']);
    if size > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    let text = if last == [b'\n'] { line.to_owned() } else { format!("\n{line}") };
    let written = file.write_all(text.as_bytes());
    if written.is_err() {
        file.set_len(size)?;
    }
    written
}
