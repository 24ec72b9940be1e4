//! A problem's stress file, built into a program. `serve.rs` describes the exchange with it.

use super::tool::{Call, Draw, Ended, Mishap, Round, TIME_LIMIT};
use crate::submission::tools;
use anyhow::{Context, Result, ensure};
use contest_base::files;
use contest_runner::launcher::Launcher;
use contest_workspace::Problem;
use contest_workspace::suite::SIZE_LIMIT;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The code of `Gen` and `join`.
pub const CHOICES: &str = include_str!("harness.rs");
const SERVE: &str = include_str!("serve.rs");
/// Where a package keeps its stress files.
pub const FOLDER: &str = "stress";

#[derive(Clone)]
pub struct StressFile {
    program: String,
    pub has_generate: bool,
    pub has_brute: bool,
}

/// What one run of the program gave.
struct Reply {
    /// Those that it wrote, whether or not it then failed.
    fields: Vec<String>,
    end: Result<(), Mishap>,
    time: Duration,
}

/// Where the problem's stress file is, or would be.
pub fn path(problem: &Problem) -> PathBuf {
    problem.package().folder().join(FOLDER).join(format!("{}.rs", problem.bin_name()))
}

impl StressFile {
    pub fn build(problem: &Problem, path: &Path, launcher: &mut Launcher) -> Result<Self> {
        let main = format!("{CHOICES}\n{SERVE}\n#[path = {path:?}]\nmod stress;\n");
        let program = tools::build(problem, path, Some(&main))?.to_string_lossy().into();
        let file = Self { program, has_generate: false, has_brute: false };
        let Reply { fields, end, .. } = file.ask(launcher, &["parts"], "", TIME_LIMIT)?;
        end.with_context(|| format!("{} does not start", files::shown(path)))?;
        let has = |name: &str| fields.iter().any(|field| field == name);
        Ok(Self { has_generate: has("generate"), has_brute: has("brute"), ..file })
    }

    /// At least one round. With `is_answered`, `brute` runs in the same process, which saves time.
    /// If it fails, that round is the last.
    pub fn rounds(
        &self,
        launcher: &mut Launcher,
        draw: Draw,
        is_answered: bool,
    ) -> Result<Vec<Round>> {
        let (task, fields_per_round) =
            if is_answered { ("generate-and-answer", 3) } else { ("generate", 2) };
        let Reply { fields, end, .. } = match draw {
            Draw::Seeds { first, count } => {
                self.ask(launcher, &[task, &first.to_string(), &count.to_string()], "", TIME_LIMIT)?
            }
            Draw::Replay(choices) => {
                let choices: String = choices.iter().map(|choice| format!("{choice} ")).collect();
                self.ask(launcher, &[task], &choices, TIME_LIMIT)?
            }
        };
        let round = |fields: &[String]| Round {
            choices: fields[0].split(' ').filter_map(|choice| choice.parse().ok()).collect(),
            input: fields[1].clone(),
            answer: fields.get(2).cloned().map(Ok),
        };
        let whole = fields.chunks_exact(fields_per_round);
        let unfinished = whole.remainder();
        let mut rounds: Vec<_> = whole.map(round).collect();
        let on_seed = match draw {
            Draw::Seeds { first, .. } => format!(" on seed {}", first + rounds.len() as u64),
            Draw::Replay(_) => String::new(),
        };
        match (end, unfinished) {
            (Ok(()), _) => {}
            (Err(mishap), [_choices, input]) => {
                let mishap = mishap.of_brute(&format!("`brute` failed{on_seed}"), input);
                rounds.push(Round { answer: Some(Err(mishap)), ..round(unfinished) });
            }
            (Err(mishap), _) => return Err(mishap).context(format!("`generate` failed{on_seed}")),
        }
        ensure!(!rounds.is_empty(), "the stress file ended its process early{on_seed}");
        Ok(rounds)
    }

    pub fn answer(
        &self,
        launcher: &mut Launcher,
        input: &str,
        time_limit: Duration,
    ) -> Result<Ended> {
        self.ask(launcher, &["answer"], input, time_limit)?.only_field()
    }

    pub fn largest(&self, launcher: &mut Launcher, seed: u64) -> Result<String> {
        let reply = self.ask(launcher, &["largest", &seed.to_string()], "", TIME_LIMIT)?;
        reply.only_field()?.output.context("`generate` failed")
    }

    fn ask(
        &self,
        launcher: &mut Launcher,
        arguments: &[&str],
        stdin: &str,
        time_limit: Duration,
    ) -> Result<Reply> {
        let results = launcher.file("results.txt");
        std::fs::remove_file(&results).ok();
        let mut command = vec![self.program.clone(), results.to_string_lossy().into()];
        command.extend(arguments.iter().map(|argument| argument.to_string()));
        let env = vec![("RUST_BACKTRACE".into(), "0".into())];
        let Ended { output, time } = Call { command, env, stdin, time_limit }.run(launcher)?;

        let text = files::read_raw(&results, SIZE_LIMIT).unwrap_or_default();
        let mut rest = text.as_str();
        let fields = std::iter::from_fn(|| {
            let (length, tail) = rest.split_once('\n')?;
            let field;
            (field, rest) = tail.split_at_checked(length.parse().ok()?)?;
            Some(field.to_owned())
        });
        Ok(Reply { fields: fields.collect(), end: output.map(drop), time })
    }
}

impl Reply {
    fn only_field(mut self) -> Result<Ended> {
        let output = match self.end {
            Ok(()) => Ok(self.fields.pop().context("the stress file ended its process early")?),
            Err(mishap) => Err(mishap),
        };
        Ok(Ended { output, time: self.time })
    }
}
