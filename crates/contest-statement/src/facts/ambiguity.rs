//! Rules that may not mean what their writer meant.
//!
//! Version 1 gave them a meaning, which they keep there, but each is then unmet. From version 2 on
//! they are errors.

use crate::notation::lex::{Token, tokens};
use crate::sentence::pattern;

/// What is ambiguous about a line of `[rules]`, and how to write either meaning.
pub(super) fn ambiguity(line: &str) -> Option<String> {
    if let Some(rest) = pattern!(r"^-\s+(.{1,80})").captures(line) {
        return Some(format!(
            "the dash in `- {0}` is ambiguous; write `-{0}` for a minus sign, or drop it",
            &rest[1]
        ));
    }
    let tokens = tokens(line)?;
    if !tokens.contains(&Token::Word("letters".into())) {
        return None;
    }
    let range = tokens.iter().find_map(|token| match token {
        Token::Text(letters) => apparent_range(letters),
        _ => None,
    })?;
    let (first, last) = range.split_once('-')?;
    Some(format!(
        "\"{range}\" is ambiguous; write \"{first}\"..\"{last}\" for a range, or \"{first}{last}-\" for three letters"
    ))
}

fn apparent_range(letters: &str) -> Option<&str> {
    Some(pattern!(r"[a-z]-[a-z]|[A-Z]-[A-Z]|\d-\d").find(letters)?.as_str())
}

/// The same letters, in an order in which they do not look like a range.
pub(crate) fn unambiguous(letters: &str) -> String {
    match apparent_range(letters) {
        Some(_) => letters.replace('-', "") + "-",
        None => letters.into(),
    }
}
