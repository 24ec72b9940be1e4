//! `contest test`.

use super::{Status, say, show, watch};
use crate::report::{self, Detail, Tested};
use crate::run::{Runner, Verdict, build, cores, judge_suite};
use crate::suite::Suite;
use crate::workspace::cargo::Build;
use crate::workspace::{Problem, Workspace};
use crate::{SolutionFailed, files};
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;

const EXAMPLES: &str = "\
Examples:
  contest test                    every problem
  contest test abc240_g --watch
  contest test p1791 --debug --case stuck";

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
    /// Turn on overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
    /// Print the results as one line of JSON
    #[arg(long)]
    json: bool,
    /// List every case, however many there are
    #[arg(short, long)]
    verbose: bool,
    /// Run only the cases with this name
    #[arg(long, value_name = "CASE")]
    case: Vec<String>,
    /// The judge whose stack size applies [default: by the URL]
    #[arg(long)]
    judge: Option<String>,
    /// Cases to run at once [default: the number of cores]
    #[arg(short, long)]
    jobs: Option<usize>,
}

impl Test {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        let mut watched = Vec::new();
        loop {
            let mut before = None;
            let result = Workspace::load(manifest).and_then(|workspace| {
                let problems = self.select(&workspace)?;
                if self.watch {
                    watched = watch::paths(&problems);
                    before = Some(watch::snapshot(&watched));
                }
                let status = self.test(&problems);
                // A build can bring modules to light that were not known before it.
                if let Some(paths) =
                    self.watch.then(|| watch::paths(&problems)).filter(|paths| *paths != watched)
                {
                    before = before.take().filter(|before| *before != watch::snapshot(&watched));
                    watched = paths;
                }
                status
            });
            if let (true, Err(error)) = (self.json, &result) {
                show(report::json::error(error) + "\n");
            }
            match result {
                result if watched.is_empty() => return result,
                Err(error) => say(report::error(&error)),
                Ok(_) => {}
            }
            say("watching for changes; Ctrl-C stops");
            watch::wait_for_change(&watched, before);
        }
    }

    fn select<'a>(&self, workspace: &'a Workspace) -> Result<Vec<Problem<'a>>> {
        if !self.names.is_empty() {
            return self.names.iter().map(|name| workspace.problem(name)).collect();
        }
        // A bin with neither a URL nor a suite is a tool, not a problem.
        let mut problems = workspace.problems();
        problems.retain(|problem| {
            problem.url().is_some() || problem.suite_path().map_or(true, |path| path.exists())
        });
        ensure!(!problems.is_empty(), "no bin here has a problem's URL or a suite");
        Ok(problems)
    }

    fn test(&self, problems: &[Problem]) -> Result<Status> {
        let detail = if self.verbose {
            Detail::EveryCase
        } else if problems.len() == 1 {
            Detail::Normal
        } else {
            Detail::Summary
        };
        let (mut results, mut status) = (Vec::new(), Status::Passed);
        for package in problems.chunk_by(|a, b| a.package_index == b.package_index) {
            let built = build::build(package, self.debug)?;
            for problem in package {
                let mut notes = Vec::new();
                let outcomes = self.judge(problem, &built, &mut notes);
                match &outcomes {
                    Ok(outcomes) if !self.json => {
                        show(report::tested(problem.name(), &notes, outcomes, detail))
                    }
                    Err(error) if !self.json => {
                        say(report::error(&anyhow::anyhow!("{}: {error:#}", problem.name())))
                    }
                    _ => {}
                }
                status = status.max(match &outcomes {
                    Ok(outcomes)
                        if outcomes.iter().all(|outcome| outcome.verdict == Verdict::Accepted) =>
                    {
                        Status::Passed
                    }
                    Ok(_) => Status::Failed,
                    Err(error) => Status::of(error),
                });
                results.extend(self.json.then(|| Tested {
                    name: problem.name().into(),
                    notes,
                    outcomes,
                }));
            }
        }
        if self.json {
            show(report::json::run(&results) + "\n");
        }
        Ok(status)
    }

    fn judge(
        &self,
        problem: &Problem,
        built: &Build,
        notes: &mut Vec<String>,
    ) -> Result<Vec<crate::run::Outcome>> {
        let program = build::program(built, problem)
            .map_err(|errors| SolutionFailed(format!("does not compile\n{errors}")))?;
        let path = problem.suite_path()?;
        let advice = format!("`contest case {}` adds a case", problem.name());
        let mut suite = Suite::load(&path, problem.url().as_ref())?
            .with_context(|| format!("there is no suite {}; {advice}", files::shown(&path)))?;
        if let Some(reason) = suite.why_not_runnable() {
            bail!("{}: {reason}, so nothing can pass", files::shown(&path));
        }
        for name in &self.case {
            let near =
                || crate::workspace::suggest(name, suite.cases.iter().map(|case| &*case.name));
            ensure!(
                suite.cases.iter().any(|case| case.name == *name),
                "no case is named `{name}`; {}",
                near()
            );
        }
        suite.cases.retain(|case| self.case.is_empty() || self.case.contains(&case.name));
        notes.append(&mut suite.notes);
        let runner =
            Runner::new(&program, problem.root(), &suite, problem.judge(self.judge.as_deref())?);
        judge_suite(&runner, &suite, self.jobs.unwrap_or_else(cores), false)
    }
}
