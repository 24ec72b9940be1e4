//! YAML as a tree that remembers lines, so that faults can be placed and cases added in place.

use anyhow::{Error, Result, anyhow, bail, ensure};
use saphyr_parser::{Event, Parser, ScalarStyle};
use std::collections::HashMap;
use std::rc::Rc;

const MAX_DEPTH: usize = 32;

#[derive(Clone, Debug)]
pub struct Node {
    /// From 1.
    pub line: usize,
    /// In characters, from 0.
    pub column: usize,
    pub value: Value,
}

/// Shared, so that an alias costs nothing.
#[derive(Clone, Debug)]
pub enum Value {
    /// Nothing, or `~`.
    Null,
    /// The word `null` in any letter case, which to YAML is nothing too.
    NullWord(Rc<str>),
    Text(Rc<str>),
    List(Rc<[Node]>),
    Map(Rc<[(Node, Node)]>),
}

/// To YAML a lone CR ends a line too, so our count of lines has to agree.
pub fn with_plain_line_ends(text: &str) -> String {
    contest_base::files::clean(text).replace('\r', "\n")
}

/// Errors start with the line, for the caller to put the file's name before.
pub fn parse(text: &str) -> Result<Node> {
    let mut anchors = HashMap::new();
    let mut open: Vec<(Node, usize, Vec<Node>)> = Vec::new();
    let mut document = None;
    // The parser would take a NUL for the end of the file.
    if let Some(at) = text.find('\0') {
        bail!("{}: a NUL byte; save the file as UTF-8", text[..at].matches('\n').count() + 1);
    }
    for event in Parser::new_from_str(text) {
        let (event, span) =
            event.map_err(|error| anyhow!("{}: {}", error.marker().line(), error.info()))?;
        let here = |value| Node { line: span.start.line(), column: span.start.col(), value };
        let (node, anchor) = match event {
            Event::Scalar(text, ScalarStyle::Plain, anchor, _) if ["", "~"].contains(&&*text) => {
                (here(Value::Null), anchor)
            }
            Event::Scalar(text, ScalarStyle::Plain, anchor, _)
                if text.eq_ignore_ascii_case("null") =>
            {
                (here(Value::NullWord(text.into())), anchor)
            }
            Event::Scalar(text, _, anchor, _) => (here(Value::Text(text.into())), anchor),
            Event::Alias(anchor) => (here(anchors.get(&anchor).cloned().unwrap_or(Value::Null)), 0),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                ensure!(
                    open.len() < MAX_DEPTH,
                    "{}: nested deeper than the limit of {MAX_DEPTH}",
                    span.start.line()
                );
                open.push((here(Value::Null), anchor, Vec::new()));
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some((start, anchor, children)) = open.pop() else { continue };
                let value = match event {
                    Event::SequenceEnd => Value::List(children.into()),
                    _ => Value::Map(
                        children
                            .chunks_exact(2)
                            .map(|pair| (pair[0].clone(), pair[1].clone()))
                            .collect(),
                    ),
                };
                (Node { value, ..start }, anchor)
            }
            _ => continue,
        };
        if anchor != 0 {
            anchors.insert(anchor, node.value.clone());
        }
        match open.last_mut() {
            Some((_, _, siblings)) => siblings.push(node),
            None if node.is_null() => {}
            None if document.is_some() => {
                return Err(node.fault("a second document; a suite is only one"));
            }
            None => document = Some(node),
        }
    }
    document.ok_or_else(|| anyhow!("1: the file is empty"))
}

impl Node {
    pub fn fault(&self, cause: impl std::fmt::Display) -> Error {
        anyhow!("{}: {cause}", self.line)
    }

    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Null | Value::NullWord(_))
    }

    pub fn text(&self) -> Result<&str> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.fault("expected text here; if this is text, put it in quotes")),
        }
    }

    pub fn list(&self) -> Result<&[Node]> {
        match &self.value {
            Value::List(items) => Ok(items),
            _ => Err(self.fault("expected a list here")),
        }
    }

    pub fn entries(&self) -> Result<&[(Node, Node)]> {
        match &self.value {
            Value::Map(entries) => Ok(entries),
            _ => Err(self.fault("expected `key: value` lines here")),
        }
    }

    /// Whether this is the given word, in any letter case.
    pub fn is(&self, word: &str) -> bool {
        self.text().is_ok_and(|text| text.eq_ignore_ascii_case(word))
    }

    /// The value of a key, unless it is absent or null.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let (_, value) = self.entry(key)?;
        if value.is_null() { None } else { Some(value) }
    }

    /// A key with its value, even a null one.
    pub fn entry(&self, key: &str) -> Option<&(Node, Node)> {
        self.entries().ok()?.iter().find(|(name, _)| name.is(key))
    }

    /// The items of the list under a key, which may be absent.
    pub fn items(&self, key: &str) -> Result<&[Node]> {
        self.get(key).map_or(Ok(&[]), Node::list)
    }

    pub fn require(&self, key: &str) -> Result<&Node> {
        self.get(key).ok_or_else(|| self.fault(format!("`{key}` is missing")))
    }
}
