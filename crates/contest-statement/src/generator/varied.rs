//! Inputs that lean to where faults are, and how far their values reach.

use super::draw::Style;
use super::habit::{Habit, Leaning};
use super::pattern::Pattern;
use super::{GenerationPlan, Generator, Input, Made};
use crate::model::VariableId;
use crate::notation::HUGE;
use anyhow::Result;
use fastrand::Rng;

/// How far a value may be from its simplest at each *level*. The steps are short where an
/// exponential program gives up, and long where only the width of a type matters.
#[rustfmt::skip]
pub(super) const REACHES: [i128; 21] = [
    1, 2, 3, 5, 8, 12, 20, 35, 60, 100, 300, 1000, 3000, 10_000, 100_000, 1_000_000, 10_000_000,
    1 << 32, 1_000_000_000_000, 1_000_000_000_000_000, HUGE,
];
/// The most numbers and letters in a varied input.
pub(super) const MOST_VARIED_VALUES: usize = 1_300_000;
/// An input of no more than this many is quick to make and to run.
pub(super) const MOST_MIDDLE_VALUES: usize = 20_000;
/// A size that may be higher than this is a bound on values, such as the length of a road.
const MOST_COUNT: i128 = 20_000_000;

/// An index into [`REACHES`].
pub(super) type Level = usize;

/// The lowest level that reaches so far.
pub(super) fn level_for(distance: i128) -> Level {
    REACHES.partition_point(|reach| *reach < distance).min(REACHES.len() - 1)
}

impl GenerationPlan {
    /// Whether the variable says how many there are of something.
    pub(super) fn is_count(&self, id: VariableId) -> bool {
        self.roles[id].is_size && (self.ranges[id].high <= MOST_COUNT || self.has_alphabet(id))
    }

    /// Whether the variable's reach is that of a size, so that it needs no level of its own.
    pub(super) fn follows_a_size(&self, id: VariableId) -> bool {
        self.roles[id].label_of.is_some() || self.roles[id].length.is_some()
    }

    /// One level for each variable.
    pub(super) fn levels(&self, of_counts: Level, of_values: Level) -> Vec<Level> {
        let level = |id| if self.is_count(id) { of_counts } else { of_values };
        (0..self.roles.len()).map(level).collect()
    }

    /// Habits that keep to the levels.
    pub(super) fn random_habits(&self, levels: &[Level], random: &mut Rng) -> Vec<Habit> {
        // Many faults need all the values to lean the same way, or to share their repeats.
        let (is_united, common) = (random.usize(..5) < 2, Leaning::random(random));
        let common_salt = random.u64(..);
        let mut habits = self.habits(levels, common, common_salt);
        for (id, habit) in habits.iter_mut().enumerate() {
            if self.is_count(id) {
                habit.leaning = Leaning::Long;
            } else if !is_united {
                habit.leaning = Leaning::random(random);
            }
            if random.usize(..4) == 0 {
                habit.salt = random.u64(..);
            }
            if random.usize(..5) < 2 {
                habit.pattern = Some(Pattern::random(random));
            }
        }
        habits
    }

    /// The same habit for all variables, each at its level.
    pub(super) fn habits(&self, levels: &[Level], leaning: Leaning, salt: u64) -> Vec<Habit> {
        let habit = |(id, level): (VariableId, &Level)| {
            let reach = if self.follows_a_size(id) { HUGE } else { REACHES[*level] };
            Habit { reach, leaning, pattern: None, salt }
        };
        levels.iter().enumerate().map(habit).collect()
    }
}

impl Generator {
    /// Inputs whose sizes are the least or one more, with the lowest, the highest and small values.
    pub fn smallest(&self) -> Vec<Input> {
        let mut inputs: Vec<Input> = Vec::new();
        let values = [(Leaning::Lowest, HUGE), (Leaning::Highest, HUGE), (Leaning::Even, 2)];
        for extra_size in [0, 1] {
            for (leaning, reach) in values {
                let mut habits =
                    self.plan.habits(&self.plan.levels(0, level_for(reach)), leaning, 1);
                for (id, habit) in habits.iter_mut().enumerate() {
                    if self.plan.is_count(id) {
                        *habit = Habit { reach: extra_size, leaning: Leaning::Highest, ..*habit };
                    }
                }
                let Ok(made) = self.varied(&habits, MOST_VARIED_VALUES, &mut Rng::with_seed(1))
                else {
                    continue;
                };
                let input = self.input(&made);
                if made.is_valid() && inputs.iter().all(|known| known.text != input.text) {
                    inputs.push(input);
                }
            }
        }
        inputs
    }

    /// An input with few values, which lean to their limits, to round numbers and to repeats. For
    /// every fourth seed, sizes are between small and largest.
    pub fn edge(&self, seed: u64) -> Result<Input> {
        let random = &mut Rng::with_seed(seed);
        let sizes = if seed % 4 == 3 { random.i128(9..=300) } else { random.i128(1..=8) };
        let values = [10, 1000, HUGE, HUGE, HUGE][random.usize(..5)];
        let levels = self.plan.levels(level_for(sizes), level_for(values));
        let habits = self.plan.random_habits(&levels, random);
        Ok(self.input(&self.varied(&habits, MOST_MIDDLE_VALUES, random)?))
    }

    pub(super) fn varied(
        &self,
        habits: &[Habit],
        most_values: usize,
        random: &mut Rng,
    ) -> Result<Made<'_>> {
        self.make(Style::Varied(habits), most_values, random)
    }
}
