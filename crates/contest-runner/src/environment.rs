//! The variables that a solution runs with. A judge has none of the user's, so neither has a run here.

use anyhow::{Context, Error, Result, ensure};
use std::fmt;
use std::process::Command;
use std::str::FromStr;

/// What any program needs in order to start, and the one variable that only changes a crash's report.
const FOR_ANY_PROGRAM: [&str; 7] =
    ["PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "SystemRoot", "TEMP", "TMP", "RUST_BACKTRACE"];

/// What a debugger, or a tester that cargo or Python runs, needs besides.
const FOR_WRAPPERS: [&str; 12] = [
    "HOME",
    "USERPROFILE",
    "TERM",
    "LANG",
    "DISPLAY",
    "TMPDIR",
    "CARGO_HOME",
    "CARGO_TARGET_DIR",
    "RUSTUP_HOME",
    "RUSTUP_TOOLCHAIN",
    "PYTHONPATH",
    "VIRTUAL_ENV",
];

/// Which of our own variables a program gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
pub enum Inherited {
    /// For checkers and generators, which run on no judge.
    All,
    /// For a program that starts the solution, and hands its variables on.
    ForWrapper,
    ForSolution,
}

impl Inherited {
    /// Leaves the command with these variables, and then with `own`.
    pub fn apply(self, command: &mut Command, own: &[(String, String)]) {
        if self != Self::All {
            let extra: &[&str] = if self == Self::ForWrapper { &FOR_WRAPPERS } else { &[] };
            command.env_clear();
            for name in FOR_ANY_PROGRAM.iter().chain(extra) {
                if let Some(value) = std::env::var_os(name) {
                    command.env(name, value);
                }
            }
        }
        command.envs(own.iter().cloned());
    }
}

/// A variable that the user gives a solution for tuning: `--param T0=2000`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Param {
    pub name: String,
    pub value: String,
}

impl Param {
    pub fn variable(&self) -> (String, String) {
        (self.name.clone(), self.value.clone())
    }

    /// `K=V`, where the value may list several: `T0=1000,2000`.
    pub fn parse_list(text: &str) -> Result<Vec<Self>> {
        let (name, values) = text.split_once('=').context("expected K=V, such as T0=2000")?;
        let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        ensure!(is_name, "`{name}` is not a name of letters, digits and `_`");
        let mut params = Vec::new();
        for value in values.split(',').map(str::trim) {
            let param = Self { name: name.into(), value: value.into() };
            ensure!(!value.is_empty() || values.is_empty(), "the list has an empty value");
            ensure!(!params.contains(&param), "the list has {value} twice");
            params.push(param);
        }
        Ok(params)
    }
}

impl FromStr for Param {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut params = Self::parse_list(text)?;
        ensure!(params.len() == 1, "give one value; only `contest test` tries a list");
        Ok(params.remove(0))
    }
}

impl fmt::Display for Param {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}={}", self.name, self.value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parameter_is_a_name_and_its_values() {
        let list = Param::parse_list("T0=1e3, a=b").unwrap();
        assert_eq!(Vec::from_iter(list.iter().map(Param::to_string)), ["T0=1e3", "T0=a=b"]);
        for text in ["T0", "=1", "T 0=1", "T0=1,", "T0=1,1"] {
            assert!(Param::parse_list(text).is_err(), "{text}");
        }
        assert!("T0=1,2".parse::<Param>().is_err());
    }
}
