//! What is kept of a vetting: the inputs that failed, and the verdict on that very program.

use super::{Family, Finding, Scope, Vetted};
use crate::submission::Built;
use anyhow::Result;
use contest_base::files;
use contest_workspace::Problem;
use contest_workspace::suite::file_stem;
use contest_workspace::suite::write::{self, Stored};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// How the last vetting of a program ended.
#[derive(Debug, Deserialize, Serialize)]
pub struct Remembered {
    /// The finding's headline, if there was one.
    pub finding: Option<String>,
}

/// `None` if the program with this text has not been vetted to the end.
pub fn recall(problem: &Problem, submission: &str) -> Option<Remembered> {
    files::recall(&verdict_path(problem, submission))
}

fn verdict_path(problem: &Problem, submission: &str) -> PathBuf {
    problem.scratch("vet").join("verdicts").join(files::digest(submission))
}

/// Writes each input that failed to a file, to debug with, and remembers the verdict.
pub(super) fn keep(
    problem: &Problem,
    built: &Built,
    scope: Scope,
    vetted: &mut Vetted,
) -> Result<()> {
    let folder = problem.scratch(if scope == Scope::Largest { "largest" } else { "vet" });
    let mut paths = Vec::new();
    for found in vetted.finding.iter_mut().chain(&mut vetted.suspicions) {
        if found.family != Family::Stored {
            let stem = file_stem(&found.outcome.name);
            let mut path = folder.join(format!("{stem}.txt"));
            if paths.contains(&path) {
                path.set_file_name(format!("{stem}-{}.txt", paths.len() + 1));
            }
            paths.push(path.clone());
            files::write(&path, &found.input)?;
            found.file = Some(path);
        }
    }
    let finding = vetted.finding.as_ref().map(|finding| finding.fault.headline());
    // That the largest inputs pass does not clear a program.
    let is_verdict = scope == Scope::Everything || finding.is_some();
    if is_verdict && let Some(submission) = &built.submission {
        files::remember(&verdict_path(problem, submission), &Remembered { finding });
    }
    Ok(())
}

/// Adds a finding's input to the suite, as a case with no answer.
pub fn store(problem: &Problem, finding: &Finding) -> Result<Stored> {
    if finding.family == Family::Stored {
        return Ok(Stored::AlreadyThere(finding.outcome.name.clone()));
    }
    let _lock = files::lock_folder(problem.package().folder())?;
    write::append(&problem.suite_path()?, "vet", &finding.input, None)
}
