//! What `contest scores` shows: the runs of a scored suite, one run's cases, and two runs compared.

pub mod html;
pub mod json;

use super::case::percent;
use super::text::printable;
use super::{BAD, GOOD, LABEL, UNSURE};
use contest_base::units::count;
use contest_engine::history::{Comparison, Estimate, RatedCase, RatedRun};
use contest_workspace::suite::Score;
use contest_workspace::suite::records::PastRun;

/// How many of the cases that moved are listed.
const MOVES_LISTED: usize = 10;

pub fn runs(runs: &[RatedRun]) -> String {
    let head = format!(
        "{:>5}  {:16} {:>7} {:>14} {:>9}",
        "run", "time (UTC)", "of best", "total", "passed"
    );
    let mut text = format!("{LABEL}{head}{LABEL:#}\n");
    for RatedRun { run, percent } in runs {
        let line = format!(
            "{:>5}  {:16.16} {:>7} {:>14} {:>9}  {}",
            run.number,
            printable(&run.time).replace('T', " "),
            rating(*percent),
            run.total,
            format!("{}/{}", run.passed, run.cases),
            printable(&settings(run)),
        );
        text += line.trim_end();
        text.push('\n');
    }
    text
}

pub fn cases(cases: &[RatedCase]) -> String {
    let line = |case: &RatedCase| {
        format!(
            "{:>31} {:>14}  {}\n",
            percent(case.percent),
            score(case.score),
            printable(case.name)
        )
    };
    cases.iter().map(line).collect()
}

pub fn comparison(comparison: &Comparison) -> String {
    let Comparison { points, pairs, .. } = comparison;
    let mut text = String::new();
    for line in findings(comparison) {
        text += &format!("{}\n", printable(&line));
    }
    let style = match (points.is_clear(), points.mean > 0.0) {
        (false, _) => UNSURE,
        (true, true) => GOOD,
        (true, false) => BAD,
    };
    text += &format!("{style}{}{style:#}\n", conclusion(comparison));
    let mut moved = pairs.iter().filter(|pair| pair.first.score != pair.second.score).peekable();
    if moved.peek().is_some() {
        text += &format!("{LABEL}moved most:{LABEL:#}\n");
    }
    for pair in moved.take(MOVES_LISTED) {
        let [old, new] = [pair.first.score, pair.second.score].map(score);
        text += &format!(
            "  {:>+8.2} {old:>12} -> {new:<12} {}\n",
            pair.points(),
            printable(pair.second.name)
        );
    }
    text
}

/// The figures of a comparison, as plain sentences.
fn findings(comparison: &Comparison) -> Vec<String> {
    let Comparison { first, second, pairs, wins, losses, ties, points, score } = comparison;
    let losses = if *losses == 1 { "1 loss".into() } else { format!("{losses} losses") };
    let mut lines = vec![
        format!("{} against {}", title(second.run), title(first.run)),
        format!(
            "{}, {losses} and {} in {}",
            count(*wins, "win"),
            count(*ties, "tie"),
            count(pairs.len(), "case")
        ),
        format!("mean difference, in points of the best: {}", estimate(points)),
    ];
    lines.extend(score.map(|score| format!("mean difference, in score: {}", estimate(&score))));
    lines
}

fn conclusion(Comparison { second, points, .. }: &Comparison) -> String {
    if !points.is_clear() {
        return "these cases do not tell the runs apart".into();
    }
    format!("run {} is {}", second.run.number, if points.mean > 0.0 { "better" } else { "worse" })
}

fn estimate(Estimate { mean, interval }: &Estimate) -> String {
    match interval {
        Some([low, high]) => {
            format!("{mean:+.2} (95% confidence interval {low:+.2} to {high:+.2})")
        }
        None => format!("{mean:+.2} (one case gives no interval)"),
    }
}

/// Such as `run 7 (hot T0=2000)`.
fn title(run: &PastRun) -> String {
    match &*settings(run) {
        "" => format!("run {}", run.number),
        settings => format!("run {} ({settings})", run.number),
    }
}

/// The label and the parameters.
fn settings(run: &PastRun) -> String {
    Vec::from_iter(run.label.iter().chain(&run.params).map(String::as_str)).join(" ")
}

/// Runs often differ by less than a case does, so this has one more digit.
pub fn rating(percent: Option<f64>) -> String {
    match percent {
        Some(percent) if percent < 100.0 => format!("{:.2}%", percent.min(99.99)),
        Some(_) => "100.00%".into(),
        None => "-".into(),
    }
}

fn score(score: Option<Score>) -> String {
    score.map_or("failed".into(), |score| score.to_string())
}
