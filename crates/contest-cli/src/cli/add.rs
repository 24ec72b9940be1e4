//! `contest new`, `contest case` and `contest listen`.

use super::{Status, say, show};
use crate::add::listen::{self, Event};
use crate::add::{self, NewProblem, companion, leetcode};
use crate::suite::write::{self, Stored};
use crate::suite::{Order, SIZE_LIMIT};
use crate::units::Bytes;
use crate::workspace::{Url, Workspace, locate_manifest};
use crate::{files, report};
use anyhow::{Context, Result, bail, ensure};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

const STATEMENT_LIMIT: Bytes = Bytes::mebi(1);
const SEPARATOR: &str = "---";

const NEW_EXAMPLES: &str = "\
Examples:
  contest new https://atcoder.jp/contests/abc240/tasks/abc240_a
  contest new https://codeforces.com/problemset/problem/118/A --name string_task
  contest new https://leetcode.com/problems/two-sum/ --from -";

const CASE_EXAMPLES: &str = "\
Examples:
  contest case abc240_a                paste the input, a line of ---, then the answer
  contest case abc240_a in.txt out.txt --name largest";

/// Add a problem by its URL, offline
#[derive(clap::Args)]
#[command(after_help = NEW_EXAMPLES)]
pub struct New {
    url: Url,
    /// [default: from the URL]
    #[arg(long)]
    name: Option<String>,
    /// LeetCode's Rust starter code and the statement's examples, as copied; - is standard input
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Which lists of an answer may be in any order [default: outer, if the statement says so]
    #[arg(long, value_name = "LISTS", num_args = 0..=1, require_equals = true, default_missing_value = "outer", requires = "from")]
    any_order: Option<Order>,
}

/// Add a case to a problem's suite, pasted or from a pair of files
#[derive(clap::Args)]
#[command(after_help = CASE_EXAMPLES)]
pub struct Case {
    #[arg(value_name = "NAME")]
    problem: String,
    /// [default: paste the case on standard input]
    input: Option<PathBuf>,
    answer: Option<PathBuf>,
    /// The case's name
    #[arg(long, default_value = "case")]
    name: String,
}

/// Add the problems and contests that the Competitive Companion browser extension sends
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  contest listen      then click the extension's green plus on a problem or a contest"
)]
pub struct Listen {
    #[arg(long, default_value_t = 10043)]
    port: u16,
}

/// Reads a file, or for `-` standard input, after saying `what` to paste if a person is there.
fn read(path: &Path, limit: Bytes, what: &str) -> Result<String> {
    if path != Path::new("-") {
        return files::read_text(path, limit);
    }
    if std::io::stdin().is_terminal() {
        say(format!(
            "Paste {what}; then press Enter and {}.",
            if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" }
        ));
    }
    let bytes = files::read_from(std::io::stdin(), "standard input", limit)?;
    Ok(files::clean(str::from_utf8(&bytes).context("standard input: not UTF-8 text")?))
}

impl New {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        let manifest = locate_manifest(manifest)?;
        let mut problem = NewProblem { name: self.name, ..NewProblem::at(self.url) };
        if let Some(path) = &self.from {
            let pasted =
                read(path, STATEMENT_LIMIT, "the statement's examples and the Rust starter code")?;
            let source = || {
                if path == Path::new("-") { "standard input".into() } else { files::shown(path) }
            };
            let (code, suite) =
                leetcode::import(&pasted, self.any_order, &manifest).with_context(source)?;
            (problem.starter, problem.suite) = (Some(code), suite);
        }
        show(report::added(&add::add(&manifest, &problem)?) + "\n");
        Ok(Status::Passed)
    }
}

impl Case {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        let workspace = Workspace::load(manifest)?;
        let problem = workspace.problem(&self.problem)?;
        let text = |path: &Path, what| read(path, SIZE_LIMIT, what).map(files::with_last_newline);
        let cases = match self
            .input
            .as_deref()
            .filter(|path| *path != Path::new("-") || self.answer.is_some())
        {
            Some(input) => vec![(
                text(input, "the input")?,
                self.answer.as_deref().map(|path| text(path, "the answer")).transpose()?,
            )],
            None => split(
                &text(Path::new("-"), "the input, a line of ---, and the answer")?,
                !problem.judge(None)?.declares().is_empty(),
            )?,
        };
        let path = problem.suite_path()?;
        let _lock = files::lock_folder(problem.package().folder())?;
        for (input, answer) in cases {
            let remark = if answer.is_none() { ", with no answer to compare" } else { "" };
            show(match write::append(&path, &self.name, &input, answer.as_deref())? {
                Stored::Added(name) => format!("added {name} to {}{remark}\n", files::shown(&path)),
                Stored::AlreadyThere(name) => {
                    format!("{} has this case already, as {name}\n", files::shown(&path))
                }
            });
        }
        Ok(Status::Passed)
    }
}

/// The inputs and answers in a paste. LeetCode's may be examples as the statement has them.
fn split(pasted: &str, is_leetcode: bool) -> Result<Vec<(String, Option<String>)>> {
    ensure!(!pasted.trim().is_empty(), "nothing was pasted");
    let examples =
        if is_leetcode { leetcode::examples(pasted, pasted.contains("_]"))? } else { Vec::new() };
    if !examples.is_empty() {
        return Ok(examples.into_iter().map(|(input, answer)| (input, Some(answer))).collect());
    }
    let lines: Vec<_> = pasted.split_inclusive('\n').collect();
    match lines.split(|line| line.trim_end() == SEPARATOR).collect::<Vec<_>>()[..] {
        [input] => Ok(vec![(input.concat(), None)]),
        [input, answer] => {
            // Pasting adds spaces and blank lines at the ends, which no output would match.
            let answer = answer
                .concat()
                .trim_end()
                .lines()
                .map(|line| format!("{}\n", line.trim_end()))
                .collect();
            Ok(vec![(input.concat(), Some(answer))])
        }
        _ => bail!("the paste has more than one line of {SEPARATOR}; give the case as two files"),
    }
}

impl Listen {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        let manifest = locate_manifest(manifest)?;
        let (port, events) = listen::listen(self.port)?;
        say(format!("listening on 127.0.0.1:{port} for Competitive Companion; Ctrl-C stops"));
        for event in events {
            match event {
                Event::Refused(cause) => say(format!("refused {cause}")),
                Event::Message(body, verdict) => {
                    let results = match companion::parse(&body) {
                        Ok(problems) => {
                            problems.iter().map(|problem| add::add(&manifest, problem)).collect()
                        }
                        Err(error) => vec![Err(error)],
                    };
                    for result in &results {
                        result.as_ref().map_or_else(
                            |error| say(report::error(error)),
                            |added| show(report::added(added) + "\n"),
                        );
                    }
                    verdict.send(results.iter().all(Result::is_ok)).ok();
                }
            }
        }
        Ok(Status::Passed)
    }
}
