//! The meaning of a suite's keys. Every fault starts with its line.

use super::yaml::Node;
use super::{Case, Goal, Kind, NamedFiles, Rule, Suite, stored_rule};
use anyhow::Result;
use std::time::Duration;

const SUITE_KEYS: &[&str] =
    &["type", "timelimit", "memorylimit", "match", "cases", "extend", "interactor", "checker"];
/// Further keys of a suite. A case may use these words for notes of its own.
const SETTING_KEYS: &[&str] = &["trim", "files", "score"];
const CASE_KEYS: &[&str] = &["name", "in", "out", "timelimit", "match"];

/// Words that people write for a key, and that spelling alone would not connect with it.
const MISNOMERS: &[(&str, &[&str])] = &[
    ("in", &["input", "stdin"]),
    ("out", &["output", "stdout", "expected", "expect", "answer", "ans"]),
    ("cases", &["tests", "testcases", "samples"]),
    ("timelimit", &["time", "timeout", "tl"]),
    ("memorylimit", &["memory", "memlimit", "ml"]),
];

/// The suite with its inline cases only.
pub fn suite(document: &Node) -> Result<Suite> {
    check_keys(document, &[SUITE_KEYS, SETTING_KEYS].concat())?;
    let kinds = [
        ("Batch", Kind::Batch),
        ("Interactive", Kind::Interactive),
        ("Unsubmittable", Kind::Unsubmittable),
    ];
    let trim = trim(document)?;
    let mut suite = Suite {
        kind: choice(document.require("type")?, &kinds)?,
        time_limit: time_limit(document)?,
        rule: stored_rule::lines(trim),
        ..Suite::default()
    };
    suite.files = named_files(document, &suite)?;
    if let Some(node) = document.get("match") {
        suite.rule = stored_rule::read(node, trim)?;
    }
    if let Some(node) = document.get("memorylimit") {
        suite.memory_limit = Some(node.text()?.parse().map_err(|error| node.fault(error))?);
    }
    if let Some(node) = document.get("score") {
        suite.goal = Some(choice(node, &Goal::NAMED)?);
    }
    if let Some(node) = document.get("checker") {
        suite.rule = Rule::Checker(node.text()?.into());
    }
    if let Some(node) = document.get("interactor") {
        if suite.kind != Kind::Interactive {
            return Err(node.fault("`interactor` needs `type: Interactive`"));
        }
        suite.interactor = Some(node.text()?.into());
    }
    for (number, node) in (1..).zip(document.items("cases")?) {
        suite.cases.push(case(node, number, &suite, trim)?);
    }
    Ok(suite)
}

/// The entry of `cases` with this number, from 1.
fn case(node: &Node, number: usize, suite: &Suite, trim: bool) -> Result<Case> {
    check_keys(node, CASE_KEYS)?;
    let name = match node.get("name") {
        Some(name) => name.text()?.to_owned(),
        None => format!("#{number}"),
    };
    let expected = node.get("out").map(Node::text).transpose()?;
    let mut case = Case::new(&name, node.require("in")?.text()?, expected, suite);
    apply_overrides(&mut case, node, trim)?;
    case.test_starts = test_starts(node).unwrap_or_default();
    if expected.is_some() || case.rule.is_checker() || !suite.needs_answers() {
        return Ok(case);
    }
    // Beside a case that checks nothing, any unknown key may be the missing answer.
    for (key, _) in node.entries()? {
        if !key.is("starts") && !CASE_KEYS.iter().any(|known| key.is(known)) {
            return Err(key.fault(format!(
                "unknown key `{}` in a case without `out`; did you mean `out`?",
                key.text()?
            )));
        }
    }
    Ok(case)
}

/// `None` unless `starts` is a list of numbers, since older suites may use the word for a note.
fn test_starts(case: &Node) -> Option<Vec<usize>> {
    let lines = case.get("starts")?.list().ok()?;
    lines.iter().map(|line| line.text().ok()?.parse().ok()).collect()
}

/// Whether `Lines` and `Float` overlook spaces at line ends and blank lines at the end.
pub fn trim(document: &Node) -> Result<bool> {
    let Some(node) = document.get("trim") else { return Ok(false) };
    choice(node, &[("true", true), ("false", false)])
}

/// Applies the `timelimit` and `match` of a case or of an `extend` entry.
pub fn apply_overrides(case: &mut Case, node: &Node, trim: bool) -> Result<()> {
    case.time_limit = time_limit(node)?.or(case.time_limit);
    if let Some(node) = node.get("match") {
        case.rule = stored_rule::read(node, trim)?;
    }
    Ok(())
}

fn named_files(document: &Node, suite: &Suite) -> Result<NamedFiles> {
    let Some(node) = document.get("files") else { return Ok(NamedFiles::default()) };
    if suite.kind == Kind::Interactive {
        return Err(
            node.fault("an interactive task talks on standard input and output, not `files`")
        );
    }
    check_keys(node, &["in", "out"])?;
    let [input, output] = ["in", "out"].map(|key| node.get(key).map(Node::text).transpose());
    NamedFiles::new(input?, output?).map_err(|cause| node.fault(cause))
}

/// Refuses repeated keys and probable typos. Other unknown keys are ignored, as cargo-compete does.
pub fn check_keys(map: &Node, known: &[&str]) -> Result<()> {
    let mut seen = std::collections::HashSet::new();
    for (key, _) in map.entries()? {
        let name = key.text()?.to_lowercase();
        if !seen.insert(name.clone()) {
            return Err(key.fault(format!("`{name}` appears twice")));
        }
        let bare = name.replace(['_', '-', ' '], "");
        let resembles = |candidate: &&&str| {
            let misnomers = MISNOMERS
                .iter()
                .filter(|(right, _)| right == *candidate)
                .flat_map(|(_, wrong)| *wrong);
            let mut spellings = misnomers.chain([*candidate]);
            spellings.any(|word| match strsim::osa_distance(&bare, &word.replace('_', "")) {
                0 => true,
                1 => word.len() > 2,
                distance => distance == 2 && word.len() > 6,
            })
        };
        if known.contains(&&*name) {
            continue;
        }
        if let Some(meant) = known.iter().find(resembles) {
            return Err(
                key.fault(format!("unknown key `{}`; did you mean `{meant}`?", key.text()?))
            );
        }
        if name != "name" && [SUITE_KEYS, CASE_KEYS].concat().contains(&&*name) {
            return Err(key.fault(format!("`{name}` has no meaning here; check its indentation")));
        }
    }
    Ok(())
}

pub fn choice<T: Clone>(node: &Node, options: &[(&str, T)]) -> Result<T> {
    options.iter().find(|(name, _)| node.is(name)).map(|(_, value)| value.clone()).ok_or_else(
        || {
            let names: Vec<_> = options.iter().map(|&(name, _)| name).collect();
            node.fault(format!(
                "`{}` is not one of {}",
                node.text().unwrap_or("this"),
                names.join(", ")
            ))
        },
    )
}

fn time_limit(map: &Node) -> Result<Option<Duration>> {
    let Some(node) = map.get("timelimit") else { return Ok(None) };
    let text = node.text()?;
    match humantime::parse_duration(&text.to_lowercase()) {
        Ok(limit) if !limit.is_zero() && limit.as_secs() <= 86_400 => Ok(Some(limit)),
        _ => Err(node.fault(format!(
            "`{text}` is not a time limit such as `2s` or `2s 500ms`, of up to a day"
        ))),
    }
}
