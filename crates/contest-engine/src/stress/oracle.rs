//! Where inputs and their answers come from.

use super::file::StressFile;
use super::tool::{self, Draw, Round};
use anyhow::{Context, Result, bail};
use contest_runner::command_line;
use contest_runner::launcher::Launcher;
use contest_statement::Tape;

/// The `SIZE` that a generator command gets while searching.
pub const FULL_SIZE: u32 = 100;
/// How often a seed may draw choices that make no valid input of a statement's.
const ATTEMPTS: usize = 50;

pub enum Generator {
    File(StressFile),
    Command(String),
    /// From the constraints that were stored with the problem.
    Statement(Box<contest_statement::Generator>),
}

pub enum Brute {
    File(StressFile),
    Command(String),
}

pub struct Oracle {
    pub generator: Generator,
    /// `None` where the suite's rule needs no answer.
    pub brute: Option<Brute>,
}

impl Oracle {
    /// At least one round, with its answer. Only a command heeds `size`.
    pub fn rounds(&self, launcher: &mut Launcher, draw: Draw, size: u32) -> Result<Vec<Round>> {
        let mut rounds = match (&self.generator, draw) {
            (Generator::File(file), _) => {
                file.rounds(launcher, draw, matches!(self.brute, Some(Brute::File(_))))?
            }
            (Generator::Statement(generator), Draw::Seeds { first, .. }) => {
                vec![seeded(generator, first)?]
            }
            (Generator::Statement(generator), Draw::Replay(choices)) => {
                vec![from_tape(generator, Tape::replaying(choices))?]
            }
            (Generator::Command(command), Draw::Seeds { first: seed, .. }) => {
                let env = [("SEED", seed.to_string()), ("SIZE", size.to_string())];
                let command = command_line(command, &[&seed.to_string()]);
                let input = tool::output(launcher, command, &env, "")
                    .with_context(|| format!("the generator failed on seed {seed}"))?;
                vec![Round { input, ..Round::default() }]
            }
            (Generator::Command(_), Draw::Replay(_)) => {
                bail!("a command's choices cannot be replayed")
            }
        };
        for (offset, round) in (0..).zip(&mut rounds).filter(|(_, round)| round.answer.is_none()) {
            round.answer = self.answer(launcher, &round.input).with_context(|| match draw {
                Draw::Seeds { first, .. } => format!("seed {}", first + offset),
                Draw::Replay(_) => "a smaller input".into(),
            })?;
        }
        Ok(rounds)
    }

    fn answer(&self, launcher: &mut Launcher, input: &str) -> Result<Option<String>> {
        let answer = self.brute.as_ref().map(|brute| match brute {
            Brute::File(file) => file.answer(launcher, input),
            Brute::Command(command) => {
                tool::output(launcher, command_line(command, &[]), &[], input)
                    .context("the slow solution failed")
                    .map_err(|error| tool::with_input(error, input))
            }
        });
        answer.transpose()
    }
}

fn from_tape(generator: &contest_statement::Generator, mut tape: Tape) -> Result<Round> {
    let input = generator.small(&mut tape)?;
    Ok(Round { choices: tape.made, input: input.text, answer: None, unmet: input.unmet })
}

fn seeded(generator: &contest_statement::Generator, seed: u64) -> Result<Round> {
    let mut retries = fastrand::Rng::with_seed(seed);
    let mut round = from_tape(generator, Tape::seeded(seed));
    for _ in 1..ATTEMPTS {
        round = round.or_else(|_| from_tape(generator, Tape::seeded(retries.u64(..))));
    }
    round.with_context(|| {
        format!(
            "the constraints gave no small input on seed {seed}; write a `generate` of your own"
        )
    })
}
