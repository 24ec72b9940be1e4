//! The best scores of a suite's cases and its last runs, in a text file beside it:
//!
//! ```text
//! contest-scores 1
//! best max 5c1f0e2ab9d34477 1520 0003
//! run max 2026-01-31T09:30:00Z 48210 29 30
//! ```
//!
//! A `best` line has the goal, a fingerprint of the input, the score and the case's name. The name
//! is only for the reader: a case with a new input starts afresh, and a renamed one keeps its best.
//! A `run` line has the goal, the time, the total, and how many cases passed out of how many.

use super::{Data, Goal, Score};
use anyhow::{Context, Result, bail, ensure};
use contest_base::files;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

const MARK: &str = "contest-scores";
const VERSION: &str = "1";
const RUNS_KEPT: usize = 20;

/// Stands for an input, on any system and in any release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(input: &Data) -> Result<Self> {
        match input {
            Data::Text(text) => Ok(Self::read(text.as_bytes())?),
            Data::File(path) => File::open(path)
                .and_then(|file| Self::read(BufReader::new(file)))
                .with_context(|| format!("cannot read {}", files::shown(path))),
        }
    }

    /// FNV-1a over the lines, so that the way in which they were saved does not count.
    fn read(input: impl BufRead) -> std::io::Result<Self> {
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        for line in input.split(b'\n') {
            let line = line?;
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
            for &byte in line.trim_ascii_end().iter().chain(b"\n") {
                hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
            }
        }
        Ok(Self(hash))
    }
}

#[derive(Debug, PartialEq)]
struct Best {
    score: Score,
    case: String,
}

/// One run of a whole suite.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct PastRun {
    #[serde(skip)]
    pub goal: Goal,
    pub time: String,
    pub total: Score,
    pub passed: usize,
    pub cases: usize,
}

#[derive(Debug, Default, PartialEq)]
pub struct Records {
    bests: BTreeMap<(Goal, Fingerprint), Best>,
    /// The oldest first.
    runs: Vec<PastRun>,
}

impl Records {
    pub fn path(suite: &Path) -> PathBuf {
        suite.with_extension("scores")
    }

    /// Empty if there is no such file.
    pub fn load(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self::default());
        }
        Self::parse(&files::read_text(path, files::CONFIG_LIMIT)?)
            .map_err(|fault| super::placed(path, fault))
    }

    /// The caller holds a lock, and has loaded these records under it.
    pub fn save(&self, path: &Path) -> Result<()> {
        files::write(path, &self.render())
    }

    pub fn best(&self, goal: Goal, input: Fingerprint) -> Option<Score> {
        self.bests.get(&(goal, input)).map(|best| best.score)
    }

    /// Keeps the score if it is the best yet for that input.
    pub fn offer(&mut self, goal: Goal, input: Fingerprint, score: Score, case: &str) {
        if self.best(goal, input).is_none_or(|best| goal.is_better(score, best)) {
            let case = case.replace(char::is_control, " ");
            self.bests.insert((goal, input), Best { score, case });
        }
    }

    pub fn runs(&self, goal: Goal) -> impl Iterator<Item = &PastRun> {
        self.runs.iter().filter(move |run| run.goal == goal)
    }

    pub fn add_run(&mut self, run: PastRun) {
        self.runs.push(run);
        self.runs.drain(..self.runs.len().saturating_sub(RUNS_KEPT));
    }

    /// A fault starts with its line.
    fn parse(text: &str) -> Result<Self> {
        let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let mut records = Self::default();
        let Some((number, first)) = lines.next() else { return Ok(records) };
        let [MARK, version] = first.split_whitespace().collect::<Vec<_>>()[..] else {
            bail!("{number}: expected `{MARK} {VERSION}`; move the file away to start afresh");
        };
        ensure!(
            version == VERSION,
            "{number}: these scores are in format {version}, which needs a newer `contest`"
        );
        for (number, line) in lines {
            records.read_line(line).with_context(|| {
                format!("{number}: not a `best` or a `run` line; mend it or delete it")
            })?;
        }
        Ok(records)
    }

    fn read_line(&mut self, line: &str) -> Option<()> {
        let words: Vec<_> = line.split_whitespace().collect();
        let (_, goal) = Goal::NAMED.into_iter().find(|(name, _)| words.get(1) == Some(name))?;
        match words[..] {
            ["best", _, input, score, ref case @ ..] => {
                let input = Fingerprint(u64::from_str_radix(input, 16).ok()?);
                self.offer(goal, input, Score::parse(score)?, &case.join(" "));
            }
            ["run", _, time, total, passed, cases] => self.add_run(PastRun {
                goal,
                time: time.into(),
                total: Score::parse(total)?,
                passed: passed.parse().ok()?,
                cases: cases.parse().ok()?,
            }),
            _ => return None,
        }
        Some(())
    }

    fn render(&self) -> String {
        let mut text = format!("{MARK} {VERSION}\n");
        let mut bests: Vec<_> = self.bests.iter().collect();
        bests.sort_by_key(|(_, best)| &best.case);
        for ((goal, Fingerprint(input)), Best { score, case }) in bests {
            text += &format!("best {} {input:016x} {score} {case}\n", goal.name());
        }
        for PastRun { goal, time, total, passed, cases } in &self.runs {
            text += &format!("run {} {time} {total} {passed} {cases}\n", goal.name());
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn input(text: &str) -> Fingerprint {
        Fingerprint::of(&Data::Text(text.into())).unwrap()
    }

    #[test]
    fn a_fingerprint_is_fixed_and_ignores_line_ends() {
        assert_eq!(input("\u{feff}1\r\n2"), input("1\n2\n"));
        assert_ne!(input("1\n2\n"), input("12\n"));
        // FNV-1a of "a\n". Stored files depend on this value.
        assert_eq!(input("a"), Fingerprint(0x089b_dc07_b544_e7b2));
    }

    #[test]
    fn records_keep_the_best_for_each_goal_and_read_back() {
        let mut records = Records::default();
        for (goal, score) in [(Goal::Max, 5), (Goal::Max, 9), (Goal::Max, 7), (Goal::Min, 8)] {
            records.offer(goal, input("a"), Score::Whole(score), "two\nlines");
        }
        for cases in 0..RUNS_KEPT + 5 {
            let total = Score::Real(0.1);
            records.add_run(PastRun { goal: Goal::Max, time: "t".into(), total, passed: 0, cases });
        }
        assert_eq!(records.best(Goal::Max, input("a")), Some(Score::Whole(9)));
        assert_eq!(records.best(Goal::Min, input("a")), Some(Score::Whole(8)));
        assert_eq!(records.best(Goal::Max, input("b")), None);
        assert_eq!(records.runs(Goal::Max).next().unwrap().cases, 5);
        assert_eq!(Records::parse(&records.render()).unwrap(), records);
    }

    #[test]
    fn a_damaged_or_newer_file_is_refused() {
        for (text, fault) in [
            ("mine", "1: expected"),
            ("contest-scores 2", "1: these scores are in format 2"),
            ("contest-scores 1\n\nbest max 1f", "3: not a"),
        ] {
            assert!(Records::parse(text).unwrap_err().to_string().starts_with(fault), "{text}");
        }
    }
}
