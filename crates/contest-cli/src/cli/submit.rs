//! `contest submit`.

use super::adding::LISTENER_PORT;
use super::{Status, clipboard, handover, say};
use crate::report::{self, GOOD};
use anyhow::{Context, Result, bail, ensure};
use contest_base::SolutionFailed;
use contest_engine::gate::{Options, Passed, Submission};
use contest_engine::{submission, vet};
use contest_import::OFFER_PATH;
use contest_import::submit::offer::Offer;
use contest_import::submit::{Route, Snapshot, cph};
use contest_workspace::judge::Judge;
use contest_workspace::names::Chosen;
use contest_workspace::{Problem, Url};
use std::path::Path;
use std::time::SystemTime;

const EXAMPLES: &str = "\
Examples:
  contest submit             the solution saved last
  contest submit c --force   despite what vet has found

Codeforces and CSES need the browser extension cph-submit, and AtCoder the userscript that
`contest watch` offers. Without those, the solution is copied and the submit page opened.";

/// Check a solution, and hand it to the judge's page in your browser
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Submit {
    /// [default: the solution saved last]
    #[arg(value_name = "NAME")]
    name: Option<String>,
    /// The port that the browser asks at [default: 27121 for cph-submit, 10043 for the userscript]
    #[arg(long)]
    port: Option<u16>,
    /// Submit even though vet has a finding. A failed case still stops it
    #[arg(long)]
    force: bool,
    /// No contest is running, so model-written code needs no URL
    #[arg(long)]
    practice: bool,
}

/// A solution that has passed every check.
struct Parcel<'a> {
    submission: &'a Submission,
    code: &'a str,
    language: Option<u32>,
    sources: Snapshot,
}

impl Submit {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        let chosen = Chosen::find(manifest, self.name.as_deref())?;
        chosen.remark().into_iter().for_each(say);
        let problem = chosen.problem();
        let url =
            problem.url().with_context(|| format!("{} has no URL to submit to", problem.name()))?;
        let judge = problem.judge(None)?;

        // Only bundling tells which modules there are, so those that are new are added afterwards.
        let mut sources = Snapshot::default();
        sources.add(vec![problem.target.src_path.clone()]);
        sources.add(submission::files_read(&problem));
        let passed = handover::pass_gate(&problem, judge, Options::default())?;
        sources.add(submission::files_read(&problem));
        let code = passed.submission.code_to_send(self.practice)?;
        say(report::handover(&passed));
        self.vet(&problem, judge, &passed)?;

        let parcel =
            Parcel { submission: &passed.submission, code, language: judge.language_id, sources };
        parcel.check_is_current()?;
        match Route::of(&url) {
            Route::Cph { url } => parcel.through_cph(&url, self.port.unwrap_or(cph::PORT))?,
            Route::Userscript { task } => {
                parcel.through_userscript(task, self.port.unwrap_or(LISTENER_PORT))?
            }
            Route::Paste => parcel.for_pasting("there is no other way to this judge")?,
        }
        Ok(Status::Passed)
    }

    /// Goes by the last vetting of this very program, and vets it now if there was none.
    fn vet(&self, problem: &Problem, judge: &Judge, passed: &Passed) -> Result<()> {
        let name = problem.name();
        let finding = match (vet::recall(problem, passed.submission.code()), &passed.built) {
            (Some(remembered), _) => remembered.finding,
            (None, Some(built)) if !self.force => {
                match vet::run(problem, judge, built, vet::Scope::Everything) {
                    Ok(vetted) => {
                        say(report::vet::brief(name, &vetted).trim_end());
                        vetted.finding.map(|finding| finding.fault.headline())
                    }
                    Err(error) => {
                        say(format!("not vetted: {error:#}"));
                        None
                    }
                }
            }
            (None, _) => None,
        };
        let Some(finding) = finding else { return Ok(()) };
        let found = format!("vet has found a fault in this very program: {finding}");
        if !self.force {
            bail!(SolutionFailed(format!(
                "{found}\n`contest vet {name}` shows it, and `contest submit {name} --force` submits it anyway."
            )));
        }
        say(report::trial::warning(&found));
        Ok(())
    }
}

impl Parcel<'_> {
    fn check_is_current(&self) -> Result<()> {
        let name = &self.submission.name;
        ensure!(
            self.sources.is_current(),
            "{name} has been saved since it was checked; submit it again"
        );
        Ok(())
    }

    fn through_cph(&self, url: &Url, port: u16) -> Result<()> {
        let name = &self.submission.name;
        let Some(language) = self.language else {
            return self.for_pasting("judges.toml gives this judge no `language-id`");
        };
        let solution =
            cph::Solution { name, url, code: self.code, language, sources: self.sources.clone() };
        let Ok(waiting) = cph::offer(solution, port) else {
            return self.for_pasting(&format!(
                "port {port} is taken, most likely by cph in VS Code; turn that off to submit from here"
            ));
        };
        say(format!("waiting on port {} for the cph-submit extension", waiting.port));
        if !waiting.wait() {
            return self.for_pasting(
                "nothing fetched it. To submit without pasting, add the extension cph-submit to your browser, and leave that open",
            );
        }
        say(format!(
            "{GOOD}handed {name} to cph-submit{GOOD:#}, which presses Submit; the verdict is in your browser"
        ));
        Ok(())
    }

    fn through_userscript(&self, task: String, port: u16) -> Result<()> {
        let offer = Offer {
            task,
            code: self.code.to_owned(),
            language: self.language,
            sources: self.sources.clone(),
            made: SystemTime::now(),
        };
        offer.put_up(port)?;
        if let Err(error) = handover::open_submit_page(self.submission) {
            say(report::trial::warning(&format!("{error:#}")));
        }
        if !offer.wait()? {
            return self.copy(&format!(
                "nothing fetched it. To have the page filled in, run `contest watch` and install the userscript from http://127.0.0.1:{port}{OFFER_PATH}"
            ));
        }
        let name = &self.submission.name;
        say(format!("{GOOD}the submit page has {name}{GOOD:#}; press Submit there"));
        Ok(())
    }

    fn for_pasting(&self, reason: &str) -> Result<()> {
        self.copy(reason)?;
        handover::open_submit_page(self.submission)
    }

    fn copy(&self, reason: &str) -> Result<()> {
        self.check_is_current()?;
        say(format!("not submitted yet: {reason}"));
        let route = clipboard::copy(self.code)?;
        say(format!("{GOOD}paste {}{GOOD:#} into the page; it was {route}", self.submission.name));
        Ok(())
    }
}
