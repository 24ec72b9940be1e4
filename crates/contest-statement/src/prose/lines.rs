//! Tells on which lines the values of a sentence stand.

use super::items::{explanation_start, term};
use super::typography::COMPARISON;
use crate::notation::Expr;
use crate::sentence::pattern;

/// Where values stand, as far as their own sentence says.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// "The first line contains", which may start a group of lines that repeats.
    FirstLine,
    /// "The second line contains", "each test case consists of".
    NextLine,
    /// "Each line contains", "the `i`-th of them contains".
    EachLine,
    /// "Then `p` integers follow".
    SameLine,
    /// The sentence speaks of no line.
    Unsaid,
}

/// `head` is the part of a sentence before its values.
pub(super) fn place(head: &str) -> Place {
    let test = pattern!(
        r"\b(?:each|every|the|a|nth)(?: of the(?: <m>)?)? (?:test ?cases?|tests?|cases?|sets?)\b|\binput\b"
    );
    let rest = test.replace_all(head, "");
    if pattern!(r"\bfirst\b.*\bline\b").is_match(&rest) {
        Place::FirstLine
    } else if pattern!(
        r"^(?:(?:in|on|then|and),? )?(?:each|every|(?:the )?nth)\b|\blines\b|\bnth line"
    )
    .is_match(&rest)
    {
        Place::EachLine
    } else if pattern!(r"\bline\b").is_match(&rest) || test.is_match(head) {
        Place::NextLine
    } else if pattern!(r"^(?:then|next|after|it is followed|followed)\b").is_match(&rest) {
        Place::SameLine
    } else {
        Place::Unsaid
    }
}

/// Takes the `m` out of "each of the next `m` lines" and of "then `m` edges follow".
pub(super) fn take_line_count(text: &mut String, known: &[String]) -> Option<Expr> {
    let counted = pattern!(
        r"(<m>) (?:(?:next|following|subsequent|more|further|other) )?(?:lines|rows)\b",
        r"|(<m>) (?:queries|edges|operations|events|requests|descriptions) follow"
    );
    let found = counted.captures(&text[..explanation_start(text)])?;
    let count = term(found.get(1).or(found.get(2))?.as_str(), known)?;
    let range = found.get(0)?.range();
    // In "a grid of `n` rows" within a line's description, no lines are counted.
    if pattern!(r"\b(?:integers?|numbers?) <m>").is_match(&text[..range.start]) {
        return None;
    }
    text.replace_range(range, "lines");
    Some(count)
}

/// Whether a sentence says that its value is the number of test cases.
pub(super) fn counts_tests(text: &str) -> bool {
    pattern!(r"\b(?:number|amount|count) of (?:[a-z]+ ){0,2}?(?:test cases?|tests|cases|sets)\b")
        .is_match(text)
}

/// Sentences that only announce lines, and rule nothing out.
pub(super) fn is_announcement(text: &str) -> bool {
    let announcement = pattern!(
        r"^(?:each|every|the) (?:test|input)(?: file| data)? (?:contains|consists of|has|includes) (?:multiple|several|many|<m>(?: or more)?) (?:independent )?(?:test cases?|tests|cases|queries)$",
        r"|^(?:(?:then|next|this|it|after that|the|is|are|an?|their|of|by|each|lines?|as|following|follow(?:s|ed)?|descriptions?|describ(?:e|es|ed)",
        r"|test|tests|cases?|sets?|input|contains?|consists?|given|has|only|exactly|below|format|in|<m>|way|separate|and|single)(?:[ ,:]+|$))+$",
        r"|^(?:the |each )?[a-z]+ descriptions? (?:follows?|consists of lines)$",
        r"|^[a-z ]*(?:(?:an|by) (?:empty|blank) lines?|line[a-z ]* is (?:empty|blank))[a-z ]*$|^[a-z ]* are independent$",
    );
    announcement.is_match(text) && !pattern!("⟨[^⟩]*", COMPARISON).is_match(text)
}
