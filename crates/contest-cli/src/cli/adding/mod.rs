//! The commands that add problems.

mod editor;
mod listen;
mod new;

pub(super) use listen::{Inbox, LISTENER_PORT, Listen};

use super::{Status, say, show};
use crate::report;
use anyhow::Result;
use contest_import::Added;
use editor::Editor;
use std::path::Path;

#[derive(clap::Subcommand)]
pub enum Command {
    New(new::New),
    Listen(Listen),
}

impl Command {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        match self {
            Self::New(command) => command.run(manifest),
            Self::Listen(command) => command.run(manifest),
        }
    }
}

fn announce(added: Added) -> Added {
    show(report::added(&added) + "\n");
    for note in &added.notes {
        say(report::remark(note));
    }
    added
}
