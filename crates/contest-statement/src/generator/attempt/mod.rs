//! One try at filling a table, from the outside in: a row's own values, then the scopes inside it.

mod aim;
mod row;
mod sizes;

use super::bounds::{Bounds, Interval};
use super::budget::Account;
use super::columns::{Columns, Room, Rows};
use super::draw::{Drawer, Style};
use super::plan::{Condition, GenerationPlan};
use super::seen::Seen;
use super::{Shape, quotas};
use crate::model::{ROOT, ScopeId, Table, VariableId};

/// What differs from one attempt to the next.
pub(super) struct Settings {
    /// For each scope, a length that it should not exceed.
    pub caps: Vec<Option<i128>>,
    /// The most numbers and letters that the input may have.
    pub most_values: usize,
    /// For each rule, whether to give up on it.
    pub waived: Vec<bool>,
    /// Distinct columns are taken as they are drawn, and only the final check looks at them.
    pub trusts_columns: bool,
    /// Values that are not sizes no longer aim for the top.
    pub is_relaxed: bool,
    /// A row that keeps failing is kept as it is.
    pub is_lenient: bool,
}

/// A table with all of its values.
pub(super) struct Filled<'a> {
    pub table: Table<'a>,
    /// How many numbers and letters it has.
    pub volume: usize,
    /// Whether a size was held below its limit for the sake of the volume.
    pub is_capped: bool,
}

/// Only `rows` rows of a scope could be made.
pub(super) struct Stuck {
    pub scope: ScopeId,
    pub rows: usize,
}

pub(super) struct Attempt<'a, 'c> {
    plan: &'a GenerationPlan,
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
    /// Whether some sizes would give too large a volume.
    may_be_too_large: bool,
    is_capped: bool,
    /// For each scope, whether one of its rows is being filled.
    is_open: Vec<bool>,
    /// For each scope, the row of the example that its current row follows.
    example_rows: Vec<Option<usize>>,
    /// The ranges that are left in the current row. It is kept to save an allocation in each.
    row_ranges: Vec<Interval>,
}

/// The rows of a scope within one row of its parent.
struct Batch<'a> {
    scope: ScopeId,
    length: usize,
    /// Of a largest input, as it applies here.
    shape: Option<Shape>,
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
        plan: &'a GenerationPlan,
        settings: &'c Settings,
        drawer: Drawer<'c>,
    ) -> Result<Filled<'a>, Stuck> {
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
            may_be_too_large: plan.most_volume() > settings.most_values as i128,
            is_capped: false,
            is_open: vec![false; plan.layout.scopes.len()],
            example_rows: vec![None; plan.layout.scopes.len()],
            row_ranges: Vec::new(),
        };
        attempt.fill(ROOT, 1, settings.most_values)?;
        Ok(Filled { table: attempt.table, volume: attempt.volume, is_capped: attempt.is_capped })
    }

    /// `ceiling` is what the volume should not exceed once these rows are there.
    fn fill(&mut self, scope: ScopeId, length: i128, ceiling: usize) -> Result<(), Stuck> {
        let most_values = self.settings.most_values;
        let stuck = |rows| Stuck { scope, rows };
        if length > most_values as i128 {
            return Err(stuck(most_values / 10));
        }
        let length = length.max(0) as usize;
        let rows = self.table.open(scope, length).ok_or(stuck(0))?;
        if rows.is_empty() {
            return Ok(());
        }
        self.table.go_to(scope, rows.start);
        let batch = self.batch(scope, length)?;
        if self.is_plain(&batch) && self.volume + length * batch.order.len() <= most_values {
            self.draw_plain_rows(&batch);
            return Ok(());
        }
        let example_rows = self.example_rows(scope);
        let is_leaf = self.plan.layout.scopes[scope].children.is_empty()
            && self.plan.budgets.iter().all(|budget| budget.within != scope);
        self.is_open[scope] = true;
        for (at, row) in rows.enumerate() {
            self.table.go_to(scope, row);
            // An array that has grown repeats the example's rows.
            self.example_rows[scope] = example_rows.get(at % example_rows.len().max(1)).copied();
            let room = ceiling.saturating_sub(self.volume) / (length - at);
            let row_ceiling = self.volume + room;
            self.draw_row(&batch, at, room).ok_or(stuck(at))?;
            let filled = if is_leaf { Ok(()) } else { self.fill_children(scope, row_ceiling) };
            // An input that grows too large is cut at the outermost repetition that can spare rows.
            if self.volume > most_values && (at > 0 || filled.is_ok()) {
                return Err(stuck(at));
            }
            filled?;
        }
        self.is_open[scope] = false;
        Ok(())
    }

    /// The rows that the example has where the scope's next rows are to be.
    fn example_rows(&self, scope: ScopeId) -> Vec<usize> {
        let Style::Like(example) = self.drawer.style else { return Vec::new() };
        if scope == ROOT {
            return vec![0];
        }
        let parent_row = self.example_rows[self.plan.layout.scopes[scope].parent];
        parent_row.map(|row| example.rows(scope, row)).unwrap_or_default()
    }

    fn batch(&mut self, scope: ScopeId, length: usize) -> Result<Batch<'a>, Stuck> {
        let plan = self.plan;
        let mut ranges = plan.ranges.clone();
        let general = plan.conditions[scope].iter().filter(|it| !it.is_positional);
        let mut bounds =
            Bounds { layout: &plan.layout, table: Some(&self.table), ranges: &mut ranges };
        let is_possible = bounds.attempt(|bounds| bounds.satisfy(general.map(|it| &it.term)));
        let rows = Rows {
            plan,
            table: &self.table,
            scope,
            count: length,
            ranges: &ranges,
            is_relaxed: self.settings.is_relaxed,
        };
        let columns = match Columns::draw(&rows, &mut self.drawer) {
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
        let shape = self.drawer.shape(plan, scope);
        Ok(Batch { scope, length, shape, ranges, order, columns, conditions })
    }

    fn fill_children(&mut self, scope: ScopeId, ceiling: usize) -> Result<(), Stuck> {
        let plan = self.plan;
        for (budget, account) in plan.budgets.iter().zip(&mut self.accounts) {
            if budget.within == scope {
                *account = Account::new(budget, budget.limits(&self.table));
            }
        }
        let case = self.draw_case(scope);
        let children = &plan.layout.scopes[scope].children;
        for (at, &child) in children.iter().enumerate() {
            let length = match plan.layout.length(child) {
                Some(length) => {
                    self.table.evaluate(length).ok_or(Stuck { scope: child, rows: 0 })?
                }
                None => (case == Some(child)).into(),
            };
            let mut ceiling = ceiling;
            if self.may_be_too_large && case.is_none() && at + 1 < children.len() {
                let later =
                    plan.volume_of_scopes(&children[at + 1..], &self.least_values(&plan.ranges));
                ceiling = (ceiling as i128 - later).max(0) as usize;
            }
            self.fill(child, length, ceiling)?;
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
        let followed = cases.iter().find(|case| !self.example_rows(**case).is_empty());
        if followed.is_some() {
            return followed.copied();
        }
        let mut at = self.drawer.index(cases.len());
        // Some inputs have a favourite form.
        if let Style::Varied([habit, ..]) = self.drawer.style
            && habit.salt % 3 == 0
            && self.drawer.index(3) > 0
        {
            at = (habit.salt / 3) as usize % cases.len().max(1);
        }
        cases.get(at).copied().or(self.plan.layout.cases_in(scope).next())
    }
}
