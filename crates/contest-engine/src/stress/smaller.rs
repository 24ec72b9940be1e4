//! Looks for a smaller input that fails in the same way. Every candidate comes from the generator.

use super::oracle::{FULL_SIZE, Generator};
use super::shrink::{self, Probe};
use super::tool::{Draw, Round};
use super::{Failure, Stress, Tried};
use anyhow::Result;
use contest_runner::launcher::Launcher;
use contest_runner::{Runner, Verdict};
use std::time::{Duration, Instant};

const SHRINK_TIME: Duration = Duration::from_secs(15);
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
    /// Looks for a smaller input with the same verdict. Every candidate comes from the generator.
    pub fn shrink(&self, best: Failure) -> Result<Failure> {
        let is_late = best.outcome.verdict == Verdict::TimeLimit;
        let first_size = best.first_size;
        let mut shrinking = Shrinking {
            stress: self,
            runner: if is_late { self.exact_runner()? } else { self.runner.clone() },
            launcher: Launcher::start()?,
            deadline: Instant::now() + SHRINK_TIME,
            best,
        };
        match self.oracle.generator {
            Generator::Command(_) => shrinking.by_size()?,
            Generator::File(_) | Generator::Statement(_) => shrinking.by_choices()?,
        }
        Ok(Failure { first_size, ..shrinking.best })
    }
}

impl Shrinking<'_> {
    /// Finds the lowest `SIZE` at which a seed fails, and the shortest such input.
    fn by_size(&mut self) -> Result<()> {
        let first_seed = self.stress.options.first_seed;
        for size in SIZES {
            let mut has_failed = false;
            for seed in first_seed..first_seed + SEEDS_PER_SIZE {
                if Instant::now() >= self.deadline {
                    return Ok(());
                }
                let round = self.round(Draw::Seeds { first: seed, count: 1 }, size);
                if let Some(round) = round.filter(|it| it.input.len() < self.best.input.len()) {
                    has_failed |= self.adopt(&round)?;
                }
            }
            if has_failed {
                break;
            }
        }
        Ok(())
    }

    fn by_choices(&mut self) -> Result<()> {
        let shrunk = shrink::shrink(self.best.choices.clone(), self.deadline, |choices| {
            let Some(round) = self.round(Draw::Replay(choices), FULL_SIZE) else {
                return Ok(Probe { choices: choices.to_vec(), fails: false });
            };
            let fails =
                shrink::is_simpler(&round.choices, &self.best.choices) && self.adopt(&round)?;
            Ok(Probe { choices: round.choices, fails })
        });
        shrunk.map(drop)
    }

    /// `None` if the generator or the slow solution cannot cope.
    fn round(&mut self, draw: Draw, size: u32) -> Option<Round> {
        self.stress.oracle.rounds(&mut self.launcher, draw, size).ok()?.pop()
    }

    /// Makes `round` the best if it fails as that does, and says whether it did.
    fn adopt(&mut self, round: &Round) -> Result<bool> {
        let best = &mut self.best;
        let tried = self.stress.judge(&self.runner, &mut self.launcher, best.seed, round)?;
        let Tried::Failed(failure) = tried else { return Ok(false) };
        // An input that is only just late, or no longer surely valid, would make a poor stored case.
        let is_same = failure.outcome.verdict == best.outcome.verdict
            && (failure.outcome.killed || !best.outcome.killed)
            && failure.unmet.len() <= best.unmet.len();
        if is_same {
            *best = *failure;
        }
        Ok(is_same)
    }
}
