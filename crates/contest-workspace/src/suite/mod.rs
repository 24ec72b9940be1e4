//! Stored cases, in cargo-compete's format with a few keys of our own.

mod draft;
pub mod edit;
mod extend;
mod file;
mod layout;
pub mod pairs;
mod read;
pub mod records;
pub mod rule;
mod score;
mod settings;
mod shelf;
mod text;
pub mod write;
mod yaml;

pub use file::SuiteFile;
pub use rule::Rule;
pub use score::{Goal, Score};
pub use settings::{NamedFiles, Role, Settings};

use anyhow::{Result, anyhow};
use contest_base::files;
use contest_base::units::Bytes;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// The limit on a suite file and on each expected output.
pub const SIZE_LIMIT: Bytes = Bytes::mebi(256);

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Batch,
    Interactive,
    Unsubmittable,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Suite {
    pub kind: Kind,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<Bytes>,
    pub matching: Match,
    pub interactor: Option<String>,
    pub cases: Vec<Case>,
    /// Things that the user should know but that stop nothing.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub name: String,
    pub input: Data,
    /// Without one, and without a checker, any output passes.
    pub expected: Option<Data>,
    pub time_limit: Option<Duration>,
    pub matching: Match,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    Text(Arc<str>),
    File(PathBuf),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Match {
    Exact,
    SplitWhitespace,
    #[default]
    Lines,
    Float {
        relative: f64,
        absolute: f64,
    },
    /// LeetCode's case text, compared as values.
    Values(Order),
    /// A bash command that finds the three files in its environment.
    Checker(String),
    /// A checker that takes the three files as arguments and answers with testlib's exit codes.
    Testlib(String),
}

/// Which lists of an answer may be rearranged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Order {
    /// None.
    #[default]
    #[value(name = "no")]
    Fixed,
    /// The outermost list.
    Outer,
    /// Lists at every depth.
    Deep,
}

impl Match {
    /// Whether another program decides, so that a case needs no answer.
    pub fn is_checker(&self) -> bool {
        matches!(self, Self::Checker(_) | Self::Testlib(_)) && self.scripted_rule().is_none()
    }

    /// The rule that this stands for, if it is a checker command of ours.
    pub fn scripted_rule(&self) -> Option<Rule> {
        match self {
            Self::Checker(command) => Rule::of_command(command),
            _ => None,
        }
    }
}

impl Order {
    /// The arguments of `contest` that compare values this way, for a suite's checker command.
    pub fn arguments(self) -> &'static str {
        match self {
            Self::Fixed => "compare",
            Self::Outer => "compare --any-order",
            Self::Deep => "compare --any-order=deep",
        }
    }
}

impl Suite {
    /// Reads a suite and lists the files that it extends to. `None` if there is no such file.
    pub fn load(path: &Path, url: Option<&crate::Url>) -> Result<Option<Self>> {
        Ok(SuiteFile::load(path, url, None)?.map(|file| file.suite))
    }

    /// Why there is nothing to run, if there is not.
    pub fn why_not_runnable(&self) -> Option<&'static str> {
        match self.kind {
            Kind::Unsubmittable => Some("the suite is marked Unsubmittable"),
            Kind::Interactive if self.interactor.is_none() => {
                Some("the interactive suite has no `interactor`")
            }
            _ => self.cases.is_empty().then_some("the suite has no cases"),
        }
    }
}

impl Case {
    pub fn new(name: &str, input: &str, expected: Option<&str>, suite: &Suite) -> Self {
        Self {
            name: name.into(),
            input: Data::Text(input.into()),
            expected: expected.map(|text| Data::Text(text.into())),
            time_limit: suite.time_limit,
            matching: suite.matching.clone(),
        }
    }

    pub fn time_allowed(&self) -> Duration {
        self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT)
    }
}

/// `name`, `name-2`, `name-3` and so on.
fn numbered(name: &str) -> impl Iterator<Item = String> {
    std::iter::once(name.into()).chain((2..).map(move |number| format!("{name}-{number}")))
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
