//! Compares answers as values: LeetCode's, which are JSON, or the lines and words of a plain text.

use contest_workspace::suite::Order;
use contest_workspace::suite::trimmed_lines;
use serde_json::value::RawValue;
use std::cmp::Ordering;

/// LeetCode's tolerance.
const TOLERANCE: f64 = 1e-5;

enum Value<'a> {
    /// `digits` is the text of one that was written as an integer, which may be of any length.
    Number {
        value: f64,
        digits: Option<&'a str>,
    },
    /// Anything that must be equal: a string, `true`, `null`, or a word of plain text.
    Atom(String),
    List(Vec<Value<'a>>),
}

pub fn are_same(expected: &str, actual: &str, order: Order) -> bool {
    let values = match Value::of_json(expected) {
        Some(expected) => Some(expected).zip(Value::of_json(actual)),
        None if order == Order::Fixed => None,
        None => Some((Value::of_text(expected), Value::of_text(actual))),
    };
    values
        .is_some_and(|(expected, actual)| expected.arranged(order).accepts(&actual.arranged(order)))
}

/// Whether two numbers that were read from decimal text differ by at most `error`. Reading rounds
/// them, so that `1.1 - 1.0` comes out above `0.1`; that much is forgiven.
pub fn are_within(a: f64, b: f64, error: f64) -> bool {
    let rounding = (a.abs() / 2.0 + b.abs() / 2.0 + 2.0 * error) * f64::EPSILON;
    (a - b).abs() <= error + rounding.min(error)
}

impl<'a> Value<'a> {
    fn of_json(text: &'a str) -> Option<Self> {
        // This first reading also refuses lists that are nested absurdly deep.
        serde_json::from_str::<serde_json::Value>(text).ok()?;
        Self::of_valid_json(text.trim())
    }

    fn of_valid_json(text: &'a str) -> Option<Self> {
        if text.starts_with('[') {
            let items: Vec<&RawValue> = serde_json::from_str(text).ok()?;
            let items = items.into_iter().map(|item| Self::of_valid_json(item.get()));
            return items.collect::<Option<_>>().map(Self::List);
        }
        Some(match text.parse() {
            Ok(value) => {
                let is_integer = !text.contains(['.', 'e', 'E']);
                Self::Number { value, digits: is_integer.then_some(text) }
            }
            Err(_) => Self::Atom(text.parse::<serde_json::Value>().ok()?.to_string()),
        })
    }

    /// A list of lines, each a list of words. A single line is just the list of its words.
    fn of_text(text: &str) -> Self {
        let words = |line: &str| {
            Self::List(line.split_ascii_whitespace().map(|word| Self::Atom(word.into())).collect())
        };
        match trimmed_lines(text).collect::<Vec<_>>()[..] {
            [line] => words(line),
            ref lines => Self::List(lines.iter().copied().map(words).collect()),
        }
    }

    /// Sorts the lists whose order is free.
    fn arranged(self, order: Order) -> Self {
        let Self::List(items) = self else { return self };
        let inner = if order == Order::Deep { Order::Deep } else { Order::Fixed };
        let mut items: Vec<_> = items.into_iter().map(|item| item.arranged(inner)).collect();
        if order != Order::Fixed {
            items.sort_by(Self::compare);
        }
        Self::List(items)
    }

    fn compare(&self, other: &Self) -> Ordering {
        let rank = |value: &Self| (matches!(value, Self::Atom(_)), matches!(value, Self::List(_)));
        match (self, other) {
            (Self::Number { value: a, digits: x }, Self::Number { value: b, digits: y }) => {
                a.total_cmp(b).then(x.cmp(y))
            }
            (Self::Atom(a), Self::Atom(b)) => a.cmp(b),
            (Self::List(a), Self::List(b)) => (a.iter().zip(b))
                .map(|(a, b)| a.compare(b))
                .find(|order| order.is_ne())
                .unwrap_or(a.len().cmp(&b.len())),
            _ => rank(self).cmp(&rank(other)),
        }
    }

    /// Whether `actual` is right, where this is the answer.
    fn accepts(&self, actual: &Self) -> bool {
        match (self, actual) {
            (&Self::Number { value: a, digits: x }, &Self::Number { value: b, digits: y }) => {
                match (x, y) {
                    (Some(x), Some(y)) => x == y || a == 0.0 && b == 0.0,
                    // `7.0` is an integer too, and the tolerance must not make it another one.
                    (Some(_), None) if b.fract() == 0.0 => a == b,
                    _ => are_within(a, b, TOLERANCE * a.abs().max(1.0)),
                }
            }
            (Self::Atom(a), Self::Atom(b)) => a == b,
            (Self::List(a), Self::List(b)) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.accepts(b))
            }
            _ => false,
        }
    }
}
