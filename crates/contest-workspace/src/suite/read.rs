//! The meaning of a suite's keys. Every fault starts with its line.

use super::yaml::{Node, Value};
use super::{Case, Kind, Match, Rule, Suite, rule};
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
    let mut suite = Suite {
        kind: choice(document.require("type")?, &kinds)?,
        time_limit: time_limit(document)?,
        matching: document.get("match").map(matching).transpose()?.unwrap_or_default(),
        ..Suite::default()
    };
    if let Some(node) = document.get("memorylimit") {
        suite.memory_limit = Some(node.text()?.parse().map_err(|error| node.fault(error))?);
    }
    if let Some(node) = document.get("checker") {
        suite.matching = Match::Testlib(node.text()?.into());
    }
    if let Some(node) = document.get("interactor") {
        if suite.kind != Kind::Interactive {
            return Err(node.fault("`interactor` needs `type: Interactive`"));
        }
        suite.interactor = Some(node.text()?.into());
    }
    for (index, node) in document.get("cases").map_or(Ok(&[][..]), Node::list)?.iter().enumerate() {
        check_keys(node, CASE_KEYS)?;
        let name = node
            .get("name")
            .map_or_else(|| Ok(format!("#{}", index + 1)), |name| name.text().map(String::from))?;
        let expected = node.get("out").map(Node::text).transpose()?;
        let mut case = Case::new(&name, node.require("in")?.text()?, expected, &suite);
        // Beside a case that checks nothing, any unknown key may be the missing answer.
        let unknown =
            node.entries()?.iter().find(|(key, _)| !CASE_KEYS.iter().any(|known| key.is(known)));
        apply_overrides(&mut case, node)?;
        let checked = expected.is_some()
            || suite.interactor.is_some()
            || case.matching.is_checker()
            || document.get("score").is_some();
        if let (false, Some((key, _))) = (checked, unknown) {
            return Err(key.fault(format!(
                "unknown key `{}` in a case without `out`; did you mean `out`?",
                key.text()?
            )));
        }
        suite.cases.push(case);
    }
    Ok(suite)
}

/// Applies the `timelimit` and `match` of a case or of an `extend` entry.
pub fn apply_overrides(case: &mut Case, node: &Node) -> Result<()> {
    case.time_limit = time_limit(node)?.or(case.time_limit);
    if let Some(node) = node.get("match") {
        case.matching = matching(node)?;
    }
    Ok(())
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
        if let Some(meant) = known.iter().find(resembles).filter(|_| !known.contains(&&*name)) {
            return Err(
                key.fault(format!("unknown key `{}`; did you mean `{meant}`?", key.text()?))
            );
        }
        if !known.contains(&&*name)
            && [SUITE_KEYS, CASE_KEYS].concat().contains(&&*name)
            && name != "name"
        {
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

fn matching(node: &Node) -> Result<Match> {
    if let Value::Map(entries) = &node.value
        && let [(name, settings)] = &entries[..]
    {
        let read =
            choice::<fn(&Node) -> Result<Match>>(name, &[("Float", float), ("Checker", checker)])?;
        return read(settings);
    }
    let simple = [
        ("Exact", Match::Exact),
        ("SplitWhitespace", Match::SplitWhitespace),
        ("Lines", Match::Lines),
    ];
    choice(node, &simple)
        .map_err(|fault| anyhow::anyhow!("{fault}, or a table under Float or Checker"))
}

fn float(settings: &Node) -> Result<Match> {
    check_keys(settings, &["relative_error", "absolute_error"])?;
    let tolerance = |key| {
        let Some(node) = settings.get(key) else { return Ok(0.0) };
        rule::tolerance(node.text()?).map_err(|cause| node.fault(format!("`{key}`: {cause}")))
    };
    Ok(Match::Float {
        relative: tolerance("relative_error")?,
        absolute: tolerance("absolute_error")?,
    })
}

fn checker(settings: &Node) -> Result<Match> {
    check_keys(settings, &["cmd", "shell"])?;
    settings.get("shell").map(|shell| choice(shell, &[("Bash", ())])).transpose()?;
    let command = settings.require("cmd")?.text()?;
    // Our own comparison needs no process, and can show where the answers differ.
    Ok(match Rule::of_command(command) {
        Some(Rule::Values(order)) => Match::Values(order),
        _ => Match::Checker(command.into()),
    })
}
