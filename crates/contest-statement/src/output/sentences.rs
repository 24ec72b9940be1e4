//! Reads the rules for the output from an English statement.
//!
//! A rule that is wrong fails a right solution, so any word that hints at more gives no rule.

use super::OutputRules;
use crate::facts::Facts;
use crate::model::Layout;
use crate::sentence::{self, pattern};
use crate::task::{Block, Part, Version};

impl OutputRules {
    pub(crate) fn of(version: Version, facts: &Facts) -> Self {
        let output = quotes(version, Part::Output);
        let has_layout = version.blocks(Part::Output).any(|block| matches!(block, Block::Pre(_)));
        let text = output.join(" ");
        if !has_verb(&text) {
            return Self::default();
        }
        let modulus = modulus(&quotes(version, Part::Story), &output);
        let mut words = Vec::new();
        if modulus.is_some() {
            words = special_answers(&text);
        } else if !has_layout {
            words = only_words(&text);
        }
        let lines = if has_layout { None } else { lines(&output, facts) };
        Self { lines, modulus, words }
    }
}

/// The sentences of one part, without the `$` signs around TeX.
fn quotes(version: Version, part: Part) -> Vec<String> {
    let found = version.blocks(part).flat_map(|block| sentence::split(block.text()));
    found
        .map(|sentence| Vec::from_iter(sentence.replace('$', "").split_whitespace()).join(" "))
        .collect()
}

fn has_verb(text: &str) -> bool {
    pattern!(r"(?i)\b(?:print|output)\b").is_match(text)
}

/// `Q` for "Print Q lines. The i-th line ...", and `1` for "Print the answer."
fn lines(output: &[String], facts: &Facts) -> Option<String> {
    let counted = pattern!(r"^(?:Print|Output) (\w+) lines(?: in total)?\.$");
    if let Some(found) = counted.captures(&output[0]) {
        let has_more = pattern!(r"(?i)\b(?:lines|then|instead|additionally|followed)\b");
        let is_all = !has_more.is_match(&output[1..].join(" "));
        let name = facts.names().into_iter().find(|name| *name == found[1])?;
        return is_all.then_some(name);
    }
    // "Print one integer" may well be said of each test or query.
    let layout = Layout::new(facts).ok()?;
    if (1..layout.scopes.len()).any(|scope| layout.is_procedural(scope)) {
        return None;
    }
    let text = output.join(" ");
    let text = pattern!(r"(?i)\b(?:a|one|single) line\b").replace_all(&text, "");
    let hints_at_several = pattern!(
        r"(?i)line|\b(?:each|every|all|answers|responses?|query|queries|tests?|cases|separated|",
        r"format|order|respectively|followed|following|follows|then|additionally|also|any|rows?|",
        r"grid|board|sequence|list|integers|numbers|values|strings|elements|terms)\b"
    );
    if hints_at_several.is_match(&text) { None } else { Some("1".into()) }
}

/// The modulus, if all that is printed is a remainder or one of [`special_answers`].
fn modulus(story: &[String], output: &[String]) -> Option<u64> {
    let asks = pattern!(r"(?i)\b(?:find|print|output|compute|calculate|contain|how many)\b");
    let all: Vec<_> = story.iter().chain(output).collect();
    let first = all.iter().position(|it| asks.is_match(it) && modulus_in(it).is_some())?;
    let modulus = modulus_in(all[first])?;

    // Such as "print the XOR of these remainders", or "the length, and the count modulo ...".
    let goes_further = pattern!(
        r"(?i)xor|oplus|exclusive|\bnot (?:need|take|ask|modulo)|without (?:tak|mod)|",
        r"sum of (?:the|these|those|all) (?:remainders|residues|answers|results)"
    );
    let has_other_numbers = pattern!(
        r"(?i)\b(?:two|three|four|pairs? of) (?:\S+ )?(?:integers|numbers|values|lines)\b|",
        r"\b(?:first|second|next) line\b|\brespectively\b|\bfollowed\b|\band (?:the|its|their)\b"
    );
    let prints_another_thing = |sentence: &&String| {
        let is_about_the_answer = pattern!(r"(?i)\b(?:answers?|responses?|lines)\b|-1|`");
        has_verb(sentence)
            && modulus_in(sentence).is_none()
            && !is_about_the_answer.is_match(sentence)
    };
    let is_certain = !all[first..].iter().any(|sentence| goes_further.is_match(sentence))
        && !output.iter().chain([all[first]]).any(|sentence| has_other_numbers.is_match(sentence))
        && !all.iter().any(prints_another_thing)
        && all.iter().filter_map(|sentence| modulus_in(sentence)).all(|other| other == modulus);
    is_certain.then_some(modulus)
}

/// The number in "modulo 998244353" or "modulo 10^9+7".
fn modulus_in(sentence: &str) -> Option<u64> {
    let tight =
        sentence.replace("{,}", "").replace("\\,", "").replace([' ', '{', '}', '(', ')'], "");
    let found = pattern!(r"modulo(?:10\^9\+(\d)|(\d{4,18}))(?:[^\d^+*\\]|$)").captures(&tight)?;
    match found.get(1) {
        Some(digit) => Some(1_000_000_000 + digit.as_str().parse::<u64>().ok()?),
        None => found[2].parse().ok(),
    }
}

/// What is printed where there is no remainder: `-1`, or a word such as `Infinity`.
fn special_answers(text: &str) -> Vec<String> {
    let mut words = quoted_words(text);
    let negative = pattern!(r"(?:^|[ `])(-\d+)\b");
    words.extend(negative.captures_iter(text).map(|found| found[1].to_owned()));
    words.dedup();
    words
}

/// The words of "print `Yes`; otherwise, print `No`", if nothing else is ever printed.
fn only_words(text: &str) -> Vec<String> {
    let text = pattern!(r"^(?:Print|Output) \w+ lines").replace(text, "");
    let printed = pattern!(r"(?i)\b(?:print|output|contain)s?\b ?(.?)");
    let prints_only_quotes = printed.captures_iter(&text).all(|found| &found[1] == "`");
    let has_more = pattern!(r"(?i)-1|\b(?:followed|additionally|also|along|together)\b");
    let words = quoted_words(&text);
    let are_all_quotes_words = pattern!(r"`[^`]*`")
        .find_iter(&text)
        .all(|quote| words.iter().any(|word| word == quote.as_str().trim_matches('`')));
    if prints_only_quotes && are_all_quotes_words && !has_more.is_match(&text) && words.len() > 1 {
        words
    } else {
        Vec::new()
    }
}

fn quoted_words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for quote in pattern!(r"`([^`]*)`").captures_iter(text) {
        let word = quote[1].to_owned();
        if !word.is_empty() && word.chars().all(char::is_alphabetic) && !words.contains(&word) {
            words.push(word);
        }
    }
    words
}
