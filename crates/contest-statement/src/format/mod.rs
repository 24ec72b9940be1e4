//! The layout of an input: which values stand on which lines, and what repeats.

mod cells;
mod find;
mod fold;

pub(super) use find::candidates;

use super::notation::Expr;
use super::prose::Claim;

/// A piece of a format. Lines hold values, literals and runs; the rest hold lines.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Node {
    /// A name, with one subscript for each repetition around it that the statement shows.
    Value(Expr),
    /// A word that is always the same, such as a query's tag.
    Literal(String),
    Line(Vec<Node>),
    /// Repeats lines, or values within a line.
    Repeat(Counter, Vec<Node>),
    /// One of several lines, each of which starts with a literal of its own.
    Choice(Vec<Case>),
}

/// `index` goes from `first` to `last`, both included.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Counter {
    pub index: String,
    pub first: Expr,
    pub last: Expr,
}

/// One form of a query.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Case {
    pub tag: String,
    pub rest: Vec<Node>,
}

/// One way to understand a statement's format, which the samples still have to confirm.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub nodes: Vec<Node>,
    pub words: Vec<Spelled>,
    /// Whether an array runs from `A_N` down to `A_0`. In `nodes` it counts up all the same.
    pub counts_down: bool,
    /// What else the sentences say, if the format was described in sentences.
    pub claims: Vec<Claim>,
}

/// A word that the format spells out letter by letter, as `S_1 S_2 \dots S_N` with no spaces.
#[derive(Clone, Debug)]
pub(super) struct Spelled {
    pub value: Expr,
    pub letters: Counter,
}

impl Counter {
    pub fn length(&self) -> Expr {
        super::notation::Op::Subtract.of([self.last.clone(), self.first.clone()]).plus(1)
    }
}

impl Node {
    /// The nodes directly inside this one.
    pub fn children(&self) -> Vec<&Node> {
        match self {
            Self::Value(_) | Self::Literal(_) => Vec::new(),
            Self::Line(nodes) | Self::Repeat(_, nodes) => nodes.iter().collect(),
            Self::Choice(cases) => cases.iter().flat_map(|case| &case.rest).collect(),
        }
    }

    pub fn values(&self) -> Vec<&Expr> {
        match self {
            Self::Value(value) => vec![value],
            _ => self.children().into_iter().flat_map(Self::values).collect(),
        }
    }
}
