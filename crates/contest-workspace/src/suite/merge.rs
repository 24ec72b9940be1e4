//! Adds what a problem's page says to a suite that the user has changed already.

use super::edit::Edit;
use super::layout::{Layout, OldLines};
use super::text::Entry;
use super::write::{Store, Stored};
use super::{Case, Data, Draft, Kind, Rule, Suite, placed};
use anyhow::Result;
use std::path::Path;

/// What [`Draft::merge_into`] did.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Merged {
    pub samples: usize,
    /// The keys that got a value, such as `timelimit`.
    pub keys: Vec<&'static str>,
}

impl Draft {
    /// Gives the suite at `path` the samples and settings that it lacks. What it has stays.
    /// The caller holds a lock.
    pub fn merge_into(&self, path: &Path, package: &Path) -> Result<Merged> {
        let mut edit = Edit::open(path)?;
        let suite = Suite::parse(&edit.text, path, None, None)?;
        let mut merged = Merged::default();
        if suite.kind == Kind::Unsubmittable {
            return Ok(merged);
        }
        let new_samples = self.samples_not_in(&suite);
        let is_plain = suite.kind == Kind::Batch && suite.rule == Rule::default();
        // Once the samples are there, a plain comparison may be the user's choice.
        let is_first_page = !new_samples.is_empty() && new_samples.len() == self.samples.len();
        let lacking = [
            ("type", self.interactive && is_plain && suite.cases.is_empty()),
            ("timelimit", self.time_limit.is_some() && suite.time_limit.is_none()),
            ("memorylimit", suite.memory_limit.is_none()),
            ("score", suite.goal.is_none() && is_first_page),
            ("files", suite.files.is_empty() && is_first_page),
        ];
        let own_text = self.render(package);
        for (key, is_lacking) in lacking {
            let line = own_text.lines().find(|line| line.starts_with(&format!("{key}:")));
            if is_lacking && let Some(line) = line {
                let edited = Layout::of(&edit.text)?.with_key(key, line, OldLines::CommentsKept);
                edit.text = edited.map_err(|fault| placed(path, fault))?;
                merged.keys.push(key);
            }
        }
        if is_plain && is_first_page && self.rule != Rule::default() {
            edit.set_rule(&self.rule, package)?;
            merged.keys.push("match");
        }
        edit.save()?;

        let mut store = Store::open(path)?;
        for &index in &new_samples {
            let Entry { name, input, expected, test_starts } = self.sample_entry(index);
            let stored = store.add_with_starts(&name, &input, expected.as_deref(), &test_starts)?;
            merged.samples += usize::from(matches!(stored, Stored::Added(_)));
        }
        store.save()?;
        Ok(merged)
    }

    /// The indices of the samples for whose inputs the suite has no answer. An answer that differs
    /// from the page's is the user's correction.
    fn samples_not_in(&self, suite: &Suite) -> Vec<usize> {
        let is_new = |index: &usize| {
            let input = self.samples[*index].0.trim_end();
            let answers = |case: &Case| {
                case.expected.is_some()
                    && matches!(&case.input, Data::Text(own) if own.trim_end() == input)
            };
            !suite.cases.iter().any(answers)
        };
        (0..self.samples.len()).filter(is_new).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use contest_base::units::Bytes;
    use std::time::Duration;

    fn merged(text: &str) -> (Merged, Suite, String) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.yml");
        std::fs::write(&path, text).unwrap();
        let page = Draft {
            time_limit: Some(Duration::from_secs(2)),
            memory_limit: Some(Bytes::mebi(256)),
            rule: Rule::IgnoreCase,
            samples: vec![("1\n".into(), "Yes\n".into()), ("2\na\nb\n".into(), "No\nNo\n".into())],
            test_starts: vec![vec![], vec![2, 3]],
            ..Draft::default()
        };
        let merged = page.merge_into(&path, folder.path()).unwrap();
        assert_eq!(page.merge_into(&path, folder.path()).unwrap(), Merged::default());
        let text = std::fs::read_to_string(&path).unwrap();
        (merged, Suite::parse(&text, &path, None, None).unwrap(), text)
    }

    #[test]
    fn a_suite_gets_what_it_lacks() {
        let (done, suite, text) = merged(
            "# Mine.\ntype: Batch\ntimelimit: ~\nmatch: Lines\ntrim: true\ncases:\n- in: '9'\n",
        );
        assert_eq!(done, Merged { samples: 2, keys: vec!["timelimit", "memorylimit", "match"] });
        assert_eq!(
            (suite.time_limit, suite.rule),
            (Some(Duration::from_secs(2)), Rule::IgnoreCase)
        );
        assert_eq!(suite.cases.len(), 3);
        assert_eq!(suite.cases[2].test_starts, [2, 3]);
        assert!(text.starts_with("# Mine.\n"));
    }

    #[test]
    fn the_users_rule_limit_and_answer_stay() {
        let (done, suite, _) = merged(
            "type: Batch\ntimelimit: 5s\nmatch: Exact\ncases:\n- {in: \"1\\n\", out: Maybe}\n",
        );
        assert_eq!(done, Merged { samples: 1, keys: vec!["memorylimit"] });
        assert_eq!((suite.time_limit, suite.rule), (Some(Duration::from_secs(5)), Rule::Exact));
        assert_eq!(suite.cases[1].name, "sample2");
    }
}
