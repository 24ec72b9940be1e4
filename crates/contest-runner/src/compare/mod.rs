//! Finds the first place where an output differs from the answer.

mod digest;
mod values;

use contest_workspace::suite::trimmed_lines;
use contest_workspace::suite::{Order, Rule};
use serde::Serialize;

/// Characters shown around a difference.
const WINDOW: usize = 60;

/// A side is `None` where it has already ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    /// In the output, from 1.
    pub line: usize,
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// The first byte that differs, in the whole of each text.
    #[serde(skip)]
    pub expected_offset: usize,
    #[serde(skip)]
    pub actual_offset: usize,
}

/// The first lines or words that are not the same. They are slices of the whole texts.
struct Mismatch<'a> {
    /// The index of the output's line.
    line: usize,
    expected: Option<&'a str>,
    actual: Option<&'a str>,
}

/// Each rule means what it does to cargo-compete. Checkers are not this function's business.
pub fn difference(rule: &Rule, expected: &str, actual: &str) -> Option<Difference> {
    mismatch(rule, expected, actual).map(|found| found.described(expected, actual))
}

fn mismatch<'a>(rule: &Rule, expected: &'a str, actual: &'a str) -> Option<Mismatch<'a>> {
    let by_line = |trim, same: &dyn Fn(&str, &str) -> bool| {
        if trim {
            first(trimmed_lines(expected).enumerate(), trimmed_lines(actual).enumerate(), same)
        } else {
            first(expected.lines().enumerate(), actual.lines().enumerate(), same)
        }
    };
    match *rule {
        Rule::Exact => first(
            expected.split_inclusive('\n').enumerate(),
            actual.split_inclusive('\n').enumerate(),
            &str::eq,
        ),
        Rule::Words => first(words(expected), words(actual), &str::eq),
        Rule::Float { relative, absolute, trim } => {
            let close = |a: &str, b: &str| a == b || are_close(a, b, relative, absolute);
            let found = by_line(trim, &|a, b| first(words(a), words(b), &close).is_none())?;
            // A long line may differ within the tolerance long before the number that is wrong.
            match (found.expected, found.actual) {
                (Some(a), Some(b)) if a.len() > WINDOW => {
                    let word = first(words(a), words(b), &close)?;
                    let is_in_both = word.expected.is_some() && word.actual.is_some();
                    Some(if is_in_both { Mismatch { line: found.line, ..word } } else { found })
                }
                _ => Some(found),
            }
        }
        Rule::Values(order) if values::are_same(expected, actual, order) => None,
        Rule::Unchecked if values::are_same(expected, actual, Order::Fixed) => None,
        Rule::IgnoreCase => by_line(true, &str::eq_ignore_ascii_case),
        Rule::UntrimmedLines => by_line(false, &str::eq),
        _ => by_line(true, &str::eq),
    }
}

/// Each word with the index of its line.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.lines()
        .enumerate()
        .flat_map(|(line, text)| text.split_whitespace().map(move |word| (line, word)))
}

fn are_close(expected: &str, actual: &str, relative: f64, absolute: f64) -> bool {
    let [a, b] = [expected, actual].map(|word| word.parse::<f64>().ok().filter(|x| x.is_finite()));
    // Judges divide by the answer and cargo-compete by the output, so either will do.
    a.zip(b).is_some_and(|(a, b)| {
        values::are_within(a, b, absolute.max(relative * a.abs().max(b.abs())))
    })
}

fn first<'a>(
    mut expected: impl Iterator<Item = (usize, &'a str)>,
    mut actual: impl Iterator<Item = (usize, &'a str)>,
    same: &dyn Fn(&str, &str) -> bool,
) -> Option<Mismatch<'a>> {
    loop {
        let (a, b) = (expected.next(), actual.next());
        let (line, _) = b.or(a)?;
        let (a, b) = (a.map(|(_, text)| text), b.map(|(_, text)| text));
        if a.zip(b).is_none_or(|(a, b)| !same(a, b)) {
            return Some(Mismatch { line, expected: a, actual: b });
        }
    }
}

impl Mismatch<'_> {
    fn described(&self, whole_expected: &str, whole_actual: &str) -> Difference {
        let (a, b) = self.expected.zip(self.actual).unwrap_or_default();
        let shared = || a.chars().zip(b.chars()).take_while(|(a, b)| a == b);
        let shared_bytes: usize = shared().map(|(letter, _)| letter.len_utf8()).sum();
        let offset = |part: Option<&str>, whole: &str| match part {
            Some(part) => part.as_ptr().addr() - whole.as_ptr().addr() + shared_bytes,
            None => whole.len(),
        };
        let shared = shared().count();
        let skipped = if shared < WINDOW { 0 } else { shared - WINDOW / 3 };
        let window = |text: &str| {
            let mut rest = text.chars().skip(skipped);
            let shown: String = rest.by_ref().take(WINDOW + WINDOW / 3).collect();
            let dots = |wanted| if wanted { "..." } else { "" };
            format!("{}{shown}{}", dots(skipped > 0), dots(rest.next().is_some()))
        };
        Difference {
            line: self.line + 1,
            expected: self.expected.map(window),
            actual: self.actual.map(window),
            expected_offset: offset(self.expected, whole_expected),
            actual_offset: offset(self.actual, whole_actual),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mode_accepts_and_rejects() {
        let float = |relative, absolute| Rule::Float { relative, absolute, trim: false };
        let table = [
            (Rule::Exact, "1\n", "1\n", true),
            (Rule::Exact, "1\n", "1", false),
            (Rule::UntrimmedLines, "1\n2\n", "1\r\n2", true),
            (Rule::UntrimmedLines, "1\n", "1 \n", false),
            (Rule::UntrimmedLines, "1\n", "1\n\n", false),
            (Rule::Words, "1 2\n", " 1\n\n2", true),
            (Rule::Words, "1 2\n", "1 2 3", false),
            (float(0.0, 1e-3), "yes 1.0\n", "yes  1.0009", true),
            (float(0.0, 1e-3), "1000\n", "1000.01", false),
            (float(1e-3, 0.0), "1000\n", "1000.01", true),
            (float(1e-3, 1e-3), "1 2\n", "1\n2", false),
            (float(1e-3, 1e-3), "1\n", "NaN", false),
            (float(1e-3, 1e-3), "INF nan\n", "INF nan", true),
            (float(1e-3, 1e-3), "1\n", "inf", false),
            (float(0.0, 0.1), "1.0", "1.1", true),
            (float(0.0, 1e-6), "0.3", "0.300001", true),
            (float(0.0, 1e-6), "0.3", "0.3000010001", false),
            (float(0.01, 0.0), "100", "99", true),
            (float(0.0, 1e-6), "10000000000000000", "10000000000000002", false),
            (Rule::Lines, "1 \n2\n\n", "1\n2\t \n \n\n", true),
            (Rule::Lines, "#.\n.#\n", "#. .#\n", false),
            (Rule::Lines, "1\n2\n", "1\n\n2\n", false),
            (Rule::Lines, "1\n", " 1\n", false),
            (Rule::Lines, "1\n", "1\u{a0}\n", false),
            (Rule::IgnoreCase, "YES\n", "yEs \n", true),
            (Rule::IgnoreCase, "YES\n", "no\n", false),
            (Rule::Values(Order::Fixed), "1000000", "1000001.0", false),
            (Rule::Values(Order::Fixed), "2", "2.000001", true),
            (
                Rule::Values(Order::Fixed),
                "[100000000000000000000]",
                "[100000000000000000001]",
                false,
            ),
            (
                Rule::Values(Order::Fixed),
                "[-100000000000000000000]",
                "[ -100000000000000000000 ]",
                true,
            ),
            (
                Rule::Values(Order::Fixed),
                "100000000000000000000",
                "\"100000000000000000000\"",
                false,
            ),
            (Rule::Values(Order::Fixed), "100000000000000000000.0", "100000000000000000001", true),
            (Rule::Values(Order::Fixed), "0.3", "0.30001", true),
            (Rule::Values(Order::Fixed), "1 2\n3\n", "3\n1 2\n", false),
            (Rule::Values(Order::Outer), "1 2\n3\n", "3 \n1 2\n", true),
            (Rule::Values(Order::Outer), "1 2\n3\n", "3\n2 1\n", false),
            (Rule::Values(Order::Outer), "1 2 3\n", "3 1 2\n", true),
            (Rule::Values(Order::Deep), "1 2\n3\n", "3\n2 1\n", true),
            (Rule::Values(Order::Deep), "1 2\n3\n", "1\n2 3\n", false),
            (Rule::Values(Order::Fixed), "[1.00000, null]", "[1.000009,null]", true),
            (Rule::Values(Order::Fixed), "[1.00000]", "[1.0001]", false),
            (Rule::Values(Order::Fixed), "1000000000", "1000000001", false),
            (Rule::Values(Order::Fixed), "[1,2]", "[2,1]", false),
            (Rule::Values(Order::Outer), "[[1,2],[3]]", "[[3],[1,2]]", true),
            (Rule::Values(Order::Outer), "[[1,2],[3]]", "[[3],[2,1]]", false),
            (Rule::Values(Order::Outer), "[1,1,2]", "[1,2,2]", false),
            (Rule::Values(Order::Deep), r#"[["a","b"],["c"]]"#, r#"[["c"],["b","a"]]"#, true),
        ];
        for (rule, expected, actual, accepted) in table {
            assert_eq!(
                difference(&rule, expected, actual).is_none(),
                accepted,
                "{rule:?} {expected:?} {actual:?}"
            );
        }
    }

    #[test]
    fn a_long_line_is_shown_where_it_differs() {
        let [expected, actual] =
            ["a", "b"].map(|middle| format!("ok\n{0}{middle}{0}\n", "é".repeat(500)));
        let found = difference(&Rule::UntrimmedLines, &expected, &actual).unwrap();
        assert_eq!(found.line, 2);
        assert!(found.actual.is_some_and(|text| text.contains('b') && text.chars().count() < 100));
    }
}
