//! Tries one seed after another, on every core.

use super::oracle::{self, FULL_SIZE, OwnGenerator};
use super::tally::{Findings, Tally, Timed};
use super::tool::{Cause, Draw, Round, TIME_LIMIT};
use super::{Failure, Stress, Tried};
use anyhow::{Result, bail, ensure};
use contest_runner::launcher::Launcher;
use contest_runner::{cores, pool};
use contest_statement::{Explorer, Feedback};
use std::collections::VecDeque;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::time::{Duration, Instant};

/// Seeds of the user's own generator that a worker takes at a time.
const BATCH: u64 = 32;
/// A generator command that has printed one input this often is not going to print another.
const MAX_REPEATS: u64 = 200;
/// What the slow solution gets for a widened input, besides four times its quickest run.
const PATIENCE: Duration = Duration::from_secs(1);

/// What the workers share.
struct Search<'a> {
    stress: &'a Stress,
    start: Instant,
    next_seed: AtomicU64,
    /// No seed from this one on is tried. A failure lowers it.
    end_seed: AtomicU64,
    /// Workers read while they run anything, so whoever writes has the machine alone.
    machine: RwLock<()>,
    /// The `SIZE` for a generator command. A brute that is too slow lowers it.
    size: AtomicU32,
    tally: Mutex<Tally>,
}

impl Stress {
    /// Runs on every core until a limit is reached, or until no new input is left.
    pub fn findings(&self) -> Result<Findings> {
        let first = self.options.first_seed;
        let search = Search {
            stress: self,
            start: Instant::now(),
            next_seed: first.into(),
            end_seed: first.saturating_add(self.options.rounds.unwrap_or(u64::MAX)).into(),
            machine: RwLock::new(()),
            size: FULL_SIZE.into(),
            tally: Mutex::default(),
        };
        let constraints = self.oracle.generating_constraints();
        let explorer = constraints.map(|it| Mutex::new(Explorer::new(it, self.samples(), first)));
        let step = |launcher: &mut Launcher| {
            let goes_on = match (&self.oracle.generator, &explorer) {
                (Some(generator), _) => search.batch(launcher, generator),
                (None, Some(explorer)) => search.explore(launcher, explorer),
                (None, None) => unreachable!("an oracle has a source of inputs"),
            };
            goes_on.inspect_err(|_| search.end_seed.store(0, Relaxed))
        };
        pool::run(cores(), step, |()| {})?;

        let has_repeated = search.has_repeated(2);
        let Tally { mut findings, longest_input, .. } = std::mem::take(&mut *lock(&search.tally));
        if findings.failure.is_some() {
            return Ok(findings);
        }
        let passed = self.passed.load(Relaxed);
        ensure!(
            !has_repeated,
            "the generator printed the same input in all {passed} rounds; \
             have it use its seed, which is its argument and is in SEED"
        );
        match (passed, &findings.first_mishap) {
            (0, Some(mishap)) => bail!("the slow solution answered no input\n{mishap}"),
            (0, None) => {
                bail!("the constraints gave no valid input; write a `generate` of your own")
            }
            _ => {}
        }
        findings.coverage = match explorer {
            Some(explorer) => lock(&explorer).coverage(),
            None => format!("inputs of up to {}", contest_base::units::Bytes(longest_input as u64)),
        };
        Ok(findings)
    }
}

impl Search<'_> {
    /// Tries the next seeds that no worker has taken. `None` once there are none to try.
    fn batch(&self, launcher: &mut Launcher, generator: &OwnGenerator) -> Result<Option<()>> {
        let first = self.next_seed.fetch_add(BATCH, Relaxed);
        if !self.wants(first) {
            return Ok(None);
        }
        let oracle = &self.stress.oracle;
        let mut waiting = VecDeque::new();
        for seed in (first..first + BATCH).take_while(|&seed| self.wants(seed)) {
            let shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
            let size = self.size.load(Relaxed);
            match generator {
                OwnGenerator::File(file) if waiting.is_empty() => {
                    let end = self.end_seed.load(Relaxed).clamp(seed + 1, first + BATCH);
                    let draw = Draw::Seeds { first: seed, count: end - seed };
                    waiting.extend(oracle.file_rounds(launcher, file, draw)?);
                }
                OwnGenerator::File(_) => {}
                OwnGenerator::Command(command) => {
                    waiting.push_back(oracle::command_round(launcher, command, seed, size)?);
                }
            }
            let mut round = waiting.pop_front().expect("a generator gives at least one round");
            let answer_time = oracle.answer(launcher, &mut round, TIME_LIMIT)?;
            drop(shared);
            match self.try_round(launcher, seed, &round)? {
                Tried::Unanswered(mishap) => {
                    match mishap.cause {
                        Cause::Crash | Cause::Rejected => return Err(mishap.into()),
                        Cause::TooSlow => self.size.store(size.div_ceil(2), Relaxed),
                        Cause::Overflow => self.size.store(size - size / 10, Relaxed),
                    }
                    lock(&self.tally).skip(mishap);
                }
                Tried::Passed { time, .. } => {
                    self.pass(Timed { time, seed }, &round.input, answer_time)
                }
                Tried::Failed(failure) => self.fail(*failure),
            }
        }
        Ok(Some(()))
    }

    /// Tries the next input from the constraints. `None` once there is none to try.
    fn explore(&self, launcher: &mut Launcher, explorer: &Mutex<Explorer>) -> Result<Option<()>> {
        let shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        let Some(candidate) = lock(explorer).next_candidate() else { return Ok(None) };
        let seed = candidate.seed;
        if !self.wants(seed) {
            return Ok(None);
        }
        let mut round = Round { input: candidate.input.text.clone(), ..Round::default() };
        let quickest = lock(&self.tally).quickest_answer;
        let time_limit = quickest.map_or(TIME_LIMIT, |time| TIME_LIMIT.min(PATIENCE + 4 * time));
        let answer_time = self.stress.oracle.answer(launcher, &mut round, time_limit)?;
        drop(shared);

        let is_surely_valid = candidate.input.unmet.is_empty();
        let feedback = match self.try_round(launcher, seed, &round)? {
            Tried::Unanswered(mishap) => {
                let feedback = match mishap.cause {
                    // These are faults of the brute's, and not the limits of a slow method.
                    Cause::Rejected if is_surely_valid => return Err(mishap.into()),
                    Cause::Crash if is_surely_valid && candidate.is_small => {
                        return Err(mishap.into());
                    }
                    Cause::TooSlow => Feedback::TooSlow,
                    _ => Feedback::Failed,
                };
                lock(&self.tally).skip(mishap);
                feedback
            }
            // A build with checks says nothing of the time that a large input takes.
            Tried::Failed(failure)
                if failure.is_late() && self.stress.has_checks && !candidate.is_small =>
            {
                Feedback::TooSlow
            }
            Tried::Failed(failure) => {
                self.fail(*failure);
                return Ok(None);
            }
            Tried::Passed { time, cpu } => {
                self.pass(Timed { time, seed }, &round.input, answer_time);
                let answer = round.answer.as_ref().and_then(|answer| answer.as_deref().ok());
                Feedback::Answered { answer, time: answer_time + cpu }
            }
        };
        lock(explorer).record(&candidate, feedback);
        Ok(Some(()))
    }

    fn wants(&self, seed: u64) -> bool {
        let options = &self.stress.options;
        let is_late = options.time.is_some_and(|time| self.start.elapsed() >= time);
        seed < self.end_seed.load(Relaxed)
            && (seed == options.first_seed || !is_late)
            && !self.has_repeated(MAX_REPEATS)
            && !lock(&self.tally).is_hopeless()
    }

    /// Neighbours compete for caches and memory, so a late round runs again alone.
    fn try_round(&self, launcher: &mut Launcher, seed: u64, round: &Round) -> Result<Tried> {
        let stress = self.stress;
        let shared = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        let tried = stress.judge(&stress.runner, launcher, seed, round)?;
        drop(shared);
        if !matches!(&tried, Tried::Failed(failure) if failure.is_late()) {
            return Ok(tried);
        }
        let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
        // Once a lower seed has failed, this one is not going to be shown.
        if seed >= self.end_seed.load(Relaxed) {
            return Ok(tried);
        }
        stress.judge(&stress.exact_runner()?, launcher, seed, round)
    }

    fn pass(&self, timed: Timed, input: &str, answer_time: Duration) {
        self.stress.passed.fetch_add(1, Relaxed);
        lock(&self.tally).pass(timed, input, answer_time);
    }

    fn fail(&self, failure: Failure) {
        self.end_seed.fetch_min(failure.seed, Relaxed);
        lock(&self.tally).fail(failure);
    }

    /// Whether a generator command has printed one input, and no other, at least `times` times.
    fn has_repeated(&self, times: u64) -> bool {
        matches!(self.stress.oracle.generator, Some(OwnGenerator::Command(_)))
            && !lock(&self.tally).inputs_differ
            && self.stress.passed.load(Relaxed) >= times
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
