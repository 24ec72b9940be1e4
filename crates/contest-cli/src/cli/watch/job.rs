//! Work that can be cancelled at any moment: another copy of `contest`, tied to us by two pipes.
//!
//! The job reads its [`Task`] from one, and writes [`Message`]s to the other. It prints nothing
//! itself, and one that judges a save copies nothing, so a cancelled job changes neither the screen nor
//! the clipboard.
//!
//! When its input closes, because we cancel it or because we have ended in any way, the job kills
//! itself with the compilers that it started. Launchers then clean up as they always do.

use super::{check, warm};
use crate::cli::{Status, say, show, terminal};
use anyhow::{Context, Result};
use contest_base::{log, progress};
use contest_runner::system;
use serde::{Deserialize, Serialize};
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, TryRecvError};

/// The only argument of a copy of `contest` that is a job.
pub const ARGUMENT: &str = "--serve-as-job";

#[derive(Serialize, Deserialize)]
pub enum Task {
    /// Takes a solution through the gate.
    Check { manifest: Option<PathBuf>, source: PathBuf },
    /// Builds ahead, for the solution saved last if none is given.
    Warm { manifest: Option<PathBuf>, need: warm::Need, source: Option<PathBuf> },
    /// An ordinary command line.
    Command(Vec<std::ffi::OsString>),
}

/// One line of JSON, from the job to us.
#[derive(Serialize, Deserialize)]
enum Message {
    Printed(terminal::Printed),
    Report(Report),
}

/// What a job has to tell, besides what it prints.
#[derive(Serialize, Deserialize)]
pub enum Report {
    Verdict(check::Verdict),
    /// Vetting has found a fault in the program that passed.
    Finding,
    #[serde(skip)]
    Ended(ExitStatus),
}

/// Dropping it cancels it.
pub struct Job {
    child: Child,
    messages: Receiver<Message>,
    is_silent: bool,
    progress: Option<progress::Guard>,
    _timer: log::Timer,
}

impl Job {
    /// The calling thread is unparked whenever there is something to [`poll`](Self::poll).
    pub fn start(task: &Task) -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped());
        system::detach(&mut command);
        let line = serde_json::to_string(task)?;
        let mut child = command.spawn().context("cannot start another copy of contest")?;
        // If the job cannot read this, it has ended, which `poll` reports.
        writeln!(child.stdin.as_mut().context("the job has no input")?, "{line}").ok();

        let output = BufReader::new(child.stdout.take().context("the job has no output")?);
        let (sender, messages) = mpsc::channel();
        let caller = std::thread::current();
        std::thread::spawn(move || {
            for line in output.lines().map_while(Result::ok) {
                // A job that is killed may leave half a line.
                if let Ok(message) = serde_json::from_str(&line) {
                    sender.send(message).ok();
                    caller.unpark();
                }
            }
            drop(sender);
            caller.unpark();
        });
        let is_silent = matches!(task, Task::Warm { .. });
        Ok(Self {
            child,
            messages,
            is_silent,
            progress: None,
            _timer: log::child_called(format!("a job for {line}")),
        })
    }

    /// Prints what the job has said, up to its next report. It does not wait.
    pub fn poll(&mut self) -> Option<Report> {
        loop {
            match self.messages.try_recv() {
                Ok(Message::Printed(_)) if self.is_silent => {}
                Ok(Message::Printed(terminal::Printed::Line(line))) => say(line),
                Ok(Message::Printed(terminal::Printed::Output(text))) => show(text),
                Ok(Message::Printed(terminal::Printed::Progress(words))) => {
                    match (&mut self.progress, words) {
                        (Some(guard), Some(words)) => guard.reword(words),
                        (guard, words) => *guard = words.map(progress::begin),
                    }
                }
                Ok(Message::Report(report)) => return Some(report),
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => {
                    return self.child.try_wait().ok()?.map(Report::Ended);
                }
            }
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        // Waiting closes its input first.
        self.child.wait().ok();
    }
}

/// The job's side.
pub fn serve() -> Result<Status> {
    system::start_own_group()?;
    let mut line = String::new();
    std::io::stdin().read_line(&mut line)?;
    std::thread::spawn(end_with_parent);
    terminal::redirect(|printed| send(&Message::Printed(printed)));
    match serde_json::from_str(&line)? {
        Task::Check { manifest, source } => check::serve(manifest.as_deref(), &source),
        Task::Warm { manifest, need, source } => {
            warm::serve(need, manifest.as_deref(), source.as_deref())
        }
        Task::Command(arguments) => crate::cli::run_command(arguments),
    }
}

pub fn report(report: Report) {
    send(&Message::Report(report));
}

fn send(message: &Message) {
    if let Ok(line) = serde_json::to_string(message) {
        writeln!(std::io::stdout(), "{line}").ok();
    }
}

fn end_with_parent() {
    std::io::copy(&mut std::io::stdin(), &mut std::io::sink()).ok();
    system::end_own_group();
    std::process::exit(Status::Unable as i32);
}
