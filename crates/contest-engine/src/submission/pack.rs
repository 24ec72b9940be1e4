//! From a loaded solution to the text that is handed over, and the program that is made of it.

use super::built::Built;
use super::fit::Fitted;
use super::origins::{Columns, Origins};
use super::stage::{Rejection, Stage, places};
use super::{diagnostics, editions, errors, fit, leftovers, windows};
use anyhow::{Result, bail};
use contest_base::SolutionFailed;
use contest_base::progress;
use contest_bundle::{Bundle, Shape, Text};
use contest_runner::Program;
use contest_workspace::cargo::Diagnostic;
use contest_workspace::compile::rustc::Compilation;
use contest_workspace::compile::toolchain::Compiler;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The standard library's debug information is most of what the linker would have to copy.
const STRIP: &str = "-Cstrip=debuginfo";

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub minify: bool,
    /// `None` makes the text alone.
    pub compiler: Option<&'a Compiler>,
    /// Whether a bundle over the judge's size limit is an error, and not only a warning.
    pub must_fit: bool,
}

pub struct Packed<'a> {
    pub bundle: Bundle<'a>,
    pub built: Option<Built>,
    /// What may go wrong on the judge, though it did not here.
    pub cautions: Vec<String>,
}

/// If the pruned bundle does not compile and the whole one does, that is the result.
pub fn pack<'a>(stage: &Stage<'a>, request: Request) -> Result<Packed<'a>> {
    let shape = Shape { is_pruned: true, is_minified: request.minify };
    let pruned = match fit::fit(stage, shape).and_then(|fitted| attempt(stage, request, fitted)) {
        Ok(packed) => return Ok(packed),
        Err(error) => error.downcast::<Rejection>()?,
    };
    let shape = Shape { is_pruned: false, ..shape };
    let whole = fit::fit(stage, shape).ok().filter(|whole| {
        stage.program(&whole.bundle).text != pruned.program.text
            && errors::may_come_from_pruning(stage, &pruned, &whole.bundle.code)
    });
    let whole = match whole.map(|whole| attempt(stage, request, whole)) {
        Some(Ok(packed)) => return Ok(packed),
        Some(Err(error)) => error.downcast::<Rejection>().ok(),
        None => None,
    };
    bail!(errors::explain(stage, pruned, whole))
}

fn attempt<'a>(stage: &Stage<'a>, request: Request, fitted: Fitted<'a>) -> Result<Packed<'a>> {
    let mut cautions = Vec::new();
    match fitted.complaint(stage) {
        Some(complaint) if request.must_fit => bail!(SolutionFailed(complaint)),
        complaint => cautions.extend(complaint.or(fitted.remark)),
    }
    let mut bundle = fitted.bundle;
    cautions.extend(windows_caution(stage, &bundle));
    cautions.extend(leftovers::dbg_caution(stage, &bundle));
    editions::check_newer_code(stage, &bundle)?;
    let built = request.compiler.map(|compiler| compile(stage, &mut bundle, compiler));
    Ok(Packed { built: built.transpose()?, bundle, cautions })
}

fn windows_caution(stage: &Stage, bundle: &Bundle) -> Option<String> {
    let found = stage.judge.is_on_windows().then(|| windows::unix_only(&bundle.code.text))??;
    let place = stage.bundler.sources.describe(bundle.code.place(found.offset)?);
    Some(format!("{place}: {} uses Windows, which has no {}", stage.judge.name, found.what))
}

/// Makes the quick build, which is incremental and leaves LTO out, and prepares the exact one.
fn compile(stage: &Stage, bundle: &mut Bundle, compiler: &Compiler) -> Result<Built> {
    let mut quick = stage.compilation(bundle, compiler, &[STRIP.into()])?;
    quick.series = Some(stage.series("program"));
    let compiled = {
        let _compiling = progress::begin(format!("compiling {}", stage.problem.name()));
        stage.compile(bundle, &quick)?
    };
    let flags = [stage.judge.exact_flags().to_vec(), vec![STRIP.into()]].concat();
    let exact = Compilation { flags, series: None, ..quick };

    let origins = Arc::new(Origins::new(stage.program(bundle), &stage.bundler.sources));
    let is_solutions = |found: &&Diagnostic| {
        let place = places(origins.program(), found).next();
        place.is_some_and(|place| stage.bundler.is_solutions(place))
    };
    let placed = compiled.diagnostics.iter();
    let placed = placed.filter(|found| places(origins.program(), found).next().is_some());
    let (own, libraries): (Vec<_>, Vec<_>) = placed.partition(is_solutions);
    allow_lints(stage, bundle, &libraries);
    let warnings = diagnostics::render(&origins, own.into_iter());

    let program = Program {
        path: compiled.output,
        env: stage.judge.env().clone().into_iter().collect(),
        relocate: Some(Arc::new(move |text| origins.relocate(text, Columns::Displayed))),
    };
    Ok(Built::new(program, warnings, Some(exact)))
}

/// Lints spare another crate's macros, but once inlined those are the solution's own. Any lint
/// that fires in them is allowed at the top of the bundle, where the judge permits that.
fn allow_lints(stage: &Stage, bundle: &mut Bundle, warnings: &[&Diagnostic]) {
    let lints = warnings.iter().map(|warning| warning.code()).filter(|lint| !lint.is_empty());
    let lints: BTreeSet<_> = lints.collect();
    if lints.is_empty() || stage.judge.wraps_submission() {
        return;
    }
    let mut quiet = Text::default();
    quiet.push(&format!("#![allow({})]\n", Vec::from_iter(lints).join(", ")));
    quiet.append(&bundle.code);
    if stage.judge.excess(&quiet.text).is_none() {
        bundle.code = quiet;
    }
}
