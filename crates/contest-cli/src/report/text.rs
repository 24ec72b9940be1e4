//! Other programs' text, made fit for a terminal.

use super::LABEL;
use contest_base::units::Bytes;
use contest_runner::{Excerpt, PANIC};

pub const LINES_SHOWN: usize = 12;
pub const COLUMNS_SHOWN: usize = 120;

/// Which lines of an excerpt are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Start,
    End,
}

/// An excerpt under its title, or nothing if it is empty. Unless `is_whole`, only a few short lines
/// of it are shown, but always a panic's place and its backtrace.
pub fn section(title: &str, excerpt: &Excerpt, part: Part, is_whole: bool) -> String {
    let text = printable(excerpt.text.trim_start_matches(|c| part == Part::End && c == '\n'));
    let lines: Vec<_> = text.lines().collect();
    let backtrace = lines.iter().position(|&line| line == "stack backtrace:");
    let is_place = |index: usize| part == Part::End && lines[index].contains(PANIC);
    let in_backtrace = |index| part == Part::End && backtrace.is_some_and(|start| index >= start);
    let usual = match part {
        Part::Start => 0..LINES_SHOWN,
        Part::End => lines.len().saturating_sub(LINES_SHOWN)..lines.len(),
    };

    let (mut body, mut has_gaps, mut in_gap) = (String::new(), false, false);
    for (index, line) in lines.iter().enumerate() {
        let is_message = index > 0 && is_place(index - 1);
        let is_unclipped = is_whole || is_place(index) || in_backtrace(index);
        if !(is_unclipped || is_message || usual.contains(&index)) {
            (has_gaps, in_gap) = (true, true);
            continue;
        }
        if std::mem::take(&mut in_gap) && !body.is_empty() {
            body += "      ...\n";
        }
        body += &format!(
            "      {}\n",
            clip(line, if is_unclipped { line.len() } else { COLUMNS_SHOWN })
        );
    }
    if body.is_empty() {
        return body;
    }
    let size = Bytes(excerpt.text.len() as u64 + excerpt.omitted);
    let remark = match (part, excerpt.first_line) {
        _ if !has_gaps && excerpt.omitted == 0 => String::new(),
        (_, Some(line)) => format!(" (clipped: from line {line}, around the difference)"),
        (Part::Start, None) => format!(" (clipped: the start of {size})"),
        (Part::End, None) => format!(" (clipped: the end of {size})"),
    };
    format!("    {LABEL}{title}{remark}:{LABEL:#}\n{body}")
}

pub fn clip(line: &str, columns: usize) -> String {
    line.char_indices()
        .nth(columns)
        .map_or_else(|| line.into(), |(end, _)| format!("{}...", &line[..end]))
}

/// Keeps a program's or a web page's text from steering the terminal.
pub fn printable(text: &str) -> String {
    text.chars()
        .flat_map(|c| {
            if c.is_control() && !"\n\t".contains(c) {
                c.escape_default().collect()
            } else {
                vec![c]
            }
        })
        .collect()
}

/// One side of a difference. Where the eye could miss what differs, it is quoted and escaped:
/// `"1\u{a0}2"` beside `1 2`.
pub fn visible(side: Option<&str>, other: Option<&str>) -> String {
    let Some(text) = side else { return "(nothing more)".into() };
    let is_hidden = |c: char| !"'\"\\".contains(c) && c.escape_debug().len() > 1;
    if !text.is_ascii() && other.is_some_and(|other| looks_like(text, other)) {
        format!("\"{}\"", text.escape_default())
    } else if text.is_empty() || text.trim() != text || text.contains(is_hidden) {
        format!("{text:?}")
    } else {
        text.into()
    }
}

/// Whether `other` is ASCII and `text` may be taken for it: the same, but for other scripts' letters.
fn looks_like(text: &str, other: &str) -> bool {
    let without_others = || text.chars().filter(char::is_ascii).eq(other.chars());
    let in_their_places = || {
        text.chars().count() == other.len()
            && text.chars().zip(other.chars()).all(|(own, its)| own == its || !own.is_ascii())
    };
    other.is_ascii() && (without_others() || in_their_places())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_invisible_difference_is_spelled_out() {
        for (text, other, shown) in [
            ("1 2", "1 3", "1 2"),
            ("[\"a\"]", "[]", "[\"a\"]"),
            ("はい", "いいえ", "はい"),
            ("1 ", "1", r#""1 ""#),
            ("1\t2", "1 2", r#""1\t2""#),
            ("1\u{a0}2", "1 2", r#""1\u{a0}2""#),
            ("は\u{200b}い", "はい", r#""は\u{200b}い""#),
            ("\u{feff}1", "1", r#""\u{feff}1""#),
            ("1\u{3164}2", "12", r#""1\u{3164}2""#),
            ("N\u{43e}", "No", r#""N\u{43e}""#),
        ] {
            assert_eq!(visible(Some(text), Some(other)), shown);
        }
    }

    #[test]
    fn a_panics_place_outlasts_a_long_message() {
        let place = format!("{}thread 'main' panicked at a.rs:3:5:", "x".repeat(200));
        let text = format!("noise\n{place}\nwhy\n{}", "more\n".repeat(50));
        let shown = section("stderr", &Excerpt::of(&text), Part::End, false);
        assert!(shown.contains("a.rs:3:5:\n      why\n      ...\n"), "{shown}");
        assert!(!shown.contains("noise") && shown.lines().count() < 20, "{shown}");
    }
}
