//! Runs a case that failed again, to say more about it: which of its tests failed, and what the
//! solution's `debug!` prints.

mod calls;

use super::split::{self, Ran, Whole};
use crate::submission;
use anyhow::Result;
use contest_base::files;
use contest_runner::launcher::Launcher;
use contest_runner::{FailedTest, Outcome, Program, Runner, Verdict};
use contest_statement::Generator;
use contest_workspace::Problem;
use contest_workspace::judge::Judge;
use contest_workspace::suite::{Case, Data, Rule, SIZE_LIMIT, Suite};
use std::time::Duration;

/// A report explains only its first failures.
const FAILURES_EXPLAINED: usize = 2;
/// How long the solution may run in all, while the tests of one case are told apart.
const TIME_FOR_SPLITTING: Duration = Duration::from_millis(500);

pub struct Explainer<'a> {
    problem: Problem<'a>,
    judge: &'a Judge,
    suite: &'a Suite,
    failures: usize,
    /// The build that keeps `debug!`, if the solution has any. It is made at the first failure.
    with_aids: Option<Program>,
}

impl<'a> Explainer<'a> {
    pub fn new(problem: Problem<'a>, judge: &'a Judge, suite: &'a Suite) -> Self {
        Self { problem, judge, suite, failures: 0, with_aids: None }
    }

    /// Adds to the details of a failure. What goes wrong meanwhile changes no verdict.
    pub fn explain(
        &mut self,
        runner: &Runner,
        is_bundle: bool,
        case: &Case,
        outcome: &mut Outcome,
    ) {
        if !outcome.has_failed() || self.failures == FAILURES_EXPLAINED {
            return;
        }
        self.failures += 1;
        outcome.details.test = self.failed_test(runner, case, outcome).unwrap_or_default();
        if let Ok(Some(call)) = self.wrong_call(runner, case, outcome) {
            let note = outcome.details.note.take().unwrap_or_default();
            outcome.details.note = Some(format!("{call}\n{note}").trim_end().into());
        }
        if is_bundle && let Err(error) = self.add_debug_output(runner, case, outcome) {
            let note = outcome.details.note.take().unwrap_or_default();
            let note = format!("{note}\n`debug!` cannot print: {error:#}");
            outcome.details.note = Some(note.trim_start().into());
        }
    }

    fn add_debug_output(
        &mut self,
        runner: &Runner,
        case: &Case,
        outcome: &mut Outcome,
    ) -> Result<()> {
        if self.failures == 1 {
            self.with_aids = submission::with_local_aids(&self.problem, self.judge)?;
        }
        let Some(program) = self.with_aids.clone() else { return Ok(()) };
        let again = runner.with_program(program).judge(&mut Launcher::start()?, case)?;
        // That build is slower, and may not get as far as the crash.
        if outcome.verdict != Verdict::RuntimeError || again.verdict == Verdict::RuntimeError {
            outcome.details.stderr = again.details.stderr;
        }
        Ok(())
    }

    /// For a design class, the first call whose result is wrong.
    fn wrong_call(
        &self,
        runner: &Runner,
        case: &Case,
        outcome: &Outcome,
    ) -> Result<Option<String>> {
        let is_compared = self.judge.wraps_submission()
            && outcome.verdict == Verdict::WrongAnswer
            && !case.rule.is_checker();
        let (true, Some(expected)) = (is_compared, &case.expected) else { return Ok(None) };
        let mut output = outcome.details.output.text.clone();
        if outcome.details.output.omitted > 0 {
            let launcher = &mut Launcher::start()?;
            let again =
                runner.with_outputs(&launcher.inner_folder("outputs")?).judge(launcher, case)?;
            let Some(file) = again.output_file else { return Ok(None) };
            output = files::read_text(&file, SIZE_LIMIT)?;
        }
        Ok(calls::first_wrong(&case.rule, &case.input.text()?, &expected.text()?, &output))
    }

    fn failed_test(
        &self,
        runner: &Runner,
        case: &Case,
        outcome: &Outcome,
    ) -> Result<Option<FailedTest>> {
        let can_split = matches!(outcome.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
            && self.suite.interactor.is_none()
            && self.suite.goal.is_none()
            && !self.judge.wraps_submission()
            && !matches!(case.rule, Rule::Values(_))
            && outcome.time * 4 < TIME_FOR_SPLITTING;
        if !can_split {
            return Ok(None);
        }
        let input = case.input.text()?;
        if split::count_of(&input).is_none() {
            return Ok(None);
        }
        let Some(starts) = self.starts(case, &input)? else { return Ok(None) };
        let expected = case.expected.as_ref().map(Data::text).transpose()?.unwrap_or_default();

        let launcher = &mut Launcher::start()?;
        // Many of the runs panic at the end of their input, and backtraces would use up the time.
        let runner = runner.with_outputs(&launcher.inner_folder("outputs")?).with_backtrace(false);
        let rule = if case.rule.is_checker() { case.rule.clone() } else { Rule::Unchecked };
        let time_limit = Some(TIME_FOR_SPLITTING.min(case.time_allowed()));
        let mut spent = Duration::ZERO;
        let mut run = |input: &str| {
            if spent > TIME_FOR_SPLITTING {
                return None;
            }
            let part = Case {
                input: Data::Text(input.into()),
                rule: rule.clone(),
                time_limit,
                ..case.clone()
            };
            let (outcome, output) = match runner.judge(launcher, &part) {
                Ok(outcome) => (outcome.clone(), outcome.output_file?),
                // A checker gives up on an input that is cut short.
                Err(_) => return Some(Ran { output: String::new(), fault: Some(String::new()) }),
            };
            spent += outcome.time;
            let output = files::read_text(&output, SIZE_LIMIT).ok()?;
            Some(Ran { output, fault: fault_of(&outcome) })
        };
        let whole = Whole { input: &input, expected: &expected, rule: &case.rule, starts };
        Ok(split::failed_test(&whole, &mut run))
    }

    /// The index of each test's first line, or no lines if they are not known. `None` if the stored
    /// format says that the input is one test.
    fn starts(&self, case: &Case, input: &str) -> Result<Option<Vec<usize>>> {
        if !case.test_starts.is_empty() {
            return Ok(Some(case.test_starts.iter().map(|line| line.saturating_sub(1)).collect()));
        }
        let generator = Generator::load(&self.problem.suite_path()?).ok().flatten();
        let Some(generator) = generator.filter(|it| it.sizes(input).is_some()) else {
            return Ok(Some(Vec::new()));
        };
        let Some(tests) = generator.tests(input) else { return Ok(None) };
        let (mut line, mut offset) = (0, 0);
        let mut starts = Vec::new();
        for test in tests {
            line += input[offset..test.start].matches('\n').count();
            offset = test.start;
            starts.push(line);
        }
        Ok(Some(starts))
    }
}

/// Words that are the same for two runs that fail in the same way.
fn fault_of(outcome: &Outcome) -> Option<String> {
    if !outcome.has_failed() {
        return None;
    }
    // What comes before a panic's place has the number of the process in it.
    let after_panic =
        |text: &str| text.rsplit(contest_runner::PANIC).next().unwrap_or_default().to_owned();
    let note = outcome.details.note.as_deref().unwrap_or_default();
    Some(after_panic(note) + &after_panic(&outcome.details.stderr.text))
}
