//! Finds the answers that a suite's author wrote and YAML does not see. Their cases would pass anything.

use super::yaml::{Node, Value};
use super::{Data, Suite};
use anyhow::Result;
use contest_base::{Remark, files};

/// Restores each lost answer of the inline cases, or names the cause. `text` is the document's.
pub fn recover(suite: &mut Suite, document: &Node, text: &str) -> Result<()> {
    if !suite.needs_answers() {
        return Ok(());
    }
    let mut lines = Vec::new();
    for (case, node) in suite.cases.iter_mut().zip(document.items("cases")?) {
        if case.expected.is_some() || case.rule.is_checker() {
            continue;
        }
        let Some((key, value)) = node.entry("out") else {
            let input = node.require("in")?;
            if input.text()?.lines().any(|line| line.trim_start().starts_with("out:")) {
                let cause =
                    "`out:` is indented so far that it is part of the input; put it under `in:`";
                return Err(input.fault(cause));
            }
            continue;
        };
        if let Value::NullWord(word) = &value.value {
            // To cargo-compete, only the word in small letters is no answer.
            if &**word != "null" {
                case.expected = Some(Data::Text(word.as_ref().into()));
                continue;
            }
            suite.remarks.push(Remark::Warning(format!(
                "{}:{}: `out: null` means no answer; if the word is the answer, put it in quotes",
                files::shown(&suite.path),
                key.line
            )));
            continue;
        }
        if lines.is_empty() {
            lines.extend(text.lines());
        }
        if is_followed_by_comment(key, &lines) {
            return Err(key.fault(
                "the answer starts with `#`, so YAML takes it for a comment; \
                 write `out: |` with the answer on the lines below, or `out: ~` for none",
            ));
        }
    }
    Ok(())
}

/// Whether a comment stands where the key's value would: after it, or indented below it.
fn is_followed_by_comment(key: &Node, lines: &[&str]) -> bool {
    let mut lines = lines.iter().skip(key.line - 1);
    let from_key: String = lines.next().map_or("", |line| line).chars().skip(key.column).collect();
    let rest = from_key.split_once(':').map_or("", |(_, rest)| rest.trim());
    if !rest.is_empty() {
        return rest.starts_with('#');
    }
    let Some(next) = lines.find(|line| !line.trim().is_empty()) else { return false };
    next.trim_start().starts_with('#') && next.len() - next.trim_start().len() > key.column
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::path::Path;

    fn read(case: &str) -> Result<Suite> {
        Suite::parse(
            &format!("type: Batch\ncases:\n  - in: {case}\n"),
            Path::new("a.yml"),
            None,
            None,
        )
    }

    #[test]
    fn a_lost_answer_is_used_or_its_cause_is_named() {
        for (case, fault) in [
            ("a\n    out: #..#", "a.yml:4: the answer starts with `#`"),
            ("a\n    out:\n      #..#\n      #..#", "a.yml:4: the answer starts with `#`"),
            ("|\n      a\n      out: |\n        b", "`out:` is indented"),
        ] {
            assert!(read(case).unwrap_err().to_string().contains(fault), "{case}");
        }
        let answer = |case| read(case).unwrap().cases.remove(0).expected;
        assert_eq!(answer("a\n    out: NULL"), Some(Data::Text("NULL".into())));
        for case in ["a", "a\n    out: ~ # later", "a\n    out:\n  # the next case"] {
            assert_eq!(answer(case), None, "{case}");
        }
        assert!(read("a\n    out: null").unwrap().remarks[0].text().contains("in quotes"));
    }
}
