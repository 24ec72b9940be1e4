//! Cuts a statement into its languages, their sections and their samples.
//!
//! Pages of different years nest their headings and `<section>`s differently, so only the order
//! counts: whatever follows a heading belongs to it, up to the next one.

use crate::page::html::Element;
use crate::page::pieces::{Markup, Piece, Role, pieces};
use crate::page::statement::{Sample, sample_text};
use contest_statement::{Block, Section, pattern};

const MARKUP: Markup =
    Markup { role, mark_tex: |text| text.replace("\\(", "$").replace("\\)", "$") };

fn role(element: &Element) -> Role {
    let is_code = ["code", "tt"].contains(&&*element.name);
    if element.has_class("lang-ja") || element.has_class("lang-en") {
        Role::Version
    } else if element.name == "var" || element.has_class("katex") {
        Role::Tex
    } else if is_code && element.find(&|inner| inner.name == "var").is_none() {
        Role::Code
    } else {
        Role::Plain
    }
}

/// The statement in one language.
#[derive(Default)]
pub struct Version {
    /// The section of a sample holds only its explanation.
    pub sections: Vec<Section>,
    pub samples: Vec<Sample>,
}

pub fn versions(statement: &Element) -> Vec<Version> {
    let mut versions = Vec::new();
    let mut version = Version::default();
    // Whether the section's sample has been taken. Later listings belong to its explanation.
    let mut has_sample = false;
    for piece in pieces(statement, &MARKUP) {
        match piece {
            Piece::Version => versions.push(std::mem::take(&mut version)),
            Piece::Heading(heading) => {
                has_sample = false;
                version.sections.push(Section { heading, blocks: Vec::new() });
            }
            Piece::Block(block) => version.add_block(block),
            Piece::Listing(_, text) if has_sample => version.add_block(Block::Pre(text)),
            Piece::Listing(pre, text) => has_sample = version.add_listing(pre, text),
        }
    }
    versions.push(version);
    versions.retain(|version| !version.sections.is_empty());
    versions
}

impl Version {
    fn add_block(&mut self, block: Block) {
        match self.sections.last_mut() {
            Some(section) => section.blocks.push(block),
            None => self.sections.push(Section { heading: String::new(), blocks: vec![block] }),
        }
    }

    /// Returns whether the listing was a sample's input or answer, as its heading tells.
    fn add_listing(&mut self, pre: &Element, text: String) -> bool {
        let input = pattern!("(?i)^(?:入力例|sample input|example input|input example)");
        let answer = pattern!(
            "(?i)^(?:出力例|sample output|example output|output example|output for (?:the )?sample)"
        );
        let heading = self.sections.last().map_or("", |section| &section.heading);
        if input.is_match(heading) {
            self.samples.push(Sample {
                input: sample_text(&pre.text()),
                answer: None,
                test_starts: Vec::new(),
            });
        } else if !answer.is_match(heading) {
            self.add_block(Block::Pre(text));
            return false;
        } else if let Some(sample) = self.samples.last_mut() {
            sample.answer.get_or_insert(sample_text(&pre.text()));
        }
        true
    }
}
