//! The runs of a grid of parameters as they come, and their ranking.

use super::LABEL;
use super::case::milliseconds;
use super::history::rating;
use super::trial::{counts, params};
use contest_engine::trial::Trial;
use contest_engine::trial::grid::Ranked;
use std::time::Duration;

/// How far a grid has come.
#[derive(Clone, Copy)]
pub struct Progress {
    pub done: usize,
    pub all: usize,
    pub elapsed: Duration,
}

impl Progress {
    /// Such as `about 2m 5s left`. Empty before the first run has ended, and after the last.
    pub fn time_left(self) -> String {
        if self.done == 0 || self.done == self.all {
            return String::new();
        }
        let left = self.elapsed.as_secs_f64() * (self.all - self.done) as f64 / self.done as f64;
        format!(
            "about {} left",
            humantime::format_duration(Duration::from_secs(left.ceil() as u64))
        )
    }
}

pub fn step(progress: Progress, trial: &Trial) -> String {
    let Progress { done, all, .. } = progress;
    let mut line = format!("[{done}/{all}] {}: {}", params(trial), counts(&trial.cases));
    if let Some(scores) = &trial.scores {
        line += &format!(", total score {}", scores.total);
    }
    if done < all {
        line += &format!("; {}", progress.time_left());
    }
    line + "\n"
}

pub fn ranking(ranking: &[Ranked]) -> String {
    let is_scored = ranking.iter().any(|ranked| ranked.percent.is_some());
    let scored_head = if is_scored { "   run of best          total" } else { "" };
    let mut text = format!("{LABEL}rank{scored_head}    failed   slowest{LABEL:#}\n");
    for (rank, Ranked { trial, percent }) in (1..).zip(ranking) {
        text += &format!("{rank:>4}");
        if let Some(scores) = &trial.scores {
            text += &format!(" {:>5} {:>7} {:>14}", scores.run, rating(*percent), scores.total);
        }
        let failed = trial.cases.iter().filter(|case| case.has_failed()).count();
        let slowest = trial.cases.iter().map(|case| case.time).max().unwrap_or_default();
        text += &format!(" {failed:>9} {:>9}  {}\n", milliseconds(slowest), params(trial));
    }
    text
}
