//! Cuts a statement into its languages, their sections and their samples.
//!
//! Pages of different years nest their headings and `<section>`s differently, so only the order
//! counts: whatever follows a heading belongs to it, up to the next one.

use super::html::{Element, Node};
use contest_base::files;
use contest_statement::{Block, Section};

/// The statement in one language.
#[derive(Default)]
pub struct Version {
    /// The section of a sample holds only its explanation.
    pub sections: Vec<Section>,
    pub samples: Vec<Sample>,
}

pub struct Sample {
    pub input: String,
    pub answer: Option<String>,
}

/// What a section is about, as its heading says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    SampleInput,
    SampleAnswer,
    Constraints,
    Output,
    Other,
}

impl Topic {
    pub fn of(section: &Section) -> Self {
        const STARTS: &[(Topic, &[&str])] = &[
            (Topic::SampleInput, &["入力例", "sample input", "example input", "input example"]),
            (Topic::SampleAnswer, &["出力例", "sample output", "example output", "output example"]),
            (Topic::SampleAnswer, &["output for sample", "output for the sample"]),
            (Topic::Constraints, &["制約", "制限", "constraint"]),
            (Topic::Output, &["出力", "output"]),
        ];
        let heading = section.heading.to_lowercase();
        let fits = |starts: &[&str]| starts.iter().any(|start| heading.starts_with(start));
        STARTS.iter().find(|(_, starts)| fits(starts)).map_or(Self::Other, |&(topic, _)| topic)
    }

    pub fn is_sample(self) -> bool {
        matches!(self, Self::SampleInput | Self::SampleAnswer)
    }
}

pub fn versions(statement: &Element) -> Vec<Version> {
    let mut cutter = Cutter::default();
    cutter.element(statement);
    cutter.end_version();
    cutter.versions
}

#[derive(Default)]
struct Cutter {
    versions: Vec<Version>,
    version: Version,
    section: Section,
    /// The text of the block that is being read.
    text: String,
    /// How many list items are open.
    items: usize,
    /// Whether the section's sample has been taken. Later listings belong to its explanation.
    has_sample: bool,
    is_in_pre: bool,
}

impl Cutter {
    fn element(&mut self, element: &Element) {
        if element.has_class("lang-ja") || element.has_class("lang-en") {
            self.end_version();
        }
        match &*element.name {
            _ if element.is_furniture() => {}
            _ if element.has_class("katex") => self.formula(element),
            "var" => self.formula(element),
            "br" => self.text.push('\n'),
            "code" | "tt" if element.find(&|inner| inner.name == "var").is_none() => {
                self.enclosed("`", element, "`");
            }
            "sub" => self.enclosed("_{", element, "}"),
            "sup" => self.enclosed("^{", element, "}"),
            "li" if self.is_in_pre => self.enclosed("", element, "\n"),
            "td" | "th" => self.enclosed("", element, " "),
            _ if self.is_in_pre || !element.is_block() => self.children(element),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
                self.end_section();
                self.section.heading = collapsed(&element.text());
            }
            "pre" => self.listing(element),
            name => {
                let step = usize::from(name == "li");
                self.end_block();
                self.items += step;
                self.children(element);
                self.end_block();
                self.items -= step;
            }
        }
    }

    fn children(&mut self, element: &Element) {
        for child in &element.children {
            match child {
                Node::Element(element) => self.element(element),
                Node::Text(text) => {
                    // `$` and backticks are our marks for TeX and code, so the page's own are widened.
                    let text = text.replace('$', "＄").replace('`', "｀").replace('\u{a0}', " ");
                    let text = text.replace("\\(", "$").replace("\\)", "$");
                    self.text += &if self.is_in_pre { text } else { text.replace('\n', " ") };
                }
            }
        }
    }

    fn enclosed(&mut self, before: &str, element: &Element, after: &str) {
        self.text += before;
        self.children(element);
        self.text += after;
    }

    fn formula(&mut self, element: &Element) {
        let tex = collapsed(&element.text()).replace('$', "＄").replace('`', "｀");
        let bare = tex.strip_prefix("\\(").and_then(|tex| tex.strip_suffix("\\)"));
        self.text += &format!("${}$", bare.unwrap_or(&tex));
    }

    fn listing(&mut self, pre: &Element) {
        self.end_block();
        let topic = Topic::of(&self.section);
        if topic.is_sample() && !self.has_sample {
            self.has_sample = true;
            let (samples, text) = (&mut self.version.samples, sample_text(pre));
            if topic == Topic::SampleInput {
                samples.push(Sample { input: text, answer: None });
            } else if let Some(sample) = samples.last_mut() {
                sample.answer.get_or_insert(text);
            }
            return;
        }
        self.is_in_pre = true;
        self.children(pre);
        self.is_in_pre = false;
        self.section.blocks.push(Block::Pre(std::mem::take(&mut self.text)));
    }

    fn end_block(&mut self) {
        let lines: Vec<_> = std::mem::take(&mut self.text).trim().lines().map(collapsed).collect();
        let text = lines.join("\n");
        match self.items.checked_sub(1) {
            _ if text.is_empty() => {}
            Some(depth) => self.section.blocks.push(Block::Item { depth, text }),
            None => self.section.blocks.push(Block::Text(text)),
        }
    }

    fn end_section(&mut self) {
        self.end_block();
        self.has_sample = false;
        let section = std::mem::take(&mut self.section);
        if !section.heading.is_empty() || !section.blocks.is_empty() {
            self.version.sections.push(section);
        }
    }

    fn end_version(&mut self) {
        self.end_section();
        let version = std::mem::take(&mut self.version);
        if !version.sections.is_empty() {
            self.versions.push(version);
        }
    }
}

/// The words, with one space between them.
pub fn collapsed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A sample's text, without the indentation of the `</pre>` that follows it.
fn sample_text(pre: &Element) -> String {
    let text = pre.text();
    let trimmed = text.trim_end_matches([' ', '\t']);
    files::with_last_newline(if trimmed.ends_with('\n') { trimmed } else { &text }.into())
}
