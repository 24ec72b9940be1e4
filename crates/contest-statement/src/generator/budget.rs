//! Sums with limits, such as that of `N` over all test cases, and how rows share them.

use super::bounds::{Bounds, Interval};
use super::role::Role;
use crate::model::{Demand, Layout, Rule, ScopeId, Table, Term};
use crate::notation::{HUGE, Op};

pub(super) struct Budget {
    /// The sum starts anew in each row of this scope.
    pub within: ScopeId,
    /// The scopes from just inside `within` down to the one whose rows are added up.
    pub levels: Vec<Level>,
    pub term: Term,
    pub least: Option<Term>,
    pub most: Option<Term>,
}

pub(super) struct Level {
    pub scope: ScopeId,
    /// The least that one row will add, as far as that row's own values tell.
    pub cost: Term,
    /// What one row may add in any input.
    pub range: Interval,
}

impl Budget {
    pub fn all_in(layout: &Layout, rules: &[Rule]) -> Vec<Self> {
        let mut budgets: Vec<Self> = Vec::new();
        for rule in rules {
            let Demand::Holds(Term::Apply(op, sides)) = &rule.demand else { continue };
            let ([left, right], Op::Less | Op::AtMost | Op::Equal) = (&sides[..], op) else {
                continue;
            };
            for (sum, limit, is_upper) in [(left, right, true), (right, left, false)] {
                let (within, scope, term) = match sum {
                    _ if limit.has_sum() => continue,
                    Term::Sum { within, scope, term } => (*within, *scope, &**term),
                    Term::Occurrences(..) => (rule.home, rule.home, sum),
                    _ => continue,
                };
                let at = budgets.iter().position(|known| {
                    (known.within, known.scope(), &known.term) == (within, scope, term)
                });
                let at = at.unwrap_or_else(|| {
                    let level =
                        |scope| Level { scope, cost: Term::Number(0), range: Interval::only(0) };
                    let levels = layout.path(within, scope).into_iter().map(level).collect();
                    budgets.push(Self {
                        within,
                        levels,
                        term: term.clone(),
                        least: None,
                        most: None,
                    });
                    budgets.len() - 1
                });
                let inwards = if is_upper { Op::Subtract } else { Op::Add };
                let limit =
                    Term::apply(inwards, limit.clone(), Term::Number((*op == Op::Less).into()));
                let budget = &mut budgets[at];
                let tighten = |known: &mut Option<Term>, op| {
                    let both = known.take().map(|known| Term::apply(op, known, limit.clone()));
                    *known = both.or(Some(limit.clone()));
                };
                if is_upper || *op == Op::Equal {
                    tighten(&mut budget.most, Op::Min);
                }
                if !is_upper || *op == Op::Equal {
                    tighten(&mut budget.least, Op::Max);
                }
            }
        }
        budgets
    }

    pub fn scope(&self) -> ScopeId {
        self.levels.last().map_or(self.within, |level| level.scope)
    }

    /// The letter, if this counts one. Such letters are put in after the texts are drawn.
    pub fn letter(&self) -> Option<char> {
        match self.term {
            Term::Occurrences(_, letter) => Some(letter),
            _ => None,
        }
    }

    pub fn is_of_sizes(&self, roles: &[Role]) -> bool {
        self.letter().is_none() && self.term.variables().any(|id| roles[id].is_size)
    }

    /// The limits in the current row of `within`.
    pub fn limits(&self, table: &Table) -> Interval {
        let value = |limit: &Option<Term>| table.evaluate(limit.as_ref()?);
        Interval {
            low: value(&self.least).unwrap_or(-HUGE),
            high: value(&self.most).unwrap_or(HUGE),
        }
    }

    /// Works out each level's cost, and returns what follows for the rows of `within`: with
    /// `2 <= N` and a sum of at most 100, there can be no more than 50 test cases.
    pub fn settle(&mut self, bounds: &mut Bounds) -> Vec<Term> {
        if self.letter().is_some() {
            return Vec::new();
        }
        if bounds.range(&self.term).is_some_and(|term| term.low >= 0)
            && let Some(most) = self.most.as_ref().and_then(|most| bounds.range(most))
        {
            bounds.attempt(|bounds| bounds.narrow(&self.term, Interval::at_most(most.high)));
        }
        let (mut lowest, mut highest) = (self.term.clone(), self.term.clone());
        for level in self.levels.iter_mut().rev() {
            let end = |term: &Term| bounds.range(term).unwrap_or(Interval::ALL);
            level.range = Interval { low: end(&lowest).low, high: end(&highest).high };
            level.cost = lowest;
            // A query may always be of another kind, which adds nothing.
            let length = bounds.layout.length(level.scope);
            let times = |count: i128, cost| {
                let count = length.cloned().unwrap_or(Term::Number(count));
                Term::apply(Op::Multiply, count, Term::Number(cost))
            };
            (lowest, highest) = (times(0, level.range.low), times(1, level.range.high));
        }
        let fits = self.most.clone().map(|most| Term::apply(Op::AtMost, lowest, most));
        let reaches = self.least.clone().map(|least| Term::apply(Op::AtMost, least, highest));
        fits.into_iter().chain(reaches).collect()
    }
}

/// How much of a budget is used, while an input is made.
#[derive(Clone)]
pub(super) struct Account {
    pub limits: Interval,
    pub spent: i128,
    /// For each level, what `spent` may have reached when its current row ends.
    pub ceilings: Vec<i128>,
}

impl Account {
    pub fn new(budget: &Budget, limits: Interval) -> Self {
        Self { limits, spent: 0, ceilings: vec![limits.high; budget.levels.len()] }
    }

    /// What is left for all the rows that are still to come at a level.
    pub fn left(&self, level: usize) -> i128 {
        level.checked_sub(1).map_or(self.limits.high, |outer| self.ceilings[outer]) - self.spent
    }

    /// What the next of `rows` rows may cost, if each can cost anything in `each`. It gets up to
    /// `shares` equal shares of what is left once all the rows have their least.
    pub fn allow(&mut self, level: usize, rows: i128, each: Interval, shares: i128) -> Interval {
        let times = |count: i128, cost: i128| count.saturating_mul(cost).clamp(-HUGE, HUGE);
        let spare = (self.left(level) - times(rows, each.low)).max(0);
        let share = ((times(shares, spare) + rows - 1) / rows).min(spare);
        let needed = self.limits.low - self.spent - times(rows - 1, each.high);
        let low = if self.ceilings.len() == 1 { needed.max(-HUGE) } else { -HUGE };
        let high = (each.low + share).max(low).min(HUGE);
        self.ceilings[level] = self.spent + high;
        Interval { low, high }
    }
}
