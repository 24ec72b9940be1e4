//! What the compiler's migration lints said about a crate.

use super::lints;
use contest_base::diagnostic::{Diagnostic, Span};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::path::PathBuf;

/// One firing of a lint. Ranges count bytes of the file as it was saved.
#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub struct Finding {
    pub lint: String,
    pub message: String,
    pub file: PathBuf,
    pub range: Range<usize>,
    /// Empty if the compiler has no fix that is sure to keep the meaning.
    pub edits: Vec<Edit>,
    /// See [`lints::is_speculative`].
    pub is_speculative: bool,
}

#[derive(Clone, PartialEq, Deserialize, Serialize)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Finding {
    /// `primary` is the diagnostic's own span, and `file` the canonical path of that.
    pub fn new(diagnostic: &Diagnostic, primary: &Span, file: PathBuf) -> Self {
        let is_sure =
            |span: &Span| span.suggestion_applicability.as_deref() == Some("MachineApplicable");
        // In a macro's rules, `.iter()` would also stand where another call passes a `Vec`.
        let is_shared =
            diagnostic.code().ends_with("_into_iter") && primary.backtrace().count() > 1;
        // For braces in a panic's literal, the lint's fix would turn a `&str` payload into a `String`.
        // Linking has a better one.
        let is_left_to_link = diagnostic.message.starts_with("panic message contains");
        let fix = diagnostic
            .children
            .iter()
            .find(|help| !is_shared && !is_left_to_link && help.spans.iter().any(is_sure));
        let edit = |span: &Span| {
            let text = span.suggested_replacement.clone()?;
            let range = span.byte_start..span.byte_end;
            (span.file_name == primary.file_name).then_some(Edit { range, text })
        };
        Self {
            lint: diagnostic.code().into(),
            message: diagnostic.message.clone(),
            file,
            range: primary.byte_start..primary.byte_end,
            edits: fix.and_then(|fix| fix.spans.iter().map(edit).collect()).unwrap_or_default(),
            is_speculative: lints::is_speculative(diagnostic),
        }
    }
}

impl Edit {
    pub fn overlaps(&self, other: &Self) -> bool {
        self.range.start < other.range.end && other.range.start < self.range.end
    }
}
