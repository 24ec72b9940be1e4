//! Stored cases, in cargo-compete's format with a few keys of our own.

mod draft;
pub mod edit;
mod extend;
mod file;
mod known;
mod layout;
mod link;
mod lost;
mod merge;
pub mod pairs;
pub mod paste;
mod read;
pub mod records;
mod remove;
mod rule;
mod score;
mod settings;
mod shelf;
mod stored_rule;
mod text;
pub mod write;
mod yaml;

pub use draft::{Draft, is_blank};
pub use link::link;
pub use merge::Merged;
pub use remove::remove;
pub use rule::{Order, Rule, trimmed_lines};
pub use score::{Goal, Score};
pub use settings::{NamedFiles, Role};

use crate::judge::Judge;
use crate::suggest;
use anyhow::{Context, Result, anyhow};
use contest_base::Remark;
use contest_base::files;
use contest_base::units::Bytes;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// The limit on a suite file and on each expected output.
pub const SIZE_LIMIT: Bytes = Bytes::mebi(256);

const DEFAULT_MEMORY_LIMIT: Bytes = Bytes::mebi(1024);
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Batch,
    Interactive,
    Unsubmittable,
}

/// All that a suite's file says.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Suite {
    pub path: PathBuf,
    pub kind: Kind,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<Bytes>,
    /// For the cases that have none of their own.
    pub rule: Rule,
    pub interactor: Option<String>,
    pub files: NamedFiles,
    /// Set for a heuristic task, whose cases have scores.
    pub goal: Option<Goal>,
    pub cases: Vec<Case>,
    /// Where the `extend` entries look, whether or not anything is there.
    pub folders: Vec<PathBuf>,
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub name: String,
    /// The name for a file of its own, if an earlier case of the suite would share that.
    pub twin_stem: Option<String>,
    pub input: Data,
    /// Without one, and without a checker, any output passes.
    pub expected: Option<Data>,
    pub time_limit: Option<Duration>,
    pub rule: Rule,
    /// The line of the input, counted from 1, at which each of its tests starts. Empty if unknown.
    pub test_starts: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    Text(Arc<str>),
    File(PathBuf),
}

impl Data {
    pub fn text(&self) -> Result<String> {
        match self {
            Self::Text(text) => Ok(text.to_string()),
            Self::File(path) => files::read_text(path, SIZE_LIMIT),
        }
    }
}

impl Suite {
    pub fn case(&self, name: &str) -> Result<&Case> {
        self.cases.iter().find(|case| case.name == name).with_context(|| {
            let near = suggest(name, self.cases.iter().map(|case| &*case.name));
            format!("no case is named `{name}`; {near}")
        })
    }

    /// Keeps the cases that one of the names or patterns, such as `00*`, stands for.
    pub fn keep_cases(&mut self, patterns: &[String]) -> Result<()> {
        let mut is_kept = vec![false; self.cases.len()];
        for pattern in patterns {
            let is_name = self.cases.iter().any(|case| case.name == *pattern);
            let mut has_matched = false;
            for (case, is_kept) in self.cases.iter().zip(&mut is_kept) {
                if case.name == *pattern || !is_name && fast_glob::glob_match(pattern, &case.name) {
                    (*is_kept, has_matched) = (true, true);
                }
            }
            if !has_matched {
                self.case(pattern)?;
            }
        }
        let mut is_kept = is_kept.into_iter();
        self.cases.retain(|_| is_kept.next() == Some(true));
        Ok(())
    }

    pub fn memory(&self) -> Bytes {
        self.memory_limit.unwrap_or(DEFAULT_MEMORY_LIMIT)
    }

    /// A judge with no limit of its own lets the stack take all of the memory.
    pub fn stack(&self, judge: &Judge) -> Bytes {
        judge.stack().unwrap_or(self.memory())
    }

    /// The command or the Rust file under the key `checker` or `interactor`.
    pub fn tool(&self, role: Role) -> Option<&str> {
        match (role, &self.rule) {
            (Role::Interactor, _) => self.interactor.as_deref(),
            (Role::Checker, Rule::Checker(command)) => Some(command),
            (Role::Checker, _) => None,
        }
    }

    /// False where a program or a score decides, so that a case can fail without an answer.
    pub fn needs_answers(&self) -> bool {
        self.goal.is_none() && self.interactor.is_none() && !self.rule.is_checker()
    }

    /// Why there is nothing to run, if there is not.
    pub fn why_not_runnable(&self) -> Option<&'static str> {
        match self.kind {
            Kind::Unsubmittable => Some("the suite is marked Unsubmittable"),
            Kind::Interactive if self.interactor.is_none() => {
                Some("the interactive suite has no `interactor`")
            }
            _ if self.cases.is_empty() => Some("the suite has no cases"),
            _ => None,
        }
    }
}

impl Case {
    pub fn new(name: &str, input: &str, expected: Option<&str>, suite: &Suite) -> Self {
        Self {
            name: name.into(),
            twin_stem: None,
            input: Data::Text(input.into()),
            expected: expected.map(|text| Data::Text(text.into())),
            time_limit: suite.time_limit,
            rule: suite.rule.clone(),
            test_starts: Vec::new(),
        }
    }

    /// The name of a file for its output, which no other case of the suite has.
    pub fn output_name(&self) -> String {
        format!("{}.txt", self.twin_stem.clone().unwrap_or_else(|| file_stem(&self.name)))
    }

    pub fn time_allowed(&self) -> Duration {
        self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT)
    }
}

/// `name`, `name-2`, `name-3` and so on.
fn numbered(name: &str, number: usize) -> String {
    if number == 1 { name.into() } else { format!("{name}-{number}") }
}

/// A case's name as the stem of a file, on any system.
pub fn file_stem(name: &str) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || "-_.".contains(c);
    let stem: String = name.chars().take(60).map(|c| if is_safe(c) { c } else { '_' }).collect();
    if stem.is_empty() || stem.starts_with('.') { format!("_{stem}") } else { stem }
}

/// Puts the file's name before a fault that starts with its line.
fn placed(path: &Path, fault: anyhow::Error) -> anyhow::Error {
    anyhow!("{}:{fault:#}", files::shown(path))
}
