//! Finds the values that a sentence introduces: "two integers `n` and `m`", "a binary string `s`".

use super::typography::LIMITS_MARK;
use crate::notation::lex::Token;
use crate::notation::{self, Expr, Parser};
use crate::sentence::{self, pattern};
use regex_lite::Captures;

const NOUN: &str = r"(?:integer )?(?:integers?|numbers?|values?|elements|coordinates|strings?|words?|characters?|letters?|symbols?|digits?|arrays?|permutation|sequence)\b";
/// A count or an article, any adjectives, and a noun.
const PHRASE_START: &str =
    r"(?:exactly )?(?:(<m>)|\b(?:an?|the|single)) ((?:(?:pairs of|triples of|[a-z-]+),? ){0,4}?)";

/// Values that are introduced together.
#[derive(Clone, Default)]
pub(super) struct Item {
    /// As they are written. Of a run such as `a_1, \dots, a_n`, only the first.
    pub names: Vec<Expr>,
    /// The last of a run.
    pub last: Option<Expr>,
    /// The `n` of "`n` integers".
    pub count: Option<Expr>,
    pub adjectives: String,
    /// Empty if the names come with none.
    pub noun: String,
    /// What follows the names and is about them, such as "of length `n`".
    pub tail: String,
}

#[derive(Default)]
pub(super) struct Items {
    pub items: Vec<Item>,
    /// The words before the first item, which tell on which lines the items stand.
    pub head: String,
    /// The words that only say what the values stand for.
    pub explanation: String,
}

/// Where the words start that say what something stands for.
pub(super) fn explanation_start(text: &str) -> usize {
    let start = pattern!(
        r"<v>|( — |,? (?:(?:which|that) )?(?:denot|describ|represent|indicat|specify|correspond|mean|tell)(?:e|es|s|ing)?\b",
        r"|, (?:the|which|that|i\. ?e)\b|,? where\b)"
    );
    let found = start.captures_iter(text).find_map(|found| found.get(1));
    found.map_or(text.len(), |found| found.start())
}

/// `known` are the variables so far, and `limited` those that the sentence gives limits.
pub(super) fn items(text: &str, known: &[String], limited: &[Expr]) -> Items {
    let text = &*with_descriptions_joined(text);
    let mut found = Items::default();
    // Where the words start that no item has claimed yet.
    let mut free = 0;
    for list in pattern!("<ms>").find_iter(text) {
        let (before, after) = (&text[free..list.start()], &text[list.end()..]);
        let Some(mut item) = names_in(list.as_str(), known) else { continue };
        let earlier = found.items.iter().flat_map(|earlier| &earlier.names);
        if earlier.map(variable_name).any(|name| {
            name == variable_name(&item.names[0])
                || item.last.is_some() && Some(&*name) == item.names[0].as_name()
        }) {
            continue;
        }
        let is_count =
            pattern!(r"^ (?:[a-z-]+,? ){0,3}?(?:", NOUN, "|pairs|lines)").is_match(after);
        let is_measure =
            pattern!(r"\b(?:(?:length|size)(?: of| is)?|from|to|between) $").is_match(before);
        let phrase_start = item.read_phrase(before, known);
        let is_new = item.names.iter().all(|name| !known.contains(&variable_name(name)));
        let is_limited =
            item.names.iter().any(|name| limited.iter().any(|it| it.as_name() == name.as_name()));
        let is_first = found.items.is_empty();
        let is_in_explanation = explanation_start(before) < before.len();
        let has_limits_behind = after.trim_start().starts_with(LIMITS_MARK);
        let is_introduced = if is_first {
            phrase_start.is_some() || is_new && (is_limited || !is_in_explanation)
        } else if is_in_explanation {
            is_new && is_limited && has_limits_behind
        } else {
            is_new || phrase_start.is_some() && item.count.is_some()
        };
        let counts_something = is_count && phrase_start.is_none() && !(is_new && is_limited);
        if !is_introduced
            || counts_something
            || is_measure && !(is_first && is_new && has_limits_behind)
        {
            continue;
        }
        let between = &before[..phrase_start.unwrap_or(before.len())];
        if let Some(previous) = found.items.last()
            && pattern!(r"^[‖, ]*(?:and )?$").is_match(before)
        {
            // "Two integers `n` (...) and `k` (...)" share their noun.
            (item.adjectives, item.noun) = (previous.adjectives.clone(), previous.noun.clone());
        }
        found.close_item(between);
        found.items.push(item);
        free = list.end();
    }
    if found.items.is_empty() {
        return unnamed(text, known, limited);
    }
    found.close_item(&text[free..]);
    found
}

/// Rewords what describes a text from a distance, so that it follows the text's name directly.
fn with_descriptions_joined(text: &str) -> String {
    let apposition = pattern!(r"(<m>) — (an? (?:[a-z-]+ )?string)");
    let letters = pattern!(
        r",? (?:where |and )?(?:each|every|all)(?: of (?:which|them)| (?:of its )?(?:characters?|symbols?|letters?))(?: of <m>)? (?:is|are|being)",
        r"|,? (?:which|that) (?:only )?(?:consists|contains)(?: of)?"
    );
    let text = apposition.replace(text, "$2 $1");
    let Some(noun) = pattern!("string|word|character|letter|symbol").find(&text) else {
        return text.into_owned();
    };
    let (before, after) = text.split_at(noun.end());
    format!("{before}{}", letters.replace(after, " consisting of"))
}

impl Items {
    /// Whether the lines are as in "the next two lines contain the strings `a` and `b`".
    pub fn has_one_text_for_each(&self, lines: Option<&Expr>) -> bool {
        let ([item], Some(lines)) = (&self.items[..], lines) else { return false };
        let are_single = item.names.iter().all(|name| name.parts().is_empty());
        item.noun == "strings" && are_single && lines.constant() == Some(item.names.len() as i128)
    }

    /// Shares out the words up to the next item, or to the end.
    fn close_item(&mut self, words: &str) {
        let Some(item) = self.items.last_mut() else {
            self.head = words.into();
            return;
        };
        let words = words.replace(&format!(" {LIMITS_MARK}"), "");
        let (tail, explanation) = words.split_at(explanation_start(&words));
        item.tail += tail;
        self.explanation += explanation;
    }
}

impl Item {
    /// Reads "`n` distinct integers" at the end of `before`, and returns where that starts.
    fn read_phrase(&mut self, before: &str, known: &[String]) -> Option<usize> {
        let phrase = pattern!(
            "^.*(",
            PHRASE_START,
            "(",
            NOUN,
            "))",
            r"((?: of (?:length|size) <m>| of <m> [a-z]+)?)",
            r"(?: each| spaced| (?:is|are) (?:given|written)| follows?|[ ,:—‖])*$"
        );
        let masked = &*with_verbs_masked(before);
        let mut start = None;
        if let Some(found) = phrase.captures(masked) {
            self.count = found.get(2).and_then(|count| term(count.as_str(), known));
            (self.adjectives, self.noun, self.tail) =
                (found[3].into(), found[4].into(), found[5].into());
            start = Some(found.get(1)?.start());
        } else if let Some(bare) =
            pattern!("(?:_ ((?:[a-z-]+ ){1,3}?))?(", NOUN, ") $").captures(masked)
        {
            let adjectives = bare
                .get(1)
                .filter(|words| !pattern!(r"\b(?:are|is|given|of)\b").is_match(words.as_str()));
            self.adjectives = adjectives.map_or("", |words| words.as_str()).into();
            self.noun = bare[2].into();
            start = Some(adjectives.or(bare.get(2))?.start());
        }
        // In "`n` integers describing the array `a`", the count comes earlier.
        let end = start.unwrap_or(before.len());
        let counted = pattern!("(<m>) ((?:[a-z-]+ ){0,3})(integers|numbers|characters)");
        let (None, Some(earlier)) = (&self.count, counted.captures(&masked[..end])) else {
            return start;
        };
        self.count = term(&earlier[1], known);
        self.adjectives += &earlier[2];
        if self.noun != "permutation" {
            self.noun = earlier[3].into();
        }
        let between = &before[earlier.get(0)?.end()..end];
        self.tail += &between[..explanation_start(between)];
        Some(earlier.get(0)?.start())
    }
}

/// Blanks out the words that no phrase reaches across, so that in "the line contains integers" they
/// do not pass for adjectives. Every other word keeps its place.
fn with_verbs_masked(text: &str) -> String {
    let verbs = pattern!(
        r"\b(?:lines?|contain(?:s|ing)?|consist(?:s|ing)?|has|have|holds?|case|with|by|there)\b"
    );
    verbs.replace_all(text, |verb: &Captures| "_".repeat(verb[0].len())).into_owned()
}

/// "`m` characters" has no name. It takes one from its limits, or else `s` or `a`.
fn unnamed(text: &str, known: &[String], limited: &[Expr]) -> Items {
    let main = &*with_verbs_masked(&text[..explanation_start(text)]);
    let Some(phrase) = pattern!(PHRASE_START, "(", NOUN, ")").captures_iter(main).find(|phrase| {
        phrase.get(1).is_some()
            || pattern!("^(?:an?|single) .*(?:string|word)$").is_match(&phrase[0])
    }) else {
        return Items { head: text.into(), ..Items::default() };
    };
    let count = phrase.get(1).and_then(|count| term(count.as_str(), known));
    let mut item =
        Item { count, adjectives: phrase[2].into(), noun: phrase[3].into(), ..Item::default() };
    let listed = item.count.as_ref().and_then(Expr::constant);
    item.names = if pattern!("string|word|character|letter|symbol|digit").is_match(&item.noun) {
        vec![Expr::name("s")]
    } else if listed == Some(limited.len() as i128) {
        limited.to_vec()
    } else {
        vec![limited.first().cloned().unwrap_or(Expr::name("a"))]
    };
    let whole = phrase.get(0).map_or(0..0, |whole| whole.range());
    let mut found =
        Items { items: vec![item], head: text[..whole.start].into(), ..Items::default() };
    found.close_item(&text[whole.end..]);
    found
}

pub(super) fn term(span: &str, known: &[String]) -> Option<Expr> {
    let mut terms = notation::terms(&sentence::notation(span), known)?;
    if terms.len() == 1 { Some(terms.pop()?.with_labels(known)) } else { None }
}

/// The name with the subscripts that are only labels: `x_1` for `x_1`, but `a` for `a_i`.
fn variable_name(written: &Expr) -> String {
    let name = written.as_name().unwrap_or_default().to_owned();
    let is_label = |part: &&Expr| !matches!(part.as_name(), Some("i" | "j"));
    let labels = written.parts().iter().filter(is_label).cloned().collect();
    Expr::Name(name, labels).labelled_name().unwrap_or_default()
}

/// `None` unless the pieces of TeX hold nothing but names, commas and ellipses.
fn names_in(list: &str, known: &[String]) -> Option<Item> {
    let mut parser = Parser::new(&sentence::spans(list).join(", "), known)?;
    let mut names = Vec::new();
    let mut has_dots = false;
    while let Some(token) = parser.take() {
        match token {
            Token::Word(name) => names.push(Expr::Name(name, parser.subscripts()?)),
            Token::Symbol("...") => has_dots = true,
            Token::Symbol("," | "(" | ")" | "[" | "]" | "{" | "}") => {}
            _ => return None,
        }
    }
    let (first, last) = (names.first()?.clone(), names.last()?.clone());
    let is_one_array = names.iter().all(|name| name.as_name() == first.as_name());
    let is_numbered = first.parts().last().is_some_and(|last| last.constant().is_some());
    if is_one_array && names.len() > 1 && (has_dots || names.len() > 2 && is_numbered) {
        return Some(Item { names: vec![first], last: Some(last), ..Item::default() });
    }
    if has_dots {
        return None;
    }
    Some(Item { names, ..Item::default() })
}

/// The names that conditions are about, other than those `known` and indices.
pub(super) fn limited_names(conditions: &[String], known: &[String]) -> Vec<Expr> {
    let mut found: Vec<Expr> = Vec::new();
    let mut indices = Vec::new();
    for span in conditions.iter().flat_map(|condition| sentence::spans(condition)) {
        let Some(mut parser) = Parser::new(&span, known) else { continue };
        while let Some(token) = parser.take() {
            let Token::Word(name) = token else { continue };
            let subscripts = parser.subscripts().unwrap_or_default();
            indices.extend(subscripts.iter().flat_map(Expr::names).map(Expr::name));
            let written = Expr::Name(name.clone(), subscripts);
            let is_known =
                known.contains(&variable_name(&written)) || ["min", "max"].contains(&&*name);
            if !is_known && found.iter().all(|other| other.as_name() != Some(&name)) {
                found.push(written);
            }
        }
    }
    found.retain(|name| !indices.contains(name));
    found
}
