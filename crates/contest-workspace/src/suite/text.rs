//! Any text as YAML that both we and cargo-compete read back unchanged.

use std::fmt::Write;

/// A name or a path, in quotes unless it is sure to be read as text without them.
pub fn scalar(text: &str) -> String {
    let is_path = ["/", "./", "../"].iter().any(|start| text.starts_with(start));
    let is_plain = (text.starts_with(|c: char| c.is_ascii_alphabetic()) || is_path)
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./*".contains(c))
        && !["true", "false", "null", "inf", "nan", "infinity"].contains(&&*text.to_lowercase());
    if is_plain { text.into() } else { quoted(text) }
}

/// A case as it is written under `cases`.
pub struct Entry {
    pub name: String,
    pub input: String,
    pub expected: Option<String>,
    /// See [`Case::test_starts`](super::Case::test_starts).
    pub test_starts: Vec<usize>,
}

impl Entry {
    /// Its lines, with the dash after `indent` spaces.
    pub fn text(&self, indent: usize) -> String {
        let margin = " ".repeat(indent);
        let mut text = format!("{margin}- name: {}\n", scalar(&self.name));
        for (key, value) in [("in", Some(&self.input)), ("out", self.expected.as_ref())] {
            let Some(value) = value else { continue };
            let fits_a_block = value.ends_with('\n')
                && !value.ends_with("\n\n")
                && !value.starts_with([' ', '\n'])
                && value.chars().all(|c| c == '\n' || is_printable(c));
            if fits_a_block {
                text += &format!("{margin}  {key}: |\n");
                for line in value.lines() {
                    text += &if line.is_empty() {
                        "\n".into()
                    } else {
                        format!("{margin}    {line}\n")
                    };
                }
            } else {
                text += &format!("{margin}  {key}: {}\n", quoted(value));
            }
        }
        if !self.test_starts.is_empty() {
            text += &format!("{margin}  starts: {:?}\n", self.test_starts);
        }
        text
    }
}

fn is_printable(c: char) -> bool {
    !c.is_control() && !matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            '\n' => quoted += "\\n",
            _ if is_printable(c) => quoted.push(c),
            _ => _ = write!(quoted, "\\u{:04x}", u32::from(c)),
        }
    }
    quoted + "\""
}
