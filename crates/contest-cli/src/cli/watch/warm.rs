//! Builds ahead, while the user reads or writes, so that no first test is cold.

use super::job::Job;
use crate::cli::{Status, say};
use anyhow::Result;
use contest_base::progress;
use contest_engine::submission::warm;
use contest_workspace::Workspace;
use contest_workspace::names::Chosen;
use std::collections::VecDeque;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// What a warm-up job builds.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Need {
    /// All that `test` and `bundle` need.
    Test,
    /// The dependencies of `--debug`.
    Debug,
}

/// The job's side. Without a source it takes the solution saved last, as the best guess at the
/// contest's judge. A solution that does not compile yet is no reason to stop.
pub fn serve(need: Need, manifest: Option<&Path>, source: Option<&Path>) -> Result<Status> {
    match (Chosen::find(manifest, source.and_then(Path::to_str)), need) {
        (Ok(chosen), Need::Test) => warm::for_tests(&chosen.problem())?,
        (Ok(chosen), Need::Debug) => warm::for_debugging(&chosen.problem())?,
        (Err(_), _) => warm::for_first_problem(&Workspace::load(manifest)?)?,
    }
    Ok(Status::Passed)
}

/// Runs warm-up jobs one at a time.
pub struct Warmer {
    /// The command line of `watch`, to which a job's own flags are added.
    arguments: Vec<OsString>,
    /// `None` is the solution saved last.
    waiting: VecDeque<Option<PathBuf>>,
    wants_debug: bool,
    running: Option<(Need, Job)>,
    progress: Option<progress::Guard>,
}

impl Warmer {
    pub fn new(arguments: Vec<OsString>) -> Self {
        Self {
            arguments,
            waiting: [None].into(),
            wants_debug: false,
            running: None,
            progress: None,
        }
    }

    pub fn add(&mut self, sources: Vec<PathBuf>) {
        self.wants_debug |= !sources.is_empty();
        self.waiting.extend(sources.into_iter().map(Some));
    }

    /// While a test runs nothing is started, and only what that test may be waiting for goes on.
    pub fn step(&mut self, is_idle: bool) -> Result<()> {
        let may_debug = is_idle && self.waiting.is_empty();
        match self.running.take().map(|(need, mut job)| (job.has_ended(), need, job)) {
            Some((true, Need::Test, _)) if self.waiting.is_empty() => say("ready"),
            Some((true, Need::Debug, _)) => self.wants_debug &= !self.waiting.is_empty(),
            Some((false, need, job)) if need == Need::Test || may_debug => {
                self.running = Some((need, job));
            }
            _ => {}
        }
        if self.running.is_none() && is_idle {
            match self.waiting.pop_front() {
                Some(source) => self.start(Need::Test, source)?,
                None if self.wants_debug => self.start(Need::Debug, None)?,
                None => {}
            }
        }
        // A running test has the terminal's last line for its own progress.
        let is_shown = is_idle && matches!(self.running, Some((Need::Test, _)));
        let begin = || progress::begin("building ahead");
        self.progress = is_shown.then(|| self.progress.take().unwrap_or_else(begin));
        Ok(())
    }

    fn start(&mut self, need: Need, source: Option<PathBuf>) -> Result<()> {
        let mut arguments = self.arguments.clone();
        arguments.push(if need == Need::Test { "--warm=test" } else { "--warm=debug" }.into());
        arguments.extend(source.into_iter().flat_map(|path| ["--source".into(), path.into()]));
        self.running = Some((need, Job::start_silently(&arguments)?));
        Ok(())
    }
}
