//! `contest checker` and `contest interactor`.

use crate::cli::{Status, show};
use anyhow::Result;
use contest_base::files::shown;
use contest_engine::trial::skeletons::{self, Started};
use contest_workspace::names::Chosen;
use contest_workspace::suite::Role;
use std::path::Path;

#[derive(clap::Args)]
pub struct Tool {
    #[arg(value_name = "NAME")]
    problem: String,
}

impl Tool {
    pub(super) fn run(self, manifest: Option<&Path>, role: Role) -> Result<Status> {
        let chosen = Chosen::find(manifest, Some(&self.problem))?;
        let problem = chosen.problem();
        let Started { source, is_new } = skeletons::start(&problem, role)?;
        let next = match role {
            _ if !is_new => "the file was there, and is kept as it was",
            Role::Checker => "fill in `check`",
            Role::Interactor => "fill in `interact`, and give each case its secret as `in`",
        };
        let suite = shown(&problem.suite_path()?);
        show(format!("{} is the {} of {suite}; {next}\n", shown(&source), role.key()));
        Ok(Status::Passed)
    }
}
