//! What is done with a statement once its site's markup is gone.

use super::answers::Wording;
use crate::Import;
use contest_base::{Remark, files};
use contest_statement::{Section, Task};
use contest_workspace::suite::{Goal, Rule};

pub struct Sample {
    pub input: String,
    pub answer: Option<String>,
    /// The lines at which the tests in the input start, if the page shows that.
    pub test_starts: Vec<usize>,
}

impl Import {
    /// Takes the samples, the way to compare answers, and what the statement says of the input.
    /// `versions` has the statement once for each language.
    pub(crate) fn read_statement(&mut self, versions: Vec<Vec<Section>>, samples: &[Sample]) {
        let wording = Wording::of(&versions);
        if self.suite.time_limit.is_none() {
            self.note("the page gives no time limit");
        }
        self.suite.interactive = wording.is_interactive();
        if wording.is_heuristic() {
            self.score_by(wording.goal());
        } else if self.suite.interactive {
            self.note("the task is interactive; `contest run` plays it by hand");
        } else {
            let answers = Vec::from_iter(samples.iter().filter_map(|it| it.answer.as_deref()));
            self.compare_by(wording.rule(&answers));
        }
        if self.suite.interactive {
            // Its samples are dialogues, and its input does not come all at once.
            return;
        }
        for (number, Sample { input, answer, test_starts }) in (1..).zip(samples) {
            let Some(answer) = answer else {
                self.note(&format!("sample {number} has no output, and is left out"));
                continue;
            };
            self.suite.samples.push((input.clone(), answer.clone()));
            self.suite.test_starts.push(test_starts.clone());
        }
        if samples.is_empty() {
            self.note("the page has no samples");
        }
        let sample_inputs = samples.iter().map(|sample| sample.input.clone()).collect();
        self.derived = contest_statement::derive(&Task { versions, sample_inputs });
    }

    fn compare_by(&mut self, rule: Rule) {
        match &rule {
            Rule::Lines => {}
            Rule::Unchecked => self.note("several answers are allowed, so outputs are `unchecked`"),
            _ => self.note(&format!("answers are compared by `{rule}`, as the statement says")),
        }
        self.suite.rule = rule;
    }

    fn score_by(&mut self, goal: Option<Goal>) {
        (self.suite.rule, self.suite.goal) = (Rule::Unchecked, goal);
        let scoring = match goal {
            Some(goal) => format!("so it has `score: {}`", goal.name()),
            None => {
                "but the page does not say which is better; add `score: max` or `score: min`".into()
            }
        };
        let key = if self.suite.interactive {
            "interactor: tools/target/release/tester"
        } else {
            "checker: tools/target/release/vis"
        };
        self.note(&format!("the task is scored, {scoring}"));
        self.note(&format!("unpack the task's tools as `tools/` beside Cargo.toml, build them with `cargo build --release`, and add `{key}` to the suite"));
    }

    fn note(&mut self, text: &str) {
        self.notes.push(Remark::Note(text.into()));
    }
}

/// A sample's text, without the indentation of the `</pre>` that follows it.
pub fn sample_text(text: &str) -> String {
    let trimmed = text.trim_end_matches([' ', '\t']);
    files::with_last_newline(if trimmed.ends_with('\n') { trimmed } else { text }.into())
}
