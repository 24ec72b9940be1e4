//! From a LeetCode statement, in English or Chinese, to the facts about its arguments.
//!
//! 1. [`cleaning`] gives each constraint one spelling, and puts a few stock sentences as formulas.
//! 2. [`lengths`] finds which lists share a length, and [`variables`] builds the arguments on that.
//! 3. [`marking`] sets a constraint's terms apart from its words, with the [`powers`] that a copy
//!    from the browser has flattened.
//! 4. [`wordings`] reads the sentences that only this site has. All others go to the
//!    [`RuleFinder`] that every site uses, which also checks each rule on the samples.
//! 5. [`story`] looks for what is promised outside the constraints.

mod cleaning;
mod lengths;
mod marking;
mod powers;
mod story;
#[cfg(test)]
mod tests;
mod variables;
mod wordings;

use super::signature::{Class, Parameter};
use crate::derive::fill_gaps;
use crate::facts::Facts;
use crate::generator::Plan;
use crate::model::{Layout, Table};
use crate::notation::{self, Expr, Op};
use crate::sentence::{sentences, split};
use crate::wording::RuleFinder;
use crate::{Derived, Generator};
use lengths::Lengths;
use powers::Doubtful;
use variables::Variables;
use wordings::Claim;

/// A longer statement is refused, so that no paste makes an import slow.
const MOST_BYTES: usize = 32 << 10;

pub struct Statement<'a> {
    /// What stands before the examples.
    pub story: &'a str,
    /// The list under "Constraints", with one on each line.
    pub constraints: &'a str,
    pub callee: Callee<'a>,
    /// As case text.
    pub sample_inputs: Vec<&'a str>,
}

#[derive(Clone, Copy)]
pub enum Callee<'a> {
    Function(&'a [Parameter]),
    Class(&'a Class),
}

pub fn derive(statement: &Statement) -> Derived {
    let facts = find_facts(statement).map(|facts| facts.render());
    // A name that the stored file cannot hold must not leave a file that does not open.
    let facts = facts.filter(|text| Generator::parse(text).is_ok());
    let mut notes = Vec::new();
    if facts.is_none() {
        notes.push("the constraints were not understood, so `stress` needs a `generate`".into());
    }
    Derived { facts, notes, ..Derived::default() }
}

fn find_facts(statement: &Statement) -> Option<Facts> {
    if statement.sample_inputs.is_empty()
        || statement.story.len() + statement.constraints.len() > MOST_BYTES
    {
        return None;
    }
    let constraints = cleaning::constraints(statement.constraints, statement.callee);
    let story = cleaning::clean(statement.story);
    // What the story seems to say of lengths is dropped if the samples do not bear it out.
    [true, false].into_iter().find_map(|trusts_story| {
        let lengths = Lengths::find(statement.callee, &constraints, &story, trusts_story);
        let variables = Variables::new(statement, &lengths, &constraints, &story)?;
        let has_powers = statement.constraints.contains("<sup>")
            || constraints.iter().any(|it| powers::are_written(it));
        find_rules(statement, &variables, &constraints, &story, has_powers)
    })
}

fn find_rules(
    statement: &Statement,
    variables: &Variables,
    constraints: &[String],
    story: &str,
    has_powers: bool,
) -> Option<Facts> {
    let mut variables = variables.clone();
    if story::has_search_tree(story, constraints) {
        variables.make_search_trees();
    }
    let facts = variables.facts();
    let layout = Layout::new(&facts).ok()?;
    let samples = statement.sample_inputs.iter().map(|text| Table::read(&layout, text));
    let samples: Vec<_> = samples.collect::<Option<_>>()?;
    let finder = RuleFinder::new(facts, &layout, &samples, &[]);
    let mut reader = Reader {
        finder,
        variables: &variables,
        has_powers,
        is_directed: story::is_directed(story),
    };
    for rule in &variables.implied_rules {
        reader.accept(std::slice::from_ref(rule));
    }
    // Which values are a graph's edges shows only once their ranges are known.
    let mut failed: Vec<&str> = constraints.iter().flat_map(|line| split(line)).collect();
    for _ in 0..2 {
        failed.retain(|sentence| !reader.read_constraint(sentence));
    }
    for sentence in failed {
        reader.finder.mark_unmet(sentence);
    }
    reader.read_story(story);
    reader.keep_within_types()?;
    for id in 0..layout.variables.len() {
        fill_gaps(&mut reader.finder, &samples, id)?;
    }
    let mut facts = reader.finder.facts;
    // `1 <= n == nums.length` has left `n = n`.
    facts.rules.retain(|rule| {
        rule.condition.sides(&[Op::Equal]).is_none_or(|[left, right]| left != right)
    });
    Some(facts)
}

struct Reader<'a> {
    finder: RuleFinder<'a>,
    variables: &'a Variables,
    /// Whether the paste kept its powers, so that `105` is just that.
    has_powers: bool,
    is_directed: bool,
}

impl Reader<'_> {
    /// Adds the rules of one sentence, and says whether it was understood.
    fn read_constraint(&mut self, sentence: &str) -> bool {
        if self.variables.is_definition(sentence) {
            return true;
        }
        if self.has_powers {
            return self.understand(sentence);
        }
        let is_wide = self.variables.mentions_wide(sentence);
        let [smaller, larger] = [Doubtful::AsWritten, Doubtful::AsPower]
            .map(|it| powers::restore(sentence, is_wide, it));
        let holds_as_written = self.understand(&smaller);
        if holds_as_written && smaller != larger {
            self.finder.mark_unmet(&format!(
                "the limit in `{sentence}` is ambiguous: the page may say `{larger}`"
            ));
        }
        // A sample that is beyond the smaller limit settles the doubt.
        holds_as_written || smaller != larger && self.understand(&larger)
    }

    fn understand(&mut self, sentence: &str) -> bool {
        let marked = sentences(&marking::mark(sentence, self.variables));
        let [marked] = &marked[..] else { return marked.is_empty() };
        let text = wordings::without_lead(&marked.text);
        match wordings::claim(&text, self.variables) {
            Some(claim) => self.take(claim),
            None if self.is_directed && wordings::speaks_of_trees(&text) => false,
            None => self.finder.understand(&text, &None),
        }
    }

    fn take(&mut self, claim: Claim) -> bool {
        match claim {
            Claim::Rules(readings) => readings.iter().any(|rules| self.accept(rules)),
            // The generator would point a tree's edges at random.
            Claim::Graph(sentence) if self.is_directed && wordings::speaks_of_trees(sentence) => {
                false
            }
            Claim::Graph(sentence) => self.finder.understand(sentence, &None),
        }
    }

    /// Adds rules in the notation of the stored file, if all of them hold on the samples.
    fn accept(&mut self, rules: &[String]) -> bool {
        let names = self.finder.facts.names();
        let formulas = rules.iter().map(|rule| notation::formula(rule, &names));
        let Some(formulas) = formulas.collect::<Option<Vec<_>>>() else { return false };
        self.finder.accept(&Vec::from_iter(formulas.into_iter().flat_map(Expr::conditions)), &None)
    }

    /// A page may allow `2^31` for an `i32`, which no case could hold.
    fn keep_within_types(&mut self) -> Option<()> {
        let plan = Plan::new(&self.finder.facts).ok()?;
        for (variable, range) in plan.layout.variables.iter().zip(&plan.ranges) {
            let Some(held) = self.variables.range_of_type(&variable.name) else { continue };
            if range.has_high_end() && range.high > *held.end() {
                self.accept(&[format!("{} <= {}", variable.name, held.end())]);
            }
            if range.has_low_end() && range.low < *held.start() {
                self.accept(&[format!("{} <= {}", held.start(), variable.name)]);
            }
        }
        Some(())
    }
}
