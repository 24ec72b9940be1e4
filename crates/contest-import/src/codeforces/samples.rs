//! The samples of a statement, and where the tests in each of them start.

use crate::page::html::Element;
use crate::page::statement::{Sample, sample_text};

const LINE: &str = "test-example-line";

pub fn samples(statement: &Element) -> Vec<Sample> {
    let mut samples: Vec<Sample> = Vec::new();
    let Some(all) = statement.find_class("sample-tests") else { return samples };
    for part in all.find_all(&|it| it.has_class("input") || it.has_class("output")) {
        let Some(pre) = part.find(&|it| it.name == "pre") else { continue };
        let lines = pre.find_all(&|it| it.has_class(LINE));
        let text = if lines.is_empty() { sample_text(&pre.text()) } else { joined(&lines) };
        if part.has_class("input") {
            let test_starts = test_starts(&lines).unwrap_or_default();
            samples.push(Sample { input: text, answer: None, test_starts });
        } else if let Some(sample) = samples.last_mut() {
            sample.answer.get_or_insert(text);
        }
    }
    samples
}

/// Newer samples have an element for each line, with no line breaks between them.
fn joined(lines: &[&Element]) -> String {
    lines.iter().map(|line| line.text().trim_matches('\n').to_owned() + "\n").collect()
}

/// A line's class `test-example-line-2` says that it is of the second test. `None` unless the
/// tests are as many as the first line says, since some authors number queries in this way.
fn test_starts(lines: &[&Element]) -> Option<Vec<usize>> {
    let mut starts = Vec::new();
    for (line_number, line) in (1..).zip(lines) {
        let mut classes = line.attribute("class")?.split_whitespace();
        let test: usize =
            classes.find_map(|class| class.strip_prefix(LINE)?.strip_prefix('-')?.parse().ok())?;
        if test == starts.len() + 1 {
            starts.push(line_number);
        } else if test != starts.len() {
            return None;
        }
    }
    let count: usize = lines.first()?.text().trim().parse().ok()?;
    if count == starts.len() && starts.first() == Some(&2) { Some(starts) } else { None }
}
