//! The Rust type of each variable.

use crate::facts::Kind;
use crate::generator::GenerationPlan;
use crate::model::{Demand, Term, VariableId};
use crate::notation::Op;

/// By [`VariableId`]. `positions` are the variables to read as `Usize1`.
pub(super) fn of(plan: &GenerationPlan, positions: &[VariableId]) -> Vec<&'static str> {
    let layout = &plan.layout;
    let sizes = sizes(plan);
    let fits = |id: VariableId, low: i64, high: u64| {
        plan.ranges[id].low >= low.into() && plan.ranges[id].high <= high.into()
    };
    let is_i64 = |id| fits(id, i64::MIN, i64::MAX.unsigned_abs());
    let is_plain_value =
        |id: VariableId| layout.variables[id].kind == Kind::Integer && !sizes.contains(&id);
    // Values meet in arithmetic, so if one needs a sign, all get it.
    let ids = 0..layout.variables.len();
    let are_signed =
        ids.clone().any(|id| is_plain_value(id) && plan.ranges[id].low < 0 && is_i64(id));
    let type_of = |id: VariableId| match layout.variables[id].kind {
        Kind::Decimal => "f64",
        Kind::Text if plan.ranges[id].high == 1 => "char",
        Kind::Text if plan.has_words(id) => "String",
        Kind::Text => "Chars",
        Kind::Integer if positions.contains(&id) => "Usize1",
        Kind::Integer if sizes.contains(&id) => "usize",
        Kind::Integer if are_signed && is_i64(id) => "i64",
        Kind::Integer if fits(id, 0, u64::MAX) => "usize",
        Kind::Integer if plan.ranges[id].low >= 0 => "u128",
        Kind::Integer => "i128",
    };
    ids.map(type_of).collect()
}

/// The variables that say how long a list or a text is.
pub(super) fn lengths(plan: &GenerationPlan) -> Vec<VariableId> {
    let layout = &plan.layout;
    let is_text = |id: &VariableId| layout.variables[*id].kind == Kind::Text;
    let of_lists = (0..layout.scopes.len()).filter_map(|scope| layout.length(scope));
    let mut lengths: Vec<_> = of_lists.flat_map(Term::variables).collect();
    for [left, right] in comparisons(plan, &[Op::Equal]) {
        for (text, length) in [(left, right), (right, left)] {
            if text.as_variable().is_some_and(|id| is_text(&id)) {
                lengths.extend(length.variables());
            }
        }
    }
    lengths.extend((0..layout.variables.len()).filter(is_text));
    lengths
}

/// The lengths, the number of a graph's vertices, and all that counts up to one of those.
fn sizes(plan: &GenerationPlan) -> Vec<VariableId> {
    let mut sizes = lengths(plan);
    let scope_of = |id: VariableId| plan.layout.variables[id].scope;
    let is_small = |id: VariableId| plan.ranges[id].low >= 0 && plan.ranges[id].high <= MOST_ITEMS;
    let orders = comparisons(plan, &[Op::Less, Op::AtMost]);
    // Each round follows a chain such as `l <= r <= N` one step.
    for [below, above] in orders.iter().cycle().take(3 * orders.len()) {
        let (Some(below), &[above]) = (below.as_variable(), &Vec::from_iter(above.variables())[..])
        else {
            continue;
        };
        if is_small(below)
            && is_small(above)
            && (sizes.contains(&above) || scope_of(below) != scope_of(above))
        {
            sizes.extend([below, above]);
        }
    }
    sizes
}

/// No array is longer than this, so a larger value indexes none.
pub(super) const MOST_ITEMS: i128 = 10_000_000;

/// The two sides of each rule that applies one of `ops`.
pub(super) fn comparisons<'a>(plan: &'a GenerationPlan, ops: &[Op]) -> Vec<[&'a Term; 2]> {
    let sides = plan.rules.iter().filter_map(|rule| match &rule.demand {
        Demand::Holds(term) => term.sides(ops),
        _ => None,
    });
    sides.collect()
}
