//! Runs one job again whenever something that it depends on changes.

use super::inputs::{Change, Inputs};
use super::job::{Job, Report, Task};
use anyhow::Result;
use std::time::{Duration, Instant, SystemTime};

/// An editor may write a file in several steps, so a job starts once nothing has changed for this long.
const SETTLE: Duration = Duration::from_millis(20);

pub struct Rerun {
    task: Task,
    inputs: Inputs,
    state: State,
}

enum State {
    Due { at: Instant },
    Running { job: Job, since: SystemTime, has_manifest_changed: bool },
    Done,
}

pub enum Event {
    /// The running job, if there was one, has been cancelled, and another is due.
    Changed(Change),
    Reported(Report),
}

impl Rerun {
    /// The job starts at the first step.
    pub fn new(task: Task, inputs: Inputs) -> Self {
        Self { task, inputs, state: State::Due { at: Instant::now() } }
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.state, State::Done)
    }

    pub fn pause(&self) -> Duration {
        self.inputs.pause()
    }

    /// Looks at the files and at the job once. It does not wait.
    pub fn step(&mut self) -> Result<Option<Event>> {
        match (self.inputs.look(), &mut self.state) {
            (None, _) => {}
            // The job itself edits a manifest when it adds a crate, and then has that to tell.
            (Some(Change::Manifest), State::Running { has_manifest_changed, .. }) => {
                *has_manifest_changed = true;
            }
            (Some(change), _) => return Ok(Some(self.make_due(change))),
        }
        match &mut self.state {
            State::Due { at } if *at <= Instant::now() => self.start()?,
            State::Due { .. } | State::Done => {}
            State::Running { job, since, has_manifest_changed } => {
                let Some(report) = job.poll() else { return Ok(None) };
                // A result is stale if the user has meanwhile saved a manifest, or a module that only
                // this build has brought to light.
                let mut change = self.inputs.list(*since);
                if *has_manifest_changed && self.inputs.has_manifest_newer_than(*since) {
                    change = change.max(Some(Change::Manifest));
                }
                if let Some(change) = change {
                    return Ok(Some(self.make_due(change)));
                }
                if let Report::Ended(_) = report {
                    self.state = State::Done;
                }
                return Ok(Some(Event::Reported(report)));
            }
        }
        Ok(None)
    }

    fn start(&mut self) -> Result<()> {
        let since = SystemTime::now();
        // The job reads the files after this, so it sees whatever was saved before.
        self.inputs.list(since);
        self.state =
            State::Running { job: Job::start(&self.task)?, since, has_manifest_changed: false };
        Ok(())
    }

    fn make_due(&mut self, change: Change) -> Event {
        self.state = State::Due { at: Instant::now() + SETTLE };
        Event::Changed(change)
    }
}
