//! The ways to compare an output with its answer, by the names that `contest match` takes.
//!
//! A rule is stored under `match`, so that cargo-compete applies it too. One that its format has
//! no word for is stored as a checker command, which we recognise and never run.

use super::{Match, Order};
use anyhow::{Error, Result, bail, ensure};
use std::fmt;
use std::path::Path;
use std::str::FromStr;

/// A tolerance this large comes from a lost minus sign, as in `1e6`.
const TOLERANCE_LIMIT: f64 = 100.0;
const USUAL_TOLERANCE: f64 = 1e-6;

const LINES_SCRIPT: &str = r#"# The rule `lines`: spaces at line ends and blank lines at the end do not count.
tidy() { sed 's/[[:space:]]*$//' "$1"; }
[ "$(tidy "$ACTUAL_OUTPUT")" = "$(tidy "${EXPECTED_OUTPUT:-$ACTUAL_OUTPUT}")" ]"#;

const IGNORE_CASE_SCRIPT: &str = r#"# The rule `ignore-case`.
tidy() { sed 's/[[:space:]]*$//' "$1" | tr A-Z a-z; }
[ "$(tidy "$ACTUAL_OUTPUT")" = "$(tidy "${EXPECTED_OUTPUT:-$ACTUAL_OUTPUT}")" ]"#;

const UNCHECKED_SCRIPT: &str = "# The rule `unchecked`: any output will do.\ntrue";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Rule {
    /// The same lines, but for spaces at their ends and blank lines at the end.
    #[default]
    Lines,
    Words,
    Exact,
    /// As `Lines`, with `a` to `z` the same as `A` to `Z`.
    IgnoreCase,
    /// Numbers may be off by this much, absolutely or relatively.
    Float(f64),
    /// As `Float`, where the statement allows only one kind of error.
    Absolute(f64),
    Relative(f64),
    /// LeetCode's values, or the lines of a plain text.
    Values(Order),
    /// Any output will do, and none is called right.
    Unchecked,
}

impl Rule {
    /// Every rule that takes no number.
    const NAMED: [(&str, Self); 8] = [
        ("lines", Self::Lines),
        ("words", Self::Words),
        ("exact", Self::Exact),
        ("ignore-case", Self::IgnoreCase),
        ("values", Self::Values(Order::Fixed)),
        ("any-order", Self::Values(Order::Outer)),
        ("any-order-deep", Self::Values(Order::Deep)),
        ("unchecked", Self::Unchecked),
    ];

    /// The rule that a checker command stands for, if it is one of ours.
    pub fn of_command(command: &str) -> Option<Self> {
        let command = command.trim();
        let arguments = command.trim_start_matches("cargo ").strip_prefix("contest ");
        Self::NAMED.into_iter().map(|(_, rule)| rule).find(|rule| match rule {
            Self::Values(order) => arguments == Some(order.arguments()),
            _ => rule.script() == Some(command),
        })
    }

    fn script(self) -> Option<&'static str> {
        match self {
            Self::Lines => Some(LINES_SCRIPT),
            Self::IgnoreCase => Some(IGNORE_CASE_SCRIPT),
            Self::Unchecked => Some(UNCHECKED_SCRIPT),
            _ => None,
        }
    }

    /// What a suite with this rule reads as, whether or not it has `trim`.
    pub fn matching(self) -> Match {
        match self {
            Self::Words => Match::SplitWhitespace,
            Self::Exact => Match::Exact,
            Self::Float(error) => Match::Float { relative: error, absolute: error },
            Self::Absolute(absolute) => Match::Float { relative: 0.0, absolute },
            Self::Relative(relative) => Match::Float { relative, absolute: 0.0 },
            Self::Values(order) => Match::Values(order),
            Self::Lines | Self::IgnoreCase | Self::Unchecked => {
                Match::Checker(self.script().unwrap_or_default().into())
            }
        }
    }

    /// The lines that give a suite in `package` this rule.
    ///
    /// cargo-compete ignores `trim`, so where the `answers` themselves have stray spaces, it is
    /// given a script that overlooks them.
    pub fn keys<'a>(self, mut answers: impl Iterator<Item = &'a str>, package: &Path) -> Keys {
        let is_tidy = |answer: &str| answer.lines().eq(trimmed_lines(answer));
        let (matching, trim) = match self.matching() {
            _ if self == Self::Lines && answers.all(is_tidy) => ("match: Lines\n".into(), true),
            Match::SplitWhitespace => ("match: SplitWhitespace\n".into(), false),
            Match::Exact => ("match: Exact\n".into(), false),
            Match::Float { relative, absolute } => {
                let [relative, absolute] = [relative, absolute]
                    .map(|error| if error == 0.0 { "~".into() } else { format!("{error:e}") });
                let errors = format!("relative_error: {relative}\n    absolute_error: {absolute}");
                (format!("match:\n  Float:\n    {errors}\n"), true)
            }
            _ => (checker_key(&self.command(package).unwrap_or(LINES_SCRIPT.into())), false),
        };
        Keys { matching, trim: trim.then_some("trim: true\n") }
    }

    /// The checker command that stands for a rule which cargo-compete has no word for.
    pub fn command(self, package: &Path) -> Option<String> {
        match self {
            Self::Lines => None,
            Self::Values(order) => {
                let cargo = if has_cargo_alias(package) { "cargo " } else { "" };
                Some(format!("{cargo}contest {}", order.arguments()))
            }
            _ => self.script().map(String::from),
        }
    }
}

/// A rule as YAML.
pub struct Keys {
    pub matching: String,
    pub trim: Option<&'static str>,
}

/// The key `match`, for a command that both tools run.
pub fn checker_key(command: &str) -> String {
    let block = if command.contains('\n') { "|\n      " } else { "" };
    let command = command.replace('\n', "\n      ");
    format!("match:\n  Checker:\n    cmd: {block}{command}\n    shell: Bash\n")
}

/// Whether `cargo contest` works in the package, as it does where the tool is not installed.
fn has_cargo_alias(package: &Path) -> bool {
    package
        .ancestors()
        .filter_map(|up| std::fs::read_to_string(up.join(".cargo/config.toml")).ok())
        .filter_map(|text| text.parse::<toml_edit::DocumentMut>().ok())
        .any(|config| config.get("alias").is_some_and(|aliases| aliases.get("contest").is_some()))
}

/// The lines without spaces at their ends, and without the blank ones at the end.
pub fn trimmed_lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_ascii_end().lines().map(str::trim_ascii_end)
}

pub fn tolerance(text: &str) -> Result<f64> {
    let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
    let Some(number) = number else { bail!("`{text}` is not a tolerance such as 1e-6") };
    ensure!(
        number < TOLERANCE_LIMIT,
        "a tolerance of {text} would pass nearly any answer; is a minus sign missing, as in 1e-6?"
    );
    Ok(number.abs())
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lowercase = text.to_lowercase();
        let named = |word| Self::NAMED.into_iter().find(|&(name, _)| name == word);
        match lowercase.split_whitespace().collect::<Vec<_>>()[..] {
            ["float"] => return Ok(Self::Float(USUAL_TOLERANCE)),
            ["float", error] => return tolerance(error).map(Self::Float),
            ["absolute", error] => return tolerance(error).map(Self::Absolute),
            ["relative", error] => return tolerance(error).map(Self::Relative),
            [word] => {
                if let Some((_, rule)) = named(word) {
                    return Ok(rule);
                }
            }
            _ => {}
        }
        let names = Self::NAMED.map(|(name, _)| name).join(", ");
        bail!(
            "`{text}` is not a rule; there are: {names}, and float, absolute or relative with a tolerance such as 1e-6"
        )
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Float(error) => write!(formatter, "float {error:e}"),
            Self::Absolute(error) => write!(formatter, "absolute {error:e}"),
            Self::Relative(error) => write!(formatter, "relative {error:e}"),
            _ => {
                let named = Self::NAMED.iter().find(|(_, rule)| rule == self);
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
        let floats = [Rule::Float, Rule::Absolute, Rule::Relative].map(|rule| rule(2.5e-7));
        for rule in Rule::NAMED.map(|(_, rule)| rule).into_iter().chain(floats) {
            assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule);
        }
        assert_eq!("Float 0.001".parse::<Rule>().unwrap().to_string(), "float 1e-3");
        for text in ["", "line", "lines 1", "float 1e6", "float 100", "float -1", "float nan"] {
            assert!(text.parse::<Rule>().is_err(), "{text}");
        }
    }
}
