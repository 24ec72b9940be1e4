//! Values that are decided for all the rows of a repetition at once: those that would run into a
//! corner if they were drawn row by row, such as sorted and distinct columns and the edges of a
//! spanning tree, and those that follow a pattern.

use super::Shape;
use super::bounds::Interval;
use super::draw::{Drawer, Style};
use super::edges::{self, Graph};
use super::pattern::Pattern;
use super::plan::{GenerationPlan, ORDERS};
use crate::facts::Kind;
use crate::model::{Demand, Place, ScopeId, Table, Term, VariableId};
use crate::notation::Op;

/// What rows should have, as far as their other rules allow.
#[derive(Default)]
pub(super) struct Columns {
    /// A column may end before the rows do.
    values: Vec<(VariableId, Vec<i128>)>,
    /// The edges that the first rows must be.
    tree: Option<Graph>,
}

/// The most rows that the ranges have room for.
pub(super) struct Room(pub usize);

/// Variables that take turns to rise, as in `L_1 < R_1 < L_2`. Mostly there is one.
struct Sequence {
    /// Each variable, and by how much it must exceed the value before it.
    turns: Vec<(VariableId, i128)>,
    is_falling: bool,
}

/// The rows that columns are drawn for.
pub(super) struct Rows<'r> {
    pub plan: &'r GenerationPlan,
    pub table: &'r Table<'r>,
    pub scope: ScopeId,
    pub count: usize,
    /// What holds in all of them.
    pub ranges: &'r [Interval],
    /// Whether to leave out the patterns that no rule asks for.
    pub is_relaxed: bool,
}

impl Columns {
    pub fn draw(rows: &Rows, drawer: &mut Drawer) -> Result<Self, Room> {
        let mut columns = Self::default();
        let is_query = rows.plan.layout.tag(rows.scope).is_some();
        if is_query || matches!(drawer.style, Style::Every | Style::Like(_)) {
            return Ok(columns);
        }
        columns.draw_sequences(rows, drawer)?;
        columns.draw_distinct(rows, drawer)?;
        columns.draw_edges(rows, drawer)?;
        if !rows.is_relaxed {
            columns.draw_patterns(rows, drawer);
        }
        Ok(columns)
    }

    pub fn column(&self, variable: VariableId) -> Option<&[i128]> {
        self.values.iter().find(|(known, _)| *known == variable).map(|(_, values)| &values[..])
    }

    pub fn value(&self, variable: VariableId, row: usize) -> Option<i128> {
        self.column(variable)?.get(row).copied()
    }

    /// One of the two variables that hold a spanning tree, if there is one.
    pub fn tree_end(&self) -> Option<VariableId> {
        Some(self.tree.as_ref()?.ends[0])
    }

    /// An end of the row's edge. Every other try turns it round, for rules such as `u < v`.
    pub fn end(&self, variable: VariableId, row: usize, tries: usize) -> Option<i128> {
        let Graph { ends, edges } = self.tree.as_ref()?;
        Some(edges.get(row)?[(ends.iter().position(|end| *end == variable)? + tries) % 2])
    }

    /// Whether a variable is a number that may have any value in its range, and has no column yet.
    fn is_free(&self, plan: &GenerationPlan, variable: VariableId) -> bool {
        plan.layout.variables[variable].kind != Kind::Text
            && plan.roles[variable].options.is_empty()
            && self.column(variable).is_none()
    }

    /// Gives the values to the variables in turn.
    fn deal(&mut self, variables: &[VariableId], values: &[i128]) {
        for (turn, variable) in variables.iter().enumerate() {
            let column = values.iter().skip(turn).step_by(variables.len());
            self.values.push((*variable, column.copied().collect()));
        }
    }

    fn draw_sequences(&mut self, rows: &Rows, drawer: &mut Drawer) -> Result<(), Room> {
        for Sequence { turns, is_falling } in sequences(rows.plan, rows.scope) {
            let variables: Vec<_> = turns.iter().map(|(variable, _)| *variable).collect();
            let (first, period) = (variables[0], variables.len());
            let high = rows.ranges[variables[period - 1]].high;
            let range = Interval { low: rows.ranges[first].low, high };
            let gap = |at: usize| turns[at % period].1;
            let values = drawer.rising(first, rows.count * period, range, &gap, rows.table);
            let mut values = values.ok_or(Room(range.count() / period))?;
            if is_falling {
                values.reverse();
            }
            self.deal(&variables, &values);
        }
        Ok(())
    }

    /// Columns that may not share a value, as under `distinct(A[*], B[*])`, are drawn as one.
    fn draw_distinct(&mut self, rows: &Rows, drawer: &mut Drawer) -> Result<(), Room> {
        let Rows { plan, scope, ranges, .. } = *rows;
        for &first in &plan.layout.scopes[scope].variables {
            let Some(mut variables) = distinct_with(plan, first) else { continue };
            if !self.is_free(plan, first) {
                continue;
            }
            let ends = |id: &VariableId| [ranges[*id].low, ranges[*id].high];
            // `A < B` takes one value off each one's range.
            let is_alike = |id: &VariableId| {
                ends(id).into_iter().zip(ends(&first)).all(|(its, too)| its.abs_diff(too) <= 1)
            };
            variables.retain(|id| self.is_free(plan, *id) && is_alike(id));
            let range = Interval::around(variables.iter().flat_map(ends)).unwrap_or(ranges[first]);
            let count = rows.count * variables.len();
            let values = drawer.rising(first, count, range, &|_| 1, rows.table);
            let mut values = values.ok_or(Room(range.count() / variables.len()))?;
            match drawer.pattern(plan, first) {
                Some(Pattern::Cycle) => values.rotate_left(1),
                Some(Pattern::Sorted | Pattern::Run) => {}
                Some(pattern) if pattern.keeps_distinct() => {
                    pattern.arrange(&mut values, range, &mut drawer.random());
                }
                _ => drawer.shuffle(&mut values),
            }
            if variables.iter().any(|id| plan.roles[*id].is_below_another) {
                values.chunks_mut(variables.len()).for_each(<[i128]>::sort_unstable);
            }
            self.deal(&variables, &values);
        }
        Ok(())
    }

    fn draw_edges(&mut self, rows: &Rows, drawer: &mut Drawer) -> Result<(), Room> {
        let Rows { plan, scope, ranges, .. } = *rows;
        let labels = |[from, to]: [VariableId; 2]| Interval {
            low: ranges[from].low.min(ranges[to].low),
            high: ranges[from].high.max(ranges[to].high),
        };
        for rule in &plan.rules {
            if let Demand::Connected { ends, vertices } = &rule.demand
                && plan.layout.variables[ends[0]].scope == scope
            {
                let count = rows.table.evaluate(vertices).unwrap_or(0);
                let count = count.clamp(0, rows.count as i128 + 1) as usize;
                let edges = edges::tree(drawer, count, labels(*ends).low);
                self.tree = Some(Graph { ends: *ends, edges });
            }
        }
        let tree = self.tree.as_ref().map_or(&[][..], |tree| &tree.edges);
        let mut wished = edges::dense_pairs(rows, tree, drawer)?;
        // A graph that need not be connected is still hard as a path, a star or a cycle.
        if wished.is_none()
            && self.tree.is_none()
            && !rows.is_relaxed
            && let Some(ends) = plan.edge_ends(scope)
            && drawer.wants_tree(plan, ends[0])
        {
            let count = labels(ends).count().min(rows.count + 1);
            let mut edges = edges::tree(drawer, count, labels(ends).low);
            if drawer.shape(plan, scope) == Some(Shape::Cycle) && count > 2 {
                edges.push([edges[count - 2][1], edges[0][0]]);
            }
            wished = Some(Graph { ends, edges });
        }
        if let Some(Graph { ends, mut edges }) = wished
            && ends.iter().all(|id| self.is_free(plan, *id))
        {
            if plan.roles[ends[0]].is_below_another {
                edges.iter_mut().for_each(|edge| edge.sort_unstable());
            }
            self.deal(&ends, edges.as_flattened());
        }
        Ok(())
    }

    fn draw_patterns(&mut self, rows: &Rows, drawer: &mut Drawer) {
        let Rows { plan, scope, .. } = *rows;
        for &id in &plan.layout.scopes[scope].variables {
            let role = &plan.roles[id];
            let is_array = rows.count > 1 && !role.is_size && !role.is_key;
            if !is_array || !self.is_free(plan, id) {
                continue;
            }
            let Some(pattern) = drawer.pattern(plan, id) else { continue };
            let range = rows.ranges[id];
            let mut values = drawer.numbers(id, rows.count, range, rows.table);
            match drawer.style {
                Style::Varied(habits) => {
                    habits[id].arrange(&mut values, range, &mut drawer.random())
                }
                _ => pattern.arrange(&mut values, range, &mut drawer.random()),
            }
            self.values.push((id, values));
        }
    }
}

/// If the variable's values are distinct, the variables of its scope that are so with it.
fn distinct_with(plan: &GenerationPlan, variable: VariableId) -> Option<Vec<VariableId>> {
    let scope = plan.layout.variables[variable].scope;
    for rule in plan.rules.iter().filter(|rule| rule.home != scope) {
        let Demand::Distinct(keys) = &rule.demand else { continue };
        let single = keys.iter().filter(|key| key.scope == scope && key.terms.len() == 1);
        let variables: Vec<_> = single.filter_map(|key| key.terms[0].as_variable()).collect();
        if variables.contains(&variable) {
            return Some(variables);
        }
    }
    None
}

fn sequences(plan: &GenerationPlan, scope: ScopeId) -> Vec<Sequence> {
    let before = [Term::apply(Op::Subtract, Term::Index(scope), Term::Number(1))];
    let previous = |term: &Term| match term {
        Term::Value(Place { variable, subscripts }) if *subscripts == before => Some(*variable),
        _ => None,
    };
    let terms = || plan.conditions[scope].iter().map(|condition| &condition.term);
    let gap = |term: &Term| i128::from(term.sides(&[Op::Less]).is_some());
    let sequence = |term: &Term| {
        let [below, above] = term.sides(ORDERS)?;
        let is_falling = previous(above).is_some();
        let (earlier, later) = if is_falling { (above, below) } else { (below, above) };
        let (earlier, later) = (previous(earlier)?, later.as_variable()?);
        let mut turns = vec![(later, gap(term).max(distinct_with(plan, later).is_some().into()))];
        if earlier != later {
            let pair = [&Term::value(later), &Term::value(earlier)];
            let within_row =
                terms().find(|term| term.sides(ORDERS) == Some(pair) && !is_falling)?;
            turns.push((earlier, gap(within_row)));
        }
        Some(Sequence { turns, is_falling })
    };
    terms().filter_map(sequence).collect()
}
