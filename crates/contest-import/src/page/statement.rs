//! What is done with a statement once its site's markup is gone.

use super::answers::Wording;
use crate::Import;
use contest_base::{Remark, files};
use contest_statement::{Section, Task};
use contest_workspace::suite::Rule;

pub struct Sample {
    pub input: String,
    pub answer: Option<String>,
}

impl Import {
    /// Takes the samples, the way to compare answers, and what the statement says of the input.
    /// `versions` has the statement once for each language.
    pub(crate) fn read_statement(&mut self, versions: Vec<Vec<Section>>, samples: &[Sample]) {
        let wording = Wording::of(versions.iter().flatten());
        if self.suite.time_limit.is_none() {
            self.note("the page gives no time limit");
        }
        if wording.is_interactive() {
            // Its samples are dialogues, and its input does not come all at once.
            self.suite.interactive = true;
            self.note("the task is interactive; `contest run` plays it by hand");
            return;
        }
        self.suite.rule = if wording.is_scored() { Rule::Unchecked } else { wording.rule() };
        match &self.suite.rule {
            Rule::Lines => {}
            Rule::Unchecked => self.note("several answers are allowed, so outputs are `unchecked`"),
            rule => self.note(&format!("answers are compared by `{rule}`, as the statement says")),
        }
        for (number, Sample { input, answer }) in (1..).zip(samples) {
            match answer {
                Some(answer) => self.suite.samples.push((input.clone(), answer.clone())),
                None => self.note(&format!("sample {number} has no output, and is left out")),
            }
        }
        if samples.is_empty() {
            self.note("the page has no samples");
        }
        let sample_inputs = samples.iter().map(|sample| sample.input.clone()).collect();
        self.derived = contest_statement::derive(&Task { versions, sample_inputs });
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
