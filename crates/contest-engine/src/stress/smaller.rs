//! Looks for a smaller input that fails in the same way, and is as valid as the first.

use super::file::StressFile;
use super::oracle::{self, FULL_SIZE, OwnGenerator};
use super::shrink::{self, Probe};
use super::tool::{Draw, Round, TIME_LIMIT};
use super::{Failure, Stress, Tried};
use anyhow::Result;
use contest_base::files;
use contest_runner::Runner;
use contest_runner::launcher::Launcher;
use contest_statement::{Generator, Validity};
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

const SHRINK_TIME: Duration = Duration::from_secs(15);
const LEAST_ANSWER_TIME: Duration = Duration::from_secs(2);
/// The values of `SIZE` that a generator command is tried with, and the seeds at each.
const SIZES: [u32; 10] = [1, 2, 3, 5, 8, 13, 20, 35, 60, FULL_SIZE];
const SEEDS_PER_SIZE: u64 = 60;

struct Shrinking<'a> {
    stress: &'a Stress,
    runner: Runner,
    launcher: Launcher,
    deadline: Instant,
    best: Failure,
}

impl Stress {
    /// Looks for a smaller input with the same verdict.
    pub fn shrink(&self, best: Failure) -> Result<Failure> {
        let first_size = best.first_size;
        let mut shrinking = Shrinking {
            stress: self,
            runner: if best.is_late() { self.exact_runner()? } else { self.runner.clone() },
            launcher: Launcher::start()?,
            deadline: Instant::now() + SHRINK_TIME,
            best,
        };
        match &self.oracle.generator {
            Some(OwnGenerator::Command(command)) => shrinking.by_size(command)?,
            Some(OwnGenerator::File(file)) => shrinking.by_choices(file)?,
            None => {}
        }
        if let Some(constraints) = self.oracle.generating_constraints() {
            let (text, deadline) = (shrinking.best.input.clone(), shrinking.deadline);
            constraints
                .shrink(&text, deadline, &mut |smaller| shrinking.adopt_text(smaller.into()))?;
        }
        shrinking.keep_one_test()?;
        Ok(Failure { first_size, ..shrinking.best })
    }
}

impl Shrinking<'_> {
    /// Finds the lowest `SIZE` at which a seed fails, and the shortest such input.
    fn by_size(&mut self, command: &str) -> Result<()> {
        let first_seed = self.stress.options.first_seed;
        // At the lowest sizes, most seeds give one and the same input.
        let mut tried = BTreeSet::new();
        for size in SIZES {
            let mut has_failed = false;
            for seed in first_seed..first_seed + SEEDS_PER_SIZE {
                if Instant::now() >= self.deadline {
                    return Ok(());
                }
                // A generator need not cope with every size.
                let Ok(round) = oracle::command_round(&mut self.launcher, command, seed, size)
                else {
                    continue;
                };
                let is_new = tried.insert(files::digest(&round.input));
                if is_new && round.input.len() < self.best.input.len() {
                    has_failed |= self.adopt(round)?;
                }
            }
            if has_failed {
                break;
            }
        }
        Ok(())
    }

    fn by_choices(&mut self, file: &StressFile) -> Result<()> {
        shrink::shrink(self.best.choices.clone(), self.deadline, |choices| {
            let rounds =
                self.stress.oracle.file_rounds(&mut self.launcher, file, Draw::Replay(choices));
            // `generate` may reject choices that it would never have made.
            let Some(round) = rounds.unwrap_or_default().pop() else {
                return Ok(Probe { choices: choices.to_vec(), fails: false });
            };
            let choices = round.choices.clone();
            if !shrink::is_simpler(&choices, &self.best.choices) {
                return Ok(Probe { choices, fails: false });
            }
            Ok(Probe { choices, fails: self.adopt(round)? })
        })?;
        Ok(())
    }

    /// Finds a test of a multi-test input that fails on its own.
    fn keep_one_test(&mut self) -> Result<()> {
        self.deadline = Instant::now() + SHRINK_TIME;
        let tests = match &self.stress.oracle.constraints {
            Some(constraints) => tests_by_format(constraints, &self.best.input),
            None => self.tests_by_brute()?,
        };
        for alone in tests {
            let is_adopted = self.adopt_text(alone)?;
            if is_adopted || Instant::now() >= self.deadline {
                break;
            }
        }
        Ok(())
    }

    /// Each test as an input of its own, where no format is stored. A test is the fewest lines for which
    /// the brute prints the next part of the whole answer. Unless that accounts for the count, for all
    /// lines and for all of the answer, the input is not made of tests, and none is returned.
    fn tests_by_brute(&mut self) -> Result<Vec<String>> {
        let mut lines = self.best.input.split_inclusive('\n');
        let count = lines.next().and_then(|line| line.trim().parse().ok()).unwrap_or(0);
        let Some(mut answer_left) = self.best.answer.as_deref() else { return Ok(Vec::new()) };
        if !(2..=answer_left.lines().count()).contains(&count) {
            return Ok(Vec::new());
        }
        let (mut tests, mut test) = (Vec::new(), String::new());
        for line in lines.take_while(|_| Instant::now() < self.deadline) {
            test += line;
            let mut round = Round { input: format!("1\n{test}"), ..Round::default() };
            self.stress.oracle.answer(&mut self.launcher, &mut round, LEAST_ANSWER_TIME)?;
            if let Some(Ok(answer)) = &round.answer
                && !answer.trim().is_empty()
                && let Some(later) = answer_left.strip_prefix(answer)
            {
                answer_left = later;
                tests.push(round.input);
                test.clear();
            }
        }
        let is_whole = tests.len() == count && test.trim().is_empty() && answer_left.is_empty();
        Ok(if is_whole { tests } else { Vec::new() })
    }

    fn adopt_text(&mut self, input: String) -> Result<bool> {
        self.adopt(Round { input, ..Round::default() })
    }

    /// Makes `round` the best if it fails as that does, and says whether it did.
    fn adopt(&mut self, mut round: Round) -> Result<bool> {
        let time_left = self.deadline.saturating_duration_since(Instant::now());
        let time_limit = time_left.clamp(LEAST_ANSWER_TIME, TIME_LIMIT);
        self.stress.oracle.answer(&mut self.launcher, &mut round, time_limit)?;
        let best = &mut self.best;
        let tried = self.stress.judge(&self.runner, &mut self.launcher, best.seed, &round)?;
        let Tried::Failed(failure) = tried else { return Ok(false) };
        // An input that is only just late would make a poor stored case.
        let is_same = failure.outcome.verdict == best.outcome.verdict
            && (failure.outcome.killed || !best.outcome.killed);
        if is_same {
            *best = *failure;
        }
        Ok(is_same)
    }
}

/// Each test as an input of its own, if there are several, and if it is as valid as the whole.
fn tests_by_format(constraints: &Generator, whole: &str) -> Vec<String> {
    let tests = constraints.tests(whole).unwrap_or_default();
    if tests.len() < 2 {
        return Vec::new();
    }
    let mut alone: Vec<_> =
        tests.into_iter().map(|test| format!("1\n{}\n", whole[test].trim_end())).collect();
    if constraints.check(whole) == Validity::Valid {
        alone.retain(|input| constraints.check(input) == Validity::Valid);
    }
    alone
}
