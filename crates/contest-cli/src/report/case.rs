//! One case: its line, and what there is to say about it.

use super::text::{COLUMNS_SHOWN, LINES_SHOWN, Part, clip, printable, section, visible};
use super::{BAD, GOOD, LABEL, UNSURE};
use contest_runner::compare::Difference;
use contest_runner::{Excerpt, Outcome, Remedy, Standing, Verdict};
use std::time::Duration;

/// An answer and an output of one line this short are shown as their difference alone.
const SHORT_LINE: usize = 60;

pub fn milliseconds(time: Duration) -> String {
    format!("{} ms", time.as_millis())
}

pub fn line(outcome: &Outcome) -> String {
    let style = match outcome.verdict {
        Verdict::Accepted => GOOD,
        Verdict::Ran => UNSURE,
        _ => BAD,
    };
    format!(
        "  {style}{:3}{style:#} {:>8} {:>10}  {}{}\n",
        outcome.verdict.label(),
        milliseconds(outcome.time),
        outcome.memory,
        score(outcome),
        printable(&outcome.name)
    )
}

/// The columns that a scored suite has before the case's name. A star marks a new best.
fn score(outcome: &Outcome) -> String {
    let score = outcome.score.map_or("-".into(), |score| score.to_string());
    match outcome.standing {
        Some(Standing { percent: share, is_new_best, .. }) => {
            let star = if is_new_best { '*' } else { ' ' };
            format!("{score:>12} {:>6}{star} ", percent(share))
        }
        None => String::new(),
    }
}

/// Only the best itself is shown as 100%.
pub fn percent(percent: f64) -> String {
    format!("{:.1}%", if percent < 100.0 { percent.min(99.9) } else { percent })
}

/// The case's line and all that was kept of it. With `is_whole`, what the solution printed is not
/// clipped any further.
pub fn explained(outcome: &Outcome, is_whole: bool) -> String {
    let mut details = outcome.details.clone();
    let mut text = line(outcome);
    for line in printable(details.note.as_deref().unwrap_or_default()).lines().take(LINES_SHOWN) {
        text += &format!("    {}\n", clip(line, 2 * COLUMNS_SHOWN));
    }
    if let Some(test) = details.test.take() {
        text += &format!("    {LABEL}test {} of {}{LABEL:#}", test.number, test.count);
        if test.passes_alone {
            text += ", which passes alone: an earlier test leaves something behind";
        }
        text.push('\n');
        if !is_whole {
            (details.input, details.expected) = (test.input, test.expected);
            (details.output, details.difference) = (test.output, test.difference);
        }
    }
    text += &section("input", &details.input, Part::Start, false);
    let is_short =
        |excerpt: &Excerpt| excerpt.text.lines().count() <= 1 && excerpt.text.len() < SHORT_LINE;
    let difference = if outcome.has_failed() { details.difference.as_ref() } else { None };
    if is_whole
        || difference.is_none()
        || !is_short(&details.expected)
        || !is_short(&details.output)
    {
        let title = if outcome.verdict == Verdict::Ran { "sample" } else { "expected" };
        text += &section(title, &details.expected, Part::Start, false);
        text += &section("output", &details.output, Part::Start, is_whole);
    }
    if details.difference.is_some() && !outcome.has_failed() && details.output.text.is_empty() {
        text += "    there was no output\n";
    }
    if let Some(found) = difference {
        text += &format!("    {LABEL}first difference, on line {}:{LABEL:#}\n", found.line);
        sides(found).lines().for_each(|side| text += &format!("      {side}\n"));
    }
    text += &section("dialogue", &details.dialogue, Part::End, is_whole);
    text += &section("stderr", &details.stderr, Part::End, is_whole);
    for Remedy { condition, command } in &outcome.remedies {
        text += &format!("    {LABEL}{condition}:{LABEL:#} {command}\n");
    }
    text
}

/// What was expected, above what came.
pub fn sides(difference: &Difference) -> String {
    let (expected, actual) = (difference.expected.as_deref(), difference.actual.as_deref());
    format!(
        "expected {GOOD}{}{GOOD:#}\ngot      {BAD}{}{BAD:#}",
        visible(expected, actual),
        visible(actual, expected)
    )
}
