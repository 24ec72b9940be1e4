//! `contest init`.

use super::{Status, show};
use anyhow::Result;
use contest_import::init::{Outcome, ToDo, init};
use std::path::PathBuf;

const REPOSITORY: &str = env!("CARGO_PKG_REPOSITORY");

const EXAMPLES: &str = "\
Examples:
  contest init contests   then `cd contests` and `contest watch`
  contest init            here; what the folder has already is kept";

/// Make a workspace: a manifest, compete.toml, the helpers, LeetCode support and VS Code tasks
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Init {
    #[arg(default_value = ".", value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,
}

impl Init {
    pub(super) fn run(self) -> Result<Status> {
        let Outcome { made, kept, to_do } = init(&self.dir, REPOSITORY)?;
        if !made.is_empty() {
            show(format!("made in {}: {}\n", self.dir.display(), made.join(", ")));
        }
        if !kept.is_empty() {
            show(format!("kept as it was: {}\n", kept.join(", ")));
        }
        show(match to_do {
            Some(ToDo { place, lines }) => {
                format!("to use what is in crates/, add to {place}:\n  {}\n", lines.join("\n  "))
            }
            None => {
                "next, run `contest watch` there, and click Competitive Companion's green plus\n"
                    .into()
            }
        });
        Ok(Status::Passed)
    }
}
