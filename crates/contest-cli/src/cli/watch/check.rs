//! The job that judges a saved solution.

use super::job;
use crate::cli::{Status, say, show, test};
use crate::report;
use anyhow::Result;
use contest_base::{Remark, files};
use contest_engine::gate::{self, Cases, Decision, Observer, Options, Submission};
use contest_engine::submission::{self, Built, Profile};
use contest_engine::trial::{self, Plan, Trial};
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

    fn run_cases(&mut self, cases: Plan, judge: &Judge, built: &Built) -> Result<Trial> {
        test::of_built(Ok(cases), judge, built)
    }
}

pub fn serve(manifest: Option<&Path>, source: &Path) -> Result<Status> {
    show(format!("\n--- {}\n", files::shown(source)));
    let verdict = check(manifest, source).unwrap_or_else(|error| {
        say(report::error(&error));
        Verdict::Failed
    });
    job::send_verdict(verdict);
    Ok(Status::Passed)
}

fn check(manifest: Option<&Path>, source: &Path) -> Result<Verdict> {
    let chosen = Chosen::find(manifest, source.to_str())?;
    let problem = chosen.problem();
    let judge = problem.judge(None)?;
    let options = Options { is_thorough: true, ..Options::default() };
    let passed = match gate::check(&problem, judge, options, &mut LikeTest)? {
        Decision::Passed(passed) => passed,
        Decision::FailedCase(_) => return Ok(Verdict::Failed),
        // The verdicts are of use even so.
        Decision::NoBundle(cause) => {
            say(report::remark(&Remark::Note(format!(
                "this is cargo's build, not the bundle: {cause}"
            ))));
            let built = submission::build(&problem, judge, Profile::Local)?;
            let options =
                trial::Options { for_bundle: true, keeps_going: true, ..Default::default() };
            test::of_built(Plan::new(&problem, &options), judge, &built)?;
            return Ok(Verdict::Failed);
        }
    };
    if contest_import::is_untouched(&problem) {
        return Ok(Verdict::Template);
    }
    let only_compiled = match passed.cases {
        Cases::Passed(_) => None,
        Cases::NotRun(reason) => {
            if let Some(built) = passed.built.filter(|built| !built.warnings.is_empty()) {
                say(report::painted(built.warnings.trim_end()));
            }
            Some(reason.to_owned())
        }
    };
    Ok(Verdict::Passed { submission: passed.submission, only_compiled })
}
