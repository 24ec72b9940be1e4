//! Values that are decided for all the rows of a repetition at once, because drawing them row by
//! row would run into a corner: sorted and distinct columns, and the edges of a spanning tree.

use super::Shape;
use super::bounds::Interval;
use super::draw::{Drawer, Style};
use super::plan::{ORDERS, Plan};
use crate::facts::Kind;
use crate::model::{Demand, Place, ScopeId, Table, Term, VariableId};
use crate::notation::Op;

/// What rows should have, as far as their other rules allow.
#[derive(Default)]
pub(super) struct Columns {
    values: Vec<(VariableId, Vec<i128>)>,
    /// The two ends of an edge, and the edges that the first rows must be.
    tree: Option<([VariableId; 2], Vec<[i128; 2]>)>,
}

/// The most rows that the ranges have room for.
pub(super) struct Room(pub usize);

/// Variables that take turns to rise, as in `L_1 < R_1 < L_2`. Mostly there is one.
struct Sequence {
    /// Each variable, and by how much it must exceed the value before it.
    turns: Vec<(VariableId, i128)>,
    is_falling: bool,
}

impl Columns {
    pub fn draw(
        plan: &Plan,
        table: &Table,
        scope: ScopeId,
        ranges: &[Interval],
        drawer: &mut Drawer,
    ) -> Result<Self, Room> {
        let rows = table.rows(scope).len();
        let mut columns = Self::default();
        for Sequence { turns, is_falling } in sequences(plan, scope) {
            let period = turns.len();
            let range =
                Interval { low: ranges[turns[0].0].low, high: ranges[turns[period - 1].0].high };
            let values = drawer.rising(rows * period, range, |at| turns[at % period].1);
            let mut values = values.ok_or_else(|| Room(width(range) / period))?;
            if is_falling {
                values.reverse();
            }
            for (turn, (variable, _)) in turns.iter().enumerate() {
                columns
                    .values
                    .push((*variable, values.iter().skip(turn).step_by(period).copied().collect()));
            }
        }
        let is_sorted = drawer.style == Style::Large(Shape::Sorted);
        for &variable in &plan.layout.scopes[scope].variables {
            let is_free = plan.layout.variables[variable].kind != Kind::Text
                && plan.roles[variable].options.is_empty()
                && columns.values.iter().all(|(known, _)| *known != variable);
            let (range, is_distinct) = (ranges[variable], is_distinct(plan, variable));
            let is_plain = !plan.roles[variable].is_size
                && !plan.layout.is_procedural(scope)
                && !plan.roles[variable].is_key;
            if is_free && (is_distinct || is_sorted && is_plain) {
                let values = drawer.rising(rows, range, |_| is_distinct.into());
                let mut values = values.ok_or(Room(width(range)))?;
                if !is_sorted {
                    drawer.shuffle(&mut values);
                }
                columns.values.push((variable, values));
            }
        }
        for rule in &plan.rules {
            if let Demand::Connected { ends, vertices } = &rule.demand
                && plan.layout.variables[ends[0]].scope == scope
            {
                let count = table.evaluate(vertices).unwrap_or(0).clamp(0, rows as i128 + 1);
                let first = ranges[ends[0]].low.min(ranges[ends[1]].low);
                columns.tree = Some((*ends, drawer.tree(count as usize, first)));
            }
        }
        Ok(columns)
    }

    pub fn value(&self, variable: VariableId, row: usize) -> Option<i128> {
        self.values.iter().find(|(known, _)| *known == variable).map(|(_, values)| values[row])
    }

    /// An end of the row's edge. Every other try turns it round, for rules such as `u < v`.
    pub fn end(&self, variable: VariableId, row: usize, tries: usize) -> Option<i128> {
        let (ends, edges) = self.tree.as_ref()?;
        Some(edges.get(row)?[(ends.iter().position(|end| *end == variable)? + tries) % 2])
    }
}

fn width(range: Interval) -> usize {
    usize::try_from(range.high - range.low + 1).unwrap_or(usize::MAX)
}

fn is_distinct(plan: &Plan, variable: VariableId) -> bool {
    let scope = plan.layout.variables[variable].scope;
    plan.rules.iter().filter(|rule| rule.home != scope).any(|rule| match &rule.demand {
        Demand::Distinct(keys) => keys.iter().any(|key| key.terms == [Term::value(variable)]),
        _ => false,
    })
}

fn sequences(plan: &Plan, scope: ScopeId) -> Vec<Sequence> {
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
        let mut turns = vec![(later, gap(term).max(is_distinct(plan, later).into()))];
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
