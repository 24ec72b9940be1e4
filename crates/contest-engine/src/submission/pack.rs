//! From a loaded solution to the text that is handed over, and the program that is made of it.

use super::built::Built;
use super::failure::{Failure, Result};
use super::fit::Fitted;
use super::stage::Stage;
use super::{editions, errors, fit, leftovers, program, windows};
use contest_bundle::{Bundle, Shape};
use contest_workspace::compile::toolchain::Compiler;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub minify: bool,
    /// `None` makes the text alone.
    pub compiler: Option<&'a Compiler>,
    /// Whether a bundle over the judge's size limit is an error, and not only a warning.
    pub must_fit: bool,
    /// Whether the program may be an unoptimised one, for a first verdict.
    pub is_in_a_hurry: bool,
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
        Err(Failure::Rejected(rejection)) => rejection,
        result => return result,
    };
    let Ok(whole) = fit::fit(stage, Shape { is_pruned: false, ..shape }) else {
        return Err(errors::explain(stage, pruned, None));
    };
    let was_pruned = stage.program(&whole.bundle).text != pruned.program.text;
    if !was_pruned || !errors::may_come_from_pruning(stage, &pruned, &whole.bundle.code) {
        return Err(errors::explain(stage, pruned, None));
    }
    match attempt(stage, request, whole) {
        Ok(packed) => Ok(packed),
        Err(Failure::Rejected(whole)) => Err(errors::explain(stage, pruned, Some(whole))),
        Err(_) => Err(errors::explain(stage, pruned, None)),
    }
}

fn attempt<'a>(stage: &Stage<'a>, request: Request, fitted: Fitted<'a>) -> Result<Packed<'a>> {
    let mut cautions = Vec::new();
    match fitted.complaint(stage) {
        Some(complaint) if request.must_fit => return Err(Failure::Solution(complaint)),
        Some(complaint) => cautions.push(complaint),
        None => cautions.extend(fitted.remark),
    }
    let mut bundle = fitted.bundle;
    cautions.extend(windows::check(stage, &bundle)?);
    cautions.extend(leftovers::dbg_caution(stage, &bundle));
    editions::check_newer_code(stage, &bundle)?;
    let built = request
        .compiler
        .map(|compiler| program::compile(stage, &mut bundle, compiler, request.is_in_a_hurry));
    Ok(Packed { built: built.transpose()?, bundle, cautions })
}
