//! The past runs of a scored suite, rated against today's bests.

mod comparison;

pub use comparison::{Comparison, Estimate, Pair};

use anyhow::{Context, Result, bail};
use contest_base::files;
use contest_workspace::Problem;
use contest_workspace::suite::records::{Fingerprint, PastRun, Records};
use contest_workspace::suite::{Goal, Score, Suite};

/// The word for the latest run.
const LAST: &str = "last";

pub struct History {
    pub goal: Goal,
    records: Records,
}

pub struct RatedRun<'a> {
    pub run: &'a PastRun,
    /// The mean of its cases' percentages. `None` for a run that has kept only its total.
    pub percent: Option<f64>,
}

/// One case of one run.
#[derive(Clone, Copy)]
pub struct RatedCase<'a> {
    pub name: &'a str,
    input: Fingerprint,
    /// `None` if it failed.
    pub score: Option<Score>,
    /// Of today's best; 0 if it failed.
    pub percent: f64,
}

impl History {
    pub fn of(problem: &Problem) -> Result<Self> {
        let path = problem.suite_path()?;
        let goal = Suite::of(problem)?.and_then(|suite| suite.goal);
        let goal = goal.with_context(|| {
            format!("{} has no scores; add `score: max` or `score: min`", files::shown(&path))
        })?;
        Ok(Self { goal, records: Records::load(&Records::path(&path))? })
    }

    /// The oldest first.
    pub fn runs(&self) -> Result<Vec<RatedRun<'_>>> {
        self.records.runs(self.goal).map(|run| self.rate(run)).collect()
    }

    /// The run with this number, the latest one with this label, or the `last` of all.
    pub fn find(&self, word: &str) -> Result<RatedRun<'_>> {
        let runs = || self.records.runs(self.goal);
        let numbered = runs().find(|run| run.number.to_string() == word.trim_start_matches('#'));
        let labelled = runs().filter(|run| run.label.as_deref() == Some(word)).last();
        match (numbered.or(labelled), runs().last()) {
            (Some(run), _) => self.rate(run),
            (None, Some(last)) if word == LAST => self.rate(last),
            _ => bail!("no run has the number or the label `{word}`"),
        }
    }

    fn rate<'a>(&self, run: &'a PastRun) -> Result<RatedRun<'a>> {
        let cases = self.cases(run)?;
        let sum: f64 = cases.iter().map(|case| case.percent).sum();
        let percent = if cases.is_empty() { None } else { Some(sum / cases.len() as f64) };
        Ok(RatedRun { run, percent })
    }

    pub fn cases(&self, run: &PastRun) -> Result<Vec<RatedCase<'_>>> {
        let mut cases = Vec::new();
        for (case, score) in self.records.scores(run)? {
            let best = self.records.best(self.goal, case.input);
            let percent = score.map_or(0.0, |score| score.percent_of(best.unwrap_or(score)));
            cases.push(RatedCase { name: &case.name, input: case.input, score, percent });
        }
        Ok(cases)
    }

    pub fn source(&self, run: &PastRun) -> Result<String> {
        self.records.source(run)
    }
}

/// A label that could not be taken for another run's name.
pub fn label(text: &str) -> Result<String> {
    let is_number = text.trim_start_matches('#').chars().all(|c| c.is_ascii_digit());
    if is_number || text == LAST || text.contains(char::is_control) {
        bail!("a label is one line, and neither a number nor `{LAST}`, which name runs already");
    }
    Ok(text.into())
}
