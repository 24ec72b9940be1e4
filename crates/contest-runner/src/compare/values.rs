//! Compares answers as values: LeetCode's, which are JSON, or the lines and words of a plain text.

use super::digest;
use contest_workspace::suite::Order;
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
    /// Anything that must be equal: a string, `true` or `null`.
    Atom(String),
    List(Vec<Value<'a>>),
}

pub fn are_same(expected: &str, actual: &str, order: Order) -> bool {
    let Some(answer) = digest::of_json(expected, order) else {
        return order != Order::Fixed
            && digest::of_text(expected, order) == digest::of_text(actual, order);
    };
    let Some(output) = digest::of_json(actual, order) else { return false };
    if answer.digest == output.digest {
        return true;
    }
    // Only floats can be near enough without being the same, and only they have to be sorted.
    if !answer.has_floats && !output.has_floats {
        return false;
    }
    match [expected, actual].map(|text| Value::of_json(text.trim())) {
        [Some(answer), Some(output)] => answer.arranged(order).accepts(&output.arranged(order)),
        _ => false,
    }
}

/// Whether two numbers that were read from decimal text differ by at most `error`. Reading rounds
/// them, so that `1.1 - 1.0` comes out above `0.1`; that much is forgiven.
pub fn are_within(a: f64, b: f64, error: f64) -> bool {
    let rounding = (a.abs() / 2.0 + b.abs() / 2.0 + 2.0 * error) * f64::EPSILON;
    (a - b).abs() <= error + rounding.min(error)
}

impl<'a> Value<'a> {
    /// `text` is known to be JSON.
    fn of_json(text: &'a str) -> Option<Self> {
        if text.starts_with('[') {
            let items: Vec<&RawValue> = serde_json::from_str(text).ok()?;
            let items = items.into_iter().map(|item| Self::of_json(item.get()));
            return items.collect::<Option<_>>().map(Self::List);
        }
        Some(match text.parse() {
            Ok(value) => {
                let digits = if text.contains(['.', 'e', 'E']) { None } else { Some(text) };
                Self::Number { value, digits }
            }
            Err(_) => Self::Atom(text.parse::<serde_json::Value>().ok()?.to_string()),
        })
    }

    /// Sorts the lists whose order is free.
    fn arranged(self, order: Order) -> Self {
        let Self::List(items) = self else { return self };
        let inner = digest::inner(order);
        let mut items: Vec<_> = items.into_iter().map(|item| item.arranged(inner)).collect();
        if order != Order::Fixed {
            items.sort_unstable_by(Self::compare);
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
