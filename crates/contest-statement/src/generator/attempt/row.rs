//! Draws the values of one row.
//!
//! Each value is drawn from the range that the values so far leave for it. A row that still breaks
//! a rule is drawn again, and if that keeps failing, the attempt is stuck.

use super::{Attempt, Batch};
use crate::facts::Kind;
use crate::generator::bounds::{Bounds, Interval};
use crate::generator::draw::{Aim, Style};
use crate::generator::plan::Condition;
use crate::model::{ROOT, Term, VariableId};

/// The most values that one attempt draws in vain.
const MOST_WASTE: usize = 8_000_000;
/// The tries that a row gets, and then more for each row before it, as those use up distinct keys.
const TRIES: usize = 500;
const TRIES_FOR_EACH_ROW: usize = 12;
/// An example that needs more is too far from any valid input.
const TRIES_TO_FOLLOW: usize = 12;
/// Sizes are weighed against each other only in repetitions that are no longer than this.
pub(super) const MOST_BALANCED_ROWS: usize = 100;

pub(super) struct Row<'r, 'a> {
    /// How many numbers and letters it should have at most, with all that is inside it.
    pub room: i128,
    pub batch: &'r Batch<'a>,
    /// How many rows of the batch came before.
    at: usize,
    /// Terms that must lie in a range, for the sake of a budget.
    allowances: Vec<(&'a Term, Interval)>,
}

impl Row<'_, '_> {
    /// `None` if the values so far leave nothing for the others.
    pub fn narrow(&self, bounds: &mut Bounds) -> Option<()> {
        self.allowances.iter().try_for_each(|(cost, range)| bounds.narrow(cost, *range))?;
        let mut terms = self.batch.conditions.iter().filter(|it| it.can_narrow).map(|it| &it.term);
        // In a long repetition, a try that fails now and then costs less than further rounds.
        if self.batch.length > MOST_BALANCED_ROWS {
            terms.try_for_each(|term| bounds.require(term))
        } else {
            bounds.satisfy(terms)
        }
    }
}

impl<'a> Attempt<'a, '_> {
    pub(super) fn draw_row(&mut self, batch: &Batch<'a>, at: usize, room: usize) -> Option<()> {
        let row = Row { room: room as i128, batch, at, allowances: self.allowances(batch, at) };
        let is_crowded = self.seen.watches(batch.scope) && !self.settings.is_lenient;
        let most_tries = match self.drawer.style {
            Style::Every => 0,
            Style::Like(_) => TRIES_TO_FOLLOW,
            _ if is_crowded => TRIES + TRIES_FOR_EACH_ROW * at,
            _ => TRIES,
        };
        let position = self.table.row(batch.scope);
        self.seen.start_row(batch.scope);
        for tries in 0.. {
            let is_last = tries >= most_tries || self.waste > MOST_WASTE;
            let is_forced = is_last && self.settings.is_lenient;
            let mut ranges = std::mem::take(&mut self.row_ranges);
            ranges.clone_from(&batch.ranges);
            let is_whole = self.draw_values(&row, &mut ranges, tries, is_forced).is_some();
            self.row_ranges = ranges;
            let is_valid = is_whole && self.admit(&row);
            if is_valid || is_forced {
                break;
            } else if is_last {
                return None;
            }
            for &id in &batch.order {
                self.table.numbers[id].truncate(position);
                self.table.texts[id].truncate(position);
                self.waste += 1;
            }
        }
        for (budget, account) in self.plan.budgets.iter().zip(&mut self.accounts) {
            if budget.scope() == batch.scope && budget.letter().is_none() {
                let cost = self.table.evaluate(&budget.term).unwrap_or(0);
                account.spent = account.spent.saturating_add(cost);
            }
        }
        let texts = batch.order.iter().filter_map(|id| self.table.texts[*id].get(position));
        let own = batch.order.len() + texts.map(String::len).sum::<usize>();
        self.volume += own.max(self.plan.least_row_volume(batch.scope));
        Some(())
    }

    fn allowances(&mut self, batch: &Batch, at: usize) -> Vec<(&'a Term, Interval)> {
        let plan = self.plan;
        let mut allowances = Vec::new();
        for (budget, account) in plan.budgets.iter().zip(&mut self.accounts) {
            let depth = budget.levels.iter().position(|level| level.scope == batch.scope);
            let Some(depth) = depth else { continue };
            if budget.letter().is_some() {
                continue;
            }
            let level = &budget.levels[depth];
            let each = level.cost.as_variable().map_or(level.range, |id| batch.ranges[id]);
            // Sizes at the top share evenly. Random values average half of what they may be.
            let shares = match self.drawer.style {
                Style::Large(_) if budget.is_of_sizes(&plan.roles) => 1,
                Style::Large(_) => 2,
                // Half of the varied inputs leave something for their last rows.
                Style::Varied([habit, ..]) if habit.salt % 2 == 0 => 2,
                _ => batch.length as i128,
            };
            let rows = (batch.length - at) as i128;
            allowances.push((&level.cost, account.allow(depth, rows, each, shares)));
        }
        allowances
    }

    /// Whether the values that were drawn obey the rules.
    fn admit(&mut self, row: &Row) -> bool {
        let fits = |(cost, range): &(&Term, Interval)| {
            self.table.evaluate(cost).is_none_or(|cost| range.contains(cost))
        };
        row.allowances.iter().all(fits)
            && row.batch.conditions.iter().all(|it| !self.table.breaks(&it.term))
            && self.seen.admit(row.batch.scope, &self.table)
    }

    /// `None` if the first values leave nothing for a later one, unless the row `is_forced`.
    fn draw_values(
        &mut self,
        row: &Row,
        ranges: &mut [Interval],
        tries: usize,
        is_forced: bool,
    ) -> Option<()> {
        let Row { batch, at, .. } = *row;
        let is_special =
            !row.allowances.is_empty() || batch.conditions.iter().any(|it| it.is_positional);
        for (position, &id) in batch.order.iter().enumerate() {
            let role = &self.plan.roles[id];
            let mut bounds = Bounds { layout: &self.plan.layout, table: Some(&self.table), ranges };
            if position > 0 || is_special {
                let has_room = row.narrow(&mut bounds).is_some();
                if !has_room && !is_forced {
                    return None;
                }
            }
            if position == 0 && role.is_size && tries < TRIES / 2 {
                self.shape_sizes(row, &mut bounds);
            }
            // An example's sizes are kept, however unevenly its rows share the volume.
            let has_given_sizes = matches!(self.drawer.style, Style::Like(_));
            if role.is_size && self.may_be_too_large && !has_given_sizes {
                ranges[id].high = self.fitting_size(row, id, ranges);
            }
            let aim = self.aim(batch, id, at, ranges[id], tries);
            let drawn = || self.drawer.number(ranges[id], role, aim, tries);
            let number = batch.columns.end(id, at, tries).unwrap_or_else(drawn);
            if !batch.ranges[id].contains(number) && !is_forced {
                return None;
            }
            self.store(id, number, tries);
        }
        Some(())
    }

    /// Whether the rows are numbers in a largest input that need no look at each row: they only have
    /// to lie in their ranges, or their columns were drawn to be distinct.
    pub(super) fn is_plain(&self, batch: &Batch) -> bool {
        let (plan, scope) = (self.plan, batch.scope);
        let is_whole = |column: &[i128]| column.len() == batch.length;
        let is_trusted = |id: VariableId| {
            self.settings.trusts_columns
                && plan.roles[id].is_key
                && batch.columns.column(id).is_some_and(is_whole)
        };
        let is_plain_number = |id: &VariableId| {
            let role = &plan.roles[*id];
            plan.layout.variables[*id].kind == Kind::Integer
                && !(role.is_size || role.is_prime)
                && (!role.is_key || is_trusted(*id))
                && role.options.is_empty()
                && batch.columns.column(*id).is_none_or(is_whole)
        };
        let is_settled = |it: &&Condition| !it.is_positional && it.term.variables().all(is_trusted);
        matches!(self.drawer.style, Style::Large(_))
            && scope != ROOT
            && batch.order.iter().all(is_plain_number)
            && batch.conditions.iter().all(is_settled)
            && batch.columns.tree_end().is_none_or(is_trusted)
            && plan.layout.scopes[scope].children.is_empty()
            && plan.budgets.iter().all(|it| it.within != scope && it.scope() != scope)
    }

    /// Draws whole columns, which is many times faster than row by row.
    pub(super) fn draw_plain_rows(&mut self, batch: &Batch) {
        for &id in &batch.order {
            let range = batch.ranges[id];
            let aim = self.aim(batch, id, 0, range, 0);
            let (numbers, mut random) = (&mut self.table.numbers[id], self.drawer.random());
            match (batch.columns.column(id), aim, u64::try_from(range.high - range.low)) {
                (Some(column), ..) => numbers.extend_from_slice(column),
                (_, Aim::Near(end) | Aim::Firm(end), _) => {
                    numbers.resize(numbers.len() + batch.length, end)
                }
                (.., Ok(most)) => numbers
                    .extend((0..batch.length).map(|_| range.low + i128::from(random.u64(..=most)))),
                _ => numbers.extend((0..batch.length).map(|_| random.i128(range.low..=range.high))),
            }
        }
        self.volume += batch.length * batch.order.len().max(1);
    }
}
