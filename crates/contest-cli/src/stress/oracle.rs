//! Where inputs and their answers come from: a stress file, or the user's own commands.

use crate::files;
use crate::run::launcher::{End, Job, Launcher, Limits};
use crate::run::toolchain::{Compiler, extern_flags};
use crate::run::{Excerpt, command_line};
use crate::suite::SIZE_LIMIT;
use crate::workspace::cargo::Build;
use crate::workspace::{Problem, features};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::time::Duration;

const TIME_LIMIT: Duration = Duration::from_secs(10);
/// The `SIZE` that a generator command gets while searching.
pub const FULL_SIZE: u32 = 100;

#[derive(Clone)]
pub enum Program {
    /// The built stress file.
    Harness(String),
    Command(String),
}

pub struct Oracle {
    pub generator: Program,
    /// `None` where a checker or an interactor judges without an answer.
    pub brute: Option<Program>,
    /// Where commands run.
    pub folder: PathBuf,
}

#[derive(Clone, Default)]
pub struct Round {
    pub choices: Vec<u64>,
    pub input: String,
    pub answer: Option<String>,
}

impl Oracle {
    /// The rounds of at least one and at most `count` seeds, from `first` on.
    pub fn rounds(
        &self,
        launcher: &mut Launcher,
        first: u64,
        count: u64,
        size: u32,
    ) -> Result<Vec<Round>> {
        let rounds = match &self.generator {
            Program::Harness(harness) => self.generate(launcher, harness, "", &[first, count])?,
            Program::Command(command) => {
                let mut job =
                    self.job(launcher, command_line(command, &[&first.to_string()]), "")?;
                job.env =
                    vec![("SEED".into(), first.to_string()), ("SIZE".into(), size.to_string())];
                let input = output(launcher, &job)
                    .with_context(|| format!("the generator failed on seed {first}"))?;
                vec![Round { input, ..Round::default() }]
            }
        };
        (first..)
            .zip(rounds)
            .map(|(seed, round)| {
                self.answer(launcher, round).with_context(|| format!("seed {seed}"))
            })
            .collect()
    }

    pub fn replay(&self, launcher: &mut Launcher, choices: &[u64]) -> Result<Round> {
        let Program::Harness(harness) = &self.generator else {
            bail!("a command's choices cannot be replayed")
        };
        let choices: String = choices.iter().map(|choice| format!("{choice} ")).collect();
        let round = self.generate(launcher, harness, &choices, &[])?.remove(0);
        self.answer(launcher, round)
    }

    fn generate(
        &self,
        launcher: &mut Launcher,
        harness: &str,
        choices: &str,
        seeds: &[u64],
    ) -> Result<Vec<Round>> {
        let steps = if matches!(self.brute, Some(Program::Harness(_))) { "gb" } else { "g" };
        self.serve(launcher, harness, steps, choices, seeds)
    }

    fn answer(&self, launcher: &mut Launcher, mut round: Round) -> Result<Round> {
        match self.brute.as_ref().filter(|_| round.answer.is_none()) {
            None => {}
            Some(Program::Harness(harness)) => {
                round.answer =
                    self.serve(launcher, harness, "b", &round.input, &[])?.remove(0).answer
            }
            Some(Program::Command(command)) => {
                let job = self.job(launcher, command_line(command, &[]), &round.input)?;
                let failed = || {
                    format!(
                        "the slow solution failed on this input:\n{}",
                        Excerpt::of(&round.input).text
                    )
                };
                round.answer = Some(output(launcher, &job).with_context(failed)?);
            }
        }
        Ok(round)
    }

    /// Runs the harness; `harness.rs` describes the exchange. The result has at least one round.
    fn serve(
        &self,
        launcher: &mut Launcher,
        harness: &str,
        steps: &str,
        stdin: &str,
        seeds: &[u64],
    ) -> Result<Vec<Round>> {
        let file = launcher.file("rounds.txt");
        std::fs::remove_file(&file).ok();
        let mut command = vec![harness.into(), file.to_string_lossy().into(), steps.into()];
        command.extend(seeds.iter().map(u64::to_string));
        let mut job = self.job(launcher, command, stdin)?;
        job.env.push(("RUST_BACKTRACE".into(), "0".into()));
        let ended = output(launcher, &job);
        let text = files::read_raw(&file, SIZE_LIMIT).unwrap_or_default();
        let mut rest = &*text;
        let fields = std::iter::from_fn(|| {
            let (length, tail) = rest.split_once('\n')?;
            let field;
            (field, rest) = tail.split_at_checked(length.parse().ok()?)?;
            Some(field)
        });
        let fields: Vec<_> = fields.collect();
        let seed = seeds
            .first()
            .map(|first| format!(" on seed {}", first + fields.len() as u64 / 3))
            .unwrap_or_default();
        ended.with_context(|| match fields.len() % 3 {
            2 => format!(
                "`brute` failed{seed}, on this input:\n{}",
                Excerpt::of(fields[fields.len() - 1]).text
            ),
            _ => format!("`generate` failed{seed}"),
        })?;
        ensure!(fields.len() >= 3, "the stress file ended its process early{seed}");
        let round = |fields: &[&str]| Round {
            choices: fields[0].split(' ').filter_map(|choice| choice.parse().ok()).collect(),
            input: fields[1].into(),
            answer: steps.contains('b').then(|| fields[2].into()),
        };
        Ok(fields.chunks_exact(3).map(round).collect())
    }

    fn job(&self, launcher: &Launcher, command: Vec<String>, stdin: &str) -> Result<Job> {
        let mut job = launcher.job("oracle", command, &self.folder, Limits::for_tool(TIME_LIMIT));
        if !stdin.is_empty() {
            job.stdin = Some(launcher.write("oracle.in", stdin)?);
        }
        Ok(job)
    }
}

fn output(launcher: &mut Launcher, job: &Job) -> Result<String> {
    let end = launcher.run(job)?.end;
    ensure!(end == End::Exited(0), "it {end}\n{}", Excerpt::tail(&job.stderr).text.trim());
    files::read_text(&job.stdout, SIZE_LIMIT)
}

/// Compiles a stress file against the crates that `build` made for its problem.
pub fn build_harness(problem: &Problem, file: &Path, build: &Build) -> Result<PathBuf> {
    let metadata = &problem.workspace.metadata;
    let mut active = features::activate(metadata, problem.package_index, problem.target);
    let mut dependencies = active.remove(&problem.package_index).unwrap_or_default().dependencies;
    dependencies.extend(
        problem.package().library().map(|library| (library.crate_name(), problem.package_index)),
    );
    let library = |(name, index): (String, usize)| {
        Some((name, build.library(&metadata.packages[index].id)?.to_owned()))
    };
    let libraries: Vec<_> = dependencies.into_iter().filter_map(library).collect();

    let folder = problem.scratch("stress");
    let _lock = files::lock(&folder.join("lock"))?;
    let [source, stamp, program] =
        ["main.rs".into(), "built.json".into(), format!("harness{}", std::env::consts::EXE_SUFFIX)]
            .map(|name: String| folder.join(name));
    let main = format!(
        "{}\n#[path = {file:?}]\nmod stress;\n\nfn main() {{\n    serve(stress::generate, stress::brute);\n}}\n",
        include_str!("harness.rs")
    );
    // The compiler lists what it read, which covers any modules that the stress file has of its own.
    let key = || {
        let listed = std::fs::read_to_string(program.with_extension("d")).unwrap_or_default();
        let read = listed
            .lines()
            .filter_map(|line| line.strip_suffix(':'))
            .map(|path| std::fs::read(folder.join(path.replace("\\ ", " "))).ok());
        let ages = libraries
            .iter()
            .map(|(_, path)| path.metadata().and_then(|about| about.modified()).ok());
        files::digest((&main, read.collect::<Vec<_>>(), ages.collect::<Vec<_>>()))
    };
    if program.exists() && files::recall::<String>(&stamp) == Some(key()) {
        return Ok(program);
    }
    std::fs::remove_file(&stamp).ok();
    std::fs::write(&source, &main)?;
    let mut arguments = [
        "-O",
        "-Coverflow-checks=on",
        "-Cdebug-assertions=on",
        "--crate-name=harness",
        "--emit=link,dep-info",
    ]
    .map(String::from)
    .to_vec();
    arguments.extend(extern_flags(&libraries));
    let diagnostics =
        Compiler::local()?.compile(&source, problem.target.edition().max(2018), &arguments)?;
    let errors: String = diagnostics
        .iter()
        .filter(|found| found.is_error())
        .filter_map(|found| found.rendered.as_deref())
        .collect();
    ensure!(errors.is_empty(), "{} does not compile:\n{}", files::shown(file), errors.trim_end());
    files::remember(&stamp, &key());
    Ok(program)
}
