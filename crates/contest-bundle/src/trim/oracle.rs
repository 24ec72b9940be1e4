//! What trimming asks of the compiler, and what it is told.

use super::Omissions;
use crate::{Bundle, Place};
use anyhow::Result;
use contest_base::diagnostic::Diagnostic;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Why nothing is trimmed with a compiler whose output does not read as we expect.
pub const UNREAD: &str = "this compiler's output has a form that cannot be compared";

/// The lints that report a macro's arm that never matches, and a macro that is never called.
pub const LINTS: [&str; 2] = ["unused_macro_rules", "unused_macros"];

pub trait Oracle {
    /// Compiles each probe without optimising it, with [`LINTS`] on.
    fn ask(&self, probes: &[Bundle]) -> Result<Vec<Answer>>;

    /// What was stored under `key`. It saves questions, and decides nothing.
    fn recall(&self, key: &str) -> Option<Omissions>;

    fn remember(&self, key: &str, omitted: &Omissions);
}

pub struct Answer {
    pub findings: Vec<Finding>,
    /// `None` if the probe does not compile.
    pub program: Option<Program>,
}

pub struct Finding {
    pub diagnostic: Diagnostic,
    /// The innermost place in the probe that it points to.
    pub place: Option<Place>,
}

impl Answer {
    pub fn errors(&self) -> impl Iterator<Item = &Finding> {
        let findings = self.findings.iter();
        // The last error only counts the others.
        findings.filter(|found| found.diagnostic.is_error() && !found.diagnostic.spans.is_empty())
    }
}

/// All the code that the compiler generates, in a form that does not depend on where it was written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct Program {
    /// A digest of the instructions of each function, with each choice of its type arguments, by
    /// full names such as `<u32 as main::kit::Twice>::twice`.
    pub functions: BTreeMap<String, u64>,
    /// A digest of the constants and the statics.
    pub data: u64,
}

impl Program {
    /// Whether it reaches the solution, as any program that was read rightly does.
    pub fn has_main(&self) -> bool {
        self.functions.keys().any(|name| name.ends_with("::main"))
    }

    /// The names of the functions that `other` lacks.
    pub fn missing_from(&self, other: &Self) -> impl Iterator<Item = &str> {
        self.functions
            .keys()
            .map(String::as_str)
            .filter(|name| !other.functions.contains_key(*name))
    }
}
