//! The verdict on one case.

use super::compare::{self, Difference};
use super::launcher::{End, Job, Launcher, Limits, Usage};
use super::{Excerpt, interactive, shell};
use crate::files;
use crate::suite::{Case, Data, Match, SIZE_LIMIT, Suite};
use crate::units::Bytes;
use crate::workspace::judge::Judge;
use anyhow::{Context, Result, bail};
use serde::Serialize;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);
const DEFAULT_MEMORY_LIMIT: Bytes = Bytes::mebi(1024);
const OUTPUT_LIMIT: Bytes = Bytes::mebi(64);
/// How much longer than the solution a checker or an interactor may take.
const TOOL_GRACE: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
}

impl From<Verdict> for &str {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::RuntimeError => "RE",
            Verdict::OutputLimit => "OLE",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub name: String,
    pub verdict: Verdict,
    pub time: Duration,
    pub memory: Bytes,
    /// Whether it ran until it had to be killed for time.
    pub killed: bool,
    /// False where the case has no answer, so that it passes by not crashing.
    pub checked: bool,
    /// Empty for a pass.
    pub details: Details,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Details {
    pub note: Option<String>,
    pub difference: Option<Difference>,
    pub input: Excerpt,
    pub expected: Excerpt,
    pub output: Excerpt,
    pub stderr: Excerpt,
    pub dialogue: Excerpt,
}

/// A built solution and the conditions that it runs under.
pub struct Runner {
    program: String,
    root: PathBuf,
    memory: Bytes,
    stack: Bytes,
    interactor: Option<String>,
}

/// One case, laid out as files.
pub(super) struct Staged {
    pub input: PathBuf,
    pub expected: Option<String>,
}

impl Staged {
    /// A checker or an interactor. `command` is given the three paths in testlib's order.
    pub fn tool_job(
        &self,
        launcher: &Launcher,
        solution: &Job,
        output: &Path,
        command: impl Fn(&[&str]) -> Vec<String>,
    ) -> Result<Job> {
        let answer = launcher.write("answer.txt", self.expected.as_deref().unwrap_or_default())?;
        let paths = [&self.input, output, &answer].map(|path| path.to_string_lossy().into_owned());
        let limits = Limits::for_tool(solution.limits.time + TOOL_GRACE);
        let mut job = launcher.job(
            "tool",
            command(&paths.each_ref().map(String::as_str)),
            &solution.folder,
            limits,
        );
        job.env = ["INPUT", "ACTUAL_OUTPUT", "EXPECTED_OUTPUT"]
            .map(String::from)
            .into_iter()
            .zip(paths)
            .collect();
        job.env.truncate(2 + usize::from(self.expected.is_some()));
        Ok(job)
    }
}

impl Runner {
    pub fn new(program: &Path, root: &Path, suite: &Suite, judge: &Judge) -> Self {
        let memory = suite.memory_limit.unwrap_or(DEFAULT_MEMORY_LIMIT);
        Self {
            program: program.to_string_lossy().into(),
            root: root.to_owned(),
            memory,
            stack: judge.stack.unwrap_or(memory),
            interactor: suite.interactor.clone(),
        }
    }

    /// An error means that no verdict could be reached, as when a checker hangs.
    pub fn judge(&self, launcher: &mut Launcher, case: &Case) -> Result<Outcome> {
        self.try_judge(launcher, case).with_context(|| format!("case {}", case.name))
    }

    fn try_judge(&self, launcher: &mut Launcher, case: &Case) -> Result<Outcome> {
        let staged = stage(launcher, case)?;
        let has_tool = self.interactor.is_some() || case.matching.is_checker();
        let answer_size = staged.expected.as_ref().map_or(0, String::len) as u64;
        let output = OUTPUT_LIMIT.0.max(2 * answer_size);
        let limits = Limits {
            time: case.time_limit.unwrap_or(DEFAULT_TIME_LIMIT),
            memory: self.memory.0,
            stack: self.stack.0,
            output,
        };
        let mut job = launcher.job("solution", vec![self.program.clone()], &self.root, limits);
        job.stdin = Some(staged.input.clone());
        job.env.push(("RUST_BACKTRACE".into(), "0".into()));

        let mut details = Details::default();
        let (usage, failure) = match &self.interactor {
            Some(interactor) => {
                interactive::judge(launcher, &job, interactor, &staged, &mut details)?
            }
            None => {
                let usage = launcher.run(&job)?;
                match misbehaviour(&job, usage) {
                    None => (usage, check(launcher, &job, case, &staged, &mut details)?),
                    // Unbuffered output can be endless and still too slow to reach the limit in time.
                    Some(_)
                        if usage.end == End::TimedOut
                            && staged.expected.is_some()
                            && fs::metadata(&job.stdout)?.len() > 32 * answer_size + (64 << 10) =>
                    {
                        (
                            usage,
                            Some((
                                Verdict::OutputLimit,
                                "it was still writing, far more than the answer, when time ran out"
                                    .into(),
                            )),
                        )
                    }
                    failure => (usage, failure),
                }
            }
        };
        let mut verdict = Verdict::Accepted;
        if let Some(failure) = failure {
            verdict = failure.0;
            details.note = Some(failure.1).filter(|note| !note.is_empty());
            details.input = Excerpt::head(&staged.input);
            details.expected = Excerpt::of(staged.expected.as_deref().unwrap_or_default());
            details.stderr = Excerpt::tail(&job.stderr);
            if self.interactor.is_none() {
                details.output = Excerpt::head(&job.stdout);
            }
        }
        Ok(Outcome {
            name: case.name.clone(),
            verdict,
            time: usage.time,
            memory: Bytes(usage.memory),
            killed: usage.end == End::TimedOut,
            checked: has_tool || staged.expected.is_some(),
            details,
        })
    }
}

/// A verdict other than `AC`, with a remark that may be empty.
pub(super) type Failure = (Verdict, String);

/// What is wrong with the way that the solution ended, whatever it printed.
pub(super) fn misbehaviour(job: &Job, usage: Usage) -> Option<Failure> {
    let Limits { time, memory, stack, output } = job.limits;
    let said = |words| Excerpt::tail(&job.stderr).text.contains(words);
    let too_big = || (Verdict::MemoryLimit, format!("the limit is {}", Bytes(memory)));
    Some(match usage.end {
        End::OutOfMemory => too_big(),
        End::TooMuchOutput => {
            (Verdict::OutputLimit, format!("the limit for this case's output is {}", Bytes(output)))
        }
        end if end == End::TimedOut || usage.time > time => {
            (Verdict::TimeLimit, format!("the limit is {}", humantime::format_duration(time)))
        }
        End::Exited(0) => return None,
        End::Signalled(_) if said("memory allocation of") => too_big(),
        End::Signalled(_) if said("overflowed its stack") => {
            (Verdict::RuntimeError, format!("stack overflow; the main stack is {}", Bytes(stack)))
        }
        end => (Verdict::RuntimeError, format!("the solution {end}")),
    })
}

fn check(
    launcher: &mut Launcher,
    solution: &Job,
    case: &Case,
    staged: &Staged,
    details: &mut Details,
) -> Result<Option<Failure>> {
    let job = match (&case.matching, &staged.expected) {
        (Match::Checker(script), _) => {
            staged.tool_job(launcher, solution, &solution.stdout, |_| shell::bash(script))?
        }
        (Match::Testlib(command), _) => {
            staged.tool_job(launcher, solution, &solution.stdout, |paths| {
                shell::command_line(command, paths)
            })?
        }
        (_, None) => return Ok(None),
        (matching, Some(expected)) => {
            let bytes = fs::read(&solution.stdout)?;
            let Ok(actual) = str::from_utf8(&bytes) else {
                return Ok(Some((Verdict::WrongAnswer, "the output is not UTF-8".into())));
            };
            details.difference = compare::difference(matching, expected, actual);
            return Ok(details.difference.as_ref().map(|_| {
                let only_spacing = expected.split_whitespace().eq(actual.split_whitespace());
                (
                    Verdict::WrongAnswer,
                    if only_spacing { "only white space differs".into() } else { String::new() },
                )
            }));
        }
    };
    let end = launcher.run(&job)?.end;
    let message = Excerpt::head(&job.stdout).text + &Excerpt::tail(&job.stderr).text;
    tool_verdict("checker", end, matches!(case.matching, Match::Testlib(_)), message.trim())
}

/// Exit status 126 and 127 are the shell's for a command that it could not run, and 3 is testlib's
/// for a fault of the jury.
pub(super) fn tool_verdict(
    tool: &str,
    end: End,
    is_testlib: bool,
    message: &str,
) -> Result<Option<Failure>> {
    let message = if message.is_empty() { String::new() } else { format!(": {message}") };
    match end {
        End::Exited(0) => Ok(None),
        End::Exited(status) if !(matches!(status, 126 | 127) || is_testlib && status == 3) => {
            Ok(Some((Verdict::WrongAnswer, format!("the {tool} {end}{message}"))))
        }
        _ => bail!("the {tool} {end}{message}"),
    }
}

fn stage(launcher: &Launcher, case: &Case) -> Result<Staged> {
    let input =
        launcher.write("input.txt", if let Data::Text(text) = &case.input { text } else { "" })?;
    if let Data::File(path) = &case.input {
        copy_clean(path, &input).with_context(|| format!("cannot copy {}", files::shown(path)))?;
    }
    let expected = match &case.expected {
        None => None,
        Some(Data::Text(text)) => Some(text.to_string()),
        Some(Data::File(path)) => Some(files::read_text(path, SIZE_LIMIT)?),
    };
    Ok(Staged { input, expected })
}

/// What [`files::clean`] does, without holding the whole input in memory.
fn copy_clean(from: &Path, to: &Path) -> std::io::Result<()> {
    let mut reader = BufReader::with_capacity(1 << 16, File::open(from)?);
    let mut writer = BufWriter::with_capacity(1 << 16, File::create(to)?);
    if reader.fill_buf()?.starts_with("\u{feff}".as_bytes()) {
        reader.consume(3);
    }
    let mut chunk = Vec::new();
    loop {
        chunk.clear();
        if std::io::Read::take(&mut reader, 1 << 16).read_until(b'\r', &mut chunk)? == 0 {
            return writer.flush();
        }
        if chunk.ends_with(b"\r") && reader.fill_buf()?.starts_with(b"\n") {
            chunk.pop();
        }
        writer.write_all(&chunk)?;
    }
}
