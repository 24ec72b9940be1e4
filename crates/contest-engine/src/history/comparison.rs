//! Two runs, case by case.

use super::{History, RatedCase, RatedRun};
use anyhow::{Result, ensure};
use contest_workspace::suite::Goal;
use std::cmp::Ordering;
use std::collections::BTreeMap;

/// How the `second` run did beside the `first`, on the inputs that both had.
pub struct Comparison<'a> {
    pub first: RatedRun<'a>,
    pub second: RatedRun<'a>,
    /// Those that moved most come first.
    pub pairs: Vec<Pair<'a>>,
    pub wins: usize,
    pub losses: usize,
    pub ties: usize,
    /// In percentage points of the best, so that more is better and large cases do not drown the rest.
    pub points: Estimate,
    /// In the task's own units, over the cases that both passed. `None` if there is no such case.
    pub score: Option<Estimate>,
}

pub struct Pair<'a> {
    pub first: RatedCase<'a>,
    pub second: RatedCase<'a>,
}

/// A mean difference.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub mean: f64,
    /// The 95% confidence interval. One case gives none.
    pub interval: Option<[f64; 2]>,
}

impl History {
    pub fn compare(&self, first: &str, second: &str) -> Result<Comparison<'_>> {
        let (first, second) = (self.find(first)?, self.find(second)?);
        for RatedRun { run, percent } in [&first, &second] {
            ensure!(
                percent.is_some(),
                "run {} is too old to have a score for each case",
                run.number
            );
        }
        // Cases that share an input are paired in their order.
        let mut earlier = BTreeMap::<_, Vec<_>>::new();
        for case in self.cases(first.run)?.into_iter().rev() {
            earlier.entry(case.input).or_default().push(case);
        }
        let mut pairs = Vec::new();
        for case in self.cases(second.run)? {
            if let Some(first) = earlier.get_mut(&case.input).and_then(Vec::pop) {
                pairs.push(Pair { first, second: case });
            }
        }
        let numbers = (first.run.number, second.run.number);
        ensure!(!pairs.is_empty(), "runs {} and {} share no input", numbers.0, numbers.1);
        pairs.sort_by(|a, b| b.points().abs().total_cmp(&a.points().abs()));

        let count = |order| pairs.iter().filter(|pair| pair.order(self.goal) == order).count();
        let differences = Vec::from_iter(pairs.iter().filter_map(Pair::difference));
        Ok(Comparison {
            first,
            second,
            wins: count(Ordering::Greater),
            losses: count(Ordering::Less),
            ties: count(Ordering::Equal),
            points: Estimate::of(&Vec::from_iter(pairs.iter().map(Pair::points))),
            score: if differences.is_empty() { None } else { Some(Estimate::of(&differences)) },
            pairs,
        })
    }
}

impl Pair<'_> {
    /// The gain in percentage points of the best.
    pub fn points(&self) -> f64 {
        self.second.percent - self.first.percent
    }

    fn difference(&self) -> Option<f64> {
        Some(self.second.score?.as_f64() - self.first.score?.as_f64())
    }

    /// `Greater` if the second is better. Any score is better than a failure.
    fn order(&self, goal: Goal) -> Ordering {
        match (self.second.score, self.first.score) {
            (Some(new), Some(old)) => goal.is_better(new, old).cmp(&goal.is_better(old, new)),
            (new, old) => new.is_some().cmp(&old.is_some()),
        }
    }
}

impl Estimate {
    /// By Student's t, for a sample that is not empty.
    fn of(sample: &[f64]) -> Self {
        let count = sample.len() as f64;
        let mean = sample.iter().sum::<f64>() / count;
        if sample.len() == 1 {
            return Self { mean, interval: None };
        }
        let variance = sample.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / (count - 1.0);
        let margin = critical_t(sample.len() - 1) * (variance / count).sqrt();
        Self { mean, interval: Some([mean - margin, mean + margin]) }
    }

    /// Whether the interval leaves out 0, so that chance is an unlikely cause.
    pub fn is_clear(&self) -> bool {
        self.interval.is_some_and(|[low, high]| low > 0.0 || high < 0.0)
    }
}

/// The 97.5th percentile of Student's t: from a table, and past that from its series in `1 / degrees`.
fn critical_t(degrees: usize) -> f64 {
    const TABLE: [f64; 8] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306];
    let x = 1.0 / degrees as f64;
    let series = 1.959_964 + x * (2.372_272 + x * (2.822_499 + x * 2.555_850));
    TABLE.get(degrees - 1).copied().unwrap_or(series)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_agree_with_the_tables() {
        for (degrees, t) in [(9, 2.262), (20, 2.086), (49, 2.010), (1000, 1.962)] {
            assert!((critical_t(degrees) - t).abs() < 0.001, "{degrees}");
        }
        let estimate = Estimate::of(&[1.0, 2.0, 3.0, 4.0, 5.0]);
        let [low, high] = estimate.interval.unwrap();
        assert!((low - 1.037).abs() < 0.001 && (high - 4.963).abs() < 0.001 && estimate.is_clear());
        assert!(!Estimate::of(&[1.0]).is_clear() && !Estimate::of(&[0.0, 0.0]).is_clear());
    }
}
