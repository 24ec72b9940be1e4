//! A copy from the browser loses its superscripts, so 10^5 arrives as `105` and 2^31 as `231`.

use contest_statement::sentence::pattern;
use regex_lite::Captures;

/// How to read a number that may or may not be a power, as `230` may.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubtful {
    AsWritten,
    AsPower,
}

enum Meaning {
    Plain,
    Power,
    Either,
}

pub fn are_written(constraint: &str) -> bool {
    pattern!(r"\b(?:10|2) ?\^ ?\d").is_match(constraint)
}

/// `is_wide` is whether the sentence is about a value of 64 bits.
pub fn restore(sentence: &str, is_wide: bool, doubtful: Doubtful) -> String {
    // Digits in quotes, in a name or after a decimal point are passed over.
    let numbers = pattern!(r#"'[^']*'|"[^"]*"|[A-Za-z_.]\w*|\b(10|2)([1-9]\d?)\b( ?- ?1\b)?"#);
    let restored = numbers.replace_all(sentence, |found: &Captures| {
        let (Some(base), Some(exponent)) = (found.get(1), found.get(2)) else {
            return found[0].to_owned();
        };
        let less_one = found.get(3).map_or("", |it| it.as_str());
        let (base, exponent) = (base.as_str(), exponent.as_str().parse().unwrap_or(0));
        let is_power = match meaning(base, exponent, is_wide, !less_one.is_empty()) {
            Meaning::Plain => false,
            Meaning::Power => true,
            Meaning::Either => doubtful == Doubtful::AsPower,
        };
        if is_power { format!("{base}^{exponent}{less_one}") } else { found[0].to_owned() }
    });
    restored.into()
}

/// Nobody sets a limit of 105 or 231, and a power has to fit its type. But 230 and 28 are plausible.
fn meaning(base: &str, exponent: u32, is_wide: bool, is_less_one: bool) -> Meaning {
    match (base, exponent) {
        ("10", 2..=9) => Meaning::Power,
        ("10", 10..=18) if is_wide => Meaning::Power,
        ("10", 10..=18) => Meaning::Either,
        ("2", 7..=64) if is_less_one => Meaning::Power,
        ("2", 7..=10 | 20 | 25 | 30) => Meaning::Either,
        ("2", 11..=32) => Meaning::Power,
        ("2", 55 | 56) => Meaning::Plain,
        ("2", 53 | 62 | 63) if is_wide => Meaning::Power,
        ("2", 33..=64) if is_wide => Meaning::Either,
        _ => Meaning::Plain,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_no_setter_would_write_is_surely_a_power() {
        for (copied, is_wide, surely, possibly) in [
            ("-109 <= nums105 <= 5 * 104", false, "-10^9 <= nums105 <= 5 * 10^4", None),
            ("-231 <= x <= 231 - 1", false, "-2^31 <= x <= 2^31 - 1", None),
            (
                "100, 1000, 1024, 200, 250, 256, 26, 20, '105', 1.105",
                false,
                "100, 1000, 1024, 200, 250, 256, 26, 20, '105', 1.105",
                None,
            ),
            ("k <= 1015", true, "k <= 10^15", None),
            ("k <= 1015", false, "k <= 1015", Some("k <= 10^15")),
            ("x < 230", false, "x < 230", Some("x < 2^30")),
        ] {
            assert_eq!(restore(copied, is_wide, Doubtful::AsWritten), surely);
            assert_eq!(restore(copied, is_wide, Doubtful::AsPower), possibly.unwrap_or(surely));
        }
    }
}
