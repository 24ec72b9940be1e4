//! One problem's cases as they come, and their summary.

use super::case::{explained, line, milliseconds, percent};
use super::text::printable;
use super::{BAD, GOOD, UNSURE};
use contest_base::files;
use contest_base::units::{Bytes, count};
use contest_engine::trial::{Scores, Trial};
use contest_runner::Judged;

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
    pub fn case(&mut self, judged: &Judged) -> String {
        if self.detail == Detail::EveryCase {
            return explained(judged, true);
        }
        let outcome = &judged.outcome;
        // Only the user can tell whether such an output is right.
        let needs_a_look = !outcome.checked
            && (outcome.details.difference.is_some() || !outcome.details.output.text.is_empty());
        let (is_explained, is_listed) = if judged.has_failed() {
            self.failures += 1;
            (self.failures <= FAILURES_EXPLAINED, self.failures <= CASES_LISTED)
        } else {
            self.outputs += usize::from(needs_a_look);
            (needs_a_look && self.outputs <= CASES_LISTED, false)
        };
        let shows_score = self.detail == Detail::Normal && judged.standing.is_some();
        match (is_explained, is_listed || shows_score || self.lists_all) {
            (true, _) => explained(judged, false),
            (false, true) => line(judged),
            (false, false) => String::new(),
        }
    }

    /// What ends the listing. `held` is the text of any cases that has not been shown yet.
    pub fn finish(&self, name: &str, trial: &Trial, held: &str) -> String {
        let notes = trial.notes.iter().map(|note| format!("note: {}\n", printable(note)));
        let notes: String = notes.collect();
        let (style, word) = if trial.failure().is_some() {
            (BAD, "FAILED")
        } else if trial.cases.iter().any(|case| case.is_unchecked) {
            (UNSURE, "RAN")
        } else {
            (GOOD, "AC")
        };
        let mut summary = format!("{style}{word}{style:#} {name}: {}\n", totals(trial));
        summary.extend(trial.scores.as_ref().map(|found| scores(found, trial.cases.len())));
        // Among several problems the summary is a heading; alone, it is the last word.
        match self.detail {
            Detail::Summary => format!("{summary}{held}{notes}"),
            _ => format!("{held}{notes}{summary}"),
        }
    }
}

fn scores(scores: &Scores, case_count: usize) -> String {
    let mut text = format!("  total score {}", scores.total);
    if let Some(last) = scores.history.last().filter(|last| last.cases == case_count) {
        text += &format!(" (last time {})", last.total);
    }
    text += &format!(", on average {} of the best", percent(scores.percent));
    if scores.new_bests > 0 {
        text += &format!(", {} (*)", count(scores.new_bests, "new best"));
    }
    format!("{text}\n  outputs are in {}\n", files::shown(&scores.outputs))
}

/// A failed case with all that is known about it.
pub fn failure(judged: &Judged) -> String {
    explained(judged, false)
}

pub fn skipped(name: &str, reason: &str) -> String {
    format!("{UNSURE}skipped{UNSURE:#} {name}: {reason}; `contest interactor {name}` starts one\n")
}

pub fn warning(text: &str) -> String {
    format!("{UNSURE}warning:{UNSURE:#} {}", printable(text))
}

/// Such as `3/3 cases passed, at most 2 ms and 1.9 MiB`.
pub fn totals(trial: &Trial) -> String {
    let cases = &trial.cases;
    let how_many = |test: fn(&Judged) -> bool| cases.iter().filter(|case| test(case)).count();
    let unchecked = how_many(|case| case.is_unchecked);
    let answerless = how_many(|case| !case.is_unchecked && !case.outcome.checked);
    let mut text =
        format!("{}/{}", how_many(|case| !case.has_failed()), count(cases.len(), "case"));
    text += &match unchecked {
        0 => " passed".into(),
        _ if unchecked == cases.len() => " ran, unchecked".into(),
        _ => format!(" passed or ran ({unchecked} unchecked)"),
    };
    if answerless > 0 {
        text += &format!(" ({answerless} with no answer to compare)");
    }
    if trial.left_out > 0 {
        let all = cases.len() + trial.left_out;
        text += &format!(" (only the first of the {all} scored cases were run)");
    }
    let time = cases.iter().map(|case| case.outcome.time).max().unwrap_or_default();
    let memory = cases.iter().map(|case| case.outcome.memory).max().unwrap_or(Bytes(0));
    format!("{text}, at most {} and {memory}", milliseconds(time))
}
