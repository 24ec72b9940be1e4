//! `contest repair`.

use super::{Status, say, show};
use crate::report;
use anyhow::Result;
use contest_base::files;
use contest_import::repair;
use contest_workspace::locate_home;
use std::path::Path;

/// Mend Cargo.toml's lists of problems, after a git conflict or after solutions were moved or deleted
#[derive(clap::Args)]
#[command(after_help = "It goes by the URL on each solution's first line, and deletes no file.")]
pub struct Repair {}

impl Repair {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        let (mut status, mut has_changed) = (Status::Passed, false);
        for path in repair::manifests(&locate_home(manifest)?) {
            match repair::repair(&path) {
                Ok(changes) => {
                    for change in changes {
                        has_changed = true;
                        show(format!("{}: {change}\n", files::shown(&path)));
                    }
                }
                Err(error) => {
                    say(report::error(&error));
                    status = Status::Unable;
                }
            }
        }
        if status == Status::Passed && !has_changed {
            show("nothing to repair\n");
        }
        Ok(status)
    }
}
