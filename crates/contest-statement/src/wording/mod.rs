//! From the sentences of a statement, in English or Japanese, to rules.
//!
//! A sentence gives *readings*: lists of conditions, each of which says at least all that the
//! sentence does. Saying more only leaves some valid inputs out. The first reading that holds on
//! every sample is kept, and a sentence with none is quoted as unmet.

mod amounts;
mod claims;
mod distinct;
mod graphs;
mod numbers;
mod queries;
mod readings;
mod rewrite;
mod story;
mod subjects;
mod sums;
mod texts;
mod usual;

pub(super) use story::modulus;
pub(super) use subjects::declared_kinds;

use super::facts::{Constraint, Facts, Kind};
use super::format::Spelled;
use super::model::{Layout, Table, Variable};
use super::notation::{self, Expr};
use super::task::{Block, Part, Version};
use crate::sentence::{self, Sentence, sentences};

/// A longer sentence is not even tried, and no more of one is quoted.
const MOST_SENTENCE_BYTES: usize = 1000;
/// How often a sentence may be split into clauses.
const MOST_SPLITS: usize = 2;

type Reading = Vec<Expr>;

/// Gathers the rules of one task.
pub(super) struct RuleFinder<'a> {
    layout: &'a Layout,
    samples: &'a [Table<'a>],
    spelled: &'a [Spelled],
    names: Vec<String>,
    /// Whether the story speaks of directed edges.
    is_directed: bool,
    pub facts: Facts,
}

impl<'a> RuleFinder<'a> {
    pub fn new(
        facts: Facts,
        layout: &'a Layout,
        samples: &'a [Table<'a>],
        spelled: &'a [Spelled],
    ) -> Self {
        Self { layout, samples, spelled, names: facts.names(), is_directed: false, facts }
    }

    pub fn read_constraints(&mut self, version: Version) {
        self.is_directed = story::is_directed(version);
        // The case that a heading such as "For each query of type 1:" gives the list below it.
        let mut heading: Option<(usize, Option<String>)> = None;
        let mut failed = Vec::new();
        for block in version.blocks(Part::Constraints) {
            let depth = if let Block::Item { depth, .. } = block { depth + 1 } else { 0 };
            heading = heading.filter(|(its, _)| *its < depth);
            for Sentence { quote, text } in sentences(block.text()) {
                let (case, text) = self.split_case(&text);
                let case = case.or(heading.clone().and_then(|(_, case)| case));
                if text.is_empty() {
                    heading = Some((depth, case));
                } else if !self.understand(&text, &case) {
                    failed.push((Sentence { quote, text }, case));
                }
            }
        }
        // Which values are a graph's edges shows only once their ranges are known.
        for (sentence, case) in failed {
            if !self.understand(&sentence.text, &case) {
                self.keep_what_holds(&sentence.text, &case);
                self.mark_unmet(&sentence.quote);
            }
        }
    }

    pub fn mark_unmet(&mut self, quote: &str) {
        let mut shown = String::new();
        for sign in quote.chars().filter(|sign| !sign.is_control()) {
            if shown.len() + sign.len_utf8() > MOST_SENTENCE_BYTES {
                break;
            }
            shown.push(sign);
        }
        if !self.facts.unmet.contains(&shown) {
            self.facts.unmet.push(shown);
        }
    }

    /// Whether a condition is about the format's variables, and holds on every sample.
    fn holds(&self, constraint: &Constraint) -> bool {
        let Ok(rules) = self.layout.bind(constraint) else { return false };
        if constraint.condition.walk().into_iter().any(|part| self.is_before_first_item(part)) {
            return false;
        }
        rules.iter().all(|rule| self.samples.iter().all(|sample| sample.obeys(rule)))
    }

    /// Adds the conditions, if all of them hold on every sample.
    pub fn accept(&mut self, conditions: &[Expr], case: &Option<String>) -> bool {
        let constraint = |it: &Expr| Constraint {
            case: case.clone(),
            condition: rewrite::with_unambiguous_letters(self.with_free_indices(it)),
        };
        let constraints: Vec<_> = conditions.iter().map(constraint).collect();
        if !constraints.iter().all(|constraint| self.holds(constraint)) {
            return false;
        }
        for constraint in constraints {
            if !self.facts.rules.contains(&constraint) {
                self.facts.rules.push(constraint);
            }
        }
        true
    }

    /// Adds the first reading that holds on every sample, and says whether there was one.
    fn accept_first(&mut self, readings: &[Reading], case: &Option<String>) -> bool {
        for reading in readings {
            if self.accept(reading, case) {
                return true;
            }
        }
        false
    }

    /// Adds the rules that a sentence gives, and says whether it was understood.
    pub fn understand(&mut self, text: &str, case: &Option<String>) -> bool {
        self.accept_first(&self.readings(text, MOST_SPLITS), case)
    }

    /// Of `1 <= L <= R <= k` with an unknown `k`, the first two parts still make better inputs.
    fn keep_what_holds(&mut self, text: &str, case: &Option<String>) {
        for condition in self.readings(text, 0).into_iter().next().unwrap_or_default() {
            self.accept(&[condition], case);
        }
    }

    /// Whether a condition has an index in it, and no item of an array but a row's length.
    fn is_about_indices(&self, condition: &Expr) -> bool {
        let names: Vec<_> =
            condition.walk().into_iter().filter(|it| it.as_name().is_some()).collect();
        names.iter().all(|name| name.parts().is_empty() || self.is_length(name))
            && names.iter().any(|name| self.is_index(name))
    }

    /// A rule about `A_0` would hold for nothing, if the statement counts from 0 and the format from 1.
    fn is_before_first_item(&self, item: &Expr) -> bool {
        let Some(variable) = self.variable(item) else { return false };
        let scopes = self.layout.repetitions(variable.scope);
        item.parts().iter().rev().zip(scopes.iter().rev()).any(|(subscript, scope)| {
            let first = self.layout.counter(*scope).and_then(|counter| counter.first.constant());
            subscript.constant().zip(first).is_some_and(|(subscript, first)| subscript < first)
        })
    }

    fn is_length(&self, expr: &Expr) -> bool {
        let counters = (0..self.layout.scopes.len()).filter_map(|scope| self.layout.counter(scope));
        counters.flat_map(|counter| counter.last.names()).any(|name| Some(name) == expr.as_name())
    }

    fn is_index(&self, expr: &Expr) -> bool {
        expr.as_name().is_some() && expr.parts().is_empty() && self.variable(expr).is_none()
    }

    fn variable(&self, expr: &Expr) -> Option<&'a Variable> {
        Some(&self.layout.variables[self.layout.named(expr.as_name()?).next()?])
    }

    fn is_text(&self, expr: &Expr) -> bool {
        let family = self.family(expr).into_iter().next();
        self.variable(family.as_ref().unwrap_or(expr)).is_some_and(|it| it.kind == Kind::Text)
    }

    /// The terms in a list of pieces of TeX and code.
    fn terms(&self, list: &str) -> Option<Vec<Expr>> {
        let terms = notation::terms(&sentence::spans(list).join(", "), &self.names)?;
        Some(terms.iter().map(|term| self.with_written_subscripts(term)).collect())
    }

    fn term(&self, text: &str) -> Option<Expr> {
        let mut terms = self.terms(text)?;
        if terms.len() == 1 { terms.pop() } else { None }
    }
}
