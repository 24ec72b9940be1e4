//! `contest list`.

use super::{Status, say, show};
use crate::report;
use anyhow::Result;
use contest_engine::archive::Listed;
use contest_workspace::names::Selection;
use std::path::Path;

const EXAMPLES: &str = "\
Examples:
  contest list
  contest list abc499
  contest list tree path    those with both words in their name, their title or a helper that they use";

/// Show the problems, with their titles, judges and last verdicts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct List {
    /// Show only the problems that have all of these in their name, their title or a helper that they use
    words: Vec<String>,
    /// Print them as one line of JSON
    #[arg(long)]
    json: bool,
}

impl List {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        let words: Vec<_> = self.words.join(" ").split_whitespace().map(String::from).collect();
        let (mut status, mut problems) = (Status::Passed, Vec::new());
        for problem in Selection::all(manifest)?.problems() {
            match problem {
                Ok(problem) => problems.push(Listed::of(&problem)),
                Err(error) => {
                    say(report::error(&error));
                    status = Status::Unable;
                }
            }
        }
        problems.retain(|problem| problem.matches(&words));
        problems.sort_by(|a, b| a.name.cmp(&b.name));
        if self.json {
            show(format!("{}\n", serde_json::json!({ "problems": problems })));
        } else if problems.is_empty() {
            say("no problem matches");
        } else {
            show(report::list::table(&problems));
        }
        Ok(status)
    }
}
