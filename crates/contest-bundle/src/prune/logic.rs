//! Facts about what is in use, and rules that derive one fact from several.

use crate::resolve::ImportId;
use crate::tree::{ItemId, ModuleId};
use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

/// A module as some code sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct View {
    pub module: ModuleId,
    /// Whether the code is in the module, and so sees what is private.
    pub is_inside: bool,
}

impl View {
    pub fn inside(module: ModuleId) -> Self {
        Self { module, is_inside: true }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    /// The module is live, though nothing in it need be.
    Module(ModuleId),
    /// The item is live. For an inherent impl or a trait, that is without its members.
    Item(ItemId),
    /// The nth member of an inherent impl or of a trait.
    Member(ItemId, usize),
    /// One leaf of a `use` is live.
    Import(ImportId),
    /// Some live code may use a method or an associated item of this name.
    Called(SmolStr),
    /// Some live impl has a member of this name.
    Defined(SmolStr),
    /// A member of this trait is `Called`, so the trait is needed wherever it is in scope.
    Wanted(ItemId),
    /// The module puts a needed trait in scope.
    Offers(View),
    /// Only one impl has this shape, so its type arguments can be inferred from it.
    Unrivalled(String),
    /// A trait has a function that makes a value of this type, as `Default` does.
    Constructible(ItemId),
    /// One of several facts holds.
    Either(usize),
}

struct Rule {
    /// How many of its conditions do not hold yet.
    missing: usize,
    conclusion: Fact,
}

#[derive(Default)]
pub struct Logic {
    known: FxHashSet<Fact>,
    /// Facts whose consequences have not been drawn yet.
    fresh: Vec<Fact>,
    rules: Vec<Rule>,
    /// For a fact that does not hold yet, the indices of the rules that have it as a condition.
    waiting: FxHashMap<Fact, Vec<usize>>,
    /// How many [`Fact::Either`] there are.
    alternatives: usize,
}

impl Logic {
    pub fn holds(&self, fact: &Fact) -> bool {
        self.known.contains(fact)
    }

    pub fn assert(&mut self, fact: Fact) {
        let is_new = self.known.insert(fact.clone());
        if is_new {
            self.fresh.push(fact);
        }
    }

    /// `conclusion` holds once all of `conditions` do.
    pub fn rule(&mut self, conditions: impl IntoIterator<Item = Fact>, conclusion: Fact) {
        let mut missing = 0;
        for condition in conditions.into_iter().filter(|condition| !self.known.contains(condition))
        {
            missing += 1;
            self.waiting.entry(condition).or_default().push(self.rules.len());
        }
        if missing == 0 {
            self.assert(conclusion)
        } else {
            self.rules.push(Rule { missing, conclusion })
        }
    }

    /// A fact that holds once any of `facts` does.
    pub fn either(&mut self, facts: impl IntoIterator<Item = Fact>) -> Fact {
        self.alternatives += 1;
        let either = Fact::Either(self.alternatives);
        facts.into_iter().for_each(|fact| self.rule([fact], either.clone()));
        either
    }

    /// A fact that has newly come to hold, with the rules applied to it.
    pub fn next_fact(&mut self) -> Option<Fact> {
        let fact = self.fresh.pop()?;
        for rule in self.waiting.remove(&fact).unwrap_or_default() {
            self.rules[rule].missing -= 1;
            if self.rules[rule].missing == 0 {
                self.assert(self.rules[rule].conclusion.clone());
            }
        }
        Some(fact)
    }
}
