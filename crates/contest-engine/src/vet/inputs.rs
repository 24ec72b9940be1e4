//! The inputs to vet a solution on: from the statement's constraints, and from the stress file.

use crate::stress::file::{self, StressFile};
use crate::stress::shrink::{self, Probe};
use crate::stress::size_without_format;
use crate::stress::tool::{Draw, Round};
use anyhow::Result;
use contest_base::files;
use contest_runner::launcher::Launcher;
use contest_statement::{Generator, Input, Validity, facts_path};
use contest_workspace::Problem;
use contest_workspace::suite::{Case, Suite};
use std::sync::mpsc::Sender;
use std::time::Instant;

/// How many edge inputs the constraints are asked for, and how many inputs the stress file.
const EDGE_INPUTS: u64 = 100;
const STRESS_FILE_INPUTS: u64 = 50;
/// That of `contest gen --largest`, so that it gives the same input.
const LARGEST_SEED: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Stored,
    /// The smallest inputs, edge inputs, and those of the stress file.
    Small,
    Largest,
}

/// An input that is yet to be tried.
#[derive(Clone)]
pub struct Candidate {
    pub name: String,
    pub family: Family,
    pub text: String,
    /// Such as `N = 200000`. Only the largest inputs have them.
    pub sizes: String,
    /// The constraints that it may break.
    pub unmet: Vec<String>,
    /// Those with which the stress file made it, if they are known.
    choices: Vec<u64>,
}

impl Candidate {
    pub fn of_case(case: &Case) -> Result<Self> {
        Ok(Self::new(&case.name, Family::Stored, case.input.text()?, Vec::new()))
    }

    fn new(name: &str, family: Family, text: String, unmet: Vec<String>) -> Self {
        Self { name: name.into(), family, text, sizes: String::new(), unmet, choices: Vec::new() }
    }

    fn small(name: &str, input: Input) -> Self {
        Self::new(name, Family::Small, input.text, input.unmet)
    }
}

#[derive(Default)]
pub struct Generators {
    statement: Option<Generator>,
    stress_file: Option<StressFile>,
    /// Whether the stress file has a `todo!`, so that its `generate` may be the skeleton's guess.
    is_unfinished: bool,
}

impl Generators {
    /// What is missing or does not work is added to `gaps`.
    pub fn load(problem: &Problem, suite: &Suite, gaps: &mut Vec<String>) -> Result<Self> {
        let (suite_path, stress_path) = (problem.suite_path()?, file::path(problem));
        let mut generators = Self::default();
        match Generator::load(&suite_path) {
            Ok(Some(_)) if suite.goal.is_some() => {
                gaps.push("a scored task's inputs do not come from its constraints".into());
            }
            Ok(statement) => generators.statement = statement,
            Err(error) => gaps.push(format!("{error:#}")),
        }
        if stress_path.exists() {
            let text = files::read_text(&stress_path, files::CONFIG_LIMIT)?;
            generators.is_unfinished = text.contains("todo!(");
            // One that has only a `brute` is spared the compiler.
            if text.lines().any(|line| !line.starts_with("//") && line.contains("generate")) {
                match StressFile::build(problem, &stress_path, &mut Launcher::start()?) {
                    Ok(file) => {
                        generators.stress_file = Some(file).filter(|file| file.has_generate)
                    }
                    Err(error) => gaps.push(format!("{error:#}")),
                }
            }
        }
        if generators.is_empty() && gaps.is_empty() {
            gaps.push(format!(
                "no inputs could be generated, as there are no constraints in {} and no stress file \
                 that generates; `contest new URL --from PAGE` stores a task's, and \
                 `contest stress {}` starts the file",
                files::shown(&facts_path(&suite_path)),
                problem.bin_name()
            ));
        }
        Ok(generators)
    }

    pub fn is_empty(&self) -> bool {
        self.statement.is_none() && self.stress_file.is_none()
    }

    /// The smallest first. Edge inputs are made as they are asked for.
    pub fn small(&self) -> impl Iterator<Item = Result<Candidate>> {
        let smallest = self.statement.iter().flat_map(Generator::smallest);
        let smallest = smallest.map(|input| Ok(Candidate::small("smallest", input)));
        let own: Vec<_> = match self.small_of_stress_file() {
            Ok(candidates) => candidates.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        };
        let edges = self.statement.iter().flat_map(|generator| {
            let inputs = (1..=EDGE_INPUTS).filter_map(|seed| generator.edge(seed).ok());
            // Most seeds obey the rules, so one that does not is simply left out.
            inputs.filter(|input| input.unmet == generator.unmet())
        });
        smallest.chain(own).chain(edges.map(|input| Ok(Candidate::small("edge", input))))
    }

    fn small_of_stress_file(&self) -> Result<Vec<Candidate>> {
        let Some(file) = &self.stress_file else { return Ok(Vec::new()) };
        let draw = Draw::Seeds { first: 1, count: STRESS_FILE_INPUTS };
        let rounds = file.rounds(&mut Launcher::start()?, draw, false)?;
        Ok(rounds.into_iter().map(|round| self.of_round(round)).collect())
    }

    fn of_round(&self, round: Round) -> Candidate {
        Candidate { choices: round.choices, ..self.of_stress_file(Family::Small, round.input) }
    }

    /// The user's own generator is trusted, unless a stored rule says otherwise.
    fn of_stress_file(&self, family: Family, text: String) -> Candidate {
        let unmet = match self.statement.as_ref().map(|generator| generator.check(&text)) {
            Some(Validity::Breaks(rules)) => rules,
            Some(Validity::Misfit) => {
                vec!["the stress file's input does not fit the format".into()]
            }
            None if self.is_unfinished => vec!["the stress file is not filled in yet".into()],
            _ => Vec::new(),
        };
        Candidate::new("the stress file's", family, text, unmet)
    }

    /// Makes an input of each shape, without repeats, until nobody receives them any more.
    pub fn send_largest(&self, sender: &Sender<Result<Candidate>>) {
        if let Some(generator) = &self.statement {
            let mut digests = Vec::new();
            let mut fewest_unmet = usize::MAX;
            for shape in generator.shapes() {
                let input = generator.largest(shape, LARGEST_SEED);
                if let Ok(Input { text, unmet, .. }) = &input {
                    let digest = files::digest(text);
                    // A shape that the rules do not allow is of no use beside one that they do.
                    if unmet.len() > fewest_unmet || digests.contains(&digest) {
                        continue;
                    }
                    fewest_unmet = unmet.len();
                    digests.push(digest);
                }
                let candidate = input.map(|Input { text, unmet, sizes }| Candidate {
                    sizes: sizes.to_string(),
                    ..Candidate::new(shape.name(), Family::Largest, text, unmet)
                });
                if sender.send(candidate).is_err() {
                    return;
                }
            }
        }
        if let Some(file) = &self.stress_file {
            sender.send(self.largest_of(file)).ok();
        }
    }

    fn largest_of(&self, file: &StressFile) -> Result<Candidate> {
        let text = file.largest(&mut Launcher::start()?, LARGEST_SEED)?;
        let sizes = match self.statement.as_ref().and_then(|generator| generator.sizes(&text)) {
            Some(sizes) => sizes.to_string(),
            None => size_without_format(&text),
        };
        Ok(Candidate { sizes, ..self.of_stress_file(Family::Largest, text) })
    }

    /// The simplest input found that `still_fails`, and that is as surely valid as `first`.
    pub fn shrink(
        &self,
        first: &Candidate,
        deadline: Instant,
        still_fails: &mut dyn FnMut(&str) -> bool,
    ) -> Result<Candidate> {
        let mut best = first.clone();
        if let (Some(file), [_, ..]) = (&self.stress_file, &first.choices[..]) {
            let launcher = &mut Launcher::start()?;
            shrink::shrink(first.choices.clone(), deadline, |choices| {
                let rounds = file.rounds(launcher, Draw::Replay(choices), false);
                let Some(round) = rounds.unwrap_or_default().pop() else {
                    return Ok(Probe { choices: choices.to_vec(), fails: false });
                };
                let smaller = self.of_round(round);
                let choices = smaller.choices.clone();
                let fails = shrink::is_simpler(&choices, &best.choices)
                    && smaller.unmet.len() <= first.unmet.len()
                    && still_fails(&smaller.text);
                if fails {
                    best = smaller;
                }
                Ok(Probe { choices, fails })
            })?;
        } else if let Some(generator) = &self.statement
            && generator.unmet().len() <= first.unmet.len()
        {
            best.text =
                generator.shrink(&first.text, deadline, &mut |text| Ok(still_fails(text)))?;
        }
        if best.text != first.text {
            best.sizes.clear();
        }
        Ok(best)
    }
}
