//! Keeps rows from repeating values that must be distinct or apart.

use super::plan::GenerationPlan;
use crate::model::{Demand, Key, ScopeId, Table};
use rustc_hash::FxHashSet;

pub(super) struct Seen<'a> {
    watches: Vec<Watch<'a>>,
    sets: Vec<FxHashSet<i128>>,
    /// What the current row adds to which set. It is kept to save an allocation in each row.
    added: Vec<(usize, i128)>,
}

/// The values of a key go into one set, and must not be in another. For `distinct` they are one.
struct Watch<'a> {
    key: &'a Key,
    /// The sets start empty in each row of this scope.
    home: ScopeId,
    into: usize,
    against: usize,
}

impl<'a> Seen<'a> {
    pub fn new(plan: &'a GenerationPlan, waived: &[bool]) -> Self {
        let mut seen = Self { watches: Vec::new(), sets: Vec::new(), added: Vec::new() };
        for (rule, _) in plan.rules.iter().zip(waived).filter(|(_, is_waived)| !**is_waived) {
            let first = seen.sets.len();
            let watch = |key, into, against| Watch { key, home: rule.home, into, against };
            match &rule.demand {
                Demand::Distinct(keys) => {
                    seen.watches.extend(keys.iter().map(|key| watch(key, first, first)))
                }
                Demand::Apart([one, other]) => {
                    seen.watches
                        .extend([watch(one, first, first + 1), watch(other, first + 1, first)]);
                }
                _ => continue,
            }
            seen.sets.resize_with(first + 2, Default::default);
        }
        seen
    }

    pub fn watches(&self, scope: ScopeId) -> bool {
        self.watches.iter().any(|watch| watch.key.scope == scope)
    }

    pub fn start_row(&mut self, scope: ScopeId) {
        for watch in self.watches.iter().filter(|watch| watch.home == scope) {
            self.sets[watch.into] = FxHashSet::default();
        }
    }

    /// Records the values of the current row, unless one of them clashes.
    pub fn admit(&mut self, scope: ScopeId, table: &Table) -> bool {
        let added = &mut self.added;
        added.clear();
        for watch in self.watches.iter().filter(|watch| watch.key.scope == scope) {
            let Some(value) = table.key(watch.key) else { continue };
            if self.sets[watch.against].contains(&value) || added.contains(&(watch.against, value))
            {
                return false;
            }
            added.push((watch.into, value));
        }
        for &mut (set, value) in added {
            self.sets[set].insert(value);
        }
        true
    }
}
