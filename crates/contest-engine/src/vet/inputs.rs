//! The inputs to vet a solution on: from the statement's constraints, and from the stress file.

use crate::stress::shrink::{self, Probe};
use crate::stress::{self, Size};
use anyhow::Result;
use contest_base::files;
use contest_statement::{Generator, Input, Tape, facts_path};
use contest_workspace::Problem;
use contest_workspace::suite::{Case, Data, SIZE_LIMIT};
use std::sync::mpsc::SyncSender;
use std::time::Instant;

/// How many small inputs the constraints are asked for.
const SMALL_INPUTS: u64 = 150;
/// That of `contest gen --largest`, so that it gives the same input.
const LARGEST_SEED: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Stored,
    /// The smallest inputs, and those of a few values at their edges.
    Small,
    Largest,
}

/// An input that is yet to be tried.
#[derive(Clone)]
pub struct Candidate {
    pub name: String,
    pub family: Family,
    pub text: String,
    pub sizes: String,
    /// The constraints that it may break.
    pub unmet: Vec<String>,
    /// Those that made it, if they were recorded.
    choices: Vec<u64>,
}

impl Candidate {
    pub fn of_case(case: &Case) -> Result<Self> {
        let text = match &case.input {
            Data::Text(text) => text.to_string(),
            Data::File(path) => files::read_text(path, SIZE_LIMIT)?,
        };
        Ok(Self::new(
            &case.name,
            Family::Stored,
            Input { text, unmet: Vec::new(), sizes: Default::default() },
        ))
    }

    fn new(name: &str, family: Family, Input { text, unmet, .. }: Input) -> Self {
        Self { name: name.into(), family, text, sizes: String::new(), unmet, choices: Vec::new() }
    }
}

pub struct Generators {
    statement: Option<Generator>,
    /// The largest input of the stress file.
    own_largest: Option<String>,
}

impl Generators {
    /// What is missing is added to `gaps`.
    pub fn load(problem: &Problem, gaps: &mut Vec<String>) -> Result<Self> {
        let suite = problem.suite_path()?;
        let statement = Generator::load(&suite)?;
        let own_largest = stress::generate(problem, LARGEST_SEED, Size::Largest)?;
        let generators = Self { statement, own_largest };
        if generators.is_empty() {
            gaps.push(format!(
                "no inputs could be generated, as there are no constraints in {} and no stress file \
                 that generates; `contest new URL --from PAGE` stores a task's, and \
                 `contest stress {}` starts the file",
                files::shown(&facts_path(&suite)),
                problem.name()
            ));
        }
        Ok(generators)
    }

    pub fn is_empty(&self) -> bool {
        self.statement.is_none() && self.own_largest.is_none()
    }

    /// The smallest first.
    pub fn small(&self) -> impl Iterator<Item = Result<Candidate>> {
        self.statement.iter().flat_map(|generator| {
            let smallest = from_tape(generator, "smallest", Tape::replaying(&[]));
            let seeded = |seed| from_tape(generator, &format!("seed {seed}"), Tape::seeded(seed));
            smallest.into_iter().chain((1..SMALL_INPUTS).filter_map(seeded)).map(Ok)
        })
    }

    /// Makes an input of each shape, without repeats, until nobody receives them any more.
    pub fn send_largest(&self, sender: &SyncSender<Result<Candidate>>) {
        if let Some(generator) = &self.statement {
            let mut digests = Vec::new();
            let mut fewest_unmet = usize::MAX;
            for shape in generator.shapes() {
                let input = generator.largest(shape, LARGEST_SEED);
                if let Ok(Input { text, unmet, .. }) = &input {
                    // A shape that the rules do not allow is of no use beside one that they do.
                    if unmet.len() > fewest_unmet || digests.contains(&files::digest(text)) {
                        continue;
                    }
                    fewest_unmet = unmet.len();
                    digests.push(files::digest(text));
                }
                let candidate = input.map(|it| Candidate::new(shape.name(), Family::Largest, it));
                if sender.send(candidate).is_err() {
                    return;
                }
            }
        }
        if let Some(text) = self.own_largest.clone() {
            let input = Input { text, unmet: Vec::new(), sizes: Default::default() };
            sender.send(Ok(Candidate::new("the stress file's", Family::Largest, input))).ok();
        }
    }

    /// Offers ever simpler inputs to `adopt`, which says whether one still fails.
    pub fn shrink(
        &self,
        first: &Candidate,
        deadline: Instant,
        adopt: &mut dyn FnMut(&Candidate) -> Result<bool>,
    ) -> Result<()> {
        let Some(generator) = &self.statement else { return Ok(()) };
        let mut best = first.choices.clone();
        shrink::shrink(best.clone(), deadline, |choices| {
            let Some(smaller) = from_tape(generator, &first.name, Tape::replaying(choices)) else {
                return Ok(Probe { choices: choices.to_vec(), fails: false });
            };
            let fails = shrink::is_simpler(&smaller.choices, &best) && adopt(&smaller)?;
            if fails {
                best.clone_from(&smaller.choices);
            }
            Ok(Probe { choices: smaller.choices, fails })
        })?;
        Ok(())
    }
}

/// `None` if the choices make no valid input.
fn from_tape(generator: &Generator, name: &str, mut tape: Tape) -> Option<Candidate> {
    let input = generator.small(&mut tape).ok()?;
    Some(Candidate { choices: tape.made, ..Candidate::new(name, Family::Small, input) })
}
