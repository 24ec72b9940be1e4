//! `test --json`: one line for each run. docs/commands.md describes it.

use super::Tested;
use crate::SolutionFailed;
use crate::run::{Outcome, Verdict};
use serde_json::{Value, json};

pub fn run(problems: &[Tested]) -> String {
    let problems: Vec<_> = problems.iter().map(problem).collect();
    json!({ "passed": problems.iter().all(|problem| problem["status"] == "passed"), "problems": problems }).to_string()
}

pub fn error(error: &anyhow::Error) -> String {
    json!({ "passed": false, "problems": [], "error": format!("{error:#}") }).to_string()
}

fn problem(tested: &Tested) -> Value {
    let status = match &tested.outcomes {
        Ok(outcomes) if outcomes.iter().all(|outcome| outcome.verdict == Verdict::Accepted) => {
            "passed"
        }
        Ok(_) => "failed",
        Err(error) if error.is::<SolutionFailed>() => "compile-error",
        Err(_) => "error",
    };
    json!({
        "name": tested.name,
        "status": status,
        "notes": tested.notes,
        "error": tested.outcomes.as_ref().err().map(|error| format!("{error:#}")),
        "cases": tested.outcomes.iter().flatten().map(case).collect::<Vec<_>>(),
    })
}

fn case(outcome: &Outcome) -> Value {
    json!({
        "name": outcome.name,
        "verdict": outcome.verdict,
        "time_ms": outcome.time.as_micros() as f64 / 1000.0,
        "memory_bytes": outcome.memory.0,
        "checked": outcome.checked,
        "failure": (outcome.verdict != Verdict::Accepted).then_some(&outcome.details),
    })
}
