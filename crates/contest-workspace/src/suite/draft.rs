//! The text of a new suite.

use super::rule::checker_key;
use super::text::{case_entry, scalar};
use super::{Rule, Settings};
use contest_base::units::Bytes;
use std::path::Path;
use std::time::Duration;

/// What a new suite holds.
#[derive(Default)]
pub struct Draft {
    pub interactive: bool,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<Bytes>,
    /// A command to judge with, where lines are not to be compared.
    pub checker: Option<String>,
    /// Inputs with their answers.
    pub samples: Vec<(String, String)>,
}

impl Draft {
    pub fn render(&self) -> String {
        self.render_with(&Settings::default(), Path::new(""))
    }

    /// The suite's text, for a problem of the package in the folder `package`.
    pub fn render_with(&self, settings: &Settings, package: &Path) -> String {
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
            text += &self.comparison(settings.rule, package);
            let files = [("in", settings.files.input()), ("out", settings.files.output())];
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

    fn comparison(&self, rule: Rule, package: &Path) -> String {
        if let Some(command) = &self.checker {
            return checker_key(command);
        }
        let keys = rule.keys(self.samples.iter().map(|(_, answer)| &**answer), package);
        keys.matching + keys.trim.unwrap_or_default()
    }
}

/// Whether this is the suite of a problem that came with nothing, as any release writes it.
pub fn is_blank(text: &str) -> bool {
    let blank = Draft::default().render();
    text == blank || text == blank.replace("trim: true\n", "")
}
