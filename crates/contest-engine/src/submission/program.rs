//! Compiles a bundle into the program that its cases are run on.

use super::built::{Built, Variants};
use super::failure::Result;
use super::origins::{Columns, Origins};
use super::stage::{Stage, places};
use super::{diagnostics, newer};
use contest_base::progress;
use contest_bundle::{Bundle, Text};
use contest_runner::Program;
use contest_workspace::cargo::Diagnostic;
use contest_workspace::compile::rustc::{Compilation, Compiled};
use contest_workspace::compile::toolchain::Compiler;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The standard library's debug information is most of what the linker would have to copy.
const STRIP: &str = "-Cstrip=debuginfo";
/// A judge's build has no debug assertions, and they would choose other code with `cfg!`.
const OVERFLOW_CHECKS: [&str; 2] = ["-Coverflow-checks=on", "-Cdebug-assertions=off"];
const LINE_TABLES: &str = "-Cdebuginfo=1";

/// Makes the quick build, which is incremental and leaves LTO out, and prepares the others.
pub fn compile(stage: &Stage, bundle: &mut Bundle, compiler: &Compiler) -> Result<Built> {
    let mut quick = stage.compilation(bundle, compiler, &[STRIP.into()])?;
    quick.series = Some(stage.series("program"));
    let origins = Arc::new(Origins::new(stage.program(bundle), &stage.bundler.sources));
    let (compiled, notes) = compile_and_check(stage, bundle, &quick, &origins)?;
    let variant = |judges: &[String], ours: &[&str], series| {
        let flags = judges.iter().cloned().chain(ours.iter().map(|&flag| flag.into())).collect();
        Compilation { flags, series, ..quick.clone() }
    };
    let traced = [&OVERFLOW_CHECKS[..], &[LINE_TABLES]].concat();
    let checks = [&OVERFLOW_CHECKS[..], &[STRIP]].concat();
    let variants = Variants {
        exact: variant(stage.judge.exact_flags(), &[STRIP], None),
        checked: variant(stage.judge.flags(), &checks, Some(stage.series("checked"))),
        traced: variant(&unoptimised(stage.judge.flags()), &traced, Some(stage.series("traced"))),
    };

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
        command: None,
        env: stage.judge.env().clone().into_iter().collect(),
        relocate: Some(Arc::new(move |text| origins.relocate(text, Columns::Displayed))),
    };
    let mut built = Built::new(program, warnings, Some(variants));
    built.notes = notes;
    Ok(built)
}

/// The flags without optimisation, which would otherwise turn debug assertions on.
pub fn unoptimised(flags: &[String]) -> Vec<String> {
    let mut kept: Vec<_> = flags.iter().filter(|flag| *flag != "-O").cloned().collect();
    kept.extend(["-Copt-level=0", "-Cdebug-assertions=off"].map(String::from));
    kept
}

/// Where the compiler is newer than the judge's, the text is searched meanwhile for what the judge
/// lacks. That may give notes.
fn compile_and_check(
    stage: &Stage,
    bundle: &Bundle,
    compilation: &Compilation,
    origins: &Origins,
) -> Result<(Compiled, Vec<String>)> {
    let _compiling = progress::begin(format!("compiling {}", stage.problem.name()));
    let judges = match stage.judge.rustc {
        Some(judges) if compilation.compiler.version > judges => judges,
        _ => return Ok((stage.compile(bundle, compilation)?, Vec::new())),
    };
    std::thread::scope(|scope| {
        let search = scope.spawn(|| newer::search(compilation, judges));
        let compiled = stage.compile(bundle, compilation)?;
        let newer = search.join().expect("the search does not panic")?;
        Ok((compiled, newer.verdict(stage, origins, judges)?))
    })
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
