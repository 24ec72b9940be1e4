//! Something to tell the user that stops nothing.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// Worth knowing.
    Note(String),
    /// Probably a mistake.
    Warning(String),
}

impl Remark {
    pub fn text(&self) -> &str {
        let (Self::Note(text) | Self::Warning(text)) = self;
        text
    }
}
