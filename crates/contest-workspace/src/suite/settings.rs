//! The named files of a suite, and the programs that help to judge it.

use anyhow::{Result, ensure};

/// The files that a solution reads and writes in place of standard input and output.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NamedFiles {
    input: Option<String>,
    output: Option<String>,
}

impl NamedFiles {
    /// Refuses a name that could lead out of the case's folder, on any system.
    pub fn new(input: Option<&str>, output: Option<&str>) -> Result<Self> {
        for name in input.into_iter().chain(output) {
            let steps: Vec<_> = name.split('/').collect();
            let stays_inside = !steps.iter().any(|step| ["", ".."].contains(step))
                && steps.last() != Some(&".")
                && !name.contains(|c: char| c.is_control() || "\\:".contains(c));
            ensure!(stays_inside, "{name:?} does not name a file inside the case's folder");
        }
        Ok(Self { input: input.map(String::from), output: output.map(String::from) })
    }

    pub fn input(&self) -> Option<&str> {
        self.input.as_deref()
    }

    pub fn output(&self) -> Option<&str> {
        self.output.as_deref()
    }

    pub fn is_empty(&self) -> bool {
        self.input.is_none() && self.output.is_none()
    }
}

/// What a program that helps to judge is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Checker,
    Interactor,
}

impl Role {
    /// The key that names it in a suite, which is also what it is called.
    pub fn key(self) -> &'static str {
        match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_inside_the_folder() {
        for name in ["input.txt", "./a.in", "data/a b.in", "..a"] {
            assert!(NamedFiles::new(Some(name), None).is_ok(), "{name}");
        }
        for name in ["", ".", "..", "../a", "a/../../b", "/tmp/a", "a/", "..\\a", "C:a", "a\n"] {
            assert!(NamedFiles::new(None, Some(name)).is_err(), "{name}");
        }
    }
}
