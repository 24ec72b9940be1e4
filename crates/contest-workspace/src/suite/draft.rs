//! The text of a new suite.

use super::text::{Entry, scalar};
use super::{Goal, NamedFiles, Rule, stored_rule};
use contest_base::units::Bytes;
use std::path::Path;
use std::time::Duration;

/// What a new suite holds.
#[derive(Clone, Default)]
pub struct Draft {
    pub interactive: bool,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<Bytes>,
    pub rule: Rule,
    pub goal: Option<Goal>,
    pub files: NamedFiles,
    /// Inputs with their answers.
    pub samples: Vec<(String, String)>,
    /// For each sample, its [`Case::test_starts`](super::Case::test_starts), as far as known.
    pub test_starts: Vec<Vec<usize>>,
}

impl Draft {
    /// The suite's text, for a problem of the package in the folder `package`.
    pub fn render(&self, package: &Path) -> String {
        let kind = if self.interactive { "Interactive" } else { "Batch" };
        let time = self
            .time_limit
            .map_or("~".into(), |limit| humantime::format_duration(limit).to_string());
        let mut text = format!("---\ntype: {kind}\ntimelimit: {time}\n");
        if let Some(limit) = self.memory_limit {
            text += &format!("memorylimit: {limit}\n");
        }
        if let Some(goal) = self.goal {
            text += &format!("score: {}\n", goal.name());
        }
        if self.interactive {
            text += "# `contest interactor NAME` starts an interactor, or name your own:\n";
            text += "# interactor: python3 interactor.py\n";
        } else {
            let answers = Vec::from_iter(self.samples.iter().map(|(_, answer)| &**answer));
            let keys = stored_rule::keys(&self.rule, &answers, package);
            text += &keys.matching;
            text += keys.trim;
            let files = [("in", self.files.input()), ("out", self.files.output())];
            let files: Vec<_> = files
                .into_iter()
                .filter_map(|(key, name)| Some(format!("{key}: {}", scalar(name?))))
                .collect();
            if !files.is_empty() {
                text += &format!("files: {{{}}}\n", files.join(", "));
            }
        }
        text += if self.samples.is_empty() { "\ncases: []\n" } else { "\ncases:\n" };
        for index in 0..self.samples.len() {
            text += &self.sample_entry(index).text(2);
        }
        text
    }

    pub(super) fn sample_entry(&self, index: usize) -> Entry {
        let (input, answer) = &self.samples[index];
        Entry {
            name: format!("sample{}", index + 1),
            input: input.clone(),
            expected: Some(answer.clone()),
            test_starts: self.test_starts.get(index).cloned().unwrap_or_default(),
        }
    }
}

/// The suite of a problem that came with nothing.
pub(super) fn blank() -> String {
    Draft::default().render(Path::new(""))
}

/// Whether this is a [`blank`] suite, as any release writes it.
pub fn is_blank(text: &str) -> bool {
    let blank = blank();
    text == blank || text == blank.replace("trim: true\n", "")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::suite::Suite;

    #[test]
    fn the_goal_and_the_starts_of_tests_are_read_back() {
        let draft = Draft {
            goal: Some(Goal::Min),
            samples: vec![("2\n5\n6\n".into(), "1\n1\n".into()); 2],
            test_starts: vec![vec![2, 3]],
            ..Draft::default()
        };
        let text = draft.render(Path::new("")) + "    starts: at noon\n";
        let suite = Suite::parse(&text, Path::new("main.yml"), None, None).unwrap();
        assert_eq!(suite.goal, Some(Goal::Min));
        assert_eq!(suite.cases[0].test_starts, [2, 3]);
        assert_eq!(suite.cases[1].test_starts, [0; 0]);
    }
}
