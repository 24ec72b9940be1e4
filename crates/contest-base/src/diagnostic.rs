//! One message of the compiler, as `--error-format=json` gives it.

use serde::{Deserialize, Deserializer, Serialize};
use std::path::{MAIN_SEPARATOR, PathBuf};

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Diagnostic {
    pub message: String,
    pub level: String,
    pub code: Option<Code>,
    pub spans: Vec<Span>,
    pub children: Vec<Diagnostic>,
    /// As the compiler would print it, but with `/` in the paths that it points at, like our own messages.
    #[serde(default, deserialize_with = "read_rendered")]
    pub rendered: Option<String>,
}

fn read_rendered<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    let text = Option::<String>::deserialize(from)?;
    Ok(text.map(|text| with_slashes_in_places(&text, MAIN_SEPARATOR)))
}

fn with_slashes_in_places(rendered: &str, separator: char) -> String {
    let mut text = String::new();
    for line in rendered.split_inclusive('\n') {
        let is_place = ["--> ", "::: "].iter().any(|arrow| line.trim_start().starts_with(arrow));
        if is_place {
            text += &line.replace(separator, "/");
        } else {
            text += line;
        }
    }
    text
}

impl Diagnostic {
    pub fn is_error(&self) -> bool {
        self.level.starts_with("error")
    }

    pub fn code(&self) -> &str {
        self.code.as_ref().map_or("", |code| &code.code)
    }

    pub fn primary(&self) -> Option<&Span> {
        self.spans.iter().find(|span| span.is_primary)
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Code {
    code: String,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Span {
    pub file_name: PathBuf,
    pub byte_start: usize,
    pub byte_end: usize,
    pub is_primary: bool,
    pub label: Option<String>,
    pub suggested_replacement: Option<String>,
    pub suggestion_applicability: Option<String>,
    expansion: Option<Box<Expansion>>,
}

impl Span {
    /// This span, then each macro call that led to it, the outermost last.
    pub fn backtrace(&self) -> impl Iterator<Item = &Span> {
        std::iter::successors(Some(self), |span| span.expansion.as_ref().map(|call| &call.span))
    }
}

#[derive(Clone, Debug, Deserialize, Serialize)]
struct Expansion {
    span: Span,
}

#[cfg(test)]
mod tests {
    #[test]
    fn paths_get_slashes_and_code_keeps_its_backslashes() {
        let before = "error: x\n --> kit\\lib.rs:1:9\n1 | f(\"\\n --> \\t\")\n ::: a\\b.rs:2:1\n";
        let after = "error: x\n --> kit/lib.rs:1:9\n1 | f(\"\\n --> \\t\")\n ::: a/b.rs:2:1\n";
        assert_eq!(super::with_slashes_in_places(before, '\\'), after);
    }
}
