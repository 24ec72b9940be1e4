//! The job that judges a saved solution, and vets it if it passes.

use super::job::{self, Report};
use crate::cli::{Status, handover, say, show, test};
use crate::report;
use anyhow::Result;
use contest_base::{Remark, files};
use contest_engine::gate::{Cases, Decision, Observer, Options, Passed, Submission};
use contest_engine::submission::{self, Built, Profile};
use contest_engine::trial::{self, Trial, TrialPlan};
use contest_engine::{drafts, vet};
use contest_workspace::Problem;
use contest_workspace::judge::Judge;
use contest_workspace::names::Chosen;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// What the job tells `watch`, once it has printed the details.
#[derive(Serialize, Deserialize)]
pub enum Verdict {
    Passed {
        submission: Submission,
        /// Why no case was run, if none was.
        only_compiled: Option<String>,
    },
    /// It came through the gate, but nobody has begun to solve the problem.
    Template,
    Failed,
}

/// Prints what `contest test` would.
struct LikeTest;

impl Observer for LikeTest {
    fn remark(&mut self, remark: &Remark) {
        say(report::remark(remark));
    }

    fn run_cases(&mut self, cases: TrialPlan, judge: &Judge, built: &Built) -> Result<Trial> {
        test::of_built(Ok(cases), judge, built)
    }
}

pub fn serve(manifest: Option<&Path>, source: &Path) -> Result<Status> {
    show(format!("\n--- {}\n", files::shown(source)));
    if let Err(error) = check(manifest, source) {
        say(report::error(&error));
        job::report(Report::Verdict(Verdict::Failed));
    }
    Ok(Status::Passed)
}

/// Reports a verdict, unless it ends with an error.
fn check(manifest: Option<&Path>, source: &Path) -> Result<()> {
    let chosen = Chosen::find(manifest, source.to_str())?;
    let problem = chosen.problem();
    let judge = problem.judge(None)?;
    let text = files::read_raw(source, files::CONFIG_LIMIT)?;
    let options = Options { is_thorough: true, ..Options::default() };
    let verdict = match handover::check(&problem, judge, options, &mut LikeTest)? {
        Decision::Passed(_) if contest_import::is_untouched(&problem) => Verdict::Template,
        Decision::Passed(passed) => {
            report_pass(&problem, judge, *passed, &text);
            return Ok(());
        }
        Decision::FailedCase(_) => Verdict::Failed,
        Decision::NoBundle(obstacle) => {
            test_cargos_build(&problem, judge, &obstacle)?;
            Verdict::Failed
        }
    };
    job::report(Report::Verdict(verdict));
    Ok(())
}

/// The verdicts are of use even where nothing can be handed over.
fn test_cargos_build(problem: &Problem, judge: &Judge, obstacle: &str) -> Result<()> {
    say(report::remark(&Remark::Note(format!(
        "this is cargo's build, not the bundle: {obstacle}"
    ))));
    let built = submission::build(problem, judge, Profile::Local)?;
    let options = trial::Options { for_bundle: true, keeps_going: true, ..Default::default() };
    test::of_built(TrialPlan::new(problem, &options), judge, &built).map(drop)
}

/// The verdict goes first, so that copying never waits for the vetting.
fn report_pass(problem: &Problem, judge: &Judge, passed: Passed, text: &str) {
    let Passed { submission, built, cases } = passed;
    let built = built.expect("everything was checked");
    let mut only_compiled = None;
    if let Cases::NotRun(reason) = cases {
        only_compiled = Some(reason.to_owned());
        if !built.warnings.is_empty() {
            say(report::painted(built.warnings.trim_end()));
        }
    }
    if only_compiled.is_none()
        && let Err(error) = drafts::keep(problem, text)
    {
        say(report::remark(&Remark::Warning(format!("this draft is not kept: {error:#}"))));
    }
    job::report(Report::Verdict(Verdict::Passed { submission, only_compiled }));

    match vet::run(problem, judge, &built, vet::Scope::Everything) {
        Ok(vetted) => {
            show(report::vet::brief(problem.name(), &vetted));
            if vetted.finding.is_some() {
                job::report(Report::Finding);
            }
        }
        Err(error) => say(format!("not vetted: {error:#}")),
    }
}
