//! The one way from a problem to a program that can be judged.
//!
//! ```text
//! problem -> bundle -> fit to the judge's limit -> compile, cached by content -> Built
//! ```
//!
//! `test`, `run`, `stress` and `bundle` all come through here, so what was tested is what is sent.

mod aids;
mod built;
mod diagnostics;
mod editions;
mod errors;
pub(crate) mod failure;
mod fit;
mod leftovers;
pub mod local;
mod newer;
mod newer_syntax;
mod origins;
mod pack;
mod program;
pub(crate) mod read;
mod stack;
mod stage;
pub mod tools;
pub mod warm;
mod windows;
pub(crate) mod wrapping;

pub(crate) use aids::with_local_aids;
pub use built::Built;
pub use failure::Failure;
pub use pack::{Packed, Request, pack};
pub use read::files_read;
pub use stage::Stage;

use crate::bundling;
use anyhow::Result;
use contest_base::progress;
use contest_bundle::{Bundle, Bundler};
use contest_workspace::compile::pin::Toolchain;
use contest_workspace::compile::toolchain::Compiler;
use contest_workspace::judge::Judge;
use contest_workspace::{Problem, offered};

/// Which program to make of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// The bundle, as its judge builds it.
    Judge,
    /// The same for stored cases, which get their first verdict from an unoptimised build.
    Quick,
    /// Cargo's release build.
    Local,
    /// The same with overflow checks and debug assertions.
    Checked,
}

impl Profile {
    /// What the flags `--local` and `--debug` ask for.
    pub fn from_flags(local: bool, debug: bool) -> Self {
        match (debug, local) {
            (true, _) => Self::Checked,
            (false, true) => Self::Local,
            (false, false) => Self::Judge,
        }
    }
}

/// A compile error is a [`contest_base::SolutionFailed`]. Code that cannot be bundled gets cargo's build and a note.
pub fn build(problem: &Problem, judge: &Judge, profile: Profile) -> Result<Built> {
    let supplied = offered::supply(problem, judge);
    match build_supplied(&supplied.problem()?, judge, profile) {
        Ok(mut built) => {
            built.notes.splice(..0, supplied.notes);
            built.notes.extend(toolchain_note(problem));
            Ok(built)
        }
        Err(failure) => Err(failure.with_notes(&supplied.notes).into()),
    }
}

fn build_supplied(problem: &Problem, judge: &Judge, profile: Profile) -> Result<Built, Failure> {
    if matches!(profile, Profile::Local | Profile::Checked) {
        return local::built(problem, judge, profile == Profile::Checked);
    }
    match build_bundle(problem, judge, profile) {
        Err(Failure::CannotBundle(obstacle)) => {
            let mut built = local::built(problem, judge, false)?;
            built.notes.push(format!("this is cargo's build, not the bundle: {obstacle}"));
            Ok(built)
        }
        result => result,
    }
}

fn build_bundle(problem: &Problem, judge: &Judge, profile: Profile) -> Result<Built, Failure> {
    let (bundler, compiler) = load_with_compiler(problem, judge)?;
    let stage = Stage { problem: *problem, judge, bundler: &bundler };
    let request = Request {
        minify: false,
        compiler: Some(&compiler),
        must_fit: false,
        is_in_a_hurry: profile == Profile::Quick,
    };
    let Packed { bundle, built, cautions } = pack(&stage, request)?;
    if !can_run(&bundle, judge) {
        return Err(Failure::CannotBundle(NEEDS_DRIVER.into()));
    }
    let mut built = built.expect("a compiler was given");
    let cautions = cautions.iter().map(|caution| format!("warning: {caution}"));
    let warnings = [built.warnings].into_iter().filter(|text| !text.is_empty()).chain(cautions);
    built.warnings = Vec::from_iter(warnings).join("\n\n");
    built.crates = bundle.crates;
    built.submission = Some(bundle.code.text).filter(|code| judge.excess(code).is_none());
    Ok(built)
}

/// [`load`], and the compiler for the judge. Asking compilers for their versions is a good part of
/// the time from a save to a verdict, so the two are done side by side.
pub fn load_with_compiler<'a>(
    problem: &Problem<'a>,
    judge: &'a Judge,
) -> Result<(Bundler<'a>, Compiler), Failure> {
    let (compiler, bundler) = std::thread::scope(|scope| {
        let search = scope.spawn(|| Compiler::for_judge(problem.workspace, judge));
        let bundler = load(problem, judge);
        (search.join().expect("the search does not panic"), bundler)
    });
    let compiler = compiler?;
    if let Some(edition) = judge.edition
        && !compiler.has_edition(edition)
    {
        let wanted = judge.rustc.map_or("stable".into(), |version| version.to_string());
        return Err(Failure::CannotBundle(format!(
            "{} has edition {edition}, which rustc {} lacks; \
             `rustup toolchain install {wanted} --profile minimal` is enough",
            judge.name, compiler.release
        )));
    }
    Ok((bundler?, compiler))
}

/// Says why the toolchain that the workspace pins was not used, if it was not.
pub fn toolchain_note(problem: &Problem) -> Option<String> {
    Toolchain::of(problem.workspace).ok()?.why_replaced
}

/// Reads a solution and the crates that its judge lacks.
pub fn load<'a>(problem: &Problem<'a>, judge: &'a Judge) -> Result<Bundler<'a>, Failure> {
    let _bundling = progress::begin(format!("bundling {}", problem.name()));
    match bundling::bundler(*problem, judge) {
        Err(Failure::Solution(complaint)) => {
            let in_compilers_words = errors::of_syntax(problem, &complaint);
            Err(Failure::Solution(in_compilers_words.unwrap_or(complaint)))
        }
        loaded => loaded,
    }
}

/// Why a bundle that compiles may not be able to run.
pub const NEEDS_DRIVER: &str = "cases need a driver's `main!`";

/// False where the judge supplies `main` and the solution has no driver to stand in for that.
pub fn can_run(bundle: &Bundle, judge: &Judge) -> bool {
    !judge.wraps_submission() || !bundle.driver_calls.text.is_empty()
}
