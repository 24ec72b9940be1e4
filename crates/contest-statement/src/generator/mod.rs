//! Makes valid inputs from a problem's facts.
//!
//! Values are drawn so that they are likely to obey the rules, and then the whole input is checked
//! against every rule. One that it breaks is reported with it, so no wrong input goes out silently.

mod attempt;
mod bounds;
mod budget;
mod columns;
mod contradiction;
mod draw;
mod edges;
mod example;
mod explore;
mod habit;
mod inspect;
mod make;
mod pattern;
mod plan;
mod quotas;
mod role;
mod seen;
mod shape;
mod shrink;
mod varied;
mod volume;

pub(super) use bounds::Interval;
pub use explore::{Candidate, Explorer, Feedback};
pub use inspect::{Sizes, Validity};
pub(super) use plan::GenerationPlan;
pub use shape::Shape;

use super::choices::Choices;
use super::facts::{Facts, Kind};
use anyhow::{Result, bail, ensure};
use draw::Style;
use fastrand::Rng;
use make::Made;
use std::hash::BuildHasher;
use volume::MOST_VALUES;

/// A small input's sizes exceed their least by up to this much.
const MOST_SMALL_SIZE: u64 = 7;
/// How far a small input's values stray from 0. Narrow ranges make ties, which find bugs.
const SPREADS: [i128; 5] = [2, 5, 10, 30, 100];

pub struct Generator {
    plan: Box<GenerationPlan>,
    /// For each rule, whether no small input was found to obey it.
    waived: Vec<bool>,
    unmet: Vec<String>,
}

pub struct Input {
    pub text: String,
    /// The constraints that this input may break.
    pub unmet: Vec<String>,
    pub sizes: Sizes,
}

impl Generator {
    pub(super) fn new(facts: &Facts) -> Result<Self> {
        let plan = Box::new(GenerationPlan::new(facts)?);
        match &plan.contradiction()[..] {
            [] => {}
            [only] => bail!("`{only}` can never hold"),
            [others @ .., last] => bail!("`{last}` contradicts `{}`", others.join("` and `")),
        }
        for (id, variable) in plan.layout.variables.iter().enumerate() {
            let (name, range) = (&variable.name, plan.ranges[id]);
            let is_text = variable.kind == Kind::Text;
            ensure!(!is_text || plan.has_alphabet(id), "no rule gives the letters of `{name}`");
            ensure!(range.has_low_end(), "no rule gives `{name}` a lower limit");
            ensure!(range.has_high_end(), "no rule gives `{name}` an upper limit");
        }
        ensure!(plan.least_volume() <= MOST_VALUES as i128, too_large());
        let mut generator =
            Self { waived: vec![false; plan.rules.len()], plan, unmet: facts.unmet.clone() };
        let style = Style::Small { size: MOST_SMALL_SIZE.into(), spread: SPREADS[2] };
        let probe = |seed| {
            generator.make(style, MOST_VALUES, &mut Rng::with_seed(seed)).map(|it| it.broken)
        };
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

    pub(super) fn plan(&self) -> &GenerationPlan {
        &self.plan
    }

    /// The constraints that any input may break.
    pub fn unmet(&self) -> &[String] {
        &self.unmet
    }

    /// An input that is small enough for a slow solution.
    pub fn small(&self, seed: u64) -> Result<Input> {
        Ok(self.input(&self.make_small(seed)?))
    }

    fn make_small(&self, seed: u64) -> Result<Made<'_>> {
        let choices = &mut Rng::with_seed(seed);
        // Sizes are drawn below this one, so it leans to the high side.
        let size = (choices.choose(2 * MOST_SMALL_SIZE) + 1).min(MOST_SMALL_SIZE).into();
        let spread = SPREADS[choices.choose(SPREADS.len() as u64 - 1) as usize];
        self.make(Style::Small { size, spread }, MOST_VALUES, choices)
    }

    /// An input whose sizes are as large as the rules allow, or as near to that as fits.
    pub fn largest(&self, shape: Shape, seed: u64) -> Result<Input> {
        Ok(self.input(&self.make(Style::Large(shape), MOST_VALUES, &mut Rng::with_seed(seed))?))
    }

    /// The shapes that can make a difference to this problem.
    pub fn shapes(&self) -> Vec<Shape> {
        Shape::all().filter(|shape| shape.suits(&self.plan)).collect()
    }

    fn input(&self, Made { filled, broken }: &Made) -> Input {
        let sizes = Sizes::of(&self.plan, &filled.table, filled.is_capped);
        Input { text: filled.table.render(), unmet: self.quotes(broken), sizes }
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
}

fn too_large() -> String {
    format!("no input of up to {MOST_VALUES} values was found")
}

/// A number that two different inputs are all but certain not to share.
fn digest(text: &str) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(text)
}
