//! Keeps a row's sizes to the caps and to the volume that is left, and weighs them against each other.

use super::row::{MOST_BALANCED_ROWS, Row};
use super::{Attempt, Batch};
use crate::generator::Shape;
use crate::generator::bounds::{Bounds, Interval, last_where};
use crate::generator::draw::Style;
use crate::model::VariableId;

impl Attempt<'_, '_> {
    /// Keeps to the caps where the rules allow, and makes sizes that compete about equal: under
    /// `H * W <= 10^6` both become 1000.
    pub(super) fn shape_sizes(&self, row: &Row, bounds: &mut Bounds) {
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
        if !is_even || batch.length > MOST_BALANCED_ROWS || sizes.clone().count() < 2 {
            return;
        }
        let high = sizes.clone().map(|id| bounds.ranges[id].high).max().unwrap_or(0);
        // Each success keeps its ranges, and successes only ever rise.
        last_where(Interval { low: 0, high }, |least| {
            bounds.attempt(|bounds| {
                for id in sizes.clone() {
                    let range = &mut bounds.ranges[id];
                    range.low = least.clamp(range.low, range.high);
                }
                row.narrow(bounds)?;
                let volume = self.plan.row_volume(batch.scope, &self.least_values(bounds.ranges));
                if volume > row.room { None } else { Some(()) }
            })
        });
    }

    /// The highest that a size may be without making the row larger than its room.
    pub(super) fn fitting_size(&mut self, row: &Row, id: VariableId, ranges: &[Interval]) -> i128 {
        let Batch { scope, length, .. } = *row.batch;
        let mut values = self.least_values(ranges);
        let mut fits = |size| {
            // One size may force another up, as under `n < m`.
            if length <= MOST_BALANCED_ROWS {
                let mut ranges = ranges.to_vec();
                ranges[id] = Interval::only(size);
                let (layout, table) = (&self.plan.layout, Some(&self.table));
                let mut bounds = Bounds { layout, table, ranges: &mut ranges };
                bounds.attempt(|bounds| row.narrow(bounds));
                values = self.least_values(&ranges);
            }
            values[id] = size;
            self.plan.row_volume(scope, &values) <= row.room
        };
        if fits(ranges[id].high) {
            return ranges[id].high;
        }
        let high = last_where(ranges[id], fits);
        self.is_capped = true;
        high
    }

    /// For each variable, its value in the current row, or else the least that it can become.
    pub(super) fn least_values(&self, ranges: &[Interval]) -> Vec<i128> {
        let value = |(id, range): (VariableId, &Interval)| {
            let scope = self.plan.layout.variables[id].scope;
            let drawn = self.table.numbers[id].get(self.table.row(scope));
            match drawn {
                Some(value) if self.is_open[scope] => *value,
                _ => range.low,
            }
        };
        ranges.iter().enumerate().map(value).collect()
    }
}
