//! Judges a built solution on its problem's suite, for `test`, `watch` and `bundle`.

mod scoring;
pub mod skeletons;
mod tools;

pub use scoring::Scores;
pub use tools::tool_files;

use crate::submission::Built;
use anyhow::{Context, Result, bail};
use contest_base::Remark;
use contest_base::files;
use contest_runner::{Outcome, Program, Runner, Schedule, Setup, cores};
use contest_workspace::Problem;
use contest_workspace::judge::Judge;
use contest_workspace::suite::{Kind, Suite};
use scoring::Scoring;
use std::fmt;

/// How many cases of a scored suite `bundle` runs, since each may take its whole time limit.
const SCORED_CASES_FOR_BUNDLE: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The names of the cases to run; without any, all of them.
    pub cases: Vec<String>,
    /// How many run at once; by default, one for each core.
    pub jobs: Option<usize>,
    /// Keep what every case printed.
    pub is_verbose: bool,
    /// Stop at the first failure, since that is enough to refuse a bundle. Of a scored suite, run
    /// only a few cases and store nothing.
    pub for_bundle: bool,
    /// Go on after a failure, even for a bundle.
    pub keeps_going: bool,
}

/// The error for a problem that has no case to run.
#[derive(Debug)]
pub struct NothingToRun {
    /// A clause for a status line, such as "the suite has no cases".
    pub reason: &'static str,
    pub lacks_interactor: bool,
    message: String,
}

impl fmt::Display for NothingToRun {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for NothingToRun {}

/// How a solution did.
#[derive(Clone, Debug, Default)]
pub struct Trial {
    /// In the suite's order.
    pub cases: Vec<Outcome>,
    /// The suite's; those of the build are in [`Built`].
    pub remarks: Vec<Remark>,
    pub scores: Option<Scores>,
    /// How many cases of a scored suite were left out for a bundle.
    pub left_out: usize,
}

impl Trial {
    pub fn failure(&self) -> Option<&Outcome> {
        self.cases.iter().find(|case| case.has_failed())
    }
}

/// The cases that are to be run, which are known before anything is built.
pub struct Plan<'a> {
    problem: Problem<'a>,
    options: &'a Options,
    suite: Suite,
    left_out: usize,
}

impl<'a> Plan<'a> {
    /// The error is a [`NothingToRun`] if the suite is sound but of no use.
    pub fn new(problem: &Problem<'a>, options: &'a Options) -> Result<Self> {
        let mut suite = runnable_suite(problem)?;
        for name in &options.cases {
            suite.case(name)?;
        }
        let cases = &mut suite.cases;
        cases.retain(|case| options.cases.is_empty() || options.cases.contains(&case.name));
        let mut left_out = 0;
        if options.for_bundle && suite.goal.is_some() {
            left_out = cases.len().saturating_sub(SCORED_CASES_FOR_BUNDLE);
            cases.truncate(SCORED_CASES_FOR_BUNDLE);
        }
        Ok(Self { problem: *problem, options, suite, left_out })
    }

    /// The problem's name.
    pub fn name(&self) -> &'a str {
        self.problem.name()
    }

    pub fn case_count(&self) -> usize {
        self.suite.cases.len()
    }

    /// `settled` gets each case as soon as its verdict is final.
    pub fn run(
        self,
        judge: &Judge,
        built: &Built,
        settled: &mut dyn FnMut(&Outcome),
    ) -> Result<Trial> {
        let Self { problem, options, suite, left_out } = self;
        let mut setup = Setup { is_verbose: options.is_verbose, ..setup(&problem, &suite)? };
        let goal = suite.goal.filter(|_| !options.for_bundle);
        let scoring = goal.map(|goal| Scoring::begin(goal, &suite)).transpose()?;
        let outputs = problem.scratch("outputs");
        if scoring.is_some() {
            std::fs::create_dir_all(&outputs)
                .with_context(|| format!("cannot make {}", files::shown(&outputs)))?;
            setup.outputs = Some(outputs.clone());
        }

        // A score depends on speed, so there every case gets the judge's exact build.
        let is_exact = suite.goal.is_some();
        let program = if is_exact { built.exact()? } else { None };
        let program = program.unwrap_or_else(|| built.program.clone());
        let runner = &Runner::new(program, problem.root(), &suite, judge, setup);
        let exact = || {
            let program = if is_exact { None } else { built.exact()? };
            Ok(program.map(|program| runner.with_program(program)))
        };
        let jobs = options.jobs.unwrap_or_else(cores);
        let schedule =
            Schedule { runner, jobs, fail_fast: options.for_bundle && !options.keeps_going };
        let cases = schedule.judge(&suite.cases, exact, |index, outcome| {
            outcome.standing =
                scoring.as_ref().map(|scoring| scoring.standing(index, outcome.score));
            settled(outcome);
        })?;

        let (is_whole, package) = (options.cases.is_empty(), problem.package().folder());
        let scores = scoring.map(|scoring| scoring.finish(&cases, is_whole, package, outputs));
        Ok(Trial { cases, remarks: suite.remarks, scores: scores.transpose()?, left_out })
    }
}

/// A runner for cases that are not in the suite, under the suite's rules.
pub fn runner(
    problem: &Problem,
    judge: &Judge,
    suite: &Suite,
    program: &Program,
) -> Result<Runner> {
    Ok(Runner::new(program.clone(), problem.root(), suite, judge, setup(problem, suite)?))
}

pub(crate) fn setup(problem: &Problem, suite: &Suite) -> Result<Setup> {
    let built_tools = tools::build(problem, suite)?;
    Ok(Setup { name: Some(problem.name().into()), built_tools, ..Setup::default() })
}

fn runnable_suite(problem: &Problem) -> Result<Suite> {
    let (path, name) = (files::shown(&problem.suite_path()?), problem.name());
    let Some(suite) = Suite::of(problem)? else {
        bail!(NothingToRun {
            reason: "there are no stored cases",
            lacks_interactor: false,
            message: format!("there is no suite {path}; `contest case {name}` adds a case"),
        });
    };
    let Some(reason) = suite.why_not_runnable() else { return Ok(suite) };
    let lacks_interactor = suite.kind == Kind::Interactive;
    let mut message = format!("{path}: {reason}, so nothing can pass");
    if lacks_interactor {
        message += &format!("; `contest interactor {name}` starts one");
    }
    for remark in &suite.remarks {
        message += &format!("\n{}", remark.text());
    }
    bail!(NothingToRun { reason, lacks_interactor, message })
}
