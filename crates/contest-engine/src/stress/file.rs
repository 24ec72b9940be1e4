//! A problem's stress file, built into a program. `serve.rs` describes the exchange with it.

use super::tool::{self, Draw, Round, with_input};
use crate::submission::tools;
use anyhow::{Context, Result, ensure};
use contest_base::files;
use contest_runner::launcher::Launcher;
use contest_workspace::Problem;
use contest_workspace::suite::SIZE_LIMIT;
use std::path::{Path, PathBuf};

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
    end: Result<()>,
}

/// Where the problem's stress file is, or would be.
pub fn path(problem: &Problem) -> PathBuf {
    problem.package().folder().join(FOLDER).join(format!("{}.rs", problem.name()))
}

impl StressFile {
    pub fn build(problem: &Problem, path: &Path, launcher: &mut Launcher) -> Result<Self> {
        let main = format!("{CHOICES}\n{SERVE}\n#[path = {path:?}]\nmod stress;\n");
        let program = tools::build(problem, path, Some(&main))?.to_string_lossy().into();
        let file = Self { program, has_generate: false, has_brute: false };
        let Reply { fields, end } = file.ask(launcher, "parts", &[], "");
        end.with_context(|| format!("{} does not start", files::shown(path)))?;
        let has = |name: &str| fields.iter().any(|field| field == name);
        Ok(Self { has_generate: has("generate"), has_brute: has("brute"), ..file })
    }

    /// At least one round. With `is_answered`, `brute` runs in the same process, which saves time.
    pub fn rounds(
        &self,
        launcher: &mut Launcher,
        draw: Draw,
        is_answered: bool,
    ) -> Result<Vec<Round>> {
        let (task, fields_per_round) =
            if is_answered { ("generate-and-answer", 3) } else { ("generate", 2) };
        let Reply { fields, end } = match draw {
            Draw::Seeds { first, count } => self.ask(launcher, task, &[first, count], ""),
            Draw::Replay(choices) => {
                let choices: String = choices.iter().map(|choice| format!("{choice} ")).collect();
                self.ask(launcher, task, &[], &choices)
            }
        };
        let rounds = fields.chunks_exact(fields_per_round);
        let on_seed = match draw {
            Draw::Seeds { first, .. } => format!(" on seed {}", first + rounds.len() as u64),
            Draw::Replay(_) => String::new(),
        };
        end.map_err(|error| match rounds.remainder() {
            [_choices, input] => {
                with_input(error.context(format!("`brute` failed{on_seed}")), input)
            }
            _ => error.context(format!("`generate` failed{on_seed}")),
        })?;
        ensure!(rounds.len() > 0, "the stress file ended its process early{on_seed}");
        let round = |fields: &[String]| Round {
            choices: fields[0].split(' ').filter_map(|choice| choice.parse().ok()).collect(),
            input: fields[1].clone(),
            answer: fields.get(2).cloned(),
            unmet: Vec::new(),
        };
        Ok(rounds.map(round).collect())
    }

    pub fn answer(&self, launcher: &mut Launcher, input: &str) -> Result<String> {
        let answer = self.ask(launcher, "answer", &[], input).only();
        answer.context("`brute` failed").map_err(|error| with_input(error, input))
    }

    pub fn largest(&self, launcher: &mut Launcher, seed: u64) -> Result<String> {
        self.ask(launcher, "largest", &[seed], "").only().context("`generate` failed")
    }

    fn ask(&self, launcher: &mut Launcher, task: &str, numbers: &[u64], stdin: &str) -> Reply {
        let results = launcher.file("results.txt");
        std::fs::remove_file(&results).ok();
        let mut command = vec![self.program.clone(), results.to_string_lossy().into(), task.into()];
        command.extend(numbers.iter().map(u64::to_string));
        let end = tool::output(launcher, command, &[("RUST_BACKTRACE", "0".into())], stdin);

        let text = files::read_raw(&results, SIZE_LIMIT).unwrap_or_default();
        let mut rest = text.as_str();
        let fields = std::iter::from_fn(|| {
            let (length, tail) = rest.split_once('\n')?;
            let field;
            (field, rest) = tail.split_at_checked(length.parse().ok()?)?;
            Some(field.to_owned())
        });
        Reply { fields: fields.collect(), end: end.map(drop) }
    }
}

impl Reply {
    fn only(mut self) -> Result<String> {
        self.end?;
        self.fields.pop().context("the stress file ended its process early")
    }
}
