//! A timer, and a schedule for simulated annealing that cools as it runs out.
//!
//! ```
//! use helpers::annealing::{Annealing, Timer};
//! use helpers::rng::Rng;
//!
//! let timer = Timer::new(0.01); // Start it first thing in `main`.
//! let score = |x: i64| -(x - 30).abs() as f64;
//! let (mut schedule, mut rng, mut x) = (Annealing::new(timer, 10.0, 0.1), Rng::new(1), 0);
//! while schedule.step() {
//!     let next = x + rng.range(-3..4);
//!     if schedule.accepts(score(next) - score(x), &mut rng) {
//!         x = next;
//!     }
//! }
//! assert!(timer.is_over());
//! ```

use crate::rng::Rng;
use std::time::Instant;

/// The clock is read about this often, in seconds, and at least every `MOST_UNTIMED` steps.
const TICK: f64 = 1e-4;
const MOST_UNTIMED: u32 = 64;

#[derive(Clone, Copy, Debug)]
pub struct Timer {
    start: Instant,
    limit: f64,
}

impl Timer {
    /// Runs out so many seconds from now. O(1).
    pub fn new(seconds: f64) -> Self {
        Self { start: Instant::now(), limit: seconds }
    }

    /// The seconds since it was made. O(1), with a read of the clock.
    pub fn elapsed(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    /// Whether it has run out. O(1), with a read of the clock.
    pub fn is_over(&self) -> bool {
        self.elapsed() >= self.limit
    }
}

#[derive(Clone, Debug)]
pub struct Annealing {
    timer: Timer,
    hot: f64,
    cold: f64,
    temperature: f64,
    /// What the timer showed when the schedule was made, and when it was last read.
    began: f64,
    last_read: f64,
    /// The steps between two reads of the clock, and how many of them are left.
    untimed: u32,
    untimed_left: u32,
}

impl Annealing {
    /// Cools from `hot` now to `cold` when the timer runs out, by the same factor in each second. A
    /// temperature is a loss that is accepted 37% of the time. Panics unless both are positive. O(1).
    pub fn new(timer: Timer, hot: f64, cold: f64) -> Self {
        assert!(hot > 0.0 && cold > 0.0, "a temperature is not positive");
        let began = timer.elapsed();
        Self {
            timer,
            hot,
            cold,
            temperature: hot,
            began,
            last_read: began,
            untimed: 0,
            untimed_left: 0,
        }
    }

    /// Cools down, and says whether there is time for one more move. O(1). While moves are quick, it
    /// reads the clock only once in up to 65 calls.
    #[inline]
    pub fn step(&mut self) -> bool {
        if self.untimed_left > 0 {
            self.untimed_left -= 1;
            return true;
        }
        let now = self.timer.elapsed();
        if now >= self.timer.limit {
            return false;
        }
        let is_quick = now - self.last_read < TICK;
        self.untimed = if is_quick { MOST_UNTIMED.min(self.untimed + 1) } else { self.untimed / 2 };
        (self.untimed_left, self.last_read) = (self.untimed, now);
        let progress = (now - self.began) / (self.timer.limit - self.began);
        self.temperature = self.hot * (self.cold / self.hot).powf(progress);
        true
    }

    /// The present temperature. O(1).
    pub fn temperature(&self) -> f64 {
        self.temperature
    }

    /// Whether to take a move that raises the score by `gain`: always if that is not negative, and
    /// otherwise with the chance `exp(gain / temperature)`. To minimise, pass old less new. O(1).
    #[inline]
    pub fn accepts(&self, gain: f64, rng: &mut Rng) -> bool {
        // Below -40 the chance is less than the smallest step of `unit`.
        let exponent = gain / self.temperature;
        exponent >= 0.0 || (exponent > -40.0 && rng.unit() < exponent.exp())
    }
}
