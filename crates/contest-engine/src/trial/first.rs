//! The first verdict, from a build that is ready in a third of the time.
//!
//! That build is unoptimised and has overflow checks. If it passes every case quickly, those verdicts
//! stand. Otherwise the optimised build runs all the cases, and decides.

use crate::submission::Built;
use crate::vet::{Panic, WRAPS};
use anyhow::Result;
use contest_base::{Remark, cache, files, log};
use contest_runner::{Outcome, Runner, Schedule, Setup, Verdict, launcher::Launcher};
use contest_workspace::Problem;
use contest_workspace::judge::Judge;
use contest_workspace::suite::{Case, Suite};
use std::time::Duration;

/// For all the cases together. In about this time the optimised build would be ready.
const TIME_FOR_ALL: Duration = Duration::from_millis(500);
const LEAST_TIME_FOR_ONE: Duration = Duration::from_millis(20);
const MOST_TIME_FOR_ONE: Duration = Duration::from_millis(150);

pub enum First {
    Passed(Vec<Outcome>),
    /// With the first case that did not pass, and its index. `None` if no case was run.
    Undecided(Option<(usize, Box<Outcome>)>),
}

/// `runner` has the unoptimised program of `built`. A case that this very program was too slow for
/// is remembered, so that `bundle` after `test` does not wait for it again.
pub fn judge(
    problem: &Problem,
    built: &Built,
    runner: &Runner,
    cases: &[Case],
    jobs: usize,
) -> First {
    let name = format!("slow-case-{}.json", files::digest(&built.program.path));
    let entry = cache::ANSWERS.folder(&problem.workspace.scratch()).join(name);
    if let Some(slow) = files::recall::<String>(&entry)
        && cases.iter().any(|case| case.name == slow)
    {
        log::lookup(true, format_args!("case {slow} is slow without optimisation"));
        return First::Undecided(None);
    }
    let first = judge_in_a_hurry(runner, cases, jobs);
    // A program that only waited, as for a virus scanner, may be quick the next time.
    if let First::Undecided(Some((index, outcome))) = &first
        && outcome.verdict == Verdict::TimeLimit
        && !outcome.sat_waiting()
    {
        files::remember(&entry, &cases[*index].name);
    }
    first
}

fn judge_in_a_hurry(runner: &Runner, cases: &[Case], jobs: usize) -> First {
    let share = TIME_FOR_ALL.mul_f64(jobs.clamp(1, 64) as f64 / cases.len().max(1) as f64);
    let share = share.clamp(LEAST_TIME_FOR_ONE, MOST_TIME_FOR_ONE);
    // A time near the real limit has to be taken on the judge's exact build.
    let hurried =
        |case: &Case| Case { time_limit: Some(share.min(case.time_allowed() / 2)), ..case.clone() };
    let cases: Vec<_> = cases.iter().map(hurried).collect();
    let schedule = Schedule { runner, jobs, fail_fast: true };
    // A checker may give up on the output of a program that stopped at an overflow.
    let Ok(mut outcomes) = schedule.judge_once(&cases) else {
        return First::Undecided(None);
    };
    match outcomes.iter().position(Outcome::has_failed) {
        None => First::Passed(outcomes),
        Some(index) => First::Undecided(Some((index, Box::new(outcomes.swap_remove(index))))),
    }
}

/// A case that the unoptimised build failed, beside the verdict that counts.
pub struct Disagreement<'a> {
    pub problem: Problem<'a>,
    pub judge: &'a Judge,
    pub suite: &'a Suite,
    pub built: &'a Built,
    pub case: &'a Case,
    pub first: &'a Outcome,
    /// `None` if an earlier case ended the run.
    pub decisive: Option<&'a Outcome>,
}

impl Disagreement<'_> {
    /// What the user should know of it. Being slow or large without optimisation means nothing.
    pub fn warning(&self) -> Result<Option<Remark>> {
        let name = &self.case.name;
        let mut panic =
            Panic::parse(&self.first.details.stderr.text, &self.problem, &self.built.program);
        if panic.as_ref().is_some_and(|panic| panic.is_overflow() && panic.own_line.is_none()) {
            panic = self.traced_panic()?;
            if panic.is_none() {
                return Ok(None);
            }
        }
        if let Some(panic) = &panic
            && panic.is_overflow()
        {
            if panic.is_intended() {
                return Ok(None);
            }
            let code =
                panic.own_line.as_ref().map_or(String::new(), |own| format!("\n    {}", own.code));
            return Ok(Some(Remark::Warning(format!(
                "{}: overflow on case {name}: {}{code}\n\
                 The judge's build wraps around there. If that is meant, add `// {WRAPS}` to the line.",
                panic.best_place(),
                panic.message
            ))));
        }
        let has_passed_since = self.decisive.is_some_and(|outcome| !outcome.has_failed());
        if !has_passed_since || self.first.verdict != Verdict::WrongAnswer && panic.is_none() {
            return Ok(None);
        }
        Ok(Some(Remark::Warning(format!(
            "case {name} passed only at the second try, so the solution depends on speed or on chance, \
             such as the order of a HashMap"
        ))))
    }

    /// An overflow inside a library, as in `pow`, is run again for the backtrace to the user's line.
    /// `None` if there is no panic once the lines that are marked may wrap.
    fn traced_panic(&self) -> Result<Option<Panic>> {
        let Some(program) = self.built.traced()? else { return Ok(None) };
        let setup = Setup { is_verbose: true, ..super::setup(&self.problem, self.suite)? };
        let runner = Runner::new(program, self.problem.root(), self.suite, self.judge, setup);
        let outcome = runner.with_backtrace(true).judge(&mut Launcher::start()?, self.case)?;
        Ok(Panic::parse(&outcome.details.stderr.text, &self.problem, &self.built.program))
    }
}
