//! Printing, and the line that shows a long build's progress on a terminal.

use contest_base::progress;
use contest_runner::system;
use serde::{Deserialize, Serialize};
use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

/// Work that is done sooner than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(800);
const REDRAW_EVERY: Duration = Duration::from_millis(100);
/// A line that wrapped could not be erased.
const MAX_COLUMNS: usize = 64;
const ERASE_LINE: &str = "\r\x1b[K";

/// Whether the progress line is on the screen. It is also the lock on printing.
static IS_DRAWN: Mutex<bool> = Mutex::new(false);

/// Where all that would be printed goes instead, in a job of `watch`.
static REDIRECTED: OnceLock<fn(Printed)> = OnceLock::new();

#[derive(Serialize, Deserialize)]
pub enum Printed {
    /// See [`say`].
    Line(String),
    /// See [`show`].
    Output(String),
    /// What the tool is busy with, if anything.
    Progress(Option<String>),
}

/// A line on standard error.
pub fn say(line: impl Display) {
    if let Some(send) = REDIRECTED.get() {
        return send(Printed::Line(line.to_string()));
    }
    let _screen = clear();
    writeln!(anstream::stderr(), "{line}").ok();
}

/// Text on standard output. A reader that has left, as `head` does, changes no verdict.
pub fn show(text: impl Display) {
    if let Some(send) = REDIRECTED.get() {
        return send(Printed::Output(text.to_string()));
    }
    let _screen = clear();
    write!(anstream::stdout(), "{text}").ok();
}

pub fn ring_bell() {
    write!(std::io::stderr(), "\x07").ok();
}

/// From now on, nothing is printed, and `send` gets it instead.
pub fn redirect(send: fn(Printed)) {
    REDIRECTED.get_or_init(|| send);
}

/// Takes the progress line away, and keeps it away while the result lives.
pub fn clear() -> MutexGuard<'static, bool> {
    let mut is_drawn = IS_DRAWN.lock().unwrap_or_else(PoisonError::into_inner);
    if std::mem::take(&mut *is_drawn) {
        write!(std::io::stderr(), "{ERASE_LINE}").ok();
    }
    is_drawn
}

/// From now on, shows what the tool is busy with whenever that takes long.
pub fn follow_progress() {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    if !std::io::stderr().is_terminal() || is_dumb || !system::enable_escapes() {
        return;
    }
    std::thread::spawn(|| {
        loop {
            std::thread::sleep(REDRAW_EVERY);
            if let Some(send) = REDIRECTED.get() {
                send(Printed::Progress(progress::current().map(|activity| activity.words)));
                continue;
            }
            let mut is_drawn = clear();
            if let Some(activity) = progress::current()
                && activity.since.elapsed() > PATIENCE
            {
                let seconds = activity.since.elapsed().as_secs();
                write!(std::io::stderr(), "{:.MAX_COLUMNS$}... {seconds} s", activity.words).ok();
                *is_drawn = true;
            }
        }
    });
}
