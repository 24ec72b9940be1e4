//! How one variable's values lean in a varied input.
//!
//! Faults hide at limits, near round numbers and among repeats, where evenly spread values seldom
//! land. So each input gives each variable a *habit*, and all of its values follow that.

use super::bounds::Interval;
use super::pattern::Pattern;
use crate::model::Table;
use fastrand::Rng;

/// Numbers at which programs change their behaviour, besides the powers.
const LANDMARKS: [i128; 8] = [998_244_353, 1_000_000_007, 12, 24, 26, 60, 360, 3600];

#[derive(Clone, Copy, Debug)]
pub(super) struct Habit {
    /// How far values may be from 0, or from the end of their range that is nearest to 0.
    pub reach: i128,
    pub leaning: Leaning,
    pub pattern: Option<Pattern>,
    /// Decides what stays the same throughout the input, such as which few values repeat.
    pub salt: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Leaning {
    Even,
    /// Every number of digits is as likely as any other.
    Magnitudes,
    Lowest,
    Highest,
    /// Within a few of the highest value.
    NearTop,
    /// At or next to either end of the range, or 0.
    Ends,
    /// At or next to a power, a square, or a number of few different digits.
    Round,
    /// At or next to an earlier value, or to what two of them give.
    Echo,
    /// One of two to four values.
    Few,
    /// Each value has a leaning of its own.
    Mixed,
    /// For sizes: often the highest, and otherwise anything.
    Long,
}

impl Leaning {
    pub fn random(random: &mut Rng) -> Self {
        use Leaning::*;
        #[rustfmt::skip]
        let all = [
            Even, Even, Even, Magnitudes, Lowest, Highest, Highest, NearTop, Ends, Ends,
            Round, Round, Echo, Few, Few, Mixed, Mixed, Mixed,
        ];
        all[random.usize(..all.len())]
    }
}

impl Habit {
    /// The part of `range` that is within reach.
    pub fn window(&self, range: Interval) -> Interval {
        range.near(range.simplest(), self.reach)
    }

    /// `table` has the values so far.
    pub fn number(&self, range: Interval, table: &Table, random: &mut Rng) -> i128 {
        self.leaning_number(self.leaning, self.window(range), table, random)
    }

    fn leaning_number(
        &self,
        leaning: Leaning,
        window: Interval,
        table: &Table,
        random: &mut Rng,
    ) -> i128 {
        use Leaning::*;
        let Interval { low, high } = window;
        let one_of = |leanings: &[Leaning], random: &mut Rng| {
            self.leaning_number(leanings[random.usize(..leanings.len())], window, table, random)
        };
        let number = match leaning {
            Even => None,
            Lowest => Some(low),
            Highest => Some(high),
            NearTop => Some(high - random.i128(0..=(high - low).min(9))),
            Magnitudes => Some(any_magnitude(window, random)),
            Ends => {
                let end = [low, high, window.simplest()][random.usize(..3)];
                Some((end + nudge(random)).clamp(low, high))
            }
            Round => (0..4).map(|_| round_number(window, random)).find(|it| window.contains(*it)),
            Echo => echo(table, random),
            Few => {
                let which = random.u64(..2 + self.salt % 3);
                let same_each_time = &mut Rng::with_seed(self.salt.wrapping_add(which));
                Some(one_of(&[Even, Even, Ends, Round], same_each_time))
            }
            Mixed => Some(one_of(&[Even, Magnitudes, Ends, Round, Echo], random)),
            Long => Some(one_of(
                &[Highest, Highest, Highest, Even, Even, Even, Magnitudes, Magnitudes, Ends, Round],
                random,
            )),
        };
        match number {
            Some(number) if window.contains(number) => number,
            _ => random.i128(low..=high),
        }
    }

    /// Applies the pattern, if there is one. Some arrays only nearly follow it, and some follow
    /// another one in their second part.
    pub fn arrange(&self, values: &mut [i128], range: Interval, random: &mut Rng) {
        let Some(pattern) = self.pattern else { return };
        if values.is_empty() {
            return;
        }
        // A run is worth more whole than cut off at the reach.
        let mut window = range.near(range.simplest(), self.reach.max(values.len() as i128));
        if window.contains(0) && window.high > 1 && random.usize(..3) == 0 {
            window.low = 1;
        }
        pattern.arrange(values, window, random);
        let place = random.usize(..values.len());
        match random.usize(..10) {
            0 => values.swap(place, random.usize(..values.len())),
            1 => values[place] = random.i128(window.low..=window.high),
            2 => values[values.len() - 1] = random.i128(window.low..=window.high),
            3 => Pattern::random(random).arrange(&mut values[place..], window, random),
            _ => {}
        }
    }

    /// A text over some of the `letters`. Texts over a few repeat themselves, which finds faults.
    pub fn text(&self, length: usize, letters: &[char], random: &mut Rng) -> Vec<char> {
        let same_each_time = &mut Rng::with_seed(self.salt);
        let mut letters = letters.to_vec();
        match same_each_time.usize(..4) {
            0 => same_each_time.shuffle(&mut letters),
            // The last letter joins the first ones.
            1 => letters.rotate_right(1),
            _ => {}
        }
        letters.truncate([2, 2, 3, 3, 5, usize::MAX, usize::MAX][same_each_time.usize(..7)]);
        // In a grid, this makes walls rare or common.
        let favourite = same_each_time.usize(..letters.len());
        let favoured_percent = [0, 0, 0, 50, 80, 95][same_each_time.usize(..6)];
        let mut index = || match random.usize(..100) < favoured_percent {
            true => favourite as i128,
            false => random.usize(..letters.len()) as i128,
        };
        let mut indices: Vec<_> = (0..length).map(|_| index()).collect();
        let all = Interval { low: 0, high: letters.len() as i128 - 1 };
        Self { reach: all.high, ..*self }.arrange(&mut indices, all, random);
        indices.into_iter().map(|index| letters[index as usize]).collect()
    }
}

/// Mostly 0, and otherwise a small step either way.
pub(super) fn nudge(random: &mut Rng) -> i128 {
    [0, 0, 0, 0, -1, -1, -1, 1, 1, -2, 2][random.usize(..11)]
}

fn any_magnitude(window: Interval, random: &mut Rng) -> i128 {
    let bits = (window.high - window.low + 1).ilog2() + 1;
    let near = window.near(window.simplest(), 1 << random.u32(..=bits.min(124)));
    random.i128(near.low..=near.high)
}

/// It is of about the window's size, but may lie outside.
fn round_number(window: Interval, random: &mut Rng) -> i128 {
    let most = window.high.max(-window.low).max(1);
    // Large ones are where floats and narrow types give way, so they get half of the draws.
    let top = match random.bool() {
        true => random.i128(most / 1000 + 1..=most),
        false => any_magnitude(Interval { low: 1, high: most }, random),
    };
    let power_of = |base: i128| base.pow(top.ilog(base));
    let round = match random.usize(..12) {
        0..=2 => power_of(2),
        3..=5 => power_of(10),
        6 => top - top % power_of(10),
        7 => top.isqrt().pow(2),
        8 => power_of(random.i128(3..=top.isqrt().clamp(3, 1000))),
        9 => {
            let landmark = LANDMARKS[random.usize(..LANDMARKS.len())];
            landmark * if random.bool() { 1 } else { top / landmark }
        }
        // Such as 7777 or 9009.
        10 => {
            let digits = [random.i128(1..=9), random.i128(0..=9)];
            (0..top.ilog10()).fold(digits[0], |number, _| number * 10 + digits[random.usize(..2)])
        }
        // It has many divisors.
        _ => {
            let mut product = 1;
            while product <= top / 7 {
                product *= [2, 2, 3, 3, 5, 7][random.usize(..6)];
            }
            product
        }
    };
    let is_negative = window.low < 0 && (window.high <= 0 || random.bool());
    (if is_negative { -round } else { round }) + nudge(random)
}

/// `None` if there is no earlier value to be had.
pub(super) fn echo(table: &Table, random: &mut Rng) -> Option<i128> {
    let earlier = |random: &mut Rng| {
        let mut columns = table.numbers.iter().filter(|it| !it.is_empty());
        let column = columns.nth(random.choice(0..columns.clone().count())?)?;
        Some(column[random.usize(column.len().saturating_sub(8)..column.len())])
    };
    let (one, other) = (earlier(random)?, earlier(random)?);
    let result = match random.usize(..10) {
        0 => one + other,
        1 => (one - other).abs(),
        2 => one.checked_mul(other)?,
        3 => one.checked_mul(random.i128(2..=5))?,
        4 => one / random.i128(2..=3),
        5 => -one,
        _ => one,
    };
    result.checked_add(nudge(random))
}
