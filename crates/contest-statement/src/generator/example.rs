//! An input that has been edited without regard for the rules, for the generator to follow.
//!
//! Shrinking and mutating both edit an example, and then have an input made that is like it. Each
//! value aims for the example's, so a valid example comes out unchanged. In any other, values are
//! clamped to their ranges, and arrays and texts are cut or repeated to their lengths.

use super::plan::GenerationPlan;
use crate::facts::Kind;
use crate::model::{ScopeId, Table, Term, VariableId};
use std::ops::Range;

#[derive(Clone)]
pub(super) struct Example<'a> {
    pub plan: &'a GenerationPlan,
    pub table: Table<'a>,
    /// For each scope, whether each row is left out. A row past the end is not.
    dropped: Vec<Vec<bool>>,
}

/// One value of an input.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub variable: VariableId,
    pub row: usize,
}

impl<'a> Example<'a> {
    pub fn new(plan: &'a GenerationPlan, table: Table<'a>) -> Self {
        Self { plan, table, dropped: vec![Vec::new(); plan.layout.scopes.len()] }
    }

    /// The rows that a scope still has in one row of its parent.
    pub fn rows(&self, scope: ScopeId, parent_row: usize) -> Vec<usize> {
        let is_kept = |row: &usize| self.dropped[scope].get(*row) != Some(&true);
        self.table.rows_in(scope, parent_row).filter(is_kept).collect()
    }

    pub fn is_text(&self, variable: VariableId) -> bool {
        self.plan.layout.variables[variable].kind == Kind::Text
    }

    /// For a text, that is its length.
    pub fn number(&self, cell: Cell) -> i128 {
        self.table.numbers[cell.variable][cell.row]
    }

    pub fn set_number(&mut self, cell: Cell, number: i128) {
        self.table.numbers[cell.variable][cell.row] = number;
    }

    pub fn letters(&self, cell: Cell) -> Vec<char> {
        self.table.texts[cell.variable][cell.row].chars().collect()
    }

    pub fn set_letters(&mut self, cell: Cell, letters: &[char]) {
        self.table.texts[cell.variable][cell.row] = letters.iter().collect();
        self.set_number(cell, letters.len() as i128);
    }

    /// The cells of a variable that lie within one row of a scope around it, or of its own.
    pub fn cells_within(&self, variable: VariableId, outer: ScopeId, row: usize) -> Vec<Cell> {
        let rows = self.rows_within(self.scope_of(variable), outer, row);
        rows.into_iter().map(|row| Cell { variable, row }).collect()
    }

    /// Whether a value says how long an array or a text is.
    pub fn is_length(&self, variable: VariableId) -> bool {
        !self.scopes_sized_by(variable).is_empty() || !self.texts_sized_by(variable).is_empty()
    }

    /// Lowers a size, and takes those positions out of each array and text that has this size.
    /// Returns the labels, such as the ends of an edge, that the rows which are gone had.
    pub fn cut(&mut self, size: Cell, positions: Range<usize>) -> Vec<i128> {
        let home = self.scope_of(size.variable);
        let lowered = self.number(size) - positions.len() as i128;
        let mut labels = Vec::new();
        for scope in self.scopes_sized_by(size.variable) {
            let scope_info = &self.plan.layout.scopes[scope];
            for parent_row in self.rows_within(scope_info.parent, home, size.row) {
                let rows = self.table.rows_in(scope, parent_row);
                let length = self.dropped[scope].len().max(rows.end);
                self.dropped[scope].resize(length, false);
                for row in rows.skip(positions.start).take(positions.len()) {
                    self.dropped[scope][row] = true;
                    let own = scope_info.variables.iter();
                    let own =
                        own.filter(|id| self.plan.roles[**id].label_of == Some(size.variable));
                    labels.extend(own.map(|id| self.table.numbers[*id][row]));
                }
            }
        }
        for text in self.texts_sized_by(size.variable) {
            for cell in self.cells_within(text, home, size.row) {
                let mut letters = self.letters(cell);
                letters.drain(positions.start.min(letters.len())..positions.end.min(letters.len()));
                self.set_letters(cell, &letters);
            }
        }
        self.set_number(size, lowered);
        labels
    }

    /// The cells whose values count up to a size, as vertices do to `N`.
    pub fn labels_of(&self, size: Cell) -> Vec<Cell> {
        let roles = &self.plan.roles;
        let labels = (0..roles.len()).filter(|id| roles[*id].label_of == Some(size.variable));
        let home = self.scope_of(size.variable);
        labels.flat_map(|id| self.cells_within(id, home, size.row)).collect()
    }

    /// Turns the labels in `gone` into `heir`, and closes the gap that they leave.
    pub fn remove_labels(&mut self, size: Cell, gone: Range<i128>, heir: i128) {
        for cell in self.labels_of(size) {
            let label = if gone.contains(&self.number(cell)) { heir } else { self.number(cell) };
            let shift = if label >= gone.end { gone.end - gone.start } else { 0 };
            self.set_number(cell, label - shift);
        }
    }

    fn scope_of(&self, variable: VariableId) -> ScopeId {
        self.plan.layout.variables[variable].scope
    }

    /// None if `outer` is not around `scope`.
    fn rows_within(&self, scope: ScopeId, outer: ScopeId, row: usize) -> Vec<usize> {
        let mut rows = Vec::new();
        if self.plan.layout.encloses(outer, scope) {
            self.table.go_to(outer, row);
            self.table.in_all_rows(outer, scope, &mut || {
                rows.push(self.table.row(scope));
                true
            });
        }
        rows
    }

    fn scopes_sized_by(&self, size: VariableId) -> Vec<ScopeId> {
        let layout = &self.plan.layout;
        (0..layout.scopes.len()).filter(|scope| mentions(layout.length(*scope), size)).collect()
    }

    /// A text counts as its own size, unless a rule ties its length to something else.
    fn texts_sized_by(&self, size: VariableId) -> Vec<VariableId> {
        let is_sized = |id: &VariableId| match &self.plan.roles[*id].length {
            None => *id == size && self.is_text(size) && self.plan.roles[size].is_size,
            length => mentions(length.as_ref(), size),
        };
        (0..self.plan.roles.len()).filter(is_sized).collect()
    }
}

fn mentions(term: Option<&Term>, variable: VariableId) -> bool {
    term.is_some_and(|term| term.variables().any(|its| its == variable))
}
