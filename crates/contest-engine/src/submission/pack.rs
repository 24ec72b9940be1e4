//! From a loaded solution to the text that is handed over, and the program that is made of it.

use super::built::Built;
use super::fit::Fitted;
use super::stage::{Rejection, Stage};
use super::{editions, errors, fit, leftovers, program, windows};
use anyhow::{Result, bail};
use contest_base::SolutionFailed;
use contest_bundle::{Bundle, Shape};
use contest_workspace::compile::toolchain::Compiler;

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
    let built = request.compiler.map(|compiler| program::compile(stage, &mut bundle, compiler));
    Ok(Packed { built: built.transpose()?, bundle, cautions })
}

fn windows_caution(stage: &Stage, bundle: &Bundle) -> Option<String> {
    let found = stage.judge.is_on_windows().then(|| windows::unix_only(&bundle.code.text))??;
    let place = stage.bundler.sources.describe(bundle.code.place(found.offset)?);
    Some(format!("{place}: {} uses Windows, which has no {}", stage.judge.name, found.what))
}
