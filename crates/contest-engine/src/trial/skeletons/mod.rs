//! Starts a checker or an interactor for a problem.

mod leetcode;

use super::tools::{find, is_rust_file};
use anyhow::{Result, bail};
use contest_base::files;
use contest_base::syntax::{NO_FILE, lex};
use contest_statement::{Generator, Reader};
use contest_workspace::suite::edit::Edit;
use contest_workspace::suite::{Role, Suite};
use contest_workspace::{Problem, driver};
use std::path::{Path, PathBuf};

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
            let name = format!("{key}s/{}.rs", problem.bin_name());
            edit.set_tool(role, &name)?;
            package.join(name)
        }
    };
    let mut typed = None;
    if problem.judge(None)?.wraps_submission() {
        typed =
            leetcode::checker(&files::read_text(&problem.target.src_path, files::CONFIG_LIMIT)?);
    }
    let skeleton = match (role, typed) {
        (Role::Checker, Some(typed)) => typed,
        (Role::Checker, None) => {
            checker(Generator::load(&suite).ok().flatten().and_then(|it| it.reader()))
        }
        (Role::Interactor, _) => include_str!("interactor.txt").into(),
    };
    if !source.exists() {
        driver::check_supports(package, &skeleton)?;
    }
    let is_new = files::create(&source, &skeleton)?;
    edit.save()?;
    Ok(Started { source, is_new })
}

/// With a stored format, it starts by reading the input as a new solution does.
fn checker(reader: Option<Reader>) -> String {
    let (mut imports, mut reading) = (String::new(), String::new());
    if let Some(reader) = reader {
        let reader = reader.reading_from("&*text");
        imports.extend(reader.imports.iter().map(|line| format!("{line}\n")));
        let lines = ["let text = input.rest();"].into_iter().chain(reader.code.lines());
        reading.extend(lines.map(|line| format!("    {line}\n")));
    }
    let skeleton = include_str!("checker.txt");
    skeleton.replace("{{ imports }}", &imports).replace("{{ reading }}", &reading)
}

/// The crate's root for a file that has the skeleton's function and no `main` of its own.
pub(super) fn root_for(source: &Path, role: Role) -> Result<Option<String>> {
    let function = match role {
        Role::Checker => "check",
        Role::Interactor => "interact",
    };
    let tokens = lex::tokenize(&files::read_text(source, files::CONFIG_LIMIT)?, NO_FILE);
    let tokens = tokens.map(|lexed| lexed.tokens).unwrap_or_default();
    let defines = |name| tokens.windows(2).any(|pair| pair[0].is("fn") && pair[1].is(name));
    // The LeetCode driver's `checker!` declares `main`.
    let calls_driver = tokens.windows(2).any(|pair| pair[0].is("checker") && pair[1].is("!"));
    if defines("main") || calls_driver || !defines(function) {
        return Ok(None);
    }
    let (words, path, key) = (include_str!("words.txt"), std::path::absolute(source)?, role.key());
    Ok(Some(format!(
        "{words}\n#[path = {path:?}]\nmod tool;\n\nfn main() {{ run_{key}(tool::{function}) }}\n"
    )))
}
