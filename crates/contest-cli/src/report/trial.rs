//! One problem's cases as they come, and their summary.

use super::case::{explained, line, milliseconds, percent};
use super::text::printable;
use super::{BAD, GOOD, UNSURE};
use contest_base::files;
use contest_base::units::{Bytes, count};
use contest_engine::trial::{Scores, Trial};
use contest_runner::{Outcome, Param, Verdict};

/// A suite with more cases than this lists only those that need a look, and only this many.
const CASES_LISTED: usize = 10;
const FAILURES_EXPLAINED: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Summary,
    Normal,
    EveryCase,
}

/// Decides how much each case of a suite gets to say.
pub struct Listing {
    detail: Detail,
    lists_all: bool,
    failures: usize,
    outputs: usize,
}

impl Listing {
    pub fn new(detail: Detail, case_count: usize) -> Self {
        let lists_all = detail == Detail::Normal && case_count <= CASES_LISTED;
        Self { detail, lists_all, failures: 0, outputs: 0 }
    }

    /// The text for the next case, which may be none.
    pub fn case(&mut self, outcome: &Outcome) -> String {
        if self.detail == Detail::EveryCase {
            return explained(outcome, true);
        }
        // Only the user can tell whether such an output is right.
        let needs_a_look = outcome.verdict == Verdict::Ran
            && (outcome.details.difference.is_some() || !outcome.details.output.text.is_empty());
        let (is_explained, is_listed) = if outcome.has_failed() {
            self.failures += 1;
            (self.failures <= FAILURES_EXPLAINED, self.failures <= CASES_LISTED)
        } else {
            self.outputs += usize::from(needs_a_look);
            (needs_a_look && self.outputs <= CASES_LISTED, false)
        };
        let shows_score = self.detail == Detail::Normal && outcome.standing.is_some();
        match (is_explained, is_listed || shows_score || self.lists_all) {
            (true, _) => explained(outcome, false),
            (false, true) => line(outcome),
            (false, false) => String::new(),
        }
    }

    /// What ends the listing. `held` is the text of any cases and notes that has not been shown yet.
    pub fn finish(&self, name: &str, trial: &Trial, held: &str) -> String {
        let (style, word) = if trial.failure().is_some() {
            (BAD, "FAILED")
        } else if trial.cases.iter().any(|case| case.verdict == Verdict::Ran) {
            (UNSURE, "RAN")
        } else {
            (GOOD, "AC")
        };
        let mut summary = format!("{style}{word}{style:#} {name}: {}\n", totals(trial));
        summary.extend(trial.scores.as_ref().map(|found| scores(found, trial.cases.len())));
        // Among several problems the summary is a heading; alone, it is the last word.
        match self.detail {
            Detail::Summary => format!("{summary}{held}"),
            _ => format!("{held}{summary}"),
        }
    }
}

fn scores(scores: &Scores, case_count: usize) -> String {
    let mut text = format!("  total score {}", scores.total);
    if let Some(last) = scores.history.last()
        && last.cases == case_count
    {
        text += &format!(" (last time {})", last.total);
    }
    text += &format!(", on average {} of the best", percent(scores.percent));
    if scores.new_bests > 0 {
        text += &format!(", {} (*)", count(scores.new_bests, "new best"));
    }
    let (run, outputs) = (scores.run, files::shown(&scores.outputs));
    format!("{text}\n  stored as run {run}; outputs are in {outputs}\n")
}

/// A failed case with all that is known about it.
pub fn failure(outcome: &Outcome) -> String {
    explained(outcome, false)
}

pub fn skipped(name: &str, reason: &str) -> String {
    format!("{UNSURE}skipped{UNSURE:#} {name}: {reason}\n")
}

/// The names of the problems of one run, by how they did.
#[derive(Default)]
pub struct Tally {
    pub passed: Vec<String>,
    pub ran: Vec<String>,
    pub failed: Vec<String>,
    pub untested: Vec<String>,
    pub skipped: Vec<String>,
}

impl Tally {
    pub fn add(&mut self, name: &str, trial: &Trial) {
        if trial.failure().is_some() {
            self.failed.push(name.into());
        } else if trial.cases.iter().any(|case| case.verdict == Verdict::Ran) {
            self.ran.push(name.into());
        } else {
            self.passed.push(name.into());
        }
    }

    /// Such as `5 problems: 3 passed, 1 failed (abc499_c), 1 skipped`.
    pub fn summary(&self) -> String {
        let groups = [
            (&self.passed, "passed", false),
            (&self.ran, "only ran", true),
            (&self.failed, "failed", true),
            (&self.untested, "could not be tested", true),
            (&self.skipped, "skipped", false),
        ];
        let (mut all, mut parts) = (0, Vec::new());
        for (names, words, is_named) in groups.into_iter().filter(|(names, ..)| !names.is_empty()) {
            all += names.len();
            let listed = if is_named { format!(" ({})", names.join(", ")) } else { String::new() };
            parts.push(format!("{} {words}{listed}", names.len()));
        }
        format!("{}: {}\n", count(all, "problem"), parts.join(", "))
    }
}

pub fn warning(text: &str) -> String {
    format!("{UNSURE}warning:{UNSURE:#} {}", printable(text))
}

/// Such as `3/3 cases passed, at most 2 ms and 1.9 MiB`.
pub fn totals(trial: &Trial) -> String {
    let cases = &trial.cases;
    let mut text = counts(cases);
    if trial.left_out > 0 {
        let all = cases.len() + trial.left_out;
        text += &format!(" (only the first of the {all} scored cases were run)");
    }
    let time = cases.iter().map(|case| case.time).max().unwrap_or_default();
    let memory = cases.iter().map(|case| case.memory).max().unwrap_or(Bytes(0));
    text += &format!(", at most {} and {memory}", milliseconds(time));
    if trial.lacks_time_limit {
        text += "; no time limit is known";
    }
    if !trial.params.is_empty() {
        text += &format!("; with {}", params(trial));
    }
    text
}

pub fn params(trial: &Trial) -> String {
    printable(&Vec::from_iter(trial.params.iter().map(Param::to_string)).join(" "))
}

/// A case that was only run is never counted as passed.
pub fn counts(cases: &[Outcome]) -> String {
    let passed = cases.iter().filter(|case| case.verdict == Verdict::Accepted).count();
    let ran = Vec::from_iter(cases.iter().filter(|case| case.verdict == Verdict::Ran));
    let all = count(cases.len(), "case");
    let reason = match ran.iter().filter(|case| case.lacks_answer).count() {
        0 => "unchecked",
        answerless if answerless == ran.len() => "with no answer to compare",
        _ => "unchecked or with no answer to compare",
    };
    match (passed, ran.len()) {
        (_, 0) => format!("{passed}/{all} passed"),
        (0, ran) => format!("{ran}/{all} ran, {reason}"),
        (_, ran) => format!("{passed}/{all} passed, and {ran} only ran, {reason}"),
    }
}
