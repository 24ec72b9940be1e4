//! The part that each variable plays in an input.

use crate::facts::Kind;
use crate::model::{Layout, ROOT, ScopeId, Term, VariableId};
use crate::notation::Op;

/// What is known of one variable.
#[derive(Clone, Default)]
pub(super) struct Role {
    /// It decides how long the input is, or how far other values range.
    pub is_size: bool,
    /// Another value of its row is above it, as `r` is above `l`.
    pub is_below_another: bool,
    /// It is at most its own index, as the parent of a vertex is.
    pub is_parent: bool,
    /// It is part of something that must be distinct.
    pub is_key: bool,
    /// The size outside its rows that it counts up to, as a vertex does to `N`.
    pub label_of: Option<VariableId>,
    /// What a text's length equals, as in `|S| = N`.
    pub length: Option<Term>,
    pub is_prime: bool,
    /// All the numbers that it may be, if they are listed.
    pub options: Vec<i128>,
    /// How many digits follow the decimal point.
    pub places: usize,
    pub letters: Vec<char>,
    pub has_distinct_letters: bool,
    pub words: Vec<String>,
}

/// Finds the sizes, and what else the comparisons in each scope show.
pub(super) fn find_sizes(roles: &mut [Role], layout: &Layout, comparisons: &[Vec<&Term>]) {
    let lengths = (0..layout.scopes.len()).filter_map(|scope| layout.length(scope));
    lengths.flat_map(Term::variables).for_each(|id| roles[id].is_size = true);
    for (role, variable) in roles.iter_mut().zip(&layout.variables) {
        role.is_size |= variable.kind == Kind::Text && role.words.is_empty();
    }
    let scope_of = |id: VariableId| layout.variables[id].scope;
    // Inner scopes come first and each is seen twice, so that what bounds a size becomes one.
    for (home, terms) in comparisons.iter().enumerate().rev() {
        for term in terms.iter().chain(terms) {
            let Some([below, above]) = term.sides(&[Op::Less, Op::AtMost, Op::Equal]) else {
                continue;
            };
            let Some(below) = below.as_variable() else { continue };
            roles[below].is_parent |= home != ROOT && above.walk().contains(&&Term::Index(home));
            for above in above.variables().filter(|above| *above != below) {
                let is_outer = scope_of(above) != home && scope_of(below) == home;
                roles[above].is_size |= roles[below].is_size || is_outer;
                roles[below].is_below_another |= scope_of(above) == scope_of(below);
            }
        }
    }
    for (home, terms) in comparisons.iter().enumerate() {
        for term in terms.iter().chain(terms) {
            find_label_or_length(roles, layout, home, term);
        }
    }
}

fn find_label_or_length(roles: &mut [Role], layout: &Layout, home: ScopeId, term: &Term) {
    let own = |side: &Term| side.as_variable().filter(|id| layout.variables[*id].scope == home);
    if let Some([left, right]) = term.sides(&[Op::Equal]) {
        for (side, length) in [(left, right), (right, left)] {
            if let Some(id) = own(side)
                && layout.variables[id].kind == Kind::Text
                && length.variables().all(|other| other < id)
            {
                roles[id].length = Some(length.clone());
            }
        }
    } else if let Some([below, above]) = term.sides(&[Op::Less, Op::AtMost])
        && let Some(id) = own(below).filter(|id| !roles[*id].is_size)
        && let [size] = above.variables().collect::<Vec<_>>()[..]
    {
        if layout.variables[size].scope != home {
            roles[id].label_of = Some(size);
        } else if roles[id].label_of.is_none() {
            // In `u < v <= N`, `u` is one too.
            roles[id].label_of = roles[size].label_of;
        }
    }
}
