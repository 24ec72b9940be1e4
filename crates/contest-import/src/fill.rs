//! Writes a problem's files where they are missing, or still as an earlier import left them.
//!
//! A problem may arrive up to three times, each with more in it: as a bare URL, as Competitive
//! Companion's message, and as its page. Nothing that the user has written is ever replaced.

use super::import::{Added, Import};
use super::template::{self, Reading, Variables};
use anyhow::Result;
use contest_base::files;
use contest_statement::facts_path;
use contest_workspace::Url;
use contest_workspace::suite::is_blank;
use contest_workspace::suite::{Draft, NamedFiles, Rule, SIZE_LIMIT, Suite};
use std::path::Path;

/// Returns whether it wrote the file. `has_modint` is whether the package can import one.
pub fn solution(
    path: &Path,
    problem: &Import,
    url: &Url,
    template: &str,
    has_modint: bool,
) -> Result<bool> {
    let (title, reader) = (problem.title.as_deref(), problem.derived.reader.as_ref());
    let imports = reader.into_iter().flat_map(|reader| &reader.imports).map(String::as_str);
    let reading = Reading {
        imports: imports.chain(problem.derived.modint.filter(|_| has_modint)).collect(),
        code: reader.map(|reader| &*reader.code),
    };
    let variables = Variables { url, title, date: &template::today() };
    let body =
        problem.starter.clone().unwrap_or_else(|| template::body(template, variables, &reading));
    let heading = template::heading(url, title, &problem.remarks);

    let brings_news = title.is_some() || problem.starter.is_some() || !problem.remarks.is_empty();
    if let Ok(old) = files::read_text(path, files::CONFIG_LIMIT)
        && let Some(kept) = template::heading_if_untouched(&old, template).filter(|_| brings_news)
    {
        return replace(path, &old, &format!("{}\n{body}", merged(kept, &heading)));
    }
    files::create(path, &format!("{heading}\n{body}"))
}

/// Returns whether it wrote the file.
pub fn suite(path: &Path, problem: &Import, package: &Path) -> Result<bool> {
    let text = problem.suite.render(package);
    // Once the page has been read, a plain rule is the user's choice.
    let is_from_message = |old: &str| {
        let plain = Draft {
            rule: Rule::default(),
            files: NamedFiles::default(),
            goal: None,
            test_starts: Vec::new(),
            ..problem.suite.clone()
        };
        old == plain.render(package) && !facts_path(path).exists()
    };
    match files::read_text(path, SIZE_LIMIT) {
        Ok(old) if !is_blank(&text) && (is_blank(&old) || is_from_message(&old)) => {
            replace(path, &old, &text)
        }
        _ => files::create(path, &text),
    }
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
    if !added.wrote_suite && *rule != Rule::default() && has_another_rule() {
        let name = &added.name;
        notes.push(format!("to compare as the statement says: contest match {name} {rule}"));
    }
    notes
}
