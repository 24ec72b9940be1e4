//! `scores --json`. docs/scores.md describes it.

use contest_engine::history::{Comparison, Estimate, Pair, RatedCase, RatedRun};
use serde_json::{Map, Value, json};

pub fn run(RatedRun { run, percent }: &RatedRun) -> Value {
    let pairs = run.params.iter().filter_map(|param| param.split_once('='));
    json!({
        "run": run.number,
        "time": run.time,
        "label": run.label,
        "params": Map::from_iter(pairs.map(|(name, value)| (name.into(), value.into()))),
        "percent": percent,
        "total": run.total,
        "passed": run.passed,
        "cases": run.cases,
    })
}

pub fn case(case: &RatedCase) -> Value {
    json!({ "name": case.name, "score": case.score, "percent": case.percent })
}

pub fn comparison(comparison: &Comparison) -> Value {
    let estimate = |Estimate { mean, interval }| json!({ "mean": mean, "interval": interval });
    let pair = |pair: &Pair| {
        let (first, second) = (pair.first.score, pair.second.score);
        json!({ "name": pair.second.name, "first": first, "second": second, "points": pair.points() })
    };
    json!({
        "first": comparison.first.run.number,
        "second": comparison.second.run.number,
        "wins": comparison.wins,
        "losses": comparison.losses,
        "ties": comparison.ties,
        "points": estimate(comparison.points),
        "score": comparison.score.map(estimate),
        "cases": Vec::from_iter(comparison.pairs.iter().map(pair)),
    })
}
