//! Connects a solution to its interactor through a relay that records the dialogue.

use super::Excerpt;
use super::crash::Crash;
use super::job::{End, Excuse, Job, Part, START_UP, Usage};
use super::launcher::Launcher;
use super::outcome::{Failure, Run, Stated, Verdict, misbehaviour};
use super::relay::{Relay, Side};
use super::stage::Staged;
use super::system::{Flow, Pipe};
use super::tool::{Ruling, Tool};
use anyhow::{Context, Result};

const DEADLOCK_HINT: &str = "the solution was mostly waiting, so this looks like a deadlock: \
    flush after each query, and read line by line";

pub fn run(
    launcher: &mut Launcher,
    solution: &Job,
    interactor: &Tool,
    staged: &Staged,
) -> Result<Run> {
    if let Some(job) = interactor.job_around(solution, staged) {
        return run_inside(launcher, &job, interactor);
    }
    let pipe = |name, flow| Pipe::make(&launcher.file(name), flow).context("cannot make a pipe");
    let to_solution = pipe("to-solution.pipe", Flow::ToProgram)?;
    let from_solution = pipe("from-solution.pipe", Flow::FromProgram)?;
    let to_tool = pipe("to-tool.pipe", Flow::ToProgram)?;
    let from_tool = pipe("from-tool.pipe", Flow::FromProgram)?;
    let output = launcher.fresh_file("interactor.txt");
    let tool = interactor.job(launcher, staged, &output, solution.limits.time + START_UP)?;
    let excuse = Excuse(launcher.fresh_file("excuse"));
    let tool = Job {
        part: Part::Interactor(excuse.clone()),
        stdin: Some(to_tool.path.clone()),
        stdout: from_tool.path.clone(),
        ..tool
    };
    let solution = Job {
        part: Part::Solution(excuse.clone()),
        stdin: Some(to_solution.path.clone()),
        stdout: from_solution.path.clone(),
        ..solution.clone()
    };

    let mut partner = launcher.take_partner()?;
    let relay = Relay::new(&excuse);
    let (mut usage, tool_end) = std::thread::scope(|scope| -> Result<_> {
        scope.spawn(|| relay.copy(Side::Interactor, from_tool, to_solution, tool.limits.output));
        let is_flooded = scope
            .spawn(|| relay.copy(Side::Solution, from_solution, to_tool, solution.limits.output));
        let tool_usage = scope.spawn(|| partner.run(&tool));
        let mut usage = launcher.run(&solution)?;
        if is_flooded.join().expect("a relay does not panic")? {
            usage.end = End::TooMuchOutput;
        }
        Ok((usage, tool_usage.join().expect("a launcher does not panic")?.end))
    })?;
    launcher.keep_partner(partner);

    let dialogue = relay.dialogue();
    let unwaited = usage.time.saturating_sub(dialogue.start_up.unwrap_or_default());
    usage.time = unwaited.max(usage.cpu.min(usage.time));
    let ruling = interactor.ruling(&tool, tool_end);
    let has_solution_left = dialogue.first_to_leave == Some(Side::Solution);
    let is_tools_doing = match (&ruling, tool_end) {
        (Ok(Ruling::Accepted), _) => false,
        (Err(_), End::Exited(_)) => true,
        (_, End::TimedOut) if !excuse.is_settled() => true,
        // Whatever the solution did after the interactor left is a consequence.
        _ => dialogue.first_to_leave == Some(Side::Interactor),
    };
    let failure = match misbehaviour(&solution, usage) {
        Some(failure) if !is_tools_doing => Some(with_hint(failure, usage)),
        _ => match ruling? {
            Ruling::Accepted => None,
            Ruling::Rejected(note) => Some(Failure::new(Verdict::WrongAnswer, note)),
            // An interactor is apt to trip over a malformed query, or over the lack of one.
            Ruling::Crashed(Crash::Reading, note) if dialogue.has_solution_spoken => {
                Some(Failure::new(Verdict::WrongAnswer, note))
            }
            Ruling::Crashed(Crash::Reading | Crash::Other, note) if has_solution_left => {
                Some(Failure::new(Verdict::WrongAnswer, note))
            }
            Ruling::Crashed(_, note) => return Err(interactor.own_fault(&note)),
        },
    };
    let score = if failure.is_none() { interactor.score(&tool)? } else { None };
    Ok(Run { usage, failure, output, dialogue: dialogue.excerpt(), score })
}

/// Runs an interactor that starts the solution itself. The two share the limits and standard error,
/// so a panic there may be the solution's.
fn run_inside(launcher: &mut Launcher, job: &Job, interactor: &Tool) -> Result<Run> {
    let usage = launcher.run(job)?;
    let failure = match misbehaviour(job, usage) {
        Some(failure) if failure.verdict != Verdict::RuntimeError => {
            Some(with_hint(failure, usage))
        }
        _ => match interactor.ruling(job, usage.end)? {
            Ruling::Accepted => None,
            // A script's traceback is not the solution's, as a signal in the status may be.
            Ruling::Crashed(Crash::Broken, note) if usage.end == End::Exited(1) => {
                return Err(interactor.own_fault(&note));
            }
            Ruling::Rejected(note) | Ruling::Crashed(_, note) => {
                Some(Failure::new(Verdict::WrongAnswer, note))
            }
        },
    };
    let stated = if failure.is_none() { interactor.score(job)? } else { None };
    // Its message is shown as the solution's standard error already.
    let score = stated.map(|stated| Stated { message: String::new(), ..stated });
    Ok(Run { usage, failure, output: job.stdout.clone(), dialogue: Excerpt::default(), score })
}

fn with_hint(mut failure: Failure, usage: Usage) -> Failure {
    if failure.verdict == Verdict::TimeLimit && usage.cpu < usage.time / 2 {
        failure.note = failure.note.map(|note| format!("{note}; {DEADLOCK_HINT}"));
    }
    failure
}
