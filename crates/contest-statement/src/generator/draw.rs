//! Draws single values, texts, sorted columns and trees, in a given style.

use super::Shape;
use super::bounds::Interval;
use super::role::Role;
use crate::choices::Choices;
use crate::model::is_prime;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// Sizes stay within `size` of their least, and other values within `spread` of 0.
    Small {
        size: i128,
        spread: i128,
    },
    Large(Shape),
}

/// Where in its range a value should lie.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    Anywhere,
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
    pub style: Style,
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

    /// `tries` counts how often the row has failed, and lets the value stray ever further.
    pub fn number(&mut self, range: Interval, role: &Role, aim: Aim, tries: usize) -> i128 {
        let number = self.any_number(range, role, aim, tries);
        // Primes are too rare to wait for, so the nearest below is taken, or else above.
        let near = (range.low.max(2)..=number).rev().chain(number.max(2)..=range.high);
        let mut near = near.take(if role.is_prime { MOST_PRIME_GAP } else { 0 });
        near.find(|near| is_prime(*near)).unwrap_or(number)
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
            (Aim::Anywhere, Style::Large(_)) => {
                return range.low + self.up_to(range.high - range.low);
            }
            (Aim::Anywhere, Style::Small { size, spread }) => {
                (0, if role.is_size { size } else { spread } + (tries / 4) as i128)
            }
        };
        self.around(centre.clamp(range.low, range.high), reach, range)
    }

    /// Lower choices are nearer to `centre`.
    fn around(&mut self, centre: i128, reach: i128, range: Interval) -> i128 {
        let (below, above) = ((centre - range.low).min(reach), (range.high - centre).min(reach));
        let goes_down = below > 0 && (above == 0 || self.up_to(1) == 1);
        if goes_down { centre - self.up_to(below) } else { centre + self.up_to(above) }
    }

    pub fn text(&mut self, length: usize, role: &Role, letters: &[char], tries: usize) -> String {
        let mut text = match self.style {
            _ if role.has_distinct_letters => {
                let mut letters = letters.to_vec();
                self.shuffle(&mut letters);
                letters.into_iter().cycle().take(length).collect()
            }
            Style::Large(Shape::Top) if tries == 0 => vec![letters[letters.len() - 1]; length],
            Style::Large(Shape::Bottom) if tries == 0 => vec![letters[0]; length],
            _ => {
                // Texts over a few letters repeat themselves, which is where short ones find bugs.
                let count = match self.style {
                    Style::Small { spread, .. } if letters.len() > 4 => spread as usize + tries,
                    _ => letters.len(),
                };
                (0..length).map(|_| letters[self.index(count.min(letters.len()))]).collect()
            }
        };
        if self.style == Style::Large(Shape::Sorted) && tries == 0 {
            text.sort_unstable();
        }
        text.into_iter().collect()
    }

    /// `count` rising values, where the one at `at` exceeds the one before by `gap(at)` or more.
    /// `None` if they do not fit into the range.
    pub fn rising(
        &mut self,
        count: usize,
        range: Interval,
        gap: impl Fn(usize) -> i128,
    ) -> Option<Vec<i128>> {
        let range =
            range.meet(Interval::at_most(range.high - (1..count).map(&gap).sum::<i128>()))?;
        let aim = match self.style {
            Style::Large(Shape::Top) => Aim::Near(range.high),
            Style::Large(Shape::Bottom) => Aim::Near(range.low),
            _ => Aim::Anywhere,
        };
        let role = Role::default();
        let mut values: Vec<_> = (0..count).map(|_| self.number(range, &role, aim, 0)).collect();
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

    /// The edges of a tree on `count` vertices, numbered from `first`.
    pub fn tree(&mut self, count: usize, first: i128) -> Vec<[i128; 2]> {
        let mut labels: Vec<_> = (first..).take(count).collect();
        match self.style {
            Style::Large(Shape::Path) => {
                return labels.windows(2).map(|it| [it[0], it[1]]).collect();
            }
            Style::Large(Shape::Star) => {
                return labels.iter().skip(1).map(|it| [first, *it]).collect();
            }
            _ => self.shuffle(&mut labels),
        }
        let edge = |child| {
            let mut edge = [labels[self.index(child)], labels[child]];
            self.shuffle(&mut edge);
            edge
        };
        let mut edges: Vec<_> = (1..count).map(edge).collect();
        self.shuffle(&mut edges);
        edges
    }
}
