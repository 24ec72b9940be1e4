//! For a site whose own code knows the format, and reads some of the constraints itself.

use crate::Generator;
use crate::derive::fill_gaps;
use crate::facts::Facts;
use crate::generator::GenerationPlan;
use crate::model::{Layout, Table};
use crate::notation::{self, Expr, Op};
use crate::wording::RuleFinder;

/// The rules so far. Only those that hold on every sample are taken.
pub struct Rules<'a>(RuleFinder<'a>);

/// What the rules let a variable be.
pub struct Limits {
    pub variable: String,
    pub low: Option<i128>,
    pub high: Option<i128>,
}

/// The text to store: the file `start`, with what `read` adds to it. `None` if the samples do not
/// fit its format, or nothing could be generated from the result.
pub fn derive_with(
    start: &str,
    samples: &[&str],
    read: &mut dyn FnMut(&mut Rules),
) -> Option<String> {
    let facts = Facts::parse(start).ok()?;
    let layout = Layout::new(&facts).ok()?;
    let samples: Vec<_> =
        samples.iter().map(|text| Table::read(&layout, text)).collect::<Option<_>>()?;
    let mut rules = Rules(RuleFinder::new(facts, &layout, &samples, &[]));
    read(&mut rules);
    let Rules(mut finder) = rules;
    for id in 0..layout.variables.len() {
        fill_gaps(&mut finder, &samples, id)?;
    }
    // Where two names turned out to be one, `n = n` is left.
    let is_trivial =
        |condition: &Expr| condition.sides(&[Op::Equal]).is_some_and(|[left, right]| left == right);
    finder.facts.rules.retain(|rule| !is_trivial(&rule.condition));
    Some(finder.facts.render()).filter(|text| Generator::parse(text).is_ok())
}

impl Rules<'_> {
    /// Adds rules in the notation of the stored file, if all of them hold.
    pub fn accept(&mut self, rules: &[String]) -> bool {
        let names = self.0.facts.names();
        let formulas = rules.iter().map(|rule| notation::formula(rule, &names));
        let Some(formulas) = formulas.collect::<Option<Vec<_>>>() else { return false };
        self.0.accept(&Vec::from_iter(formulas.into_iter().flat_map(Expr::conditions)), &None)
    }

    /// Adds what a sentence in the regular spelling says, by the wordings that every site shares.
    pub fn understand(&mut self, sentence: &str) -> bool {
        self.0.understand(sentence, &None)
    }

    pub fn mark_unmet(&mut self, quote: &str) {
        self.0.mark_unmet(quote);
    }

    pub fn limits(&self) -> Vec<Limits> {
        let Ok(plan) = GenerationPlan::new(&self.0.facts) else { return Vec::new() };
        let mut limits = Vec::new();
        for (variable, range) in plan.layout.variables.iter().zip(&plan.ranges) {
            limits.push(Limits {
                variable: variable.name.clone(),
                low: range.has_low_end().then_some(range.low),
                high: range.has_high_end().then_some(range.high),
            });
        }
        limits
    }
}
