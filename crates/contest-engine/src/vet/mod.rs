//! Looks for the faults of a solution that show without an answer.
//!
//! 1. [`inputs`] gives the inputs: the stored cases, then small ones, then the largest.
//! 2. [`examine`] runs each on a build with overflow checks, and on the judge's own build where
//!    time or memory is in doubt. It applies the checker, the interactor and the statement's rules
//!    for the output.
//! 3. The first fault is shrunk and becomes the [`Finding`], which [`record`] keeps.
//!
//! A fault on an input that may break an unmet constraint is never the finding: it is only a
//! *suspicion*, and the search goes on.

mod examine;
mod inputs;
mod output;
mod panic;
mod record;

pub use crate::submission::wrapping::WRAPS;
pub use inputs::Family;
pub use panic::Panic;
pub use record::{Remembered, recall, store};

use crate::submission::Built;
use anyhow::{Result, bail, ensure};
use contest_base::{files, progress};
use contest_runner::{Outcome, Verdict};
use contest_workspace::Problem;
use contest_workspace::judge::Judge;
use contest_workspace::suite::{Kind, Role, Suite};
use examine::{Examined, Examiner, is_past_a_limit};
use inputs::{Candidate, Generators};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// No further small input is started once the solution has run this long on them.
const TIME_FOR_SMALL_INPUTS: Duration = Duration::from_millis(700);
const TIME_FOR_SHRINKING: Duration = Duration::from_secs(3);
/// How many cases of a scored suite are run, since each may take its whole time limit.
const SCORED_CASES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Every family of inputs, until the first finding.
    Everything,
    /// All of the largest inputs and no others, each also timed on the judge's exact build.
    Largest,
}

/// What came of vetting one program.
#[derive(Debug, Default)]
pub struct Vetted {
    pub finding: Option<Finding>,
    /// Faults on inputs that may be invalid.
    pub suspicions: Vec<Finding>,
    /// What could not be done, as sentences.
    pub gaps: Vec<String>,
    /// The constraints that some input may have broken.
    pub unmet: Vec<String>,
    /// Every input that was tried, without those of shrinking.
    pub runs: Vec<Run>,
    /// The tool that judged the outputs.
    pub tool: Option<Role>,
}

#[derive(Debug)]
pub struct Run {
    pub family: Family,
    /// Such as `N = 200000`. Only the largest inputs have them.
    pub sizes: String,
    pub outcome: Outcome,
}

#[derive(Debug)]
pub struct Finding {
    pub fault: Fault,
    /// Of the run that showed the fault.
    pub outcome: Outcome,
    pub family: Family,
    pub input: String,
    pub sizes: String,
    /// The length of the input before it was shrunk.
    pub first_length: usize,
    /// The constraints that the input may break.
    pub unmet: Vec<String>,
    /// Where the input has been written, unless it is a stored case.
    pub file: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    /// This may be an overflow, which the judge's build would let wrap.
    Panic(Panic),
    /// What the output has that the statement rules out.
    Output(String),
    /// A limit, a crash that is no panic, or the word of a stored answer or a tool.
    Verdict(Verdict),
}

impl Fault {
    /// A few words, such as "overflow at atcoder/a.rs:12:5".
    pub fn headline(&self) -> String {
        match self {
            Self::Panic(panic) => {
                let kind = if panic.is_overflow() { "overflow" } else { "panic" };
                format!("{kind} at {}", panic.best_place())
            }
            Self::Output(_) => "an output that the statement rules out".into(),
            Self::Verdict(Verdict::TimeLimit) => "too slow".into(),
            Self::Verdict(Verdict::MemoryLimit) => "too much memory".into(),
            Self::Verdict(Verdict::OutputLimit) => "too much output".into(),
            Self::Verdict(Verdict::RuntimeError) => "a crash".into(),
            Self::Verdict(_) => "a wrong answer".into(),
        }
    }

    /// Whether two inputs show one mistake, as far as can be told.
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Panic(one), Self::Panic(other)) => one.place == other.place,
            (Self::Output(_), Self::Output(_)) => true,
            _ => self == other,
        }
    }
}

/// Vets a solution. It is an error if there is not one input to run it on.
pub fn run(problem: &Problem, judge: &Judge, built: &Built, scope: Scope) -> Result<Vetted> {
    let _vetting = progress::begin(format!("vetting {}", problem.name()));
    let suite = usable_suite(problem)?;
    let mut vetted = Vetted::default();
    let generators = &Generators::load(problem, &suite, &mut vetted.gaps)?;
    let has_cases = scope == Scope::Everything && !suite.cases.is_empty();
    if generators.is_empty() && !has_cases {
        bail!("there is nothing to run: {}", vetted.gaps.join("; "));
    }

    let mut vetted = std::thread::scope(|threads| {
        // The largest inputs are made while the compiler and the small ones run.
        let (sender, largest) = mpsc::channel();
        threads.spawn(move || generators.send_largest(&sender));
        let examiner = Examiner::new(problem, judge, built, &suite, scope)?;
        let mut search = Search { problem, scope, generators, examiner, vetted };
        if scope == Scope::Everything {
            search.stored_cases(&suite)?;
            search.small_inputs()?;
            search.largest_inputs(largest.into_iter())?;
        } else {
            // Nothing else may run while these are timed.
            search.largest_inputs(Vec::from_iter(largest).into_iter())?;
        }
        anyhow::Ok(search.finish())
    })?;
    ensure!(!vetted.runs.is_empty(), "nothing could be run: {}", vetted.gaps.join("; "));
    record::keep(problem, built, scope, &mut vetted)?;
    Ok(vetted)
}

fn usable_suite(problem: &Problem) -> Result<Suite> {
    let mut suite = Suite::of(problem)?.unwrap_or_default();
    ensure!(
        suite.kind != Kind::Interactive || suite.interactor.is_some(),
        "{}: an interactive task needs an `interactor`; `contest interactor {}` starts one",
        files::shown(&suite.path),
        problem.bin_name()
    );
    if suite.goal.is_some() {
        suite.cases.truncate(SCORED_CASES);
    }
    Ok(suite)
}

struct Search<'a> {
    problem: &'a Problem<'a>,
    scope: Scope,
    generators: &'a Generators,
    examiner: Examiner<'a>,
    vetted: Vetted,
}

impl Search<'_> {
    fn is_over(&self) -> bool {
        self.scope == Scope::Everything && self.vetted.finding.is_some()
    }

    fn stored_cases(&mut self, suite: &Suite) -> Result<()> {
        for case in &suite.cases {
            let candidate = Candidate::of_case(case)?;
            let examined = self.examiner.stored_case(case, &candidate.text)?;
            self.take(candidate, examined)?;
            if self.is_over() {
                break;
            }
        }
        Ok(())
    }

    fn small_inputs(&mut self) -> Result<()> {
        let mut spent = Duration::ZERO;
        let mut has_suspicion = false;
        for candidate in self.generators.small() {
            if self.is_over() || spent > TIME_FOR_SMALL_INPUTS {
                break;
            }
            let Some(candidate) = self.usable(candidate) else { continue };
            if has_suspicion && !candidate.unmet.is_empty() {
                continue;
            }
            let examined = self.examiner.generated(&candidate.name, &candidate.text)?;
            spent += examined.time_spent;
            has_suspicion |= examined.fault.is_some();
            self.take(candidate, examined)?;
        }
        Ok(())
    }

    fn largest_inputs(
        &mut self,
        mut largest: impl Iterator<Item = Result<Candidate>>,
    ) -> Result<()> {
        let mut has_suspicion = false;
        while !self.is_over() {
            let Some(candidate) = largest.next() else { break };
            let Some(candidate) = self.usable(candidate) else { continue };
            if has_suspicion && !candidate.unmet.is_empty() && self.scope == Scope::Everything {
                continue;
            }
            let examined = self.examiner.generated(&candidate.name, &candidate.text)?;
            has_suspicion |= examined.fault.is_some();
            self.take(candidate, examined)?;
        }
        Ok(())
    }

    /// A generator that fails leaves a gap, and says nothing of the solution.
    fn usable(&mut self, candidate: Result<Candidate>) -> Option<Candidate> {
        let gap = |error| format!("an input could not be made: {error:#}");
        candidate.map_err(|error| add_once(&mut self.vetted.gaps, gap(error))).ok()
    }

    /// Counts a run, and makes its fault the finding or a suspicion.
    fn take(&mut self, candidate: Candidate, examined: Examined) -> Result<()> {
        let Examined { timed, fault, .. } = examined;
        let (family, sizes) = (candidate.family, candidate.sizes.clone());
        self.vetted.runs.push(Run { family, sizes, outcome: timed });
        candidate.unmet.iter().for_each(|quote| add_once(&mut self.vetted.unmet, quote.clone()));

        let Some((fault, outcome)) = fault else { return Ok(()) };
        let is_known = |known: &Finding| known.fault.is_like(&fault);
        if candidate.unmet.is_empty() && self.vetted.finding.is_none() {
            self.vetted.finding = Some(self.shrunk(candidate, fault, outcome)?);
        } else if !candidate.unmet.is_empty() && !self.vetted.suspicions.iter().any(is_known) {
            let suspicion = self.shrunk(candidate, fault, outcome)?;
            self.vetted.suspicions.push(suspicion);
        }
        Ok(())
    }

    fn shrunk(&mut self, first: Candidate, fault: Fault, outcome: Outcome) -> Result<Finding> {
        let first_length = first.text.len();
        let finding = |Candidate { family, text, sizes, unmet, .. }, fault, outcome| Finding {
            input: text,
            file: None,
            fault,
            outcome,
            family,
            sizes,
            first_length,
            unmet,
        };
        // A smaller input would only come nearer to the limit, and each try takes long.
        let is_limit = is_past_a_limit(&outcome) || outcome.verdict == Verdict::OutputLimit;
        if self.scope == Scope::Largest || first.family == Family::Stored || is_limit {
            return Ok(finding(first, fault, outcome));
        }
        let _shrinking = progress::begin(format!("shrinking an input for {}", self.problem.name()));
        let deadline = Instant::now() + TIME_FOR_SHRINKING;
        let mut still_fails = |input: &str| self.examiner.fails_alike(input, &fault);
        let smaller = self.generators.shrink(&first, deadline, &mut still_fails)?;
        Ok(match self.examiner.generated(&smaller.name, &smaller.text)?.fault {
            Some((fault, outcome)) => finding(smaller, fault, outcome),
            None => finding(first, fault, outcome),
        })
    }

    fn finish(mut self) -> Vetted {
        self.vetted.tool = self.examiner.tool();
        self.vetted.gaps.append(&mut self.examiner.gaps);
        self.vetted
    }
}

fn add_once(list: &mut Vec<String>, text: String) {
    if !list.contains(&text) {
        list.push(text);
    }
}
