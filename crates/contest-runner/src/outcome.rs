//! What came of one case.

use super::Excerpt;
use super::compare::Difference;
use super::job::{End, Job, Limits, Usage};
use contest_base::units::Bytes;
use contest_workspace::suite::{Order, Rule, Score};
use serde::Serialize;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    /// It ended well, but nothing could tell whether its output is right.
    Ran,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
}

impl Verdict {
    pub fn label(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::Ran => "RAN",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RE",
            Self::OutputLimit => "OLE",
        }
    }
}

/// All that is known of one case after it has run.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub name: String,
    pub verdict: Verdict,
    pub time: Duration,
    pub cpu: Duration,
    pub memory: Bytes,
    /// Whether it ran until it had to be killed for time.
    pub killed: bool,
    /// Whether its rule compares the output with an answer, and the case has none.
    pub lacks_answer: bool,
    /// Empty for a pass, unless its output is to be shown.
    pub details: Details,
    /// What to do if a wrong answer is in fact right.
    pub remedies: Vec<Remedy>,
    /// In a scored suite, every case that passes has one.
    pub score: Option<Score>,
    pub standing: Option<Standing>,
    /// Where the output has been kept.
    pub output_file: Option<PathBuf>,
}

impl Outcome {
    pub fn has_failed(&self) -> bool {
        !matches!(self.verdict, Verdict::Accepted | Verdict::Ran)
    }

    /// Whether it was killed having used next to no processor time.
    pub fn sat_waiting(&self) -> bool {
        self.killed && self.cpu < self.time / 50
    }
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub test: Option<FailedTest>,
}

/// The first test that failed, in a case of several. Its texts and its line are its own.
#[derive(Clone, Debug, Serialize)]
pub struct FailedTest {
    /// From 1.
    pub number: usize,
    pub count: usize,
    /// Whether it is right without the tests before it, which must then leave something behind.
    pub passes_alone: bool,
    pub difference: Option<Difference>,
    pub input: Excerpt,
    pub expected: Excerpt,
    pub output: Excerpt,
}

/// A scored case beside the best for its input.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    /// So far, this run included.
    pub best: Option<Score>,
    pub percent: f64,
    pub is_new_best: bool,
}

/// A command that would let an output pass, if the statement is as `condition` says.
#[derive(Clone, Debug)]
pub struct Remedy {
    pub condition: &'static str,
    pub command: String,
}

/// How a wrong output is like the answer.
#[derive(Debug, PartialEq)]
pub(super) enum Hint {
    /// It is right under this rule.
    Rule(Rule),
    /// It has the answer's lines, or the items of its list, in another order.
    Reordered,
    /// It has the answer's words in other places. No rule can tell whether that is a valid answer.
    Rearranged,
}

impl Hint {
    /// `name` is the problem's.
    pub fn remedies(&self, name: &str) -> Vec<Remedy> {
        let rule = |condition, rule: &Rule| Remedy {
            condition,
            command: format!("contest match {name} {rule}"),
        };
        let checker = Remedy {
            condition: "if several answers are right",
            command: format!("contest checker {name}"),
        };
        let unchecked = rule("or, to judge them by eye", &Rule::Unchecked);
        match self {
            Self::Rule(other) => vec![rule("if the statement allows this output", other)],
            Self::Reordered => {
                vec![
                    checker,
                    unchecked,
                    rule("only if every order is right", &Rule::Values(Order::Outer)),
                ]
            }
            Self::Rearranged => vec![checker, unchecked],
        }
    }
}

/// A verdict other than `AC`, and why.
pub(super) struct Failure {
    pub verdict: Verdict,
    pub note: Option<String>,
    pub difference: Option<Difference>,
    pub hint: Option<Hint>,
}

impl Failure {
    pub fn new(verdict: Verdict, note: impl Into<String>) -> Self {
        Self { verdict, note: Some(note.into()), difference: None, hint: None }
    }
}

/// A score, and what else the program that gave it had to say.
pub(super) struct Stated {
    pub score: Score,
    pub message: String,
}

/// How the solution's run went, before anyone has looked at its output.
pub(super) struct Run {
    pub usage: Usage,
    pub failure: Option<Failure>,
    /// The file to judge. An interactor need not have made it.
    pub output: PathBuf,
    pub dialogue: Excerpt,
    /// The interactor's.
    pub score: Option<Stated>,
}

/// What is wrong with the way that the solution ended, whatever it printed.
pub(super) fn misbehaviour(job: &Job, usage: Usage) -> Option<Failure> {
    let Limits { time, memory, stack, output } = job.limits;
    let said = |words| Excerpt::tail(&job.stderr).text.contains(words);
    let too_big = || Failure::new(Verdict::MemoryLimit, format!("the limit is {}", Bytes(memory)));
    Some(match usage.end {
        End::OutOfMemory => too_big(),
        End::TooMuchOutput => Failure::new(
            Verdict::OutputLimit,
            format!("the limit for this case's output is {}", Bytes(output)),
        ),
        end if end == End::TimedOut || usage.time > time => Failure::new(
            Verdict::TimeLimit,
            format!("the limit is {}", humantime::format_duration(time)),
        ),
        End::Exited(0) => return None,
        end if end.is_crash() && said("memory allocation of") => too_big(),
        end if end.is_stack_overflow() || end.is_crash() && said("overflowed its stack") => {
            let size = stack.map(|size| format!("; the main stack is {}", Bytes(size)));
            Failure::new(
                Verdict::RuntimeError,
                format!("stack overflow{}", size.unwrap_or_default()),
            )
        }
        end => Failure::new(Verdict::RuntimeError, format!("the solution {end}")),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Inherited;
    use crate::job::Part;

    /// Wine cannot show a stack overflow, so the statuses of Windows are tried here.
    #[test]
    fn a_fault_on_windows_is_explained() {
        let folder = tempfile::tempdir().unwrap();
        let note = |status: u32, stderr: &str, stack: Option<u64>| {
            let job = Job {
                command: Vec::new(),
                folder: PathBuf::new(),
                inherited: Inherited::All,
                env: Vec::new(),
                stdin: None,
                stdout: PathBuf::new(),
                stderr: folder.path().join("stderr"),
                limits: Limits { stack, ..Limits::for_tool(Duration::MAX) },
                part: Part::Alone,
            };
            std::fs::write(&job.stderr, stderr).unwrap();
            let (end, time) = (End::of_windows_status(status), Duration::ZERO);
            let usage = Usage { end, time, queueing: time, cpu: time, memory: 0 };
            let failure = misbehaviour(&job, usage).unwrap();
            format!("{}: {}", failure.verdict.label(), failure.note.unwrap())
        };
        assert_eq!(
            note(0xC00000FD, "", Some(8 << 20)),
            "RE: stack overflow; the main stack is 8 MiB"
        );
        assert_eq!(note(0xC00000FD, "", None), "RE: stack overflow");
        assert!(note(0xC0000409, "memory allocation of 9 bytes failed", None).starts_with("MLE"));
        assert_eq!(note(0xC0000094, "", None), "RE: the solution crashed with status 0xC0000094");
        assert_eq!(note(u32::MAX, "", None), "RE: the solution ended with exit status -1");
    }
}
