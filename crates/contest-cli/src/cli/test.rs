//! `contest test`.

use super::printer::{Json, Printer, Text};
use super::{Status, show, vet, watch};
use crate::report::grid::Progress;
use crate::report::json;
use anyhow::{Result, ensure};
use contest_base::progress;
use contest_engine::archive;
use contest_engine::history;
use contest_engine::other_program::Subject;
use contest_engine::submission::{Built, Profile};
use contest_engine::trial::{Options, Trial, TrialPlan, grid};
use contest_runner::Param;
use contest_workspace::Problem;
use contest_workspace::judge::Judge;
use contest_workspace::names::Selection;
use contest_workspace::suite::{Kind, Suite};
use std::path::Path;
use std::time::Instant;

const EXAMPLES: &str = "\
Examples:
  contest test                    every problem
  contest test abc499             every problem of that contest
  contest test a -v               problem A of the newest contest, with all that it prints
  contest test abc240_g --watch
  contest test abc240_g --largest
  contest test p1791 --debug --case stuck
  contest test ahc001_a --case '00*' --param T0=1000,2000 --param T1=10,20";

/// Judge solutions on their stored cases, under the time, memory and stack limits
#[derive(clap::Args)]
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
    #[arg(long, conflicts_with_all = ["json", "case", "param", "label", "debug", "local"])]
    largest: bool,
    /// Judge this Rust file or command, and not the problem's own solution
    #[arg(long, value_name = "FILE.rs|CMD", conflicts_with = "watch")]
    solution: Option<String>,
    /// Print the results as one line of JSON
    #[arg(long)]
    json: bool,
    /// Show every case, with its output and standard error
    #[arg(short, long)]
    verbose: bool,
    /// Run only the cases with this name, or that match a pattern such as '00*'
    #[arg(long, value_name = "CASE")]
    case: Vec<String>,
    /// Give the solution this variable. With lists, as in T0=1,2, try every combination
    #[arg(long, value_name = "K=V", value_parser = ParamList::parse)]
    param: Vec<ParamList>,
    /// Store a scored run under this name, and keep it for good
    #[arg(long, value_parser = history::label)]
    label: Option<String>,
    /// The judge to build and run for [default: by the URL]
    #[arg(long)]
    judge: Option<String>,
    /// Cases to run at once [default: the number of cores]
    #[arg(short, long)]
    jobs: Option<usize>,
}

/// The values of one `--param`.
#[derive(Clone)]
struct ParamList(Vec<Param>);

impl ParamList {
    fn parse(text: &str) -> Result<Self> {
        Param::parse_list(text).map(Self)
    }
}

/// Judges a built problem, and prints what `contest test NAME` would. An error is not printed.
pub(super) fn of_built(plan: Result<TrialPlan>, judge: &Judge, built: &Built) -> Result<Trial> {
    let printer = &mut Text::new(1, false);
    printer.built(built);
    judge_once(plan?, judge, built, printer)
}

impl Test {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        let grid = grid::combinations(&Vec::from_iter(self.param.iter().map(|it| it.0.clone())))?;
        if self.watch {
            return watch::repeat(manifest, &self.names);
        }
        let selection = Selection::find(manifest, &self.names);
        if let (true, Err(error)) = (self.json, &selection) {
            show(json::error(error) + "\n");
        }
        let selection = selection?;
        ensure!(
            grid.len() == 1 || selection.count() == 1,
            "name the one problem to run the grid on"
        );
        ensure!(
            self.solution.is_none() || selection.count() == 1,
            "name the one problem that the solution is for"
        );
        let printer: &mut dyn Printer = if self.json {
            &mut Json::default()
        } else {
            &mut Text::new(selection.count(), self.verbose)
        };
        let status = self.test_all(&selection, &grid, printer);
        // `--largest` prints verdicts of its own.
        if !self.largest {
            printer.finish();
        }
        Ok(status)
    }

    fn test_all(
        &self,
        selection: &Selection,
        grid: &[Vec<Param>],
        printer: &mut dyn Printer,
    ) -> Status {
        // A problem that the user did not ask for by its own name may be passed over.
        let may_skip = selection.count() > self.names.len() && self.solution.is_none();
        let mut worst = Status::Passed;
        for problem in selection.problems() {
            let name = problem.as_ref().ok().map(Problem::name);
            if may_skip
                && let Ok(problem) = &problem
                && let Some(reason) = why_skipped(problem)
            {
                printer.skipped(problem.name(), &reason);
                continue;
            }
            match problem.and_then(|problem| self.test(&problem, grid, printer)) {
                Ok(status) => worst = worst.max(status),
                Err(error) => {
                    printer.broken(name, &error);
                    worst = worst.max(Status::of(&error));
                }
            }
        }
        worst
    }

    fn test(
        &self,
        problem: &Problem,
        grid: &[Vec<Param>],
        printer: &mut dyn Printer,
    ) -> Result<Status> {
        let subject = Subject::of(*problem, self.solution.as_deref())?;
        let problem = &subject.problem;
        let judge = problem.judge(self.judge.as_deref())?;
        if self.largest {
            return vet::test_largest(&subject, judge);
        }
        let options = Options {
            cases: self.case.clone(),
            jobs: self.jobs,
            label: self.label.clone(),
            is_verbose: self.verbose,
            ..Options::default()
        };
        // A fault in the plan waits for the build, since compile errors are of use even without cases.
        let plan = TrialPlan::new(problem, &options);
        let profile = match Profile::from_flags(self.local, self.debug) {
            Profile::Judge => Profile::Quick,
            cargos => cargos,
        };
        let built = subject
            .build(judge, profile)
            .inspect_err(|error| archive::note_error(problem, error))?;
        printer.built(&built);
        if let [params] = grid {
            let trial = judge_once(plan?.with_params(params), judge, &built, printer)?;
            if self.case.is_empty() && params.is_empty() && self.solution.is_none() {
                archive::note_trial(problem, &trial);
            }
            return Ok(status(&trial));
        }
        let trials = judge_grid(&plan?, grid, judge, &built, printer)?;
        let worst = trials.iter().map(status).max().unwrap_or(Status::Passed);
        printer.ranking(&grid::rank(problem, trials)?);
        Ok(worst)
    }
}

fn why_skipped(problem: &Problem) -> Option<String> {
    if contest_import::is_untouched(problem) {
        return Some("it is still the template".into());
    }
    let (suite, name) = (Suite::of(problem).ok()??, problem.name());
    if suite.kind != Kind::Interactive {
        return None;
    }
    Some(format!("{}; `contest interactor {name}` starts one", suite.why_not_runnable()?))
}

fn status(trial: &Trial) -> Status {
    if trial.failure().is_some() { Status::Failed } else { Status::Passed }
}

fn judge_once(
    plan: TrialPlan,
    judge: &Judge,
    built: &Built,
    printer: &mut dyn Printer,
) -> Result<Trial> {
    let name = plan.name();
    printer.begin(plan.case_count());
    let trial = plan.run(judge, built, &mut |outcome| printer.case(outcome))?;
    printer.judged(name, &trial);
    Ok(trial)
}

fn judge_grid(
    plan: &TrialPlan,
    grid: &[Vec<Param>],
    judge: &Judge,
    built: &Built,
    printer: &mut dyn Printer,
) -> Result<Vec<Trial>> {
    let (start, all, cases) = (Instant::now(), grid.len(), plan.case_count());
    let mut trials = Vec::new();
    for (number, params) in (1..).zip(grid) {
        let mut cases_done = (number - 1) * cases;
        let mut _shown = None;
        let _whole_run = progress::begin(format!("run {number} of {all}"));
        let trial = plan.with_params(params).run(judge, built, &mut |_| {
            cases_done += 1;
            let progress =
                Progress { done: cases_done, all: all * cases, elapsed: start.elapsed() };
            _shown =
                Some(progress::begin(format!("run {number} of {all}, {}", progress.time_left())));
        })?;
        printer.grid_step(
            plan.name(),
            Progress { done: number, all, elapsed: start.elapsed() },
            &trial,
        );
        trials.push(trial);
    }
    Ok(trials)
}
