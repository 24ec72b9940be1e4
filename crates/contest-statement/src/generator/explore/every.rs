//! Lists every valid input, by counting through the generator's choices.

use crate::choices::Choices;
use crate::generator::draw::Style;
use crate::generator::volume::MOST_VALUES;
use crate::generator::{Generator, digest};
use fastrand::Rng;
use rustc_hash::FxHashSet;

const MOST_INPUTS: usize = 12_000;
/// Some sequences of choices lead to no input, or to one that another has led to.
const MOST_SEQUENCES: u64 = 60_000;
const MOST_VOLUME: i128 = 2000;

/// Repeats a sequence of choices, and goes on with zeros where that ends.
#[derive(Default)]
struct Counter {
    digits: Vec<Digit>,
    used: usize,
}

struct Digit {
    choice: u64,
    most: u64,
}

/// Makes one sequence of choices, and counts how many there would be if all had as many options.
struct Estimate {
    /// Without it, each choice is the highest.
    random: Option<Rng>,
    sequences: u64,
}

impl Generator {
    /// `None` if there are too many.
    pub(super) fn every_input(&self) -> Option<Vec<String>> {
        if self.plan.most_volume() > MOST_VOLUME {
            return None;
        }
        // The highest choices give the longest input, unless a rule cuts it short.
        for random in (0..10).map(|seed| Some(Rng::with_seed(seed))).chain([None]) {
            let mut estimate = Estimate { random, sequences: 1 };
            self.make_once(Style::Every, MOST_VALUES, &mut estimate);
            if estimate.sequences > MOST_SEQUENCES {
                return None;
            }
        }
        let (mut inputs, mut seen) = (Vec::new(), FxHashSet::default());
        let mut counter = Counter::default();
        for _ in 0..MOST_SEQUENCES {
            if let Some(made) = self.make_once(Style::Every, MOST_VALUES, &mut counter) {
                let text = made.filled.table.render();
                let is_new = seen.insert(digest(&text));
                if is_new {
                    inputs.push(text);
                }
            }
            counter.advance();
            if inputs.len() > MOST_INPUTS {
                return None;
            } else if counter.digits.is_empty() {
                return Some(inputs);
            }
        }
        None
    }
}

impl Counter {
    /// Raises the last choice that can be raised. After the last sequence, no digit is left.
    fn advance(&mut self) {
        self.used = 0;
        while let Some(Digit { choice, most }) = self.digits.pop() {
            if choice < most {
                self.digits.push(Digit { choice: choice + 1, most });
                return;
            }
        }
    }
}

impl Choices for Counter {
    fn choose(&mut self, most: u64) -> u64 {
        if self.used == self.digits.len() {
            self.digits.push(Digit { choice: 0, most });
        }
        self.used += 1;
        self.digits[self.used - 1].choice
    }
}

impl Choices for Estimate {
    fn choose(&mut self, most: u64) -> u64 {
        self.sequences = self.sequences.saturating_mul(most.saturating_add(1));
        self.random.as_mut().map_or(most, |random| random.choose(most))
    }
}
