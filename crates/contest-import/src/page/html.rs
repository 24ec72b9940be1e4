//! A page as a tree of elements, built as leniently as hand-written statements need.

use anyhow::{Result, ensure};
use html5gum::{DefaultEmitter, HtmlString, StartTag, Token, Tokenizer};
use std::collections::BTreeMap;

const DEEPEST: usize = 400;

/// Elements that have no content and no end tag.
const VOID: &[&str] =
    &["br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr"];

/// Elements that stand on lines of their own.
const BLOCKS: &[&str] = &[
    "blockquote",
    "dd",
    "details",
    "div",
    "dl",
    "dt",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "hr",
    "li",
    "ol",
    "p",
    "pre",
    "section",
    "summary",
    "table",
    "tr",
    "ul",
];

pub enum Node {
    Text(String),
    Element(Element),
}

#[derive(Default)]
pub struct Element {
    pub name: String,
    pub children: Vec<Node>,
    /// Whether the page stopped before this element did.
    pub is_cut_off: bool,
    attributes: BTreeMap<String, String>,
}

impl Element {
    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(String::as_str)
    }

    pub fn has_class(&self, class: &str) -> bool {
        self.attribute("class").is_some_and(|list| list.split_whitespace().any(|it| it == class))
    }

    pub fn is_block(&self) -> bool {
        BLOCKS.contains(&&*self.name)
    }

    /// Whether it holds none of the statement's words: a script, or a button such as "Copy".
    pub fn is_script_or_control(&self) -> bool {
        ["script", "style", "button", "form"].contains(&&*self.name)
            || ["btn", "btn-copy", "div-btn-copy"].iter().any(|class| self.has_class(class))
    }

    /// The first element that passes the test, in or below this one.
    pub fn find(&self, test: &dyn Fn(&Self) -> bool) -> Option<&Self> {
        if test(self) {
            return Some(self);
        }
        self.elements().find_map(|element| element.find(test))
    }

    pub fn find_class(&self, class: &str) -> Option<&Self> {
        self.find(&|element| element.has_class(class))
    }

    /// All elements that pass the test, but for those inside another that does.
    pub fn find_all(&self, test: &dyn Fn(&Self) -> bool) -> Vec<&Self> {
        if test(self) {
            return vec![self];
        }
        self.elements().flat_map(|element| element.find_all(test)).collect()
    }

    /// The elements directly inside this one.
    pub fn elements(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter_map(|child| match child {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }

    /// Whether this page stops before the end of its `<html>`.
    pub fn is_unfinished(&self) -> bool {
        self.elements().any(|element| element.name == "html" && element.is_cut_off)
    }

    /// The text as it is written, with TeX in place of what KaTeX made of it.
    pub fn text(&self) -> String {
        let mut text = String::new();
        self.write_text(&mut text);
        text.replace('\u{a0}', " ")
    }

    fn write_text(&self, text: &mut String) {
        let is_formula = self.has_class("katex");
        let source = if is_formula { self.find(&|it| it.name == "annotation") } else { None };
        for child in &source.unwrap_or(self).children {
            let element = match child {
                Node::Element(element) if element.is_script_or_control() => continue,
                Node::Element(element) => element,
                Node::Text(piece) => {
                    *text += piece;
                    continue;
                }
            };
            let (before, after) = match &*element.name {
                "sub" => ("_{", "}"),
                "sup" => ("^{", "}"),
                // On old pages a script makes a numbered list of each sample's lines.
                "br" | "li" => ("", "\n"),
                _ => ("", ""),
            };
            *text += before;
            element.write_text(text);
            *text += after;
        }
    }
}

/// Returns a nameless element that holds the page.
pub fn parse(page: &str) -> Result<Element> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut tree = Tree::default();
    for Ok(token) in Tokenizer::new_with_emitter(page, emitter) {
        match token {
            Token::StartTag(tag) => tree.start(&tag),
            Token::EndTag(tag) => tree.end(&string(&tag.name)),
            Token::String(text) => tree.text(&string(&text)),
            _ => {}
        }
        ensure!(tree.open.len() <= DEEPEST, "its elements are nested more than {DEEPEST} deep");
    }
    tree.open.iter_mut().for_each(|element| element.is_cut_off = true);
    tree.close_from(0);
    Ok(tree.root)
}

fn string(bytes: &HtmlString) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

#[derive(Default)]
struct Tree {
    root: Element,
    /// The elements whose end has not come, outermost first.
    open: Vec<Element>,
    /// HTML ignores a line break that directly follows `<pre>`.
    is_at_start_of_pre: bool,
}

impl Tree {
    fn start(&mut self, tag: &StartTag<()>) {
        let attributes = tag.attributes.iter().map(|(name, value)| (string(name), string(value)));
        let element = Element {
            name: string(&tag.name),
            attributes: attributes.collect(),
            ..Element::default()
        };
        // A paragraph ends at the next block, and an item at the next item, without an end tag.
        if element.is_block() {
            self.close_if_innermost_block("p");
        }
        if element.name == "li" {
            self.close_if_innermost_block("li");
        }
        self.is_at_start_of_pre = element.name == "pre";
        let is_empty = tag.self_closing || VOID.contains(&&*element.name);
        self.open.push(element);
        if is_empty {
            self.close_from(self.open.len() - 1);
        }
    }

    fn end(&mut self, name: &str) {
        self.is_at_start_of_pre = false;
        if let Some(depth) = self.open.iter().rposition(|element| element.name == name) {
            self.close_from(depth);
        }
    }

    fn text(&mut self, text: &str) {
        let is_first = std::mem::take(&mut self.is_at_start_of_pre);
        let text = if is_first { text.strip_prefix('\n').unwrap_or(text) } else { text };
        let siblings = &mut self.innermost().children;
        match siblings.last_mut() {
            Some(Node::Text(earlier)) => *earlier += text,
            _ => siblings.push(Node::Text(text.into())),
        }
    }

    fn innermost(&mut self) -> &mut Element {
        self.open.last_mut().unwrap_or(&mut self.root)
    }

    fn close_if_innermost_block(&mut self, name: &str) {
        let depth = self.open.iter().rposition(Element::is_block);
        if let Some(depth) = depth.filter(|&depth| self.open[depth].name == name) {
            self.close_from(depth);
        }
    }

    fn close_from(&mut self, depth: usize) {
        while self.open.len() > depth
            && let Some(element) = self.open.pop()
        {
            self.innermost().children.push(Node::Element(element));
        }
    }
}

/// The words, with one space between them.
pub fn collapsed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
