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

/// One entry of `cases`, with its dash in the column `indent`.
pub fn case_entry(name: &str, input: &str, expected: Option<&str>, indent: usize) -> String {
    let margin = " ".repeat(indent);
    let mut text = format!("{margin}- name: {}\n", scalar(name));
    for (key, value) in [("in", Some(input)), ("out", expected)] {
        let Some(value) = value else { continue };
        let fits_a_block = value.ends_with('\n')
            && !value.ends_with("\n\n")
            && !value.starts_with([' ', '\n'])
            && value.chars().all(|c| c == '\n' || is_printable(c));
        if fits_a_block {
            text += &format!("{margin}  {key}: |\n");
            for line in value.lines() {
                text +=
                    &if line.is_empty() { "\n".into() } else { format!("{margin}    {line}\n") };
            }
        } else {
            text += &format!("{margin}  {key}: {}\n", quoted(value));
        }
    }
    text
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
