//! Edits a suite's text line by line, so that all else in it stays as its author wrote it.

use super::yaml::{self, Node};
use anyhow::Result;
use std::ops::Range;

/// What becomes of the lines of a key that is given a new value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OldLines {
    Dropped,
    CommentsKept,
    CommentedOut,
}

/// A suite's lines, and which of them each key of its top level has.
pub struct Layout<'a> {
    /// Each with its line break.
    lines: Vec<&'a str>,
    pub document: Node,
    keys: Vec<Key>,
    margin: String,
    /// The index of the line after the document's last.
    end: usize,
}

struct Key {
    name: String,
    has_items: bool,
    /// Up to the next key.
    lines: Range<usize>,
}

impl<'a> Layout<'a> {
    /// `text` ends with a line break.
    pub fn of(text: &'a str) -> Result<Self> {
        let lines: Vec<_> = text.split_inclusive('\n').collect();
        let document = yaml::parse(text)?;
        let entries = document.entries()?;
        let end = lines.iter().rposition(|line| line.trim_end() == "...").unwrap_or(lines.len());
        let mut keys = Vec::new();
        for (index, (key, value)) in entries.iter().enumerate() {
            let next = entries.get(index + 1).map_or(end, |(next, _)| next.line - 1);
            keys.push(Key {
                name: key.text()?.to_lowercase(),
                has_items: value.list().is_ok_and(|items| !items.is_empty()),
                lines: key.line - 1..next.max(key.line),
            });
        }
        let margin = " ".repeat(entries.first().map_or(0, |(key, _)| key.column));
        Ok(Self { lines, document, keys, margin, end })
    }

    /// The text with the key `name` replaced by the lines `new`. If the key is absent, they go before
    /// the cases; if they are empty, the key goes.
    pub fn with_key(&self, name: &str, new: &str, old: OldLines) -> Result<String> {
        let (replaced, kept) = match self.key(name) {
            Some(key) => {
                let replaced = key.lines.start..self.end_of_value(key);
                (replaced.clone(), self.remains(replaced, old))
            }
            None => {
                let is_setting = |key: &&Key| !["cases", "extend"].contains(&&*key.name);
                let last = self.keys.iter().take_while(is_setting).last();
                let first_line = self.keys.first().map_or(self.end, |key| key.lines.start);
                let at = last.map_or(first_line, |key| self.end_of_value(key));
                (at..at, String::new())
            }
        };
        let indented: String = new.lines().map(|line| format!("{}{line}\n", self.margin)).collect();
        let edited = self.splice(replaced, &(kept + &indented));

        let others = |layout: &Layout| {
            let names = layout.keys.iter().map(|key| key.name.clone());
            Vec::from_iter(names.filter(|other| other != name))
        };
        let is_sound = Layout::of(&edited).is_ok_and(|after| {
            others(&after) == others(self) && after.key(name).is_some() != new.is_empty()
        });
        if !is_sound {
            let cause = format!("cannot set `{name}` in this layout; edit it by hand");
            return Err(self.fault(name, &cause));
        }
        Ok(edited)
    }

    /// Two ways to add an item to the list `name`: before the blank lines that follow the list, and
    /// after them, as they may belong to the last item's text. `item` gets the column of its dash.
    pub fn with_item(&self, name: &str, item: impl Fn(usize) -> String) -> [String; 2] {
        let (margin, usual_indent) = (&self.margin, self.margin.len() + 2);
        let Some(key) = self.key(name) else {
            let list = format!("{margin}{name}:\n{}", item(usual_indent));
            return [(); 2].map(|()| self.splice(self.end..self.end, &list));
        };
        if !key.has_items {
            let start = key.lines.start;
            let comment = comment(self.lines[start]).map_or("\n".into(), |text| format!(" {text}"));
            let list = format!("{margin}{name}:{comment}{}", item(usual_indent));
            return [start + 1, self.end_of_value(key)].map(|end| self.splice(start..end, &list));
        }
        let mut below = self.lines[key.lines.clone()].iter().skip(1);
        let dash = below.find(|line| line.trim_start().starts_with('-'));
        let item = item(dash.and_then(|line| line.find('-')).unwrap_or(usual_indent));
        [self.end_of_value(key), key.lines.end].map(|at| self.splice(at..at, &item))
    }

    /// The text without one item of the list `name`. `None` unless each has a dash on its own lines.
    pub fn without_item(&self, name: &str, index: usize) -> Option<String> {
        let (key, items) = (self.key(name)?, self.document.items(name).ok()?);
        let dash_of = |item: &Node| {
            (key.lines.start..item.line).rfind(|&at| self.lines[at].trim_start().starts_with('-'))
        };
        let start = dash_of(items.get(index)?)?;
        let next = items.get(index + 1).map_or(Some(key.lines.end), dash_of)?;
        let indent = |line: &str| line.len() - line.trim_start().len();
        let is_between = |line: &&&str| {
            let is_comment = line.trim_start().starts_with('#');
            line.trim().is_empty() || is_comment && indent(line) <= indent(self.lines[start])
        };
        let end = next - self.lines[start..next].iter().rev().take_while(is_between).count();
        let mut lines = Vec::from_iter(self.lines.iter().map(|&line| line.to_owned()));
        lines.drain(start..end);
        if items.len() == 1 {
            // cargo-compete refuses a list that is null.
            lines[key.lines.start] = lines[key.lines.start].replacen(':', ": []", 1);
        }
        Some(lines.concat())
    }

    /// A fault at the key `name`, or else at the document's start.
    pub fn fault(&self, name: &str, cause: &str) -> anyhow::Error {
        let line = self.key(name).map_or(self.document.line, |key| key.lines.start + 1);
        anyhow::anyhow!("{line}: {cause}")
    }

    fn key(&self, name: &str) -> Option<&Key> {
        self.keys.iter().find(|key| key.name == name)
    }

    /// The end of the key's lines, without the blank ones and the comments that lead to the next key.
    fn end_of_value(&self, key: &Key) -> usize {
        let comment = format!("{}#", self.margin);
        let is_between = |line: &&&str| {
            line.trim().is_empty() || line.starts_with('#') || line.starts_with(&comment)
        };
        key.lines.end - self.lines[key.lines.clone()].iter().rev().take_while(is_between).count()
    }

    fn remains(&self, replaced: Range<usize>, old: OldLines) -> String {
        let margin = &self.margin;
        let remainder = |line: &&str| match old {
            OldLines::Dropped => None,
            OldLines::CommentsKept => comment(line).map(|comment| format!("{margin}{comment}")),
            OldLines::CommentedOut => Some(format!("# {line}")),
        };
        self.lines[replaced].iter().filter_map(remainder).collect()
    }

    fn splice(&self, replaced: Range<usize>, new: &str) -> String {
        self.lines[..replaced.start].concat() + new + &self.lines[replaced.end..].concat()
    }
}

/// The line from its `#` on.
fn comment(line: &str) -> Option<&str> {
    let start = if line.starts_with('#') { 0 } else { line.find(" #")? + 1 };
    Some(&line[start..])
}
