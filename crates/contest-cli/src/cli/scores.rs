//! `contest scores`.

use super::{Status, say, show, terminal};
use crate::report::history::{self as report, html, json};
use anyhow::{Context, Result, ensure};
use contest_base::files;
use contest_engine::history::{Comparison, History, RatedRun};
use contest_workspace::names::Chosen;
use std::io::Write;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  contest scores ahc001_a                  every run, rated against today's bests
  contest scores ahc001_a 7                the cases of run 7
  contest scores ahc001_a baseline last    how the second did beside the first
  contest scores ahc001_a 3 7 --html scores.html
  contest scores ahc001_a --source baseline > old.rs";

/// List the runs of a scored suite, or compare two of them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Scores {
    /// [default: the solution saved last]
    #[arg(value_name = "NAME")]
    name: Option<String>,
    /// A run's number, its label, or `last`
    #[arg(value_name = "RUN", num_args = 0..=2)]
    runs: Vec<String>,
    /// Print the same as one line of JSON
    #[arg(long)]
    json: bool,
    /// Also write a page with plots. Without two runs, it compares the last two
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print the source that this run was made with
    #[arg(long, value_name = "RUN", conflicts_with_all = ["runs", "json", "html"])]
    source: Option<String>,
}

impl Scores {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        let chosen = Chosen::find(manifest, self.name.as_deref())?;
        chosen.remark().into_iter().for_each(say);
        let name = chosen.problem().name();
        let history = History::of(&chosen.problem())?;
        if let Some(word) = &self.source {
            let source = history.source(history.find(word)?.run)?;
            let _screen = terminal::clear();
            std::io::stdout()
                .write_all(source.as_bytes())
                .context("cannot write to standard output")?;
            return Ok(Status::Passed);
        }
        let comparison = match &self.runs[..] {
            [first, second] => Some(history.compare(first, second)?),
            _ => None,
        };
        let runs = match &self.runs[..] {
            [] => history.runs()?,
            words => words.iter().map(|word| history.find(word)).collect::<Result<_>>()?,
        };
        if let Some(path) = &self.html {
            write_page(path, name, &history, comparison.as_ref())?;
        }
        let shown = Shown { history: &history, runs, comparison, has_cases: self.runs.len() == 1 };
        show(if self.json { shown.json(name)? } else { shown.text(name)? });
        Ok(Status::Passed)
    }
}

/// What was asked for.
struct Shown<'a> {
    history: &'a History,
    runs: Vec<RatedRun<'a>>,
    /// Whether the one run's cases are listed.
    has_cases: bool,
    comparison: Option<Comparison<'a>>,
}

impl Shown<'_> {
    fn text(&self, name: &str) -> Result<String> {
        if self.runs.is_empty() {
            return Ok(format!("there is no run yet; `contest test {name}` makes one\n"));
        }
        let mut text = report::runs(&self.runs);
        if self.has_cases {
            text += &report::cases(&self.history.cases(self.runs[0].run)?);
        }
        if let Some(comparison) = &self.comparison {
            text += &format!("\n{}", report::comparison(comparison));
        }
        Ok(text)
    }

    fn json(&self, name: &str) -> Result<String> {
        let mut all = serde_json::json!({
            "name": name,
            "goal": self.history.goal,
            "runs": Vec::from_iter(self.runs.iter().map(json::run)),
            "comparison": self.comparison.as_ref().map(json::comparison),
        });
        if self.has_cases {
            all["cases"] = self.history.cases(self.runs[0].run)?.iter().map(json::case).collect();
        }
        Ok(format!("{all}\n"))
    }
}

fn write_page(
    path: &Path,
    name: &str,
    history: &History,
    asked: Option<&Comparison>,
) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_free = !path.metadata().is_ok_and(|file| file.len() > 0);
    ensure!(
        is_free || extension == "html" || extension == "htm",
        "{} is there already, and is no web page; give another name",
        files::shown(path)
    );
    let runs = history.runs()?;
    let last_two = match &runs[..] {
        [.., first, second] if asked.is_none() => {
            history.compare(&first.run.number.to_string(), &second.run.number.to_string()).ok()
        }
        _ => None,
    };
    files::write(path, &html::page(name, &runs, asked.or(last_two.as_ref())))?;
    say(format!("wrote {}", files::shown(path)));
    Ok(())
}
