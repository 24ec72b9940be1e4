//! `contest bundle`.

mod output;

use super::{Status, clipboard, say};
use crate::report::{self, trial::warning};
use anyhow::{Context, Result, bail};
use contest_base::SolutionFailed;
use contest_base::files;
use contest_engine::submission::{self, Packed, Request, Stage};
use contest_engine::trial::{self, NothingToRun, Options, Trial};
use contest_workspace::names::Chosen;
use contest_workspace::{Problem, offered};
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
        let judge = chosen.problem().judge(self.judge.as_deref())?;
        let supplied = offered::supply(&chosen.problem(), judge);
        supplied.notes.iter().for_each(|note| say(format!("note: {note}")));
        let problem = supplied.problem()?;
        let load = || submission::load(&problem, judge);
        let (compiler, bundler) = if self.no_verify {
            (None, load()?)
        } else {
            let (compiler, bundler) = submission::find_compiler_while(judge, load);
            (Some(compiler?), bundler?)
        };
        if let Some(path) = &self.output {
            output::check(path, &problem, &bundler)?;
        }

        let stage = Stage { problem, judge, bundler: &bundler };
        let request = Request { minify: self.minify, compiler: compiler.as_ref(), must_fit: true };
        let packed = submission::pack(&stage, request)?;
        packed.cautions.iter().for_each(|caution| say(warning(caution)));
        let cases = self.run_cases(&stage, &packed)?;
        let status =
            report::handover(problem.name(), judge, &packed.bundle, compiler.as_ref(), &cases);
        self.hand_over(&problem, &packed.bundle.code.text, status)?;
        if self.open {
            open_submit_page(&problem)?;
        }
        // The process ends here, and freeing every token first would be a tenth of its time.
        std::mem::forget(bundler);
        Ok(Status::Passed)
    }

    /// Gives the cases that passed, or why none was run. One that fails is an error.
    fn run_cases(&self, stage: &Stage, packed: &Packed) -> Result<Result<Trial, &'static str>> {
        let Stage { problem, judge, .. } = stage;
        let built = match &packed.built {
            None => return Ok(Err("it was not compiled")),
            _ if self.no_test => return Ok(Err("--no-test skips the cases")),
            _ if !submission::can_run(&packed.bundle, judge) => {
                return Ok(Err(submission::NEEDS_DRIVER));
            }
            Some(built) => built,
        };
        let options = Options { for_bundle: true, ..Options::default() };
        let trial = match trial::run(problem, judge, built, &options, &mut |_| {}) {
            Ok(trial) => trial,
            Err(error) => return Ok(Err(error.downcast::<NothingToRun>()?.reason)),
        };
        trial.remarks.iter().for_each(|remark| say(report::remark(remark)));
        if let Some(case) = trial.failure() {
            say(report::trial::failure(case).trim_end());
            let (name, suite) = (problem.name(), files::shown(&problem.suite_path()?));
            bail!(SolutionFailed(format!(
                "the bundle of {name} fails a case of {suite}\n\
                 If its answer is right, `contest bundle {name} --no-test` skips the cases."
            )));
        }
        Ok(Ok(trial))
    }

    fn hand_over(&self, problem: &Problem, code: &str, mut status: String) -> Result<()> {
        let copied = self.copy.then(|| clipboard::copy(code));
        if let Some(path) = &self.output {
            output::write(path, problem, code)?;
            status += &format!("; written to {}", path.display());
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

fn open_submit_page(problem: &Problem) -> Result<()> {
    let url = problem.url().with_context(|| format!("{} has no URL to open", problem.name()))?;
    let page = contest_import::submit_page(&url).to_string();
    say(format!("opening {page}"));
    let opened = match std::env::var("BROWSER") {
        Ok(browser) if !browser.is_empty() => open::with_detached(&page, browser),
        _ => open::that_detached(&page),
    };
    opened.context("cannot start a browser; BROWSER names one")
}
