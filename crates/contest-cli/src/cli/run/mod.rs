//! `contest run`.

mod relay;
mod wrapper;

use super::{Status, say, show, terminal};
use crate::report;
use anyhow::{Context, Result};
use contest_base::files;
use contest_base::units::Bytes;
use contest_engine::submission::{self, Profile};
use contest_runner::launcher::End;
use contest_runner::{Inherited, Param, Program, stopwatch};
use contest_workspace::names::Chosen;
use contest_workspace::suite::{Case, Data, SIZE_LIMIT, Suite};
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

const EXAMPLES: &str = "\
Examples:
  contest run                     the solution saved last, on what you type
  contest run a < large.txt
  contest run a --case sample2 --debug --under gdb";

/// Run a solution on your own input, with the judge's stack and no time limit
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Run {
    /// [default: the solution saved last]
    #[arg(value_name = "NAME")]
    name: Option<String>,
    /// Give it this stored case, and not standard input
    #[arg(long, value_name = "CASE")]
    case: Option<String>,
    /// Run cargo's build, with overflow checks, debug assertions and debug information
    #[arg(long)]
    debug: bool,
    /// Run cargo's release build, and not the bundle
    #[arg(long)]
    local: bool,
    /// Start it with this command, such as gdb, perf or 'valgrind --tool=callgrind'
    #[arg(long, value_name = "CMD")]
    under: Option<String>,
    /// Give the solution this variable, which it has on no judge
    #[arg(long, value_name = "K=V")]
    param: Vec<Param>,
    /// The judge to build it for [default: by the URL]
    #[arg(long)]
    judge: Option<String>,
}

impl Run {
    pub(super) fn run(self, manifest: Option<&Path>) -> Result<Status> {
        let chosen = Chosen::find(manifest, self.name.as_deref())?;
        chosen.remark().into_iter().for_each(say);
        let problem = chosen.problem();
        let judge = problem.judge(self.judge.as_deref())?;
        let suite = Suite::of(&problem)?.unwrap_or_default();
        let case = self.case.as_deref().map(|name| suite.case(name)).transpose()?;
        let mut built =
            submission::build(&problem, judge, Profile::from_flags(self.local, self.debug))?;
        built.program.env.extend(self.param.iter().map(Param::variable));
        if !built.warnings.is_empty() {
            say(report::painted(&built.warnings));
        }
        built.notes.iter().for_each(|note| say(format!("note: {note}")));

        let folder = tempfile::Builder::new().prefix("contest-").tempdir()?;
        let input = folder.path().join(suite.files.input().unwrap_or("input.txt"));
        let input = case.map(|case| write_input(case, &input).map(|()| &*input)).transpose()?;
        let launch = wrapper::launch(self.under.as_deref(), &built.program.path, input);
        let mut command = stopwatch::command(suite.stack(judge), &launch.words)?;
        if let Some(input) = launch.stdin {
            command.stdin(File::open(input)?);
        }
        // A stored case of a task with named files runs beside those files, as it does in `test`.
        let has_own_folder = input.is_some() && !suite.files.is_empty();
        if has_own_folder {
            command.current_dir(folder.path());
        }
        let status = self.start(command, &built.program)?;
        if has_own_folder && let Some(name) = suite.files.output() {
            show(String::from_utf8_lossy(&fs::read(folder.path().join(name)).unwrap_or_default()));
        }
        Ok(status)
    }

    fn start(&self, mut command: Command, program: &Program) -> Result<Status> {
        let inherited =
            if self.under.is_some() { Inherited::ForWrapper } else { Inherited::ForSolution };
        inherited.apply(&mut command, &program.env);
        // A debugger needs the terminal itself.
        if program.relocate.is_some() && self.under.is_none() {
            command.stderr(Stdio::piped());
        }
        drop(terminal::clear());
        stopwatch::outlive_interrupts();
        let _timer = contest_base::log::child(&command);
        let mut child = command.spawn().context("cannot start the solution")?;
        if let Some(stderr) = child.stderr.take() {
            relay::relay(stderr, program);
        }
        Ok(Status::of_code(child.wait()?.code()))
    }
}

/// Serves as the stopwatch, whose line ends the run.
pub(super) fn serve_as_stopwatch() -> Result<Status> {
    let usage = stopwatch::serve()?;
    let mut line = format!("{} ms", usage.time.as_millis());
    if usage.memory > 0 {
        line += &format!(" ({} ms of CPU), {}", usage.cpu.as_millis(), Bytes(usage.memory));
    }
    if usage.end == End::Exited(0) {
        say(line);
        return Ok(Status::Passed);
    }
    say(format!("{line}; it {}", usage.end));
    Ok(Status::Failed)
}

fn write_input(case: &Case, path: &Path) -> Result<()> {
    match &case.input {
        Data::Text(text) => files::write(path, text),
        Data::File(file) => files::write(path, &files::read_text(file, SIZE_LIMIT)?),
    }
}
