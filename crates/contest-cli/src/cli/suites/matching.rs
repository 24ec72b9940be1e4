//! `contest match`.

use crate::cli::{Status, say, show};
use anyhow::Result;
use contest_base::files;
use contest_workspace::names::Chosen;
use contest_workspace::suite::Rule;
use contest_workspace::suite::edit::Edit;
use std::path::Path;

const HELP: &str = "\
Rules:
  lines            the same lines, but for spaces at their ends and blank lines at the end
  words            the same words, however they are spaced
  exact            the same bytes
  ignore-case      as lines, with YES the same as yes
  float 1e-6       numbers within that error; `absolute` and `relative` allow only one kind
  values           the same LeetCode values, with floats within 1e-5
  any-order        the lines, or the items of the outer list, in any order
  any-order-deep   also the words of each line, or the items of inner lists
  unchecked        any output; a different one is shown beside the sample

Examples:
  contest match abc240_a float 1e-9
  contest match cf118_a ignore-case";

/// Set the rule by which a problem's outputs are compared with their answers
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Match {
    #[arg(value_name = "NAME")]
    problem: String,
    #[arg(required = true, num_args = 1..=2, allow_negative_numbers = true)]
    rule: Vec<String>,
}

impl Match {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        let rule: Rule = self.rule.join(" ").parse()?;
        let chosen = Chosen::find(manifest, Some(&self.problem))?;
        let problem = chosen.problem();
        let (path, package) = (problem.suite_path()?, problem.package().folder());
        let _lock = files::lock_folder(package)?;
        let mut edit = Edit::open(&path)?;
        let remarks = edit.set_rule(&rule, package)?;
        edit.save()?;
        show(format!("{} now has the rule `{rule}`\n", files::shown(&path)));
        remarks.iter().for_each(|remark| say(format!("note: {remark}")));
        Ok(Status::Passed)
    }
}
