//! Puts a bundle before the compiler, in the setting that its judge gives it.

use super::failure::Failure;
use anyhow::Result;
use contest_bundle::{Bundle, Bundler, Place, Text};
use contest_workspace::Problem;
use contest_workspace::cargo::Diagnostic;
use contest_workspace::compile::rustc::{Compilation, Compiled, SOURCE};
use contest_workspace::compile::toolchain::Compiler;
use contest_workspace::judge::Judge;

#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub problem: Problem<'a>,
    pub judge: &'a Judge,
    pub bundler: &'a Bundler<'a>,
}

/// The errors of a bundle that does not compile, before they are put in the user's terms.
pub struct Rejection {
    pub program: Text,
    pub errors: Vec<Diagnostic>,
    /// The compiler's version.
    pub release: String,
}

impl Stage<'_> {
    /// The bundle with all that the judge writes around it.
    pub fn program(&self, bundle: &Bundle) -> Text {
        if !self.judge.wraps_submission() {
            return bundle.code.clone();
        }
        let mut program = Text::default();
        program.push("const _: &str = \"the judge's own lines come first\";\n");
        program.append(&bundle.code);
        program.append(&bundle.driver_calls);
        if bundle.driver_calls.text.is_empty() {
            program.push(self.judge.wrapper.as_deref().unwrap_or("fn main() {}"));
        }
        program
    }

    /// [`Self::program`] with the judge's edition, flags and crates, and then `flags`.
    pub fn compilation(
        &self,
        bundle: &Bundle,
        compiler: &Compiler,
        flags: &[String],
    ) -> Result<Compilation> {
        let workspace = self.problem.workspace;
        let text = self.program(bundle).text;
        let is_stood_in_for = self.judge.compiler.is_none()
            && (self.judge.rustc.is_some() || self.judge.has_unknown_version());
        let mut variables = Vec::new();
        if is_stood_in_for && compiler.release.contains("nightly") {
            // This makes a nightly compiler refuse `#![feature]`, as a stable one does.
            variables.push(("RUSTC_BOOTSTRAP".into(), "-1".into()));
        }
        Ok(Compilation {
            variables,
            flags: [self.judge.flags(), flags].concat(),
            libraries: compiler.judges_crates(workspace, self.judge, &bundle.imports)?,
            ..Compilation::new(workspace.scratch(), compiler, text, self.bundler.edition)
        })
    }

    /// Names the compilations of this solution for this judge that have one purpose.
    pub fn series(&self, purpose: &str) -> String {
        format!("{} {} {purpose}", self.problem.target.src_path.display(), self.judge.name)
    }

    /// Runs a compilation of the bundle. If that does not compile, the error is [`Failure::Rejected`].
    pub fn compile(&self, bundle: &Bundle, compilation: &Compilation) -> Result<Compiled, Failure> {
        let mut compiled = compilation.run()?;
        if !compiled.has_failed() {
            return Ok(compiled);
        }
        // The rest only count the errors.
        let has_substance = |found: &Diagnostic| found.primary().is_some() || found.code.is_some();
        compiled.diagnostics.retain(|found| found.is_error() && has_substance(found));
        Err(Failure::Rejected(Rejection {
            program: self.program(bundle),
            errors: compiled.diagnostics,
            release: compilation.compiler.release.clone(),
        }))
    }
}

/// Where a diagnostic points in the user's files: the code itself, then each macro call that led there.
pub fn places(program: &Text, diagnostic: &Diagnostic) -> impl Iterator<Item = Place> {
    let spans = diagnostic.primary().into_iter().flat_map(|span| span.backtrace());
    spans
        .filter(|span| span.file_name.as_os_str() == SOURCE)
        .filter_map(|span| program.place(span.byte_start))
}

impl std::fmt::Display for Rejection {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut texts = self.errors.iter().filter_map(|error| error.rendered.as_deref());
        texts.try_for_each(|text| formatter.write_str(text))
    }
}
