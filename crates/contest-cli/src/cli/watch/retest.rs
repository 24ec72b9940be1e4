//! What `watch` does with a solution that has been saved.

use crate::cli::{Status, clipboard, say, show, test};
use crate::report::{self, BAD, GOOD};
use anyhow::{Context, Result};
use contest_base::files;
use contest_engine::submission::{self, Profile};
use contest_engine::trial::NothingToRun;
use contest_workspace::names::Chosen;
use std::path::Path;

pub fn retest(manifest: Option<&Path>, source: &Path, copy: bool) -> Status {
    show(format!("\n--- {}\n", files::shown(source)));
    let status = test_and_copy(manifest, source, copy).unwrap_or_else(|error| {
        say(report::error(&error));
        Status::of(&error)
    });
    // The clipboard still holds an earlier bundle, which would be easy to paste by mistake.
    if copy && status != Status::Passed {
        say(format!("{BAD}not copied{BAD:#}"));
    }
    status
}

fn test_and_copy(manifest: Option<&Path>, source: &Path, copy: bool) -> Result<Status> {
    let chosen = Chosen::find(manifest, source.to_str())?;
    let problem = chosen.problem();
    let judge = problem.judge(None)?;
    let built = submission::build(&problem, judge, Profile::Judge)?;
    let caveat = match test::of_built(&problem, judge, &built) {
        Ok(trial) if trial.failure().is_some() => return Ok(Status::Failed),
        Ok(_) => String::new(),
        // As for `bundle`, having no case to run is no reason to hold a solution back.
        Err(error) => match error.downcast_ref::<NothingToRun>() {
            Some(nothing) if copy => format!("; {BAD}only compiled{BAD:#}, as {}", nothing.reason),
            _ => return Err(error),
        },
    };
    if copy {
        let code = built.submission.context("there is no bundle that the judge would take")?;
        let (route, size) = (clipboard::copy(&code)?, judge.size_of(&code));
        say(format!(
            "{GOOD}{}{GOOD:#} for {}: {size}, {route}{caveat}",
            problem.name(),
            judge.name
        ));
    }
    Ok(Status::Passed)
}
