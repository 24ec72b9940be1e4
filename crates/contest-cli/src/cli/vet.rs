//! `contest vet`, and `contest test --largest`.

use super::{Status, say, show};
use crate::report;
use anyhow::Result;
use contest_base::files;
use contest_engine::other_program::Subject;
use contest_engine::submission::Profile;
use contest_engine::vet::{self, Family, Scope, Vetted};
use contest_workspace::judge::Judge;
use contest_workspace::names::Chosen;
use contest_workspace::suite::write::Stored;
use std::path::Path;

const EXAMPLES: &str = "\
Examples:
  contest vet                   the solution saved last
  contest vet abc499_d --store  add the input that fails to the suite

An overflow that is meant gets the comment `// wraps` on its line.";

/// Look for panics, overflow, and broken limits on generated inputs, with no answer needed
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Vet {
    /// [default: the solution saved last]
    #[arg(value_name = "NAME")]
    name: Option<String>,
    /// Add the input of a finding to the suite, as a case
    #[arg(long)]
    store: bool,
    /// Vet this Rust file or command, and not the problem's own solution
    #[arg(long, value_name = "FILE.rs|CMD", conflicts_with = "store")]
    solution: Option<String>,
    /// The judge to build and run for [default: by the URL]
    #[arg(long)]
    judge: Option<String>,
}

impl Vet {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        let chosen = Chosen::find(manifest, self.name.as_deref())?;
        chosen.remark().into_iter().for_each(say);
        let subject = Subject::of(chosen.problem(), self.solution.as_deref())?;
        let problem = &subject.problem;
        let name = problem.name();
        let vetted =
            build_and_vet(&subject, problem.judge(self.judge.as_deref())?, Scope::Everything)?;
        show(report::vet::whole(name, &vetted));

        let Some(finding) = &vetted.finding else { return Ok(Status::Passed) };
        if self.store {
            let stored = match vet::store(problem, finding)? {
                Stored::Added(case) => format!("stored as {case}"),
                Stored::AlreadyThere(case) => format!("already stored as {case}"),
            };
            show(format!("{stored} in {}\n", files::shown(&problem.suite_path()?)));
        } else if finding.family != Family::Stored && self.solution.is_none() {
            say(format!("`contest vet {name} --store` adds the input to the suite"));
        }
        Ok(Status::Failed)
    }
}

pub(super) fn test_largest(subject: &Subject, judge: &Judge) -> Result<Status> {
    let vetted = build_and_vet(subject, judge, Scope::Largest)?;
    show(report::vet::largest(subject.problem.name(), &vetted));
    let has_failed = vetted.finding.is_some() || !vetted.suspicions.is_empty();
    Ok(if has_failed { Status::Failed } else { Status::Passed })
}

fn build_and_vet(subject: &Subject, judge: &Judge, scope: Scope) -> Result<Vetted> {
    let built = subject.build(judge, Profile::Judge)?;
    if !built.warnings.is_empty() {
        say(report::painted(&built.warnings));
    }
    built.notes.iter().for_each(|note| say(format!("note: {note}")));
    vet::run(&subject.problem, judge, &built, scope)
}
