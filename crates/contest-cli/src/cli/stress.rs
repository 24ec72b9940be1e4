//! `contest stress`.

use super::{Status, say, show};
use crate::report::trial::warning;
use crate::report::{self, GOOD};
use anyhow::Result;
use contest_base::files;
use contest_base::progress;
use contest_base::units::{Bytes, count};
use contest_engine::stress::{self, Failure, Options};
use contest_engine::submission::Profile;
use contest_workspace::names::Chosen;
use contest_workspace::suite::write::{self, Stored};
use contest_workspace::{Problem, offered};
use std::io::IsTerminal;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

const EXAMPLES: &str = "\
Examples:
  contest stress                         the solution saved last, for 10 s
  contest stress abc240_g                with stress/abc240_g.rs
  contest stress abc240_g --time 5m --seed 100000
  contest stress a --gen 'python3 gen.py' --brute ./slow";

/// Find an input on which the solution fails, shrink it, and store it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Stress {
    /// [default: the solution saved last]
    #[arg(value_name = "NAME")]
    name: Option<String>,
    /// A generator in any language. It gets the seed as an argument, and in SIZE a hint from 1 to 100
    #[arg(long = "gen", value_name = "CMD")]
    generator: Option<String>,
    /// A slow solution in any language
    #[arg(long, value_name = "CMD")]
    brute: Option<String>,
    /// The first round's seed; each later round's is one more
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u64).range(..1 << 63))]
    seed: u64,
    /// Stop after this many rounds
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// Stop after this long [default: 10s, unless --rounds is given]
    #[arg(long, value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// Run cargo's build, with overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
    /// Run cargo's release build, and not the bundle
    #[arg(long)]
    local: bool,
}

impl Stress {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        let chosen = Chosen::find(manifest, self.name.as_deref())?;
        chosen.remark().into_iter().for_each(say);
        // The stress file is built first, and may use a crate that the solution has just named.
        let supplied = offered::supply(&chosen.problem(), chosen.problem().judge(None)?);
        supplied.notes.iter().for_each(|note| say(format!("note: {note}")));
        let problem = supplied.problem()?;
        let options = Options {
            generator: self.generator,
            brute: self.brute,
            first_seed: self.seed,
            rounds: self.rounds,
            time: self.time.or(self.rounds.is_none().then_some(DEFAULT_TIME)),
        };
        let profile = Profile::from_flags(self.local, self.debug);
        let stress = &stress::Stress::prepare(&problem, options, profile)?;
        introduce(stress, problem.name());

        let start = Instant::now();
        let (label, verb) = if stress.is_unchecked() {
            ("RAN".into(), "ran")
        } else {
            (format!("{GOOD}AC{GOOD:#}"), "passed")
        };
        let rounds = || stress.passed.load(Ordering::Relaxed) as usize;
        let tally = || format!("{} {verb}", count(rounds(), "round"));
        let findings = with_progress(tally, || stress.findings())?;
        if let Some(failure) = findings.failure {
            say(format!("seed {} fails; shrinking", failure.seed));
            store(&problem, &stress.shrink(failure)?)?;
            return Ok(Status::Failed);
        }
        let slowest = findings.slowest.map(|round| {
            format!("; the slowest took {} ms, on seed {}", round.time.as_millis(), round.seed)
        });
        let (name, slowest) = (problem.name(), slowest.unwrap_or_default());
        let seconds = start.elapsed().as_secs_f64();
        let pace = format!("in {seconds:.1} s ({:.0} a second)", rounds() as f64 / seconds);
        show(format!("{label} {name}: {} {pace}, from seed {}{slowest}\n", tally(), self.seed));
        Ok(Status::Passed)
    }
}

/// Says what the user should know before trusting the rounds.
fn introduce(stress: &stress::Stress, name: &str) {
    let built = stress.built();
    if !built.warnings.is_empty() {
        say(report::painted(&built.warnings));
    }
    built.notes.iter().for_each(|note| say(format!("note: {note}")));
    stress.unmet().iter().for_each(|constraint| say(format!("unmet: {constraint}")));
    if stress.is_unchecked() {
        say(warning(&format!(
            "under the rule `unchecked` only a crash or a limit fails a round; \
             `contest checker {name}` starts a checker"
        )));
    }
}

/// Shows the failure, and adds it to the problem's suite.
fn store(problem: &Problem, failure: &Failure) -> Result<()> {
    show(report::trial::failure(&failure.outcome));
    if !failure.unmet.is_empty() {
        say(warning(&format!("this input may be invalid; unmet: {}", failure.unmet.join("; "))));
    }
    let path = problem.suite_path()?;
    let _lock = files::lock_folder(problem.package().folder())?;
    let name = format!("stress-{}", failure.seed);
    let stored = match write::append(&path, &name, &failure.input, failure.answer.as_deref())? {
        Stored::Added(name) => format!("stored as {name}"),
        Stored::AlreadyThere(name) => format!("already stored as {name}"),
    };
    let [before, after] = [failure.first_size, failure.input.len()].map(|size| Bytes(size as u64));
    let (seed, path) = (failure.seed, files::shown(&path));
    show(format!("seed {seed}, shrunk from {before} to {after}; {stored} in {path}\n"));
    Ok(())
}

/// Keeps the terminal's progress line up to date, and elsewhere prints the line now and then.
fn with_progress<T>(line: impl Fn() -> String + Send, work: impl FnOnce() -> T) -> T {
    let is_terminal = std::io::stderr().is_terminal();
    let interval = Duration::from_millis(if is_terminal { 100 } else { 3000 });
    let _whole_search = progress::begin("searching");
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut _shown = None;
            while finished.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                if is_terminal {
                    _shown = Some(progress::begin(line()));
                } else {
                    say(line());
                }
            }
        });
        let result = work();
        drop(running);
        result
    })
}
