//! `contest test`.

use super::{Status, say, show, vet, watch};
use crate::report::trial::{Listing, skipped, warning};
use crate::report::{self, Detail, json};
use anyhow::{Result, anyhow};
use contest_base::Remark;
use contest_engine::submission::{self, Built, Profile};
use contest_engine::trial::{NothingToRun, Options, Plan, Trial};
use contest_workspace::Problem;
use contest_workspace::judge::Judge;
use contest_workspace::names::Selection;
use std::path::Path;

const EXAMPLES: &str = "\
Examples:
  contest test                    every problem
  contest test abc499             every problem of that contest
  contest test a -v               problem A of the newest contest, with all that it prints
  contest test abc240_g --watch
  contest test abc240_g --largest
  contest test p1791 --debug --case stuck";

/// Judge solutions on their stored cases, under the time, memory and stack limits
#[derive(clap::Args, Default)]
#[command(after_help = EXAMPLES)]
pub struct Test {
    /// [default: every problem]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Test again whenever a source or a suite is saved
    #[arg(long)]
    watch: bool,
    /// Run cargo's build, with overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
    /// Run cargo's release build, and not the bundle
    #[arg(long)]
    local: bool,
    /// Run generated inputs of the largest size, for time, memory and overflows
    #[arg(long, conflicts_with_all = ["json", "case", "debug", "local"])]
    largest: bool,
    /// Print the results as one line of JSON
    #[arg(long)]
    json: bool,
    /// Show every case, with its output and standard error
    #[arg(short, long)]
    verbose: bool,
    /// Run only the cases with this name
    #[arg(long, value_name = "CASE")]
    case: Vec<String>,
    /// The judge to build and run for [default: by the URL]
    #[arg(long)]
    judge: Option<String>,
    /// Cases to run at once [default: the number of cores]
    #[arg(short, long)]
    jobs: Option<usize>,
}

/// What came of one problem. Unless JSON was asked for, it has been printed already.
struct Tested {
    status: Status,
    entry: Option<json::Problem>,
}

/// Judges a built problem, and prints what `contest test NAME` would. An error is not printed.
pub(super) fn of_built(plan: Result<Plan>, judge: &Judge, built: &Built) -> Result<Trial> {
    Test::default().judge(built, judge, plan, Detail::Normal)
}

impl Test {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        if self.watch {
            return watch::repeat(manifest, &self.names);
        }
        let selection = Selection::find(manifest, &self.names);
        if let (true, Err(error)) = (self.json, &selection) {
            show(json::error(error) + "\n");
        }
        Ok(self.test_all(&selection?))
    }

    fn test_all(&self, selection: &Selection) -> Status {
        let detail = match (self.verbose, selection.count()) {
            (true, _) => Detail::EveryCase,
            (false, 1) => Detail::Normal,
            (false, _) => Detail::Summary,
        };
        // A problem that the user did not ask for by its own name may be passed over.
        let may_skip = selection.count() > self.names.len();
        let (mut status, mut entries) = (Status::Passed, Vec::new());
        for problem in selection.problems() {
            let tested = match problem {
                Ok(problem) if self.largest => self.test_largest(&problem),
                Ok(problem) => self.test(&problem, detail, may_skip),
                Err(error) => self.broken(None, &error),
            };
            status = status.max(tested.status);
            entries.extend(tested.entry);
        }
        if self.json {
            show(json::line(&entries) + "\n");
        }
        status
    }

    fn test(&self, problem: &Problem, detail: Detail, may_skip: bool) -> Tested {
        let name = problem.name();
        let options = Options {
            cases: self.case.clone(),
            jobs: self.jobs,
            is_verbose: self.verbose,
            ..Options::default()
        };
        let plan = Plan::new(problem, &options);
        let obstacle = plan.as_ref().err().and_then(|error| error.downcast_ref::<NothingToRun>());
        if let Some(obstacle) = obstacle.filter(|obstacle| may_skip && obstacle.lacks_interactor) {
            self.show(skipped(name, obstacle.reason));
            let entry = json::Problem::skipped(name, obstacle.reason);
            return Tested { status: Status::Passed, entry: Some(entry) };
        }
        // The build comes first, since compile errors are of use even without cases.
        let trial = problem.judge(self.judge.as_deref()).and_then(|judge| {
            let profile = Profile::from_flags(self.local, self.debug);
            self.judge(&submission::build(problem, judge, profile)?, judge, plan, detail)
        });
        match trial {
            Ok(trial) => Tested {
                status: if trial.failure().is_some() { Status::Failed } else { Status::Passed },
                entry: Some(json::Problem::judged(name, &trial)),
            },
            Err(error) => self.broken(Some(name), &error),
        }
    }

    fn test_largest(&self, problem: &Problem) -> Tested {
        let judge = problem.judge(self.judge.as_deref());
        match judge.and_then(|judge| vet::test_largest(problem, judge)) {
            Ok(status) => Tested { status, entry: None },
            Err(error) => self.broken(Some(problem.name()), &error),
        }
    }

    fn judge(
        &self,
        built: &Built,
        judge: &Judge,
        plan: Result<Plan>,
        detail: Detail,
    ) -> Result<Trial> {
        let compilers_warnings = Some(built.warnings.trim_end()).filter(|text| !text.is_empty());
        compilers_warnings.into_iter().for_each(|text| self.say(&report::painted(text)));
        let plan = plan?;

        let name = plan.name();
        let (mut listing, mut held) = (Listing::new(detail, plan.case_count()), String::new());
        let mut trial = plan.run(judge, built, &mut |case| match detail {
            Detail::Summary => held += &listing.case(case),
            _ => self.show(listing.case(case)),
        })?;
        for remark in &trial.remarks {
            if let Remark::Warning(text) = remark {
                self.say(&warning(text));
            }
        }
        trial.remarks.extend(compilers_warnings.map(|text| Remark::Warning(text.into())));
        trial.remarks.splice(..0, built.notes.iter().cloned().map(Remark::Note));
        self.show(listing.finish(name, &trial, &held));
        Ok(trial)
    }

    /// Without a `name`, it is a whole package that could not be read.
    fn broken(&self, name: Option<&str>, error: &anyhow::Error) -> Tested {
        let prefix = name.map(|name| format!("{name}: ")).unwrap_or_default();
        self.say(&report::error(&anyhow!("{prefix}{error:#}")));
        let entry = json::Problem::broken(name.unwrap_or_default(), error);
        Tested { status: Status::of(error), entry: Some(entry) }
    }

    fn show(&self, text: String) {
        if !self.json {
            show(text);
        }
    }

    fn say(&self, line: &str) {
        if !self.json {
            say(line);
        }
    }
}
