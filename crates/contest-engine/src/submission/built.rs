//! A program that is ready to be judged.

use super::wrapping;
use anyhow::{Result, ensure};
use contest_base::progress;
use contest_bundle::InlinedCrate;
use contest_runner::Program;
use contest_workspace::compile::rustc::Compilation;

pub struct Built {
    /// It may be [unoptimised](Self::is_unoptimised), if the build was asked for in a hurry.
    pub program: Program,
    /// Things that the user should know about the build, and that stop nothing.
    pub notes: Vec<String>,
    /// The compiler's warnings as cargo shows them, and then ours.
    pub warnings: String,
    /// The text to hand over, if this is a bundle that its judge would take.
    pub submission: Option<String>,
    /// The crates of which there is code in the bundle. Empty for cargo's build.
    pub crates: Vec<InlinedCrate>,
    /// `None` for cargo's build.
    variants: Option<Variants>,
}

/// The other builds of a bundle. Each is compiled only when it is asked for.
pub(crate) struct Variants {
    /// `None` if [`Built::program`] is that build already.
    pub optimised: Option<Compilation>,
    pub exact: Compilation,
    pub checked: Compilation,
    pub traced: Compilation,
}

impl Built {
    pub(crate) fn new(program: Program, warnings: String, variants: Option<Variants>) -> Self {
        Self {
            program,
            notes: Vec::new(),
            warnings,
            submission: None,
            crates: Vec::new(),
            variants,
        }
    }

    pub fn is_bundle(&self) -> bool {
        self.variants.is_some()
    }

    /// Whether [`Self::program`] has overflow checks and no optimisation. Such a program may be 30
    /// times slower and has larger stack frames, so it can pass a case but never fail one.
    pub fn is_unoptimised(&self) -> bool {
        self.variants.as_ref().is_some_and(|variants| variants.optimised.is_some())
    }

    /// The program whose failures count.
    pub fn optimised(&self) -> Result<Program> {
        match &self.variants {
            Some(Variants { optimised: Some(optimised), .. }) => {
                self.compile(optimised, "with optimisation")
            }
            _ => Ok(self.program.clone()),
        }
    }

    /// The judge's exact build, where [`Self::program`] is a quicker one. Both are made of one
    /// text and differ only in speed.
    pub fn exact(&self) -> Result<Option<Program>> {
        let Some(variants) = &self.variants else { return Ok(None) };
        self.compile(&variants.exact, "exactly as the judge does").map(Some)
    }

    /// The bundle, optimised, with overflow checks. `None` for cargo's build.
    pub fn checked(&self) -> Result<Option<Program>> {
        let Some(variants) = &self.variants else { return Ok(None) };
        self.compile_wrapping(&variants.checked, "with overflow checks").map(Some)
    }

    /// The same for backtraces. It is not optimised, since that merges panics and loses their lines.
    pub fn traced(&self) -> Result<Option<Program>> {
        let Some(variants) = &self.variants else { return Ok(None) };
        self.compile_wrapping(&variants.traced, "for a backtrace").map(Some)
    }

    /// Lets the lines that are marked `// wraps` wrap, if that compiles.
    fn compile_wrapping(&self, variant: &Compilation, how: &str) -> Result<Program> {
        if let Some(text) = wrapping::rewritten(&variant.text)
            && let Ok(program) = self.compile(&Compilation { text, ..variant.clone() }, how)
        {
            return Ok(program);
        }
        self.compile(variant, how)
    }

    fn compile(&self, variant: &Compilation, how: &str) -> Result<Program> {
        let _compiling = progress::begin(format!("compiling {how}"));
        let compiled = variant.run()?;
        ensure!(!compiled.has_failed(), "compiling {how} fails:\n{}", compiled.errors());
        Ok(Program { path: compiled.output, ..self.program.clone() })
    }
}
