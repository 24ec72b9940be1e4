//! What `watch` does with a verdict: it copies, or says what the clipboard still holds.

use crate::cli::{clipboard, say, terminal};
use crate::report::{self, BAD, GOOD};
use contest_engine::gate::Submission;

pub struct Hand {
    /// Whether `--copy` was given.
    copies: bool,
    /// Whether `--practice` was given.
    pub is_practice: bool,
    /// What we last put on the clipboard.
    held: Option<Submission>,
    /// What the solution saved last was when it last passed. That is the one that is vetted.
    last_pass: Option<Submission>,
}

impl Hand {
    pub fn new(copies: bool, is_practice: bool) -> Self {
        Self { copies, is_practice, held: None, last_pass: None }
    }

    /// For a save that has passed. `only_compiled` is why no case was run, if none was.
    pub fn copy(&mut self, submission: Submission, only_compiled: Option<String>) {
        let mut line = summary(&submission, only_compiled);
        if !self.copies {
            return say(line);
        }
        match submission.code_to_send(self.is_practice).and_then(clipboard::copy) {
            Ok(route) => {
                line += &format!("; {route}");
                say(line);
                self.held = Some(submission);
            }
            Err(error) => {
                say(report::error(&error));
                self.refuse(None);
            }
        }
    }

    /// For a pass that has no right to the clipboard.
    pub fn pass_over(&self, submission: &Submission, only_compiled: Option<String>, reason: &str) {
        let line = summary(submission, only_compiled);
        if self.holds(submission) {
            say(format!("{line}; as copied before"));
        } else {
            say(line);
            self.refuse(Some(reason));
        }
    }

    /// The clipboard still holds an earlier bundle, which would be easy to paste by mistake.
    pub fn refuse(&self, reason: Option<&str>) {
        if !self.copies {
            return;
        }
        let mut line = format!("{BAD}not copied{BAD:#}");
        if let Some(reason) = reason {
            line += &format!(", as {reason}");
        }
        match &self.held {
            Some(held) => {
                line += &format!("; the clipboard still holds {} as it last passed", held.name)
            }
            None => line += "; the clipboard holds no solution from this watch",
        }
        say(line);
    }

    pub fn note_pass(&mut self, submission: &Submission) {
        self.last_pass = Some(submission.clone());
    }

    /// For a finding in the last pass, which the user may be pasting at this moment.
    pub fn sound_alarm(&self) {
        if self.last_pass.as_ref().is_some_and(|vetted| self.holds(vetted)) {
            say(format!("{BAD}the clipboard holds this very program; do not paste it{BAD:#}"));
        }
        terminal::ring_bell();
    }

    fn holds(&self, submission: &Submission) -> bool {
        self.held.as_ref().is_some_and(|held| held.code() == submission.code())
    }
}

fn summary(submission: &Submission, only_compiled: Option<String>) -> String {
    let mut line =
        format!("{GOOD}{}{GOOD:#} {}", submission.name, report::judge_and_size(submission));
    if let Some(compiler) = &submission.compiled_with {
        line += &format!("; {compiler}");
    }
    if let Some(reason) = only_compiled {
        line += &format!("; {BAD}only compiled{BAD:#}, as {reason}");
    }
    line
}
