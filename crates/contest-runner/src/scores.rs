//! Finds the score in what a program wrote.

use anyhow::{Result, anyhow};
use contest_workspace::suite::Score;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

/// The number in the file's last line of the form `Score = N`, as AtCoder's tools print it.
pub fn stated(path: &Path) -> Result<Option<Score>> {
    last_word(path, stated_in).as_deref().map(number).transpose()
}

/// The number in testlib's `points N` or `partially correct (N)`.
pub fn points(path: &Path) -> Result<Option<Score>> {
    last_word(path, points_in).as_deref().map(number).transpose()
}

/// A last line that is nothing but a number, as the oldest visualisers print it.
pub fn bare(path: &Path) -> Option<Score> {
    number(&last_word(path, |line| if line.is_empty() { None } else { Some(line) })?).ok()
}

fn stated_in(line: &str) -> Option<&str> {
    // testlib starts the message of a checker that accepts with `ok`.
    let (name, rest) = line.strip_prefix("ok ").unwrap_or(line).split_once('=')?;
    if !name.trim().eq_ignore_ascii_case("score") {
        return None;
    }
    Some(rest.split_whitespace().next().unwrap_or_default())
}

fn points_in(line: &str) -> Option<&str> {
    match line.strip_prefix("partially correct (") {
        Some(rest) => rest.split(')').next(),
        None => line.strip_prefix("points ")?.split_whitespace().next(),
    }
}

/// Commas may only group thousands, since `1,5` is one and a half in much of the world.
fn number(word: &str) -> Result<Score> {
    let bare = word.trim_end_matches([',', ';']);
    let (whole, fraction) = bare.split_once('.').unwrap_or((bare, ""));
    let groups = Vec::from_iter(whole.trim_start_matches(['-', '+']).split(','));
    let is_grouped = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3)
        && !fraction.contains(',');
    let digits = if is_grouped { bare.replace(',', "") } else { bare.into() };
    Score::parse(&digits).ok_or_else(|| anyhow!("`{word}` is not a score such as 1500 or 1.5"))
}

/// What `pick` takes from the last line in which it finds anything. It sees no colour codes.
fn last_word(path: &Path, pick: fn(&str) -> Option<&str>) -> Option<String> {
    let lines = BufReader::new(File::open(path).ok()?).split(b'\n').map_while(Result::ok);
    let picked =
        |line: Vec<u8>| pick(plain(&String::from_utf8_lossy(&line)).trim()).map(String::from);
    lines.filter_map(picked).last()
}

/// The text without its colour codes.
pub fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_line_that_states_a_score_counts() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let read = |text: &str| {
            std::fs::write(&file, text).unwrap();
            stated(file.path())
        };
        for (text, score) in [
            ("Score = 1\nScore = 42\nbye", Some(Score::Whole(42))),
            ("  score=1,234,567\r", Some(Score::Whole(1_234_567))),
            ("Score = 12, in 3 moves", Some(Score::Whole(12))),
            ("ok Score = 0.5 in 3 moves", Some(Score::Real(0.5))),
            ("\x1b[1mScore\x1b[0m = \x1b[32m7\x1b[0m", Some(Score::Whole(7))),
            ("best score = 7", None),
        ] {
            assert_eq!(read(text).unwrap(), score, "{text}");
        }
        for word in ["NaN", "inf", "-inf", "1,5", "0,125", "1234,567", "1.234,5", "high", ""] {
            assert!(read(&format!("Score = 3\nScore = {word}")).is_err(), "{word}");
        }
    }
}
