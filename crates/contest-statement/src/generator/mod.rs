//! Makes valid inputs from a problem's facts.
//!
//! Values are drawn so that they are likely to obey the rules, and then the whole input is checked
//! against every rule. One that it breaks is reported with it, so no wrong input goes out silently.

mod attempt;
mod bounds;
mod budget;
mod columns;
mod draw;
mod plan;
mod quotas;
mod role;
mod seen;

pub(super) use bounds::Interval;
pub(super) use plan::Plan;

use super::choices::Choices;
use super::facts::{Facts, Kind};
use super::model::{ROOT, ScopeId, Table};
use anyhow::{Context, Result, ensure};
use attempt::{Attempt, MOST_VALUES, Settings, Stuck};
use draw::{Drawer, Style};

/// A small input's sizes exceed their least by up to this much.
const MOST_SMALL_SIZE: u64 = 7;
/// How far a small input's values stray from 0. Narrow ranges make ties, which find bugs.
const SPREADS: [i128; 5] = [2, 5, 10, 30, 100];
const SMALL_ATTEMPTS: usize = 40;
const LARGE_ATTEMPTS: usize = 6;

/// Ways in which an input of the largest size can be hard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Random,
    Top,
    Bottom,
    /// Like `Top`, but each range such as `l <= r` is as wide as it can be.
    Wide,
    Sorted,
    /// Where sizes compete, the other extreme: many tiny test cases, or a long thin grid.
    Lopsided,
    Path,
    Star,
}

impl Shape {
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Top => "all at the top",
            Self::Bottom => "all at the bottom",
            Self::Wide => "widest ranges",
            Self::Sorted => "sorted",
            Self::Lopsided => "lopsided sizes",
            Self::Path => "path",
            Self::Star => "star",
        }
    }
}

pub struct Generator {
    plan: Box<Plan>,
    /// For each rule, whether no small input was found to obey it.
    waived: Vec<bool>,
    unmet: Vec<String>,
}

pub struct Input {
    pub text: String,
    /// The constraints that this input may break.
    pub unmet: Vec<String>,
}

/// A complete input, and the rules that it breaks.
struct Made<'a> {
    table: Table<'a>,
    broken: Vec<usize>,
}

impl Generator {
    pub(super) fn new(facts: &Facts) -> Result<Self> {
        let plan = Box::new(Plan::new(facts)?);
        for (id, variable) in plan.layout.variables.iter().enumerate() {
            let (name, range) = (&variable.name, plan.ranges[id]);
            let is_text = variable.kind == Kind::Text;
            ensure!(!is_text || plan.has_alphabet(id), "no rule gives the letters of `{name}`");
            ensure!(range.has_low_end(), "no rule gives `{name}` a lower limit");
            ensure!(range.has_high_end(), "no rule gives `{name}` an upper limit");
        }
        let mut generator =
            Self { waived: vec![false; plan.rules.len()], plan, unmet: facts.unmet.clone() };
        let style = Style::Small { size: MOST_SMALL_SIZE.into(), spread: SPREADS[2] };
        let probe =
            |seed| generator.make(style, &mut fastrand::Rng::with_seed(seed)).map(|it| it.broken);
        let mut broken = probe(0)?;
        for seed in 1..3 {
            if !broken.is_empty() {
                broken = std::cmp::min_by_key(broken, probe(seed)?, Vec::len);
            }
        }
        generator.unmet = generator.quotes(&broken);
        for rule in broken {
            generator.waived[rule] = true;
        }
        Ok(generator)
    }

    pub(super) fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The constraints that any input may break.
    pub fn unmet(&self) -> &[String] {
        &self.unmet
    }

    /// An input that is small enough for a slow solution. It is an error if the choices lead to
    /// one that breaks more than [`Self::unmet`].
    pub fn small(&self, choices: &mut dyn Choices) -> Result<Input> {
        let input = self.small_or_invalid(choices)?;
        ensure!(input.unmet == self.unmet, "these choices make no valid input");
        Ok(input)
    }

    /// Like [`Self::small`], but what else the input breaks is added to its `unmet`.
    pub fn small_or_invalid(&self, choices: &mut dyn Choices) -> Result<Input> {
        // Sizes are drawn below this one, so it leans to the high side.
        let size = (choices.choose(2 * MOST_SMALL_SIZE) + 1).min(MOST_SMALL_SIZE).into();
        let spread = SPREADS[choices.choose(SPREADS.len() as u64 - 1) as usize];
        self.make(Style::Small { size, spread }, choices).map(|made| self.input(made))
    }

    /// An input whose sizes are as large as the rules allow.
    pub fn largest(&self, shape: Shape, seed: u64) -> Result<Input> {
        self.make(Style::Large(shape), &mut fastrand::Rng::with_seed(seed))
            .map(|made| self.input(made))
    }

    /// The shapes that can make a difference to this problem.
    pub fn shapes(&self) -> Vec<Shape> {
        use Shape::*;
        let shapes = [Random, Top, Bottom, Wide, Sorted, Lopsided, Path, Star].into_iter();
        shapes.filter(|shape| self.plan.suits(*shape)).collect()
    }

    fn input(&self, made: Made) -> Input {
        Input { text: made.table.render(), unmet: self.quotes(&made.broken) }
    }

    fn quotes(&self, broken: &[usize]) -> Vec<String> {
        let mut quotes = self.unmet.clone();
        for text in broken.iter().map(|rule| &self.plan.rules[*rule].text) {
            if !quotes.contains(text) {
                quotes.push(text.clone());
            }
        }
        quotes
    }

    /// The first attempt that obeys every rule, or else the one that breaks fewest.
    fn make(&self, style: Style, choices: &mut dyn Choices) -> Result<Made<'_>> {
        let scopes = 0..self.plan.layout.scopes.len();
        let mut settings = Settings {
            caps: scopes.map(|scope| self.first_cap(scope, style)).collect(),
            waived: self.waived.clone(),
            is_relaxed: false,
            is_lenient: false,
        };
        let is_large = matches!(style, Style::Large(_));
        let attempts = if is_large { LARGE_ATTEMPTS } else { SMALL_ATTEMPTS };
        let mut best: Option<Made> = None;
        for attempt in 0..=attempts {
            settings.is_lenient = attempt == attempts;
            settings.is_relaxed = attempt >= attempts / 2;
            if best.as_ref().is_some_and(|best| best.broken.is_empty() || settings.is_lenient) {
                break;
            }
            match Attempt::run(&self.plan, &settings, Drawer { choices, style }) {
                Ok(table) => {
                    let is_broken =
                        |id: &usize| !self.waived[*id] && !table.obeys(&self.plan.rules[*id]);
                    let broken = (0..self.waived.len()).filter(is_broken).collect();
                    let made = best.take().into_iter().chain([Made { table, broken }]);
                    best = made.min_by_key(|made| made.broken.len());
                }
                // A first failure may be bad luck, as when a permutation's last value does not fit.
                Err(Stuck { scope, rows }) if is_large && rows > 0 && attempt > 0 => {
                    settings.caps[scope] = Some((rows - rows / 20) as i128);
                }
                Err(_) => {}
            }
        }
        best.with_context(|| format!("no input of up to {MOST_VALUES} values was found"))
    }

    /// Where the rows of a repetition share a sum, there can be many small rows or a few large
    /// ones. Test cases are usually hardest when few, and the rows of an array when many.
    fn first_cap(&self, scope: ScopeId, style: Style) -> Option<i128> {
        let Plan { layout, budgets, roles, .. } = &*self.plan;
        let shape = match style {
            Style::Small { size, .. } => return Some(4 * size),
            Style::Large(shape) => shape,
        };
        let is_test_cases = layout.scopes[ROOT].children == [scope]
            && layout.scopes[ROOT].variables.len() == 1
            && layout.is_procedural(scope)
            && layout.cases_in(scope).next().is_none();
        let wants_few_rows = is_test_cases != (shape == Shape::Lopsided);
        if !wants_few_rows {
            return None;
        }
        let rows_for = |budget: &budget::Budget| {
            let level = budget.levels.first().filter(|level| level.scope == scope)?;
            if !budget.is_of_sizes(roles) {
                return None;
            }
            let mut ranges = self.plan.ranges.clone();
            let bounds = bounds::Bounds { layout, table: None, ranges: &mut ranges };
            Some((bounds.range(budget.most.as_ref()?)?.high / level.range.high.max(1)).max(1))
        };
        budgets.iter().filter_map(rows_for).min()
    }
}
