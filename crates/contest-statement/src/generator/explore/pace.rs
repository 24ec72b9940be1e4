//! Widens the inputs as far as the slow solution keeps up.
//!
//! Each variable has a [level](Level) that says how far it reaches. Levels open one by one, each
//! with a *probe*: an input in which only one variable goes that far. So a brute force that is
//! exponential in `N` stops `N`, and leaves the values free to go to their limits.
//!
//! An input that was slow or failed starts a *rest*: for some rounds, no input may reach as far in
//! all of its wide variables. The slower the input was, the longer the rest.

use super::Feedback;
use crate::generator::GenerationPlan;
use crate::generator::varied::{Level, REACHES, level_for};
use fastrand::Rng;
use std::time::Duration;

/// The levels up to this one are open from the start.
const FIRST_OPEN: Level = 3;
/// A round is quick if it takes no more than this, and four times the quickest.
const QUICK: Duration = Duration::from_millis(40);
/// A slow input is followed by this many times its time in other rounds, before its like comes again.
const REST_FACTOR: u32 = 3;
const REST_AFTER_FAILURE: u64 = 30;

/// Reaches, and in how many of 100 inputs each is the most that sizes or other values have.
#[rustfmt::skip]
const COUNT_SHARES: [(i128, usize); 13] = [
    (1, 4), (2, 9), (3, 14), (5, 19), (8, 16), (12, 11), (20, 8), (35, 5), (60, 4), (100, 4),
    (300, 3), (3000, 2), (1_000_000, 1),
];
#[rustfmt::skip]
const VALUE_SHARES: [(i128, usize); 11] = [
    (1, 3), (3, 9), (8, 13), (20, 10), (100, 10), (1000, 7), (10_000, 3), (1_000_000, 4),
    (1 << 32, 6), (1_000_000_000_000, 2), (i128::MAX, 33),
];

pub(super) struct Pace {
    /// For each variable, the level that covers its whole range.
    tops: Vec<Level>,
    /// The probes that are still to come, the next one last.
    probes: Vec<Probe>,
    rests: Vec<Rest>,
    quickest: Duration,
}

#[derive(Clone, Copy)]
struct Probe {
    variable: usize,
    level: Level,
}

struct Rest {
    levels: Vec<Level>,
    /// The round in which it ends. `None` for never.
    until: Option<u64>,
}

impl Pace {
    pub fn new(plan: &GenerationPlan) -> Self {
        let top = |id: usize| {
            let range = plan.ranges[id];
            let reach = (range.high - range.simplest()).max(range.simplest() - range.low);
            if plan.follows_a_size(id) { 0 } else { level_for(reach) }
        };
        let tops: Vec<_> = (0..plan.roles.len()).map(top).collect();
        let mut probes = Vec::new();
        for level in (FIRST_OPEN + 1..REACHES.len()).rev() {
            let variables = (0..tops.len()).filter(|id| tops[*id] >= level);
            probes.extend(variables.map(|variable| Probe { variable, level }));
        }
        Self { tops, probes, rests: Vec::new(), quickest: Duration::MAX }
    }

    /// The levels of the next probe, unless all are open or stopped.
    pub fn next_probe(&mut self) -> Option<Vec<Level>> {
        loop {
            let Probe { variable, level } = self.probes.pop()?;
            let mut levels = vec![0; self.tops.len()];
            levels[variable] = level;
            if !self.is_too_slow(&levels) {
                return Some(levels);
            }
        }
    }

    pub fn random_levels(&self, plan: &GenerationPlan, round: u64, random: &mut Rng) -> Vec<Level> {
        let mut levels = plan.levels(draw(&COUNT_SHARES, random), draw(&VALUE_SHARES, random));
        // The probes of the last level may still be running.
        let open = self.probes.last().map_or(Level::MAX, |next| (next.level - 2).max(FIRST_OPEN));
        for (id, level) in levels.iter_mut().enumerate() {
            if random.usize(..4) == 0 {
                *level =
                    draw(if plan.is_count(id) { &COUNT_SHARES } else { &VALUE_SHARES }, random);
            }
            *level = (*level).min(self.tops[id]).min(open);
        }
        // Each step leaves one rest behind, and lands on the widest level below it.
        while let Some(rest) = self.rests.iter().find(|rest| rest.stops(&levels, round)) {
            let wide: Vec<_> = (0..levels.len()).filter(|id| rest.levels[*id] > 0).collect();
            let id = wide[random.usize(..wide.len())];
            levels[id] = rest.levels[id] - 1;
        }
        levels
    }

    pub fn avoids(&self, levels: &[Level], round: u64) -> bool {
        self.rests.iter().any(|rest| rest.stops(levels, round))
    }

    /// Whether the slow solution has run out of time on an input that reached no further.
    pub fn is_too_slow(&self, levels: &[Level]) -> bool {
        self.avoids(levels, u64::MAX)
    }

    /// Ends the rests that would end by themselves.
    pub fn end_rests(&mut self) {
        self.rests.retain(|rest| rest.until.is_none());
    }

    pub fn allows_the_largest(&self, round: u64) -> bool {
        self.probes.is_empty() && !self.avoids(&self.tops, round)
    }

    /// Takes in how a round went, and says whether it was quick.
    pub fn record(&mut self, levels: &[Level], feedback: Feedback, round: u64) -> bool {
        let until = match feedback {
            Feedback::TooSlow => None,
            Feedback::Failed => Some(round + REST_AFTER_FAILURE),
            Feedback::Answered { time, .. } => {
                self.quickest = self.quickest.min(time).max(Duration::from_millis(2));
                if time <= QUICK + 4 * self.quickest {
                    return true;
                }
                Some(round + (time * REST_FACTOR).div_duration_f64(self.quickest) as u64)
            }
        };
        // Variables that stayed small are not to blame, if any did not.
        let mut levels = levels.to_vec();
        if levels.iter().any(|level| *level > FIRST_OPEN) {
            levels.iter_mut().filter(|level| **level <= FIRST_OPEN).for_each(|level| *level = 0);
        }
        self.rests.retain(|rest| rest.until.is_none_or(|until| round < until));
        if levels.iter().any(|level| *level > 0) {
            self.rests.push(Rest { levels, until });
        }
        false
    }
}

impl Rest {
    fn stops(&self, levels: &[Level], round: u64) -> bool {
        self.until.is_none_or(|until| round < until)
            && levels.iter().zip(&self.levels).all(|(level, slow)| level >= slow)
    }
}

fn draw(shares: &[(i128, usize)], random: &mut Rng) -> Level {
    let mut percent = random.usize(..100);
    for (reach, share) in shares {
        if percent < *share {
            return level_for(*reach);
        }
        percent -= share;
    }
    unreachable!("the shares add up to 100")
}
