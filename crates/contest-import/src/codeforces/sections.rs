//! Cuts a statement into its sections.

use crate::page::html::{Element, collapsed};
use crate::page::pieces::{Markup, Piece, Role, pieces};
use contest_statement::{Block, Section, pattern};

const MARKUP: Markup = Markup { role, mark_tex };

fn role(element: &Element) -> Role {
    // MathJax keeps the TeX in a script, beside what it has drawn. Problems from before 2018 have
    // no TeX, but a span with subscripts and superscripts that reads like it.
    let is_source = element.attribute("type").is_some_and(|kind| kind.starts_with("math/tex"));
    let is_drawn = element.attribute("class").is_some_and(|class| class.contains("MathJax"));
    if is_source || element.has_class("tex-span") {
        Role::Tex
    } else if is_drawn || element.has_class("section-title") || element.has_class("epigraph") {
        Role::Hidden
    } else if element.has_class("tex-font-style-tt") {
        Role::Code
    } else {
        Role::Plain
    }
}

/// The server puts TeX between three `$` signs, or between six on a line of its own.
fn mark_tex(text: &str) -> String {
    pattern!("(?s)＄{6}(.*?)＄{6}|＄{3}(.*?)＄{3}").replace_all(text, "$$$1$2$$").into_owned()
}

pub fn sections(statement: &Element) -> Vec<Section> {
    let mut sections = Vec::new();
    for part in statement.elements() {
        if part.has_class("header") || part.has_class("sample-tests") {
            continue;
        }
        let blocks = pieces(part, &MARKUP).into_iter().filter_map(|piece| match piece {
            Piece::Block(block) => Some(block),
            Piece::Listing(_, text) => Some(Block::Pre(text)),
            Piece::Version | Piece::Heading(_) => None,
        });
        sections.push(Section { heading: heading(part), blocks: blocks.collect() });
    }
    sections
}

/// In English, whatever the page's language is.
fn heading(part: &Element) -> String {
    let title = part.find_class("section-title").map(|title| collapsed(&title.text()));
    match title.as_deref() {
        _ if part.has_class("input-specification") => "Input".into(),
        _ if part.has_class("output-specification") => "Output".into(),
        _ if part.has_class("note") => "Notes on the examples".into(),
        Some("Протокол взаимодействия") => "Interaction".into(),
        Some("Scoring" | "Система оценки") => "Subtasks".into(),
        _ => title.unwrap_or_default(),
    }
}
