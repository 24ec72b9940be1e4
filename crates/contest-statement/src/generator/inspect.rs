//! What the format and the rules say about a given input.

use super::example::Example;
use super::{GenerationPlan, Generator};
use crate::facts::Kind;
use crate::model::{Table, VariableId};
use std::fmt::{self, Display};

#[derive(Debug, PartialEq)]
pub enum Validity {
    /// It obeys every rule. It may still break a constraint that is unmet.
    Valid,
    /// The format does not take exactly its words.
    Misfit,
    /// It breaks these rules, which are quoted as they are stored.
    Breaks(Vec<String>),
}

/// How large an input's sizes are. It prints as `N = 3463 of 100000, Q = 200000`.
#[derive(Clone, Debug, Default)]
pub struct Sizes {
    sizes: Vec<Size>,
    falls_short: bool,
}

#[derive(Clone, Debug)]
struct Size {
    name: String,
    /// The highest value that it has anywhere in the input.
    reached: i128,
    limit: i128,
}

impl Sizes {
    pub(super) fn of(plan: &GenerationPlan, table: &Table, falls_short: bool) -> Self {
        let mut sizes = Vec::new();
        for (id, role) in plan.roles.iter().enumerate() {
            if !role.is_size || role.length.is_some() || role.label_of.is_some() {
                continue;
            }
            let (name, limit) = (plan.shown_name(id), plan.ranges[id].high);
            let reached = table.numbers[id].iter().copied().max();
            sizes.extend(reached.map(|reached| Size { name, reached, limit }));
        }
        Self { sizes, falls_short }
    }

    pub fn is_empty(&self) -> bool {
        self.sizes.is_empty()
    }

    /// Whether the rules allow a larger input than this one.
    pub fn falls_short(&self) -> bool {
        self.falls_short
    }
}

impl Display for Sizes {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (at, Size { name, reached, limit }) in self.sizes.iter().enumerate() {
            let comma = if at > 0 { ", " } else { "" };
            write!(formatter, "{comma}{name} = {reached}")?;
            if reached < limit {
                write!(formatter, " of {limit}")?;
            }
        }
        Ok(())
    }
}

impl GenerationPlan {
    /// `N`, or `|S|` for a text, whose number is its length.
    pub(super) fn shown_name(&self, id: VariableId) -> String {
        let variable = &self.layout.variables[id];
        match variable.kind {
            Kind::Text => format!("|{}|", variable.name),
            _ => variable.name.clone(),
        }
    }
}

impl Generator {
    pub fn check(&self, text: &str) -> Validity {
        let Some(table) = self.read(text) else { return Validity::Misfit };
        let mut broken = Vec::new();
        for rule in &self.plan.rules {
            if !broken.contains(&rule.text) && !table.obeys(rule) {
                broken.push(rule.text.clone());
            }
        }
        if broken.is_empty() { Validity::Valid } else { Validity::Breaks(broken) }
    }

    /// `None` if the text does not fit the format.
    pub fn sizes(&self, text: &str) -> Option<Sizes> {
        let mut sizes = Sizes::of(&self.plan, &self.read(text)?, false);
        sizes.falls_short = sizes.sizes.iter().any(|size| size.reached < size.limit);
        Some(sizes)
    }

    /// Where each test of a multi-test input lies in its text, in bytes. `None` if the problem has
    /// no such tests, or the text does not fit the format.
    pub fn tests(&self, text: &str) -> Option<Vec<std::ops::Range<usize>>> {
        let scope = self.plan.layout.test_cases()?;
        let table = self.read(text)?;
        let offset = |word: &str| word.as_ptr() as usize - text.as_ptr() as usize;
        let mut starts = text.split_whitespace().map(offset).skip(1).peekable();
        let mut tests = Vec::new();
        for test in table.rows(scope) {
            let start = *starts.peek()?;
            starts.nth(table.words_in_row(scope, test).checked_sub(1)?);
            tests.push(start..starts.peek().copied().unwrap_or(text.len()));
        }
        Some(tests)
    }

    /// `None` unless the format takes exactly the text's words, and each number is one.
    pub(super) fn read(&self, text: &str) -> Option<Table<'_>> {
        let mut table = Table::read(&self.plan.layout, text)?;
        for (variable, words) in self.plan.layout.variables.iter().zip(&mut table.texts) {
            let is_well_formed = |word: &String| match variable.kind {
                Kind::Integer => word.parse::<i128>().is_ok(),
                Kind::Decimal => word.parse::<f64>().is_ok(),
                Kind::Text => true,
            };
            if !words.iter().all(is_well_formed) {
                return None;
            }
            if variable.kind == Kind::Integer {
                *words = Vec::new();
            }
        }
        Some(table)
    }

    pub(super) fn example(&self, text: &str) -> Option<Example<'_>> {
        Some(Example::new(&self.plan, self.read(text)?))
    }
}
