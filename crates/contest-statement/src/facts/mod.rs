//! What is derived from a statement, and the text file in which it is stored.

mod ambiguity;
mod arguments;
mod read;
mod write;

pub(crate) use ambiguity::unambiguous;

use super::format::Node;
use super::leetcode::arguments::Arguments;
use super::notation::Expr;
use super::output::OutputRules;

/// The newest version that can be read. A file is written in the oldest that can hold it.
const NEWEST_VERSION: u32 = 2;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Facts {
    pub format: Vec<Node>,
    /// For a LeetCode problem, whose `format` follows from them.
    pub arguments: Option<Arguments>,
    /// The variables that are not integers.
    pub kinds: Vec<(String, Kind)>,
    pub rules: Vec<Constraint>,
    /// Constraints, in the statement's words, that no rule covers.
    pub unmet: Vec<String>,
    pub output: OutputRules,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Integer,
    Text,
    /// Read as `f64`. Rules see its whole part.
    Decimal,
}

const KINDS: [(&str, Kind); 2] = [("text", Kind::Text), ("decimal", Kind::Decimal)];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Constraint {
    /// The tag of the queries that this is about, if it is not about all.
    pub case: Option<String>,
    pub condition: Expr,
}

impl From<Expr> for Constraint {
    fn from(condition: Expr) -> Self {
        Self { case: None, condition }
    }
}

impl Facts {
    fn version(&self) -> u32 {
        if self.output.is_empty() && self.arguments.is_none() { 1 } else { 2 }
    }

    pub fn names(&self) -> Vec<String> {
        let values = self.format.iter().flat_map(Node::values);
        values.filter_map(Expr::as_name).map(String::from).collect()
    }
}
