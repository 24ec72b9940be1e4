//! Checkers and interactors: how they are started, and what the way they end means.

use super::job::{End, Job, Limits};
use super::launcher::Launcher;
use super::outcome::{Failure, Stated, Verdict};
use super::stage::Staged;
use super::{Excerpt, Inherited, scores, shell};
use anyhow::{Result, bail};
use contest_workspace::suite::{Role, Rule};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How much longer than the solution a checker or an interactor may take.
const GRACE: Duration = Duration::from_secs(3);

/// testlib's exit status for a fault of the jury.
const OWN_FAULT: i32 = 3;
/// testlib's exit status for an answer that is worth points.
const POINTS: i32 = 7;
/// The shell's exit statuses for a command that it could not run.
const NOT_RUN: [i32; 2] = [126, 127];
/// What `todo!()` panics with.
const UNFILLED: &str = "not yet implemented";

/// What all the tools of a suite have in common.
#[derive(Clone)]
pub struct Tools {
    /// Where they run.
    pub root: PathBuf,
    /// The program of each that the suite names as a Rust file.
    pub built: BTreeMap<String, PathBuf>,
    pub is_scored: bool,
}

pub struct Tool<'a> {
    tools: &'a Tools,
    role: Role,
    /// As the suite has it.
    command: &'a str,
    /// False for cargo-compete's kind of checker, which gets no arguments and cannot own a fault.
    is_testlib: bool,
}

impl Tools {
    /// `None` where outputs are compared by a rule.
    pub fn checker<'a>(&'a self, rule: &'a Rule) -> Option<Tool<'a>> {
        let (Rule::Script(command) | Rule::Checker(command)) = rule else { return None };
        let is_testlib = matches!(rule, Rule::Checker(_));
        Some(Tool { tools: self, role: Role::Checker, command, is_testlib })
    }

    pub fn interactor<'a>(&'a self, command: &'a str) -> Tool<'a> {
        Tool { tools: self, role: Role::Interactor, command, is_testlib: true }
    }
}

impl Tool<'_> {
    /// Gives the tool its three paths, in testlib's order and in cargo-compete's variables.
    pub fn job(
        &self,
        launcher: &Launcher,
        staged: &Staged,
        output: &Path,
        solutions_time: Duration,
    ) -> Result<Job> {
        let answer = staged.answer_file(launcher)?;
        let paths = [&staged.input, output, &answer].map(Path::to_string_lossy);
        let [input, output, answer] = paths.each_ref().map(|path| &**path);
        // AtCoder's visualiser only prints its usage if it gets a third.
        let count = if self.is_atcoders("vis") && staged.expected.is_none() { 2 } else { 3 };
        let command = self.command_line(&[input, output, answer][..count]);
        let limits = Limits::for_tool(solutions_time + GRACE);
        let mut job = launcher.job(self.role.key(), command, &self.tools.root, limits);
        job.env = vec![("INPUT".into(), input.into()), ("ACTUAL_OUTPUT".into(), output.into())];
        if staged.expected.is_some() {
            job.env.push(("EXPECTED_OUTPUT".into(), answer.into()));
        }
        // A panic is how a Rust file rejects an answer, and a backtrace would bury its reason.
        job.env.push(("RUST_BACKTRACE".into(), "0".into()));
        Ok(job)
    }

    /// For an interactor that starts the solution itself, as AtCoder's `tester` does, the job that
    /// runs both: `tester SOLUTION < INPUT > OUTPUT`.
    pub fn job_around(&self, solution: &Job, staged: &Staged) -> Option<Job> {
        let is_asked_for =
            ["$SOLUTION", "${SOLUTION}"].iter().any(|name| self.command.contains(name));
        (is_asked_for || self.is_atcoders("tester")).then(|| {
            let program = &solution.command[0];
            let mut job = Job { command: self.command_line(&[program]), ..solution.clone() };
            job.inherited = Inherited::ForWrapper;
            job.env.push(("SOLUTION".into(), program.clone()));
            job.env.push(("INPUT".into(), staged.input.to_string_lossy().into()));
            job
        })
    }

    /// Whether this is the tool of that name from a heuristic contest, as in `tools/vis.exe` or
    /// `cargo run -r --bin vis --`.
    fn is_atcoders(&self, name: &str) -> bool {
        let last = || shell::words(self.command).into_iter().rfind(|word| !word.starts_with('-'));
        self.tools.is_scored
            && last()
                .is_some_and(|word| Path::new(&word).file_stem().is_some_and(|stem| stem == name))
    }

    fn command_line(&self, arguments: &[&str]) -> Vec<String> {
        match self.tools.built.get(self.command) {
            _ if !self.is_testlib => shell::bash(self.command),
            None => shell::command_line(self.command, arguments),
            Some(program) => {
                let program = [&*program.to_string_lossy()];
                program.iter().chain(arguments).map(|&word| word.into()).collect()
            }
        }
    }

    pub fn has_accepted(&self, job: &Job, end: End) -> bool {
        end == End::Exited(0)
            || self.tools.is_scored
                && end == End::Exited(POINTS)
                && scores::points(&job.stderr).is_some()
    }

    /// The score that the tool gave, in a scored suite.
    pub fn score(&self, job: &Job) -> Option<Stated> {
        if !self.tools.is_scored {
            return None;
        }
        let on_stdout = (self.role == Role::Checker).then(|| scores::stated(&job.stdout)).flatten();
        let score = on_stdout
            .or_else(|| scores::stated(&job.stderr))
            .or_else(|| scores::points(&job.stderr))?;
        Some(Stated { score, message: self.message(job) })
    }

    /// `None` if the tool accepted. An error if it broke, which is no verdict on the solution.
    pub fn rejection(&self, job: &Job, end: End) -> Result<Option<Failure>> {
        if self.has_accepted(job, end) {
            return Ok(None);
        }
        let (role, message) = (self.role.key(), self.message(job));
        let note =
            format!("the {role} {end}{}{message}", if message.is_empty() { "" } else { ": " });
        let End::Exited(status) = end else { bail!(note) };
        if self.tools.built.contains_key(self.command) && message.contains(UNFILLED) {
            bail!("{} is not filled in yet:\n{message}", self.command);
        }
        if let Some(script) = shell::missing_script(self.command, &self.tools.root) {
            bail!("the {role}'s script {script} is missing; {note}");
        }
        if NOT_RUN.contains(&status) || self.is_testlib && status == OWN_FAULT {
            bail!(note);
        }
        Ok(Some(Failure::new(Verdict::WrongAnswer, note)))
    }

    /// What the tool had to say. An interactor's standard output is not for us.
    fn message(&self, job: &Job) -> String {
        let said = match self.role {
            Role::Checker => Excerpt::head(&job.stdout).text,
            Role::Interactor => String::new(),
        };
        (said + &Excerpt::tail(&job.stderr).text).trim().into()
    }
}
