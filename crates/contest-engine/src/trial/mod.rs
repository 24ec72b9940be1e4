//! Judges a built solution on its problem's suite, for `test`, `watch` and `bundle`.

mod explain;
mod first;
pub mod grid;
mod outputs;
mod scoring;
pub mod skeletons;
mod split;
mod tools;

use first::{Disagreement, First};
pub use scoring::Scores;
pub use tools::tool_files;

use crate::submission::Built;
use anyhow::{Result, bail};
use contest_base::Remark;
use contest_base::files;
use contest_runner::{Outcome, Param, Runner, Schedule, Setup, cores};
use contest_workspace::Problem;
use contest_workspace::judge::Judge;
use contest_workspace::suite::{Kind, SIZE_LIMIT, Suite};
use explain::Explainer;
use scoring::{Description, Scoring};

/// How many cases of a scored suite `bundle` runs, since each may take its whole time limit.
const SCORED_CASES_FOR_BUNDLE: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Names or patterns of the cases to run; without any, all of them.
    pub cases: Vec<String>,
    /// How many run at once; by default, one for each core.
    pub jobs: Option<usize>,
    /// What a scored run is stored under, besides its number.
    pub label: Option<String>,
    /// Keep what every case printed.
    pub is_verbose: bool,
    /// Stop at the first failure, since that is enough to refuse a bundle. Of a scored suite, run
    /// only a few cases and store nothing.
    pub for_bundle: bool,
    /// Go on after a failure, even for a bundle.
    pub keeps_going: bool,
}

pub enum Planned<'a> {
    Ready(Box<TrialPlan<'a>>),
    /// The suite is missing, or sound but of no use.
    NothingToRun {
        /// A clause for a status line, such as "the suite has no cases".
        reason: &'static str,
        /// The same for an error, with the file and what to do.
        message: String,
    },
}

/// How a solution did.
#[derive(Clone, Debug, Default)]
pub struct Trial {
    /// In the suite's order.
    pub cases: Vec<Outcome>,
    /// The suite's; those of the build are in [`Built`].
    pub remarks: Vec<Remark>,
    pub params: Vec<Param>,
    /// Whether a case ran under a time limit of our own making.
    pub lacks_time_limit: bool,
    pub scores: Option<Box<Scores>>,
    /// How many cases of a scored suite were left out for a bundle.
    pub left_out: usize,
}

impl Trial {
    pub fn failure(&self) -> Option<&Outcome> {
        self.cases.iter().find(|case| case.has_failed())
    }
}

/// The cases that are to be run, which are known before anything is built.
#[derive(Clone)]
pub struct TrialPlan<'a> {
    problem: Problem<'a>,
    options: &'a Options,
    suite: Suite,
    is_whole_suite: bool,
    left_out: usize,
    params: Vec<Param>,
    /// For a scored suite, the solution as it was before the build.
    source: String,
}

impl<'a> TrialPlan<'a> {
    /// Fails if there is nothing to run.
    pub fn new(problem: &Problem<'a>, options: &'a Options) -> Result<Self> {
        match Self::attempt(problem, options)? {
            Planned::Ready(plan) => Ok(*plan),
            Planned::NothingToRun { message, .. } => bail!(message),
        }
    }

    pub fn attempt(problem: &Problem<'a>, options: &'a Options) -> Result<Planned<'a>> {
        let (path, name) = (files::shown(&problem.suite_path()?), problem.name());
        let Some(suite) = Suite::of(problem)? else {
            let message = format!("there is no suite {path}; `contest case {name}` adds a case");
            return Ok(Planned::NothingToRun { reason: "there are no stored cases", message });
        };
        let Some(reason) = suite.why_not_runnable() else {
            return Ok(Planned::Ready(Box::new(Self::of_suite(problem, options, suite)?)));
        };
        let mut message = format!("{path}: {reason}, so nothing can pass");
        if suite.kind == Kind::Interactive {
            message += &format!("; `contest interactor {name}` starts one");
        }
        for remark in &suite.remarks {
            message += &format!("\n{}", remark.text());
        }
        Ok(Planned::NothingToRun { reason, message })
    }

    fn of_suite(problem: &Problem<'a>, options: &'a Options, mut suite: Suite) -> Result<Self> {
        let all = suite.cases.len();
        if !options.cases.is_empty() {
            suite.keep_cases(&options.cases)?;
        }
        let (is_whole_suite, cases) = (suite.cases.len() == all, &mut suite.cases);
        let mut left_out = 0;
        if options.for_bundle && suite.goal.is_some() {
            left_out = cases.len().saturating_sub(SCORED_CASES_FOR_BUNDLE);
            cases.truncate(SCORED_CASES_FOR_BUNDLE);
        }
        let source = match suite.goal {
            Some(_) => files::read_raw(&problem.target.src_path, SIZE_LIMIT)?,
            None => String::new(),
        };
        Ok(Self {
            problem: *problem,
            options,
            suite,
            is_whole_suite,
            left_out,
            params: Vec::new(),
            source,
        })
    }

    /// The same cases, with these variables for the solution.
    pub fn with_params(&self, params: &[Param]) -> Self {
        Self { params: params.to_vec(), ..self.clone() }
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
        let Self { problem, options, mut suite, is_whole_suite, left_out, params, source } = self;
        let mut setup = setup(&problem, &suite)?;
        (setup.is_verbose, setup.params) = (options.is_verbose, params.clone());
        let mut scoring = match suite.goal {
            Some(goal) if !options.for_bundle => Some(Scoring::begin(&problem, goal, &suite)?),
            _ => None,
        };
        setup.outputs = scoring.as_ref().map(|scoring| scoring.outputs.folder.clone());

        let jobs = options.jobs.unwrap_or_else(cores);
        let runner = Runner::new(built.program.clone(), problem.root(), &suite, judge, setup);
        // A score depends on speed, so there every case gets the judge's exact build.
        let is_exact = suite.goal.is_some();
        let first = if built.is_unoptimised() && !is_exact {
            first::judge(&problem, built, &runner, &suite.cases, jobs)
        } else {
            First::Undecided(None)
        };
        let (cases, first_failure) = match first {
            First::Passed(cases) => {
                cases.iter().for_each(settled);
                (cases, None)
            }
            First::Undecided(first_failure) => {
                let exact_program = if is_exact { built.exact()? } else { None };
                let runner =
                    &runner.with_program(exact_program.map_or_else(|| built.optimised(), Ok)?);
                let exact = || {
                    let program = if is_exact { None } else { built.exact()? };
                    Ok(program.map(|program| runner.with_program(program)))
                };
                let schedule = Schedule {
                    runner,
                    jobs,
                    fail_fast: options.for_bundle && !options.keeps_going,
                };
                let mut explainer = Explainer::new(problem, judge, &suite);
                let cases = schedule.judge(&suite.cases, exact, |index, outcome| {
                    if let Some(scoring) = &mut scoring {
                        scoring.rate(index, outcome)?;
                    }
                    explainer.explain(runner, built.is_bundle(), &suite.cases[index], outcome);
                    settled(outcome);
                    Ok(())
                })?;
                (cases, first_failure)
            }
        };
        if let Some((index, first)) = &first_failure {
            let disagreement = Disagreement {
                problem,
                judge,
                suite: &suite,
                built,
                case: &suite.cases[*index],
                first,
                decisive: cases.get(*index),
            };
            let warning = disagreement.warning()?;
            suite.remarks.extend(warning);
        }

        let label = options.label.as_deref();
        if label.is_some() && scoring.is_none() {
            let cause = "the label is not stored, since only a suite with `score` keeps its runs";
            suite.remarks.push(Remark::Warning(cause.into()));
        }
        let command = built.program.command.as_ref().map(|words| words.join(" "));
        let source = command.as_deref().unwrap_or(whole_source(&source, built));
        let description = Description { label, params: &params, source, is_whole_suite };
        let scores = scoring.map(|scoring| scoring.finish(&cases, description)).transpose()?;
        Ok(Trial {
            scores: scores.map(Box::new),
            lacks_time_limit: suite.cases.iter().any(|case| case.time_limit.is_none()),
            cases,
            remarks: suite.remarks,
            params,
            left_out,
        })
    }
}

/// The solution's text, or its bundle if it has modules in files of their own.
fn whole_source<'a>(solution: &'a str, built: &'a Built) -> &'a str {
    let declares_file = |line: &str| {
        line.trim_end().ends_with(';') && line.split_whitespace().take(2).any(|word| word == "mod")
    };
    match &built.submission {
        Some(bundle) if solution.lines().any(declares_file) => bundle,
        _ => solution,
    }
}

pub(crate) fn setup(problem: &Problem, suite: &Suite) -> Result<Setup> {
    let built_tools = tools::build(problem, suite)?;
    Ok(Setup { name: Some(problem.bin_name().into()), built_tools, ..Setup::default() })
}
