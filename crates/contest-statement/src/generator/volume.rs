//! How many numbers and letters an input has, as far as its sizes tell beforehand.
//!
//! With this, an `N` by `N` matrix gets the largest `N` that fits at the first try.

use super::plan::GenerationPlan;
use crate::facts::Kind;
use crate::model::{ROOT, Rows, ScopeId, Term};
use crate::notation::HUGE;

/// The most numbers and letters in an input.
pub(super) const MOST_VALUES: usize = 12_000_000;

impl GenerationPlan {
    /// The volume of the smallest input.
    pub(super) fn least_volume(&self) -> i128 {
        self.row_volume(ROOT, &Vec::from_iter(self.ranges.iter().map(|range| range.low)))
    }

    /// No input has more. Sizes that compete may keep all inputs far below it.
    pub(super) fn most_volume(&self) -> i128 {
        self.row_volume(ROOT, &Vec::from_iter(self.ranges.iter().map(|range| range.high)))
    }

    /// The volume of one row with all that is inside it, if each variable has that value. A text
    /// counts one more than its letters.
    pub(super) fn row_volume(&self, scope: ScopeId, values: &[i128]) -> i128 {
        let mut own = 0;
        for &id in &self.layout.scopes[scope].variables {
            let volume = match &self.roles[id].length {
                Some(length) => 1 + self.estimate(length, values),
                None if self.layout.variables[id].kind == Kind::Text => 1 + values[id],
                None => 1,
            };
            own = (own + volume).min(HUGE);
        }
        let children = &self.layout.scopes[scope].children;
        (own.max(self.least_row_volume(scope) as i128) + self.volume_of_scopes(children, values))
            .min(HUGE)
    }

    /// A row that has rows inside it, or depends on other rows, takes as long to make as several
    /// plain values. It counts for as many, so that the cap bounds the time too.
    pub(super) fn least_row_volume(&self, scope: ScopeId) -> usize {
        if !self.layout.scopes[scope].children.is_empty() {
            8
        } else if self.conditions[scope].iter().any(|condition| condition.is_positional) {
            6
        } else {
            1
        }
    }

    /// The volume of all the rows of scopes that lie in one row.
    pub(super) fn volume_of_scopes(&self, scopes: &[ScopeId], values: &[i128]) -> i128 {
        let (mut repetitions, mut longest_query) = (0_i128, 0);
        for &scope in scopes {
            let row = self.row_volume(scope, values);
            match self.layout.length(scope) {
                Some(length) => {
                    let rows = self.estimate(length, values).max(0);
                    repetitions = repetitions.saturating_add(rows.saturating_mul(row));
                }
                None => longest_query = longest_query.max(row),
            }
        }
        repetitions.min(HUGE) + longest_query
    }

    /// An index counts as its middle value, which gives the right volume for a triangle.
    fn estimate(&self, term: &Term, values: &[i128]) -> i128 {
        match term {
            Term::Number(number) => *number,
            Term::Value(place) => values[place.variable],
            Term::Index(scope) => match &self.layout.scopes[*scope].rows {
                Rows::Counted { first, length, .. } => {
                    self.estimate(first, values) + (self.estimate(length, values) - 1) / 2
                }
                _ => 0,
            },
            Term::Apply(op, parts) if parts.len() == 2 => {
                let [left, right] = [0, 1].map(|at| self.estimate(&parts[at], values));
                op.calculate(left, right).unwrap_or(1)
            }
            _ => 1,
        }
    }
}
