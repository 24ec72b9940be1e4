//! What each value aims for in each style, and how it is stored.

use super::{Attempt, Batch};
use crate::facts::Kind;
use crate::generator::Shape;
use crate::generator::bounds::Interval;
use crate::generator::draw::{Aim, Style};
use crate::generator::example::{Cell, Example};
use crate::generator::habit::Habit;
use crate::generator::plan::Condition;
use crate::model::{ROOT, VariableId};

/// The tries of a row during which values keep to their habits.
const TRIES_BY_HABIT: usize = 12;
/// After this many, they stray ever further beyond their reach.
const TRIES_WITHIN_REACH: usize = 40;

impl<'c> Attempt<'_, 'c> {
    pub(super) fn aim(
        &mut self,
        batch: &Batch,
        id: VariableId,
        at: usize,
        range: Interval,
        tries: usize,
    ) -> Aim {
        if let Some(value) = batch.columns.value(id, at) {
            return Aim::Firm(value);
        }
        match self.drawer.style {
            Style::Small { .. } | Style::Every => Aim::Anywhere,
            Style::Large(_) => self.aim_in_shape(batch, id, range),
            Style::Varied(habits) => self.aim_by_habit(&habits[id], id, range, tries),
            Style::Like(_) => {
                let followed = self.followed(id).map(|(example, cell)| example.number(cell));
                Aim::Near(followed.unwrap_or(0))
            }
        }
    }

    fn aim_in_shape(&self, batch: &Batch, id: VariableId, range: Interval) -> Aim {
        let role = &self.plan.roles[id];
        if role.is_size {
            return Aim::Firm(range.high);
        }
        // Only one row can have the extreme values of a key.
        if self.settings.is_relaxed || role.is_key && batch.length > 1 {
            return Aim::Anywhere;
        }
        if let Some(end) = batch.shape.unwrap_or(Shape::Random).end_for(self.plan, id, range) {
            return Aim::Near(end);
        }
        if batch.scope != ROOT || role.is_below_another {
            return Aim::Anywhere;
        }
        let mentions_it = |it: &&Condition| it.term.variables().any(|its| its == id);
        let may_fail_a_try = role.is_key || batch.conditions.iter().any(mentions_it);
        if may_fail_a_try { Aim::Near(range.high) } else { Aim::Firm(range.high) }
    }

    fn aim_by_habit(
        &mut self,
        habit: &Habit,
        id: VariableId,
        range: Interval,
        tries: usize,
    ) -> Aim {
        if !self.plan.roles[id].options.is_empty() && !habit.salt.is_multiple_of(3) {
            return Aim::Anywhere;
        }
        if tries < TRIES_BY_HABIT && !self.settings.is_relaxed {
            return Aim::Firm(habit.number(range, &self.table, &mut self.drawer.random()));
        }
        let beyond = tries.saturating_sub(TRIES_WITHIN_REACH) / 4;
        let reach = habit.reach + (1 << beyond.min(120)) - 1;
        Aim::Within(range.near(range.simplest(), reach))
    }

    /// The example's cell for a variable in the current row.
    fn followed(&self, variable: VariableId) -> Option<(&'c Example<'c>, Cell)> {
        let Style::Like(example) = self.drawer.style else { return None };
        let row = self.example_rows[self.plan.layout.variables[variable].scope]?;
        Some((example, Cell { variable, row }))
    }

    fn draw_text(&mut self, id: VariableId, length: usize, tries: usize) -> String {
        let role = &self.plan.roles[id];
        let mut wished =
            self.followed(id).map_or(Vec::new(), |(example, cell)| example.letters(cell));
        if !role.words.is_empty() {
            let wished = String::from_iter(wished);
            if tries == 0 && role.words.contains(&wished) {
                return wished;
            }
            return role.words[self.drawer.index(role.words.len())].clone();
        }
        self.waste += if tries > 0 { length / 16 } else { 0 };
        let letters = &self.alphabets[id];
        if wished.is_empty() {
            return self.drawer.text(self.plan, id, length, letters, tries);
        }
        for letter in &mut wished {
            let spellings = [*letter, letter.to_ascii_lowercase(), letter.to_ascii_uppercase()];
            let allowed = spellings.into_iter().find(|it| role.letters.contains(it));
            *letter = allowed.unwrap_or_else(|| letters[self.drawer.index(letters.len())]);
        }
        let mut text: Vec<_> = wished.into_iter().cycle().take(length).collect();
        for _ in 0..tries.min(length) {
            text[self.drawer.index(length)] = letters[self.drawer.index(letters.len())];
        }
        text.into_iter().collect()
    }

    /// For a text, `number` is its length.
    pub(super) fn store(&mut self, id: VariableId, mut number: i128, tries: usize) {
        let role = &self.plan.roles[id];
        if self.plan.layout.variables[id].kind == Kind::Text {
            let length = number.clamp(1, self.settings.most_values as i128) as usize;
            let text = self.draw_text(id, length, tries);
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
            let followed = self.followed(id).and_then(|(example, cell)| {
                example.table.texts[id].get(cell.row)?.split_once('.')?.1.parse::<i128>().ok()
            });
            let fraction = followed.map_or_else(|| self.drawer.up_to(most), |it| it.min(most));
            self.table.texts[id].push(format!("{number}.{fraction:0width$}", width = role.places));
        }
        self.table.numbers[id].push(number);
    }
}
