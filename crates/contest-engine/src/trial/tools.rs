//! Checkers and interactors that are Rust files.

use super::skeletons;
use crate::submission;
use anyhow::{Result, bail};
use contest_base::files;
use contest_runner::command_words;
use contest_workspace::Problem;
use contest_workspace::suite::{Role, Rule, Suite};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// Builds those that the suite names. Returns each program by the suite's words for it.
pub fn build(problem: &Problem, suite: &Suite) -> Result<BTreeMap<String, PathBuf>> {
    let mut built = BTreeMap::new();
    for role in [Role::Checker, Role::Interactor] {
        let Some(command) = suite.tool(role) else { continue };
        match find(problem, suite, command) {
            Some(source) => {
                let root = skeletons::root_for(&source, role)?;
                let program = submission::tools::build(problem, &source, root.as_deref())?;
                built.insert(command.into(), program);
            }
            None if is_rust_file(command) => {
                bail!("{}: the {} {command} is missing", files::shown(&suite.path), role.key())
            }
            None => {}
        }
    }
    Ok(built)
}

/// The files that the suite's checker and interactor are made of, as far as their commands tell.
pub fn tool_files(problem: &Problem, suite: &Suite) -> Vec<PathBuf> {
    let script = match &suite.rule {
        Rule::Script(script) => Some(&**script),
        _ => None,
    };
    let commands = [suite.tool(Role::Checker), suite.tool(Role::Interactor), script];
    let files_of = |command| {
        let named = command_words(command).into_iter().map(|word| problem.root().join(word));
        named.filter(|path| path.is_file()).chain(find(problem, suite, command))
    };
    commands.into_iter().flatten().flat_map(files_of).collect()
}

/// Whether this can only be a file. With spaces, it may be a command: `rust-script check.rs`.
pub fn is_rust_file(command: &str) -> bool {
    is_rust(command) && !command.contains(' ')
}

fn is_rust(command: &str) -> bool {
    command.to_lowercase().ends_with(".rs")
}

/// The Rust file that a suite names: from the package, the workspace's root, or the suite's folder.
pub fn find(problem: &Problem, suite: &Suite, command: &str) -> Option<PathBuf> {
    let folders = [problem.package().folder(), problem.root(), suite.path.parent()?];
    let mut paths = folders.into_iter().map(|folder| folder.join(command.replace('\\', "/")));
    paths.find(|path| is_rust(command) && path.is_file())
}
