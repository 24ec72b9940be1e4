//! Compiles a bundle into the program that its cases are run on.

use super::built::{Built, Variants};
use super::failure::{Failure, Result};
use super::origins::{Columns, Origins};
use super::stage::{Stage, places};
use super::{diagnostics, newer, newer_syntax, stack};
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
/// An incremental build has up to 256 units by default. Without optimisation, setting each one up and
/// linking it costs more than is saved by reusing it.
const FEW_UNITS: &str = "-Ccodegen-units=8";

/// Compiles one build, incrementally and without LTO, and prepares the others. With `is_in_a_hurry`,
/// that one is unoptimised wherever this cannot change what the program does.
pub fn compile(
    stage: &Stage,
    bundle: &mut Bundle,
    compiler: &Compiler,
    is_in_a_hurry: bool,
) -> Result<Built> {
    let base = stage.compilation(bundle, compiler, &[])?;
    let stack_flag = stack::flag(compiler, &stage.problem, stage.judge);
    let variant = |judges: &[String], ours: &[&str], purpose: Option<&str>| {
        let mut flags = judges.to_vec();
        flags.extend(ours.iter().map(|&flag| flag.into()));
        flags.extend(stack_flag.clone());
        Compilation { flags, series: purpose.map(|purpose| stage.series(purpose)), ..base.clone() }
    };
    let (flags, slow_flags) = (stage.judge.flags(), &unoptimised(stage.judge.flags()));
    let traced = [&OVERFLOW_CHECKS[..], &[LINE_TABLES]].concat();
    let checks = [&OVERFLOW_CHECKS[..], &[STRIP]].concat();
    let optimised = variant(flags, &[STRIP], Some("program"));
    let mut variants = Variants {
        optimised: None,
        exact: variant(stage.judge.exact_flags(), &[STRIP], None),
        checked: variant(flags, &checks, Some("checked")),
        traced: variant(slow_flags, &traced, Some("traced")),
    };

    let origins = Arc::new(Origins::new(stage.program(bundle), &stage.bundler.sources));
    let (compiled, notes) = check_meanwhile(stage, &base, &origins, || {
        if is_in_a_hurry && can_go_unoptimised(stage, origins.program()) {
            let quick = [&checks[..], &[FEW_UNITS]].concat();
            match stage.compile(bundle, &variant(slow_flags, &quick, Some("first"))) {
                Ok(compiled) => {
                    variants.optimised = Some(optimised);
                    return Ok(compiled);
                }
                Err(failure) if !may_come_from_our_flags(&failure) => return Err(failure),
                Err(_) => {}
            }
        }
        stage.compile(bundle, &optimised)
    })?;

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

/// Whether a case that passes without optimisation passes on the judge's build too.
fn can_go_unoptimised(stage: &Stage, program: &Text) -> bool {
    // A judge that does not optimise has debug assertions, which our unoptimised build lacks.
    let flags = stage.judge.flags().join(" ");
    let optimises = stage.judge.flags().iter().any(|flag| flag == "-O")
        || flags.contains("opt-level=") && !flags.contains("opt-level=0");
    // Undefined behaviour often shows only under optimisation.
    let mut unsafe_places =
        program.text.match_indices("unsafe").filter_map(|(at, _)| program.place(at));
    let has_unsafe = unsafe_places.any(|place| stage.bundler.is_solutions(place));
    optimises && !flags.contains("debug-assertions") && !has_unsafe
}

fn may_come_from_our_flags(failure: &Failure) -> bool {
    match failure {
        // With overflow checks, a `const fn` that wraps cannot be evaluated.
        Failure::Rejected(rejection) => {
            rejection.errors.iter().any(|error| error.code() == "E0080")
        }
        _ => true,
    }
}

/// Runs `compile`. Where the compiler is newer than the judge's, the text of `base` is searched
/// meanwhile for what the judge lacks, which may give notes.
fn check_meanwhile(
    stage: &Stage,
    base: &Compilation,
    origins: &Origins,
    compile: impl FnOnce() -> Result<Compiled>,
) -> Result<(Compiled, Vec<String>)> {
    let _compiling = progress::begin(format!("compiling {}", stage.problem.name()));
    let judges = match stage.judge.rustc {
        Some(judges) if base.compiler.version > judges => judges,
        _ => return Ok((compile()?, Vec::new())),
    };
    std::thread::scope(|scope| {
        let search = scope.spawn(|| newer::search(base, judges));
        let compiled = compile()?;
        newer_syntax::check(stage, origins.program(), judges)?;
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
