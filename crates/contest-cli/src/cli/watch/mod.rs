//! `contest watch`, and the loop of `contest test --watch`.
//!
//! This process looks at files, starts [`job`]s, which do the building and judging, and acts on their
//! results. [`session`] has the rules.

mod check;
mod hand;
mod inputs;
pub mod job;
mod keys;
mod rerun;
mod saves;
mod session;
mod solutions;
mod warm;

use super::adding::Listen;
use super::{Status, say};
use crate::report;
use anyhow::Result;
use contest_engine::gate::Breach;
use contest_workspace::Workspace;
use contest_workspace::names::Selection;
use hand::Hand;
use inputs::Inputs;
use job::{Report, Task};
use rerun::{Event, Rerun};
use session::Session;
use solutions::Solutions;
use std::path::Path;

const EXAMPLES: &str = "\
Examples:
  contest watch --copy                    then click, write, save and paste
  contest watch --copy --editor 'code -r'";

/// Receive problems from the browser, and test each solution as it is saved
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Watch {
    /// Put each bundle that passes on the clipboard
    #[arg(long)]
    copy: bool,
    /// No contest is running, so model-written code needs no URL
    #[arg(long)]
    practice: bool,
    #[command(flatten)]
    listen: Listen,
}

impl Watch {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        let solutions = Solutions::read(manifest)?;
        // A port that is taken, as by an editor's own listener, is no reason not to test.
        let inbox = match self.listen.start(manifest) {
            Ok(inbox) => Some(inbox),
            Err(error) => {
                say(format!("warning: no problems will be received: {error:#}"));
                None
            }
        };
        if !self.practice {
            warn_of_rules(manifest, &solutions);
        }
        let then = if self.copy { ", and copied if it passes" } else { "" };
        say(format!(
            "each solution that you save is tested{then}; type s and Enter to submit the last pass"
        ));
        match Session::new(manifest, solutions, inbox, Hand::new(self.copy, self.practice)).run()? {}
    }
}

/// Says now what would keep a solution from being handed over once the clock runs.
fn warn_of_rules(manifest: Option<&Path>, solutions: &Solutions) {
    // At the top of a cargo-compete repository, the newest package stands for the next one.
    let Ok(workspace) = Workspace::load(solutions.newest_manifest().or(manifest)) else { return };
    if let Some(Breach { summary, remedy }) = Breach::ahead(&workspace) {
        say(report::trial::warning(&summary));
        say(format!("A solution that uses such code will not be copied or submitted.\n{remedy}"));
    }
}

/// Runs our own command line without its `--watch`, and again after each save.
pub(super) fn repeat(manifest: Option<&Path>, names: &[String]) -> Result<Status> {
    Selection::find(manifest, names)?;
    let arguments = std::env::args_os().filter(|argument| argument != "--watch").collect();
    let mut rerun = Rerun::new(Task::Command(arguments), Inputs::new(manifest, names.to_vec()));
    loop {
        if let Some(Event::Reported(Report::Ended(_))) = rerun.step()? {
            say("watching for changes; Ctrl-C stops");
        }
        std::thread::park_timeout(rerun.pause());
    }
}
