//! Writes a problem's files where they are missing, or still as an earlier import left them.
//!
//! A problem may arrive up to three times, each with more in it: as a bare URL, as Competitive
//! Companion's message, and as its page. Nothing that the user has written is ever replaced:
//! a suite that they have changed only gains what it lacks.

use super::import::{Added, Import, SuiteChange};
use super::template::{self, Reading, Variables};
use anyhow::Result;
use contest_base::files;
use contest_statement::{Reader, facts_path};
use contest_workspace::Url;
use contest_workspace::suite::is_blank;
use contest_workspace::suite::{Draft, Merged, Rule, SIZE_LIMIT, Suite};
use std::path::Path;

/// Returns whether it wrote the file. `has_modint` is whether the package can import one.
pub fn solution(
    path: &Path,
    problem: &Import,
    url: &Url,
    template: &str,
    has_modint: bool,
) -> Result<bool> {
    let mut reader = problem.derived.reader.clone();
    if Reading::forbids_usize1(template) {
        reader = reader.map(Reader::without_usize1);
    }
    let (title, reader) = (problem.title.as_deref(), reader.as_ref());
    let imports = reader.into_iter().flat_map(|reader| &reader.imports).map(String::as_str);
    let modint = if has_modint { problem.derived.modint } else { None };
    let reading = Reading {
        imports: imports.chain(modint).collect(),
        code: reader.map(|reader| &*reader.code),
    };
    let variables = Variables { url, title, date: &template::today() };
    let body =
        problem.starter.clone().unwrap_or_else(|| template::body(template, variables, &reading));
    let heading = template::heading(url, title, &problem.remarks);

    let brings_news = title.is_some() || problem.starter.is_some() || !problem.remarks.is_empty();
    if brings_news
        && let Ok(old) = files::read_text(path, files::CONFIG_LIMIT)
        && let Some(kept) = template::heading_if_untouched(&old, template)
    {
        return replace(path, &old, &format!("{}\n{body}", merged(kept, &heading)));
    }
    files::create(path, &format!("{heading}\n{body}"))
}

pub fn suite(path: &Path, problem: &Import, package: &Path) -> Result<SuiteChange> {
    let text = problem.suite.render(package);
    let is_new = files::create(path, &text)?;
    if is_new {
        return Ok(SuiteChange::Written { samples: problem.suite.samples.len() });
    }
    if is_blank(&text) {
        return Ok(SuiteChange::Kept);
    }
    let old = files::read_text(path, SIZE_LIMIT)?;
    if old != text && (is_blank(&old) || is_from_companion(&old, path, problem, package)) {
        files::write(path, &text)?;
        return Ok(SuiteChange::Written { samples: problem.suite.samples.len() });
    }
    Ok(match problem.suite.merge_into(path, package) {
        Ok(merged) if merged == Merged::default() => SuiteChange::Kept,
        Ok(merged) => SuiteChange::Merged(merged),
        Err(fault) => SuiteChange::Unmergeable(format!("{fault:#}")),
    })
}

/// Whether the suite has the page's limits and samples and nothing more, as a message gives them.
/// Once the page has been read, such a plain suite is the user's choice.
fn is_from_companion(old: &str, path: &Path, problem: &Import, package: &Path) -> bool {
    let Draft { interactive, time_limit, memory_limit, samples, files, .. } = problem.suite.clone();
    let plain = Draft { interactive, time_limit, memory_limit, samples, ..Draft::default() };
    let with_files = Draft { files, ..plain.clone() };
    [plain, with_files].iter().any(|draft| draft.render(package) == old)
        && !facts_path(path).exists()
}

/// The old heading with the new one's lines, which go right under the URL.
fn merged(old: &str, new: &str) -> String {
    let mut old = old.split_inclusive('\n');
    let mut lines = Vec::from_iter(old.next());
    lines.extend(new.split_inclusive('\n').skip(1));
    let others: Vec<_> = old.filter(|line| !lines.contains(line)).collect();
    lines.concat() + &others.concat()
}

fn replace(path: &Path, old: &str, new: &str) -> Result<bool> {
    if old == new { Ok(false) } else { files::write(path, new).map(|()| true) }
}

/// Notes on what was known of the problem and is not in its files.
pub fn left_out(problem: &Import, added: &Added, template: &str) -> Vec<String> {
    let mut notes = Vec::new();
    if added.wrote_source && problem.derived.reader.is_some() && !Reading::fits(template) {
        notes.push("the template has no place for `input!`; add a line `// {{ input }}`".into());
    }
    let rule = &problem.suite.rule;
    let has_another_rule = || {
        let kept = Suite::load(&added.suite, Some(&problem.url), None).ok().flatten();
        kept.is_some_and(|suite| suite.rule != *rule)
    };
    let is_written = matches!(added.suite_change, SuiteChange::Written { .. });
    if !is_written && *rule != Rule::default() && has_another_rule() {
        let name = &added.name;
        notes.push(format!("to compare as the statement says: contest match {name} {rule}"));
    }
    notes
}
