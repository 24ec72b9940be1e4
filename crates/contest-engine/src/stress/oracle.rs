//! Where inputs and their answers come from.

use super::file::StressFile;
use super::tool::{Call, Draw, Ended, Round};
use anyhow::{Context, Result};
use contest_runner::launcher::Launcher;
use contest_runner::{Program, command_line};
use std::time::Duration;

/// The highest `SIZE` that a generator command gets.
pub const FULL_SIZE: u32 = 100;

/// A generator that the user wrote.
pub enum OwnGenerator {
    File(StressFile),
    Command(String),
}

pub enum Brute {
    File(StressFile),
    Program(Program),
}

pub struct Oracle {
    /// Without one, inputs come from the constraints.
    pub generator: Option<OwnGenerator>,
    /// Those that were stored with the problem.
    pub constraints: Option<contest_statement::Generator>,
    /// `None` where the suite's rule needs no answer.
    pub brute: Option<Brute>,
    /// Which program that is, where the user has not named it.
    pub brute_note: Option<String>,
}

impl Oracle {
    /// The constraints, if the inputs come from them.
    pub fn generating_constraints(&self) -> Option<&contest_statement::Generator> {
        if self.generator.is_some() { None } else { self.constraints.as_ref() }
    }

    /// At least one round. Those of a stress file that has the slow solution too are answered.
    pub fn file_rounds(
        &self,
        launcher: &mut Launcher,
        file: &StressFile,
        draw: Draw,
    ) -> Result<Vec<Round>> {
        file.rounds(launcher, draw, matches!(self.brute, Some(Brute::File(_))))
    }

    /// Has the slow solution answer the round, unless it has. Returns how long that took.
    pub fn answer(
        &self,
        launcher: &mut Launcher,
        round: &mut Round,
        time_limit: Duration,
    ) -> Result<Duration> {
        let (Some(brute), None) = (&self.brute, &round.answer) else { return Ok(Duration::ZERO) };
        let input = &round.input;
        let (Ended { output, time }, what_happened) = match brute {
            Brute::File(file) => (file.answer(launcher, input, time_limit)?, "`brute` failed"),
            Brute::Program(program) => {
                let call = Call {
                    command: program.command(),
                    env: program.env.clone(),
                    stdin: input,
                    time_limit,
                };
                (call.run(launcher)?, "the slow solution failed")
            }
        };
        round.answer = Some(output.map_err(|mishap| mishap.of_brute(what_happened, input)));
        Ok(time)
    }
}

pub fn command_round(
    launcher: &mut Launcher,
    command: &str,
    seed: u64,
    size: u32,
) -> Result<Round> {
    let env = vec![("SEED".into(), seed.to_string()), ("SIZE".into(), size.to_string())];
    let call = Call { env, ..Call::new(command_line(command, &[&seed.to_string()]), "") };
    let printed = call.run(launcher).and_then(|ended| Ok(ended.output?));
    let input = printed.with_context(|| format!("the generator failed on seed {seed}"))?;
    Ok(Round { input, ..Round::default() })
}
