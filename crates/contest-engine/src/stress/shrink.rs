//! Makes a failing input smaller by making its generator's choices fewer and lower.

use anyhow::Result;
use rustc_hash::FxHashMap;
use std::time::Instant;

/// Passes over pairs of choices are quadratic, so they wait until there are at most this many.
const MAX_FOR_PAIRS: usize = 48;

/// What a generator did with some choices.
pub struct Probe {
    /// The choices that it really made: clamped to their ranges, and padded or cut.
    pub choices: Vec<u64>,
    pub fails: bool,
}

struct Shrinker<F> {
    best: Vec<u64>,
    probe: F,
    /// How many choices each candidate led to.
    tried: FxHashMap<Vec<u64>, usize>,
    deadline: Instant,
}

/// Fewer choices are simpler, and then those that come first in dictionary order.
pub fn is_simpler(choices: &[u64], than: &[u64]) -> bool {
    (choices.len(), choices) < (than.len(), than)
}

/// The simplest failing choices found.
pub fn shrink(
    failing: Vec<u64>,
    deadline: Instant,
    probe: impl FnMut(&[u64]) -> Result<Probe>,
) -> Result<Vec<u64>> {
    let mut shrinker = Shrinker { best: failing, probe, tried: FxHashMap::default(), deadline };
    loop {
        let before = shrinker.best.clone();
        shrinker.each_choice(|shrinker, at| {
            shrinker.lower(&[at], None)?;
            shrinker.shorten(at)
        })?;
        if shrinker.best == before {
            shrinker.each_choice(Shrinker::delete)?;
        }
        if shrinker.best == before && before.len() <= MAX_FOR_PAIRS {
            shrinker.each_choice(Shrinker::pairs)?;
        }
        if shrinker.best == before {
            return Ok(before);
        }
    }
}

impl<F: FnMut(&[u64]) -> Result<Probe>> Shrinker<F> {
    fn each_choice(&mut self, pass: impl Fn(&mut Self, usize) -> Result<()>) -> Result<()> {
        let mut at = 0;
        while at < self.best.len() && Instant::now() < self.deadline {
            pass(self, at)?;
            at += 1;
        }
        Ok(())
    }

    /// Keeps the candidate if it is better, and returns whether it was.
    fn attempt(&mut self, candidate: &[u64]) -> Result<bool> {
        if self.tried.contains_key(candidate) || Instant::now() >= self.deadline {
            return Ok(false);
        }
        let Probe { choices, fails } = (self.probe)(candidate)?;
        self.tried.insert(candidate.to_vec(), choices.len());
        let is_better = fails && is_simpler(&choices, &self.best);
        if is_better {
            self.best = choices;
        }
        Ok(is_better)
    }

    /// Takes as much as it can from each of `places`, and adds that to `receiver`.
    fn lower(&mut self, places: &[usize], receiver: Option<usize>) -> Result<()> {
        let room = |best: &[u64]| {
            places.iter().map(|&at| best.get(at).copied().unwrap_or(0)).min().unwrap_or(0)
        };
        let mut step = room(&self.best);
        // Halving steps, with powers of two from the second on so that parity can be kept.
        while step > 0 {
            let mut candidate = self.best.clone();
            places.iter().for_each(|&at| candidate[at] -= step);
            if let Some(choice) = receiver.and_then(|at| candidate.get_mut(at)) {
                *choice = choice.saturating_add(step);
            }
            let is_better = self.attempt(&candidate)?;
            let next = if is_better {
                step
            } else {
                step.checked_next_power_of_two().map_or(1 << 63, |power| power / 2)
            };
            step = next.min(room(&self.best));
        }
        // A failure may depend on a remainder, which steps of two cannot keep.
        if places.len() > 1 || receiver.is_some() {
            return Ok(());
        }
        for small in 1..room(&self.best).min(12) {
            let mut candidate = self.best.clone();
            candidate[places[0]] = small;
            if self.attempt(&candidate)? {
                break;
            }
        }
        Ok(())
    }

    /// If the choice at `at` is a length, drops elements other than the last ones.
    fn shorten(&mut self, at: usize) -> Result<()> {
        let value = |best: &[u64]| best.get(at).copied().unwrap_or(0);
        let mut step = value(&self.best).div_ceil(2);
        while step > 0 {
            let mut lowered = self.best.clone();
            lowered[at] -= step;
            let mut improved = self.attempt(&lowered)?;
            let freed =
                self.tried.get(&lowered).map_or(0, |&length| lowered.len().saturating_sub(length));
            if freed == 0 && !improved {
                return Ok(());
            }
            let stride = if step == 1 { 1 } else { freed.div_ceil(2).max(1) };
            for start in (at + 1..=lowered.len() - freed).step_by(stride) {
                if improved {
                    break;
                }
                improved =
                    self.attempt(&[&lowered[..start], &lowered[start + freed..]].concat())?;
            }
            step = if improved { step } else { step / 2 }.min(value(&self.best));
        }
        Ok(())
    }

    /// Drops a short run of choices, for lists that end by a choice of their own.
    fn delete(&mut self, at: usize) -> Result<()> {
        for length in [8, 4, 3, 2, 1] {
            while at + length <= self.best.len() {
                let without = [&self.best[..at], &self.best[at + length..]].concat();
                let is_better = self.attempt(&without)?;
                if !is_better {
                    break;
                }
            }
        }
        Ok(())
    }

    /// For failures that depend on two choices being equal, on their difference, or on their sum.
    fn pairs(&mut self, first: usize) -> Result<()> {
        let equal: Vec<_> =
            (first..self.best.len()).filter(|&at| self.best[at] == self.best[first]).collect();
        self.lower(&equal, None)?;
        for second in first + 1..self.best.len() {
            self.lower(&[first, second], None)?;
            self.lower(&[first], Some(second))?;
            if self.best.get(second).is_some_and(|&later| later < self.best[first]) {
                let mut swapped = self.best.clone();
                swapped.swap(first, second);
                self.attempt(&swapped)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    /// Shrinks random failing lists of up to 40 numbers below 1000, made of a length and then the items.
    fn assert_shrinks_to(minimal: &[u64], fails: impl Fn(&[u64]) -> bool) {
        let probe = |given: &[u64]| {
            let choice = |at: usize, most: u64| given.get(at).map_or(0, |&choice| choice.min(most));
            let choices: Vec<_> = (0..=choice(0, 40) as usize)
                .map(|at| choice(at, if at == 0 { 40 } else { 999 }))
                .collect();
            Probe { fails: fails(&choices[1..]), choices }
        };
        let mut rng = fastrand::Rng::with_seed(1);
        let random = std::iter::repeat_with(|| {
            probe(&[vec![rng.u64(..=40)], (0..40).map(|_| rng.u64(..1000)).collect()].concat())
        });
        for start in random.filter(|probe| probe.fails).take(10) {
            let best = shrink(start.choices, Instant::now() + Duration::from_secs(3600), |given| {
                Ok(probe(given))
            })
            .unwrap();
            assert_eq!(&best[1..], minimal);
        }
    }

    #[test]
    fn one_large_item() {
        assert_shrinks_to(&[937], |list| list.iter().any(|&item| item >= 937));
    }

    #[test]
    fn a_repeated_item() {
        assert_shrinks_to(&[5, 5], |list| {
            (1..list.len()).any(|at| list[at] >= 5 && list[..at].contains(&list[at]))
        });
    }

    #[test]
    fn a_sum_that_overflows() {
        assert_shrinks_to(&[502, 999, 999], |list| list.iter().sum::<u64>() >= 2500);
    }

    #[test]
    fn a_list_out_of_order() {
        assert_shrinks_to(&[1, 0], |list| !list.is_sorted());
    }

    #[test]
    fn a_remainder() {
        assert_shrinks_to(&[3], |list| list.iter().any(|&item| item % 7 == 3));
    }
}
