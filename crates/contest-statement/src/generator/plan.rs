//! What the rules mean for drawing values, worked out once.

use super::bounds::{Bounds, Interval};
use super::budget::Budget;
use super::role::{self, Role};
use crate::facts::{Facts, Kind};
use crate::model::{Demand, Key, Layout, Rule, ScopeId, Term, VariableId};
use crate::notation::Op;
use anyhow::{Context, Result};

pub(super) const ORDERS: &[Op] = &[Op::Less, Op::AtMost];

pub(crate) struct GenerationPlan {
    pub layout: Layout,
    pub rules: Vec<Rule>,
    /// What each variable may be in any input. For a text, that is its length.
    pub ranges: Vec<Interval>,
    pub(super) roles: Vec<Role>,
    /// For each scope, what must hold in each of its rows.
    pub(super) conditions: Vec<Vec<Condition>>,
    pub(super) budgets: Vec<Budget>,
}

pub(super) struct Condition {
    pub term: Term,
    /// The rule that this comes from, unless it only follows from rules.
    pub rule: Option<usize>,
    /// It speaks of the row's index or of other rows.
    pub is_positional: bool,
    /// It gives one variable a bound that is the same in all the rows of a repetition.
    pub is_steady: bool,
    /// False for the likes of `u != v`, which say next to nothing about a range.
    pub can_narrow: bool,
}

impl GenerationPlan {
    pub fn new(facts: &Facts) -> Result<Self> {
        let layout = Layout::new(facts)?;
        let mut rules = Vec::new();
        for constraint in &facts.rules {
            rules.extend(layout.bind(constraint).with_context(|| format!("`{constraint}`"))?);
        }
        let mut plan = Self {
            ranges: vec![Interval::ALL; layout.variables.len()],
            roles: vec![Role::default(); layout.variables.len()],
            conditions: layout.scopes.iter().map(|_| Vec::new()).collect(),
            budgets: Budget::all_in(&layout, &rules),
            rules: Vec::new(),
            layout,
        };
        for (id, rule) in rules.iter().enumerate() {
            plan.take_in(id, rule);
        }
        plan.rules = rules;
        plan.find_ranges();
        let comparisons = plan.conditions.iter().map(|conditions| {
            conditions.iter().filter(|it| it.rule.is_some()).map(|it| &it.term).collect()
        });
        role::find_sizes(&mut plan.roles, &plan.layout, &comparisons.collect::<Vec<_>>());
        Ok(plan)
    }

    /// Whether the rules say what a text is made of.
    pub fn has_alphabet(&self, variable: VariableId) -> bool {
        !self.roles[variable].letters.is_empty() || !self.roles[variable].words.is_empty()
    }

    /// Whether the rules say how a decimal is written.
    pub fn has_places(&self, variable: VariableId) -> bool {
        self.roles[variable].places > 0
    }

    /// Whether a text is one of a few words.
    pub fn has_words(&self, variable: VariableId) -> bool {
        !self.roles[variable].words.is_empty()
    }

    /// Two variables of a scope that look like the ends of an edge.
    pub(super) fn edge_ends(&self, scope: ScopeId) -> Option<[VariableId; 2]> {
        self.two_labels(scope).or_else(|| self.two_unequal(scope))
    }

    /// `A[i] != B[i]` with one range, as in a graph whose vertices have names up to `10^9`.
    fn two_unequal(&self, scope: ScopeId) -> Option<[VariableId; 2]> {
        let is_own_number = |id: VariableId| {
            let variable = &self.layout.variables[id];
            variable.scope == scope && variable.kind == Kind::Integer && !self.roles[id].is_size
        };
        let ends = |id: VariableId| (self.ranges[id].low, self.ranges[id].high);
        self.layout.length(scope)?;
        self.conditions[scope].iter().find_map(|condition| {
            let [from, to] = condition.term.sides(&[Op::Unequal])?;
            let (from, to) = (from.as_variable()?, to.as_variable()?);
            let is_edge = is_own_number(from) && is_own_number(to) && ends(from) == ends(to);
            if is_edge { Some([from, to]) } else { None }
        })
    }

    /// The first two variables that count up to the same size.
    fn two_labels(&self, scope: ScopeId) -> Option<[VariableId; 2]> {
        let variables = self.layout.scopes[scope].variables.iter().copied();
        let mut labels = variables.filter(|id| self.roles[*id].label_of.is_some());
        let (from, to) = (labels.next()?, labels.next()?);
        let is_range = self.roles[from].is_below_another && !self.roles[from].is_key;
        if is_range || self.roles[from].label_of != self.roles[to].label_of {
            return None;
        }
        Some([from, to])
    }

    fn take_in(&mut self, id: usize, rule: &Rule) {
        match &rule.demand {
            Demand::Holds(term) if term.has_sum() => {}
            Demand::Holds(term) => {
                if let Some((variable, options)) = listed_options(term) {
                    self.roles[variable].options = options;
                }
                if let Term::Apply(Op::Prime, number) = term
                    && let Some(variable) = number[0].as_variable()
                {
                    self.roles[variable].is_prime = true;
                }
                self.add(rule.home, term.clone(), Some(id));
            }
            Demand::Letters(variable, letters) => {
                let known = &mut self.roles[*variable].letters;
                let common = letters.iter().filter(|it| known.is_empty() || known.contains(it));
                *known = common.copied().collect();
            }
            Demand::Words(variable, words) => {
                let lengths = words.iter().map(|word| word.chars().count() as i128);
                self.ranges[*variable] = Interval::around(lengths).unwrap_or(Interval::ALL);
                self.roles[*variable].words = words.clone();
            }
            Demand::Places(variable, places) => self.roles[*variable].places = *places,
            Demand::DistinctLetters(variable) => self.roles[*variable].has_distinct_letters = true,
            Demand::Connected { ends, vertices } => {
                let edges = self.layout.length(self.layout.variables[ends[0]].scope).cloned();
                let most = Term::apply(Op::Add, edges.unwrap_or(Term::Number(1)), Term::Number(1));
                self.add(rule.home, Term::apply(Op::AtMost, vertices.clone(), most), None);
            }
            Demand::Distinct(keys) => self.mark_keys(keys),
            Demand::Apart(keys) => self.mark_keys(keys),
        }
    }

    fn mark_keys(&mut self, keys: &[Key]) {
        let variables = keys.iter().flat_map(|key| &key.terms).flat_map(Term::variables);
        variables.for_each(|id| self.roles[id].is_key = true);
    }

    fn add(&mut self, home: ScopeId, term: Term, rule: Option<usize>) {
        let is_positional = term.walk().into_iter().any(|part| {
            *part == Term::Index(home) || part.place().is_some_and(|it| !it.subscripts.is_empty())
        });
        let own = term.variables().filter(|id| self.layout.variables[*id].scope == home).count();
        let is_bound = term.sides(ORDERS).into_iter().flatten().any(|side| {
            side.as_variable().is_some_and(|id| self.layout.variables[id].scope == home)
        });
        let is_steady = is_bound && own == 1 && !is_positional;
        let is_loose =
            |part: &&Term| matches!(part, Term::Apply(Op::Unequal | Op::Not | Op::Prime, _));
        let outcome = term.sides(&[Op::Implies]).map_or(&term, |[_, outcome]| outcome);
        let can_narrow = !outcome.walk().iter().any(is_loose);
        self.conditions[home].push(Condition { term, rule, is_positional, is_steady, can_narrow });
    }

    fn find_ranges(&mut self) {
        for (id, variable) in self.layout.variables.iter().enumerate() {
            if variable.kind == Kind::Text {
                // `input!` cannot read an empty text.
                let Role { letters, has_distinct_letters, .. } = &self.roles[id];
                let range = &mut self.ranges[id];
                range.low = range.low.max(1);
                if *has_distinct_letters {
                    range.high = range.high.min(letters.len().max(1) as i128);
                }
            }
        }
        for scope in 0..self.layout.scopes.len() {
            if let Some(length) = self.layout.length(scope).cloned() {
                let is_possible = Term::apply(Op::AtMost, Term::Number(0), length);
                self.add(self.layout.scopes[scope].parent, is_possible, None);
            }
        }
        self.narrow_ranges();
        self.bound_by_cases();
        for at in 0..self.budgets.len() {
            let mut bounds = Bounds { layout: &self.layout, table: None, ranges: &mut self.ranges };
            for consequence in self.budgets[at].settle(&mut bounds) {
                self.add(self.budgets[at].within, consequence, None);
            }
            self.narrow_ranges();
        }
    }

    fn narrow_ranges(&mut self) {
        // A rule that compares a row with the one before says nothing of the first row.
        let is_general = |home: ScopeId, condition: &Condition| {
            !condition.term.walk().into_iter().filter_map(Term::place).any(|place| {
                !place.subscripts.is_empty() && self.layout.variables[place.variable].scope == home
            })
        };
        let terms = self.conditions.iter().enumerate().flat_map(|(home, conditions)| {
            conditions.iter().filter(move |it| is_general(home, it)).map(|it| &it.term)
        });
        let terms: Vec<_> = terms.collect();
        let mut bounds = Bounds { layout: &self.layout, table: None, ranges: &mut self.ranges };
        // Where rules contradict each other, the earlier ones count, and checking tells the rest.
        let can_all_hold = bounds.attempt(|bounds| bounds.satisfy(terms.iter().copied()));
        if !can_all_hold {
            for term in terms.iter().chain(&terms) {
                bounds.attempt(|bounds| bounds.require(term));
            }
        }
    }

    /// A variable that has bounds only where a condition holds stays within all of them.
    fn bound_by_cases(&mut self) {
        let conditions = self.conditions.iter().flatten();
        let cases: Vec<_> = conditions.filter_map(|it| it.term.sides(&[Op::Implies])).collect();
        let mut ends = vec![Vec::new(); self.ranges.len()];
        for [guard, _] in &cases {
            let mut ranges = self.ranges.clone();
            let outcomes =
                cases.iter().filter(|[its, _]| its == guard).map(|[_, outcome]| *outcome);
            let mut bounds = Bounds { layout: &self.layout, table: None, ranges: &mut ranges };
            if bounds.satisfy(outcomes).is_some() {
                for (ends, range) in ends.iter_mut().zip(ranges) {
                    if range.is_closed() {
                        ends.extend([range.low, range.high]);
                    }
                }
            }
        }
        for (range, ends) in self.ranges.iter_mut().zip(ends) {
            if !range.is_closed() {
                *range = Interval::around(ends).unwrap_or(*range);
            }
        }
    }
}

/// The variable and its options, in a condition such as `x = 1 or x = 5`.
fn listed_options(term: &Term) -> Option<(VariableId, Vec<i128>)> {
    if let Some([left, Term::Number(option)]) = term.sides(&[Op::Equal]) {
        return Some((left.as_variable()?, vec![*option]));
    }
    let [left, right] = term.sides(&[Op::Or])?;
    let ((variable, mut options), (other, more)) = (listed_options(left)?, listed_options(right)?);
    options.extend(more);
    options.sort_unstable();
    (variable == other).then_some((variable, options))
}
