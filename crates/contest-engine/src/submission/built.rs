//! A program that is ready to be judged.

use anyhow::{Result, ensure};
use contest_base::progress;
use contest_bundle::InlinedCrate;
use contest_runner::Program;
use contest_workspace::compile::rustc::Compilation;

pub struct Built {
    pub program: Program,
    /// Things that the user should know about the build, and that stop nothing.
    pub notes: Vec<String>,
    /// The compiler's warnings as cargo shows them, and then ours.
    pub warnings: String,
    /// The text to hand over, if this is a bundle that its judge would take.
    pub submission: Option<String>,
    /// The crates of which there is code in the bundle. Empty for cargo's build.
    pub crates: Vec<InlinedCrate>,
    exact: Option<Compilation>,
}

impl Built {
    pub(super) fn new(program: Program, warnings: String, exact: Option<Compilation>) -> Self {
        Self { program, notes: Vec::new(), warnings, submission: None, crates: Vec::new(), exact }
    }

    /// The judge's exact build, where [`Self::program`] is a quicker one. Both are made of one
    /// text and differ only in speed.
    pub fn exact(&self) -> Result<Option<Program>> {
        let Some(exact) = &self.exact else { return Ok(None) };
        let _compiling = progress::begin("compiling exactly as the judge does");
        let compiled = exact.run()?;
        ensure!(!compiled.has_failed(), "the judge's exact build fails: {:?}", exact.flags);
        Ok(Some(Program { path: compiled.output, ..self.program.clone() }))
    }
}
