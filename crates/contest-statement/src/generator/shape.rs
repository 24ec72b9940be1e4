//! Ways in which an input of the largest size can be hard.

use super::bounds::Interval;
use super::pattern::Pattern;
use super::plan::{GenerationPlan, ORDERS};
use crate::model::{Demand, Layout, ROOT, ScopeId, VariableId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Random,
    Top,
    Bottom,
    /// Like `Top`, but each range such as `l <= r` is as wide as it can be.
    Wide,
    Sorted,
    Reversed,
    /// The lowest and the highest value take turns.
    Alternating,
    /// Each array counts up from its lowest value.
    Run,
    /// Each position points to the next one, and the last to the first.
    Cycle,
    /// The first repetition is as in `Random`, and the later ones, mostly queries, as in `Wide`.
    RandomThenWide,
    RunThenWide,
    /// Where sizes compete, the other extreme: many tiny test cases, or a long thin grid.
    Lopsided,
    Path,
    /// A path whose other values, such as weights, are as in `Wide`.
    HeavyPath,
    Star,
}

const SHAPES: [(Shape, &str); 15] = [
    (Shape::Random, "random"),
    (Shape::Top, "all at the top"),
    (Shape::Bottom, "all at the bottom"),
    (Shape::Wide, "widest ranges"),
    (Shape::Sorted, "sorted"),
    (Shape::Reversed, "reversed"),
    (Shape::Alternating, "alternating"),
    (Shape::Run, "counting up"),
    (Shape::Cycle, "one long cycle"),
    (Shape::RandomThenWide, "random, then at the top"),
    (Shape::RunThenWide, "counting up, then at the top"),
    (Shape::Lopsided, "lopsided sizes"),
    (Shape::Path, "path"),
    (Shape::HeavyPath, "path, the rest at the top"),
    (Shape::Star, "star"),
];

impl Shape {
    pub fn name(self) -> &'static str {
        SHAPES.iter().find(|(shape, _)| *shape == self).expect("every shape has a name").1
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        SHAPES.into_iter().map(|(shape, _)| shape)
    }

    /// The part of a combined shape that applies to one scope.
    pub(super) fn in_scope(self, layout: &Layout, scope: ScopeId) -> Self {
        match self {
            Self::RandomThenWide | Self::RunThenWide if is_later(layout, scope) => Self::Wide,
            Self::RandomThenWide => Self::Random,
            Self::RunThenWide => Self::Run,
            simple => simple,
        }
    }

    /// How the values of an array, or the letters of a text, are arranged.
    pub(super) fn pattern(self) -> Option<Pattern> {
        match self {
            Self::Sorted => Some(Pattern::Sorted),
            Self::Reversed => Some(Pattern::Reversed),
            Self::Alternating => Some(Pattern::Alternating),
            Self::Run => Some(Pattern::Run),
            Self::Cycle => Some(Pattern::Cycle),
            _ => None,
        }
    }

    /// Whether it can give anything that the other shapes do not.
    pub(super) fn suits(self, plan: &GenerationPlan) -> bool {
        let GenerationPlan { layout, roles, .. } = plan;
        let scopes = || 1..layout.scopes.len();
        let has_tree = roles.iter().any(|role| role.is_parent)
            || plan.rules.iter().any(|rule| matches!(rule.demand, Demand::Connected { .. }))
            || scopes().any(|scope| plan.edge_ends(scope).is_some());
        let has_sequence = roles.iter().any(|role| !role.letters.is_empty())
            || scopes().any(|scope| !layout.is_procedural(scope));
        match self {
            Self::Random | Self::Top | Self::Bottom => true,
            Self::Sorted | Self::Reversed | Self::Alternating | Self::Run => has_sequence,
            Self::Wide => roles.iter().any(|role| role.is_below_another && !role.is_size),
            Self::Cycle => roles.iter().any(|role| role.label_of.is_some()),
            Self::RandomThenWide | Self::RunThenWide => {
                scopes().any(|scope| is_later(layout, scope))
            }
            Self::Lopsided => has_competing_sizes(plan),
            Self::Path | Self::Star => has_tree,
            Self::HeavyPath => {
                has_tree && roles.iter().any(|it| !it.is_size && it.label_of.is_none())
            }
        }
    }

    /// The end of its range that a value aims for, if the shape says so.
    pub(super) fn end_for(
        self,
        plan: &GenerationPlan,
        id: VariableId,
        range: Interval,
    ) -> Option<i128> {
        let role = &plan.roles[id];
        match self {
            Self::Star if role.is_parent => Some(range.low),
            Self::Path | Self::HeavyPath if role.is_parent => Some(range.high),
            Self::Wide | Self::HeavyPath if role.is_below_another => Some(range.low),
            Self::Top | Self::Wide | Self::HeavyPath => Some(range.high),
            Self::Bottom => Some(range.low),
            _ => None,
        }
    }
}

/// Whether a scope is, or lies in, a repetition that follows another one.
fn is_later(layout: &Layout, scope: ScopeId) -> bool {
    layout.path(ROOT, scope).into_iter().any(|step| {
        let siblings = &layout.scopes[layout.scopes[step].parent].children;
        layout.length(step).is_some() && siblings[0] != step
    })
}

fn has_competing_sizes(plan: &GenerationPlan) -> bool {
    let is_size = |id: &VariableId| plan.roles[*id].is_size;
    let mut sides = plan.conditions.iter().flatten().filter_map(|it| it.term.sides(ORDERS));
    sides.any(|[below, _]| below.variables().filter(is_size).count() > 1)
        || plan.budgets.iter().any(|budget| budget.is_of_sizes(&plan.roles))
        || plan.most_volume() > super::volume::MOST_VALUES as i128
}
