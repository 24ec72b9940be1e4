//! The one place that decides whether a program may be handed over.
//!
//! `bundle`, `watch` and `submit` all call [`check`], and get the text to hand over from its result
//! and from nowhere else. It takes these steps, and the first that fails ends it:
//!
//! 1. Bundle the solution, within the judge's size limit.
//! 2. Compile the bundle as the judge would.
//! 3. Run the stored cases on it.
//!
//! A [`Submission`] that breaks the judge's [`rules`] can be printed, but refuses to be sent.

mod rules;
mod submission;

pub use rules::Breach;
pub use submission::Submission;

use crate::submission::{Built, Failure, NEEDS_DRIVER, Packed, Request, Stage, can_run};
use crate::submission::{load, load_with_compiler, pack, toolchain_note};
use crate::trial::{self, Planned, Trial, TrialPlan};
use anyhow::{Result, anyhow};
use contest_base::{Remark, SolutionFailed};
use contest_bundle::Bundler;
use contest_workspace::compile::toolchain::Compiler;
use contest_workspace::judge::Judge;
use contest_workspace::{Problem, offered};

/// How far to check. Only the user can ask for less than all.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Checks {
    #[default]
    All,
    OnlyCompile,
    Nothing,
}

#[derive(Clone, Copy, Default)]
pub struct Options {
    pub minify: bool,
    pub checks: Checks,
    /// Go on after the first reason to refuse, so that the user sees the verdict of every case.
    pub is_thorough: bool,
}

/// Shows the user what happens on the way. It has no say in the decision.
pub trait Observer {
    fn remark(&mut self, remark: &Remark);

    /// Runs the cases, and may show each as it ends.
    fn run_cases(&mut self, cases: TrialPlan, judge: &Judge, built: &Built) -> Result<Trial> {
        let trial = cases.run(judge, built, &mut |_| {})?;
        trial.remarks.iter().for_each(|remark| self.remark(remark));
        Ok(trial)
    }
}

pub enum Decision {
    Passed(Box<Passed>),
    FailedCase(Trial),
    /// The solution may be right, but no one file can be made of it, for this reason.
    NoBundle(String),
}

pub struct Passed {
    pub submission: Submission,
    /// `None` with [`Checks::Nothing`].
    pub built: Option<Built>,
    pub cases: Cases,
}

pub enum Cases {
    Passed(Trial),
    /// Having no case to run is no reason to hold a solution back. This says why there was none.
    NotRun(&'static str),
}

/// A bundle that does not compile, or is too large, is a [`SolutionFailed`].
pub fn check(
    problem: &Problem,
    judge: &Judge,
    options: Options,
    observer: &mut dyn Observer,
) -> Result<Decision> {
    let supplied = offered::supply(problem, judge);
    for note in &supplied.notes {
        observer.remark(&Remark::Note(note.clone()));
    }
    let problem = supplied.problem()?;
    let loaded = if options.checks == Checks::Nothing {
        load(&problem, judge).map(|bundler| (bundler, None))
    } else {
        load_with_compiler(&problem, judge).map(|(bundler, compiler)| (bundler, Some(compiler)))
    };
    if options.checks != Checks::Nothing
        && let Some(note) = toolchain_note(&problem)
    {
        observer.remark(&Remark::Note(note));
    }
    let (bundler, compiler) = match loaded {
        Ok(loaded) => loaded,
        Err(failure) => return refuse(failure),
    };
    // The process ends soon, and freeing every token first would be a tenth of its time.
    let bundler: &Bundler = Box::leak(Box::new(bundler));
    check_bundle(&Stage { problem, judge, bundler }, compiler.as_ref(), options, observer)
}

fn check_bundle(
    stage: &Stage,
    compiler: Option<&Compiler>,
    options: Options,
    observer: &mut dyn Observer,
) -> Result<Decision> {
    let Stage { problem, judge, .. } = stage;
    let request = Request {
        minify: options.minify,
        compiler,
        must_fit: !options.is_thorough,
        is_in_a_hurry: true,
    };
    let Packed { bundle, mut built, cautions } = match pack(stage, request) {
        Ok(packed) => packed,
        Err(failure) => return refuse(failure),
    };
    for caution in cautions {
        observer.remark(&Remark::Warning(caution));
    }

    if let Some(built) = &mut built {
        for note in std::mem::take(&mut built.notes) {
            observer.remark(&Remark::Note(note));
        }
        built.submission = Some(bundle.code.text.clone());
    }

    let cases = match &built {
        None => Cases::NotRun("it was not compiled"),
        Some(_) if options.checks != Checks::All => Cases::NotRun("--no-test skips the cases"),
        Some(_) if !can_run(&bundle, judge) => Cases::NotRun(NEEDS_DRIVER),
        Some(built) => {
            let how = trial::Options {
                for_bundle: true,
                keeps_going: options.is_thorough,
                ..trial::Options::default()
            };
            match TrialPlan::attempt(problem, &how)? {
                Planned::NothingToRun { reason, .. } => Cases::NotRun(reason),
                Planned::Ready(plan) => {
                    let trial = observer.run_cases(*plan, judge, built)?;
                    if trial.failure().is_some() {
                        return Ok(Decision::FailedCase(trial));
                    }
                    Cases::Passed(trial)
                }
            }
        }
    };
    if let Some(excess) = judge.excess(&bundle.code.text) {
        let cause = format!("the bundle is {} over {}'s limit", excess.over, judge.name);
        return Err(anyhow!(SolutionFailed(cause)));
    }
    if let Some(remark) = rules::on_minifying(&bundle, judge) {
        observer.remark(&remark);
    }
    let submission = Submission::new(problem, judge, bundle, compiler);
    Ok(Decision::Passed(Box::new(Passed { submission, built, cases })))
}

fn refuse(failure: Failure) -> Result<Decision> {
    match failure {
        Failure::CannotBundle(obstacle) => Ok(Decision::NoBundle(obstacle)),
        failure => Err(failure.into()),
    }
}
