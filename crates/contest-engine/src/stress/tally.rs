//! What a search has found so far.

use super::Failure;
use super::tool::{Cause, Mishap};
use std::time::Duration;

/// A brute that has failed this often before its first answer is not going to give one.
const MOST_FAILURES_AT_FIRST: u64 = 100;
const MOST_TIMEOUTS_AT_FIRST: u64 = 3;

#[derive(Default)]
pub struct Findings {
    /// The one with the lowest seed.
    pub failure: Option<Failure>,
    /// Of the rounds that passed.
    pub slowest: Option<Timed>,
    /// How many inputs were skipped because the brute was too slow, or because it failed.
    pub too_slow: u64,
    pub failed: u64,
    /// How the brute ended on the first input that it failed on, or else was too slow for.
    pub first_mishap: Option<String>,
    /// How far the inputs that passed went.
    pub coverage: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timed {
    pub time: Duration,
    pub seed: u64,
}

#[derive(Default)]
pub(super) struct Tally {
    pub findings: Findings,
    pub quickest_answer: Option<Duration>,
    /// The rest is about the inputs that passed.
    first_input: Option<String>,
    pub inputs_differ: bool,
    pub longest_input: usize,
}

impl Tally {
    pub fn pass(&mut self, timed: Timed, input: &str, answer_time: Duration) {
        self.findings.slowest = self.findings.slowest.max(Some(timed));
        self.quickest_answer = Some(self.quickest_answer.unwrap_or(answer_time).min(answer_time));
        self.longest_input = self.longest_input.max(input.len());
        let first_input = self.first_input.get_or_insert_with(|| input.into());
        self.inputs_differ |= first_input != input;
    }

    pub fn fail(&mut self, failure: Failure) {
        let first = &mut self.findings.failure;
        if first.as_ref().is_none_or(|first| failure.seed < first.seed) {
            *first = Some(failure);
        }
    }

    pub fn skip(&mut self, mishap: Mishap) {
        let findings = &mut self.findings;
        if mishap.cause == Cause::TooSlow {
            findings.too_slow += 1;
            findings.first_mishap.get_or_insert(mishap.message);
            return;
        }
        if findings.failed == 0 {
            findings.first_mishap = Some(mishap.message);
        }
        findings.failed += 1;
    }

    pub fn is_hopeless(&self) -> bool {
        let Findings { failed, too_slow, .. } = self.findings;
        self.first_input.is_none()
            && (failed >= MOST_FAILURES_AT_FIRST || too_slow >= MOST_TIMEOUTS_AT_FIRST)
    }
}
