//! What is needed from a task's page, with the HTML gone.

/// In all of its text, TeX stands between `$` signs and code between backticks.
#[derive(Debug, Default)]
pub struct Task {
    /// The statement, once for each language on the page.
    pub versions: Vec<Vec<Section>>,
    pub sample_inputs: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Section {
    /// Such as "Constraints" or "入力".
    pub heading: String,
    pub blocks: Vec<Block>,
}

#[derive(Debug)]
pub enum Block {
    Text(String),
    /// An item of a list. The items of a list inside it follow, one level deeper.
    Item {
        depth: usize,
        text: String,
    },
    /// Preformatted lines.
    Pre(String),
}

/// The statement in one language.
#[derive(Clone, Copy)]
pub(super) struct Version<'a>(pub &'a [Section]);

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// The problem itself, and any notes.
    Story,
    Constraints,
    Input,
    Output,
    /// Samples, and the conditions for partial scores.
    Other,
}

impl<'a> Version<'a> {
    /// The length of all that is not about the samples.
    pub fn bytes(self) -> usize {
        let sections = self.0.iter().filter(|section| section.part() != Part::Other);
        sections.flat_map(|section| &section.blocks).map(|block| block.text().len()).sum()
    }

    pub fn blocks(self, part: Part) -> impl Iterator<Item = &'a Block> {
        let sections = self.0.iter().filter(move |section| section.part() == part);
        sections.flat_map(|section| &section.blocks)
    }
}

impl Section {
    pub fn part(&self) -> Part {
        let heading = self.heading.to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| heading.contains(word));
        if has(&["sample", "example", "例", "partial", "subtask", "部分点", "小課題"]) {
            Part::Other
        } else if has(&["constraint", "制約", "制限"]) {
            Part::Constraints
        } else if has(&["input", "入力", "入出力"]) {
            Part::Input
        } else if has(&["output", "出力"]) {
            Part::Output
        } else {
            Part::Story
        }
    }
}

impl Block {
    pub(super) fn text(&self) -> &str {
        match self {
            Self::Text(text) | Self::Item { text, .. } | Self::Pre(text) => text,
        }
    }
}
