//! Draws single values, texts and sorted columns, in a given style.

use super::Shape;
use super::bounds::Interval;
use super::example::Example;
use super::habit::Habit;
use super::pattern::Pattern;
use super::plan::GenerationPlan;
use super::role::Role;
use crate::choices::Choices;
use crate::model::{ScopeId, Table, VariableId, is_prime};
use fastrand::Rng;

#[derive(Clone, Copy)]
pub(super) enum Style<'a> {
    /// Sizes stay within `size` of their least, and other values within `spread` of 0.
    Small {
        size: i128,
        spread: i128,
    },
    Large(Shape),
    /// Each variable has a habit.
    Varied(&'a [Habit]),
    /// Each value takes one choice and one try, so that counting through choices gives every input.
    Every,
    Like(&'a Example<'a>),
}

/// Where in its range a value should lie.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    Anywhere,
    /// Anywhere in this part of it.
    Within(Interval),
    /// As near to this as the rules allow.
    Near(i128),
    /// Likewise, but it gives way only after the rest of its row has been tried a few times.
    Firm(i128),
}

/// The tries of a row during which firm aims stay.
const PATIENCE: usize = 20;

/// No two neighbouring primes of up to 64 bits are further apart.
const MOST_PRIME_GAP: usize = 1600;

pub(super) struct Drawer<'a> {
    pub choices: &'a mut dyn Choices,
    pub style: Style<'a>,
}

impl Drawer<'_> {
    /// A number in `0..=most`. No choice is spent where there is nothing to choose.
    pub fn up_to(&mut self, most: i128) -> i128 {
        match u64::try_from(most.max(0)) {
            Ok(0) => 0,
            Ok(most) => self.choices.choose(most).into(),
            Err(_) => (self.up_to(most >> 64) << 64 | self.up_to(u64::MAX.into())).min(most),
        }
    }

    pub fn index(&mut self, count: usize) -> usize {
        self.up_to(count as i128 - 1) as usize
    }

    /// For what takes many choices at once.
    pub fn random(&mut self) -> Rng {
        Rng::with_seed(self.choices.choose(u64::MAX))
    }

    /// The shape of a largest input in one scope.
    pub fn shape(&self, plan: &GenerationPlan, scope: ScopeId) -> Option<Shape> {
        match self.style {
            Style::Large(shape) => Some(shape.in_scope(&plan.layout, scope)),
            _ => None,
        }
    }

    /// How a variable's values are to be arranged.
    pub fn pattern(&self, plan: &GenerationPlan, id: VariableId) -> Option<Pattern> {
        match self.style {
            Style::Varied(habits) => habits[id].pattern,
            _ => self.shape(plan, plan.layout.variables[id].scope)?.pattern(),
        }
    }

    /// Whether the first edges of a graph should be a tree, although no rule says so.
    pub fn wants_tree(&self, plan: &GenerationPlan, end: VariableId) -> bool {
        if let Style::Varied(habits) = self.style {
            return habits[end].salt % 4 == 0;
        }
        let shape = self.shape(plan, plan.layout.variables[end].scope);
        matches!(shape, Some(Shape::Path | Shape::HeavyPath | Shape::Star | Shape::Cycle))
    }

    /// Values for a whole column, with no regard for the variable's other rules.
    pub fn numbers(
        &mut self,
        id: VariableId,
        count: usize,
        range: Interval,
        table: &Table,
    ) -> Vec<i128> {
        let aim = match self.style {
            Style::Varied(habits) => {
                let random = &mut self.random();
                return (0..count).map(|_| habits[id].number(range, table, random)).collect();
            }
            Style::Large(Shape::Top) => Aim::Near(range.high),
            Style::Large(Shape::Bottom) => Aim::Near(range.low),
            _ => Aim::Anywhere,
        };
        let role = Role::default();
        (0..count).map(|_| self.any_number(range, &role, aim, 0)).collect()
    }

    /// `tries` counts how often the row has failed, and lets the value stray ever further.
    pub fn number(&mut self, range: Interval, role: &Role, aim: Aim, tries: usize) -> i128 {
        let number = self.any_number(range, role, aim, tries);
        if !role.is_prime {
            return number;
        }
        // Primes are too rare to wait for, so the nearest below is taken, or else above.
        let near = (range.low.max(2)..=number).rev().chain(number.max(2)..=range.high);
        near.take(MOST_PRIME_GAP).find(|near| is_prime(*near)).unwrap_or(number)
    }

    fn any_number(&mut self, range: Interval, role: &Role, aim: Aim, tries: usize) -> i128 {
        if !role.options.is_empty() {
            let options = &role.options;
            let first = options.partition_point(|option| *option < range.low);
            let end = options.partition_point(|option| *option <= range.high);
            let at = match aim {
                _ if first >= end => return range.low,
                Aim::Near(value) | Aim::Firm(value) if tries == 0 => {
                    options.partition_point(|option| *option < value).clamp(first, end - 1)
                }
                _ => first + self.index(end - first),
            };
            return options[at];
        }
        let reach = |tries: usize| (1_i128 << tries.min(120)) - 1;
        let (centre, reach) = match (aim, self.style) {
            (Aim::Near(value), _) => (value, reach(tries)),
            (Aim::Firm(value), _) => (value, reach(tries.saturating_sub(PATIENCE))),
            (Aim::Within(part), _) => return part.low + self.up_to(part.high - part.low),
            (Aim::Anywhere, Style::Small { size, spread }) => {
                (0, if role.is_size { size } else { spread } + (tries / 4) as i128)
            }
            (Aim::Anywhere, _) => return range.low + self.up_to(range.high - range.low),
        };
        self.around(centre.clamp(range.low, range.high), reach, range)
    }

    /// Lower choices are nearer to `centre`.
    fn around(&mut self, centre: i128, reach: i128, range: Interval) -> i128 {
        let (below, above) = ((centre - range.low).min(reach), (range.high - centre).min(reach));
        let goes_down = below > 0 && (above == 0 || self.up_to(1) == 1);
        if goes_down { centre - self.up_to(below) } else { centre + self.up_to(above) }
    }

    pub fn text(
        &mut self,
        plan: &GenerationPlan,
        id: VariableId,
        length: usize,
        letters: &[char],
        tries: usize,
    ) -> String {
        let role = &plan.roles[id];
        let shape = self.shape(plan, plan.layout.variables[id].scope);
        let shape = if tries == 0 { shape } else { None };
        let mut text = match self.style {
            _ if role.has_distinct_letters => {
                let mut letters = letters.to_vec();
                self.shuffle(&mut letters);
                letters.into_iter().cycle().take(length).collect()
            }
            _ if matches!(shape, Some(Shape::Top | Shape::Wide)) => {
                vec![letters[letters.len() - 1]; length]
            }
            _ if shape == Some(Shape::Bottom) => vec![letters[0]; length],
            Style::Varied(habits) if tries < 3 => {
                habits[id].text(length, letters, &mut self.random())
            }
            _ => {
                // Texts over a few letters repeat themselves, which is where short ones find bugs.
                let count = match self.style {
                    Style::Small { spread, .. } if letters.len() > 4 => spread as usize + tries,
                    _ => letters.len(),
                };
                (0..length).map(|_| letters[self.index(count.min(letters.len()))]).collect()
            }
        };
        match shape {
            Some(Shape::Sorted) => text.sort_unstable(),
            Some(Shape::Reversed) => text.sort_unstable_by_key(|letter| std::cmp::Reverse(*letter)),
            Some(Shape::Alternating) if !role.has_distinct_letters => {
                text = letters.iter().copied().take(2).cycle().take(length).collect();
            }
            Some(Shape::Run) => text = letters.iter().copied().cycle().take(length).collect(),
            _ => {}
        }
        text.into_iter().collect()
    }

    /// `count` rising values, where the one at `at` exceeds the one before by `gap(at)` or more.
    /// `None` if they do not fit into the range.
    pub fn rising(
        &mut self,
        id: VariableId,
        count: usize,
        range: Interval,
        gap: &dyn Fn(usize) -> i128,
        table: &Table,
    ) -> Option<Vec<i128>> {
        let range =
            range.meet(Interval::at_most(range.high - (1..count).map(gap).sum::<i128>()))?;
        let mut values = match self.style {
            Style::Large(Shape::Run | Shape::RunThenWide) => vec![range.low; count],
            _ => self.numbers(id, count, range, table),
        };
        values.sort_unstable();
        let mut gaps = 0;
        for (at, value) in values.iter_mut().enumerate().skip(1) {
            gaps += gap(at);
            *value += gaps;
        }
        Some(values)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for at in 0..items.len() {
            items.swap(at, at + self.index(items.len() - at));
        }
    }
}
