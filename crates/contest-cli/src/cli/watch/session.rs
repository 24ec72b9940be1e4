//! The loop of `watch`: which solution is judged next, and what may change the clipboard.
//!
//! - The solution saved last is the *current* one. It is judged at once, and again whenever anything
//!   that it depends on changes.
//! - Every save gets a verdict. One whose run was cancelled by the save of another solution, or that
//!   was saved together with another, is judged after the current one, and is not copied.
//! - Only a save may change the clipboard, and each save does so once at most. That can be later, as
//!   when the solution passes only after its suite was mended.

use super::check::Verdict;
use super::hand::Hand;
use super::inputs::{Change, Inputs};
use super::job::{Job, Report, Task};
use super::keys::{self, Key};
use super::rerun::{Event, Rerun};
use super::solutions::Solutions;
use super::warm::Warmer;
use crate::cli::adding::Inbox;
use crate::cli::say;
use crate::report;
use anyhow::{Result, anyhow};
use contest_base::files;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;

pub struct Session {
    manifest: Option<PathBuf>,
    solutions: Solutions,
    inbox: Option<Inbox>,
    warmer: Warmer,
    hand: Hand,
    current: Option<Current>,
    /// Earlier saves that have had no verdict yet.
    overtaken: VecDeque<PathBuf>,
    /// The job for the first of those.
    catching_up: Option<Job>,
    submitting: Option<Job>,
}

struct Current {
    source: PathBuf,
    rerun: Rerun,
    has_verdict: bool,
    has_passed: bool,
    /// True from a save until that save has been copied.
    may_copy: bool,
}

impl Session {
    pub fn new(
        manifest: Option<&Path>,
        solutions: Solutions,
        inbox: Option<Inbox>,
        hand: Hand,
    ) -> Self {
        Self {
            manifest: manifest.map(Path::to_owned),
            solutions,
            inbox,
            warmer: Warmer::new(manifest),
            hand,
            current: None,
            overtaken: VecDeque::new(),
            catching_up: None,
            submitting: None,
        }
    }

    /// Only an error ends it.
    pub fn run(mut self) -> Result<std::convert::Infallible> {
        let keys = keys::follow();
        loop {
            for source in self.solutions.look() {
                self.make_current(source);
            }
            self.step_current()?;
            self.receive()?;
            self.catch_up()?;
            if self.submitting.as_mut().and_then(Job::poll).is_some() {
                self.submitting = None;
            }
            for Key::Submit in keys.try_iter() {
                self.submit()?;
            }

            self.warmer.add(self.solutions.take_added());
            let current = self.current.as_ref().map(|current| &current.rerun);
            self.warmer.step(current.is_none_or(Rerun::is_idle) && self.overtaken.is_empty())?;
            let pause = self.solutions.pause().max(current.map(Rerun::pause).unwrap_or_default());
            std::thread::park_timeout(pause);
        }
    }

    /// Adds the problems that the browser has sent. What that writes is no save.
    fn receive(&mut self) -> Result<()> {
        let Some(added) = self.inbox.as_ref().and_then(Inbox::try_receive) else { return Ok(()) };
        let written = added.iter().filter(|added| added.wrote_source);
        self.solutions.note_written(written.map(|added| added.source.clone()));
        if let Some(current) = &mut self.current
            && added.iter().any(|added| added.source == current.source)
        {
            // A save that is still being judged keeps its right to be copied.
            let may_copy = current.may_copy && !current.has_verdict;
            self.step_current()?;
            self.current.iter_mut().for_each(|current| current.may_copy = may_copy);
        }
        Ok(())
    }

    /// Runs `contest submit`, which takes the solution through the gate once more.
    fn submit(&mut self) -> Result<()> {
        match &self.current {
            _ if self.submitting.is_some() => say("a submission is on its way already"),
            None => say("nothing has passed yet"),
            // The user would not know whether this problem or an earlier one is being sent.
            Some(current) if !current.has_passed => {
                say(format!(
                    "not submitted: the last save of {} has not passed",
                    files::shown(&current.source)
                ));
            }
            Some(current) => {
                let mut arguments =
                    vec!["contest".into(), "submit".into(), current.source.clone().into()];
                if self.hand.is_practice {
                    arguments.push("--practice".into());
                }
                self.submitting = Some(Job::start(&Task::Command(arguments))?);
            }
        }
        Ok(())
    }

    fn make_current(&mut self, source: PathBuf) {
        // The current solution's own saves are seen by its `Rerun`.
        if self.current.as_ref().is_some_and(|current| current.source == source) {
            return;
        }
        self.catching_up = None;
        self.overtaken.retain(|other| *other != source);
        if let Some(previous) = self.current.take()
            && !previous.has_verdict
        {
            self.overtaken.push_back(previous.source);
        }
        let inputs = Inputs::new(self.manifest.as_deref(), vec![source.display().to_string()]);
        let rerun = Rerun::new(self.task_for(&source), inputs);
        self.current =
            Some(Current { source, rerun, has_verdict: false, has_passed: false, may_copy: true });
    }

    fn task_for(&self, source: &Path) -> Task {
        Task::Check { manifest: self.manifest.clone(), source: source.to_owned() }
    }

    fn step_current(&mut self) -> Result<()> {
        let Some(current) = &mut self.current else { return Ok(()) };
        while let Some(event) = current.rerun.step()? {
            match event {
                Event::Changed(change) => {
                    self.catching_up = None;
                    current.has_verdict = false;
                    current.has_passed = false;
                    current.may_copy |= change == Change::Code;
                }
                Event::Reported(Report::Verdict(Verdict::Passed { submission, only_compiled })) => {
                    current.has_verdict = true;
                    current.has_passed = true;
                    self.hand.note_pass(&submission);
                    if current.may_copy {
                        current.may_copy = false;
                        self.hand.copy(submission, only_compiled);
                    } else {
                        self.hand.pass_over(&submission, only_compiled, "nothing was saved");
                    }
                }
                Event::Reported(Report::Verdict(Verdict::Template)) => {
                    current.has_verdict = true;
                    current.may_copy = false;
                    self.hand.refuse(Some("it is still the template"));
                }
                Event::Reported(Report::Verdict(Verdict::Failed)) => {
                    current.has_verdict = true;
                    self.hand.refuse(None);
                }
                Event::Reported(Report::Finding) => self.hand.sound_alarm(),
                Event::Reported(Report::Ended(status)) => {
                    if !current.has_verdict {
                        current.has_verdict = true;
                        report_killed(&current.source, status);
                        self.hand.refuse(None);
                    }
                }
            }
        }
        Ok(())
    }

    /// Judges the overtaken saves one by one, once the current one has its verdict.
    fn catch_up(&mut self) -> Result<()> {
        let Some(source) = self.overtaken.front() else { return Ok(()) };
        if self.current.as_ref().is_some_and(|current| !current.has_verdict) {
            return Ok(());
        }
        let Some(job) = &mut self.catching_up else {
            self.catching_up = Some(Job::start(&self.task_for(source))?);
            return Ok(());
        };
        match job.poll() {
            None => return Ok(()),
            Some(Report::Verdict(Verdict::Passed { submission, only_compiled })) => {
                self.hand.pass_over(&submission, only_compiled, "another solution was saved later");
            }
            Some(Report::Verdict(_) | Report::Finding) => self.hand.refuse(None),
            Some(Report::Ended(status)) => {
                report_killed(source, status);
                self.hand.refuse(None);
            }
        }
        self.catching_up = None;
        self.overtaken.pop_front();
        Ok(())
    }
}

fn report_killed(source: &Path, status: ExitStatus) {
    let source = files::shown(source);
    say(report::error(&anyhow!(
        "the test of {source} ended without a verdict ({status}); save it again"
    )));
}
