//! The log that `CONTEST_LOG=1` turns on: each child process with its time, and each cache hit or miss.
//!
//! It is the one thing that any crate may print. Its lines go to standard error.

use std::fmt::Arguments;
use std::io::{self, Write};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::time::Instant;

static IS_ON: LazyLock<bool> = LazyLock::new(|| {
    std::env::var_os("CONTEST_LOG").is_some_and(|value| !value.is_empty() && value != "0")
});

pub fn line(text: Arguments) {
    if *IS_ON {
        // In one write, so that the lines of threads and of copies of the tool do not mix.
        io::stderr().write_all(format!("log: {text}\n").as_bytes()).ok();
    }
}

/// Notes whether a cache had a usable entry for `what`.
pub fn lookup(is_hit: bool, what: Arguments) {
    line(format_args!("cache {}: {what}", if is_hit { "hit" } else { "miss" }));
}

/// Notes a child process, and the time from now until the result is dropped.
pub fn child(command: &Command) -> Timer {
    // Variables are left out, since they may hold secrets.
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let words: Vec<_> = words.map(|word| word.to_string_lossy()).collect();
    child_called(words.join(" "))
}

/// Like [`child`], for a process that another one starts for us.
pub fn child_called(command_line: String) -> Timer {
    Timer { command_line, started: Instant::now() }
}

/// [`Command::output`], with a line in the log.
pub fn output(command: &mut Command) -> io::Result<Output> {
    let _timer = child(command);
    command.output()
}

#[must_use]
pub struct Timer {
    command_line: String,
    started: Instant,
}

impl Drop for Timer {
    fn drop(&mut self) {
        line(format_args!("ran {} ms: {}", self.started.elapsed().as_millis(), self.command_line));
    }
}
