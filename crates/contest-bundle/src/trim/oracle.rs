//! What trimming asks of the compiler, and what it is told.

use super::plan::Lessons;
use crate::{Bundle, Place};
use anyhow::Result;
use contest_base::diagnostic::Diagnostic;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// In a probe, each function that may be cut begins with a call of this one, with its number.
pub const MARK: &str = "contest_probe_mark";

/// The lints that report a macro's arm that never matches, and a macro that is never called.
pub const LINTS: [&str; 2] = ["unused_macro_rules", "unused_macros"];

pub trait Oracle {
    /// Compiles each probe without optimising it, with [`LINTS`] on.
    fn ask(&self, probes: &[Bundle]) -> Result<Vec<Answer>>;

    /// What was stored under `key`. It saves questions, and decides nothing.
    fn recall(&self, key: &str) -> Option<Lessons>;

    fn remember(&self, key: &str, lessons: &Lessons);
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
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Program {
    /// By their full names, such as `<u32 as main::kit::Twice>::twice`.
    pub instances: BTreeMap<String, Instance>,
    /// A digest of the constants.
    pub data: u64,
}

/// A function, with one choice of its type arguments.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Instance {
    /// A digest of its instructions, with the names of the functions that it calls.
    pub code: u64,
    /// The numbers that it passes to [`MARK`].
    pub marks: Vec<usize>,
}

impl Program {
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.data == other.data
            && self.instances.len() == other.instances.len()
            && self.changed_in(other).next().is_none()
    }

    /// The instances that `other` lacks.
    pub fn lost_in(&self, other: &Self) -> impl Iterator<Item = &str> {
        self.changed_in(other).filter(|name| !other.instances.contains_key(*name))
    }

    /// The instances that `other` lacks, or has other code for.
    pub fn changed_in(&self, other: &Self) -> impl Iterator<Item = &str> {
        let is_changed = |(name, own): &(&String, &Instance)| {
            other.instances.get(*name).is_none_or(|theirs| theirs.code != own.code)
        };
        self.instances.iter().filter(is_changed).map(|(name, _)| &**name)
    }
}
