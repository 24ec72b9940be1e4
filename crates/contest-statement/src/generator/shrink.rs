//! Makes a failing input smaller without breaking a rule.
//!
//! Each step edits the best input so far, and has the generator [follow](super::example) the edit.
//! The result is kept if it is simpler and still fails. A shorter text is simpler, and of two with
//! one length, the one that comes first in a dictionary.

use super::Generator;
use super::example::{Cell, Example};
use crate::model::VariableId;
use anyhow::Result;
use rustc_hash::FxHashSet;
use std::time::Instant;

/// Single values and letters are only worth a run each once there are no more than this many.
const FEW: usize = 200;
/// Of the pieces of one length in an array, at most this many in a row are cut in vain.
const MOST_VAIN_CUTS: usize = 40;

struct Shrinker<'a, 'f> {
    generator: &'a Generator,
    best: Example<'a>,
    text: String,
    tried: FxHashSet<u64>,
    deadline: Instant,
    still_fails: &'f mut dyn FnMut(&str) -> Result<bool>,
}

impl Generator {
    /// The simplest input found for which `still_fails` holds. That is `text` itself if it does not
    /// fit the format. Every other candidate obeys the rules.
    pub fn shrink(
        &self,
        text: &str,
        deadline: Instant,
        still_fails: &mut dyn FnMut(&str) -> Result<bool>,
    ) -> Result<String> {
        let Some(best) = self.example(text) else { return Ok(text.into()) };
        let (text, tried) = (text.to_owned(), FxHashSet::default());
        let mut shrinker = Shrinker { generator: self, best, text, tried, deadline, still_fails };
        let variables = 0..self.plan.roles.len();
        loop {
            let before = shrinker.text.clone();
            for variable in variables.clone() {
                shrinker.each_cell(variable, Shrinker::shorten)?;
            }
            for variable in variables.clone() {
                shrinker.lower_column(variable)?;
            }
            for variable in variables.clone() {
                shrinker.each_cell(variable, Shrinker::simplify)?;
            }
            if shrinker.text == before {
                return Ok(before);
            }
        }
    }
}

impl<'a> Shrinker<'a, '_> {
    /// Says whether the edit gave a better input. After one, cells may have moved or be gone.
    fn attempt(&mut self, edit: &dyn Fn(&mut Example<'a>)) -> Result<bool> {
        if self.is_late() {
            return Ok(false);
        }
        let mut example = self.best.clone();
        edit(&mut example);
        let Some(table) = self.generator.follow(&example, 0) else { return Ok(false) };
        let text = table.render();
        if (text.len(), &text) >= (self.text.len(), &self.text) {
            return Ok(false);
        }
        let is_new = self.tried.insert(super::digest(&text));
        if !is_new || !(self.still_fails)(&text)? {
            return Ok(false);
        }
        self.best = Example::new(self.best.plan, table);
        self.text = text;
        Ok(true)
    }

    fn is_late(&self) -> bool {
        Instant::now() >= self.deadline
    }

    /// `None` if the cell is gone.
    fn number(&self, cell: Cell) -> Option<i128> {
        self.best.table.numbers[cell.variable].get(cell.row).copied()
    }

    fn each_cell(
        &mut self,
        variable: VariableId,
        pass: fn(&mut Self, Cell) -> Result<()>,
    ) -> Result<()> {
        let mut cell = Cell { variable, row: 0 };
        while self.number(cell).is_some() && cell.row < FEW && !self.is_late() {
            pass(self, cell)?;
            cell.row += 1;
        }
        Ok(())
    }

    /// If the cell is a size, cuts ever shorter pieces out of what it is the size of.
    fn shorten(&mut self, size: Cell) -> Result<()> {
        let length =
            |shrinker: &Self| usize::try_from(shrinker.number(size).unwrap_or(0)).unwrap_or(0);
        let has_few_labels = length(self) <= FEW && !self.best.labels_of(size).is_empty();
        if !self.best.is_length(size.variable) && !has_few_labels {
            return Ok(());
        }
        // Most faults of a large input show in a tiny one too, which saves the long way down.
        for kept in [1, 2, 4, 16, 256] {
            let all = length(self);
            if all > 4 * kept {
                self.attempt(&|example| drop(example.cut(size, kept..all)))?;
            }
        }
        let mut piece = length(self).div_ceil(2);
        while piece > 0 && !self.is_late() {
            let (mut end, mut vain_cuts) = (length(self), 0);
            while end > 0 && vain_cuts < MOST_VAIN_CUTS {
                let start = end.saturating_sub(piece);
                let is_cut = self.cut(size, start, end)?;
                vain_cuts = if is_cut { 0 } else { vain_cuts + 1 };
                end = start.min(length(self));
            }
            piece = if piece == 1 { 0 } else { piece.div_ceil(2) };
        }
        Ok(())
    }

    /// Tries each way to renumber the labels that count up to the size.
    fn cut(&mut self, size: Cell, start: usize, end: usize) -> Result<bool> {
        if self.attempt(&|example| drop(example.cut(size, start..end)))? {
            return Ok(true);
        }
        let Some(label) = self.best.labels_of(size).first().copied() else { return Ok(false) };
        let first = self.best.plan.ranges[label.variable].low.clamp(0, 1);
        // The positions that are gone were those labels.
        let by_position = |example: &mut Example| {
            example.cut(size, start..end);
            let gone = first + start as i128..first + end as i128;
            example.remove_labels(size, gone.clone(), gone.start - 1);
        };
        if self.attempt(&by_position)? {
            return Ok(true);
        }
        // The row that is gone had the label: a permutation loses it, and an edge is contracted.
        let by_value = |example: &mut Example| {
            let labels = example.cut(size, start..end);
            if let (Some(&heir), Some(&gone)) = (labels.iter().min(), labels.iter().max()) {
                example.remove_labels(size, gone..gone + 1, heir);
            }
        };
        if end - start > 1 { Ok(false) } else { self.attempt(&by_value) }
    }

    /// Simplifies all of a variable's values at once.
    fn lower_column(&mut self, variable: VariableId) -> Result<()> {
        if self.best.is_text(variable) || self.best.is_length(variable) {
            return Ok(());
        }
        let simplest = self.best.plan.ranges[variable].simplest();
        self.attempt(&|example| example.table.numbers[variable].fill(simplest))?;
        // Their ranks keep their order and their ties.
        self.attempt(&|example| {
            let column = &mut example.table.numbers[variable];
            let mut sorted = column.clone();
            sorted.sort_unstable();
            sorted.dedup();
            for value in column {
                *value = simplest + sorted.partition_point(|other| other < value) as i128;
            }
        })?;
        self.attempt(&|example| example.table.numbers[variable].sort_unstable())?;
        Ok(())
    }

    fn simplify(&mut self, cell: Cell) -> Result<()> {
        if self.best.table.numbers[cell.variable].len() > FEW {
            return Ok(());
        }
        if self.best.is_text(cell.variable) {
            return self.simplify_text(cell);
        }
        if self.best.is_length(cell.variable) {
            return Ok(());
        }
        self.lower(cell, &|example, _, new| example.set_number(cell, new))?;
        // A fault may need two values to stay equal, or all to keep their distances.
        self.lower(cell, &|example, old, new| {
            change_values(example, &|value| if value == old { new } else { value });
        })?;
        self.lower(cell, &|example, old, new| {
            change_values(example, &|value| if value >= old { value + new - old } else { value });
        })
    }

    /// Moves a value towards its simplest. `set` gets the old value and the new one.
    fn lower(&mut self, cell: Cell, set: &dyn Fn(&mut Example, i128, i128)) -> Result<()> {
        let simplest = self.best.plan.ranges[cell.variable].simplest();
        let Some(first) = self.number(cell) else { return Ok(()) };
        // Faults that need a remainder or a power do not show in halving steps.
        let nearest = (0..4).map(|step| simplest + step);
        let powers = (1..=first.abs().max(1).ilog10()).map(|digits| 10_i128.pow(digits));
        for new in nearest.chain(powers).filter(|new| new.abs() < first.abs() || *new == -first) {
            if self.attempt(&|example| set(example, first, new))? {
                break;
            }
        }
        let mut step = (first - simplest).abs();
        while step > 0 && !self.is_late() {
            let Some(old) = self.number(cell) else { break };
            step = step.min((old - simplest).abs());
            let new = old - step * (old - simplest).signum();
            self.attempt(&|example| set(example, old, new))?;

            step = if step == 1 { 0 } else { (step + 1) / 2 };
        }
        Ok(())
    }

    fn simplify_text(&mut self, cell: Cell) -> Result<()> {
        let Some(&first) = self.best.plan.roles[cell.variable].letters.iter().min() else {
            return Ok(());
        };
        let length = self.best.letters(cell).len();
        self.attempt(&|example| example.set_letters(cell, &vec![first; length]))?;
        if length > FEW {
            return Ok(());
        }
        for at in 0..length {
            if self.number(cell) != Some(length as i128) {
                break;
            }
            self.attempt(&|example| {
                let mut letters = example.letters(cell);
                letters[at] = first;
                example.set_letters(cell, &letters);
            })?;
        }
        Ok(())
    }
}

/// Changes every number that is not a length.
fn change_values(example: &mut Example, change: &dyn Fn(i128) -> i128) {
    for variable in 0..example.plan.roles.len() {
        if !example.is_text(variable) && !example.is_length(variable) {
            for value in &mut example.table.numbers[variable] {
                *value = change(*value);
            }
        }
    }
}
