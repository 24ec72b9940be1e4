//! Limits in words, and the sentences about counts that use them.

use super::queries::case_in;
use super::{Reading, RuleFinder};
use crate::facts::Kind;
use crate::notation::{self, Expr, Op};
use crate::sentence::{self, Phrases, pattern};

/// What a Japanese number may count.
const UNIT: &str = "(?:つ|個|文字|回|度|組|箇所|か所|マス)?";

/// One side of a range.
pub(super) struct Limit {
    op: Op,
    value: Expr,
    is_lower: bool,
}

impl Limit {
    pub fn exactly(value: Expr) -> Self {
        Self { op: Op::Equal, value, is_lower: false }
    }

    pub fn at_most(value: Expr) -> Self {
        Self { op: Op::AtMost, value, is_lower: false }
    }

    pub fn is_upper(&self) -> bool {
        self.op != Op::Equal && !self.is_lower
    }

    pub fn on(&self, term: &Expr) -> Expr {
        let (value, term) = (self.value.clone(), term.clone());
        self.op.of(if self.is_lower { [value, term] } else { [term, value] })
    }
}

impl RuleFinder<'_> {
    /// Takes out phrases such as "at most `N`" and "`1` 以上".
    pub(super) fn limits(&self, phrases: &mut Phrases) -> Option<Vec<Limit>> {
        let between = pattern!(r"(?:between|from) (<m>) (?:and|to|through) (<m>)");
        let mut limits = Vec::new();
        if let Some(ends) = phrases.take(between) {
            for (end, is_lower) in ends.iter().zip([true, false]) {
                limits.push(Limit { op: Op::AtMost, value: self.term(end)?, is_lower });
            }
        }
        let at_least = pattern!(
            r"(?:at least|not? (?:less|fewer|smaller) than|greater than or equal to) (<m>)",
            r"|(<m>) or (?:more|greater)|(?:少なくとも)?(<m>)",
            UNIT,
            "以上|少なくとも(<m>)",
            UNIT
        );
        let at_most = pattern!(
            r"(?:at most|up to|(?:do(?:es)? |will )?not exceed(?:ing|s)?|never exceeds|not? (?:greater|more|larger) than|less than or equal to) (<m>)",
            r"|(<m>) or (?:less|fewer)|(<m>)",
            UNIT,
            "(?:以下|以内|を[超越]え(?:ない|ません))|(?:高々|たかだか)(<m>)",
            UNIT
        );
        let phrasings = [
            (at_least, Op::AtMost, true),
            (at_most, Op::AtMost, false),
            (pattern!(r"(?:greater|more|larger) than (<m>)|(<m>)より大き[いく]"), Op::Less, true),
            (
                pattern!(r"(?:less|fewer|smaller) than (<m>)|(<m>)(?:未満|より小さ[いく])"),
                Op::Less,
                false,
            ),
            (
                pattern!(
                    r"(?:exactly|equal to|equals) (<m>)|ちょうど(<m>)",
                    UNIT,
                    "|(<m>)[にと]等しい"
                ),
                Op::Equal,
                false,
            ),
        ];
        for (phrasing, op, is_lower) in phrasings {
            while let Some(groups) = phrases.take(phrasing) {
                limits.push(Limit { op, value: self.term(&groups[0])?, is_lower });
            }
        }
        Some(limits)
    }

    /// Takes out a list such as "one of `U`, `D` or `L`".
    pub(super) fn options(&self, phrases: &mut Phrases) -> Option<Vec<Expr>> {
        let list = pattern!(
            r"(?:(?:one|either|any) of |either )?(<vs>)(?:の(?:うち)?(?:いずれか|どちらか|どれか))?"
        );
        let options = self.terms(&list.captures(phrases.rest())?[1])?;
        let has_variables = options.iter().any(|option| option.names().next().is_some());
        if has_variables {
            return None;
        }
        phrases.take(list);
        Some(options)
    }

    /// How often a kind of query, a letter or a value occurs.
    pub(super) fn about_count(&self, text: &str) -> Option<Reading> {
        let mut phrases = Phrases::new(text);
        let case = phrases.take(pattern!("(〔[^〕]*〕)"));
        let mut limits = self.limits(&mut phrases)?;
        if limits.is_empty() {
            phrases
                .take(pattern!(r"^there (?:is|exists)(?: an?\b| some\b)?|存在(?:する|します)$"))?;
            limits.push(Limit { op: Op::AtMost, value: Expr::Number(1), is_lower: true });
        }
        let counts = match case {
            Some(case) => vec![Op::Queries.of([Expr::Text(case_in(&case[0])?)])],
            None => self.compared(&mut phrases).or_else(|| self.counted(&mut phrases))?,
        };
        if !phrases.has_only(pattern!(
            r"\b(?:there|exists?|occurs?|occurrences?|appears?|contains?|has|have|times|number|pairs?|integers?",
            r"|such|with|for|satisf(?:y|ies|ying)|characters?|cells?|squares?|vertices|indices|among|grid|total|string|letters?)\b",
            "|存在(?:する|し)|含まれ(?:る|ている)?|含む|現れる?|登場する|ある|あり|となる|を満たす|整数|組|個数|頂点|マス|ような|ずつ|中|を|グリッド|合計で?|は"
        )) {
            return None;
        }
        let each = counts.iter().flat_map(|count| limits.iter().map(|limit| limit.on(count)));
        Some(each.collect())
    }

    /// From "`i` such that `A_i > 1`", the term that counts those.
    fn compared(&self, phrases: &mut Phrases) -> Option<Vec<Expr>> {
        let comparison = pattern!(r"(⟨[^⟩]*_[^⟩=]*(?:[<>≤≦≥≧≠]|\\[lgn][et])[^⟩=]*⟩)");
        let condition = self.formula(comparison.find(phrases.rest())?.as_str())?;
        condition.sides(&[Op::Less, Op::AtMost, Op::Unequal])?;
        let mut indices: Vec<_> =
            condition.walk().into_iter().filter(|it| self.is_index(it)).collect();
        indices.dedup();
        let [index] = indices[..] else { return None };
        phrases.take(comparison);
        *phrases = Phrases::new(&phrases.rest().replace(&format!("⟨{index}⟩"), ""));
        Some(vec![Op::Sum.of([self.all_items(&condition)])])
    }

    /// The text that a sentence must be about, if the input has only one.
    fn only_text(&self) -> Option<Expr> {
        let mut texts = self.layout.variables.iter().filter(|it| it.kind == Kind::Text);
        let (Some(text), None) = (texts.next(), texts.next()) else { return None };
        Some(Expr::name(&text.name))
    }

    /// From "`S_{i,j} =` `o`" or "`S` contains `o`", the terms that count those.
    fn counted(&self, phrases: &mut Phrases) -> Option<Vec<Expr>> {
        let (subject, options) = match phrases.take(pattern!(r"(⟨[^⟩]*_[^⟩]*=[^⟩]*⟩ ?<c>?)"))
        {
            Some(equation) => {
                let equation = self.formula(&equation[0])?;
                let [subject, option] = equation.sides(&[Op::Equal])?;
                // What is left of TeX may only name the indices.
                while let Some(indices) = phrases.take(pattern!("(<m>)")) {
                    let written = sentence::notation(&indices[0]);
                    let indices = notation::formula(&written, &self.names)?;
                    if !self.is_about_indices(&indices) {
                        return None;
                    }
                }
                (subject.clone(), vec![option.clone()])
            }
            None => {
                let options = self.terms(&phrases.take(pattern!("(<cs>)"))?[0])?;
                let subject = match phrases.take(pattern!("(<ms>)")) {
                    Some(subject) => self.term(&subject[0])?,
                    None => self.only_text()?,
                };
                // "Each `S_i` contains" is about each text, and is not understood here.
                let is_each = self.variable(&subject)?.subscripts == subject.parts().len()
                    && subject.parts().iter().any(|it| self.is_index(it));
                if is_each {
                    return None;
                }
                (subject, options)
            }
        };
        if !subject.parts().iter().all(|it| self.is_index(it) || *it == Expr::Every) {
            return None;
        }
        let variable = self.variable(&subject)?;
        let items = Expr::Name(variable.name.clone(), vec![Expr::Every; variable.subscripts]);
        let count = |option: &Expr| {
            let count = if self.is_text(&subject) {
                Op::Occurrences.of([items.clone(), Expr::Text(option.as_word()?)])
            } else {
                Op::Equal.of([items.clone(), option.clone()])
            };
            Some(if variable.subscripts == 0 { count } else { Op::Sum.of([count]) })
        };
        options.iter().map(count).collect()
    }
}
