//! Tries one seed after another, on every core.

use super::oracle::{FULL_SIZE, Generator};
use super::tool::{Draw, Round};
use super::{Failure, Stress, Tried};
use anyhow::{Result, ensure};
use contest_runner::launcher::Launcher;
use contest_runner::{Verdict, cores, pool};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{OnceLock, PoisonError, RwLock};
use std::time::{Duration, Instant};

/// Seeds that a worker takes at a time.
const BATCH: u64 = 32;
/// A generator command that has printed one input this often is not going to print another.
const MAX_REPEATS: u64 = 200;

/// How a search ended.
#[derive(Default)]
pub struct Findings {
    /// The one with the lowest seed.
    pub failure: Option<Failure>,
    /// Of the rounds that passed.
    pub slowest: Option<Timed>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timed {
    pub time: Duration,
    pub seed: u64,
}

/// What the workers share.
struct Search<'a> {
    stress: &'a Stress,
    start: Instant,
    next_seed: AtomicU64,
    /// No seed from this one on is tried. A failure lowers it.
    end_seed: AtomicU64,
    /// Workers read while they run anything, so whoever writes has the machine alone.
    machine: RwLock<()>,
    first_input: OnceLock<String>,
    inputs_differ: AtomicBool,
}

impl Stress {
    /// Runs on every core until a limit is reached. Of several failures, the lowest seed's is kept.
    pub fn findings(&self) -> Result<Findings> {
        let first = self.options.first_seed;
        let search = Search {
            stress: self,
            start: Instant::now(),
            next_seed: first.into(),
            end_seed: first.saturating_add(self.options.rounds.unwrap_or(u64::MAX)).into(),
            machine: RwLock::new(()),
            first_input: OnceLock::new(),
            inputs_differ: false.into(),
        };
        let mut all = Findings::default();
        let step = |launcher: &mut Launcher| {
            search.batch(launcher).inspect_err(|_| search.end_seed.store(0, Relaxed))
        };
        pool::run(cores(), step, |batch| {
            all.slowest = all.slowest.max(batch.slowest);
            let failures = all.failure.take().into_iter().chain(batch.failure);
            all.failure = failures.min_by_key(|failure| failure.seed);
        })?;
        let passed = self.passed.load(Relaxed);
        ensure!(
            all.failure.is_some() || !search.has_repeated(2),
            "the generator printed the same input in all {passed} rounds; \
             have it use its seed, which is its argument and is in SEED"
        );
        Ok(all)
    }
}

impl Search<'_> {
    /// Tries the next seeds that no worker has taken. `None` once there are none to try.
    fn batch(&self, launcher: &mut Launcher) -> Result<Option<Findings>> {
        let first = self.next_seed.fetch_add(BATCH, Relaxed);
        if !self.wants(first) {
            return Ok(None);
        }
        let mut findings = Findings::default();
        let mut waiting = Vec::new().into_iter();
        for seed in (first..first + BATCH).take_while(|&seed| self.wants(seed)) {
            if waiting.len() == 0 {
                let end = self.end_seed.load(Relaxed).clamp(seed + 1, first + BATCH);
                let draw = Draw::Seeds { first: seed, count: end - seed };
                let _shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
                waiting = self.stress.oracle.rounds(launcher, draw, FULL_SIZE)?.into_iter();
            }
            let round = waiting.next().expect("an oracle gives at least one round");
            match self.try_round(launcher, seed, &round)? {
                Tried::Passed(time) => {
                    self.note_input(&round.input);
                    self.stress.passed.fetch_add(1, Relaxed);
                    findings.slowest = findings.slowest.max(Some(Timed { time, seed }));
                }
                Tried::Failed(failure) => findings.failure = Some(*failure),
            }
        }
        Ok(Some(findings))
    }

    fn wants(&self, seed: u64) -> bool {
        let options = &self.stress.options;
        let is_late = options.time.is_some_and(|time| self.start.elapsed() >= time);
        seed < self.end_seed.load(Relaxed)
            && (seed == options.first_seed || !is_late)
            && !self.has_repeated(MAX_REPEATS)
    }

    /// Neighbours compete for caches and memory, so a late round runs again alone.
    fn try_round(&self, launcher: &mut Launcher, seed: u64, round: &Round) -> Result<Tried> {
        let stress = self.stress;
        let shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        let mut tried = stress.judge(&stress.runner, launcher, seed, round)?;
        drop(shared);
        let is_late =
            matches!(&tried, Tried::Failed(it) if it.outcome.verdict == Verdict::TimeLimit);
        let _alone = is_late.then(|| self.machine.write().unwrap_or_else(PoisonError::into_inner));
        // Once a lower seed has failed, this one is not going to be shown.
        if is_late && seed < self.end_seed.load(Relaxed) {
            tried = stress.judge(&stress.exact_runner()?, launcher, seed, round)?;
        }
        if let Tried::Failed(_) = tried {
            self.end_seed.fetch_min(seed, Relaxed);
        }
        Ok(tried)
    }

    fn note_input(&self, input: &str) {
        if self.first_input.get_or_init(|| input.into()) != input {
            self.inputs_differ.store(true, Relaxed);
        }
    }

    /// Whether a generator command has printed one input, and no other, at least `times` times.
    fn has_repeated(&self, times: u64) -> bool {
        matches!(self.stress.oracle.generator, Generator::Command(_))
            && !self.inputs_differ.load(Relaxed)
            && self.stress.passed.load(Relaxed) >= times
    }
}
