//! Rewords a sentence that says a usual thing in unusual words, so that one pattern reads both.

use crate::sentence::pattern;

/// The integers of a permutation.
const NUMBERS: &str = r"(?:of the |of )?(?:integers? |numbers? |values? )?((?:from|between) <m> (?:to|through|and) <m>|<ms>)";

pub(super) fn in_usual_words(text: &str) -> String {
    let subjects = [
        (pattern!(r"^⟨(\w+) ?= ?\([^⟩]*\)⟩( is|は)"), "⟨$1⟩$2"),
        (
            pattern!(r"^(?:the|all) <m> (?:integers|numbers|values|pairs|points|strings) (<ms>)"),
            "$1",
        ),
        (pattern!(r"⟩'?s (are)\b"), "⟩ $1"),
        (pattern!("⟩たちは"), "⟩は"),
        (pattern!(r"^neither (the sum .*) nor (the sum .*) exceeds"), "$1 and $2 do not exceed"),
        (pattern!("⟩に含まれる文字は"), "⟩の各文字は"),
        (pattern!("⟩に含まれる(?:値|要素|数)は"), "⟩の要素は"),
        (pattern!(r"\((?:the )?length of ⟨([^⟩]*)⟩\)|\(⟨([^⟩]*)⟩の長さ\)"), "⟨|$1$2|⟩"),
    ];
    let distinct = [
        (
            pattern!(
                r"^no (?:⟨2⟩|two) (?:[a-z]+ )?(?:of |in |among )?(?:the )?(<ms>) (?:are (?:equal|the same|identical)|coincide)$"
            ),
            "$1 are distinct",
        ),
        (
            pattern!(
                r"^there (?:is|are) no (?:duplicates?|repeated|duplicated)(?: [a-z]+)? (?:in|among) (<ms>)$"
            ),
            "$1 are distinct",
        ),
        (
            pattern!(
                r"^(<ms>) (?:has|have|contains?) no (?:duplicates?|repeated|duplicated)(?: [a-z]+)?$"
            ),
            "$1 are distinct",
        ),
        (
            pattern!(
                r"^the same (?:[a-z]+ )?(<m>) (?:does not|never) (?:appears?|occurs?) (?:more than ⟨1⟩|⟨2⟩|multiple) times$"
            ),
            "$1 are distinct",
        ),
        (
            pattern!(
                r"^(<ms>)(?:の中)?には?(?:重複|同じ(?:値|要素|もの))は(?:ない|存在しない|含まれない)$"
            ),
            "$1 are distinct",
        ),
        (pattern!(r"\b(is|are)((?: all)?) unique$"), "$1$2 distinct"),
        (
            pattern!(
                r"\bdiffer from (?:each other|⟨1⟩ another)$|\bare distinct (?:pairs|points|triples)$"
            ),
            "are distinct",
        ),
        (pattern!("はどの⟨2⟩つも"), "は"),
    ];
    let permutations = [
        (
            pattern!(
                "^(?:each|every) ",
                NUMBERS,
                " (?:appears|occurs) exactly ⟨1⟩ times (?:in|among) (<ms>)$"
            ),
            "$2 is a permutation of $1",
        ),
        (
            pattern!("^(<ms>) contains each ", NUMBERS, " exactly ⟨1⟩ times$"),
            "$1 is a permutation of $2",
        ),
        (
            pattern!(
                "^(<ms>)には?,?(<m>)から(<m>)まで(?:の各?整?数)?が(?:それぞれ|ちょうど)*⟨1⟩[回度つ]ずつ(?:現れる|含まれる|登場する)$"
            ),
            "$1 is a permutation of $2 to $3",
        ),
        (
            pattern!(
                r"(?:a sequence )?(?:obtained by|that results from) (?:rearranging|permuting|reordering)|a (?:rearrangement|reordering) of"
            ),
            "a permutation of",
        ),
        (pattern!("(<m>) ?[～〜~] ?(<m>)"), "${1}から$2"),
    ];
    let texts = [
        (
            pattern!(r"(?:does not contain any|contains no) (?:characters?|letters?) other than"),
            "consists of",
        ),
        (
            pattern!(
                r"^only (?:the )?(?:characters|letters) (<cs>) (?:can |may )?(?:appear|occur) in (<ms>)$"
            ),
            "$2 consists of $1",
        ),
        (pattern!(r"^(<m>) contains (<cs>)$"), "$1 contains at least ⟨1⟩ $2"),
        (pattern!(r"^(<m>) is not empty$"), "$1 is non-empty"),
        (pattern!("のみを含(?:む|みます)$"), "からなる"),
    ];
    let mut text = text.to_owned();
    for (wording, usual) in [&subjects[..], &distinct, &permutations, &texts].concat() {
        text = wording.replace(&text, usual).into_owned();
    }
    text
}
