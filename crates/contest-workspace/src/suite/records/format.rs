//! The text of `NAME.scores`:
//!
//! ```text
//! contest-scores 2
//! best max 5c1f0e2ab9d34477 1520 0003
//! list 9a41c07d11e2b3f0 [["5c1f0e2ab9d34477","0003"],["07b544e7b2089bdc","0004"]]
//! run {"number":7,"time":"2026-01-31T09:30:00Z",...,"list":"9a41c07d11e2b3f0","scores":"1520 -"}}
//! ```
//!
//! A `best` line has the goal, a fingerprint of the input, the score and the case's name. Version 1
//! had those too, and `run GOAL TIME TOTAL PASSED CASES`.
//!
//! Each line stands alone, and their order and repeats mean nothing. So the lines of two files,
//! put together in any way, are a file with all that both knew.

use super::{Best, Fingerprint, PastCase, PastRun, Records};
use crate::suite::{Goal, Score};
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashSet;

const MARK: &str = "contest-scores";
const CONFLICT_MARKERS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];

/// A fault starts with its line.
pub fn read(text: &str, records: &mut Records) -> Result<()> {
    let (mut has_mark, mut old_runs) = (false, Vec::new());
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if line.is_empty() || CONFLICT_MARKERS.iter().any(|marker| line.starts_with(marker)) {
            continue;
        }
        if let Some(version) = line.strip_prefix(MARK).map(str::trim) {
            ensure!(
                ["1", "2"].contains(&version),
                "{number}: these scores are in format {version}, which needs a newer `contest`"
            );
            has_mark = true;
        } else if !has_mark {
            bail!("{number}: expected `{MARK} 2`; move the file away to start afresh");
        } else {
            read_line(line, records, &mut old_runs).with_context(|| {
                format!("{number}: not a `best`, `list` or `run` line; mend it or delete it")
            })?;
        }
    }
    records.runs.append(&mut old_runs);
    put_in_order(&mut records.runs);
    Ok(())
}

/// Runs of version 1 go to `old_runs`, where their places give them their numbers.
fn read_line(line: &str, records: &mut Records, old_runs: &mut Vec<PastRun>) -> Option<()> {
    let (kind, rest) = line.split_once(char::is_whitespace)?;
    if kind == "run" && rest.starts_with('{') {
        records.runs.push(serde_json::from_str(rest).ok()?);
        return Some(());
    }
    if kind == "list" {
        let (digest, list) = rest.split_once(' ')?;
        let pairs: Vec<(String, String)> = serde_json::from_str(list).ok()?;
        let case = |(input, name): (String, _)| {
            Some(PastCase { input: Fingerprint::parse(&input)?, name })
        };
        records.lists.insert(digest.into(), pairs.into_iter().map(case).collect::<Option<_>>()?);
        return Some(());
    }
    let words = Vec::from_iter(rest.split_whitespace());
    let (_, goal) = Goal::NAMED.into_iter().find(|(name, _)| words.first() == Some(name))?;
    match (kind, &words[1..]) {
        ("best", [input, score, case @ ..]) => {
            records.offer(goal, Fingerprint::parse(input)?, Score::parse(score)?, &case.join(" "));
        }
        ("run", &[time, total, passed, cases]) => {
            let of_that_second = old_runs.iter().filter(|run| run.time == time);
            let id = format!("{total}-{}", of_that_second.count());
            old_runs.push(PastRun {
                number: old_runs.len() + 1,
                time: time.into(),
                id,
                goal,
                label: None,
                params: Vec::new(),
                total: Score::parse(total)?,
                passed: passed.parse().ok()?,
                cases: cases.parse().ok()?,
                is_whole: true,
                kept: None,
            });
        }
        _ => return None,
    }
    Some(())
}

/// Sorts by time and drops repeats. Where two computers gave one number, the later run gets a new one.
fn put_in_order(runs: &mut Vec<PastRun>) {
    runs.sort_by(|a, b| (&a.time, a.number, &a.id).cmp(&(&b.time, b.number, &b.id)));
    let mut seen = HashSet::new();
    runs.retain(|run| seen.insert((run.time.clone(), run.id.clone())));
    let mut highest = runs.iter().map(|run| run.number).max().unwrap_or(0);
    let mut taken = HashSet::new();
    for run in runs {
        if taken.contains(&run.number) {
            highest += 1;
            run.number = highest;
        }
        taken.insert(run.number);
    }
}

pub fn write(records: &Records) -> String {
    let mut text = format!("{MARK} 2\n");
    let mut bests = Vec::from_iter(&records.bests);
    bests.sort_by_key(|(_, best)| &best.case);
    for (&(goal, input), best) in bests {
        text += &best_line(goal, input, best);
    }
    for (digest, cases) in &records.lists {
        let pairs =
            Vec::from_iter(cases.iter().map(|case| [case.input.to_string(), case.name.clone()]));
        text += &format!("list {digest} {}\n", json(&pairs));
    }
    for run in &records.runs {
        text += &format!("run {}\n", json(run));
    }
    text
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("it has no map with other keys than text")
}

pub fn best_line(goal: Goal, input: Fingerprint, Best { score, case }: &Best) -> String {
    format!("best {} {input} {score} {case}\n", goal.name())
}

pub fn scores_text(scores: &[Option<Score>]) -> String {
    let word = |score: &Option<Score>| score.map_or("-".into(), |score| score.to_string());
    Vec::from_iter(scores.iter().map(word)).join(" ")
}

/// `None` if a word is no score.
pub fn read_scores(text: &str) -> Option<Vec<Option<Score>>> {
    let score = |word| if word == "-" { Some(None) } else { Score::parse(word).map(Some) };
    text.split_ascii_whitespace().map(score).collect()
}

/// A score as a JSON string, since a JSON number would lose digits.
pub mod exactly {
    use super::Score;
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(score: &Score, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(score)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Score, D::Error> {
        Score::parse(&String::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("no score"))
    }
}
