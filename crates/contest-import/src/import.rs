//! A problem on its way into the workspace, and what became of it.

use anyhow::Result;
use contest_base::Remark;
use contest_statement::Derived;
use contest_workspace::Url;
use contest_workspace::suite::{Draft, NamedFiles};
use std::path::PathBuf;
use std::time::Duration;

/// All that is known of a problem, wherever it came from.
pub struct Import {
    pub url: Url,
    /// The name that the user asked for.
    pub name: Option<String>,
    /// As the judge shows it, such as `C - Grid Repainting`.
    pub title: Option<String>,
    /// Lines for the comment at the top of the solution, after the URL and the title.
    pub remarks: Vec<String>,
    /// Code to start from in place of the template, and which needs the driver.
    pub starter: Option<String>,
    pub suite: Draft,
    /// What the statement's format and constraints gave.
    pub derived: Derived,
    /// What to tell the user once the problem is added.
    pub notes: Vec<Remark>,
}

impl Import {
    /// A problem of which only the URL is known.
    pub fn at(url: Url) -> Self {
        Self {
            url,
            name: None,
            title: None,
            remarks: Vec::new(),
            starter: None,
            suite: Draft::default(),
            derived: Derived::default(),
            notes: Vec::new(),
        }
    }

    /// Sets the files that the solution reads and writes in place of the standard streams.
    pub(crate) fn name_files(&mut self, input: Option<&str>, output: Option<&str>) -> Result<()> {
        self.suite.files = NamedFiles::new(input, output)?;
        for (file, verb) in [(input, "reads"), (output, "writes")] {
            if let Some(file) = file {
                self.remarks.push(format!("On the judge, the solution {verb} the file {file}."));
            }
        }
        Ok(())
    }
}

/// A limit that a judge gives in milliseconds. `None` if it cannot be meant, as 0 for "unknown".
pub(super) fn time_limit(milliseconds: f64) -> Option<Duration> {
    const DAY: f64 = 86_400_000.0;
    (1.0..=DAY).contains(&milliseconds).then(|| Duration::from_millis(milliseconds.round() as u64))
}

pub struct Added {
    pub name: String,
    pub judge: String,
    pub source: PathBuf,
    pub suite: PathBuf,
    /// False where an existing file was left as it was.
    pub wrote_source: bool,
    pub suite_change: SuiteChange,
    /// What the user should be told of it.
    pub notes: Vec<Remark>,
}

pub enum SuiteChange {
    Written {
        samples: usize,
    },
    /// The user had changed it, and it gained this.
    Merged(contest_workspace::suite::Merged),
    Kept,
    /// It was kept without the samples, because of this fault in it.
    Unmergeable(String),
}
