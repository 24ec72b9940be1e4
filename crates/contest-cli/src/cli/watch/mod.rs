//! `contest watch`, and the loop of `contest test --watch`.
//!
//! This process only looks at files and starts [`job`]s, which do the building and judging.

pub mod job;
mod rerun;
mod retest;
mod saves;
mod solutions;
mod warm;

use super::adding::Listen;
use super::{Status, say};
use anyhow::Result;
use contest_import::Added;
use contest_workspace::names::Selection;
use rerun::{Event, Rerun};
use saves::Stamp;
use solutions::Solutions;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use warm::{Need, Warmer};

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
    #[command(flatten)]
    listen: Listen,
    /// For a job: the solution to test, or with --warm to build ahead for.
    #[arg(long, hide = true)]
    source: Option<PathBuf>,
    #[arg(long, hide = true)]
    warm: Option<Need>,
}

impl Watch {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        match (self.warm, &self.source) {
            (Some(need), source) => warm::serve(need, manifest, source.as_deref()),
            (None, Some(source)) => Ok(retest::retest(manifest, source, self.copy)),
            (None, None) => self.watch(manifest),
        }
    }

    fn watch(&self, manifest: Option<&Path>) -> Result<Status> {
        let mut solutions = Solutions::read(manifest)?;
        let arrivals = self.receive(manifest);
        let then = if self.copy { ", and copied if it passes" } else { "" };
        say(format!("each solution that you save is tested{then}"));
        let mut warmer = Warmer::new(own_arguments());
        let mut current: Option<(PathBuf, Rerun)> = None;
        loop {
            let mut has_arrivals = false;
            for (source, stamp) in arrivals.try_iter() {
                solutions.note_received(source, stamp);
                has_arrivals = true;
            }
            let news = solutions.look(has_arrivals);
            warmer.add(news.added);
            // The current solution's own saves are seen by its `Rerun`.
            let is_another =
                |source: &PathBuf| current.as_ref().is_none_or(|(now, _)| now != source);
            if let Some(source) = news.saved.filter(is_another) {
                let mut arguments = own_arguments();
                arguments.extend(["--source".into(), source.clone().into()]);
                let names = [source.to_string_lossy().into_owned()];
                current = Some((source, Rerun::new(arguments, move || inputs(manifest, &names))));
            }
            let mut pause = solutions.pause();
            if let Some((_, rerun)) = &mut current {
                rerun.step()?;
                pause = pause.max(rerun.pause());
            }
            warmer.step(current.as_ref().is_none_or(|(_, rerun)| rerun.is_idle()))?;
            std::thread::sleep(pause);
        }
    }

    /// Adds problems in the background, and sends each source as it was written. A port that is
    /// taken, as by an editor's own listener, is no reason not to test.
    fn receive(&self, manifest: Option<&Path>) -> Receiver<(PathBuf, Option<Stamp>)> {
        let (sender, arrivals) = mpsc::channel();
        match self.listen.start(manifest) {
            Err(error) => say(format!("warning: no problems will be received: {error:#}")),
            Ok(inbox) => drop(std::thread::spawn(move || {
                for Added { source, .. } in inbox.flatten() {
                    let stamp = Stamp::of(&source);
                    sender.send((source, stamp)).ok();
                }
            })),
        }
        arrivals
    }
}

/// Runs our own command line without its `--watch`, and again after each save.
pub(super) fn repeat(manifest: Option<&Path>, names: &[String]) -> Result<Status> {
    Selection::find(manifest, names)?;
    let mut arguments = own_arguments();
    arguments.retain(|argument| argument != "--watch");
    let mut rerun = Rerun::new(arguments, || inputs(manifest, names));
    loop {
        if rerun.step()? == Event::Finished {
            say("watching for changes; Ctrl-C stops");
        }
        std::thread::sleep(rerun.pause());
    }
}

fn own_arguments() -> Vec<OsString> {
    std::env::args_os().skip(1).collect()
}

/// What the verdicts of these problems depend on; nothing, if they cannot be found.
fn inputs(manifest: Option<&Path>, names: &[String]) -> Vec<PathBuf> {
    let Ok(selection) = Selection::find(manifest, names) else { return Vec::new() };
    selection.problems().flatten().flat_map(|problem| saves::inputs(&problem)).collect()
}
