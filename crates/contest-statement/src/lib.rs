//! From a task's input format and constraints to `input!` code and a generator of valid inputs.
//!
//! 1. [`format`] finds the ways to read the statement's input format, and the samples pick one.
//!    Where a statement shows no format, [`prose`] finds it in the sentences about the input.
//! 2. [`wording`] turns its constraints into rules, in the [`notation`] of formulas. Each rule
//!    must hold on the samples, and a sentence that gives none is kept as *unmet*.
//! 3. The format, the rules and what is unmet are the [`facts`], which is all that is stored.
//! 4. [`model`] resolves their names, for the [`reader`] and the [`generator`].
//!
//! All matching of sentences, here and in a site's own code, goes through [`sentence`].
//!
//! This crate must never start a process, know a workspace, or guess at what it has not understood.

mod choices;
mod derive;
mod facts;
mod format;
mod generator;
pub mod leetcode;
mod model;
mod notation;
mod output;
mod prose;
mod reader;
pub mod rules;
pub mod sentence;
mod task;
#[cfg(test)]
mod tests;
mod wording;

pub use generator::{Candidate, Explorer, Feedback, Generator, Input, Shape, Sizes, Validity};
pub use output::OutputForm;
pub use reader::Reader;
pub use task::{Block, Part, Section, Task};

use anyhow::{Context, Result};
use contest_base::files;
use contest_base::units::Bytes;
use derive::Refusal;
use facts::Facts;
use std::path::{Path, PathBuf};
use task::Version;

const FACTS_LIMIT: Bytes = Bytes::mebi(1);

/// All that is kept of a statement.
#[derive(Debug, Default)]
pub struct Derived {
    /// `None` if the format was not understood, or does not fit a sample.
    pub reader: Option<Reader>,
    /// The line that imports the modint, if answers are taken modulo a usual prime.
    pub modint: Option<&'static str>,
    /// The text to store at [`facts_path`].
    pub facts: Option<String>,
    pub notes: Vec<String>,
}

pub fn derive(task: &Task) -> Derived {
    let modulus = task.versions.iter().find_map(|version| wording::modulus(Version(version)));
    let modint = modulus.map(|modulus| match modulus {
        998_244_353 => "#[allow(unused_imports)]\nuse ac_library::ModInt998244353 as Mint;",
        _ => "#[allow(unused_imports)]\nuse ac_library::ModInt1000000007 as Mint;",
    });
    let mut derived = Derived { modint, ..Derived::default() };
    let reason = match derive::facts(task) {
        Ok(facts) => {
            derived.reader = generator::GenerationPlan::new(&facts)
                .ok()
                .and_then(|plan| Reader::new(&plan, Some(task)));
            derived.facts = Some(facts.render());
            "the input format has a length that `input!` cannot read".into()
        }
        Err(Refusal::UnknownFormat) => "the input format was not understood".into(),
        Err(Refusal::TooLong) => "the statement is too long to be read".into(),
        Err(Refusal::NoSamples) => "there is no sample to check the input format on".into(),
        Err(Refusal::Misfit(number)) => format!("the input format does not fit sample {number}"),
    };
    if derived.reader.is_none() {
        derived.notes.push(format!("{reason}, so the solution is the plain template"));
    }
    derived
}

/// Where a problem's format and constraints are stored, beside its suite.
pub fn facts_path(suite: &Path) -> PathBuf {
    suite.with_extension("input.txt")
}

impl Generator {
    /// `None` if nothing is stored beside the suite at that path.
    pub fn load(suite: &Path) -> Result<Option<Self>> {
        let path = facts_path(suite);
        if !path.exists() {
            return Ok(None);
        }
        let text = files::read_text(&path, FACTS_LIMIT)?;
        Self::parse(&text).with_context(|| files::shown(&path)).map(Some)
    }

    pub fn parse(text: &str) -> Result<Self> {
        Self::new(&Facts::parse(text)?)
    }

    /// The code that a new solution would get, but with no number shifted to count from 0.
    pub fn reader(&self) -> Option<Reader> {
        if self.plan().layout.case_form.is_some() {
            return None;
        }
        Reader::new(self.plan(), None)
    }
}
