//! Chooses the inputs of a stress test, one round after another.
//!
//! No input comes twice. The rounds take turns among these sources:
//!
//! - small inputs with evenly spread values, as `gen` prints them;
//! - varied inputs, whose reach widens as far as the slow solution [keeps up](pace);
//! - such an input with one part [copied](copying) from another;
//! - [mutations](mutation) of the samples, and of earlier inputs with [rare answers](corpus);
//! - the shapes of the largest inputs, at no more than a middle size;
//! - [every input](every), if there are only thousands.

mod copying;
mod corpus;
mod every;
mod mutation;
mod pace;

use super::draw::Style;
use super::example::Example;
use super::habit::Leaning;
use super::varied::{Level, MOST_MIDDLE_VALUES, MOST_VARIED_VALUES, level_for};
use super::{Generator, Input, Made, Shape, Validity, digest};
use crate::model::Table;
use corpus::Corpus;
use fastrand::Rng;
use pace::Pace;
use rustc_hash::FxHashSet;
use std::time::Duration;

/// The first rounds are all small, which finds the plain faults with the plainest inputs.
const SMALL_ROUNDS: u64 = 12;
/// Once all reaches are open, one round in this many has a largest shape, until each has had one.
const ROUNDS_PER_SHAPE: u64 = 40;
/// When this many tries in a row give nothing new, there is nothing left.
const MOST_VAIN_TRIES: usize = 500;
/// Inputs stay about this short on average, so that huge ones do not use up the time.
const BYTES_PER_ROUND: u64 = 5000;
const MUTANT_PERCENT: usize = 33;
/// Longer inputs are not mutated.
const MOST_MUTATED_BYTES: usize = 4000;

pub struct Explorer<'g> {
    generator: &'g Generator,
    first_seed: u64,
    /// How many inputs were handed out.
    round: u64,
    /// Until this round, no varied input is above the middle size.
    next_huge_round: u64,
    seen: FxHashSet<u64>,
    samples: Vec<String>,
    corpus: Corpus,
    pace: Pace,
    /// The shapes that have not had their round.
    shapes: Vec<Shape>,
    /// If there are few enough to list: how many inputs there are, and those that are left.
    listed: Option<usize>,
    unvisited: Vec<String>,
    answered: usize,
    /// For each variable, the largest magnitude in an input that was answered.
    covered: Vec<i128>,
}

/// One round's input.
pub struct Candidate {
    pub input: Input,
    pub seed: u64,
    /// Whether it is one of the small inputs that any slow solution should cope with.
    pub is_small: bool,
    /// A probe or a listed input does not come again, so it does not wait for a rest to end.
    has_one_turn: bool,
    /// For each variable, the largest magnitude that it has, and the level that it reaches.
    magnitudes: Vec<i128>,
    levels: Vec<Level>,
}

/// How the slow solution did on an input.
#[derive(Clone, Copy)]
pub enum Feedback<'a> {
    /// The time is the processor's, for the whole round. There is no answer where a checker decides.
    Answered {
        answer: Option<&'a str>,
        time: Duration,
    },
    TooSlow,
    /// It overflowed or crashed.
    Failed,
}

impl<'g> Explorer<'g> {
    /// Those of the `samples` that obey the rules are mutated.
    pub fn new(generator: &'g Generator, mut samples: Vec<String>, first_seed: u64) -> Self {
        samples.retain(|text| {
            text.len() <= MOST_MUTATED_BYTES && generator.check(text) == Validity::Valid
        });
        let every = generator.every_input();
        let listed = every.as_ref().map(Vec::len);
        let mut unvisited = every.unwrap_or_default();
        Rng::with_seed(first_seed).shuffle(&mut unvisited);
        Self {
            generator,
            first_seed,
            round: 0,
            next_huge_round: 0,
            seen: FxHashSet::default(),
            samples,
            corpus: Corpus::default(),
            pace: Pace::new(&generator.plan),
            shapes: generator.shapes(),
            listed,
            unvisited,
            answered: 0,
            covered: vec![0; generator.plan.roles.len()],
        }
    }

    /// `None` once no new input can be found.
    pub fn next_candidate(&mut self) -> Option<Candidate> {
        let seed = self.first_seed + self.round;
        let random = &mut Rng::with_seed(seed);
        self.corpus.catch_up(seed);
        for tries in 0..MOST_VAIN_TRIES + self.unvisited.len() {
            // What is left may all lie behind a rest.
            if tries == MOST_VAIN_TRIES / 2 {
                self.pace.end_rests();
            }
            let takes_listed = self.listed.is_some() && (tries > 0 || self.round % 2 == 1);
            let candidate = match takes_listed {
                true => self.unvisited.pop().map(|text| self.given(&text))?,
                false => self.draw(seed, tries, random),
            };
            let Some(candidate) = candidate else { continue };
            let is_avoided = match candidate.has_one_turn {
                true => self.pace.is_too_slow(&candidate.levels),
                false => self.pace.avoids(&candidate.levels, self.round),
            };
            if is_avoided {
                continue;
            }
            let is_new = self.seen.insert(digest(&candidate.input.text));
            if is_new {
                self.round += 1;
                let rounds_worth = candidate.input.text.len() as u64 / BYTES_PER_ROUND;
                self.next_huge_round += rounds_worth;
                return Some(candidate);
            }
        }
        None
    }

    pub fn record(&mut self, candidate: &Candidate, feedback: Feedback) {
        let is_quick = self.pace.record(&candidate.levels, feedback, self.round);
        let Feedback::Answered { answer, .. } = feedback else { return };
        self.answered += 1;
        for (covered, magnitude) in self.covered.iter_mut().zip(&candidate.magnitudes) {
            *covered = (*covered).max(*magnitude);
        }
        let text = &candidate.input.text;
        if is_quick && text.len() <= MOST_MUTATED_BYTES {
            self.corpus.offer(candidate.seed, text, answer.unwrap_or_default());
        }
    }

    /// What the answered inputs have covered, as in `N up to 20 of 200000, the rest up to its limits`.
    pub fn coverage(&self) -> String {
        if self.listed == Some(self.answered) {
            return "every input that the rules allow".into();
        }
        let plan = &self.generator.plan;
        let (mut parts, mut has_rest) = (Vec::new(), false);
        for (id, reached) in self.covered.iter().enumerate() {
            let limit = plan.ranges[id].high.max(-plan.ranges[id].low);
            if plan.follows_a_size(id) {
                continue;
            }
            let name = plan.shown_name(id);
            if *reached < limit {
                parts.push(format!("{name} up to {reached} of {limit}"));
            } else if plan.is_count(id) {
                parts.push(format!("{name} up to its limit of {limit}"));
            } else {
                has_rest = true;
            }
        }
        if has_rest {
            let which = if parts.is_empty() { "all" } else { "the other" };
            parts.push(format!("{which} values up to their limits"));
        }
        if parts.is_empty() { "small inputs".into() } else { parts.join(", ") }
    }

    /// `None` if this try leads to no valid input.
    fn draw(&mut self, seed: u64, tries: usize, random: &mut Rng) -> Option<Candidate> {
        let (generator, plan) = (self.generator, &*self.generator.plan);
        let is_first_try = tries == 0;
        if is_first_try && (self.round < SMALL_ROUNDS || self.round % 10 == 4) {
            let made = generator.make_small(seed).ok().filter(Made::is_valid)?;
            return Some(Candidate { is_small: true, ..self.candidate(&made.filled.table) });
        }
        // Once the open levels give nothing new, the next one need not wait for its turn.
        let wants_probe = is_first_try && self.round.is_multiple_of(2) || tries % 10 == 9;
        if wants_probe && let Some(levels) = self.pace.next_probe() {
            let habits = plan.habits(&levels, Leaning::Highest, seed);
            let made = generator.varied(&habits, MOST_VARIED_VALUES, random);
            let table = made.ok().filter(Made::is_valid)?.filled.table;
            return Some(Candidate { has_one_turn: true, ..self.candidate(&table) });
        }
        let wants_shape = is_first_try && self.round % ROUNDS_PER_SHAPE == 1;
        if wants_shape
            && self.pace.allows_the_largest(self.round)
            && let Some(shape) = self.shapes.pop()
        {
            let made = generator.make(Style::Large(shape), MOST_MIDDLE_VALUES, random);
            return Some(self.candidate(&made.ok().filter(Made::is_valid)?.filled.table));
        }
        let percent = random.usize(..100);
        if percent < MUTANT_PERCENT {
            return self.mutant(random);
        }
        let habits = plan.random_habits(&self.pace.random_levels(plan, self.round, random), random);
        let may_be_huge = self.round >= self.next_huge_round;
        let most_values = if may_be_huge { MOST_VARIED_VALUES } else { MOST_MIDDLE_VALUES };
        let made = generator.varied(&habits, most_values, random).ok().filter(Made::is_valid)?;
        let copying_percent = if copying::has_twins(plan) { 25 } else { 7 };
        if percent >= MUTANT_PERCENT + copying_percent || made.filled.volume > MOST_MUTATED_BYTES {
            return Some(self.candidate(&made.filled.table));
        }
        let mut example = Example::new(plan, made.filled.table);
        copying::copy_part(&mut example, random);
        if random.usize(..4) == 0 {
            mutation::mutate(&mut example, random);
        }
        Some(self.candidate(&generator.follow(&example, random.u64(..))?))
    }

    fn mutant(&self, random: &mut Rng) -> Option<Candidate> {
        let sample = if random.usize(..3) == 0 { random.choice(&self.samples) } else { None };
        let parent = sample.map(String::as_str).or_else(|| self.corpus.pick(random))?;
        let mut example = self.generator.example(parent)?;
        for _ in 0..[1, 1, 1, 2, 2, 4][random.usize(..6)] {
            mutation::mutate(&mut example, random);
        }
        Some(self.candidate(&self.generator.follow(&example, random.u64(..))?))
    }

    fn given(&self, text: &str) -> Option<Candidate> {
        Some(Candidate { has_one_turn: true, ..self.candidate(&self.generator.read(text)?) })
    }

    fn candidate(&self, table: &Table) -> Candidate {
        let plan = &self.generator.plan;
        let largest = |column: &Vec<i128>| column.iter().map(|it| it.abs()).max().unwrap_or(0);
        let magnitudes: Vec<_> = table.numbers.iter().map(largest).collect();
        let level = |(id, magnitude): (usize, &i128)| match plan.follows_a_size(id) {
            true => 0,
            false => level_for(magnitude - plan.ranges[id].simplest().abs()),
        };
        let unmet = self.generator.unmet.clone();
        Candidate {
            input: Input { text: table.render(), unmet, sizes: Default::default() },
            seed: self.first_seed + self.round,
            is_small: false,
            has_one_turn: false,
            levels: magnitudes.iter().enumerate().map(level).collect(),
            magnitudes,
        }
    }
}
