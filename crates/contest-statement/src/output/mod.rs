//! What a statement says of every output, so that a wrong one can be told without an answer.
//!
//! This is the section `[output]` of the stored file:
//!
//! ```text
//! lines Q
//! modulo 998244353
//! words -1
//! ```
//!
//! That output has `Q` lines, and each of its words is a remainder or `-1`.

mod sentences;
#[cfg(test)]
mod tests;

use crate::facts::{Facts, Kind};
use crate::model::{Layout, ROOT, Step, Table};
use anyhow::{Context, Result, bail, ensure};
use contest_base::files;
use std::fmt;
use std::path::Path;

/// A word is quoted up to this many characters.
const LONGEST_QUOTE: usize = 40;

/// The rules for a problem's outputs, with the format that tells what an input asks for.
pub struct OutputForm {
    rules: OutputRules,
    layout: Layout,
}

impl OutputForm {
    /// `None` if no such rules are stored beside the suite at that path.
    pub fn load(suite: &Path) -> Result<Option<Self>> {
        let path = crate::facts_path(suite);
        if !path.exists() {
            return Ok(None);
        }
        let text = files::read_text(&path, crate::FACTS_LIMIT)?;
        let facts = Facts::parse(&text).with_context(|| files::shown(&path))?;
        if facts.output.is_empty() {
            return Ok(None);
        }
        let layout = Layout::new(&facts).with_context(|| files::shown(&path))?;
        Ok(Some(Self { rules: facts.output, layout }))
    }

    /// Says what is wrong with the number of lines.
    pub fn wrong_length(&self, input: &str, output: &str) -> Option<String> {
        // Where the input has a text, so may the answer, and it may be empty.
        let has_text = self.layout.variables.iter().any(|variable| variable.kind == Kind::Text);
        if output.is_empty() && has_text && self.rules.allows_any_word() {
            return None;
        }
        self.rules.wrong_length(output, &|name| self.value_in(input, name))
    }

    fn value_in(&self, input: &str, name: &str) -> Option<i128> {
        let variables = &self.layout.variables;
        let id = self.layout.named(name).find(|&id| variables[id].scope == ROOT)?;
        // Most counts are on the first line, which spares reading the rest of a large input.
        if let Some(Step::Line(cells)) = self.layout.steps.first() {
            let values = cells.iter().take_while(|cell| matches!(cell, Step::Value(_))).count();
            if id < values {
                return input.split_whitespace().nth(id)?.parse().ok();
            }
        }
        Table::read(&self.layout, input)?.numbers[id].first().copied()
    }

    /// Says which word of the output is not allowed.
    pub fn wrong_word(&self, output: &str, ignores_case: bool) -> Option<String> {
        self.rules.wrong_word(output, ignores_case)
    }
}

/// The default allows any output.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct OutputRules {
    /// The number of lines: a number, or a variable of which the input has one.
    lines: Option<String>,
    modulus: Option<u64>,
    /// The words that may be printed, besides remainders.
    words: Vec<String>,
}

impl OutputRules {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    fn allows_any_word(&self) -> bool {
        self.modulus.is_none() && self.words.is_empty()
    }

    /// Adds a line of the stored file. `names` are the format's variables.
    pub(crate) fn parse_line(&mut self, line: &str, names: &[String]) -> Result<()> {
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim();
        match &*keyword.to_lowercase() {
            "lines" => {
                let is_known = names.iter().any(|name| name == rest);
                ensure!(is_known || rest.parse::<usize>().is_ok(), "the format has no `{rest}`");
                self.lines = Some(rest.into());
            }
            "modulo" => {
                let modulus = rest.parse().ok().filter(|&modulus| modulus > 0);
                self.modulus = Some(modulus.context("`modulo` takes a number such as 998244353")?);
            }
            "words" => {
                let words = rest.split([' ', '\t', ',']).filter(|word| !word.is_empty());
                self.words.extend(words.map(String::from));
            }
            _ => bail!("expected `lines`, `modulo` or `words`"),
        }
        Ok(())
    }

    /// `value_of` looks a variable up in the input.
    fn wrong_length(
        &self,
        output: &str,
        value_of: &dyn Fn(&str) -> Option<i128>,
    ) -> Option<String> {
        let lines = self.lines.as_ref()?;
        let wanted = lines.parse().ok().or_else(|| value_of(lines))?;
        // Blank lines at the end may be answers that are empty, or may be left over.
        let least = output.trim_end().lines().count() as i128;
        let most = output.lines().count() as i128;
        if (least..=most).contains(&wanted) {
            return None;
        }
        let noun = if most == 1 { "line" } else { "lines" };
        Some(format!("it printed {most} {noun}, and the statement asks for {wanted}"))
    }

    fn wrong_word(&self, output: &str, ignores_case: bool) -> Option<String> {
        if self.allows_any_word() {
            return None;
        }
        let is_allowed = |word: &str| {
            let is_same =
                |its: &String| its == word || ignores_case && its.eq_ignore_ascii_case(word);
            let is_remainder = |modulus| word.parse::<u64>().is_ok_and(|number| number < modulus);
            self.modulus.is_some_and(is_remainder) || self.words.iter().any(is_same)
        };
        let word = output.split_whitespace().find(|word| !is_allowed(word))?;
        let word: String = word.chars().take(LONGEST_QUOTE).collect();
        let remainder = self.modulus.map(|modulus| format!("a remainder in 0..{modulus}"));
        let words = self.words.iter().map(|word| format!("`{word}`"));
        let allowed = Vec::from_iter(remainder.into_iter().chain(words)).join(" or ");
        Some(format!("it printed `{word}`, and the statement asks for {allowed}"))
    }
}

/// The lines of the stored file.
impl fmt::Display for OutputRules {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(lines) = &self.lines {
            writeln!(out, "lines {lines}")?;
        }
        if let Some(modulus) = self.modulus {
            writeln!(out, "modulo {modulus}")?;
        }
        if !self.words.is_empty() {
            writeln!(out, "words {}", self.words.join(" "))?;
        }
        Ok(())
    }
}
