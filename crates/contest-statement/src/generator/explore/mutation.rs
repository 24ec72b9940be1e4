//! Small random edits to an example. They need not keep the rules, since it is only followed.

use super::copying::copy_part;
use crate::generator::bounds::Interval;
use crate::generator::example::{Cell, Example};
use crate::generator::habit::{Habit, Leaning, echo, nudge};
use crate::generator::pattern::Pattern;
use crate::model::ROOT;
use fastrand::Rng;

pub(super) fn mutate(example: &mut Example, random: &mut Rng) {
    let Some(variable) = random.choice(0..example.plan.roles.len()) else { return };
    let cells = example.cells_within(variable, ROOT, 0);
    let Some(&cell) = random.choice(&cells) else { return };
    let other = cells[random.usize(..cells.len())];
    if random.usize(..7) == 0 {
        copy_part(example, random);
    } else if example.is_text(variable) {
        edit_text(example, cell, other, random);
    } else if example.is_length(variable) {
        resize(example, cell, random);
    } else if cells.len() > 1 && random.usize(..3) == 0 {
        edit_column(example, &cells, random);
    } else {
        let number = other_number(example, cell, random);
        example.set_number(cell, number);
    }
}

fn resize(example: &mut Example, size: Cell, random: &mut Rng) {
    let length = example.number(size).clamp(0, 10_000);
    match random.usize(..5) {
        0 => example.set_number(size, length + 1),
        1 => example.set_number(size, length + random.i128(1..=length + 1)),
        _ if length > 0 => {
            let span = any_span(length as usize, random);
            let end = if random.bool() { span.start + 1 } else { span.end };
            example.cut(size, span.start..end);
        }
        _ => {}
    }
}

fn other_number(example: &Example, cell: Cell, random: &mut Rng) -> i128 {
    let (old, range) = (example.number(cell), example.plan.ranges[cell.variable]);
    match random.usize(..12) {
        0..=3 => old + [-1, 1, -1, 1, -2, 2][random.usize(..6)],
        4 => [old * 2, old / 2, -old, old / 10][random.usize(..4)],
        5 => {
            let digit = 10_i128.pow(random.u32(..=old.abs().max(1).ilog10()));
            if random.bool() { old + digit } else { old - digit }
        }
        6 | 7 => echo(&example.table, random).unwrap_or(old),
        // As a budget that is just enough for some of the items.
        8 => {
            let column = &example.table.numbers[random.usize(..example.plan.roles.len())];
            let items = &column[any_span(column.len(), random)];
            items.iter().fold(0_i128, |sum, item| sum.saturating_add(*item)) + nudge(random)
        }
        _ => {
            let column = &example.table.numbers[cell.variable];
            let reach = 2 * column.iter().map(|it| it.abs()).max().unwrap_or(0) + 3;
            let habit = Habit { reach, leaning: Leaning::Mixed, pattern: None, salt: 0 };
            habit.number(range, &example.table, random)
        }
    }
    .clamp(range.low, range.high)
}

fn edit_column(example: &mut Example, cells: &[Cell], random: &mut Rng) {
    let cells = if random.bool() { cells } else { &cells[any_span(cells.len(), random)] };
    let mut values: Vec<_> = cells.iter().map(|cell| example.number(*cell)).collect();
    let range = example.plan.ranges[cells[0].variable];
    let used = Interval::around(values.iter().copied()).unwrap_or(range);
    let (one, other) = (random.usize(..values.len()), random.usize(..values.len()));
    match random.usize(..8) {
        0 | 1 => values.swap(one, other),
        2 => values[one] = values[other],
        3 => values.reverse(),
        4 => values.rotate_left(one),
        // The same differences, or the same ratios, at the top of the range.
        5 => values.iter_mut().for_each(|value| *value += range.high - used.high),
        6 => {
            let factor = range.high / used.high.max(-used.low).max(1);
            values.iter_mut().for_each(|value| *value *= factor);
        }
        _ => Pattern::random(random).arrange(&mut values, used, random),
    }
    for (cell, value) in cells.iter().zip(values) {
        example.set_number(*cell, value);
    }
}

/// `other` is a text of the same variable, and may be the same one.
fn edit_text(example: &mut Example, cell: Cell, other: Cell, random: &mut Rng) {
    let role = &example.plan.roles[cell.variable];
    if let Some(word) = random.choice(&role.words) {
        return example.set_letters(cell, &Vec::from_iter(word.chars()));
    }
    let (mut text, donor) = (example.letters(cell), example.letters(other));
    if text.is_empty() || donor.is_empty() {
        return;
    }
    let letters = if random.bool() { &role.letters } else { &donor };
    let Some(&letter) = random.choice(letters) else { return };
    let (at, span) = (random.usize(..text.len()), any_span(text.len(), random));
    let gap = random.usize(..=text.len());
    let piece = &donor[any_span(donor.len(), random)];
    match random.usize(..12) {
        0..=2 => text[at] = letter,
        3 => text.swap(at, span.start),
        4 => text.insert(gap, letter),
        5 => text.insert(at, text[at]),
        6 => drop(text.drain(at..=at)),
        7 => drop(text.drain(span)),
        8 => drop(text.splice(gap..gap, piece.iter().copied())),
        9 => text[at..].iter_mut().zip(piece).for_each(|(old, new)| *old = *new),
        10 => text[span].reverse(),
        _ => {
            example.set_letters(other, &text);
            if random.bool() {
                text = donor;
            }
        }
    }
    example.set_letters(cell, &text);
}

/// It is empty only if the length is 0.
pub(super) fn any_span(length: usize, random: &mut Rng) -> std::ops::Range<usize> {
    if length == 0 {
        return 0..0;
    }
    let start = if random.usize(..4) == 0 { 0 } else { random.usize(..length) };
    start..if random.usize(..4) == 0 { length } else { random.usize(start + 1..=length) }
}
