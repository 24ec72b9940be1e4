//! Rules, and the terms that they are made of.

use super::{ScopeId, VariableId};
use crate::notation::Op;

/// A formula with its names resolved. Truth is 1 and falsehood is 0.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term {
    Number(i128),
    /// The index of the scope's current row.
    Index(ScopeId),
    /// A number, or a text's length.
    Value(Place),
    /// The fingerprint of a text, which is only good for telling texts apart.
    Word(Place),
    /// The fingerprint of one letter, counted from 1.
    Letter(Place, Box<Term>),
    Occurrences(Place, char),
    /// Over the rows of a scope that lie within the current row of `within`.
    Sum {
        within: ScopeId,
        scope: ScopeId,
        term: Box<Term>,
    },
    Apply(Op, Vec<Term>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    pub variable: VariableId,
    /// The last subscripts. Those that are left out are the current rows'.
    pub subscripts: Vec<Term>,
}

pub(crate) struct Rule {
    /// The rule must hold in each row of this scope.
    pub home: ScopeId,
    pub demand: Demand,
    /// The rule as the facts have it.
    pub text: String,
}

pub(crate) enum Demand {
    Holds(Term),
    Letters(VariableId, Vec<char>),
    Words(VariableId, Vec<String>),
    DistinctLetters(VariableId),
    /// A decimal has this many digits after its point.
    Places(VariableId, usize),
    /// No value occurs twice, in all the rows of all the keys.
    Distinct(Vec<Key>),
    /// No value of one key is a value of the other.
    Apart([Key; 2]),
    Connected {
        ends: [VariableId; 2],
        vertices: Term,
    },
}

/// A tuple that each row of a scope has.
pub(crate) struct Key {
    pub scope: ScopeId,
    pub terms: Vec<Term>,
    pub is_unordered: bool,
}

impl Term {
    pub fn value(variable: VariableId) -> Self {
        Self::Value(Place { variable, subscripts: Vec::new() })
    }

    pub fn apply(op: Op, left: Term, right: Term) -> Self {
        Self::Apply(op, vec![left, right])
    }

    /// The variable, if this is just its value in the current row.
    pub fn as_variable(&self) -> Option<VariableId> {
        match self {
            Self::Value(place) if place.subscripts.is_empty() => Some(place.variable),
            _ => None,
        }
    }

    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::Value(place)
            | Self::Word(place)
            | Self::Letter(place, _)
            | Self::Occurrences(place, _) => Some(place),
            _ => None,
        }
    }

    /// The two sides, if this applies one of `ops`.
    pub fn sides(&self, ops: &[Op]) -> Option<[&Term; 2]> {
        match self {
            Self::Apply(op, parts) if ops.contains(op) && parts.len() == 2 => {
                Some([&parts[0], &parts[1]])
            }
            _ => None,
        }
    }

    /// This and all that is inside it.
    pub fn walk(&self) -> Vec<&Term> {
        let mut parts: Vec<&Term> = self.place().iter().flat_map(|it| &it.subscripts).collect();
        match self {
            Self::Letter(_, term) | Self::Sum { term, .. } => parts.push(term),
            Self::Apply(_, terms) => parts.extend(terms),
            _ => {}
        }
        std::iter::once(self).chain(parts.into_iter().flat_map(Self::walk)).collect()
    }

    pub fn variables(&self) -> impl Iterator<Item = VariableId> {
        self.walk().into_iter().filter_map(|term| Some(term.place()?.variable))
    }

    pub fn has_sum(&self) -> bool {
        self.walk().iter().any(|term| matches!(term, Self::Sum { .. }))
    }
}
