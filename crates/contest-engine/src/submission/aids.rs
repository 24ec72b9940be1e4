//! A build of the bundle that keeps its local aids: the code under `cfg(not(contest_bundle))`, such
//! as what the helpers' `debug!` prints. It is run only to explain a failure.

use super::failure::{Failure, Result};
use super::origins::{Columns, Origins};
use super::program::unoptimised;
use super::stage::Stage;
use crate::bundling;
use contest_base::{files, progress};
use contest_bundle::Shape;
use contest_runner::Program;
use contest_workspace::Problem;
use contest_workspace::compile::toolchain::Compiler;
use contest_workspace::judge::Judge;
use std::sync::Arc;

/// A solution with none of these is spared the build.
const SIGNS: [&str; 2] = ["debug!", "contest_bundle"];

/// `None` if the solution shows no sign of such aids.
pub fn with_local_aids(problem: &Problem, judge: &Judge) -> Result<Option<Program>> {
    let source = files::read_text(&problem.target.src_path, files::CONFIG_LIMIT)?;
    let mut code = source.lines().map(|line| line.split("//").next().unwrap_or_default());
    if !code.any(|line| SIGNS.iter().any(|sign| line.contains(sign))) {
        return Ok(None);
    }
    let _compiling = progress::begin(format!("compiling {} with `debug!`", problem.name()));
    let bundler = &bundling::bundler_with_local_aids(*problem, judge)?;
    let stage = Stage { problem: *problem, judge, bundler };
    let bundle = bundler
        .bundle(Shape { is_pruned: true, is_minified: false })
        .map_err(Failure::of_passes)?;
    let mut compilation =
        stage.compilation(&bundle, &Compiler::for_judge(problem.workspace, judge)?, &[])?;
    compilation.flags = unoptimised(&compilation.flags);
    compilation.series = Some(stage.series("aids"));
    let origins = Origins::new(stage.program(&bundle), &bundler.sources);
    Ok(Some(Program {
        path: stage.compile(&bundle, &compilation)?.output,
        command: None,
        env: judge.env().clone().into_iter().collect(),
        relocate: Some(Arc::new(move |text| origins.relocate(text, Columns::Displayed))),
    }))
}
