//! Turns an item into values of the format, and into claims about them.

use super::Description;
use super::items::{Item, term};
use crate::format::{Counter, Node};
use crate::notation::Expr;
use crate::sentence::{Phrases, pattern};

const DISTINCT: &str = "(?:pairwise )?(?:distinct|different)";

impl Description {
    /// The cells that an item adds to its line, which lies within `depth` repetitions of arrays.
    pub(super) fn cells(&mut self, item: &Item, depth: usize) -> Option<Vec<Node>> {
        let is_spaced = item.adjectives.contains("spaced") || item.tail.contains("spaced");
        let is_letters = pattern!("character|letter|symbol|digit").is_match(&item.noun);
        let is_string = pattern!("string|word").is_match(&item.noun);
        let is_word_of_letters = is_letters && !is_spaced;
        let is_text = is_string || is_letters && !(is_spaced && item.noun.contains("digit"));
        let mut tail = Phrases::new(&item.tail);
        tail.remove(pattern!(
            r"\b(?:spaced|follows?|(?:is|are) (?:given|written)|respectively|in total|per line|(?:in|on) (?:an? |the )?(?:single|separate|same) line)\b",
            r"|^ ?each\b[ ,]*$|\band (?:then )?$|⟨[^⟩]*dots[^⟩]*⟩"
        ));
        let mut stated_length = self.take_length(&mut tail, item);
        if item.names.len() == 1 && self.last_text_length.is_some() && stated_length.is_none() {
            let is_same = tail.remove(pattern!("of the same length"));
            if is_same {
                stated_length.clone_from(&self.last_text_length);
            }
        }

        let mut run = self.run(item, depth);
        let is_whole_array = pattern!("array|permutation|sequence").is_match(&item.noun);
        if run.is_none() && is_whole_array {
            let length = stated_length.clone().or_else(|| self.likely_count())?;
            run = Some(counter(depth, Expr::Number(1), length));
        }
        let spells_one_text = is_word_of_letters || is_string && !item.noun.ends_with('s');
        let mut text_length = stated_length;
        let is_run = run.is_some();
        if spells_one_text && let Some(letters) = run.take() {
            text_length = Some(letters.length());
        } else if is_letters {
            text_length = Some(Expr::Number(1));
        }

        let indices = (0..depth + usize::from(run.is_some())).map(index);
        let indices: Vec<_> = indices.collect();
        let mut values = Vec::new();
        for written in &item.names {
            values.push(Expr::Name(self.declare(written, is_run, depth)?, indices.clone()));
        }
        self.subjects.extend(values.iter().cloned());
        if is_text {
            self.last_text_length.clone_from(&text_length);
            self.claim_texts(&values, item, tail.rest(), text_length);
        } else {
            self.claim_numbers(&values, item, tail.rest(), run.is_some());
        }
        let cells = values.into_iter().map(Node::Value).collect();
        let Some(run) = run else { return Some(cells) };
        self.counts.push(run.length());
        Some(vec![Node::Repeat(run, cells)])
    }

    /// The repetition within the line, if the item has more values than names.
    fn run(&self, item: &Item, depth: usize) -> Option<Counter> {
        let end =
            |name: &Expr| self.in_sight(&name.parts().last()?.with_labels(&self.names), depth);
        let count = item.count.as_ref().and_then(|count| self.in_sight(count, depth));
        if let Some(last) = &item.last
            && let (Some(first), Some(last)) = (end(&item.names[0]), end(last))
        {
            let written = counter(depth, first, last);
            // Where the two disagree, as in `a_{i1}, \dots, a_{im}`, the words are right.
            if count.as_ref().is_none_or(|count| count.simplified() == written.length()) {
                return Some(written);
            }
        }
        let count = count?;
        let is_one_for_each_name = match count.constant() {
            Some(count) => count == 1 || item.names.len() > 1 || !self.is_array_name(item),
            None => false,
        };
        if is_one_for_each_name {
            return None;
        }
        Some(counter(depth, Expr::Number(1), count))
    }

    /// Whether "three integers `a_i`" are an array, and not the first of `a (..), b (..), c (..)`.
    fn is_array_name(&self, item: &Item) -> bool {
        self.is_only_item || item.last.is_some()
    }

    /// Takes "of length `n`" out of the words after a name.
    fn take_length(&mut self, tail: &mut Phrases, item: &Item) -> Option<Expr> {
        let stated = pattern!(
            r"(?:of|with|and has|and of|having) (?:an? |the )?(?:length|size)(?: of| exactly)? (<m>)(?:[ ,]|$)",
            r"|\bof (?:exactly )?(<m>) (?:[a-z-]+ ){0,3}?(?:characters|letters|symbols|digits|integers|numbers|elements)"
        );
        let Some(found) = stated.captures(tail.rest()) else {
            let ends = pattern!(r"from ⟨1⟩ to (<m>)").captures(tail.rest())?;
            return if item.noun == "permutation" { term(&ends[1], &self.names) } else { None };
        };
        let span = found.get(1).or(found.get(2))?;
        let length = term(span.as_str(), &self.names)?;
        let taken = if found.get(1).is_some() { found.get(0)?.range() } else { span.range() };
        let mut rest = tail.rest().to_owned();
        rest.replace_range(taken, " ");
        *tail = Phrases::new(&rest);
        if let Some(name) = length.as_name()
            && !self.names.iter().any(|known| known == name)
        {
            // "A string `s` of length `n`", where no `n` is in the input.
            self.renames.add(name, None, &format!("|{}|", item.names[0]));
            return None;
        }
        Some(length)
    }

    fn claim_texts(&mut self, texts: &[Expr], item: &Item, tail: &str, length: Option<Expr>) {
        let adjectives = without_fillers(&item.adjectives);
        let description = if pattern!("string|word").is_match(&item.noun) {
            format!("{adjectives} string {tail}")
        } else {
            format!("string of {adjectives} {} {tail}", item.noun)
        };
        for text in texts {
            let text = shown(text);
            self.require(&format!("⟨{text}⟩ is a string"));
            if let Some(length) = &length {
                self.require(&format!("⟨|{text}| = {}⟩", shown(length)));
            }
            self.require(&format!("⟨{text}⟩ is a {description}"));
        }
    }

    fn claim_numbers(&mut self, values: &[Expr], item: &Item, tail: &str, is_run: bool) {
        let numbers: Vec<_> = values.iter().map(shown).collect();
        let mut words = Phrases::new(&without_fillers(&item.adjectives));
        if let [Expr::Name(name, indices)] = values
            && is_run
            && indices.len() > 1
        {
            // They differ within their own row.
            if words.remove(pattern!(DISTINCT)) {
                let row = [&indices[..indices.len() - 1], &[Expr::Every]].concat();
                self.require(&format!("⟨{}⟩ are distinct", shown(&Expr::Name(name.clone(), row))));
            }
        } else if numbers.len() > 1 {
            let are_distinct = words.remove(pattern!(DISTINCT));
            if are_distinct && is_run {
                self.require(&format!("⟨({})⟩ are distinct", numbers.join(", ")));
            } else if are_distinct {
                for (at, number) in numbers.iter().enumerate() {
                    for earlier in &numbers[..at] {
                        self.require(&format!("⟨{earlier} != {number}⟩"));
                    }
                }
            }
        }
        let explanation =
            pattern!(r"^,? and\b|, ").find(tail).map_or(tail.len(), |found| found.start());
        let goes_on = pattern!(r"^, (?:each|all|not?|in|from|between|sorted)\b")
            .is_match(&tail[explanation..]);
        let (tail, explanation) = tail.split_at(if goes_on { tail.len() } else { explanation });
        self.explain(explanation);
        // In "the maximum value `x`", the adjective only tells what it stands for.
        if item.count.is_none() && pattern!("value|coordinates|elements").is_match(&item.noun) {
            self.explain(words.rest());
            words = Phrases::new("");
        }
        let noun = if item.noun == "permutation" { "permutation" } else { "" };
        let description = format!("{} {noun} {tail}", words.rest());
        if description.contains(char::is_alphanumeric) {
            self.require(&format!("⟨{}⟩ are {description}", numbers.join(", ")));
        }
    }
}

fn without_fillers(adjectives: &str) -> String {
    let fillers = pattern!(
        r"\b(?:single|only|spaced|more|other|following|initial|given|(?:pairs|triples) of)\b"
    );
    fillers.replace_all(adjectives, "").into_owned()
}

/// Stands for the index of the repetition at that depth, until it is known which letters are free.
pub(super) fn index(depth: usize) -> Expr {
    Expr::name(&format!("#{depth}"))
}

pub(super) fn counter(depth: usize, first: Expr, last: Expr) -> Counter {
    Counter { index: index(depth).to_string(), first, last }
}

/// A value as a claim writes it.
pub(super) fn shown(value: &Expr) -> String {
    value.to_string().replace("#0", "i").replace("#1", "j").replace("#2", "k")
}
