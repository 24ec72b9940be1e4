//! The ways to judge an output, by the names that `contest match` takes.

use anyhow::{Error, Result, bail, ensure};
use std::fmt;
use std::str::FromStr;

/// A tolerance this large comes from a lost minus sign, as in `1e6`.
const TOLERANCE_LIMIT: f64 = 100.0;
const USUAL_TOLERANCE: f64 = 1e-6;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Rule {
    /// The same lines, but for spaces at their ends and blank lines at the end.
    #[default]
    Lines,
    /// cargo-compete's `Lines`, in which those spaces and blank lines count.
    UntrimmedLines,
    Words,
    Exact,
    /// As `Lines`, with `a` to `z` the same as `A` to `Z`.
    IgnoreCase,
    /// Numbers may be off by either error. With `trim`, blank lines at the end do not count.
    Float {
        relative: f64,
        absolute: f64,
        trim: bool,
    },
    /// LeetCode's values, or the lines of a plain text.
    Values(Order),
    /// Any output will do, and none is called right.
    Unchecked,
    /// cargo-compete's kind of checker: a bash command that finds three files in its environment.
    Script(String),
    /// A command or a Rust file that takes those files as arguments, and ends as testlib does.
    Checker(String),
}

/// Which lists of an answer may be rearranged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// None.
    #[default]
    Fixed,
    /// The outermost list.
    Outer,
    /// Lists at every depth.
    Deep,
}

impl Rule {
    /// Every rule that `contest match` takes without a number.
    pub(super) const NAMED: [(&str, Self); 8] = [
        ("lines", Self::Lines),
        ("words", Self::Words),
        ("exact", Self::Exact),
        ("ignore-case", Self::IgnoreCase),
        ("values", Self::Values(Order::Fixed)),
        ("any-order", Self::Values(Order::Outer)),
        ("any-order-deep", Self::Values(Order::Deep)),
        ("unchecked", Self::Unchecked),
    ];

    /// Numbers may be off by this much, absolutely or relatively.
    pub const fn float(error: f64) -> Self {
        Self::Float { relative: error, absolute: error, trim: true }
    }

    pub const fn absolute(error: f64) -> Self {
        Self::Float { relative: 0.0, absolute: error, trim: true }
    }

    pub const fn relative(error: f64) -> Self {
        Self::Float { relative: error, absolute: 0.0, trim: true }
    }

    /// Whether another program decides, so that a case needs no answer.
    pub fn is_checker(&self) -> bool {
        matches!(self, Self::Script(_) | Self::Checker(_))
    }
}

/// The lines without spaces at their ends, and without the blank ones at the end.
pub fn trimmed_lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_ascii_end().lines().map(str::trim_ascii_end)
}

pub(super) fn tolerance(text: &str) -> Result<f64> {
    let number = match text.parse::<f64>() {
        Ok(number) if number.is_finite() && number >= 0.0 => number,
        _ => bail!("`{text}` is not a tolerance such as 1e-6"),
    };
    ensure!(
        number < TOLERANCE_LIMIT,
        "a tolerance of {text} would pass nearly any answer; is a minus sign missing, as in 1e-6?"
    );
    Ok(number.abs())
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lowercase = text.trim().to_lowercase();
        if let Some((_, rule)) = Self::NAMED.into_iter().find(|(name, _)| *name == lowercase) {
            return Ok(rule);
        }
        match lowercase.split_whitespace().collect::<Vec<_>>()[..] {
            ["float"] => Ok(Self::float(USUAL_TOLERANCE)),
            ["float", error] => tolerance(error).map(Self::float),
            ["absolute", error] => tolerance(error).map(Self::absolute),
            ["relative", error] => tolerance(error).map(Self::relative),
            _ => bail!(
                "`{text}` is not a rule; there are: {}, \
                 and float, absolute or relative with a tolerance such as 1e-6",
                Self::NAMED.map(|(name, _)| name).join(", ")
            ),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Float { relative, absolute, .. } if relative == absolute => {
                write!(formatter, "float {relative:e}")
            }
            Self::Float { relative: 0.0, absolute, .. } => {
                write!(formatter, "absolute {absolute:e}")
            }
            Self::Float { relative, absolute: 0.0, .. } => {
                write!(formatter, "relative {relative:e}")
            }
            Self::Float { relative, absolute, .. } => {
                write!(formatter, "absolute {absolute:e} or relative {relative:e}")
            }
            Self::UntrimmedLines => formatter.write_str("lines, untrimmed"),
            Self::Script(command) | Self::Checker(command) => {
                write!(formatter, "checker {command}")
            }
            _ => {
                let named = Self::NAMED.into_iter().find(|(_, rule)| rule == self);
                formatter.write_str(named.map_or("", |(name, _)| name))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_reads_back_from_its_name() {
        let floats = [Rule::float, Rule::absolute, Rule::relative].map(|rule| rule(2.5e-7));
        for rule in Rule::NAMED.map(|(_, rule)| rule).into_iter().chain(floats) {
            assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule);
        }
        assert_eq!("Float 0.001".parse::<Rule>().unwrap().to_string(), "float 1e-3");
        for text in ["", "line", "lines 1", "float 1e6", "float 100", "float -1", "float nan"] {
            assert!(text.parse::<Rule>().is_err(), "{text}");
        }
    }
}
