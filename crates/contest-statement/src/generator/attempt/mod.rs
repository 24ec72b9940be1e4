//! One try at filling a table, from the outside in: a row's own values, then the scopes inside it.

mod row;

use super::bounds::{Bounds, Interval};
use super::budget::Account;
use super::columns::{Columns, Room};
use super::draw::Drawer;
use super::plan::{Condition, Plan};
use super::quotas;
use super::seen::Seen;
use crate::model::{ROOT, ScopeId, Table, VariableId};

/// The most numbers and letters in an input.
pub(super) const MOST_VALUES: usize = 12_000_000;

/// What differs from one attempt to the next.
pub(super) struct Settings {
    /// For each scope, a length that it should not exceed.
    pub caps: Vec<Option<i128>>,
    /// For each rule, whether to give up on it.
    pub waived: Vec<bool>,
    /// Values that are not sizes no longer aim for the top.
    pub is_relaxed: bool,
    /// A row that keeps failing is kept as it is.
    pub is_lenient: bool,
}

/// Only `rows` rows of a scope could be made.
pub(super) struct Stuck {
    pub scope: ScopeId,
    pub rows: usize,
}

pub(super) struct Attempt<'a, 'c> {
    plan: &'a Plan,
    settings: &'c Settings,
    drawer: Drawer<'c>,
    table: Table<'a>,
    seen: Seen<'a>,
    accounts: Vec<Account>,
    /// The letters that each text is drawn from.
    alphabets: Vec<Vec<char>>,
    /// How many numbers and letters there are so far.
    volume: usize,
    /// How many were drawn in vain.
    waste: usize,
}

/// The rows of a scope within one row of its parent.
struct Batch<'a> {
    scope: ScopeId,
    length: usize,
    /// What holds in all of these rows.
    ranges: Vec<Interval>,
    /// The scope's variables, sizes first.
    order: Vec<VariableId>,
    columns: Columns,
    /// What the ranges do not already ensure.
    conditions: Vec<&'a Condition>,
}

impl<'a, 'c> Attempt<'a, 'c> {
    pub fn run(
        plan: &'a Plan,
        settings: &'c Settings,
        drawer: Drawer<'c>,
    ) -> Result<Table<'a>, Stuck> {
        let mut attempt = Self {
            plan,
            settings,
            drawer,
            table: Table::new(&plan.layout),
            seen: Seen::new(plan, &settings.waived),
            accounts: plan.budgets.iter().map(|it| Account::new(it, Interval::ALL)).collect(),
            alphabets: (0..plan.roles.len()).map(|id| quotas::free_letters(plan, id)).collect(),
            volume: 0,
            waste: 0,
        };
        attempt.fill(ROOT, 1)?;
        Ok(attempt.table)
    }

    fn fill(&mut self, scope: ScopeId, length: i128) -> Result<(), Stuck> {
        let stuck = |rows| Stuck { scope, rows };
        let length = usize::try_from(length.max(0)).ok().filter(|length| *length <= MOST_VALUES);
        let length = length.ok_or(stuck(MOST_VALUES / 10))?;
        let rows = self.table.open(scope, length).ok_or(stuck(0))?;
        if rows.is_empty() {
            return Ok(());
        }
        self.table.go_to(scope, rows.start);
        let batch = self.batch(scope, length)?;
        for (at, row) in rows.enumerate() {
            self.table.go_to(scope, row);
            self.draw_row(&batch, at).ok_or(stuck(at))?;
            let filled = self.fill_children(scope);
            // An input that grows too large is cut at the outermost repetition that can spare rows.
            if self.volume > MOST_VALUES && (at > 0 || filled.is_ok()) {
                return Err(stuck(at));
            }
            filled?;
        }
        Ok(())
    }

    fn batch(&mut self, scope: ScopeId, length: usize) -> Result<Batch<'a>, Stuck> {
        let plan = self.plan;
        let mut ranges = plan.ranges.clone();
        let general = plan.conditions[scope].iter().filter(|it| !it.is_positional);
        let mut bounds =
            Bounds { layout: &plan.layout, table: Some(&self.table), ranges: &mut ranges };
        let is_possible = bounds.attempt(|bounds| bounds.satisfy(general.map(|it| &it.term)));
        let columns = match Columns::draw(plan, &self.table, scope, &ranges, &mut self.drawer) {
            Ok(columns) if is_possible => columns,
            _ if self.settings.is_lenient => Columns::default(),
            Ok(_) => return Err(Stuck { scope, rows: 0 }),
            Err(Room(rows)) => return Err(Stuck { scope, rows }),
        };
        let mut order = plan.layout.scopes[scope].variables.clone();
        order.sort_by_key(|id| !plan.roles[*id].is_size);
        let is_open = |it: &&Condition| {
            !it.is_steady && it.rule.is_none_or(|rule| !self.settings.waived[rule])
        };
        let conditions = plan.conditions[scope].iter().filter(is_open).collect();
        Ok(Batch { scope, length, ranges, order, columns, conditions })
    }

    fn fill_children(&mut self, scope: ScopeId) -> Result<(), Stuck> {
        let plan = self.plan;
        for (budget, account) in plan.budgets.iter().zip(&mut self.accounts) {
            if budget.within == scope {
                *account = Account::new(budget, budget.limits(&self.table));
            }
        }
        let case = self.draw_case(scope);
        for &child in &plan.layout.scopes[scope].children {
            let length = match plan.layout.length(child) {
                Some(length) => {
                    self.table.evaluate(length).ok_or(Stuck { scope: child, rows: 0 })?
                }
                None => (case == Some(child)).into(),
            };
            self.fill(child, length)?;
        }
        quotas::place_letters(plan, scope, &mut self.table, &mut self.drawer);
        Ok(())
    }

    /// The form of this row's query, among those whose budgets are not used up.
    fn draw_case(&mut self, scope: ScopeId) -> Option<ScopeId> {
        let is_affordable = |case: &ScopeId| {
            self.plan.budgets.iter().zip(&self.accounts).all(|(budget, account)| {
                let mut levels = budget.levels.iter().enumerate();
                levels
                    .all(|(at, level)| level.scope != *case || level.range.low <= account.left(at))
            })
        };
        let cases: Vec<_> = self.plan.layout.cases_in(scope).filter(is_affordable).collect();
        let drawn = cases.get(self.drawer.index(cases.len())).copied();
        drawn.or(self.plan.layout.cases_in(scope).next())
    }
}
