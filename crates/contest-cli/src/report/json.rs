//! `test --json`: one line for each run. docs/suites.md describes it.

use contest_base::Remark;
use contest_base::SolutionFailed;
use contest_engine::trial::grid::Ranked;
use contest_engine::trial::{Scores, Trial};
use contest_runner::{Outcome, Verdict};
use contest_workspace::suite::records::PastRun;
use serde::Serialize;
use serde_json::{Map, Value, json};
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Status {
    Passed,
    Skipped,
    Failed,
    CompileError,
    Error,
}

/// One problem of a run.
#[derive(Serialize)]
pub(crate) struct Problem {
    name: String,
    status: Status,
    error: Option<String>,
    notes: Vec<String>,
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    params: Map<String, Value>,
    cases: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Value>,
}

impl Problem {
    pub fn judged(name: &str, trial: &Trial, build_remarks: &[Remark]) -> Self {
        let status = if trial.failure().is_some() { Status::Failed } else { Status::Passed };
        let mut problem = Self {
            params: params(trial),
            cases: trial.cases.iter().map(case).collect(),
            score: trial.scores.as_deref().map(scores),
            ..Self::bare(name, status)
        };
        for remark in build_remarks.iter().chain(&trial.remarks) {
            match remark {
                Remark::Note(text) => problem.notes.push(text.clone()),
                Remark::Warning(text) => problem.warnings.push(text.clone()),
            }
        }
        problem
    }

    pub fn skipped(name: &str, reason: &str) -> Self {
        Self { notes: vec![reason.into()], ..Self::bare(name, Status::Skipped) }
    }

    pub fn broken(name: &str, error: &anyhow::Error) -> Self {
        let status =
            if error.is::<SolutionFailed>() { Status::CompileError } else { Status::Error };
        Self { error: Some(format!("{error:#}")), ..Self::bare(name, status) }
    }

    fn bare(name: &str, status: Status) -> Self {
        let (notes, warnings, params, cases) = Default::default();
        Self { name: name.into(), status, error: None, notes, warnings, params, cases, score: None }
    }
}

pub(crate) fn line(problems: &[Problem], ranking: &[Value]) -> String {
    let is_fine = |problem: &Problem| matches!(problem.status, Status::Passed | Status::Skipped);
    let mut line = json!({ "passed": problems.iter().all(is_fine), "problems": problems });
    if !ranking.is_empty() {
        line["ranking"] = ranking.into();
    }
    line.to_string()
}

pub fn ranked(Ranked { trial, percent }: &Ranked) -> Value {
    let scores = trial.scores.as_ref();
    json!({
        "params": params(trial),
        "run": scores.map(|scores| scores.run),
        "total": scores.map(|scores| scores.total),
        "percent": percent,
        "failed": trial.cases.iter().filter(|case| case.has_failed()).count(),
    })
}

fn params(trial: &Trial) -> Map<String, Value> {
    trial.params.iter().map(|param| (param.name.clone(), param.value.clone().into())).collect()
}

pub fn error(error: &anyhow::Error) -> String {
    json!({ "passed": false, "problems": [], "error": format!("{error:#}") }).to_string()
}

fn case(outcome: &Outcome) -> Value {
    let details = &outcome.details;
    let has_printed = [&details.output, &details.stderr].iter().any(|kept| !kept.text.is_empty());
    let is_shown = !outcome.has_failed() && (has_printed || details.difference.is_some());
    let details_if = |is_wanted| if is_wanted { Some(details) } else { None };
    let mut case = json!({
        "name": outcome.name,
        "verdict": outcome.verdict.label(),
        "time_ms": outcome.time.as_micros() as f64 / 1000.0,
        "memory_bytes": outcome.memory.0,
        "checked": outcome.verdict != Verdict::Ran && !outcome.lacks_answer,
        "failure": details_if(outcome.has_failed()),
        "shown": details_if(is_shown),
        "remedy": outcome.remedies.first().map(|remedy| &remedy.command),
    });
    if let Some(standing) = outcome.standing {
        case["score"] = json!(outcome.score);
        case["best"] = json!(standing.best);
        case["percent"] = json!(standing.percent);
        case["new_best"] = json!(standing.is_new_best);
        case["output_file"] = json!(outcome.output_file.as_deref().map(Path::to_string_lossy));
    }
    case
}

fn past_run(run: &PastRun) -> Value {
    json!({ "time": run.time, "total": run.total, "passed": run.passed, "cases": run.cases })
}

fn scores(scores: &Scores) -> Value {
    json!({
        "goal": scores.goal,
        "total": scores.total,
        "percent": scores.percent,
        "new_bests": scores.new_bests,
        "run": scores.run,
        "history": Vec::from_iter(scores.history.iter().map(past_run)),
        "best_outputs": scores.best_outputs.to_string_lossy(),
        "outputs": scores.outputs.to_string_lossy(),
    })
}
