//! Runs the solution on one input, and says what is wrong with that run.

use super::output::OutputCheck;
use super::{Fault, Panic, Scope, add_once};
use crate::submission::{self, Built, Profile};
use crate::trial;
use anyhow::Result;
use contest_runner::launcher::Launcher;
use contest_runner::{Outcome, Program, Runner, Setup, Verdict};
use contest_statement::OutputForm;
use contest_workspace::Problem;
use contest_workspace::judge::Judge;
use contest_workspace::suite::{Case, Role, Rule, Suite};
use std::time::Duration;

/// From this share of the time limit on, only the judge's exact build can say whether it is kept.
const NEAR_THE_LIMIT: f64 = 0.7;
/// Checks slow a program down, so one that is quick enough without them gets this many limits.
const SLOWDOWN_UNDER_CHECKS: u32 = 3;

/// What came of one input.
pub struct Examined {
    /// The run that says most about time and memory on the judge.
    pub timed: Outcome,
    /// With the run that showed it.
    pub fault: Option<(Fault, Outcome)>,
    /// By the solution, in all of its runs.
    pub time_spent: Duration,
}

#[derive(Clone, Copy, PartialEq)]
enum Build {
    /// Optimised, with overflow checks.
    Checked,
    /// Not optimised, and printing a backtrace when it panics.
    Traced,
    /// As the judge makes it.
    Exact,
}

pub struct Examiner<'a> {
    problem: &'a Problem<'a>,
    judge: &'a Judge,
    built: &'a Built,
    suite: &'a Suite,
    setup: Setup,
    scope: Scope,
    launcher: Launcher,
    checked_program: Program,
    checked: Runner,
    /// These two are built when they are first needed.
    traced: Option<Runner>,
    exact: Option<Runner>,
    /// For generated inputs: the suite's checker, as long as that copes without answers.
    rule: Rule,
    output_check: OutputCheck,
    /// What could not be done, as sentences.
    pub gaps: Vec<String>,
    time_spent: Duration,
}

impl<'a> Examiner<'a> {
    pub fn new(
        problem: &'a Problem<'a>,
        judge: &'a Judge,
        built: &'a Built,
        suite: &'a Suite,
        scope: Scope,
    ) -> Result<Self> {
        let mut gaps = Vec::new();
        let checked_program = match built.checked()? {
            Some(program) => program,
            None if built.program.command.is_some() => {
                gaps.push("a command is run as it is, with no overflow checks".into());
                built.program.clone()
            }
            None => submission::build(problem, judge, Profile::Checked)?.program,
        };
        let launcher = Launcher::start()?;
        let setup = Setup {
            outputs: Some(launcher.inner_folder("outputs")?),
            // A checker that reads the answer then judges all but whether a better one exists.
            answer_is_output: suite.cases.iter().all(|case| case.expected.is_some()),
            ..trial::setup(problem, suite)?
        };
        let checked =
            Runner::new(checked_program.clone(), problem.root(), suite, judge, setup.clone());
        Ok(Self {
            checked: checked.with_backtrace(false),
            exact: None,
            traced: None,
            setup,
            judge,
            launcher,
            rule: if suite.rule.is_checker() { suite.rule.clone() } else { Rule::Unchecked },
            output_check: OutputCheck::new(suite, OutputForm::load(&problem.suite_path()?)?),
            gaps,
            time_spent: Duration::ZERO,
            checked_program,
            problem,
            built,
            suite,
            scope,
        })
    }

    /// The tool that judges generated inputs.
    pub fn tool(&self) -> Option<Role> {
        if self.suite.interactor.is_some() {
            return Some(Role::Interactor);
        }
        self.rule.is_checker().then_some(Role::Checker)
    }

    /// A stored case is judged by its own answer. It also shows which checks can be trusted.
    pub fn stored_case(&mut self, case: &Case, input: &str) -> Result<Examined> {
        let mut examined = self.examine(case)?;
        if examined.fault.is_none() && case.expected.is_some() {
            self.learn_from(case, input, &examined.timed);
        } else if examined.fault.is_none() {
            self.check_output(input, &mut examined);
        }
        Ok(examined)
    }

    /// A check that fails an output which is known to be right is not used any more.
    fn learn_from(&mut self, case: &Case, input: &str, passed: &Outcome) {
        if let Some(reason) = self.output_check.distrust(input, passed) {
            let gap = format!("a rule for the output is not used, since on {} {reason}", case.name);
            self.gaps.push(gap);
        }
        if self.rule.is_checker() && self.suite.goal.is_none() {
            let unanswered = Case { expected: None, rule: self.rule.clone(), ..case.clone() };
            if !self.examine(&unanswered).is_ok_and(|examined| examined.fault.is_none()) {
                self.rule = Rule::Unchecked;
                self.gaps.push("the checker needs answers, so it judged only stored cases".into());
            }
        }
    }

    pub fn generated(&mut self, name: &str, input: &str) -> Result<Examined> {
        let mut case = self.case(name, input);
        let mut examined = match self.examine(&case) {
            Ok(examined) => examined,
            // A checker that breaks says nothing of the solution.
            Err(error) if case.rule.is_checker() => {
                self.gaps.push(format!("the checker could not judge generated inputs: {error:#}"));
                (self.rule, case.rule) = (Rule::Unchecked, Rule::Unchecked);
                self.examine(&case)?
            }
            Err(error) => return Err(error),
        };
        if examined.fault.is_none() {
            self.check_output(input, &mut examined);
        }
        Ok(examined)
    }

    /// A quick look, for shrinking, at whether another input shows the same mistake.
    pub fn fails_alike(&mut self, input: &str, known: &Fault) -> bool {
        let Ok(outcome) = self.run(Build::Checked, &self.case("smaller", input)) else {
            return false;
        };
        match known {
            Fault::Panic(known) => {
                let stderr = &outcome.details.stderr.text;
                let panic = Panic::parse(stderr, self.problem, &self.checked_program);
                panic.is_some_and(|panic| panic.place == known.place)
            }
            Fault::Output(_) => {
                !outcome.has_failed() && self.output_check.fault(input, &outcome).is_some()
            }
            Fault::Verdict(verdict) => outcome.verdict == *verdict,
        }
    }

    fn case(&self, name: &str, input: &str) -> Case {
        Case { rule: self.rule.clone(), ..Case::new(name, input, None, self.suite) }
    }

    fn check_output(&self, input: &str, examined: &mut Examined) {
        if let Some(reason) = self.output_check.fault(input, &examined.timed) {
            let mut outcome = examined.timed.clone();
            outcome.verdict = Verdict::WrongAnswer;
            examined.fault = Some((Fault::Output(reason), outcome));
        }
    }

    fn examine(&mut self, case: &Case) -> Result<Examined> {
        self.time_spent = Duration::ZERO;
        let mut exact = None;
        if self.scope == Scope::Largest {
            let outcome = self.run(Build::Exact, case)?;
            if is_past_a_limit(&outcome) {
                return Ok(self.concluded(outcome, None));
            }
            exact = Some(outcome);
        }

        let mut checked = self.run(Build::Checked, case)?;
        let is_slow = checked.time >= case.time_allowed().mul_f64(NEAR_THE_LIMIT);
        // A heuristic solution means to use all of its time.
        if is_past_a_limit(&checked) || is_slow && checked.score.is_none() {
            let outcome = exact.map_or_else(|| self.run(Build::Exact, case), Ok)?;
            if is_past_a_limit(&outcome) {
                return Ok(self.concluded(outcome, None));
            }
            exact = Some(outcome);
        }
        if checked.verdict == Verdict::TimeLimit {
            let time_limit = Some(case.time_allowed() * SLOWDOWN_UNDER_CHECKS);
            checked = self.run(Build::Checked, &Case { time_limit, ..case.clone() })?;
        }

        let panic = self.panic_of(&checked, case)?;
        let is_intended = panic.as_ref().is_some_and(Panic::is_intended);
        if !is_intended && !is_past_a_limit(&checked) {
            let mut examined = self.concluded(checked, panic);
            examined.timed = exact.unwrap_or(examined.timed);
            return Ok(examined);
        }
        // The checks did not get to the end, so only the judge's build can say how it ends.
        let gap = match panic {
            Some(panic) => format!("overflows after the one at {} went unseen", panic.best_place()),
            None => format!("overflow checks did not finish on \"{}\"", case.name),
        };
        add_once(&mut self.gaps, gap);
        let outcome = self.run(Build::Exact, case)?;
        let panic = Panic::parse(&outcome.details.stderr.text, self.problem, &self.built.program);
        Ok(self.concluded(outcome, panic))
    }

    fn concluded(&self, outcome: Outcome, panic: Option<Panic>) -> Examined {
        let mut examined = Examined { timed: outcome, fault: None, time_spent: self.time_spent };
        if examined.timed.has_failed() {
            let fault = panic.map_or(Fault::Verdict(examined.timed.verdict), Fault::Panic);
            examined.fault = Some((fault, examined.timed.clone()));
        }
        examined
    }

    /// A panic inside a library, as in `pow`, is run again for the backtrace to the user's line.
    fn panic_of(&mut self, outcome: &Outcome, case: &Case) -> Result<Option<Panic>> {
        if outcome.verdict != Verdict::RuntimeError {
            return Ok(None);
        }
        let panic = Panic::parse(&outcome.details.stderr.text, self.problem, &self.checked_program);
        if panic.as_ref().is_none_or(|panic| panic.own_line.is_some()) {
            return Ok(panic);
        }
        let traced = self.run(Build::Traced, case)?.details.stderr.text;
        Ok(Panic::parse(&traced, self.problem, &self.checked_program).or(panic))
    }

    fn run(&mut self, build: Build, case: &Case) -> Result<Outcome> {
        if build == Build::Exact && self.exact.is_none() {
            let program = self.built.exact()?.unwrap_or_else(|| self.built.program.clone());
            self.exact = Some(self.checked.with_program(program));
        }
        if build == Build::Traced && self.traced.is_none() {
            let program = self.built.traced()?.unwrap_or_else(|| self.checked_program.clone());
            let setup = Setup { is_verbose: true, ..self.setup.clone() };
            let runner = Runner::new(program, self.problem.root(), self.suite, self.judge, setup);
            self.traced = Some(runner.with_backtrace(true));
        }
        let runner = match build {
            Build::Checked => None,
            Build::Traced => self.traced.as_ref(),
            Build::Exact => self.exact.as_ref(),
        };
        let outcome = runner.unwrap_or(&self.checked).judge(&mut self.launcher, case)?;
        self.time_spent += outcome.time;
        Ok(outcome)
    }
}

/// Whether the run ended in a way that depends on how the program was built.
pub fn is_past_a_limit(outcome: &Outcome) -> bool {
    let is_out_of_stack = outcome.details.stderr.text.contains("overflowed its stack");
    is_out_of_stack || matches!(outcome.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
}
