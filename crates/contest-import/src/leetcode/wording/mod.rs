//! Tells from a statement's words how free its answer is.
//!
//! Each sentence is judged alone, in lower case and without markup. "Return the piles in any order"
//! frees the answer, and "The parcels arrive in any order" does not.

mod patterns;
#[cfg(test)]
mod tests;

use super::sections::{Label, sections};
use contest_statement::leetcode::signature::{Kind, same_name};
use contest_statement::sentence::{self, Regex};
use contest_workspace::suite::Order;
use patterns::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freedom {
    /// The lists of the answer that may be rearranged.
    Order(Order),
    SeveralAnswers,
    Random,
}

/// What the code gives and takes.
pub struct Subject<'a> {
    /// The answer of a function, or the results of a design class's methods.
    pub results: Vec<&'a Kind>,
    pub is_design: bool,
    pub input_names: Vec<&'a str>,
}

struct Sentence {
    text: String,
    /// It is of one example, and not of the problem.
    is_explanation: bool,
}

pub fn freedom(page: &str, subject: &Subject) -> Freedom {
    let sentences = sentences(page);
    let any = |test: &dyn Fn(&str) -> bool| sentences.iter().any(|sentence| test(&sentence.text));
    let can_vary = subject.results.iter().any(|kind| !matches!(kind, Kind::Bool | Kind::Unit));
    if !can_vary {
        return Freedom::Order(Order::Fixed);
    }
    if any(&|text| is_random(text, subject)) {
        return Freedom::Random;
    }
    if any(&allows_any_answer) || leaves_a_tie(&sentences) {
        return Freedom::SeveralAnswers;
    }

    let freeing: Vec<_> = (0..sentences.len())
        .filter(|&index| frees_the_answers_order(&sentences[..=index], subject))
        .map(|index| sentences[index].text.as_str())
        .collect();
    let depth = subject.results.iter().map(|kind| kind.depth()).max().unwrap_or(0);
    if !freeing.is_empty() && depth > 0 {
        let stated = || sentences.iter().filter(|it| !it.is_explanation).map(|it| &it.text);
        // No rule frees the ties of a sorted answer and nothing else.
        let asks_for_sorted = |text: &String| ANSWER.is_match(text) && SORTED.is_match(text);
        if freeing.iter().all(|text| TIES.is_match(text)) && stated().any(asks_for_sorted) {
            return Freedom::SeveralAnswers;
        }
        let is_of_sets = stated().any(|text| SETS.is_match(text))
            && !stated().any(|text| SEQUENCES.is_match(text));
        let frees_inner = is_of_sets || freeing.iter().any(|text| names_inner_lists(text));
        // A design class's answer is the list of its results, so theirs are the inner lists.
        let is_deep = subject.is_design || depth > 1 && frees_inner;
        return Freedom::Order(if is_deep { Order::Deep } else { Order::Outer });
    }
    // No rule rearranges the letters of a string.
    let frees_letters =
        subject.results == [&Kind::Text] && freeing.iter().any(|text| !BEST.is_match(text));
    if frees_letters || any(&|text| shows_another_output(text, subject)) {
        return Freedom::SeveralAnswers;
    }
    Freedom::Order(Order::Fixed)
}

fn sentences(page: &str) -> Vec<Sentence> {
    let mut found = Vec::new();
    for section in sections(page).iter().filter(|section| section.label != Label::Input) {
        let is_explanation = !matches!(section.label, Label::None | Label::Notes);
        let text = MARKUP.replace_all(section.text, "").replace(['`', '$'], "");
        let text = WRAP.replace_all(&text, " $1");
        for written in text.lines().flat_map(sentence::split).flat_map(|it| it.split("; ")) {
            found.push(Sentence { text: sentence::plain(written), is_explanation });
        }
    }
    found
}

/// Whether the last of `sentences` says that the answer may be in any order.
fn frees_the_answers_order(sentences: &[Sentence], subject: &Subject) -> bool {
    let Some((Sentence { text, is_explanation }, earlier)) = sentences.split_last() else {
        return false;
    };
    FREE_ORDER.find_iter(text).any(|phrase| {
        let (before, after) = (&text[..phrase.start()], &text[phrase.end()..]);
        // The phrase is about whichever was spoken of last.
        let last = |words: &Regex| words.find_iter(&text[..phrase.end()]).last().map(|it| it.end());
        let (answer, input) = (last(&ANSWER), last(&INPUT));
        // In "Return all moves in any order", the steps are the answer.
        let lists_steps = answer.is_some() && !BEST.is_match(text) && !BY_STEPS.is_match(before);
        let is_of_steps =
            STEPS_BEFORE.is_match(before) && !lists_steps || STEPS_AFTER.is_match(after);
        if FORBIDDEN.is_match(before) {
            false
        } else if ANSWER_AFTER.is_match(after) {
            true
        } else if is_of_steps {
            false
        } else if answer.is_some() || input.is_some() {
            answer > input
        } else {
            !is_explanation && continues_the_request(text, earlier, subject)
        }
    })
}

/// "The order does not matter" is about the answer just after that was asked for, in no given order.
/// So is "the order of the indices" wherever it stands, if the request speaks of indices.
fn continues_the_request(text: &str, earlier: &[Sentence], subject: &Subject) -> bool {
    let requests = || {
        earlier
            .iter()
            .rev()
            .enumerate()
            .filter(|(_, it)| !it.is_explanation && ANSWER.is_match(&it.text))
    };
    let is_unsorted = |request: &Sentence| !SORTED.is_match(&request.text) || TIES.is_match(text);
    if names_an_input(text, subject) && !INNER_LISTS.is_match(text) {
        return false;
    }
    let ordered = ORDERED_THING.captures(text).map(|found| found[1].to_owned());
    let is_continued = |(distance, request): &(usize, &Sentence)| {
        *distance < 2
            || ordered
                .as_ref()
                .is_some_and(|thing| request.text.split(' ').any(|word| word.starts_with(thing)))
    };
    requests().find(is_continued).is_some_and(|(_, request)| is_unsorted(request))
}

fn names_an_input(text: &str, subject: &Subject) -> bool {
    let mut words = text.split(|c: char| !c.is_ascii_alphanumeric());
    words.any(|word| {
        word == "input"
            || word.len() > 1 && subject.input_names.iter().any(|it| same_name(word, it))
    })
}

fn names_inner_lists(text: &str) -> bool {
    let phrase_end = FREE_ORDER.find_iter(text).last().map_or(0, |phrase| phrase.end());
    let exception = EXCEPTION.find(&text[phrase_end..]).map(|it| phrase_end + it.start());
    let freeing = &text[..exception.unwrap_or(text.len())];
    INNER_LISTS.is_match(freeing) && !SEQUENCES.is_match(freeing)
}

fn allows_any_answer(text: &str) -> bool {
    let without_orders = FREE_ORDER.replace_all(text, "_");
    ANY_ANSWER.is_match(&without_orders) && !NO_CHOICE.is_match(text)
}

/// Whether answers are said not to be unique, with no word there or just after on which to give.
fn leaves_a_tie(sentences: &[Sentence]) -> bool {
    let picks = |it: &Sentence| {
        BEST.is_match(&it.text) || TIE_BREAK.is_match(&it.text) || FREE_ORDER.is_match(&it.text)
    };
    let start = sentences.iter().position(|sentence| NOT_UNIQUE.is_match(&sentence.text));
    start.is_some_and(|start| !sentences[start..].iter().take(2).any(picks))
}

/// "[2,3] would also be accepted" counts only if the value that it shows could be an answer, and not
/// a way to reach one.
fn shows_another_output(text: &str, subject: &Subject) -> bool {
    let (has_list, has_string) = (text.contains('['), text.contains(['"', '\'', '“']));
    let could_be = |kind: &&Kind| match kind {
        Kind::Integer => !has_list && !has_string && text.contains(|c: char| c.is_ascii_digit()),
        Kind::Text | Kind::Char => has_string && !has_list,
        Kind::Tree => true,
        kind => kind.depth() > 0 && has_list,
    };
    OTHER_OUTPUT.is_match(text) && !OBJECTION.is_match(text) && subject.results.iter().any(could_be)
}

fn is_random(text: &str, subject: &Subject) -> bool {
    let is_asked = if subject.is_design { &DRAWS } else { &ASKS_FOR_CHANCE };
    RANDOM.is_match(text) && is_asked.is_match(text) && !NOT_A_DRAW.is_match(text)
}
