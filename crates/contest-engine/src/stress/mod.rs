//! Looks for a generated input on which a solution fails, and shrinks it.

mod editor;
pub(crate) mod file;
mod oracle;
mod search;
pub(crate) mod shrink;
mod skeleton;
mod smaller;
mod sources;
pub(crate) mod tool;

use crate::submission::{self, Built, Profile};
use crate::trial;
use anyhow::{Result, ensure};
use contest_base::files;
use contest_runner::launcher::Launcher;
use contest_runner::{Outcome, Runner};
use contest_statement::leetcode;
use contest_workspace::Problem;
use contest_workspace::suite::{Case, Kind, Order, Rule, Suite};
use file::StressFile;
use oracle::{Generator, Oracle};
use std::sync::atomic::AtomicU64;
use std::time::Duration;
use tool::{Draw, Round};

pub struct Options {
    pub generator: Option<String>,
    pub brute: Option<String>,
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
    /// The statement's constraints that the input may break.
    pub unmet: Vec<String>,
    choices: Vec<u64>,
}

pub struct Stress {
    oracle: Oracle,
    built: Built,
    runner: Runner,
    suite: Suite,
    /// Whether answers are LeetCode's values, whose spelling does not count.
    has_values: bool,
    options: Options,
    /// Rounds passed so far.
    pub passed: AtomicU64,
}

/// What came of one round.
enum Tried {
    /// In this time.
    Passed(Duration),
    Failed(Box<Failure>),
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
    let input = file.has_generate.then(|| match size {
        Size::Largest => file.largest(launcher, seed),
        Size::Random => {
            let draw = Draw::Seeds { first: seed, count: 1 };
            Ok(file.rounds(launcher, draw, false)?.remove(0).input)
        }
    });
    input.transpose()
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
        let wanted = sources::Wanted {
            generator: options.generator.as_deref(),
            brute: options.brute.as_deref(),
            needs_answers: suite.needs_answers() && !is_unchecked(&suite),
        };
        let oracle = sources::oracle(problem, &wanted)?;
        let judge = problem.judge(None)?;
        let built = submission::build(problem, judge, profile)?;
        Ok(Self {
            runner: trial::runner(problem, judge, &suite, &built.program)?,
            has_values: judge.wraps_submission(),
            passed: AtomicU64::new(0),
            oracle,
            built,
            suite,
            options,
        })
    }

    pub fn built(&self) -> &Built {
        &self.built
    }

    /// Whether any output passes, so that only crashes and limits can fail a round.
    pub fn is_unchecked(&self) -> bool {
        is_unchecked(&self.suite)
    }

    /// The statement's constraints that any input may break.
    pub fn unmet(&self) -> &[String] {
        match &self.oracle.generator {
            Generator::Statement(generator) => generator.unmet(),
            _ => &[],
        }
    }

    /// The runner for a time near the limit, which is measured on the judge's exact build.
    fn exact_runner(&self) -> Result<Runner> {
        let program = self.built.exact()?.unwrap_or_else(|| self.built.program.clone());
        Ok(self.runner.with_program(program))
    }

    fn judge(
        &self,
        runner: &Runner,
        launcher: &mut Launcher,
        seed: u64,
        round: &Round,
    ) -> Result<Tried> {
        // A failing case is stored, so its answer has to be spelled as the driver spells it.
        let as_value =
            |text: &String| Some(leetcode::values::tidy(text).filter(|_| self.has_values)? + "\n");
        let answer =
            round.answer.as_ref().map(|text| as_value(text).unwrap_or_else(|| text.clone()));
        let name = format!("seed {seed}");
        let mut case = Case::new(&name, &round.input, answer.as_deref(), &self.suite);
        if self.has_values && compares_text(&case.rule) {
            case.rule = Rule::Values(Order::Fixed);
        }
        let outcome = runner.judge(launcher, &case)?;
        if !outcome.has_failed() {
            return Ok(Tried::Passed(outcome.time));
        }
        let Round { choices, input, unmet, .. } = round.clone();
        let first_size = input.len();
        let failure = Failure { seed, input, answer, outcome, first_size, unmet, choices };
        Ok(Tried::Failed(failure.into()))
    }
}

fn is_unchecked(suite: &Suite) -> bool {
    suite.needs_answers() && suite.rule == Rule::Unchecked
}

fn compares_text(rule: &Rule) -> bool {
    matches!(rule, Rule::Exact | Rule::Lines | Rule::UntrimmedLines | Rule::Words)
}
