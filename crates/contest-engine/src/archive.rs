//! What `list` knows of each problem: its title, what it uses, and how it last did on this machine.

use crate::trial::Trial;
use contest_base::syntax::{self, Token, Tokens, lex};
use contest_base::{SolutionFailed, files};
use contest_runner::Verdict;
use contest_workspace::Problem;
use contest_workspace::heading::Heading;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Serialize)]
pub struct Listed {
    pub name: String,
    pub title: Option<String>,
    pub judge: String,
    pub url: Option<String>,
    pub source: String,
    /// Such as `AC`, or `CE` for a solution that did not compile. `None` if it was never tested here.
    pub verdict: Option<String>,
    /// Whether the solution has been edited since that verdict.
    pub edited: bool,
    /// The paths that it names in the workspace's own libraries, such as `helpers::tree::Tree`.
    pub uses: BTreeSet<String>,
}

#[derive(Serialize, Deserialize)]
struct LastVerdict {
    label: String,
    /// A digest of the solution.
    source: String,
}

impl Listed {
    pub fn of(problem: &Problem) -> Self {
        let source = &problem.target.src_path;
        let text = read_source(problem);
        let last = files::recall::<LastVerdict>(&verdict_path(problem));
        Self {
            name: problem.name().to_owned(),
            title: Heading::read(source).title,
            judge: problem.workspace.judges.for_url(problem.url().as_ref()).name.clone(),
            url: problem.url().map(|url| url.to_string()),
            source: files::shown(source),
            edited: last.as_ref().is_some_and(|last| last.source != files::digest(&text)),
            verdict: last.map(|last| last.label),
            uses: library_paths(problem, &text),
        }
    }

    /// Whether each word is part of its name, its title or something that it uses, in any letter case.
    pub fn matches(&self, words: &[String]) -> bool {
        let texts = [&self.name].into_iter().chain(&self.title).chain(&self.uses);
        let texts: Vec<_> = texts.map(|text| text.to_lowercase()).collect();
        words.iter().all(|word| texts.iter().any(|text| text.contains(&word.to_lowercase())))
    }
}

/// Remembers how a run of the stored cases ended.
pub fn note_trial(problem: &Problem, trial: &Trial) {
    let is_checked = trial.cases.iter().any(|case| case.verdict == Verdict::Accepted);
    let verdict = match trial.failure() {
        Some(case) => case.verdict,
        None if is_checked => Verdict::Accepted,
        None => Verdict::Ran,
    };
    note(problem, verdict.label());
}

/// Remembers a build that failed, if that was the solution's fault.
pub fn note_error(problem: &Problem, error: &anyhow::Error) {
    if error.is::<SolutionFailed>() {
        note(problem, "CE");
    }
}

fn note(problem: &Problem, label: &str) {
    let last = LastVerdict { label: label.into(), source: files::digest(read_source(problem)) };
    files::remember(&verdict_path(problem), &last);
}

fn verdict_path(problem: &Problem) -> PathBuf {
    problem.scratch("verdicts").join(files::digest(&problem.target.src_path))
}

fn read_source(problem: &Problem) -> String {
    files::read_text(&problem.target.src_path, files::CONFIG_LIMIT).unwrap_or_default()
}

fn library_paths(problem: &Problem, text: &str) -> BTreeSet<String> {
    let packages = &problem.workspace.metadata.packages;
    let local = packages.iter().filter(|package| package.source.is_none() && !package.is_driver());
    let libraries: Vec<_> =
        local.filter_map(|package| Some(package.library()?.crate_name())).collect();
    let mut paths = BTreeSet::new();
    let Ok(lexed) = lex::tokenize(text, 1) else { return paths };
    syntax::walk(&lexed.tokens, &mut |list, at| {
        if libraries.iter().any(|library| list[at].is(library)) && list.at(at + 1).is("::") {
            add_paths("", &list[at..], &mut paths);
        }
    });
    paths
}

/// Adds the path that `tokens` start with. `a::{b, c::d}` is the two paths `a::b` and `a::c::d`.
fn add_paths(start: &str, tokens: &[Token], paths: &mut BTreeSet<String>) {
    match tokens {
        [name, separator, rest @ ..] if name.is_ident() && separator.is("::") => {
            add_paths(&format!("{start}{}::", name.text), rest, paths);
        }
        [group, ..] if group.is("{") => {
            for part in group.inner.split(|token| token.is(",")).filter(|part| !part.is_empty()) {
                add_paths(start, part, paths);
            }
        }
        [name, ..] if name.is_ident() && !name.is("self") => {
            paths.insert(format!("{start}{}", name.text));
        }
        _ => {
            paths.insert(start.trim_end_matches("::").to_owned());
        }
    }
}
