//! A file that has come through the gate.

use super::Breach;
use anyhow::{Result, bail};
use contest_bundle::Bundle;
use contest_workspace::Problem;
use contest_workspace::compile::toolchain::Compiler;
use contest_workspace::judge::Judge;
use serde::{Deserialize, Serialize};

/// It borrows nothing, so that a job of `watch` can send it to its parent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Submission {
    /// The problem's name.
    pub name: String,
    /// The problem's URL.
    pub url: Option<String>,
    pub judge: String,
    pub is_minified: bool,
    /// False where the pruned bundle did not compile, and the whole one did.
    pub is_pruned: bool,
    /// Such as `rustc 1.95.0 standing in for 1.89`. `None` if it was not compiled.
    pub compiled_with: Option<String>,
    pub breach: Option<Breach>,
    code: String,
}

impl Submission {
    pub(super) fn new(
        problem: &Problem,
        judge: &Judge,
        bundle: Bundle,
        compiler: Option<&Compiler>,
    ) -> Self {
        Self {
            name: problem.name().to_owned(),
            url: problem.url().map(|url| url.to_string()),
            judge: judge.name.clone(),
            is_minified: bundle.shape.is_minified,
            is_pruned: bundle.shape.is_pruned,
            compiled_with: compiler.map(|compiler| described(compiler, judge)),
            breach: Breach::in_bundle(&bundle, judge),
            code: bundle.code.text,
        }
    }

    /// The text to print, to store or to compare.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// The text to copy or to submit. `is_practice` is the user's word that no contest is running.
    pub fn code_to_send(&self, is_practice: bool) -> Result<&str> {
        if let (Some(Breach { summary, remedy }), false) = (&self.breach, is_practice) {
            bail!("{summary}\n{remedy}");
        }
        Ok(&self.code)
    }
}

fn described(compiler: &Compiler, judge: &Judge) -> String {
    let release = &compiler.release;
    match judge.rustc {
        Some(version) if !compiler.is(version) => {
            format!("rustc {release} standing in for {version}")
        }
        None if judge.has_unknown_version() => {
            format!("rustc {release} ({} gives no version)", judge.name)
        }
        _ => format!("rustc {release}"),
    }
}
