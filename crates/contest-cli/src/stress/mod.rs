//! Looks for an input on which a solution and a slow one disagree, and shrinks it.

mod oracle;
mod shrink;

use crate::run::launcher::Launcher;
use crate::run::{Outcome, Runner, Verdict, build, cores};
use crate::suite::{Case, Suite};
use crate::workspace::Problem;
use crate::{SolutionFailed, files};
use anyhow::{Result, bail};
use oracle::{FULL_SIZE, Oracle, Program, Round};
use shrink::Probe;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Seeds that a worker takes at a time.
const BATCH: u64 = 32;
const SHRINK_TIME: Duration = Duration::from_secs(15);
/// Seeds tried at each smaller `SIZE` of a generator command.
const SEEDS_PER_SIZE: u64 = 60;

pub struct Options {
    pub generator: Option<String>,
    pub brute: Option<String>,
    pub first_seed: u64,
    pub rounds: Option<u64>,
    pub time: Option<Duration>,
    pub is_checked: bool,
}

pub struct Failure {
    pub seed: u64,
    pub input: String,
    pub answer: Option<String>,
    pub outcome: Outcome,
    /// The size of the input before it was shrunk.
    pub first_size: usize,
    choices: Vec<u64>,
}

pub struct Stress {
    oracle: Oracle,
    runner: Runner,
    suite: Suite,
    options: Options,
    /// Rounds passed so far.
    pub passed: AtomicU64,
}

impl Stress {
    /// Builds what is needed. If that includes a stress file and there is none, writes a skeleton and fails.
    pub fn prepare(problem: &Problem, options: Options) -> Result<Self> {
        let suite =
            Suite::load(&problem.suite_path()?, problem.url().as_ref())?.unwrap_or_default();
        if suite.kind == crate::suite::Kind::Interactive && suite.interactor.is_none() {
            bail!(
                "{}: an interactive task needs an `interactor`",
                files::shown(&problem.suite_path()?)
            );
        }
        let file = problem.package().folder().join("stress").join(format!("{}.rs", problem.name()));
        let judges_alone = suite.interactor.is_some() || suite.matching.is_checker();
        let needs_file = options.generator.is_none()
            || options.brute.is_none() && (file.exists() || !judges_alone);
        if needs_file && files::create(&file, include_str!("skeleton.txt"))? {
            bail!(
                "{} was missing, so a skeleton is there now: fill in `generate` and `brute`, and run this again",
                files::shown(&file)
            );
        }
        let built = build::build(&[*problem], options.is_checked)?;
        let program = build::program(&built, problem).map_err(SolutionFailed)?;
        let harness =
            needs_file.then(|| oracle::build_harness(problem, &file, &built)).transpose()?;
        let pick = |command: &Option<String>| {
            command
                .clone()
                .map(Program::Command)
                .or_else(|| Some(Program::Harness(harness.as_ref()?.to_string_lossy().into())))
        };
        let generator = pick(&options.generator).expect("there is a stress file or a command");
        Ok(Self {
            oracle: Oracle {
                generator,
                brute: pick(&options.brute),
                folder: std::env::current_dir()?,
            },
            runner: Runner::new(&program, problem.root(), &suite, problem.judge(None)?),
            suite,
            options,
            passed: AtomicU64::new(0),
        })
    }

    /// Runs on every core until a limit is reached, and returns the failure with the lowest seed.
    pub fn search(&self) -> Result<Option<Failure>> {
        let (start, first) = (Instant::now(), self.options.first_seed);
        let next = AtomicU64::new(first);
        let end = AtomicU64::new(first.saturating_add(self.options.rounds.unwrap_or(u64::MAX)));
        let found = Mutex::new(Vec::new());
        let is_late = || self.options.time.is_some_and(|time| start.elapsed() >= time);
        let work = || -> Result<()> {
            let mut launcher = Launcher::start()?;
            let mut seeds = 0..0;
            loop {
                if seeds.is_empty() {
                    let start = next.fetch_add(BATCH, Relaxed);
                    seeds = start..start + BATCH;
                }
                let count = seeds.end.min(end.load(Relaxed)).saturating_sub(seeds.start);
                if count == 0 {
                    return Ok(());
                }
                for (round, seed) in self
                    .oracle
                    .rounds(&mut launcher, seeds.start, count, FULL_SIZE)?
                    .into_iter()
                    .zip(&mut seeds)
                {
                    if seed >= end.load(Relaxed) || seed > first && is_late() {
                        return Ok(());
                    }
                    let Some(failure) = self.check(&mut launcher, seed, round)? else {
                        self.passed.fetch_add(1, Relaxed);
                        continue;
                    };
                    end.fetch_min(seed, Relaxed);
                    found.lock().expect("a worker does not panic").push(failure);
                }
            }
        };
        std::thread::scope(|scope| {
            let workers: Vec<_> = (0..cores())
                .map(|_| scope.spawn(|| work().inspect_err(|_| end.store(0, Relaxed))))
                .collect();
            workers
                .into_iter()
                .try_for_each(|worker| worker.join().expect("a worker does not panic"))
        })?;
        Ok(found
            .into_inner()
            .expect("a worker does not panic")
            .into_iter()
            .min_by_key(|failure| failure.seed))
    }

    fn check(&self, launcher: &mut Launcher, seed: u64, round: Round) -> Result<Option<Failure>> {
        let Round { choices, input, answer } = round;
        let outcome = self.runner.judge(
            launcher,
            &Case::new(&format!("seed {seed}"), &input, answer.as_deref(), &self.suite),
        )?;
        Ok((outcome.verdict != Verdict::Accepted).then_some(Failure {
            seed,
            first_size: input.len(),
            input,
            answer,
            outcome,
            choices,
        }))
    }

    /// Looks for a smaller input with the same verdict. Every candidate comes from the generator.
    pub fn shrink(&self, mut best: Failure) -> Result<Failure> {
        let mut launcher = Launcher::start()?;
        let deadline = Instant::now() + SHRINK_TIME;
        let (verdict, first_size) = (best.outcome.verdict, best.first_size);
        let is_same = |failure: &Failure| failure.outcome.verdict == verdict;
        if let Program::Command(_) = self.oracle.generator {
            let candidates = [1, 2, 3, 5, 8, 13, 20, 35, 60, FULL_SIZE]
                .into_iter()
                .flat_map(|size| (0..SEEDS_PER_SIZE).map(move |offset| (size, offset)));
            let mut smallest_size = FULL_SIZE;
            for (size, offset) in candidates.take_while(|_| Instant::now() < deadline) {
                let seed = self.options.first_seed + offset;
                let rounds = if size <= smallest_size {
                    self.oracle.rounds(&mut launcher, seed, 1, size).unwrap_or_default()
                } else {
                    break;
                };
                for round in rounds
                    .into_iter()
                    .filter(|round| round.input.len() < best.input.len())
                    .collect::<Vec<_>>()
                {
                    if let Some(smaller) =
                        self.check(&mut launcher, best.seed, round)?.filter(is_same)
                    {
                        (best, smallest_size) = (smaller, size);
                    }
                }
            }
        } else {
            shrink::shrink(best.choices.clone(), deadline, |choices| {
                // Choices that the stress file cannot cope with make no input.
                let Ok(round) = self.oracle.replay(&mut launcher, choices) else {
                    return Ok(Probe { choices: choices.to_vec(), fails: false });
                };
                let choices = round.choices.clone();
                let failure = if shrink::is_simpler(&choices, &best.choices) {
                    self.check(&mut launcher, best.seed, round)?.filter(is_same)
                } else {
                    None
                };
                Ok(Probe { choices, fails: failure.map(|smaller| best = smaller).is_some() })
            })?;
        }
        Ok(Failure { first_size, ..best })
    }
}
