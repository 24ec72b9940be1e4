//! The order in which a suite's cases are run, and which of them are timed again.

use super::launcher::Launcher;
use super::{Outcome, Runner, Verdict, pool};
use anyhow::Result;
use contest_workspace::suite::Case;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// The share of the time limit from which a quick build's time is not trusted.
const NEAR_THE_LIMIT: f64 = 0.7;

pub struct Schedule<'a> {
    pub runner: &'a Runner,
    /// How many cases run at once.
    pub jobs: usize,
    /// Whether no case is started after a failure.
    pub fail_fast: bool,
}

impl Schedule<'_> {
    /// Returns the verdicts in the order of `cases`.
    ///
    /// A case whose time is in doubt is timed again once the others are done: alone, since
    /// neighbours compete for caches and memory, and with the runner that `exact` gives, if it has
    /// a better one. `settled` gets each final verdict as it comes, with its case's index.
    pub fn judge(
        &self,
        cases: &[Case],
        exact: impl Fn() -> Result<Option<Runner>>,
        mut settled: impl FnMut(usize, &mut Outcome) -> Result<()>,
    ) -> Result<Vec<Outcome>> {
        let mut results = BTreeMap::new();
        let mut one_was_killed_alone = false;
        // There is a further round only if a false TLE stopped the last one.
        while results.len() < cases.len() && !results.values().any(Outcome::has_failed) {
            let mut doubtful = Vec::new();
            self.round(cases, results.len(), |index, mut outcome| {
                if is_in_doubt(&cases[index], &outcome) {
                    doubtful.push((index, outcome));
                } else {
                    settled(index, &mut outcome)?;
                    results.insert(index, outcome);
                }
                Ok(())
            })?;
            let exact = if doubtful.is_empty() { None } else { exact()? };
            for (index, mut outcome) in doubtful {
                let was_crowded = self.jobs_for(cases) > 1 && outcome.has_failed();
                // Once one has had to be killed even alone, other killed ones are not worth the wait.
                let is_hopeless = one_was_killed_alone && outcome.killed;
                if (exact.is_some() || was_crowded) && !is_hopeless {
                    let runner = exact.as_ref().unwrap_or(self.runner);
                    outcome = runner.judge(&mut Launcher::start()?, &cases[index])?;
                    one_was_killed_alone |= outcome.killed;
                }
                settled(index, &mut outcome)?;
                results.insert(index, outcome);
            }
        }
        Ok(results.into_values().collect())
    }

    /// Like [`Self::judge`], but no case is timed again.
    pub fn judge_once(&self, cases: &[Case]) -> Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        self.round(cases, 0, |_, outcome| {
            outcomes.push(outcome);
            Ok(())
        })?;
        Ok(outcomes)
    }

    /// How many of these cases run at once.
    fn jobs_for(&self, cases: &[Case]) -> usize {
        self.jobs.clamp(1, cases.len().max(1))
    }

    /// Runs the cases from `first` on, and hands them over in order.
    fn round(
        &self,
        cases: &[Case],
        first: usize,
        mut receive: impl FnMut(usize, Outcome) -> Result<()>,
    ) -> Result<()> {
        let (next, stop) = (AtomicUsize::new(first), AtomicBool::new(false));
        let step = |launcher: &mut Launcher| {
            if stop.load(Relaxed) {
                return Ok(None);
            }
            let index = next.fetch_add(1, Relaxed);
            let Some(case) = cases.get(index) else { return Ok(None) };
            let outcome = self.runner.judge(launcher, case)?;
            stop.fetch_or(self.fail_fast && outcome.has_failed(), Relaxed);
            Ok(Some((index, outcome)))
        };
        let (mut early, mut due) = (BTreeMap::new(), first);
        let mut received = Ok(());
        pool::run(self.jobs_for(cases), step, |(index, outcome)| {
            early.insert(index, outcome);
            while received.is_ok()
                && let Some(outcome) = early.remove(&due)
            {
                received = receive(due, outcome);
                stop.fetch_or(received.is_err(), Relaxed);
                due += 1;
            }
        })?;
        received
    }
}

fn is_in_doubt(case: &Case, outcome: &Outcome) -> bool {
    match outcome.verdict {
        // One that sat waiting until it was killed would do so again, on any build.
        Verdict::TimeLimit => !outcome.sat_waiting(),
        // A heuristic solution means to use all of its time.
        Verdict::Accepted | Verdict::Ran if outcome.score.is_none() => {
            outcome.time >= case.time_allowed().mul_f64(NEAR_THE_LIMIT)
        }
        _ => false,
    }
}
