//! From a LeetCode statement, in English or Chinese, to the facts about its arguments.
//!
//! 1. [`cleaning`] gives each constraint one spelling, and puts a few stock sentences as formulas.
//! 2. [`lengths`] finds which lists share a length, and [`variables`] builds the arguments on that.
//! 3. [`marking`] sets a constraint's terms apart from its words, with the [`powers`] that a copy
//!    from the browser has flattened.
//! 4. [`wordings`] reads the sentences that only this site has. All others go to the
//!    [`Rules`] that every site uses, which also check each rule on the samples.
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

use contest_statement::Derived;
use contest_statement::leetcode::signature::{Class, Parameter};
use contest_statement::rules::{Rules, derive_with};
use contest_statement::sentence::{sentences, split};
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
    let facts = find_facts(statement);
    let mut notes = Vec::new();
    if facts.is_none() {
        notes.push("the constraints were not understood, so `stress` needs a `generate`".into());
    }
    Derived { facts, notes, ..Derived::default() }
}

fn find_facts(statement: &Statement) -> Option<String> {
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
        find_rules(statement, variables, &constraints, &story)
    })
}

fn find_rules(
    statement: &Statement,
    mut variables: Variables,
    constraints: &[String],
    story: &str,
) -> Option<String> {
    if story::has_search_tree(story, constraints) {
        variables.make_search_trees();
    }
    let has_powers = constraints.iter().any(|line| powers::are_written(line));
    let start = variables.stored_start(statement.callee)?;
    let mut is_any_understood = false;
    let stored = derive_with(&start, &statement.sample_inputs, &mut |rules| {
        let mut reader = Reader {
            rules,
            variables: &variables,
            has_powers,
            is_directed: story::is_directed(story),
        };
        is_any_understood = reader.read_constraints(constraints);
        reader.read_story(story);
        reader.keep_within_types();
    });
    // With only the samples' limits, a `generate` from the signature is the better start.
    if is_any_understood { stored } else { None }
}

struct Reader<'a, 'r> {
    rules: &'a mut Rules<'r>,
    variables: &'a Variables,
    /// Whether the paste kept its powers, so that `105` is just that.
    has_powers: bool,
    is_directed: bool,
}

impl Reader<'_, '_> {
    /// Returns whether any was understood.
    fn read_constraints(&mut self, constraints: &[String]) -> bool {
        for rule in &self.variables.implied_rules {
            self.rules.accept(std::slice::from_ref(rule));
        }
        // Which values are a graph's edges shows only once their ranges are known.
        let mut failed: Vec<&str> = constraints.iter().flat_map(|line| split(line)).collect();
        let count = failed.len();
        for _ in 0..2 {
            failed.retain(|sentence| !self.read_constraint(sentence));
        }
        for sentence in &failed {
            self.rules.mark_unmet(sentence);
        }
        failed.len() < count
    }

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
            self.rules.mark_unmet(&format!(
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
            None => self.rules.understand(&text),
        }
    }

    fn take(&mut self, claim: Claim) -> bool {
        match claim {
            Claim::Rules(readings) => readings.iter().any(|rules| self.rules.accept(rules)),
            // The generator would point a tree's edges at random.
            Claim::Graph(sentence) if self.is_directed && wordings::speaks_of_trees(sentence) => {
                false
            }
            Claim::Graph(sentence) => self.rules.understand(sentence),
        }
    }

    /// A page may allow `2^31` for an `i32`, which no case could hold.
    fn keep_within_types(&mut self) {
        for limits in self.rules.limits() {
            let Some(held) = self.variables.range_of_type(&limits.variable) else { continue };
            if limits.high.is_some_and(|high| high > *held.end()) {
                self.rules.accept(&[format!("{} <= {}", limits.variable, held.end())]);
            }
            if limits.low.is_some_and(|low| low < *held.start()) {
                self.rules.accept(&[format!("{} <= {}", held.start(), limits.variable)]);
            }
        }
    }
}
