//! `contest stress`.

use super::{Status, say, show};
use crate::report::trial::warning;
use crate::report::{self, GOOD};
use anyhow::Result;
use contest_base::files;
use contest_base::progress;
use contest_base::units::{Bytes, count};
use contest_engine::stress::{self, Failure, Findings, Options};
use contest_engine::submission::Profile;
use contest_runner::Param;
use contest_statement::Validity;
use contest_workspace::names::Chosen;
use contest_workspace::suite::write::{self, Stored};
use contest_workspace::{Problem, offered};
use std::io::IsTerminal;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// A longer input is only written to a file.
const MOST_PRINTED_BYTES: usize = 64 << 10;

const EXAMPLES: &str = "\
Examples:
  contest stress                         the solution saved last, for 10 s
  contest stress abc240_g                with stress/abc240_g.rs
  contest stress abc240_g --time 5m --seed 100000
  contest stress a --gen 'python3 gen.py' --brute ./slow
  contest stress d --brute draft         against the last other version that passed
  contest stress d --solution ./theirs   another program, against your own";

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
    /// A slow solution: a Rust file, a command, or `draft` for an earlier version that passed
    #[arg(long, value_name = "PROGRAM")]
    brute: Option<String>,
    /// Try this Rust file or command in place of the solution, and store nothing
    #[arg(long, value_name = "PROGRAM", conflicts_with = "local")]
    solution: Option<String>,
    /// An environment variable for the solution
    #[arg(long, value_name = "K=V")]
    param: Vec<Param>,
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
            solution: self.solution.clone(),
            params: self.param,
            generator: self.generator,
            brute: self.brute,
            first_seed: self.seed,
            rounds: self.rounds,
            time: if self.rounds.is_some() { self.time } else { self.time.or(Some(DEFAULT_TIME)) },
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
            let failure = stress.shrink(failure)?;
            show(report::trial::failure(&failure.outcome));
            let fate = match &self.solution {
                Some(_) => hand_over(&problem, stress, &failure)?,
                None => store(&problem, stress, &failure)?,
            };
            let [before, after] =
                [failure.first_size, failure.input.len()].map(|it| Bytes(it as u64));
            show(format!("seed {}, shrunk from {before} to {after}; {fate}\n", failure.seed));
            return Ok(Status::Failed);
        }
        let slowest = findings.slowest.map(|round| {
            format!("; the slowest took {} ms, on seed {}", round.time.as_millis(), round.seed)
        });
        let slowest = slowest.unwrap_or_default();
        let name = match &self.solution {
            Some(solution) => format!("{} ({solution})", problem.name()),
            None => problem.name().into(),
        };
        if let (1.., Some(mishap)) = (findings.failed, &findings.first_mishap) {
            say(format!("note: an input was skipped, since {mishap}"));
        }
        let seconds = start.elapsed().as_secs_f64();
        let pace = format!("in {seconds:.1} s ({:.0} a second)", rounds() as f64 / seconds);
        show(format!(
            "{label} {name}: {} {pace}, from seed {}{slowest}; {}\n",
            tally(),
            self.seed,
            covered(&findings)
        ));
        Ok(Status::Passed)
    }
}

/// Says what the user should know before trusting the rounds.
fn introduce(stress: &stress::Stress, name: &str) {
    if let Some(built) = stress.built() {
        if !built.warnings.is_empty() {
            say(report::painted(&built.warnings));
        }
        built.notes.iter().for_each(|note| say(format!("note: {note}")));
    }
    if let Some(note) = stress.brute_note() {
        say(format!("note: {note}"));
    }
    stress.unmet().iter().for_each(|constraint| say(format!("unmet: {constraint}")));
    if stress.is_unchecked() {
        say(warning(&format!(
            "under the rule `unchecked` only a crash or a limit fails a round; \
             `contest checker {name}` starts a checker"
        )));
    }
}

/// How far the rounds went, and what was skipped.
fn covered(findings: &Findings) -> String {
    let mut text = format!("covered {}", findings.coverage);
    for (skipped, reason) in
        [(findings.too_slow, "was too slow for"), (findings.failed, "failed on")]
    {
        if skipped > 0 {
            text +=
                &format!("; skipped {} that the brute {reason}", count(skipped as usize, "input"));
        }
    }
    text
}

/// Adds the failure to the problem's suite, unless a right solution might fail it. Says what was done.
fn store(problem: &Problem, stress: &stress::Stress, failure: &Failure) -> Result<String> {
    if !stress.unmet().is_empty() {
        say(warning(&format!("this input may be invalid; unmet: {}", stress.unmet().join("; "))));
        let path = keep_input(problem, failure)?;
        return Ok(format!("not stored, since it may be invalid; the input is in {path}"));
    }
    if let Some(Validity::Breaks(rules)) = stress.validity(&failure.input) {
        say(warning(&format!("this input breaks the stored rules: {}", rules.join("; "))));
    }
    let path = problem.suite_path()?;
    let _lock = files::lock_folder(problem.package().folder())?;
    let name = format!("stress-{}", failure.seed);
    let stored = match write::append(&path, &name, &failure.input, failure.answer.as_deref())? {
        Stored::Added(name) => format!("stored as {name}"),
        Stored::AlreadyThere(name) => format!("already stored as {name}"),
    };
    Ok(format!("{stored} in {}", files::shown(&path)))
}

/// Prints the input on which another program fails, ready for a hack. Says whether it is valid.
fn hand_over(problem: &Problem, stress: &stress::Stress, failure: &Failure) -> Result<String> {
    if failure.input.len() <= MOST_PRINTED_BYTES {
        show(format!("the whole input:\n{}", files::with_last_newline(failure.input.clone())));
    }
    let validity = match (stress.validity(&failure.input), stress.unmet()) {
        (None, _) => "no rules are stored to check it against".into(),
        (Some(Validity::Misfit), _) => "it does not fit the stored format".into(),
        (Some(Validity::Breaks(rules)), _) => {
            format!("it breaks the stored rules: {}", rules.join("; "))
        }
        (Some(Validity::Valid), []) => "it obeys the stored rules".into(),
        (Some(Validity::Valid), unmet) => {
            format!("it obeys the stored rules, but may be invalid; unmet: {}", unmet.join("; "))
        }
    };
    Ok(format!("{validity}; not stored; the input is in {}", keep_input(problem, failure)?))
}

/// Writes the input outside the suite, and says where.
fn keep_input(problem: &Problem, failure: &Failure) -> Result<String> {
    let path = problem.scratch("stress").join("input.txt");
    files::write(&path, &failure.input)?;
    Ok(files::shown(&path))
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
