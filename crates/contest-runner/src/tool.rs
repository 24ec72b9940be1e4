//! Checkers and interactors: how they are started, and what the way they end means.

use super::crash::{self, Crash};
use super::job::{End, Job, Limits};
use super::launcher::Launcher;
use super::outcome::Stated;
use super::stage::Staged;
use super::{Excerpt, Inherited, scores, shell};
use anyhow::{Context, Error, Result, anyhow, bail};
use contest_workspace::suite::{Role, Rule, Score};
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

/// What a tool made of the solution. The texts are notes for the user.
pub enum Ruling {
    Accepted,
    Rejected(String),
    Crashed(Crash, String),
}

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
        let count = if self.is_visualiser() { 2 } else { 3 };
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
        if !is_asked_for && !self.is_atcoders("tester") {
            return None;
        }
        let program = &solution.command[0];
        let variables = [
            ("SOLUTION".into(), program.clone()),
            ("INPUT".into(), staged.input.to_string_lossy().into()),
        ];
        let command = match shell::with_variables(self.command, &variables) {
            Some(words) if is_asked_for => words,
            _ => self.command_line(&[program]),
        };
        let mut job = Job { command, inherited: Inherited::ForWrapper, ..solution.clone() };
        job.env.extend(variables);
        Some(job)
    }

    fn is_visualiser(&self) -> bool {
        self.is_atcoders("vis")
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

    /// What the tool's end says of the solution. An error if the tool itself is at fault.
    pub fn ruling(&self, job: &Job, end: End) -> Result<Ruling> {
        let (role, message) = (self.role.key(), self.message(job));
        let note =
            format!("the {role} {end}{}{message}", if message.is_empty() { "" } else { ": " });
        let End::Exited(status) = end else { bail!(note) };
        // testlib exits with the credit itself, which may be 0 or 3, so its message decides.
        let is_partial = message.lines().any(|line| line.starts_with("partially correct ("));
        let has_points = status == POINTS && message.lines().any(|it| it.starts_with("points "));
        if is_partial || has_points {
            return Ok(if self.tools.is_scored {
                Ruling::Accepted
            } else {
                Ruling::Rejected(format!("the {role} gave only partial credit: {message}"))
            });
        }
        if status == 0 {
            return Ok(Ruling::Accepted);
        }
        if self.tools.built.contains_key(self.command) && message.contains(UNFILLED) {
            bail!("{} is not filled in yet:\n{message}", self.command);
        }
        if let Some(script) = shell::missing_script(self.command, &self.tools.root) {
            bail!("the {role}'s script {script} is missing; {note}");
        }
        if NOT_RUN.contains(&status) || self.is_testlib && status == OWN_FAULT {
            bail!(note);
        }
        Ok(match crash::of(status, &Excerpt::tail(&job.stderr).text) {
            Some(crash) => Ruling::Crashed(crash, note),
            None => Ruling::Rejected(note),
        })
    }

    /// The error for a crash that is no verdict on the solution.
    pub fn own_fault(&self, note: &str) -> Error {
        anyhow!("the {} crashed, which says nothing of the solution; {note}", self.role.key())
    }

    /// The score that the tool gave, in a scored suite. An error if that is no number.
    pub fn score(&self, job: &Job) -> Result<Option<Stated>> {
        if !self.tools.is_scored {
            return Ok(None);
        }
        let score = self.find_score(job).with_context(|| format!("the {}", self.role.key()))?;
        Ok(score.map(|score| Stated { score, message: self.message(job) }))
    }

    fn find_score(&self, job: &Job) -> Result<Option<Score>> {
        if self.role == Role::Checker
            && let Some(score) = scores::stated(&job.stdout)?
        {
            return Ok(Some(score));
        }
        if let Some(score) = scores::stated(&job.stderr)? {
            return Ok(Some(score));
        }
        if self.is_visualiser() {
            return Ok(scores::bare(&job.stdout));
        }
        scores::points(&job.stderr)
    }

    /// What the tool had to say. An interactor's standard output is not for us.
    pub fn message(&self, job: &Job) -> String {
        let said = match self.role {
            Role::Checker => Excerpt::head(&job.stdout).text,
            Role::Interactor => String::new(),
        };
        scores::plain(&(said + &Excerpt::tail(&job.stderr).text)).trim().into()
    }
}
