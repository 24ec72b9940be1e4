//! Arrangements of an array's values, or of a text's letters, that chance would never give.

use super::bounds::Interval;
use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pattern {
    Sorted,
    Reversed,
    /// `1 9 1 9 1`, with the two ends of the range.
    Alternating,
    /// `1 2 3 4 5`.
    Run,
    /// `5 4 3 2 1`.
    FallingRun,
    /// `3 1 5 2 4`.
    ShuffledRun,
    /// `2 3 4 5 1`.
    Cycle,
    /// `7 7 7 7 7`.
    Constant,
    /// `4 7 4 7 4`.
    Periodic,
    /// `4 4 4 7 7`.
    Blocks,
    /// `4 7 2 7 4`.
    Palindrome,
    /// `2 4 9 7 3`.
    Mountain,
    /// `3 5 7 9 11`.
    EvenSteps,
}

impl Pattern {
    pub fn random(random: &mut Rng) -> Self {
        use Pattern::*;
        #[rustfmt::skip]
        let all = [
            Sorted, Reversed, Alternating, Run, FallingRun, ShuffledRun, Cycle, Constant,
            Periodic, Blocks, Palindrome, Mountain, EvenSteps,
        ];
        all[random.usize(..all.len())]
    }

    /// Whether values that were distinct stay so.
    pub fn keeps_distinct(self) -> bool {
        use Pattern::*;
        !matches!(self, Alternating | Constant | Periodic | Blocks | Palindrome | EvenSteps)
    }

    /// Rearranges or replaces `values`, which stay within `range`.
    pub fn arrange(self, values: &mut [i128], range: Interval, random: &mut Rng) {
        let count = values.len();
        if count < 2 {
            return;
        }
        match self {
            Self::Sorted => values.sort_unstable(),
            Self::Reversed => {
                values.sort_unstable();
                values.reverse();
            }
            Self::Mountain => {
                values.sort_unstable();
                let (rising, falling): (Vec<_>, Vec<_>) =
                    values.iter().partition(|_| random.bool());
                values[..rising.len()].copy_from_slice(&rising);
                values[rising.len()..].copy_from_slice(&falling);
                values[rising.len()..].reverse();
            }
            Self::Alternating => {
                for (at, value) in values.iter_mut().enumerate() {
                    *value = if at % 2 == 0 { range.low } else { range.high };
                }
            }
            Self::Run => count_up(values, range),
            Self::FallingRun => {
                count_up(values, range);
                values.reverse();
            }
            Self::ShuffledRun => {
                count_up(values, range);
                random.shuffle(values);
            }
            Self::Cycle => {
                count_up(values, range);
                values.rotate_left(1);
            }
            Self::Constant => values.fill(values[0]),
            Self::Periodic => {
                let period = random.usize(2..=(count / 2).clamp(2, 6));
                for at in period..count {
                    values[at] = values[at - period];
                }
            }
            Self::Blocks => {
                let usual_length = random.usize(2..=count);
                for at in 1..count {
                    if random.usize(..usual_length) > 0 {
                        values[at] = values[at - 1];
                    }
                }
            }
            Self::Palindrome => {
                for at in 0..count / 2 {
                    values[count - 1 - at] = values[at];
                }
            }
            Self::EvenSteps => {
                let step = (values[1] - values[0]) / (count as i128 - 1);
                for at in 1..count {
                    values[at] = values[at - 1] + step;
                }
            }
        }
    }
}

/// Starts at 0 or as near to it as the range allows, and starts again at the range's end.
fn count_up(values: &mut [i128], range: Interval) {
    let latest_start = (range.high + 1 - values.len() as i128).max(range.low);
    let mut next = 0.clamp(range.low, latest_start);
    for value in values {
        *value = next;
        next = if next < range.high { next + 1 } else { range.low };
    }
}
