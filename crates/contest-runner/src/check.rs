//! Whether the output of a solution that ended well is right.

use super::compare::{self, Difference};
use super::crash::Crash;
use super::job::Job;
use super::launcher::Launcher;
use super::outcome::{Failure, Hint, Stated, Verdict};
use super::stage::Staged;
use super::tool::{Ruling, Tool, Tools};
use anyhow::{Result, bail};
use contest_workspace::suite::{Case, Order, Rule};
use std::path::Path;

/// The rules to suggest for a wrong answer, the likeliest first.
const OTHER_RULES: [Rule; 8] = [
    Rule::Lines,
    Rule::IgnoreCase,
    Rule::Words,
    Rule::float(1e-6),
    Rule::float(1e-5),
    Rule::float(1e-4),
    Rule::float(1e-3),
    Rule::Values(Order::Fixed),
];

/// Longer outputs get no suggestion, as trying every rule would hold the verdict up.
const SUGGESTION_LIMIT: usize = 4 << 20;

pub enum Finding {
    /// With the score, if the checker gave one.
    Right(Option<Stated>),
    /// Not the answer, under a rule that lets any output pass.
    Different(Difference),
    Wrong(Failure),
}

pub struct Check<'a> {
    pub tools: &'a Tools,
    pub case: &'a Case,
    pub staged: &'a Staged,
}

impl Check<'_> {
    pub fn output(&self, launcher: &mut Launcher, output: &Path) -> Result<Finding> {
        if let Some(checker) = self.tools.checker(&self.case.rule) {
            return self.ask(&checker, launcher, output);
        }
        // Where an interactor writes no file, `out` is a sample of the dialogue and not an answer.
        match &self.staged.expected {
            Some(expected) if output.exists() => {
                Ok(self.compare(expected, &std::fs::read(output)?))
            }
            _ => Ok(Finding::Right(None)),
        }
    }

    fn ask(&self, checker: &Tool, launcher: &mut Launcher, output: &Path) -> Result<Finding> {
        // An interactor that had nothing to pass on leaves the checker an empty file.
        if !output.exists() {
            std::fs::write(output, "")?;
        }
        let job = checker.job(launcher, self.staged, output, self.case.time_allowed())?;
        let note = match checker.ruling(&job, launcher.run(&job)?.end)? {
            Ruling::Accepted => return self.accepted(checker, &job),
            Ruling::Rejected(note) => note,
            Ruling::Crashed(crash, note) => {
                if !self.is_outputs_doing(crash, checker, launcher)? {
                    return Err(checker.own_fault(&note));
                }
                note
            }
        };
        Ok(Finding::Wrong(Failure::new(Verdict::WrongAnswer, note)))
    }

    /// A checker of a scored suite must give the score, since the solution's own word is no proof.
    fn accepted(&self, checker: &Tool, job: &Job) -> Result<Finding> {
        let stated = checker.score(job)?;
        if self.tools.is_scored && stated.is_none() {
            let message = checker.message(job);
            bail!(format!("the checker gave no line `Score = N`\n{message}").trim_end().to_owned());
        }
        Ok(Finding::Right(stated))
    }

    /// Whether a wrong output made the checker crash. It did if the checker copes with the answer.
    fn is_outputs_doing(
        &self,
        crash: Crash,
        checker: &Tool,
        launcher: &mut Launcher,
    ) -> Result<bool> {
        if crash == Crash::Broken {
            return Ok(false);
        }
        let Some(answer) = &self.staged.expected else {
            return Ok(crash == Crash::Reading);
        };
        let output = launcher.write("answer-as-output.txt", answer)?;
        let job = checker.job(launcher, self.staged, &output, self.case.time_allowed())?;
        let ruling = checker.ruling(&job, launcher.run(&job)?.end)?;
        Ok(!matches!(ruling, Ruling::Crashed(..)))
    }

    fn compare(&self, expected: &str, actual: &[u8]) -> Finding {
        let rule = &self.case.rule;
        let difference = |actual: &str| compare::difference(rule, expected, actual);
        if *rule == Rule::Unchecked {
            return difference(&String::from_utf8_lossy(actual))
                .map_or(Finding::Right(None), Finding::Different);
        }
        let Ok(actual) = str::from_utf8(actual) else {
            return Finding::Wrong(Failure::new(Verdict::WrongAnswer, "the output is not UTF-8"));
        };
        let Some(difference) = difference(actual) else { return Finding::Right(None) };
        let only_spacing = expected.split_whitespace().eq(actual.split_whitespace());
        Finding::Wrong(Failure {
            verdict: Verdict::WrongAnswer,
            note: only_spacing.then(|| "only white space differs".into()),
            difference: Some(difference),
            hint: hint(expected, actual),
        })
    }
}

fn hint(expected: &str, actual: &str) -> Option<Hint> {
    if actual.len() > SUGGESTION_LIMIT {
        return None;
    }
    let accepts = |rule: &Rule| compare::difference(rule, expected, actual).is_none();
    // A large integer that is off by one is within any relative error, and wrong.
    let has_fractions = expected.contains('.') || actual.contains('.');
    let mut rules =
        OTHER_RULES.into_iter().filter(|rule| has_fractions || !matches!(rule, Rule::Float { .. }));
    if let Some(rule) = rules.find(accepts) {
        Some(Hint::Rule(rule))
    } else if accepts(&Rule::Values(Order::Outer)) {
        Some(Hint::Reordered)
    } else if is_rearranged(expected, actual) || accepts(&Rule::Values(Order::Deep)) {
        Some(Hint::Rearranged)
    } else {
        None
    }
}

/// Whether the same words stand in other places, as in two magic squares.
fn is_rearranged(expected: &str, actual: &str) -> bool {
    let [expected, actual] = [expected, actual].map(|text| {
        let mut words = Vec::from_iter(text.split([' ', '\r', '\n', ',', '[', ']']));
        words.retain(|word| !word.is_empty());
        words.sort_unstable();
        words
    });
    expected == actual
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mildest_rule_is_suggested_but_none_that_would_pass_any_arrangement() {
        let rule = |name: &str| Some(Hint::Rule(name.parse().unwrap()));
        for (expected, actual, wanted) in [
            ("1 2\n", "1 2 \n\n", rule("lines")),
            ("YES\n", "Yes\n", rule("ignore-case")),
            ("1\n2\n", "1 2\n", rule("words")),
            ("0.5\n", "0.5000001\n", rule("float 1e-6")),
            ("3\n", "3.00005\n", rule("float 1e-4")),
            ("[1,2]\n", "[2,1]\n", Some(Hint::Reordered)),
            ("a b\nc\n", "c\na b\n", Some(Hint::Reordered)),
            ("[[1,2],[3]]\n", "[[3],[2,1]]\n", Some(Hint::Rearranged)),
            ("1 2\n3 4\n", "1 3\n2 4\n", Some(Hint::Rearranged)),
            ("1000000007\n", "1000000008\n", None),
        ] {
            assert_eq!(hint(expected, actual), wanted, "{actual}");
        }
    }
}
