//! Splits the text of a statement into sentences and matches them, for every site and language.
//!
//! A statement's text has TeX between `$` signs and code between backticks. [`split`] cuts it into
//! sentences, and each is then matched by a [`pattern!`](crate::pattern) in one of two spellings.
//!
//! - [`plain`] has no markup. It is for asking whether a sentence mentions something.
//! - [`Sentence::text`] keeps TeX and numbers in `⟨ ⟩` and code in `⟦ ⟧`. It is for turning a
//!   sentence into rules, where every word has to be accounted for.
//!
//! # The markup of patterns
//!
//! A pattern is a regular expression in which six marks stand for those bracketed pieces.
//!
//! | Mark | Matches | Such as |
//! |---|---|---|
//! | `<m>` | One piece of TeX, or one number | `⟨2N⟩` |
//! | `<c>` | One piece of code | `⟦#⟧` |
//! | `<v>` | Either | |
//! | `<ms>`, `<cs>`, `<vs>` | A list of them, in English or Japanese | `⟦a⟧, ⟦b⟧ or ⟦c⟧` |
//!
//! # A worked example
//!
//! [`Phrases`] takes known phrases out of a sentence, until only words without meaning are left.
//!
//! | Step | What is left | What is learned |
//! |---|---|---|
//! | The statement has | ``$S$ is a string of length $2N$ consisting of `a` and `b`.`` | |
//! | [`sentences`] gives | `⟨S⟩ is a string of length ⟨2N⟩ consisting of ⟦a⟧ and ⟦b⟧` | |
//! | Take `^(<ms>) is` | `a string of length ⟨2N⟩ consisting of ⟦a⟧ and ⟦b⟧` | It is about `S` |
//! | Take `length (<m>)` | `a string of consisting of ⟦a⟧ and ⟦b⟧` | Its length is `2 * N` |
//! | Take `(<cs>)` | `a string of consisting of` | `letters(S, "ab")` |
//! | Is only `string` or `consisting` left? | Nothing | The sentence is understood |
//!
//! Had it said "not consisting of", the word "not" would be left, and no rule would be made.

mod pattern;
mod phrases;
mod spelling;
#[cfg(test)]
mod tests;

pub use crate::pattern;
pub use pattern::{Regex, compile};
pub use phrases::Phrases;
pub use spelling::{Sentence, plain, sentences};
pub(crate) use spelling::{notation, spans, tidy};

/// The sentences of a paragraph, each with its full stop. None ends inside TeX, code or
/// parentheses, and a line break alone ends none.
pub fn split(paragraph: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    // The `$` or backtick that has not been closed yet.
    let mut open_mark = None;
    let mut depth = 0_usize;
    for (at, sign) in paragraph.char_indices() {
        if let Some(mark) = open_mark {
            if sign == mark {
                open_mark = None;
            }
            continue;
        }
        match sign {
            '$' | '`' => open_mark = Some(sign),
            '(' | '（' => depth += 1,
            ')' | '）' => depth = depth.saturating_sub(1),
            _ => {}
        }
        let end = at + sign.len_utf8();
        if depth == 0 && is_end(&paragraph[start..end], &paragraph[end..]) {
            sentences.push(paragraph[start..end].trim());
            start = end;
        }
    }
    sentences.push(paragraph[start..].trim());
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}

fn is_end(before: &str, after: &str) -> bool {
    const NO_ENDS: [&str; 7] = ["..", "i.e.", "e.g.", " i.", "(i.", "i. e.", "e. g."];
    if before.ends_with(['。', '．', '！', '？', '；']) {
        return true;
    }
    let has_stop = before.ends_with(['.', '?', '!']) || before.ends_with(".)");
    let is_abbreviation = NO_ENDS.iter().any(|ending| before.ends_with(ending))
        && !after.trim_start().starts_with(char::is_uppercase);
    has_stop && after.starts_with([' ', '\n']) && !is_abbreviation
}
