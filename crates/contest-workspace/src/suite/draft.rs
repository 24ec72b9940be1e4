//! The text of a new suite.

use super::text::{case_entry, scalar};
use super::{NamedFiles, Rule, stored_rule};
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
    pub files: NamedFiles,
    /// Inputs with their answers.
    pub samples: Vec<(String, String)>,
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
        for (index, (input, answer)) in self.samples.iter().enumerate() {
            text += &case_entry(&format!("sample{}", index + 1), input, Some(answer), 2);
        }
        text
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
