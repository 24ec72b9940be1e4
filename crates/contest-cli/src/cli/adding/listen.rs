//! `contest listen`, whose loop `contest watch` runs too.

use super::Editor;
use crate::cli::{Status, say};
use crate::report;
use anyhow::Result;
use contest_import::listen::{self, Event, Message};
use contest_import::{Added, OFFER_PATH, page};
use contest_workspace::locate_home;
use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

/// One of the ports that Competitive Companion posts to.
pub const LISTENER_PORT: u16 = 10043;

/// Add the problems and contests that Competitive Companion or the bookmarklet sends
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  contest listen      then click the extension's green plus, or the bookmark, on a problem or a contest"
)]
pub struct Listen {
    /// The port that the browser sends problems to
    #[arg(long, default_value_t = LISTENER_PORT)]
    port: u16,
    #[command(flatten)]
    editor: Editor,
}

impl Listen {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        let inbox = self.start(manifest)?;
        for event in &inbox.events {
            inbox.handle(event);
        }
        Ok(Status::Passed)
    }

    /// Opens the port, and says so.
    pub(in crate::cli) fn start(&self, manifest: Option<&Path>) -> Result<Inbox> {
        let home = locate_home(manifest)?;
        let (port, events) = listen::listen(self.port)?;
        say(format!(
            "listening on 127.0.0.1:{port} for Competitive Companion; Ctrl-C stops\n\
             The bookmarklet for AtCoder and Codeforces, which also writes `input!`: http://127.0.0.1:{port}{OFFER_PATH}"
        ));
        Ok(Inbox {
            home,
            events,
            editor: self.editor.clone(),
            port,
            has_named_bookmarklet: Cell::new(false),
        })
    }
}

/// Adds and announces the problems that arrive.
pub struct Inbox {
    home: PathBuf,
    events: Receiver<Event>,
    editor: Editor,
    port: u16,
    /// Whether a note has said what Competitive Companion leaves out.
    has_named_bookmarklet: Cell<bool>,
}

impl Inbox {
    /// Deals with one message if one is waiting, and returns the problems that it added.
    pub fn try_receive(&self) -> Option<Vec<Added>> {
        Some(self.handle(self.events.try_recv().ok()?))
    }

    fn handle(&self, event: Event) -> Vec<Added> {
        let (message, reply) = match event {
            Event::Message(message, reply) => (message, reply),
            Event::Refused(cause) => {
                say(format!("refused {cause}"));
                return Vec::new();
            }
        };
        let results = self.add_all(&message);
        reply.send(results.iter().all(Result::is_ok)).ok();
        let mut added = Vec::new();
        for result in results {
            match result {
                Ok(problem) => added.push(problem),
                Err(error) => say(report::error(&error)),
            }
        }
        self.editor.open_in_background(&added);
        added
    }

    fn add_all(&self, message: &Message) -> Vec<Result<Added>> {
        let problems = match message.problems() {
            Ok(problems) => problems,
            Err(error) => return vec![Err(error)],
        };
        let add = |problem| contest_import::import(&self.home, problem).map(super::announce);
        let results = problems.iter().map(add).collect();
        let lacks_statement = matches!(message, Message::Companion(_))
            && problems.iter().any(|problem| page::is_readable(&problem.url));
        if lacks_statement && !self.has_named_bookmarklet.get() {
            self.has_named_bookmarklet.set(true);
            say(format!(
                "note: Competitive Companion sends no statement. For `input!` and generated \
                 inputs, use the bookmarklet: http://127.0.0.1:{}{OFFER_PATH}",
                self.port
            ));
        }
        results
    }
}
