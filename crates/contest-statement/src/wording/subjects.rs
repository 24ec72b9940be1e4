//! Sentences that name variables and then describe them: "`S` and `T` are different strings of
//! length `N` consisting of lowercase English letters."

use super::rewrite::unwrapped;
use super::{Reading, RuleFinder};
use crate::facts::Kind;
use crate::notation::{self, Expr, HUGE, Op};
use crate::prose::Claim;
use crate::sentence::{self, Phrases, pattern, sentences};
use crate::task::{Part, Version};

/// A sentence, split after the variables that it is about.
struct Split {
    /// The words around the variables, such as "the length of".
    aspect: String,
    subjects: String,
    description: String,
}

fn split(text: &str) -> Option<Split> {
    let parts = pattern!(
        r"^((?:[a-z]+ )*|各|文字列|数列|整数|組|点|座標)(<ms>)",
        r"(?:(の長さ|の各文字|の各要素|の要素|の値|の組)?[はも],? ?| ((?:each |all |both |only )?(?:is|are|consists?|has|have|contains? only|only contains?|forms?|do(?:es)? not (?:exceed|have|contain))\b))(.*)$"
    )
    .captures(text)?;
    let part = |at| parts.get(at).map_or("", |part| part.as_str());
    Some(Split {
        aspect: [part(1), part(3)].concat(),
        subjects: part(2).into(),
        description: [part(4), part(5)].concat(),
    })
}

/// Variables that the constraints call texts or real numbers, whatever the samples look like.
pub(crate) fn declared_kinds(
    version: Version,
    claims: &[Claim],
    names: &[String],
) -> Vec<(String, Kind)> {
    let mut kinds = Vec::new();
    let mut declare = |expr: &Expr, kind| {
        let Some(name) = expr.with_labels(names).as_name().map(String::from) else { return };
        let is_it = |known: &&String| {
            **known == name || known.starts_with(&format!("{name}_")) && !names.contains(&name)
        };
        kinds.extend(names.iter().filter(is_it).map(|name| (name.clone(), kind)));
    };
    let listed = version.blocks(Part::Constraints).flat_map(|block| sentences(block.text()));
    let claimed =
        claims.iter().filter(|claim| !claim.is_explanation).map(|claim| claim.sentence.clone());
    for sentence in listed.chain(claimed) {
        let formulas = sentence::spans(&sentence.text)
            .into_iter()
            .filter_map(|it| notation::formula(&it, names));
        for condition in formulas.flat_map(Expr::conditions) {
            let sides = condition.sides(&[Op::Less, Op::AtMost]);
            if let Some([number, _]) = sides.filter(|[_, limit]| limit.constant() == Some(HUGE)) {
                declare(number, Kind::Text);
            }
        }
        let without_ranges =
            pattern!(r" ?\([^()]*(?:\\le|≤)[^()]*\)").replace_all(&sentence.text, "");
        let Some(Split { aspect, subjects, description }) = split(&without_ranges) else {
            continue;
        };
        let words = aspect + &description;
        let is_huge = |span: &String| {
            notation::formula(span, names).and_then(|it| it.constant()) == Some(HUGE)
        };
        let kind = if sentence::spans(&description).iter().any(is_huge)
            || pattern!(
                r"\bstrings?\b|文字|\bcharacter|consist\w* of (?:only )?(?:digits|⟦)|⟧(?:のみ)?から"
            )
            .is_match(&words)
        {
            Kind::Text
        } else if pattern!(r"\breal\b|decimal (?:place|point)|実数|小数").is_match(&words) {
            Kind::Decimal
        } else {
            continue;
        };
        let subjects = notation::terms(&sentence::spans(&subjects).join(", "), names);
        subjects.iter().flatten().for_each(|subject| declare(subject, kind));
    }
    kinds
}

/// `\{A_1, \dots, A_N, B_1, \dots, B_N\}` lists two arrays, and is no pair.
fn arrays_in(subject: Expr) -> Vec<Expr> {
    match subject {
        Expr::Apply(Op::Set | Op::Tuple, members)
            if members.iter().any(|it| it.parts().contains(&Expr::Every)) =>
        {
            members
        }
        other => vec![other],
    }
}

impl RuleFinder<'_> {
    pub(super) fn about_subjects(&self, text: &str) -> Option<Vec<Reading>> {
        let Split { aspect, subjects, description } = split(text)?;
        let subjects: Vec<_> =
            self.terms(&subjects)?.into_iter().map(unwrapped).flat_map(arrays_in).collect();
        let is_known = |part: &Expr| self.variable(part).is_some() || !self.family(part).is_empty();
        if !subjects.iter().all(|subject| subject.walk().into_iter().any(is_known)) {
            return None;
        }
        let mut aspect = Phrases::new(&aspect);
        let is_length = aspect.remove(pattern!(r"\blengths?\b|長さ"));
        let is_letter = aspect.remove(pattern!(r"\b(?:characters?|letters?) (?:of|in)\b|各文字"));
        if !aspect.has_only(pattern!(
            r"\b(?:every|elements?|values?|strings?|sequences?|pairs|triples|tuples|points|coordinates|integers?|numbers?|arrays?)\b",
            "|各|文字列|数列|整数|要素|値|組|点|座標"
        )) {
            return None;
        }

        let denial =
            pattern!(r"^(?:is|are) not (?:equal to )?<v>$|^<v>では?ない$").captures(&description);
        if !is_length
            && !is_letter
            && let Some(word) = denial.and_then(|found| self.term(&found[0]))
        {
            return Some(vec![
                subjects.iter().map(|it| Op::Unequal.of([it.clone(), word.clone()])).collect(),
            ]);
        }
        let mut phrases = Phrases::new(&description);
        let mut common = Vec::new();
        if let Some(formula) =
            phrases.take(pattern!(r"(?:satisfying|such that|with) (<ms>)$|(<ms>)を満たす"))
        {
            common.push(self.formula(&formula[0])?);
        }
        let of_letters = pattern!(
            r"(?:distinct|different)(?: \w+){0,2} (?:characters|letters|digits)|異なる(?:英?[小大]?文字(?:[^列]|$)|数字)"
        );
        let is_of_letters = is_letter || of_letters.is_match(phrases.rest());
        let is_distinct = phrases.remove(pattern!(
            r"(?:pairwise |mutually )?(?:distinct|different)(?: from (?:each other|⟨1⟩ another))?|(?:互いに)?相?異な(?:る|り)"
        ));
        if is_distinct && is_of_letters {
            common.extend(
                subjects.iter().map(|it| Op::Distinct.of([Op::Char.of([it.clone(), Expr::Every])])),
            );
        } else if is_distinct {
            // The lengths of texts that differ may still be equal.
            if is_length {
                return None;
            }
            common.push(self.distinct(&subjects)?);
        }
        let readings = if subjects.iter().all(|subject| self.is_text(subject)) {
            self.describe_texts(&subjects, &mut phrases, is_length, is_letter)?
        } else if subjects.iter().any(|subject| self.is_text(subject)) || is_length {
            return None;
        } else {
            vec![self.describe_numbers(&subjects, &mut phrases)?]
        };
        if !phrases.has_only(pattern!(r"\b(?:has|have|with|whose|where|forms?)\b")) {
            return None;
        }
        Some(readings.into_iter().map(|reading| [reading, common.clone()].concat()).collect())
    }

    /// One subject differs from itself in other rows, which a query's `x` has too.
    fn distinct(&self, subjects: &[Expr]) -> Option<Expr> {
        let mut keys: Vec<_> = subjects.iter().map(|subject| self.all_items(subject)).collect();
        let has_rows = |key: &Expr| key.walk().contains(&&Expr::Every);
        if let [only] = &mut keys[..]
            && !has_rows(only)
        {
            *only = self.everywhere(only);
            if !has_rows(only) {
                return None;
            }
        }
        Some(Op::Distinct.of(keys))
    }
}
