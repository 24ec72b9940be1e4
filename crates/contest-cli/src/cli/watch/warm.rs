//! Builds ahead, while the user reads or writes, so that no first test is cold.

use super::job::{Job, Task};
use crate::cli::{Status, say};
use anyhow::Result;
use contest_base::progress;
use contest_engine::submission::warm;
use contest_workspace::Workspace;
use contest_workspace::names::Chosen;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

/// What a warm-up job builds.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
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
    manifest: Option<PathBuf>,
    /// `None` is the solution saved last.
    waiting: VecDeque<Option<PathBuf>>,
    wants_debug: bool,
    running: Option<Running>,
    progress: Option<progress::Guard>,
}

struct Running {
    need: Need,
    job: Job,
}

impl Warmer {
    pub fn new(manifest: Option<&Path>) -> Self {
        Self {
            manifest: manifest.map(Path::to_owned),
            waiting: [None].into(),
            wants_debug: false,
            running: None,
            progress: None,
        }
    }

    pub fn add(&mut self, sources: Vec<PathBuf>) {
        for source in sources {
            self.wants_debug = true;
            self.waiting.push_back(Some(source));
        }
    }

    /// While a test runs nothing is started, and only what that test may be waiting for goes on.
    pub fn step(&mut self, is_idle: bool) -> Result<()> {
        self.end_running(is_idle);
        if self.running.is_none() && is_idle {
            if let Some(source) = self.waiting.pop_front() {
                self.start(Need::Test, source)?;
            } else if self.wants_debug {
                self.start(Need::Debug, None)?;
            }
        }
        // A running test has the terminal's last line for its own progress.
        let is_shown = is_idle && matches!(self.running, Some(Running { need: Need::Test, .. }));
        if !is_shown {
            self.progress = None;
        } else if self.progress.is_none() {
            self.progress = Some(progress::begin("building ahead"));
        }
        Ok(())
    }

    /// Lets go of the running job if it has ended, or if something more urgent needs the cores.
    fn end_running(&mut self, is_idle: bool) {
        let Some(Running { need, job }) = &mut self.running else { return };
        let has_ended = job.poll().is_some();
        let is_last = self.waiting.is_empty();
        if has_ended && is_last {
            match need {
                Need::Test => say("ready"),
                Need::Debug => self.wants_debug = false,
            }
        }
        let is_in_the_way = *need == Need::Debug && !(is_idle && is_last);
        if has_ended || is_in_the_way {
            self.running = None;
        }
    }

    fn start(&mut self, need: Need, source: Option<PathBuf>) -> Result<()> {
        let job = Job::start(&Task::Warm { manifest: self.manifest.clone(), need, source })?;
        self.running = Some(Running { need, job });
        Ok(())
    }
}
