//! Finds limits that no value can obey together, as a slip in an edited file gives.

use super::GenerationPlan;
use super::bounds::{Bounds, Interval};
use super::plan::Condition;
use crate::notation::Op;

impl GenerationPlan {
    /// Rules that contradict each other, none of which can be left out. Empty if there are none.
    pub fn contradiction(&self) -> Vec<&str> {
        let is_limit = |condition: &&Condition| {
            let is_comparison = condition.term.sides(&[Op::Less, Op::AtMost, Op::Equal]).is_some();
            is_comparison && condition.rule.is_some() && !condition.is_positional
        };
        let mut suspects: Vec<_> = self.conditions.iter().flatten().filter(is_limit).collect();
        suspects.sort_by_key(|condition| condition.rule);
        if self.can_all_hold(&suspects) {
            return Vec::new();
        }
        // The last rule of the shortest run that fails is to blame, and the others lie before it.
        let mut guilty = Vec::new();
        while self.can_all_hold(&guilty) && !suspects.is_empty() {
            let lengths = Vec::from_iter(1..suspects.len());
            let last = lengths.partition_point(|length| {
                self.can_all_hold(&[&suspects[..*length], &guilty].concat())
            });
            guilty.insert(0, suspects[last]);
            suspects.truncate(last);
        }
        guilty
            .iter()
            .filter_map(|condition| condition.rule)
            .map(|rule| &*self.rules[rule].text)
            .collect()
    }

    fn can_all_hold(&self, conditions: &[&Condition]) -> bool {
        let mut ranges = vec![Interval::ALL; self.ranges.len()];
        let mut bounds = Bounds { layout: &self.layout, table: None, ranges: &mut ranges };
        bounds.satisfy(conditions.iter().map(|condition| &condition.term)).is_some()
    }
}
