//! Asks the compiler whether code means in the judge's edition what it means in its own.
//!
//! The bundler has mended what it can. These checks need the types of the whole bundle. Old compilers
//! lack the lints, so the local one is asked.

use super::failure::{Failure, Result};
use super::stage::{Rejection, Stage, places};
use crate::bundling::lint_canary;
use contest_bundle::{Bundle, UncheckedCode, lints};
use contest_workspace::compile::rustc::{Compilation, Compiled};
use contest_workspace::compile::toolchain::Compiler;

/// A method that nothing has. It is as long as `into_iter`, so that putting it there moves no place.
const PROBE: &str = "__probe__";

/// Refuses code of another edition to which the judge's edition would give another meaning. Runs no
/// compiler if no code is newer than the judge and no older macro is in doubt.
pub fn check_newer_code(stage: &Stage, bundle: &Bundle) -> Result<()> {
    let judges = stage.bundler.edition;
    if lints::behaviour_lints(judges, bundle.newest_edition).next().is_some() {
        let compilation = linting(stage, bundle, judges, bundle.newest_edition)?;
        let compiled = stage
            .compile(bundle, &compilation)
            .map_err(|error| blame_edition(stage, bundle, error))?;
        refuse_findings(stage, bundle, &compiled, |own| {
            lints::behaviour_lints(judges, own).collect()
        })?;
    }
    let unchecked = stage.bundler.unchecked_macro_code();
    check_iterations(stage, bundle, &unchecked)?;
    if unchecked.drop_orders.is_empty() || !stage.bundler.has_observable_drops() {
        return Ok(());
    }
    for &older in &unchecked.drop_orders {
        // The bundle's paths are no longer those of 2015. If it does not compile, nothing is found.
        let compiled = linting(stage, bundle, older.max(2018), judges)?.run()?;
        let lints = |own| {
            if own == older { lints::behaviour_lints(own, judges).collect() } else { Vec::new() }
        };
        refuse_findings(stage, bundle, &compiled, lints)?;
    }
    Ok(())
}

/// Type-checks the bundle in the `older` edition, with the lints for what the `newer` one changed.
fn linting(stage: &Stage, bundle: &Bundle, older: u16, newer: u16) -> Result<Compilation> {
    let compiler = Compiler::local(stage.problem.workspace)?;
    let lints: Vec<_> = lints::behaviour_lints(older, newer).collect();
    lint_canary::check(&stage.problem.workspace.scratch(), &compiler, &lints)?;
    let mut flags: Vec<_> = lints.iter().map(|lint| format!("--force-warn={lint}")).collect();
    flags.push("--emit=metadata".into());
    Ok(Compilation { edition: older, ..stage.compilation(bundle, &compiler, &flags)? })
}

/// `lints_for` gives the lints that matter in a file of some edition.
fn refuse_findings(
    stage: &Stage,
    bundle: &Bundle,
    compiled: &Compiled,
    lints_for: impl Fn(u16) -> Vec<&'static str>,
) -> Result<()> {
    let (sources, judges) = (&stage.bundler.sources, stage.bundler.edition);
    let (program, has_drops) = (stage.program(bundle), stage.bundler.has_observable_drops());
    for found in
        compiled.diagnostics.iter().filter(|found| has_drops || !lints::is_speculative(found))
    {
        let Some(place) = places(&program, found).next() else { continue };
        let own = sources.get(place.file).map_or(judges, |source| source.edition);
        if lints_for(own).contains(&found.code()) {
            return Err(Failure::CannotBundle(
                sources.point_at(place, &lints::refusal(found.code(), &found.message, own, judges)),
            ));
        }
    }
    Ok(())
}

/// No lint runs on code with a type error, though the edition may be its cause, as where `.into_iter()`
/// on an array yields references. If the bundle compiles in its newest edition, the error is a refusal.
fn blame_edition(stage: &Stage, bundle: &Bundle, failure: Failure) -> Failure {
    let Failure::Rejected(rejection) = &failure else { return failure };
    let (sources, judges) = (&stage.bundler.sources, stage.bundler.edition);
    let blame = |rejection: &Rejection| {
        // An error without a code is about syntax that the judge lacks, and says so by itself.
        let first = rejection.errors.first().filter(|first| first.code.is_some())?;
        let place = places(&rejection.program, first).next()?;
        let own =
            sources.get(place.file).map(|source| source.edition).filter(|&own| own > judges)?;
        let in_newest =
            linting(stage, bundle, bundle.newest_edition, bundle.newest_edition).ok()?;
        let cause = format!(
            "this code is edition {own}, and means something else in the judge's edition {judges}: {}",
            first.message
        );
        if in_newest.run().ok()?.has_failed() {
            return None;
        }
        Some(sources.point_at(place, &cause))
    };
    blame(rejection).map_or(failure, Failure::CannotBundle)
}

/// Finds what each unchecked `.into_iter()` is called on, from the errors for a method that does not exist.
fn check_iterations(stage: &Stage, bundle: &Bundle, unchecked: &UncheckedCode) -> Result<()> {
    if unchecked.iterations.is_empty() {
        return Ok(());
    }
    let (sources, judges) = (&stage.bundler.sources, stage.bundler.edition);
    let mut program = stage.program(bundle);
    for &(start, place) in &program.map {
        if unchecked.iterations.contains_key(&place)
            && program.text[start..].starts_with("into_iter")
        {
            program.text.replace_range(start..start + PROBE.len(), PROBE);
        }
    }
    let probing =
        Compilation { text: program.text.clone(), ..linting(stage, bundle, judges, judges)? };
    for error in probing.run()?.diagnostics {
        let Some(place) = places(&program, &error).next() else { continue };
        let Some(&own) = unchecked.iterations.get(&place) else { continue };
        // "no method named `__probe__` found for array `[u8; 2]` in the current scope"
        let Some(receiver) = error.message.split('`').nth(3) else { continue };
        let lint = changed_iteration(receiver);
        if let Some(lint) =
            lint.filter(|&lint| lints::behaviour_lints(own, judges).any(|known| known == lint))
        {
            let message = format!("this macro calls `.into_iter()` on a `{receiver}`");
            return Err(Failure::CannotBundle(
                sources.point_at(place, &lints::refusal(lint, &message, own, judges)),
            ));
        }
    }
    Ok(())
}

/// The lint for `.into_iter()` on this type, if some edition made that yield values for references.
fn changed_iteration(receiver: &str) -> Option<&'static str> {
    let (pointer, sequence) = receiver.split_once('[')?;
    let is_boxed =
        pointer.ends_with("Box<") && !pointer.starts_with('&') && pointer.matches('<').count() == 1;
    // The length follows the element's type, in which brackets come in pairs.
    let after_last_element =
        sequence.trim_end_matches('>').strip_suffix(']')?.rsplit([']', ')', '>']).next()?;
    match after_last_element.contains(';') {
        true if pointer.is_empty() || is_boxed => Some("array_into_iter"),
        false if is_boxed => Some("boxed_slice_into_iter"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::changed_iteration;

    #[test]
    fn only_arrays_and_boxed_slices_changed_their_iteration() {
        let table = [
            ("[u8; 2]", Some("array_into_iter")),
            ("Box<[Vec<u8>; N]>", Some("array_into_iter")),
            ("Box<[[u8; 2]]>", Some("boxed_slice_into_iter")),
            ("&[u8; 2]", None),
            ("&Box<[u8]>", None),
            ("Vec<[u8; 2]>", None),
        ];
        for (receiver, lint) in table {
            assert_eq!(changed_iteration(receiver), lint, "{receiver}");
        }
    }
}
