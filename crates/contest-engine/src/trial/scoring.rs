//! Measures a scored suite's cases against their best, and stores the new records.

use anyhow::Result;
use contest_base::files;
use contest_runner::{Outcome, Standing};
use contest_workspace::suite::records::{Fingerprint, PastRun, Records};
use contest_workspace::suite::{Goal, Score, Suite};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// How a run of a scored suite went as a whole.
#[derive(Clone, Debug)]
pub struct Scores {
    pub goal: Goal,
    /// Of the cases that passed.
    pub total: Score,
    /// The mean of the cases' percentages, in which a failed case counts as 0.
    pub percent: f64,
    pub new_bests: usize,
    /// The earlier runs of the whole suite, the oldest first.
    pub history: Vec<PastRun>,
    /// The folder with each case's output.
    pub outputs: PathBuf,
}

pub struct Scoring {
    goal: Goal,
    path: PathBuf,
    /// As they were before this run.
    records: Records,
    /// One for each case.
    inputs: Vec<Fingerprint>,
}

impl Scoring {
    pub fn begin(goal: Goal, suite: &Suite) -> Result<Self> {
        let path = Records::path(&suite.path);
        let inputs = suite.cases.iter().map(|case| Fingerprint::of(&case.input));
        Ok(Self {
            goal,
            records: Records::load(&path)?,
            path,
            inputs: inputs.collect::<Result<_>>()?,
        })
    }

    /// Where the case with this index stands, given its `score` if it passed.
    pub fn standing(&self, index: usize, score: Option<Score>) -> Standing {
        let earlier = self.records.best(self.goal, self.inputs[index]);
        let Some(score) = score else {
            return Standing { best: earlier, percent: 0.0, is_new_best: false };
        };
        let is_new_best = earlier.is_none_or(|best| self.goal.is_better(score, best));
        let best = earlier.filter(|_| !is_new_best).unwrap_or(score);
        Standing { best: Some(best), percent: score.percent_of(best), is_new_best }
    }

    /// Stores the new bests, and with `is_whole_suite` the run. `package` is the folder to lock.
    pub fn finish(
        self,
        cases: &[Outcome],
        is_whole_suite: bool,
        package: &Path,
        outputs: PathBuf,
    ) -> Result<Scores> {
        let goal = self.goal;
        let total = cases.iter().filter_map(|case| case.score).sum();
        let _lock = files::lock_folder(package)?;
        // Another run may have stored its own since this one began.
        let mut records = Records::load(&self.path)?;
        let history = records.runs(goal).cloned().collect();
        for (case, &input) in cases.iter().zip(&self.inputs) {
            if let Some(score) = case.score {
                records.offer(goal, input, score, &case.name);
            }
        }
        if is_whole_suite {
            let time = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
            let passed = cases.iter().filter(|case| !case.has_failed()).count();
            records.add_run(PastRun { goal, time, total, passed, cases: cases.len() });
        }
        records.save(&self.path)?;

        let standings = || cases.iter().filter_map(|case| case.standing);
        let percent =
            standings().map(|standing| standing.percent).sum::<f64>() / cases.len() as f64;
        let new_bests = standings().filter(|standing| standing.is_new_best).count();
        Ok(Scores { goal, total, percent, new_bests, history, outputs })
    }
}
