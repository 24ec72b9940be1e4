//! Draws the values of one row.
//!
//! Each value is drawn from the range that the values so far leave for it. A row that still breaks
//! a rule is drawn again, and if that keeps failing, the attempt is stuck.

use super::{Attempt, Batch, MOST_VALUES};
use crate::facts::Kind;
use crate::generator::Shape;
use crate::generator::bounds::{Bounds, Interval, last_where};
use crate::generator::draw::{Aim, Style};
use crate::generator::plan::Condition;
use crate::model::{ROOT, Term, VariableId};

/// The most values that one attempt draws in vain.
const MOST_WASTE: usize = 8_000_000;
/// The tries that a row gets, and then more for each row before it, as those use up distinct keys.
const TRIES: usize = 500;
const TRIES_FOR_EACH_ROW: usize = 12;
/// Sizes are weighed against each other only in repetitions that are no longer than this.
const MOST_BALANCED_ROWS: usize = 100;

struct Row<'r, 'a> {
    batch: &'r Batch<'a>,
    /// How many rows of the batch came before.
    at: usize,
    /// Terms that must lie in a range, for the sake of a budget.
    allowances: Vec<(&'a Term, Interval)>,
}

impl Row<'_, '_> {
    /// `None` if the values so far leave nothing for the others.
    fn narrow(&self, bounds: &mut Bounds) -> Option<()> {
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
    pub(super) fn draw_row(&mut self, batch: &Batch<'a>, at: usize) -> Option<()> {
        let row = Row { batch, at, allowances: self.allowances(batch, at) };
        let is_crowded = self.seen.watches(batch.scope) && !self.settings.is_lenient;
        let most_tries = TRIES + if is_crowded { TRIES_FOR_EACH_ROW * at } else { 0 };
        let position = self.table.row(batch.scope);
        self.seen.start_row(batch.scope);
        for tries in 0.. {
            let is_last = tries >= most_tries || self.waste > MOST_WASTE;
            let is_forced = is_last && self.settings.is_lenient;
            let is_valid = self.draw_values(&row, tries, is_forced).is_some() && self.admit(&row);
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
        self.volume += batch.order.len().max(1) + texts.map(String::len).sum::<usize>();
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
                Style::Small { .. } => batch.length as i128,
                Style::Large(_) if budget.is_of_sizes(&plan.roles) => 1,
                Style::Large(_) => 2,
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
    fn draw_values(&mut self, row: &Row, tries: usize, is_forced: bool) -> Option<()> {
        let Row { batch, at, .. } = *row;
        let mut ranges = batch.ranges.clone();
        let is_special =
            !row.allowances.is_empty() || batch.conditions.iter().any(|it| it.is_positional);
        for (position, &id) in batch.order.iter().enumerate() {
            let role = &self.plan.roles[id];
            let mut bounds =
                Bounds { layout: &self.plan.layout, table: Some(&self.table), ranges: &mut ranges };
            if position > 0 || is_special {
                let has_room = row.narrow(&mut bounds).is_some();
                if !has_room && !is_forced {
                    return None;
                }
            }
            if position == 0 && role.is_size && tries < TRIES / 2 {
                self.shape_sizes(row, &mut bounds);
            }
            let aim = self.aim(batch, id, at, ranges[id]);
            let drawn = || self.drawer.number(ranges[id], role, aim, tries);
            let number = batch.columns.end(id, at, tries).unwrap_or_else(drawn);
            if !batch.ranges[id].contains(number) && !is_forced {
                return None;
            }
            self.store(id, number, tries);
        }
        Some(())
    }

    /// Keeps to the caps where the rules allow, and makes sizes that compete about equal: under
    /// `H * W <= 10^6` both become 1000.
    fn shape_sizes(&self, row: &Row, bounds: &mut Bounds) {
        let (layout, batch) = (&self.plan.layout, row.batch);
        for (scope, cap) in self.settings.caps.iter().enumerate() {
            if let (Some(cap), Some(length)) = (cap, layout.length(scope))
                && length.variables().any(|id| layout.variables[id].scope == batch.scope)
            {
                bounds.attempt(|bounds| {
                    bounds.narrow(length, Interval::at_most(*cap))?;
                    row.narrow(bounds)
                });
            }
        }
        let sizes = batch.order.iter().copied().filter(|id| self.plan.roles[*id].is_size);
        let is_even = matches!(self.drawer.style, Style::Large(shape) if shape != Shape::Lopsided);
        if is_even && batch.length <= MOST_BALANCED_ROWS && sizes.clone().count() > 1 {
            let high = sizes.clone().map(|id| bounds.ranges[id].high).max().unwrap_or(0);
            // Each success keeps its ranges, and successes only ever rise.
            last_where(Interval { low: 0, high }, |least| {
                bounds.attempt(|bounds| {
                    for id in sizes.clone() {
                        let range = &mut bounds.ranges[id];
                        range.low = least.clamp(range.low, range.high);
                    }
                    row.narrow(bounds)
                })
            });
        }
    }

    fn aim(&self, batch: &Batch, id: VariableId, at: usize, range: Interval) -> Aim {
        let role = &self.plan.roles[id];
        if let Some(value) = batch.columns.value(id, at) {
            return Aim::Firm(value);
        }
        let Style::Large(shape) = self.drawer.style else { return Aim::Anywhere };
        let (bottom, top) = (Aim::Near(range.low), Aim::Near(range.high));
        let mentions_it = |it: &&Condition| it.term.variables().any(|its| its == id);
        match shape {
            _ if role.is_size => Aim::Firm(range.high),
            // Only one row can have the extreme values of a key.
            _ if self.settings.is_relaxed || role.is_key && batch.length > 1 => Aim::Anywhere,
            Shape::Wide if role.is_below_another => bottom,
            Shape::Star if role.is_parent => bottom,
            Shape::Path if role.is_parent => top,
            Shape::Top | Shape::Wide => top,
            Shape::Bottom => bottom,
            _ if batch.scope != ROOT || role.is_below_another => Aim::Anywhere,
            _ if role.is_key || batch.conditions.iter().any(mentions_it) => top,
            // It cannot be the reason that a try failed.
            _ => Aim::Firm(range.high),
        }
    }

    /// For a text, `number` is its length.
    fn store(&mut self, id: VariableId, mut number: i128, tries: usize) {
        let role = &self.plan.roles[id];
        if self.plan.layout.variables[id].kind == Kind::Text {
            let text = if role.words.is_empty() {
                let length = number.clamp(1, MOST_VALUES as i128) as usize;
                self.waste += if tries > 0 { length / 16 } else { 0 };
                self.drawer.text(length, role, &self.alphabets[id], tries)
            } else {
                role.words[self.drawer.index(role.words.len())].clone()
            };
            number = text.chars().count() as i128;
            self.table.texts[id].push(text);
        } else if role.places > 0 {
            // A fraction could break a rule that ties this value to another, or its upper limit.
            let mut conditions = self.plan.conditions.iter().flatten();
            let is_tied = conditions.any(|it| {
                it.term.variables().count() > 1 && it.term.variables().any(|its| its == id)
            });
            let has_room = !is_tied && (0..self.plan.ranges[id].high).contains(&number);
            let most = if has_room { 10_i128.pow(role.places as u32) - 1 } else { 0 };
            let fraction = self.drawer.up_to(most);
            self.table.texts[id].push(format!("{number}.{fraction:0width$}", width = role.places));
        }
        self.table.numbers[id].push(number);
    }
}
