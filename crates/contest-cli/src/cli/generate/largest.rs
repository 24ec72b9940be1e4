//! `contest test --largest`: time and memory under the judge's build, and overflows under checks.

use super::{FIRST_SEED, no_generator, say_unmet};
use crate::cli::{Status, say, show};
use crate::report::trial::{Listing, failure, totals};
use crate::report::{BAD, Detail, GOOD};
use anyhow::{Result, ensure};
use contest_base::files;
use contest_base::progress;
use contest_engine::stress::{self, Size};
use contest_engine::submission::{self, Profile};
use contest_engine::trial::{self, Trial};
use contest_runner::launcher::Launcher;
use contest_runner::{Details, Outcome, Runner, Verdict};
use contest_statement::{Generator, Input};
use contest_workspace::Problem;
use contest_workspace::judge::Judge;
use contest_workspace::suite::{Case, Kind, Rule, Suite, file_stem};

/// Checks slow a program down, so with them it gets this many time limits.
const SLOWDOWN_UNDER_CHECKS: u32 = 3;

struct Largest {
    name: &'static str,
    input: Input,
}

pub(in crate::cli) fn test_largest(problem: &Problem, judge: &Judge) -> Result<Status> {
    let file = limits(problem)?;
    let inputs = inputs(problem)?;
    if inputs.is_empty() {
        return no_generator(problem);
    }
    let built = submission::build(problem, judge, Profile::Judge)?;
    let program = built.exact()?.unwrap_or(built.program);
    built.notes.iter().for_each(|note| say(format!("note: {note}")));
    let mut unmet: Vec<String> = Vec::new();
    for quote in inputs.iter().flat_map(|largest| &largest.input.unmet) {
        if !unmet.contains(quote) {
            unmet.push(quote.clone());
        }
    }
    say_unmet(&unmet);

    // One run at a time, so that each has the machine to itself.
    let launcher = &mut Launcher::start()?;
    let runner = trial::runner(problem, judge, &file, &program)?;
    let mut listing = Listing::new(Detail::Normal, inputs.len());
    let mut timed = Trial::default();
    let mut failed = None;
    for largest in &inputs {
        let outcome = run(&runner, launcher, &largest.case(&file))?;
        show(listing.case(&outcome));
        failed = failed.or(outcome.has_failed().then_some(largest));
        timed.cases.push(outcome);
    }

    let checked = runner.with_program(submission::build(problem, judge, Profile::Checked)?.program);
    let survivors = inputs.iter().zip(&timed.cases).filter(|(_, timed)| !timed.has_failed());
    let mut checks = "no overflow under checks".to_owned();
    for (largest, _) in survivors {
        let mut case = largest.case(&file);
        case.name += ", under checks";
        case.time_limit = Some(case.time_allowed() * SLOWDOWN_UNDER_CHECKS);
        let outcome = run(&checked, launcher, &case)?;
        if outcome.verdict == Verdict::RuntimeError {
            show(failure(&outcome));
            let is_overflow = outcome.details.stderr.text.contains("with overflow");
            checks = format!("{} under checks", if is_overflow { "overflow" } else { "a panic" });
            failed = failed.or(Some(largest));
            break;
        } else if outcome.has_failed() {
            checks = format!("checks did not finish on \"{}\"", largest.name);
        }
    }
    if timed.cases.iter().all(Outcome::has_failed) {
        checks = "nothing was left to run under checks".into();
    }
    conclude(problem, failed, &format!("{}; {checks}", totals(&timed)))
}

/// The suite's limits and files. With no answers to compare, nothing else of it applies.
fn limits(problem: &Problem) -> Result<Suite> {
    let mut file = Suite::of(problem)?.unwrap_or_default();
    ensure!(file.kind != Kind::Interactive, "an interactive task has no input to generate");
    (file.rule, file.cases, file.goal) = (Rule::Unchecked, Vec::new(), None);
    Ok(file)
}

/// An input of each shape, without repeats, and the stress file's largest.
fn inputs(problem: &Problem) -> Result<Vec<Largest>> {
    let mut inputs: Vec<Largest> = Vec::new();
    if let Some(generator) = Generator::load(&problem.suite_path()?)? {
        let _generating = progress::begin("generating the largest inputs");
        for shape in generator.shapes() {
            let input = generator.largest(shape, FIRST_SEED)?;
            // A shape that the rules do not allow is of no use beside one that they do.
            let is_needless = |known: &Largest| {
                known.input.text == input.text || known.input.unmet.len() < input.unmet.len()
            };
            if !inputs.iter().any(is_needless) {
                inputs.push(Largest { name: shape.name(), input });
            }
        }
    }
    let own = stress::generate(problem, FIRST_SEED, Size::Largest)?;
    let own = own.map(|text| Input { text, unmet: Vec::new() });
    inputs.extend(own.map(|input| Largest { name: "the stress file's", input }));
    Ok(inputs)
}

impl Largest {
    fn case(&self, suite: &Suite) -> Case {
        Case::new(self.name, &self.input.text, None, suite)
    }
}

/// Nobody can tell whether an output is right, so a run that ends well shows none.
fn run(runner: &Runner, launcher: &mut Launcher, case: &Case) -> Result<Outcome> {
    let mut outcome = runner.judge(launcher, case)?;
    if !outcome.has_failed() {
        outcome.details = Details::default();
    }
    Ok(outcome)
}

/// The last lines. The first input that failed is kept, to debug with.
fn conclude(problem: &Problem, failed: Option<&Largest>, summary: &str) -> Result<Status> {
    let name = problem.name();
    let Some(Largest { name: shape, input }) = failed else {
        show(format!("{GOOD}OK{GOOD:#} {name}: {summary}\n"));
        return Ok(Status::Passed);
    };
    let path = problem.scratch("largest").join(format!("{}.txt", file_stem(shape)));
    files::write(&path, &input.text)?;
    show(format!("the first input that failed is in {}\n", files::shown(&path)));
    if !input.unmet.is_empty() {
        show("that input may be invalid, since some constraints are unmet\n");
    }
    show(format!("{BAD}FAILED{BAD:#} {name}: {summary}\n"));
    Ok(Status::Failed)
}
