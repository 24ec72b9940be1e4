//! `contest init`.

use super::{Status, show};
use anyhow::Result;
use contest_base::files;
use contest_import::init::{Outcome, ToDo, init, update};
use std::path::PathBuf;

const REPOSITORY: &str = env!("CARGO_PKG_REPOSITORY");

const EXAMPLES: &str = "\
Examples:
  contest init contests   then `cd contests` and `contest watch`
  contest init            here; what the folder has already is kept
  contest init --update   after installing a newer tool";

/// Make a workspace: a manifest, compete.toml, the helpers, LeetCode support and VS Code tasks
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Init {
    #[arg(default_value = ".", value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,
    /// Bring the helpers and LeetCode support up to date, keeping your edits
    #[arg(long)]
    update: bool,
}

impl Init {
    pub(super) fn run(self) -> Result<Status> {
        if self.update {
            return self.run_update();
        }
        let Outcome { made, kept, to_do } = init(&self.dir, REPOSITORY)?;
        if !made.is_empty() {
            show(format!("made in {}: {}\n", files::with_slashes(&self.dir), made.join(", ")));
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

    fn run_update(&self) -> Result<Status> {
        const MOST_NAMES: usize = 5;
        let done = update(&self.dir, REPOSITORY)?;
        let mut text = String::new();
        for (verb, names) in
            [("added", &done.added), ("replaced", &done.replaced), ("removed", &done.removed)]
        {
            match names.len() {
                0 => {}
                1..=MOST_NAMES => text += &format!("{verb} {}\n", names.join(", ")),
                many => text += &format!("{verb} {many} files\n"),
            }
        }
        for (heading, names) in [
            ("merged with your edits", &done.merged),
            (
                "could not merge, so yours is kept and the new version is beside it as FILE.new",
                &done.unmerged,
            ),
            ("left alone, since it is no copy of ours", &done.foreign),
        ] {
            if !names.is_empty() {
                text += &format!("{heading}:\n  {}\n", names.join("\n  "));
            }
        }
        show(if text.is_empty() { "already up to date\n".into() } else { text });
        Ok(Status::Passed)
    }
}
