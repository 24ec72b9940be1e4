//! Changes a suite's settings, and nothing else in its file.

use super::layout::{Layout, OldLines};
use super::text::scalar;
use super::yaml::{self, Node};
use super::{Role, Rule, SIZE_LIMIT, placed, read};
use super::{draft, stored_rule};
use anyhow::Result;
use contest_base::files;
use std::path::Path;

/// The text of a suite that is being changed. Whoever opens one holds a lock until it is saved.
pub struct Edit<'a> {
    pub path: &'a Path,
    /// As it was saved, if there was a file.
    original: Option<String>,
    /// With LF at the end of every line.
    pub text: String,
}

impl<'a> Edit<'a> {
    /// A suite that is not there yet starts blank.
    pub fn open(path: &'a Path) -> Result<Self> {
        let original = path.exists().then(|| files::read_raw(path, SIZE_LIMIT)).transpose()?;
        let text = original.as_deref().map_or_else(draft::blank, yaml::with_plain_line_ends);
        Ok(Self { path, original, text: files::with_last_newline(text) })
    }

    pub fn save(self) -> Result<()> {
        let original = self.original.unwrap_or_default();
        if files::with_last_newline(yaml::with_plain_line_ends(&original)) == self.text {
            return Ok(());
        }
        let mut text = files::restyle(&self.text, &original);
        if original.contains('\r') && !original.contains('\n') {
            text = text.replace('\n', "\r");
        }
        files::write(self.path, &text)
    }

    /// Returns what the user should know about the change. `package` is the package's folder.
    pub fn set_rule(&mut self, rule: &Rule, package: &Path) -> Result<Vec<String>> {
        let mut remarks = Vec::new();
        self.change(|text| with_rule(text, rule, package, &mut remarks))?;
        Ok(remarks)
    }

    /// Names a checker or an interactor. The latter makes the suite an interactive one.
    pub fn set_tool(&mut self, role: Role, command: &str) -> Result<()> {
        self.change(|text| {
            let mut text = text.to_owned();
            if role == Role::Interactor {
                text = with_key(&text, "type", "type: Interactive", OldLines::CommentsKept)?;
            }
            let line = format!("{}: {}", role.key(), scalar(command));
            with_key(&text, role.key(), &line, OldLines::CommentsKept)
        })
    }

    /// Takes the new text only if it is a sound suite.
    fn change(&mut self, change: impl FnOnce(&str) -> Result<String>) -> Result<()> {
        let checked = |text: String| read::suite(&Layout::of(&text)?.document).map(|_| text);
        self.text =
            change(&self.text).and_then(checked).map_err(|fault| placed(self.path, fault))?;
        Ok(())
    }
}

fn with_key(text: &str, name: &str, new: &str, old: OldLines) -> Result<String> {
    Layout::of(text)?.with_key(name, new, old)
}

fn with_rule(text: &str, rule: &Rule, package: &Path, remarks: &mut Vec<String>) -> Result<String> {
    let document = Layout::of(text)?.document;
    let items = |key| document.get(key).and_then(|list| list.list().ok()).unwrap_or_default();
    let answers = items("cases").iter().filter_map(|case| case.get("out")?.text().ok());
    let keys = stored_rule::keys(rule, &Vec::from_iter(answers), package);

    let old_command = document.get("match").and_then(|old| old.get("Checker")?.get("cmd"));
    let old = match old_command.map(Node::text).transpose()?.map(stored_rule::of_command) {
        None => OldLines::CommentsKept,
        Some(Rule::Script(_)) => OldLines::CommentedOut,
        Some(_) => OldLines::Dropped,
    };
    let mut text = with_key(text, "match", &keys.matching, old)?;
    if !keys.trim.is_empty() || document.get("trim").is_some() {
        text = with_key(&text, "trim", keys.trim, OldLines::CommentsKept)?;
    }
    let has_checker = document.get("checker").is_some();
    if has_checker {
        text = with_key(&text, "checker", "", OldLines::CommentedOut)?;
    }
    if has_checker || old == OldLines::CommentedOut {
        remarks.push("the checker that decided until now is commented out".into());
    }
    if items("cases").iter().chain(items("extend")).any(|item| item.get("match").is_some()) {
        remarks.push("cases that have a `match` of their own keep it".into());
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::suite::{Data, Order, Suite};

    fn changed(text: &str, rule: Rule) -> Result<String> {
        let mut edit = Edit { path: Path::new("a.yml"), original: None, text: text.into() };
        edit.set_rule(&rule, Path::new("/"))?;
        Ok(edit.text)
    }

    #[test]
    fn any_rule_follows_any_other_and_the_rest_stays() {
        let rules = [
            Rule::float(1e-9),
            Rule::IgnoreCase,
            Rule::Words,
            Rule::Unchecked,
            Rule::Values(Order::Deep),
            Rule::absolute(0.5),
            Rule::Exact,
        ];
        for start in [
            "# mine\ntype: Batch\nMatch: Lines # why\n\n# below\ncases:\n  - in: |+\n      a\n\n",
            "  type: Batch\n  cases: [{in: a}]\n  match:\n    Float: # why\n      relative_error: 1e6\n...\n",
            "cases:\n- in: a\n# why\ntype: Batch\n",
        ] {
            let mut text = start.to_owned();
            for rule in rules.iter().chain(rules.iter().rev()) {
                text = changed(&text, rule.clone()).unwrap();
                let file = Suite::parse(&text, Path::new("a.yml"), None, None).unwrap();
                assert_eq!(&file.rule, rule, "{text}");
                assert!(matches!(&file.cases[0].input, Data::Text(text) if text.trim() == "a"));
                assert!(
                    text.contains("# why") && text.lines().count() < start.lines().count() + 10
                );
            }
            let is_rule =
                |line: &str| ["atch:", "Float", "_error"].iter().any(|it| line.contains(it));
            let mut rest = text.lines();
            assert!(
                start.lines().all(|old| is_rule(old) || rest.any(|line| line == old)),
                "{text}"
            );
        }
    }

    #[test]
    fn lines_needs_a_script_only_for_answers_with_stray_spaces() {
        let suite =
            |answer| format!("type: Batch\nmatch: Exact\ncases: [{{in: a, out: {answer}}}]\n");
        assert!(changed(&suite("b"), Rule::Lines).unwrap().contains("match: Lines\ntrim: true\n"));
        assert!(changed(&suite("'b '"), Rule::Lines).unwrap().contains("The rule `lines`"));
    }

    #[test]
    fn a_suite_keeps_its_line_ends() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for end in ["\n", "\r\n", "\r"] {
            let suite = |rule| format!("type: Batch{end}match: {rule}{end}cases: []{end}");
            std::fs::write(&file, suite("Lines")).unwrap();
            let mut edit = Edit::open(file.path()).unwrap();
            edit.set_rule(&Rule::Exact, Path::new("/")).unwrap();
            edit.save().unwrap();
            assert_eq!(std::fs::read_to_string(&file).unwrap(), suite("Exact"));
        }
    }

    #[test]
    fn a_users_checker_is_not_lost() {
        let text = "type: Batch\nmatch: {Checker: {cmd: ./one}}\nchecker: ./two\n";
        assert_eq!(
            changed(text, Rule::Exact).unwrap(),
            "type: Batch\n# match: {Checker: {cmd: ./one}}\nmatch: Exact\n# checker: ./two\n"
        );
    }

    #[test]
    fn a_layout_that_an_edit_would_break_is_refused() {
        for text in [
            "{type: Batch, match: Lines}\n",
            "type: Batch\nmatch: &rule Lines\ncases: [{in: a, match: *rule}]\n",
        ] {
            let fault = changed(text, Rule::Exact).unwrap_err().to_string();
            assert!(fault.starts_with("a.yml:") && fault.contains("by hand"), "{fault}");
        }
    }
}
