//! Starts a checker or an interactor for a problem.

use super::tools::{find, is_rust_file};
use anyhow::{Result, bail};
use contest_base::files;
use contest_workspace::Problem;
use contest_workspace::suite::edit::Edit;
use contest_workspace::suite::{Role, Suite};
use std::path::PathBuf;

pub struct Started {
    pub source: PathBuf,
    /// False if a file was there, which is then left as it is.
    pub is_new: bool,
}

/// Writes a skeleton, unless the file exists, and names it in the problem's suite.
pub fn start(problem: &Problem, role: Role) -> Result<Started> {
    let (suite, package, key) = (problem.suite_path()?, problem.package().folder(), role.key());
    let _lock = files::lock_folder(package)?;
    let mut edit = Edit::open(&suite)?;
    let file = Suite::of(problem)?.unwrap_or_default();
    let source = match file.tool(role).map(|command| (command, find(problem, &file, command))) {
        Some((_, Some(source))) => source,
        Some((name, None)) if is_rust_file(name) => problem.root().join(name),
        Some((command, None)) => bail!(
            "{}: `{command}` is the {key} already; take that line out to start another",
            files::shown(&suite)
        ),
        None => {
            let name = format!("{key}s/{}.rs", problem.name());
            edit.set_tool(role, &name)?;
            package.join(name)
        }
    };
    let head = match role {
        Role::Checker => include_str!("checker.txt"),
        Role::Interactor => include_str!("interactor.txt"),
    };
    let is_new = files::create(&source, &[head, include_str!("words.txt")].concat())?;
    edit.save()?;
    Ok(Started { source, is_new })
}
