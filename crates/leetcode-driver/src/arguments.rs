//! Hands out a case's values by name, so that every fault names its argument.

use crate::value::{Parser, glimpse};
use crate::{Read, Value};
use std::collections::VecDeque;

pub struct Arguments {
    /// A value that could not be parsed is last, and is reported when its name is known.
    values: VecDeque<Result<Value, String>>,
    taken: Vec<&'static str>,
    /// For a design class, which call these belong to.
    context: String,
    /// Whether all were taken, so that their call is running.
    are_passed: bool,
}

/// A panic's message has the line in the method, and this adds which of many calls it was.
impl Drop for Arguments {
    fn drop(&mut self) {
        if self.are_passed && !self.context.is_empty() && std::thread::panicking() {
            eprintln!("in {}", self.context.trim_end_matches([':', ' ']));
        }
    }
}

impl Arguments {
    /// Reads one value on each line, as the site's case box has them, or `name = value, ...`.
    pub fn parse(text: &str) -> Self {
        let mut parser = Parser(text.trim_start_matches('\u{feff}'));
        let mut values = VecDeque::new();
        while values.back().is_none_or(Result::is_ok) {
            let Some(value) = parser.argument() else { break };
            values.push_back(value);
        }
        Self { values, taken: Vec::new(), context: String::new(), are_passed: false }
    }

    pub fn take<T: Read>(&mut self, name: &'static str) -> Result<T, String> {
        self.taken.push(name);
        let value = self.values.pop_front().unwrap_or_else(|| Err("missing".into()));
        value
            .and_then(T::read)
            .map_err(|cause| format!("{}argument `{name}`: {cause}", self.context))
    }

    /// Fails if any value is left.
    pub fn finish(&mut self) -> Result<(), String> {
        self.are_passed = self.values.is_empty();
        let Some(extra) = self.values.pop_front() else { return Ok(()) };
        let extra = extra.map_or_else(|cause| cause, |value| glimpse(&value.to_string()));
        Err(format!("{}more arguments than ({}): {extra}", self.context, self.taken.join(", ")))
    }

    /// The two lines of a design problem, as the name and the arguments of each call.
    pub fn calls(&mut self, class: &str) -> Result<Vec<(String, Self)>, String> {
        let names: Vec<String> = self.take("method names")?;
        let lists: Vec<Vec<Value>> = self.take("argument lists")?;
        self.finish()?;
        if names.len() != lists.len() {
            return Err(format!(
                "{} method names, but {} argument lists",
                names.len(),
                lists.len()
            ));
        }
        if !names.first().is_some_and(|name| crate::same_name(name, class)) {
            return Err(format!("the first call must be \"{class}\""));
        }
        let call = |(index, (name, values)): (usize, (String, Vec<Value>))| {
            let context = format!("call {} ({name}): ", index + 1);
            (
                name,
                Self {
                    values: values.into_iter().map(Ok).collect(),
                    taken: Vec::new(),
                    context,
                    are_passed: false,
                },
            )
        };
        Ok(names.into_iter().zip(lists).enumerate().map(call).collect())
    }
}
