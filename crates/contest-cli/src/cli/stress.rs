//! `contest stress`.

use super::{Status, say, show};
use crate::files;
use crate::report::{self, GOOD};
use crate::stress::{self, Options};
use crate::suite::write::{self, Stored};
use crate::units::{Bytes, count};
use crate::workspace::Workspace;
use anyhow::Result;
use std::io::{IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

const EXAMPLES: &str = "\
Examples:
  contest stress abc240_g                with stress/abc240_g.rs, for 10 s
  contest stress abc240_g --time 5m --seed 100000
  contest stress a --gen 'python3 gen.py' --brute ./slow";

/// Find an input on which the solution differs from a slow one, shrink it, and store it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Stress {
    name: String,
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
    /// Turn on overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
}

impl Stress {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        let workspace = Workspace::load(manifest)?;
        let problem = workspace.problem(&self.name)?;
        let time = self.time.or(self.rounds.is_none().then_some(DEFAULT_TIME));
        let options = Options {
            generator: self.generator,
            brute: self.brute,
            first_seed: self.seed,
            rounds: self.rounds,
            time,
            is_checked: self.debug,
        };
        let stress = &stress::Stress::prepare(&problem, options)?;

        let start = Instant::now();
        let progress = || {
            let (passed, seconds) =
                (stress.passed.load(Ordering::Relaxed), start.elapsed().as_secs_f64());
            format!(
                "{} passed in {seconds:.1} s ({:.0} a second)",
                count(passed as usize, "round"),
                passed as f64 / seconds
            )
        };
        let Some(failure) = with_progress(progress, || stress.search())? else {
            show(format!(
                "{GOOD}AC{GOOD:#} {}: {}, from seed {}\n",
                problem.name(),
                progress(),
                self.seed
            ));
            return Ok(Status::Passed);
        };
        say(format!("seed {} fails; shrinking", failure.seed));
        let failure = stress.shrink(failure)?;
        show(report::failure(&failure.outcome));

        let path = problem.suite_path()?;
        let _lock = files::lock_folder(problem.package().folder())?;
        let stored = match write::append(
            &path,
            &format!("stress-{}", failure.seed),
            &failure.input,
            failure.answer.as_deref(),
        )? {
            Stored::Added(name) => format!("stored as {name}"),
            Stored::AlreadyThere(name) => format!("already stored as {name}"),
        };
        let [before, after] =
            [failure.first_size, failure.input.len()].map(|size| Bytes(size as u64));
        show(format!(
            "seed {}, shrunk from {before} to {after}; {stored} in {}\n",
            failure.seed,
            files::shown(&path)
        ));
        Ok(Status::Failed)
    }
}

/// Keeps one line up to date on a terminal, and elsewhere prints one now and then.
fn with_progress<T>(line: impl Fn() -> String + Send, work: impl FnOnce() -> T) -> T {
    let is_terminal = std::io::stderr().is_terminal();
    let (interval, start, end) = if is_terminal {
        (Duration::from_millis(100), "\r\x1b[K", "")
    } else {
        (Duration::from_secs(3), "", "\n")
    };
    let (running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while finished.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                write!(std::io::stderr(), "{start}{}{end}", line()).ok();
            }
            write!(std::io::stderr(), "{start}").ok();
        });
        let result = work();
        drop(running);
        result
    })
}
