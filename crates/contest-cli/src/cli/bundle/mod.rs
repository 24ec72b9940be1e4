//! `contest bundle`.

pub(super) mod output;

use super::{Status, clipboard, handover, say};
use crate::report;
use anyhow::{Context, Result};
use contest_base::files;
use contest_engine::gate::{Checks, Options};
use contest_workspace::Problem;
use contest_workspace::names::Chosen;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  contest bundle --copy --open    the solution saved last
  contest bundle vijos/p1791.rs -o submit.rs
  contest bundle a --judge codeforces --manifest-path ../round/Cargo.toml";

/// Make the one file to submit, and check that it compiles and passes as the judge would build it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Bundle {
    /// [default: the solution saved last]
    #[arg(value_name = "NAME")]
    name: Option<String>,
    /// atcoder, codeforces, plain, or another that is built in or in judges.toml [default: by the URL]
    #[arg(long)]
    judge: Option<String>,
    /// Write to this file and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put it on the clipboard
    #[arg(long)]
    copy: bool,
    /// Open the judge's submit page in the browser
    #[arg(long)]
    open: bool,
    /// Refuse what the judge's rules forbid, as --copy does, since the output goes straight to the judge
    #[arg(long)]
    to_submit: bool,
    /// No contest is running, so model-written code needs no URL
    #[arg(long)]
    practice: bool,
    /// Make the libraries' text as small as possible, even where the judge's limit does not need it
    #[arg(long)]
    minify: bool,
    /// Compile it, but do not run the stored cases
    #[arg(long)]
    no_test: bool,
    /// Do not compile it or run the stored cases
    #[arg(long)]
    no_verify: bool,
}

impl Bundle {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        let chosen = Chosen::find(manifest, self.name.as_deref())?;
        chosen.remark().into_iter().for_each(say);
        let problem = chosen.problem();
        let judge = problem.judge(self.judge.as_deref())?;
        let options = Options { minify: self.minify, checks: self.checks(), is_thorough: false };
        let passed = handover::pass_gate(&problem, judge, options)?;
        if self.copy || self.open || self.to_submit {
            passed.submission.code_to_send(self.practice)?;
        } else if let (Some(breach), false) = (&passed.submission.breach, self.practice) {
            say(report::trial::warning(&breach.summary));
        }
        self.hand_over(&problem, passed.submission.code(), report::handover(&passed))?;
        if self.open {
            handover::open_submit_page(&passed.submission)?;
        }
        Ok(Status::Passed)
    }

    fn checks(&self) -> Checks {
        if self.no_verify {
            Checks::Nothing
        } else if self.no_test {
            Checks::OnlyCompile
        } else {
            Checks::All
        }
    }

    fn hand_over(&self, problem: &Problem, code: &str, mut status: String) -> Result<()> {
        let copied = self.copy.then(|| clipboard::copy(code));
        if let Some(path) = &self.output {
            output::write(path, problem, code)?;
            status += &format!("; written to {}", files::with_slashes(path));
        } else if !(matches!(copied, Some(Ok(_))) && std::io::stdout().is_terminal()) {
            let _screen = super::terminal::clear();
            let written = std::io::stdout().write_all(code.as_bytes());
            written.context("cannot write to standard output")?;
        }
        if let Some(Ok(route)) = &copied {
            status += &format!("; {route}");
        }
        say(status);
        copied.transpose().map(drop)
    }
}
