//! Opens new solutions in the user's editor.

use crate::cli::say;
use contest_import::Added;
use contest_runner::command_line;
use std::process::{Command, Stdio};

#[derive(Clone, clap::Args)]
pub struct Editor {
    /// Open each new solution with this command, such as `code -r`
    #[arg(long = "editor", value_name = "CMD", env = "CONTEST_EDITOR")]
    line: Option<String>,
}

impl Editor {
    /// Gives the editor the terminal, and waits for it.
    pub fn open(&self, added: &[Added]) {
        if let Some(command) = self.command(added) {
            run(command);
        }
    }

    /// Leaves the terminal to us, so the editor needs a window of its own.
    pub fn open_in_background(&self, added: &[Added]) {
        if let Some(mut command) = self.command(added) {
            command.stdin(Stdio::null()).stdout(Stdio::null());
            std::thread::spawn(|| run(command));
        }
    }

    /// `None` if there is no editor, or nothing new to open.
    fn command(&self, added: &[Added]) -> Option<Command> {
        let line = self.line.as_deref().filter(|line| !line.trim().is_empty())?;
        let new = added.iter().filter(|added| added.wrote_source);
        let paths: Vec<_> = new.filter_map(|added| added.source.to_str()).collect();
        if paths.is_empty() {
            return None;
        }
        contest_runner::command(&command_line(line, &paths), &std::env::current_dir().ok()?).ok()
    }
}

/// The problem has been added, so a failure here is only worth a note.
fn run(mut command: Command) {
    let program = command.get_program().display().to_string();
    let _timer = contest_base::log::child(&command);
    match command.status() {
        Ok(status) if status.success() => {}
        Ok(status) => say(format!("note: the editor failed ({status})")),
        Err(error) => say(format!("note: cannot run the editor `{program}`: {error}")),
    }
}
