//! Finds the first place where an output differs from the answer.

use crate::suite::{Match, Order};
use serde::Serialize;
use serde_json::Value;

/// LeetCode's tolerance.
const VALUE_TOLERANCE: f64 = 1e-5;
/// Characters shown around a difference.
const WINDOW: usize = 60;

/// A side is `None` where it has already ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    /// In the output, from 1.
    pub line: usize,
    pub expected: Option<String>,
    pub actual: Option<String>,
}

/// Each mode means what it does to cargo-compete. Checkers are not this function's business.
pub fn difference(matching: &Match, expected: &str, actual: &str) -> Option<Difference> {
    fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
        text.lines()
            .enumerate()
            .flat_map(|(line, text)| text.split_whitespace().map(move |word| (line, word)))
    }
    let by_line = |same: &dyn Fn(&str, &str) -> bool| {
        first(expected.lines().enumerate(), actual.lines().enumerate(), same)
    };
    match *matching {
        Match::Exact => first(
            expected.split_inclusive('\n').enumerate(),
            actual.split_inclusive('\n').enumerate(),
            &|a, b| a == b,
        ),
        Match::SplitWhitespace => first(words(expected), words(actual), &|a, b| a == b),
        Match::Float { relative, absolute } => {
            let close = |a: &str, b: &str| match (a.parse::<f64>(), b.parse::<f64>()) {
                (Ok(a), Ok(b)) => (a - b).abs() <= absolute || ((a - b) / b).abs() <= relative,
                _ => a == b,
            };
            by_line(&|a, b| first(words(a), words(b), &close).is_none())
        }
        Match::Values(order) => {
            let [expected_value, actual_value] = [expected, actual]
                .map(|text| serde_json::from_str(text).map(|value| arrange(value, order)));
            match (expected_value, actual_value) {
                (Ok(a), Ok(b)) if same_value(&a, &b) => None,
                _ => by_line(&|a, b| a == b),
            }
        }
        Match::Lines | Match::Checker(_) | Match::Testlib(_) => by_line(&|a, b| a == b),
    }
}

fn first<'a>(
    mut expected: impl Iterator<Item = (usize, &'a str)>,
    mut actual: impl Iterator<Item = (usize, &'a str)>,
    same: &dyn Fn(&str, &str) -> bool,
) -> Option<Difference> {
    loop {
        let (a, b) = (expected.next(), actual.next());
        let (line, _) = b.or(a)?;
        let (a, b) = (a.map(|(_, text)| text), b.map(|(_, text)| text));
        if a.zip(b).is_none_or(|(a, b)| !same(a, b)) {
            let shared = a
                .zip(b)
                .map_or(0, |(a, b)| a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count());
            let skipped = if shared < WINDOW { 0 } else { shared - WINDOW / 3 };
            let window = |text: &str| {
                let mut rest = text.chars().skip(skipped);
                let shown: String = rest.by_ref().take(WINDOW + WINDOW / 3).collect();
                let dots = |wanted| if wanted { "..." } else { "" };
                format!("{}{shown}{}", dots(skipped > 0), dots(rest.next().is_some()))
            };
            return Some(Difference {
                line: line + 1,
                expected: a.map(window),
                actual: b.map(window),
            });
        }
    }
}

/// Sorts the lists whose order is free.
fn arrange(value: Value, order: Order) -> Value {
    let Value::Array(items) = value else { return value };
    let inner = if order == Order::Deep { Order::Deep } else { Order::Fixed };
    let mut items: Vec<_> = items.into_iter().map(|item| arrange(item, inner)).collect();
    if order != Order::Fixed {
        items.sort_by(compare_values);
    }
    Value::Array(items)
}

fn compare_values(a: &Value, b: &Value) -> std::cmp::Ordering {
    let rank = |value: &Value| (value.is_number(), value.is_array());
    match (a, b) {
        (Value::Number(x), Value::Number(y)) => {
            let [a, b] = [x, y].map(|number| number.as_f64().unwrap_or_default());
            a.total_cmp(&b).then(x.as_i128().cmp(&y.as_i128()))
        }
        (Value::Array(a), Value::Array(b)) => a
            .iter()
            .zip(b)
            .map(|(a, b)| compare_values(a, b))
            .find(|order| order.is_ne())
            .unwrap_or(a.len().cmp(&b.len())),
        _ => rank(a).cmp(&rank(b)).then_with(|| a.to_string().cmp(&b.to_string())),
    }
}

fn same_value(expected: &Value, actual: &Value) -> bool {
    match (expected, actual) {
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_value(a, b))
        }
        _ if expected.is_f64() || actual.is_f64() => expected
            .as_f64()
            .zip(actual.as_f64())
            .is_some_and(|(a, b)| (a - b).abs() <= VALUE_TOLERANCE * a.abs().max(1.0)),
        _ => expected == actual,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mode_accepts_and_rejects() {
        let float = |relative, absolute| Match::Float { relative, absolute };
        let table = [
            (Match::Exact, "1\n", "1\n", true),
            (Match::Exact, "1\n", "1", false),
            (Match::Lines, "1\n2\n", "1\r\n2", true),
            (Match::Lines, "1\n", "1 \n", false),
            (Match::Lines, "1\n", "1\n\n", false),
            (Match::SplitWhitespace, "1 2\n", " 1\n\n2", true),
            (Match::SplitWhitespace, "1 2\n", "1 2 3", false),
            (float(0.0, 1e-3), "yes 1.0\n", "yes  1.0009", true),
            (float(0.0, 1e-3), "1000\n", "1000.01", false),
            (float(1e-3, 0.0), "1000\n", "1000.01", true),
            (float(1e-3, 1e-3), "1 2\n", "1\n2", false),
            (float(1e-3, 1e-3), "1\n", "NaN", false),
            (Match::Values(Order::Fixed), "[1.00000, null]", "[1.000009,null]", true),
            (Match::Values(Order::Fixed), "[1.00000]", "[1.0001]", false),
            (Match::Values(Order::Fixed), "1000000000", "1000000001", false),
            (Match::Values(Order::Fixed), "[1,2]", "[2,1]", false),
            (Match::Values(Order::Outer), "[[1,2],[3]]", "[[3],[1,2]]", true),
            (Match::Values(Order::Outer), "[[1,2],[3]]", "[[3],[2,1]]", false),
            (Match::Values(Order::Outer), "[1,1,2]", "[1,2,2]", false),
            (Match::Values(Order::Deep), r#"[["a","b"],["c"]]"#, r#"[["c"],["b","a"]]"#, true),
        ];
        for (matching, expected, actual, accepted) in table {
            assert_eq!(
                difference(&matching, expected, actual).is_none(),
                accepted,
                "{matching:?} {expected:?} {actual:?}"
            );
        }
    }

    #[test]
    fn a_long_line_is_shown_where_it_differs() {
        let [expected, actual] =
            ["a", "b"].map(|middle| format!("ok\n{0}{middle}{0}\n", "é".repeat(500)));
        let found = difference(&Match::Lines, &expected, &actual).unwrap();
        assert_eq!(found.line, 2);
        assert!(found.actual.is_some_and(|text| text.contains('b') && text.chars().count() < 100));
    }
}
