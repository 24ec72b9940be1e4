//! Repeats attempts at an input, giving way a little more each time, until one obeys every rule.

use super::attempt::{Attempt, Filled, Settings, Stuck};
use super::draw::{Drawer, Style};
use super::example::Example;
use super::volume::MOST_VALUES;
use super::{GenerationPlan, Generator, Shape, bounds, budget, too_large};
use crate::choices::Choices;
use crate::model::{ScopeId, Table};
use anyhow::{Context, Result};
use fastrand::Rng;

const SMALL_ATTEMPTS: usize = 40;
const LARGE_ATTEMPTS: usize = 6;
const MOST_WASTED_VALUES: usize = 20_000;

/// A complete input, and the rules that it breaks.
pub(super) struct Made<'a> {
    pub filled: Filled<'a>,
    pub broken: Vec<usize>,
}

impl Generator {
    /// The input that is most like the example. `None` if it breaks a rule.
    pub(super) fn follow(&self, example: &Example, seed: u64) -> Option<Table<'_>> {
        // An edit to a size must not blow up what was a small input.
        let values: usize = example.table.numbers.iter().map(Vec::len).sum();
        let letters: usize = example.table.texts.iter().flatten().map(String::len).sum();
        let most_values = 20 * values + 4 * letters + 1000;
        let made = self.make_once(Style::Like(example), most_values, &mut Rng::with_seed(seed))?;
        Some(made.filled.table)
    }

    /// A single attempt. `None` unless it obeys every rule.
    pub(super) fn make_once(
        &self,
        style: Style,
        most_values: usize,
        choices: &mut dyn Choices,
    ) -> Option<Made<'_>> {
        self.attempt(&self.settings(most_values), style, choices).ok().filter(Made::is_valid)
    }

    /// The first attempt that obeys every rule, or else the one that breaks fewest.
    pub(super) fn make(
        &self,
        style: Style,
        most_values: usize,
        choices: &mut dyn Choices,
    ) -> Result<Made<'_>> {
        let mut settings = self.settings(most_values);
        for scope in 0..settings.caps.len() {
            settings.caps[scope] = self.first_cap(scope, style);
        }
        let is_large = matches!(style, Style::Large(_));
        let mut is_capped = false;
        if let Some(scope) = self.tests_to_weigh(&settings, style) {
            settings.caps[scope] = Some(1);
            if let Ok(one_test) = self.attempt(&settings, style, choices) {
                let tests = (settings.most_values / one_test.filled.volume) as i128;
                if tests <= 1 && one_test.is_valid() {
                    return Ok(one_test.capped(true));
                }
                settings.caps[scope] = Some(tests.max(1));
                is_capped = tests < self.plan.ranges[0].high;
            }
        }
        let attempts = if is_large { LARGE_ATTEMPTS } else { SMALL_ATTEMPTS };
        let mut best: Option<Made> = None;
        let mut wasted = 0;
        for attempt in 0..=attempts {
            settings.is_lenient = attempt == attempts;
            settings.trusts_columns = attempt == 0;
            settings.is_relaxed = attempt >= attempts / 2;
            if best.as_ref().is_some_and(|best| best.is_valid() || settings.is_lenient) {
                break;
            }
            // Another seed is cheaper than more attempts at a varied input that is large.
            if matches!(style, Style::Varied(_)) && wasted > MOST_WASTED_VALUES {
                break;
            }
            match self.attempt(&settings, style, choices) {
                Ok(made) => {
                    wasted += made.filled.volume;
                    best = best.into_iter().chain([made]).min_by_key(|made| made.broken.len());
                }
                // A first failure may be bad luck, as when a permutation's last value does not fit.
                Err(Stuck { scope, rows }) if is_large && rows > 0 && attempt > 0 => {
                    let margin = if attempt == 1 { 0 } else { rows / 20 };
                    settings.caps[scope] = Some((rows - margin) as i128);
                    is_capped = true;
                }
                Err(Stuck { rows, .. }) => wasted += rows,
            }
        }
        Ok(best.with_context(too_large)?.capped(is_capped))
    }

    fn settings(&self, most_values: usize) -> Settings {
        let needed = 2 * self.plan.least_volume() as usize;
        Settings {
            caps: vec![None; self.plan.layout.scopes.len()],
            most_values: most_values.max(needed).min(MOST_VALUES),
            waived: self.waived.clone(),
            trusts_columns: false,
            is_relaxed: false,
            is_lenient: false,
        }
    }

    fn attempt(
        &self,
        settings: &Settings,
        style: Style,
        choices: &mut dyn Choices,
    ) -> Result<Made<'_>, Stuck> {
        let filled = Attempt::run(&self.plan, settings, Drawer { choices, style })?;
        let is_broken =
            |id: &usize| !self.waived[*id] && !filled.table.obeys(&self.plan.rules[*id]);
        let broken = (0..self.waived.len()).filter(is_broken).collect();
        Ok(Made { filled, broken })
    }

    /// The test cases of a largest input, if no sum limits them and they may not all fit. Then one
    /// is made first, to see how many of the largest size do.
    fn tests_to_weigh(&self, settings: &Settings, style: Style) -> Option<ScopeId> {
        let scope = self.plan.layout.test_cases()?;
        let wants_few = matches!(style, Style::Large(shape) if shape != Shape::Lopsided);
        let may_not_fit = self.plan.most_volume() > settings.most_values as i128;
        if wants_few && may_not_fit && settings.caps[scope].is_none() { Some(scope) } else { None }
    }

    /// Where the rows of a repetition share a sum, there can be many small rows or a few large
    /// ones. Test cases are usually hardest when few, and the rows of an array when many.
    fn first_cap(&self, scope: ScopeId, style: Style) -> Option<i128> {
        let GenerationPlan { layout, budgets, roles, .. } = &*self.plan;
        let shape = match style {
            Style::Small { size, .. } => return Some(4 * size),
            Style::Large(shape) => shape,
            _ => return None,
        };
        let wants_few_rows = (layout.test_cases() == Some(scope)) != (shape == Shape::Lopsided);
        if !wants_few_rows {
            return None;
        }
        let rows_for = |budget: &budget::Budget| {
            let level = budget.levels.first().filter(|level| level.scope == scope)?;
            let mut ranges = self.plan.ranges.clone();
            let bounds = bounds::Bounds { layout, table: None, ranges: &mut ranges };
            Some((bounds.range(budget.most.as_ref()?)?.high / level.range.high.max(1)).max(1))
        };
        budgets.iter().filter(|budget| budget.is_of_sizes(roles)).filter_map(rows_for).min()
    }
}

impl Made<'_> {
    pub(super) fn is_valid(&self) -> bool {
        self.broken.is_empty()
    }

    fn capped(mut self, is_capped: bool) -> Self {
        self.filled.is_capped |= is_capped;
        self
    }
}
