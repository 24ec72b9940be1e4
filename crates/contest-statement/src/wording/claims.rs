//! Turns the claims of an input that is described in sentences into rules.
//!
//! An explanation such as "— the heights of the trees" is about the story, and no pattern could
//! account for all of its words. So it is passed over, unless a word in it could restrict the input.

use super::RuleFinder;
use super::story::is_directed;
use crate::facts::Kind;
use crate::notation::{Expr, Op};
use crate::prose::Claim;
use crate::sentence::{Phrases, pattern};
use crate::task::Version;

/// With more letters than this, each is likely to have a role that limits where it may stand.
const MOST_EXPLAINED_LETTERS: usize = 3;

impl RuleFinder<'_> {
    pub fn read_claims(&mut self, claims: &[Claim], version: Version) {
        self.is_directed = is_directed(version);
        let (explanations, required): (Vec<_>, Vec<_>) =
            claims.iter().partition(|it| it.is_explanation);
        // Which values are a graph's edges shows only once their ranges are known.
        let mut failed = Vec::new();
        for claim in required {
            if !self.understand_claim(&claim.sentence.text, claim) {
                failed.push(claim);
            }
        }
        for claim in failed {
            if !self.understand_claim(&claim.sentence.text, claim) {
                self.keep_what_holds(&claim.sentence.text, &claim.case);
                self.mark_unmet(&claim.sentence.quote);
            }
        }
        for claim in &explanations {
            if !self.read_explanation(claim) {
                self.mark_unmet(&claim.sentence.quote);
            }
        }
        for variable in self.layout.variables.iter().filter(|it| it.kind == Kind::Text) {
            let text = Expr::name(&variable.name);
            self.take_explained_length(&text, &explanations);
            self.take_explained_letters(&text, &explanations);
        }
    }

    fn understand_claim(&mut self, text: &str, claim: &Claim) -> bool {
        // `0 <= i < n` only tells how the items are numbered.
        let has_no_items = |it: &Expr| {
            it.walk().iter().all(|part| part.as_name().is_none() || part.parts().is_empty())
        };
        if self.formula(text).is_some_and(|it| {
            self.is_about_indices(&it)
                && has_no_items(&it)
                && it.names().any(|name| ["i", "j"].contains(&name))
        }) {
            return true;
        }
        let (case, text) = self.split_case(text);
        self.understand(&text, &case.or(claim.case.clone()))
    }

    /// False if the explanation may restrict the input in a way that is not understood.
    fn read_explanation(&mut self, claim: &Claim) -> bool {
        let text = &claim.sentence.text;
        if self.understand_claim(text, claim) {
            return true;
        }
        let mut phrases = Phrases::new(text);
        let clause = pattern!(r"\b(?:which ((?:is|are) [^—]*)|(?:where|such that) ([^—]*))");
        if let (Some(found), Some(subject)) = (clause.captures(text), claim.subjects.last()) {
            let clause_text = match found.get(1) {
                Some(description) => format!("⟨{subject}⟩ {}", description.as_str()),
                None => found[2].into(),
            };
            if self.understand_claim(&crate::sentence::tidy(&clause_text), claim) {
                phrases.take(clause);
            }
        }
        phrases.remove(pattern!(
            r"\b(?:numbered|indexed|numbers them|enumerated)\b[^,—]*|\bnot (?:necessarily|guaranteed)\b[^,]*",
            r"|\b(?:number|count|amount) of (?:distinct|different|unique|even|odd)\b"
        ));
        let restricts = pattern!(
            r"\b(?:even|odd|primes?|power of|divisible|multiples? of|palindrom\w*|coprime|guaranteed|never|cannot|must (?:be|not)|can only|may only|may not",
            r"|(?:regular|balanced|correct|valid) (?:bracket|parenthes\w+)|exactly|at least|at most|no more than|not exceed\w*)\b",
            r"|\b(?:from|between) ⟨-?\d|⟨[^⟩]*(?:[<>≤≥]|\\[lg](?:eq?|t)\b)|\bthen\b.*⟨[^⟩]*(?:=|\\ne)"
        );
        let letters = explained_letters(phrases.rest());
        let has_role = pattern!(
            r"\b(?:start\w*|initial\w*|exit|finish\w*|destination|entrance|position of)\b"
        );
        let gives_roles = letters.chars().count() > MOST_EXPLAINED_LETTERS
            || !letters.is_empty() && has_role.is_match(phrases.rest());
        let has_hints = self.take_hints(phrases.rest(), claim);
        has_hints && !restricts.is_match(phrases.rest()) && !gives_roles
    }

    /// Takes what an explanation says of whole arrays. False if the samples do not bear that out.
    fn take_hints(&mut self, text: &str, claim: &Claim) -> bool {
        let is_distinct = pattern!(r"\b(?:distinct|different|unique)\b").is_match(text);
        if is_distinct {
            for pair in claim.subjects.windows(2) {
                self.accept(&[Op::Unequal.of(pair)], &claim.case);
            }
        }
        let is_array = |subject: &&Expr| self.variable(subject).is_some_and(|it| it.subscripts > 0);
        let arrays: Vec<_> = claim.subjects.iter().filter(is_array).cloned().collect();
        let Some(first) = arrays.first() else { return true };
        // If the samples have repeats, these words were about something else.
        if text.contains("permutation") && arrays.len() == 1 {
            self.understand(&format!("⟨{first}⟩ is a permutation"), &None);
        }
        if is_distinct {
            let has_no_repeats =
                self.accept(&[Op::Distinct.of([self.all_items(&tuple(&arrays))])], &None);
            if !has_no_repeats
                && pattern!(r"\bare (?:[a-z]+ )?(?:distinct|different|unique)").is_match(text)
            {
                return false;
            }
        }
        let order = pattern!(
            r"\b(?:(?:non-?|strictly )?(?:[id][ne]creasing|ascending|descending)|sorted|chronological)\b"
        );
        if let Some(order) = order.find_iter(text).last() {
            return arrays.len() == 1
                && self.understand(&format!("⟨{first}⟩ is {}", order.as_str()), &None);
        }
        if arrays.len() == 1
            && pattern!(r"\b(?:parents?|ancestors?|boss|supervisor)\b").is_match(text)
        {
            return self.take_as_parents(first);
        }
        !pattern!(r"\b(?:convex|polygon|(?:counter-?)?clockwise|disjoint|not (?:intersect|overlap|coincide))\b").is_match(text)
    }

    /// "`n` — the length of the string" gives a length to a text that has none.
    fn take_explained_length(&mut self, text: &Expr, explanations: &[&Claim]) {
        let length = Op::Size.of([text.clone()]);
        let is_its_length = |part: &Expr| matches!(part, Expr::Apply(Op::Size, inner) if inner[0].as_name() == text.as_name());
        let has_length = self.facts.rules.iter().any(|rule| {
            rule.condition
                .sides(&[Op::Equal])
                .is_some_and(|sides| sides.into_iter().any(is_its_length))
        });
        if has_length {
            return;
        }
        let measures = pattern!(
            r"\b(?:lengths?|sizes?|number of (?:characters|letters|symbols|digits|columns))\b"
        );
        let measuring = explanations.iter().filter(|claim| measures.is_match(&claim.sentence.text));
        let numbers = measuring.flat_map(|claim| &claim.subjects);
        let readings: Vec<_> =
            numbers.map(|it| vec![Op::Equal.of([length.clone(), it.clone()])]).collect();
        self.accept_first(&readings, &None);
    }

    /// "`.` is a free cell and `#` is a wall" gives letters to a text that has none.
    fn take_explained_letters(&mut self, text: &Expr, explanations: &[&Claim]) {
        let has_letters = self.facts.rules.iter().any(|rule| {
            rule.condition
                .sides(&[Op::Letters, Op::In])
                .is_some_and(|[its, _]| its.as_name() == text.as_name())
        });
        let about_it = explanations.iter().filter(|claim| claim.subjects.contains(text));
        let words: Vec<_> = about_it.map(|claim| &*claim.sentence.text).collect();
        let letters = explained_letters(&words.join(" "));
        if !has_letters && (2..=MOST_EXPLAINED_LETTERS).contains(&letters.chars().count()) {
            self.accept(&[Op::Letters.of([text.clone(), Expr::Text(letters)])], &None);
        }
    }
}

fn tuple(items: &[Expr]) -> Expr {
    match items {
        [only] => only.clone(),
        _ => Op::Tuple.of(items),
    }
}

/// The single letters that a text has as code, each once.
fn explained_letters(text: &str) -> String {
    let mut letters = String::new();
    for found in pattern!(r"⟦(\S)⟧").captures_iter(text) {
        if !letters.contains(&found[1]) {
            letters += &found[1];
        }
    }
    letters
}
