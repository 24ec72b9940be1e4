//! A [`Rule`] as a suite's file has it.
//!
//! A rule is stored under `match`, so that cargo-compete applies it too. One that its format has
//! no word for is stored as a checker command, which we recognise on reading and never run.

use super::read::{check_keys, choice};
use super::rule::{tolerance, trimmed_lines};
use super::text::scalar;
use super::yaml::{Node, Value};
use super::{Order, Rule};
use anyhow::{Result, anyhow};
use std::path::Path;

const LINES_SCRIPT: &str = r#"# The rule `lines`: spaces at line ends and blank lines at the end do not count.
tidy() { sed 's/[[:space:]]*$//' "$1"; }
[ "$(tidy "$ACTUAL_OUTPUT")" = "$(tidy "${EXPECTED_OUTPUT:-$ACTUAL_OUTPUT}")" ]"#;

const IGNORE_CASE_SCRIPT: &str = r#"# The rule `ignore-case`.
tidy() { sed 's/[[:space:]]*$//' "$1" | tr A-Z a-z; }
[ "$(tidy "$ACTUAL_OUTPUT")" = "$(tidy "${EXPECTED_OUTPUT:-$ACTUAL_OUTPUT}")" ]"#;

const UNCHECKED_SCRIPT: &str = "# The rule `unchecked`: any output will do.\ntrue";

/// The value of a key `match`, in a suite whose key `trim` is as given.
pub fn read(node: &Node, trim: bool) -> Result<Rule> {
    if let Value::Map(entries) = &node.value
        && let [(name, settings)] = &entries[..]
    {
        let is_float = choice(name, &[("Float", true), ("Checker", false)])?;
        return if is_float { read_float(settings, trim) } else { read_checker(settings) };
    }
    let simple = [("Exact", Rule::Exact), ("SplitWhitespace", Rule::Words), ("Lines", lines(trim))];
    choice(node, &simple).map_err(|fault| anyhow!("{fault}, or a table under Float or Checker"))
}

/// What `match: Lines` means, which is also the rule of a suite that names none.
pub fn lines(trim: bool) -> Rule {
    if trim { Rule::Lines } else { Rule::UntrimmedLines }
}

fn read_float(settings: &Node, trim: bool) -> Result<Rule> {
    check_keys(settings, &["relative_error", "absolute_error"])?;
    let error = |key| {
        let Some(node) = settings.get(key) else { return Ok(0.0) };
        tolerance(node.text()?).map_err(|cause| node.fault(format!("`{key}`: {cause}")))
    };
    Ok(Rule::Float { relative: error("relative_error")?, absolute: error("absolute_error")?, trim })
}

fn read_checker(settings: &Node) -> Result<Rule> {
    check_keys(settings, &["cmd", "shell"])?;
    if let Some(shell) = settings.get("shell") {
        choice(shell, &[("Bash", ())])?;
    }
    Ok(of_command(settings.require("cmd")?.text()?))
}

/// The rule that a checker command stands for: one of ours, or else the user's own script.
pub fn of_command(command: &str) -> Rule {
    let bare = command.trim().trim_start_matches("cargo ");
    let mut ours = Rule::NAMED.into_iter().map(|(_, rule)| rule);
    let found = ours.find(|rule| stand_in(rule) == Some(bare));
    found.unwrap_or_else(|| Rule::Script(command.into()))
}

/// The command with which cargo-compete applies a rule that it has no word for.
fn stand_in(rule: &Rule) -> Option<&'static str> {
    match rule {
        Rule::Lines => Some(LINES_SCRIPT),
        Rule::IgnoreCase => Some(IGNORE_CASE_SCRIPT),
        Rule::Unchecked => Some(UNCHECKED_SCRIPT),
        Rule::Values(Order::Fixed) => Some("contest compare"),
        Rule::Values(Order::Outer) => Some("contest compare --any-order"),
        Rule::Values(Order::Deep) => Some("contest compare --any-order=deep"),
        _ => None,
    }
}

/// A rule as YAML.
pub struct Keys {
    /// The lines of the key `match`.
    pub matching: String,
    /// The line of the key `trim`, or nothing.
    pub trim: &'static str,
}

/// The lines that give a suite in the folder `package` this rule.
///
/// cargo-compete ignores `trim`, so where the `answers` themselves have stray spaces, it is given
/// a script that overlooks them.
pub fn keys(rule: &Rule, answers: &[&str], package: &Path) -> Keys {
    let is_tidy = |answer: &&str| answer.lines().eq(trimmed_lines(answer));
    let command = stand_in(rule).unwrap_or_default();
    let (matching, trim) = match rule {
        Rule::Lines if answers.iter().all(is_tidy) => ("match: Lines\n".into(), true),
        Rule::UntrimmedLines => ("match: Lines\n".into(), false),
        Rule::Words => ("match: SplitWhitespace\n".into(), false),
        Rule::Exact => ("match: Exact\n".into(), false),
        &Rule::Float { relative, absolute, trim } => {
            let [relative, absolute] = [relative, absolute]
                .map(|error| if error == 0.0 { "~".into() } else { format!("{error:e}") });
            let errors = format!("relative_error: {relative}\n    absolute_error: {absolute}");
            (format!("match:\n  Float:\n    {errors}\n"), trim)
        }
        Rule::Values(_) if has_cargo_alias(package) => {
            (script_key(&format!("cargo {command}")), false)
        }
        Rule::Lines | Rule::IgnoreCase | Rule::Unchecked | Rule::Values(_) => {
            (script_key(command), false)
        }
        Rule::Script(script) => (script_key(script), false),
        Rule::Checker(checker) => (format!("match: Lines\nchecker: {}\n", scalar(checker)), false),
    };
    Keys { matching, trim: if trim { "trim: true\n" } else { "" } }
}

/// The key `match`, for a command that both tools run.
fn script_key(command: &str) -> String {
    let block = if command.contains('\n') { "|\n      " } else { "" };
    let command = command.replace('\n', "\n      ");
    format!("match:\n  Checker:\n    cmd: {block}{command}\n    shell: Bash\n")
}

/// Whether `cargo contest` works in the package, as it does where the tool is not installed.
fn has_cargo_alias(package: &Path) -> bool {
    package
        .ancestors()
        .filter_map(|up| std::fs::read_to_string(up.join(".cargo/config.toml")).ok())
        .filter_map(|text| text.parse::<toml_edit::DocumentMut>().ok())
        .any(|config| config.get("alias").is_some_and(|aliases| aliases.get("contest").is_some()))
}
