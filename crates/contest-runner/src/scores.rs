//! Finds the score in what a program wrote.

use super::outcome::{Failure, Stated, Verdict};
use contest_workspace::suite::Score;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

/// The score of a case that is right in every other way: the one `by_tool`, or else the one in the
/// solution's `stderr`. AtCoder's tools give an invalid output 0 and do not otherwise reject it.
pub fn settle(by_tool: Option<Stated>, stderr: &Path) -> Result<Score, Failure> {
    let own = || stated(stderr).map(|score| Stated { score, message: String::new() });
    let note = match by_tool.or_else(own) {
        Some(Stated { score, .. }) if !score.is_zero() => return Ok(score),
        Some(Stated { message, .. }) => format!("the score is 0\n{message}"),
        None => "there is no score: no line `Score = N` came from a checker, an interactor or \
            the solution's standard error"
            .into(),
    };
    Err(Failure::new(Verdict::WrongAnswer, note.trim_end()))
}

/// The number in the file's last line of the form `Score = N`, as AtCoder's tools print it.
pub fn stated(path: &Path) -> Option<Score> {
    last(path, stated_in)
}

/// The number in testlib's `points N`.
pub fn points(path: &Path) -> Option<Score> {
    last(path, |line| number(line.strip_prefix("points ")?))
}

fn stated_in(line: &str) -> Option<Score> {
    // testlib starts the message of a checker that accepts with `ok`.
    let (name, rest) = line.strip_prefix("ok ").unwrap_or(line).split_once('=')?;
    name.trim().eq_ignore_ascii_case("score").then(|| number(rest))?
}

fn number(text: &str) -> Option<Score> {
    Score::parse(&text.split_whitespace().next()?.replace(',', ""))
}

fn last(path: &Path, read: impl Fn(&str) -> Option<Score>) -> Option<Score> {
    let lines = BufReader::new(File::open(path).ok()?).split(b'\n').map_while(Result::ok);
    lines.filter_map(|line| read(str::from_utf8(&line).ok()?)).last()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_line_that_states_the_score_counts() {
        for (line, score) in [
            ("Score = 42", Some(Score::Whole(42))),
            ("  score=1,234,567\r", Some(Score::Whole(1_234_567))),
            ("ok Score = 0.5 in 3 moves", Some(Score::Real(0.5))),
            ("best score = 7", None),
            ("Score = high", None),
            ("Score =", None),
        ] {
            assert_eq!(stated_in(line), score, "{line}");
        }
    }
}
