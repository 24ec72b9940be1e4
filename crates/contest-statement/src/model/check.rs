//! Checks rules on a whole input. This shares nothing with the way that values are drawn, so it
//! catches both a constraint that was misread, on the samples, and a generator that went wrong.

use super::{Demand, Key, ROOT, Rule, Table, Term, VariableId};
use crate::notation::Op;
use rustc_hash::{FxHashMap, FxHashSet};

impl Table<'_> {
    pub fn obeys(&self, rule: &Rule) -> bool {
        self.obeys_fixed_limit(rule)
            .unwrap_or_else(|| self.in_all_rows(ROOT, rule.home, &mut || self.row_obeys(rule)))
    }

    /// Checks a rule such as `A[i] <= 10^9` on the whole column at once. `None` for any other.
    fn obeys_fixed_limit(&self, rule: &Rule) -> Option<bool> {
        let Demand::Holds(term) = &rule.demand else { return None };
        let column = |side: &Term| {
            let id = side.as_variable().filter(|id| self.layout.variables[*id].scope == rule.home);
            Some(self.numbers[id?].iter())
        };
        match term.sides(&[Op::AtMost])? {
            [side, Term::Number(high)] => Some(column(side)?.all(|value| value <= high)),
            [Term::Number(low), side] => Some(column(side)?.all(|value| value >= low)),
            _ => None,
        }
    }

    fn row_obeys(&self, rule: &Rule) -> bool {
        let text = |id: &VariableId| &self.texts[*id][self.row(self.layout.variables[*id].scope)];
        let all_values = |key: &Key, test: &mut dyn FnMut(i128) -> bool| {
            self.in_all_rows(rule.home, key.scope, &mut || self.key(key).is_none_or(&mut *test))
        };
        let mut seen = FxHashSet::default();
        match &rule.demand {
            Demand::Holds(condition) => !self.breaks(condition),
            Demand::Letters(id, letters) => {
                text(id).chars().all(|letter| letters.contains(&letter))
            }
            Demand::Words(id, words) => words.contains(text(id)),
            Demand::DistinctLetters(id) => {
                text(id).chars().all(|letter| seen.insert(u32::from(letter).into()))
            }
            Demand::Places(id, places) => {
                text(id).split_once('.').is_some_and(|(_, digits)| digits.len() == *places)
            }
            Demand::Distinct(keys) => {
                let mut values = Vec::new();
                for key in keys {
                    all_values(key, &mut |value| {
                        values.push(value);
                        true
                    });
                }
                values.sort_unstable();
                values.is_sorted_by(|one, next| one < next)
            }
            Demand::Apart([one, other]) => {
                all_values(one, &mut |value| {
                    seen.insert(value);
                    true
                });
                all_values(other, &mut |value| !seen.contains(&value))
            }
            Demand::Connected { ends, vertices } => {
                self.evaluate(vertices).is_some_and(|count| count - self.joins(*ends) <= 1)
            }
        }
    }

    /// How many of the edges join two parts that were apart.
    fn joins(&self, ends: [VariableId; 2]) -> i128 {
        let mut parents = FxHashMap::default();
        let mut joins = 0;
        for row in self.rows(self.layout.variables[ends[0]].scope) {
            let [from, to] = ends.map(|end| {
                let mut vertex = self.numbers[end][row];
                while let Some(&parent) = parents.get(&vertex) {
                    let grandparent = parents.get(&parent).copied().unwrap_or(parent);
                    parents.insert(vertex, grandparent);
                    vertex = grandparent;
                }
                vertex
            });
            if from != to {
                parents.insert(from, to);
                joins += 1;
            }
        }
        joins
    }
}
