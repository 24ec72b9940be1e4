//! The score of one case of a heuristic task.

use serde::{Deserialize, Serialize, Serializer};
use std::cmp::Ordering;
use std::fmt;
use std::iter::Sum;

/// Which way is better: the value of the key `score`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    Max,
    Min,
}

impl Goal {
    pub const NAMED: [(&str, Self); 2] = [("max", Self::Max), ("min", Self::Min)];

    pub fn name(self) -> &'static str {
        match self {
            Self::Max => "max",
            Self::Min => "min",
        }
    }

    pub fn is_better(self, score: Score, other: Score) -> bool {
        let order = match (score, other) {
            (Score::Whole(a), Score::Whole(b)) => a.cmp(&b),
            _ => score.as_f64().total_cmp(&other.as_f64()),
        };
        order == if self == Self::Max { Ordering::Greater } else { Ordering::Less }
    }
}

/// Whole scores are kept exactly, since they can have more digits than a float.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    Whole(i128),
    Real(f64),
}

impl Score {
    pub fn parse(word: &str) -> Option<Self> {
        let real = || word.parse().ok().filter(|real: &f64| real.is_finite()).map(Self::Real);
        word.parse().ok().map(Self::Whole).or_else(real)
    }

    pub fn as_f64(self) -> f64 {
        match self {
            Self::Whole(whole) => whole as f64,
            Self::Real(real) => real,
        }
    }

    pub fn is_zero(self) -> bool {
        self.as_f64() == 0.0
    }

    /// How near this is to a `best` that is no worse, from 0 to 100. Half of a maximum and twice a
    /// minimum are both 50.
    pub fn percent_of(self, best: Self) -> f64 {
        let ratio = self.as_f64() / best.as_f64();
        if ratio > 0.0 { 100.0 * ratio.min(ratio.recip()) } else { 0.0 }
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        scores.fold(Self::Whole(0), |total, score| match (total, score) {
            (Self::Whole(a), Self::Whole(b)) => Self::Whole(a.saturating_add(b)),
            _ => Self::Real(total.as_f64() + score.as_f64()),
        })
    }
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(formatter),
            Self::Real(real) => real.fmt(formatter),
        }
    }
}

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Whole(whole) if i64::try_from(whole).is_ok() => {
                (whole as i64).serialize(serializer)
            }
            _ => self.as_f64().serialize(serializer),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_keep_their_digits_and_compare_both_ways() {
        let score = |word| Score::parse(word).unwrap();
        let [low, high] = ["9007199254740992", "9007199254740993"].map(score);
        assert!(Goal::Max.is_better(high, low) && Goal::Min.is_better(low, high));
        assert!(!Goal::Max.is_better(low, low));
        assert_eq!([low, high].into_iter().sum::<Score>().to_string(), "18014398509481985");
        assert_eq!(["1.5", "2"].map(score).into_iter().sum::<Score>().to_string(), "3.5");
        for (own, best, percent) in
            [("1", "4", 25.0), ("4", "1", 25.0), ("-8", "-4", 50.0), ("-1", "1", 0.0)]
        {
            assert_eq!(score(own).percent_of(score(best)), percent);
        }
        assert_eq!(Score::parse("NaN"), None);
    }
}
