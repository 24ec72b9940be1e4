//! Looks for a generated input on which a solution fails, and shrinks it.
//!
//! The *brute* is a slow solution whose answers are trusted. A *round* is one input, with its answer.

mod editor;
pub(crate) mod file;
mod oracle;
mod search;
pub(crate) mod shrink;
mod skeleton;
mod smaller;
mod sources;
mod tally;
pub(crate) mod tool;

pub use tally::Findings;

use crate::submission::tools::Checks;
use crate::submission::{self, Built, Profile};
use crate::{other_program, trial};
use anyhow::{Result, ensure};
use contest_base::files;
use contest_runner::launcher::Launcher;
use contest_runner::{Outcome, Param, Runner, Setup, Verdict};
use contest_statement::{Validity, leetcode};
use contest_workspace::Problem;
use contest_workspace::suite::{Case, Data, Kind, Order, Rule, Suite};
use file::StressFile;
use oracle::{Brute, Oracle};
use std::sync::atomic::AtomicU64;
use std::time::Duration;
use tool::{Cause, Draw, Mishap, Round};

pub struct Options {
    /// A Rust file or a command, to try in place of the problem's own solution.
    pub solution: Option<String>,
    pub generator: Option<String>,
    /// A Rust file, a command, or `draft`.
    pub brute: Option<String>,
    pub params: Vec<Param>,
    pub first_seed: u64,
    pub rounds: Option<u64>,
    pub time: Option<Duration>,
}

pub struct Failure {
    pub seed: u64,
    pub input: String,
    pub answer: Option<String>,
    pub outcome: Outcome,
    /// The size of the input before it was shrunk.
    pub first_size: usize,
    choices: Vec<u64>,
}

pub struct Stress {
    oracle: Oracle,
    /// The problem's own solution, if that is what is tried.
    built: Option<Built>,
    runner: Runner,
    suite: Suite,
    /// Whether answers are LeetCode's values, whose spelling does not count.
    has_values: bool,
    /// Whether the solution is built with checks, which slow it down.
    has_checks: bool,
    options: Options,
    /// Rounds passed so far.
    pub passed: AtomicU64,
}

/// What came of one round.
enum Tried {
    Passed {
        time: Duration,
        cpu: Duration,
    },
    Failed(Box<Failure>),
    /// The brute gave no answer that can be used.
    Unanswered(Mishap),
}

/// Which input [`generate`] makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// The one that `stress` tries with the same seed.
    Random,
    /// The largest that the stress file makes.
    Largest,
}

/// An input from the problem's stress file. `None` if there is none, or it has no `generate`.
pub fn generate(problem: &Problem, seed: u64, size: Size) -> Result<Option<String>> {
    let path = file::path(problem);
    if !path.exists() {
        return Ok(None);
    }
    let launcher = &mut Launcher::start()?;
    let file = StressFile::build(problem, &path, launcher)?;
    if !file.has_generate {
        return Ok(None);
    }
    Ok(Some(match size {
        Size::Largest => file.largest(launcher, seed)?,
        Size::Random => {
            let draw = Draw::Seeds { first: seed, count: 1 };
            file.rounds(launcher, draw, false)?.remove(0).input
        }
    }))
}

/// Such as "1.2 MiB, starting with `200000 5`". The first line nearly always has the sizes.
pub fn size_without_format(text: &str) -> String {
    let start: String = text.lines().next().unwrap_or_default().chars().take(30).collect();
    format!("{}, starting with `{start}`", contest_base::units::Bytes(text.len() as u64))
}

impl Stress {
    /// Builds what is needed. If that includes a stress file and there is none, writes a skeleton and fails.
    pub fn prepare(problem: &Problem, options: Options, profile: Profile) -> Result<Self> {
        let suite = Suite::of(problem)?.unwrap_or_default();
        ensure!(
            suite.kind != Kind::Interactive || suite.interactor.is_some(),
            "{}: an interactive task needs an `interactor`; `contest interactor {}` starts one",
            files::shown(&suite.path),
            problem.name()
        );
        let takes_answers =
            suite.interactor.is_none() && suite.goal.is_none() && !is_unchecked(&suite);
        let has_spare_solution = options.solution.is_some() && takes_answers;
        let wanted = sources::Wanted {
            generator: options.generator.as_deref(),
            brute: options.brute.as_deref(),
            needs_answers: takes_answers && suite.needs_answers() && !has_spare_solution,
        };
        let mut oracle = sources::oracle(problem, &wanted)?;
        let judge = problem.judge(None)?;
        if has_spare_solution && oracle.brute.is_none() {
            let own = submission::build(problem, judge, Profile::Judge)?;
            oracle.brute = Some(Brute::Program(own.program));
            oracle.brute_note = Some(format!(
                "the answers are those of {}",
                files::shown(&problem.target.src_path)
            ));
        }
        let has_checks = profile == Profile::Checked;
        let (program, built) = match &options.solution {
            Some(named) => {
                let checks = if has_checks { Checks::On } else { Checks::Off };
                (other_program::build(problem, named, checks, suite.stack(judge))?, None)
            }
            None => {
                let built = submission::build(problem, judge, profile)?;
                (built.program.clone(), Some(built))
            }
        };
        let setup = Setup { params: options.params.clone(), ..trial::setup(problem, &suite)? };
        Ok(Self {
            runner: Runner::new(program, problem.root(), &suite, judge, setup),
            has_values: judge.wraps_submission(),
            passed: AtomicU64::new(0),
            has_checks,
            oracle,
            built,
            suite,
            options,
        })
    }

    /// `None` if another program is tried than the problem's own solution.
    pub fn built(&self) -> Option<&Built> {
        self.built.as_ref()
    }

    /// Says where the answers come from, if the user has not named that program.
    pub fn brute_note(&self) -> Option<&str> {
        self.oracle.brute_note.as_deref()
    }

    /// Whether any output passes, so that only crashes and limits can fail a round.
    pub fn is_unchecked(&self) -> bool {
        is_unchecked(&self.suite)
    }

    /// The statement's constraints that any input may break.
    pub fn unmet(&self) -> &[String] {
        self.oracle.generating_constraints().map_or(&[], |constraints| constraints.unmet())
    }

    /// What the stored rules say of an input. `None` if there are none.
    pub fn validity(&self, input: &str) -> Option<Validity> {
        Some(self.oracle.constraints.as_ref()?.check(input))
    }

    /// The inputs of the cases that stand in the suite itself.
    fn samples(&self) -> Vec<String> {
        let text = |case: &Case| match &case.input {
            Data::Text(text) => Some(text.to_string()),
            Data::File(_) => None,
        };
        self.suite.cases.iter().filter_map(text).collect()
    }

    /// The runner for a time near the limit, which is measured on the judge's exact build.
    fn exact_runner(&self) -> Result<Runner> {
        let Some(built) = &self.built else { return Ok(self.runner.clone()) };
        Ok(self.runner.with_program(built.exact()?.unwrap_or_else(|| built.program.clone())))
    }

    fn judge(
        &self,
        runner: &Runner,
        launcher: &mut Launcher,
        seed: u64,
        round: &Round,
    ) -> Result<Tried> {
        let answer = match &round.answer {
            None => None,
            Some(Ok(answer)) => Some(self.spelled_for_storing(answer)),
            Some(Err(mishap)) => return Ok(Tried::Unanswered(mishap.clone())),
        };
        let name = format!("seed {seed}");
        let mut case = Case::new(&name, &round.input, answer.as_deref(), &self.suite);
        if self.has_values && compares_text(&case.rule) {
            case.rule = Rule::Values(Order::Fixed);
        }
        if let Some(message) = runner.objection_to_answer(launcher, &case)? {
            let mishap = Mishap { cause: Cause::Rejected, message };
            let what_happened = "the slow solution's output does not pass the checker";
            return Ok(Tried::Unanswered(mishap.of_brute(what_happened, &round.input)));
        }
        let outcome = runner.judge(launcher, &case)?;
        if !outcome.has_failed() {
            return Ok(Tried::Passed { time: outcome.time, cpu: outcome.cpu });
        }
        let Round { choices, input, .. } = round.clone();
        let first_size = input.len();
        Ok(Tried::Failed(Failure { seed, input, answer, outcome, first_size, choices }.into()))
    }

    /// A failing case is stored, so a LeetCode answer has to be spelled as the driver spells it.
    fn spelled_for_storing(&self, answer: &str) -> String {
        if self.has_values
            && let Some(value) = leetcode::values::tidy(answer)
        {
            return value + "\n";
        }
        answer.into()
    }
}

impl Failure {
    fn is_late(&self) -> bool {
        self.outcome.verdict == Verdict::TimeLimit
    }
}

fn is_unchecked(suite: &Suite) -> bool {
    suite.needs_answers() && suite.rule == Rule::Unchecked
}

fn compares_text(rule: &Rule) -> bool {
    matches!(rule, Rule::Exact | Rule::Lines | Rule::UntrimmedLines | Rule::Words)
}
