//! Measures a scored suite's cases against their best, and stores the new records.

use super::outputs::Outputs;
use anyhow::Result;
use contest_base::files;
use contest_runner::{Outcome, Param, Standing};
use contest_workspace::Problem;
use contest_workspace::suite::records::{Fingerprint, PastCase, PastRun, Records};
use contest_workspace::suite::{Goal, Score, Suite};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// How a run of a scored suite went as a whole.
#[derive(Clone, Debug)]
pub struct Scores {
    pub goal: Goal,
    /// The number that the run is stored under.
    pub run: usize,
    /// Of the cases that passed.
    pub total: Score,
    /// The mean of the cases' percentages, in which a failed case counts as 0.
    pub percent: f64,
    pub new_bests: usize,
    /// The earlier runs of the whole suite, the oldest first.
    pub history: Vec<PastRun>,
    /// The folders with each case's output of this run, and with its best one.
    pub outputs: PathBuf,
    pub best_outputs: PathBuf,
}

/// What is stored with a run besides its scores.
pub struct Description<'a> {
    pub label: Option<&'a str>,
    pub params: &'a [Param],
    pub source: &'a str,
    pub is_whole_suite: bool,
}

pub struct Scoring<'a> {
    goal: Goal,
    path: PathBuf,
    /// The folder to lock.
    package: &'a Path,
    records: Records,
    /// Of the file, when we last read or wrote it.
    stamp: Option<Stamp>,
    cases: Vec<PastCase>,
    pub outputs: Outputs,
}

/// Changes whenever a file does.
#[derive(PartialEq)]
struct Stamp {
    size: u64,
    modified: SystemTime,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        Some(Self { size: file.len(), modified: file.modified().ok()? })
    }
}

impl<'a> Scoring<'a> {
    pub fn begin(problem: &Problem<'a>, goal: Goal, suite: &Suite) -> Result<Self> {
        let mut cases = Vec::new();
        for case in &suite.cases {
            cases.push(PastCase { input: Fingerprint::of(&case.input)?, name: case.name.clone() });
        }
        let (path, package) = (Records::path(&suite.path), problem.package().folder());
        let _lock = files::lock_folder(package)?;
        let (stamp, records) = (Stamp::of(&path), Records::load(&path)?);
        Ok(Self { goal, path, package, records, stamp, cases, outputs: Outputs::take(problem)? })
    }

    /// Gives the case with this index its standing. A new best is stored before anyone sees it.
    pub fn rate(&mut self, index: usize, outcome: &mut Outcome) -> Result<()> {
        let mut standing = self.standing(index, outcome.score);
        if let Some(score) = outcome.score
            && standing.best == Some(score)
        {
            let _lock = self.lock()?;
            standing = self.standing(index, outcome.score);
            if standing.is_new_best {
                self.records.store_best(self.goal, &self.cases[index], score)?;
                self.stamp = Stamp::of(&self.path);
            }
            // An equal score replaces the output too: the kept one may be from before a `git pull`.
            if let Some(output) = &outcome.output_file
                && standing.best == Some(score)
            {
                self.outputs.keep_as_best(output)?;
            }
        }
        outcome.standing = Some(standing);
        Ok(())
    }

    /// Takes the lock, and reads what another run may have stored meanwhile.
    fn lock(&mut self) -> Result<std::fs::File> {
        let lock = files::lock_folder(self.package)?;
        let stamp = Stamp::of(&self.path);
        if stamp != self.stamp {
            (self.stamp, self.records) = (stamp, Records::load(&self.path)?);
        }
        Ok(lock)
    }

    fn standing(&self, index: usize, score: Option<Score>) -> Standing {
        let earlier = self.records.best(self.goal, self.cases[index].input);
        match (score, earlier) {
            (None, _) => Standing { best: earlier, percent: 0.0, is_new_best: false },
            (Some(score), Some(best)) if !self.goal.is_better(score, best) => {
                Standing { best: earlier, percent: score.percent_of(best), is_new_best: false }
            }
            _ => Standing { best: score, percent: 100.0, is_new_best: true },
        }
    }

    /// Stores the run.
    pub fn finish(mut self, outcomes: &[Outcome], description: Description) -> Result<Scores> {
        let (goal, now) = (self.goal, SystemTime::now());
        let scores = Vec::from_iter(outcomes.iter().map(|outcome| outcome.score));
        let total = scores.iter().flatten().copied().sum();
        let run = PastRun {
            number: 0,
            time: humantime::format_rfc3339_seconds(now).to_string(),
            id: files::digest((now, std::process::id())),
            goal,
            label: description.label.map(String::from),
            params: description.params.iter().map(Param::to_string).collect(),
            total,
            passed: scores.iter().flatten().count(),
            cases: outcomes.len(),
            is_whole: description.is_whole_suite,
            kept: None,
        };
        let _lock = self.lock()?;
        let whole_runs = self.records.runs(goal).filter(|run| run.is_whole);
        let history = whole_runs.map(|run| PastRun { kept: None, ..run.clone() }).collect();
        let run = self.records.store_run(run, &self.cases, &scores, description.source)?;

        let standings = || outcomes.iter().filter_map(|outcome| outcome.standing);
        let percents: f64 = standings().map(|standing| standing.percent).sum();
        Ok(Scores {
            goal,
            run,
            total,
            percent: percents / outcomes.len() as f64,
            new_bests: standings().filter(|standing| standing.is_new_best).count(),
            history,
            outputs: self.outputs.folder,
            best_outputs: self.outputs.bests,
        })
    }
}
