//! "The sum of `N` over all test cases is at most ...", and the total length of texts.

use super::amounts::Limit;
use super::{Reading, RuleFinder};
use crate::facts::Kind;
use crate::notation::{Expr, Op};
use crate::sentence::{Phrases, pattern};

impl RuleFinder<'_> {
    pub(super) fn about_sum(&self, text: &str) -> Option<Vec<Reading>> {
        let sum = pattern!(r"\bsums?\b|\btotal\b|総和|合計|和");
        if !sum.is_match(text) {
            return None;
        }
        let is_each =
            pattern!(r"\bsums\b|\bsum\b.*\bsum\b|\b(?:respectively|both|each do)|それぞれ")
                .is_match(text);
        let mut phrases = Phrases::new(text);
        phrases.remove(sum);
        let is_overall = phrases.remove(pattern!(
            r"\b(?:over|across|for|in|among|of|on) (?:all |the |all the |all of the )?(?:<m> )?(?:test cases?|cases|tests|queries)",
            r"|\b(?:in|within|for|of|contained in|per) (?:a single|each|⟨1⟩|an?|the) (?:input|test)(?: file)?",
            r"|(?:全ての?|すべての|全|<m>個の)?(?:テストケース|ケース|クエリ)(?:全体)?(?:に対する|における|について|に対して|にわたる|において|での)?",
            r"|(?:⟨1⟩つの|各|単一の)入力(?:ファイル)?(?:に含まれる|について|における|において|の中の|中の)?"
        ));
        let is_length = phrases.remove(pattern!(r"\blengths?\b|長さ|文字数"));
        let mut limits = self.limits(&mut phrases)?;
        // "... do not exceed `X` and `Y`, respectively".
        let second = pattern!(r"\band (<m>),? respectively$");
        let second_limit = phrases.take(second);
        let mut terms = Vec::new();
        while let Some(list) = phrases.take(pattern!("(<ms>)")) {
            terms.extend(self.terms(&list[0])?);
        }
        if terms.is_empty() && is_length {
            let texts = self.layout.variables.iter().filter(|it| it.kind == Kind::Text);
            terms.extend(texts.map(|text| Expr::name(&text.name)));
        }
        // Two limits on two terms are two clauses, each with a limit of its own.
        if terms.iter().any(|term| term.constant().is_some()) || limits.len() > 1 && terms.len() > 1
        {
            return None;
        }
        let fillers = pattern!(
            r"\b(?:strings?|words|values?|as well as|respectively|will|be|also|over)\b|文字列"
        );
        if limits.is_empty()
            && let [term] = &terms[..]
            && !is_length
            && !is_overall
        {
            let rules = self.remainders(&[total(self.all_items(term))], &mut phrases)?;
            return if rules.is_empty() || !phrases.has_only(fillers) {
                None
            } else {
                Some(vec![rules])
            };
        }
        if limits.is_empty() || !phrases.has_only(fillers) {
            return None;
        }
        if is_length {
            terms = terms.into_iter().map(size).collect();
        }
        let is_upper = limits.iter().all(Limit::is_upper);
        if terms.len() > 1 && !is_upper {
            return None;
        }
        if let Some(second) = second_limit {
            let ([one, other], [_]) = (&terms[..], &limits[..]) else { return None };
            limits.push(Limit::at_most(self.term(&second[0])?));
            let [one, other] = [one, other].map(|term| total(self.everywhere(term)));
            return Some(vec![vec![limits[0].on(&one), limits[1].on(&other)]]);
        }
        // "The sum of `N` and `M`" may be of each or of both, and both says more of an upper limit.
        if !is_each {
            terms = vec![Expr::joined(Op::Add, terms)?];
        }
        let reading = |starred: &dyn Fn(&Expr) -> Expr| -> Reading {
            let totals: Vec<_> = terms.iter().map(|term| total(starred(term))).collect();
            totals.iter().flat_map(|total| limits.iter().map(|limit| limit.on(total))).collect()
        };
        let mut readings = Vec::new();
        if is_overall || is_upper {
            readings.push(reading(&|term| self.everywhere(term)));
        }
        if !is_overall {
            readings.push(reading(&|term| self.all_items(term)));
        }
        readings.retain(|reading| !reading.is_empty());
        Some(readings)
    }

    /// `\sum k_i <= 10^5` may be said of each test case or of all together, which says more.
    pub(super) fn with_sums_over_all_tests(&self, formula: &Expr) -> Expr {
        formula.map(&mut |part| match part.sides(&[Op::AtMost]) {
            Some([sum @ Expr::Apply(Op::Sum, _), most]) if most.constant().is_some() => {
                Op::AtMost.of([self.everywhere(sum), most.clone()])
            }
            _ => part,
        })
    }
}

fn size(text: Expr) -> Expr {
    if matches!(text, Expr::Apply(Op::Size, _)) { text } else { Op::Size.of([text]) }
}

/// The sum over every `*` in a term.
fn total(term: Expr) -> Expr {
    let has_star = term.walk().contains(&&Expr::Every);
    let is_sum = matches!(term, Expr::Apply(Op::Sum, _));
    if has_star && !is_sum { Op::Sum.of([term]) } else { term }
}
