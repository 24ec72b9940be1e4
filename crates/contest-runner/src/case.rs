//! The verdict on one case.

use super::check::{Check, Finding};
use super::job::{End, Job, Limits, Usage};
use super::launcher::Launcher;
use super::outcome::{Details, Failure, Outcome, Run, Stated, Verdict, misbehaviour};
use super::stage::{Staged, stage};
use super::tool::Tools;
use super::{Excerpt, Inherited, Param, Program, interactive, scores, system};
use anyhow::{Context, Result};
use contest_base::files;
use contest_base::units::Bytes;
use contest_workspace::judge::Judge;
use contest_workspace::suite::{Case, Rule, Score, Suite};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

const OUTPUT_LIMIT: Bytes = Bytes::mebi(64);

/// A built solution and the conditions that it runs under.
#[derive(Clone)]
pub struct Runner {
    program: Program,
    /// The suite's settings, without its cases.
    suite: Suite,
    tools: Tools,
    stack: Bytes,
    setup: Setup,
}

/// What a [`Runner`] may be given besides a program and a suite.
#[derive(Clone, Default)]
pub struct Setup {
    /// The problem's name, for advice that names a command.
    pub name: Option<String>,
    /// The programs of the checker and interactor that the suite names as Rust files.
    pub built_tools: BTreeMap<String, PathBuf>,
    /// Whether every case keeps what the solution printed, and more of it.
    pub is_verbose: bool,
    /// A folder to keep each case's output in.
    pub outputs: Option<PathBuf>,
    pub params: Vec<Param>,
    /// Whether a checker gets the output for the answer too, in a case that has none.
    pub answer_is_output: bool,
}

impl Runner {
    /// Programs, checkers and interactors run in `root`.
    pub fn new(program: Program, root: &Path, suite: &Suite, judge: &Judge, setup: Setup) -> Self {
        let suite = Suite { cases: Vec::new(), ..suite.clone() };
        let tools = Tools {
            root: root.to_owned(),
            built: setup.built_tools.clone(),
            is_scored: suite.goal.is_some(),
        };
        Self { program, stack: suite.stack(judge), suite, tools, setup }
    }

    /// The same conditions for another build of the solution.
    pub fn with_program(&self, program: Program) -> Self {
        Self { program, ..self.clone() }
    }

    /// The same, with or without a backtrace after a panic, whatever the user's own setting is.
    /// Printing one takes about 100 ms.
    pub fn with_backtrace(mut self, is_wanted: bool) -> Self {
        let value = if is_wanted { "1" } else { "0" };
        self.program.env.push(("RUST_BACKTRACE".into(), value.into()));
        self
    }

    /// The same, keeping each case's output in `folder`.
    pub fn with_outputs(&self, folder: &Path) -> Self {
        let setup = Setup { outputs: Some(folder.to_owned()), ..self.setup.clone() };
        Self { setup, ..self.clone() }
    }

    /// An error means that no verdict could be reached, as when a checker hangs.
    pub fn judge(&self, launcher: &mut Launcher, case: &Case) -> Result<Outcome> {
        self.try_judge(launcher, case).with_context(|| format!("case {}", case.name))
    }

    /// What the checker has against the case's own answer. `None` if nothing, or if there is no checker.
    pub fn objection_to_answer(
        &self,
        launcher: &mut Launcher,
        case: &Case,
    ) -> Result<Option<String>> {
        if !case.rule.is_checker() || self.suite.interactor.is_some() {
            return Ok(None);
        }
        let staged = &stage(launcher, case)?;
        let Some(answer) = &staged.expected else { return Ok(None) };
        let output = launcher.write("answer-to-check.txt", answer)?;
        Ok(match (Check { tools: &self.tools, case, staged }).output(launcher, &output)? {
            Finding::Wrong(failure) => Some(failure.note.unwrap_or_default()),
            _ => None,
        })
    }

    fn try_judge(&self, launcher: &mut Launcher, case: &Case) -> Result<Outcome> {
        let staged = stage(launcher, case)?;
        let solution = self.job(launcher, case, &staged)?;
        let mut run = match &self.suite.interactor {
            None => run_alone(launcher, &solution, &staged, self.suite.files.output())?,
            Some(command) => {
                interactive::run(launcher, &solution, &self.tools.interactor(command), &staged)?
            }
        };
        self.charge_queueing(&mut run, solution.limits.time);
        let finding = match run.failure.take() {
            Some(failure) => Finding::Wrong(failure),
            None => self.check(launcher, case, &staged, &run.output)?,
        };
        let (finding, score) = match self.suite.goal {
            Some(_) => with_score(finding, run.score.take(), &solution.stderr),
            None => (finding, None),
        };
        if !matches!(finding, Finding::Right(_)) {
            launcher.ensure_room()?;
        }
        let output_file = self.keep_output(case, &run.output)?;
        Ok(Outcome { score, output_file, ..self.describe(case, &staged, &solution, run, finding) })
    }

    fn check(
        &self,
        launcher: &mut Launcher,
        case: &Case,
        staged: &Staged,
        output: &Path,
    ) -> Result<Finding> {
        let check = Check { tools: &self.tools, case, staged };
        if !self.setup.answer_is_output || staged.expected.is_some() || !case.rule.is_checker() {
            return check.output(launcher, output);
        }
        let printed = String::from_utf8_lossy(&fs::read(output).unwrap_or_default()).into_owned();
        let staged = &Staged { input: staged.input.clone(), expected: Some(printed) };
        Check { staged, ..check }.output(launcher, output)
    }

    /// Waiting for a free core is free, as it would not happen on an idle machine. But a solution
    /// that works until the clock says stop takes as long there, so it is charged for all its time.
    fn charge_queueing(&self, run: &mut Run, limit: Duration) {
        let Usage { time, queueing, .. } = run.usage;
        let wall = time + queueing;
        let is_heuristic = self.suite.goal.is_some();
        let decides_verdict = time <= limit && wall > limit;
        if !(is_heuristic || decides_verdict && self.program.may_read_clock()) {
            return;
        }
        run.usage.time = wall;
        if decides_verdict && run.failure.is_none() {
            let note = format!(
                "the limit is {}; {} ms of the time went to waiting for a core on this busy machine\n\
                 the solution may watch the clock, so only an idle machine can tell whether it is late",
                humantime::format_duration(limit),
                queueing.as_millis()
            );
            run.failure = Some(Failure::new(Verdict::TimeLimit, note));
        }
    }

    fn keep_output(&self, case: &Case, output: &Path) -> Result<Option<PathBuf>> {
        let Some(folder) = &self.setup.outputs else { return Ok(None) };
        let kept = folder.join(case.output_name());
        // An earlier run's output must not be taken for this one's.
        fs::remove_file(&kept).ok();
        if !output.is_file() {
            return Ok(None);
        }
        fs::copy(output, &kept).with_context(|| format!("cannot write {}", files::shown(&kept)))?;
        Ok(Some(kept))
    }

    fn job(&self, launcher: &Launcher, case: &Case, staged: &Staged) -> Result<Job> {
        let limits = Limits {
            time: case.time_allowed(),
            memory: self.suite.memory().0,
            stack: system::main_stack(self.stack.0, self.program.command.is_none()),
            output: OUTPUT_LIMIT.0.max(2 * staged.answer_size()),
        };
        let mut job = launcher.job("solution", self.program.command(), &self.tools.root, limits);
        job.stdin = Some(staged.input.clone());
        job.inherited = Inherited::ForSolution;
        if self.program.command.is_some() {
            (job.folder, job.inherited) = (self.program.path.clone(), Inherited::All);
        }
        job.env.clone_from(&self.program.env);
        job.env.extend(self.setup.params.iter().map(Param::variable));
        if !self.suite.files.is_empty() {
            staged.move_to_own_folder(launcher, &mut job, &self.suite.files)?;
        }
        Ok(job)
    }

    /// Gathers what there is to show, before the next case replaces the files.
    fn describe(
        &self,
        case: &Case,
        staged: &Staged,
        solution: &Job,
        run: Run,
        finding: Finding,
    ) -> Outcome {
        let needs_answer = self.suite.needs_answers() && !case.rule.is_checker();
        let is_unchecked = needs_answer && case.rule == Rule::Unchecked;
        let lacks_answer = needs_answer && !is_unchecked && staged.expected.is_none();
        let is_checked = !lacks_answer && !is_unchecked;
        let mut verdict = if is_checked { Verdict::Accepted } else { Verdict::Ran };
        let (mut details, mut remedies) = (Details::default(), Vec::new());
        let is_explained = !matches!(finding, Finding::Right(_));
        match finding {
            Finding::Right(_) => {}
            Finding::Different(difference) => details.difference = Some(difference),
            Finding::Wrong(failure) => {
                verdict = failure.verdict;
                (details.note, details.difference) = (failure.note, failure.difference);
                // `contest match` would leave a case's own rule as it is.
                if case.rule == self.suite.rule
                    && let (Some(name), Some(hint)) = (&self.setup.name, failure.hint)
                {
                    remedies = hint.remedies(name);
                }
            }
        }
        if is_explained {
            details.input = Excerpt::head(&staged.input);
            details.expected = Excerpt::of(staged.expected.as_deref().unwrap_or_default());
        }
        if is_explained || self.setup.is_verbose || !is_checked && staged.expected.is_none() {
            details.output = Excerpt::output(&run.output, self.setup.is_verbose);
            details.stderr = Excerpt::stderr(&solution.stderr, self.setup.is_verbose);
            details.stderr.text = self.program.relocated(&details.stderr.text);
            details.dialogue = run.dialogue;
        }
        if let Some(difference) = &details.difference
            && !self.setup.is_verbose
        {
            let expected = staged.expected.as_deref().unwrap_or_default();
            details.expected = Excerpt::around(expected, difference.expected_offset);
            if let Ok(output) = fs::read_to_string(&run.output) {
                details.output = Excerpt::around(&output, difference.actual_offset);
            }
        }
        Outcome {
            name: case.name.clone(),
            verdict,
            time: run.usage.time,
            cpu: run.usage.cpu,
            memory: Bytes(run.usage.memory),
            killed: run.usage.end == End::TimedOut,
            lacks_answer,
            details,
            remedies,
            score: None,
            standing: None,
            output_file: None,
        }
    }
}

/// A scored case that is right so far stands or falls by its score. The checker's comes first.
fn with_score(
    mut finding: Finding,
    interactors: Option<Stated>,
    stderr: &Path,
) -> (Finding, Option<Score>) {
    let checkers = match &mut finding {
        Finding::Right(stated) => stated.take(),
        Finding::Different(_) => None,
        Finding::Wrong(_) => return (finding, None),
    };
    let stated = match checkers.or(interactors) {
        Some(stated) => Ok(Some(stated)),
        None => scores::stated(stderr)
            .map(|own| own.map(|score| Stated { score, message: String::new() })),
    };
    let note = match stated {
        Ok(Some(Stated { score, .. })) if !score.is_zero() => return (finding, Some(score)),
        // AtCoder's tools give an invalid output 0, and do not otherwise reject it.
        Ok(Some(Stated { message, .. })) => format!("the score is 0\n{message}"),
        Ok(None) => "there is no score: no line `Score = N` came from an interactor or from \
            the solution's standard error"
            .into(),
        Err(error) => error.to_string(),
    };
    (Finding::Wrong(Failure::new(Verdict::WrongAnswer, note.trim_end())), None)
}

/// Runs a solution that has no interactor. Its output is the file `named`, if it has such a name.
fn run_alone(
    launcher: &mut Launcher,
    solution: &Job,
    staged: &Staged,
    named: Option<&str>,
) -> Result<Run> {
    let mut usage = launcher.run(solution)?;
    let output = named.map_or_else(|| solution.stdout.clone(), |name| solution.folder.join(name));
    let size = files::size(&output);
    if size > solution.limits.output {
        usage.end = End::TooMuchOutput;
    }
    // Unbuffered output can be endless and still too slow to reach the limit in time.
    let is_endless = usage.end == End::TimedOut
        && staged.expected.is_some()
        && size > 32 * staged.answer_size() + (64 << 10);
    let failure = if is_endless {
        let note = "it was still writing, far more than the answer, when time ran out";
        Some(Failure::new(Verdict::OutputLimit, note))
    } else if let Some(failure) = misbehaviour(solution, usage) {
        Some(failure)
    } else if let Some(name) = named
        && !output.is_file()
    {
        Some(Failure::new(Verdict::WrongAnswer, format!("the solution did not write {name}")))
    } else {
        None
    };
    Ok(Run { usage, failure, output, dialogue: Excerpt::default(), score: None })
}
