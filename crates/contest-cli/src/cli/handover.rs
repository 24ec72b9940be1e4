//! The steps that `bundle`, `watch` and `submit` share, on either side of the gate.

use super::say;
use crate::report;
use anyhow::{Context, Result, bail};
use contest_base::{Remark, SolutionFailed, files};
use contest_engine::archive;
use contest_engine::gate::{self, Cases, Decision, Observer, Options, Passed, Submission};
use contest_workspace::Problem;
use contest_workspace::judge::Judge;

/// Shows remarks, and of the cases only one that fails.
struct Brief;

impl Observer for Brief {
    fn remark(&mut self, remark: &Remark) {
        say(report::remark(remark));
    }
}

/// Asks the gate, and remembers the verdict for `contest list`.
pub fn check(
    problem: &Problem,
    judge: &Judge,
    options: Options,
    observer: &mut dyn Observer,
) -> Result<Decision> {
    let decision = gate::check(problem, judge, options, observer);
    match &decision {
        Ok(Decision::FailedCase(trial)) => archive::note_trial(problem, trial),
        Ok(Decision::Passed(passed)) => {
            if let Cases::Passed(trial) = &passed.cases {
                archive::note_trial(problem, trial);
            }
        }
        Ok(Decision::NoBundle(_)) => {}
        Err(error) => archive::note_error(problem, error),
    }
    decision
}

/// Takes a solution through the gate. Anything but a pass is an error.
pub fn pass_gate(problem: &Problem, judge: &Judge, options: Options) -> Result<Passed> {
    let trial = match check(problem, judge, options, &mut Brief)? {
        Decision::Passed(passed) => return Ok(*passed),
        Decision::NoBundle(cause) => bail!(cause),
        Decision::FailedCase(trial) => trial,
    };
    if let Some(case) = trial.failure() {
        say(report::trial::failure(case).trim_end());
    }
    let (name, suite) = (problem.name(), files::shown(&problem.suite_path()?));
    bail!(SolutionFailed(format!(
        "the bundle of {name} fails a case of {suite}\n\
         If its answer is right, `contest bundle {name} --no-test` skips the cases."
    )))
}

pub fn open_submit_page(submission: &Submission) -> Result<()> {
    let url = submission
        .url
        .as_ref()
        .with_context(|| format!("{} has no URL to open", submission.name))?;
    let page = contest_import::submit_page(&url.parse()?).to_string();
    say(format!("opening {page}"));
    contest_runner::system::spare_later_programs();
    let opened = match std::env::var("BROWSER") {
        Ok(browser) if !browser.is_empty() => open::with_detached(&page, browser),
        _ => open::that_detached(&page),
    };
    opened.context("cannot start a browser; BROWSER names one")
}
