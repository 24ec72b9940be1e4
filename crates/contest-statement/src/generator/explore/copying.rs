//! Makes one part of an input a copy of another, turned, shifted or cut.
//!
//! "Is `T` a rotation of `S`?" and "do the grids match?" are all but never true by chance.

use super::mutation::any_span;
use crate::facts::Kind;
use crate::generator::GenerationPlan;
use crate::generator::example::{Cell, Example};
use crate::model::{Layout, ROOT, ScopeId, VariableId};
use fastrand::Rng;

/// A variable's numbers, or the codes of its letters. A text, an array or a row of a matrix is a line.
type Grid = Vec<Vec<i128>>;

/// Whether the input has two arrays, two texts or two grids, which the problem may well compare.
pub(super) fn has_twins(plan: &GenerationPlan) -> bool {
    let is_sequence = |id: &VariableId| {
        let variable = &plan.layout.variables[*id];
        variable.kind == Kind::Text || variable.subscripts > 0
    };
    (0..plan.roles.len()).filter(is_sequence).any(|id| !twins(plan, id).is_empty())
}

/// The other variables of the same kind and number of dimensions.
fn twins(plan: &GenerationPlan, variable: VariableId) -> Vec<VariableId> {
    let Layout { variables, .. } = &plan.layout;
    let form =
        |id: VariableId| (variables[id].kind, plan.layout.repetitions(variables[id].scope).len());
    parts(plan).filter(|id| *id != variable && form(*id) == form(variable)).collect()
}

/// The variables that are not just counts.
fn parts(plan: &GenerationPlan) -> impl Iterator<Item = VariableId> {
    (0..plan.roles.len()).filter(|id| plan.has_alphabet(*id) || !plan.is_count(*id))
}

pub(super) fn copy_part(example: &mut Example, random: &mut Rng) {
    let layout = &example.plan.layout;
    let Some(target) = random.choice(Vec::from_iter(parts(example.plan))) else { return };
    // A part that is copied over itself becomes partly symmetric.
    let source = random.choice(twins(example.plan, target)).unwrap_or(target);

    let scope = layout.test_cases().unwrap_or(ROOT);
    for test in example.table.rows_in(scope, 0) {
        let mut grid = read(example, &lines(example, source, scope, test));
        if grid.is_empty() || grid.iter().any(Vec::is_empty) {
            continue;
        }
        for _ in 0..[1, 1, 1, 2][random.usize(..4)] {
            transform(&mut grid, random);
        }
        let mut lines = lines(example, target, scope, test);
        if source == target && lines.len() > 1 {
            lines.truncate(lines.len() / 2);
        }
        write(example, &lines, &grid);
    }
}

/// The variable's cells in one test, line by line.
fn lines(example: &Example, variable: VariableId, scope: ScopeId, test: usize) -> Vec<Vec<Cell>> {
    let cells = example.cells_within(variable, scope, test);
    if example.is_text(variable) {
        return cells.into_iter().map(|cell| vec![cell]).collect();
    }
    let own = example.plan.layout.variables[variable].scope;
    let mut lines = Vec::new();
    for parent_row in 0..example.table.parent_rows(own) {
        let rows = example.table.rows_in(own, parent_row);
        let line: Vec<_> = cells.iter().copied().filter(|cell| rows.contains(&cell.row)).collect();
        if !line.is_empty() {
            lines.push(line);
        }
    }
    lines
}

fn read(example: &Example, lines: &[Vec<Cell>]) -> Grid {
    let values = |line: &Vec<Cell>| match line[..] {
        [text] if example.is_text(text.variable) => {
            example.letters(text).into_iter().map(|letter| u32::from(letter).into()).collect()
        }
        _ => line.iter().map(|cell| example.number(*cell)).collect(),
    };
    lines.iter().map(values).collect()
}

fn write(example: &mut Example, lines: &[Vec<Cell>], grid: &Grid) {
    for (line, values) in lines.iter().zip(grid.iter().cycle()) {
        if example.is_text(line[0].variable) {
            let letter = |code: &i128| char::from_u32(*code as u32).unwrap_or('?');
            example.set_letters(line[0], &Vec::from_iter(values.iter().map(letter)));
            continue;
        }
        for (cell, value) in line.iter().zip(values) {
            example.set_number(*cell, *value);
        }
    }
}

/// No line is empty, before or after.
fn transform(grid: &mut Grid, random: &mut Rng) {
    let (height, width) = (grid.len(), grid.iter().map(Vec::len).min().unwrap_or(1));
    let (row, column) = (random.usize(..height), random.usize(..width));
    match random.usize(..14) {
        0 | 1 => {}
        2..=4 => {
            grid.rotate_left(row);
            grid.iter_mut().for_each(|line| line.rotate_left(column));
        }
        5 => grid.iter_mut().for_each(|line| line.reverse()),
        6 => grid.reverse(),
        7 if height > 1 => {
            *grid = (0..width).map(|at| grid.iter().map(|line| line[at]).collect()).collect();
            // With this, it is a quarter turn.
            if random.bool() {
                grid.reverse();
            }
        }
        8 if height > 1 => random.shuffle(grid),
        7 | 8 => random.shuffle(&mut grid[0]),
        9 => {
            let (rows, columns) = (any_span(height, random), any_span(width, random));
            *grid = grid[rows].iter().map(|line| line[columns.clone()].to_vec()).collect();
        }
        // A subsequence, or just one value less.
        10 if width > 1 => {
            for _ in 0..if random.bool() { 1 } else { random.usize(1..width) } {
                let gone = random.usize(..grid.iter().map(Vec::len).min().unwrap_or(1));
                grid.iter_mut().for_each(|line| drop(line.drain(gone..=gone)));
            }
        }
        11 => grid[row]
            .swap(column, if random.bool() { (column + 1) % width } else { random.usize(..width) }),
        12 => {
            let shift = random.i128(-3..=3);
            grid.iter_mut().flatten().for_each(|value| *value += shift);
        }
        _ => {
            let repeated = grid[row][column];
            grid[row].insert(column, repeated);
        }
    }
}
