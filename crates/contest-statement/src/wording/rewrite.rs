//! Turns formulas as statements write them into the rules that the facts store.

use super::distinct::as_unequal_tuples;
use super::{Reading, RuleFinder};
use crate::facts::unambiguous;
use crate::notation::{Expr, HUGE, Op, spanning};

pub(super) const DIGITS: &str = "0123456789";

impl RuleFinder<'_> {
    /// A condition on indices, such as `i != j`, is dropped unless it `keeps_ranges`.
    pub(super) fn as_rules(&self, conditions: &[Expr], keeps_ranges: bool) -> Reading {
        let parts = conditions.iter().flat_map(|it| self.simple_parts(it.clone(), keeps_ranges));
        let parts = parts.flat_map(|part| self.for_each_member(part));
        let parts = parts.map(|part| self.with_letters(&self.as_distinct(&part).unwrap_or(part)));
        let parts = parts
            .map(|part| self.as_alphabet(&part).or_else(|| self.as_sorted(&part)).unwrap_or(part));
        let parts = parts.flat_map(|part| self.as_digits(&part).unwrap_or(vec![part]));
        parts.map(|part| self.with_stars_in_sums(&part)).collect()
    }

    /// Subscripts as the format has them: `s_x` is one name, and `A_{ij}` has two subscripts.
    pub(super) fn with_written_subscripts(&self, expr: &Expr) -> Expr {
        expr.with_labels(&self.names).map(&mut |part| {
            let (Expr::Name(name, subscripts), Some(variable)) = (&part, self.variable(&part))
            else {
                return part;
            };
            if variable.subscripts + usize::from(self.is_text(&part)) < 2 {
                return part;
            }
            match &subscripts[..] {
                [Expr::Apply(Op::Multiply, factors)]
                    if factors.iter().any(|it| self.is_index(it)) || !self.is_text(&part) =>
                {
                    Expr::Name(name.clone(), factors.clone())
                }
                [Expr::Number(digits @ 11..=99)] => Expr::Name(
                    name.clone(),
                    vec![Expr::Number(digits / 10), Expr::Number(digits % 10)],
                ),
                _ => part,
            }
        })
    }

    /// Where the input has a value `i`, the `i` of `A_i` is still any index, and gets another letter.
    pub(super) fn with_free_indices(&self, condition: &Expr) -> Expr {
        let mut renamed = condition.clone();
        for index in ["i", "j"].map(Expr::name) {
            let is_free = |letter: &Expr| {
                self.variable(letter).is_none() && !renamed.walk().contains(&letter)
            };
            let free = ('i'..='z').map(|letter| Expr::name(&letter.to_string())).find(is_free);
            let (Some(_), Some(free)) = (self.variable(&index), free) else { continue };
            renamed = renamed.map(&mut |part| match part {
                Expr::Name(name, subscripts) => Expr::Name(
                    name,
                    subscripts.iter().map(|it| it.replace(&index, &free)).collect(),
                ),
                other => other,
            });
        }
        renamed
    }

    /// `g => (a and b)` is `g => a` and `g => b`.
    fn simple_parts(&self, condition: Expr, keeps_ranges: bool) -> Vec<Expr> {
        let split = |part: Expr| {
            let Some([guard, outcome]) = part.sides(&[Op::Implies]) else {
                return vec![as_membership(part)];
            };
            let outcomes = self.simple_parts(outcome.clone(), keeps_ranges);
            if self.is_about_indices(guard) && !keeps_ranges {
                return outcomes;
            }
            outcomes.into_iter().map(|outcome| Op::Implies.of([guard.clone(), outcome])).collect()
        };
        condition.conditions().into_iter().flat_map(split).collect()
    }

    /// `x_1` and `x_2` for `x_i`, where the format has those two and no array `x`.
    pub(super) fn family(&self, expr: &Expr) -> Vec<Expr> {
        let (Some(name), None) = (expr.as_name(), self.variable(expr)) else {
            return Vec::new();
        };
        let is_member = |member: &&String| {
            member
                .strip_prefix(name)
                .and_then(|it| it.strip_prefix('_'))
                .is_some_and(|it| it.parse::<u8>().is_ok())
        };
        self.names.iter().filter(is_member).map(|member| Expr::name(member)).collect()
    }

    /// A condition on `x_i` becomes one on `x_1` and one on `x_2`.
    fn for_each_member(&self, condition: Expr) -> Vec<Expr> {
        let generic = condition.walk().into_iter().find_map(|part| {
            let (index, family) = (part.parts().first()?, self.family(part));
            if !self.is_index(index) || family.is_empty() {
                return None;
            }
            Some((index, family))
        });
        let Some((index, family)) = generic else { return vec![condition] };
        let for_member = |member: &Expr| {
            let number = member.as_name()?.rsplit('_').next()?.parse().ok()?;
            Some(condition.replace(index, &Expr::Number(number)).with_labels(&self.names))
        };
        family.iter().filter_map(for_member).collect()
    }

    /// `A_i != A_j` is `distinct(A[*])`, and `A_i != B_j` is `apart(A[*], B[*])`.
    fn as_distinct(&self, condition: &Expr) -> Option<Expr> {
        let condition = as_unequal_tuples(condition).unwrap_or(condition.clone());
        let [left, right] = condition.sides(&[Op::Unequal])?;
        let starred = |side: &Expr, other: &Expr| {
            let is_own = |part: &Expr| self.is_index(part) && !other.walk().contains(&part);
            let starred = side.map(&mut |part| if is_own(&part) { Expr::Every } else { part });
            (starred != *side).then_some(starred)
        };
        let (left, right) = (starred(left, right)?, starred(right, left)?);
        Some(match (left.sides(&[Op::Tuple]), right.sides(&[Op::Tuple])) {
            _ if left == right => Op::Distinct.of([left]),
            (Some([a, b]), Some(other)) if other == [b, a] => {
                Op::Distinct.of([Op::Set.of([a.clone(), b.clone()])])
            }
            _ => Op::Apart.of([left, right]),
        })
    }

    /// A subscript too many on a text picks a letter: `S_{i,j}` is `char(S[i], j)`.
    pub(super) fn with_letters(&self, expr: &Expr) -> Expr {
        expr.map(&mut |part| match &part {
            Expr::Name(name, subscripts)
                if self.is_text(&part)
                    && self
                        .variable(&part)
                        .is_some_and(|it| it.subscripts + 1 == subscripts.len()) =>
            {
                let (text, at) = subscripts.split_at(subscripts.len() - 1);
                let spelled = self.spelled.iter().find(|word| word.value.as_name() == Some(name));
                let first = spelled.and_then(|word| word.letters.first.constant()).unwrap_or(1);
                Op::Char.of([Expr::Name(name.clone(), text.to_vec()), at[0].plus(1 - first)])
            }
            // A letter has no length, so here the subscript numbers a query or a test case.
            Expr::Apply(Op::Size, inner) => match inner[0].sides(&[Op::Char]) {
                Some([text, _]) => Op::Size.of([text.clone()]),
                None => part,
            },
            _ => part,
        })
    }

    /// What any letter of a text may be is the text's alphabet.
    fn as_alphabet(&self, condition: &Expr) -> Option<Expr> {
        let [letter, options] = condition.sides(&[Op::In])?;
        let [text, at] = letter.sides(&[Op::Char])?;
        if !at.walk().into_iter().any(|part| self.is_index(part) || *part == Expr::Every) {
            return None;
        }
        Some(Op::Letters.of([text.clone(), Expr::Text(single_letters(options.options())?)]))
    }

    /// `A_i < A_j`, which is said of `i < j`, is `A[i - 1] < A[i]`.
    fn as_sorted(&self, condition: &Expr) -> Option<Expr> {
        let [one, other] = condition.sides(&[Op::Less, Op::AtMost])?;
        let [i, j] = ["i", "j"].map(Expr::name);
        if one.as_name()? != other.as_name()?
            || one.parts() != [i.clone()]
            || other.parts() != [j.clone()]
        {
            return None;
        }
        Some(condition.replace(&i, &i.plus(-1)).replace(&j, &i))
    }

    /// A number too large for any integer type is a text of digits.
    fn as_digits(&self, condition: &Expr) -> Option<Vec<Expr>> {
        let [left, right] = condition.sides(&[Op::Less, Op::AtMost])?;
        if self.is_text(left) && right.constant() == Some(HUGE) {
            let [Expr::Number(10), exponent] = right.sides(&[Op::Power])? else { return None };
            let length = Op::Size.of([left.clone()]);
            let first = Op::Char.of([left.clone(), Expr::Number(1)]);
            return Some(vec![
                Op::Letters.of([left.clone(), Expr::Text(DIGITS.into())]),
                Op::AtMost.of([length.clone(), exponent.clone()]),
                Op::Implies.of([
                    Op::Less.of([Expr::Number(1), length]),
                    Op::Unequal.of([first, Expr::Text("0".into())]),
                ]),
            ]);
        }
        let least = left.constant()? + i128::from(condition.sides(&[Op::Less]).is_some());
        let excluded =
            (0..least).map(|it| Op::Unequal.of([right.clone(), Expr::Text(it.to_string())]));
        if !self.is_text(right) || least > 10 {
            return None;
        }
        Some(excluded.collect())
    }

    /// A sum with no `*` is over the whole input, and a `*` outside a sum is any index.
    fn with_stars_in_sums(&self, condition: &Expr) -> Expr {
        match condition {
            Expr::Apply(Op::Sum, term) if !term[0].walk().contains(&&Expr::Every) => {
                Op::Sum.of([self.everywhere(&term[0])])
            }
            Expr::Apply(Op::Sum | Op::Distinct | Op::Apart | Op::Connected, _) => condition.clone(),
            Expr::Apply(op, parts) => {
                op.of(parts.iter().map(|it| self.with_stars_in_sums(it)).collect::<Vec<_>>())
            }
            Expr::Name(name, subscripts) => {
                let index = |(subscript, index): (&Expr, char)| {
                    subscript.replace(&Expr::Every, &Expr::name(&index.to_string()))
                };
                Expr::Name(name.clone(), subscripts.iter().zip('i'..).map(index).collect())
            }
            other => other.clone(),
        }
    }

    /// The term with a `*` for every repetition around each of its variables.
    pub(super) fn everywhere(&self, term: &Expr) -> Expr {
        term.map(&mut |part| match (&part, self.variable(&part)) {
            (Expr::Name(name, _), Some(variable)) => Expr::Name(
                name.clone(),
                vec![Expr::Every; self.layout.repetitions(variable.scope).len()],
            ),
            _ => part,
        })
    }

    /// The term for all the items of its arrays: `A[*]` for `A_i` and for `A`. One that already
    /// has a `*` is left alone.
    pub(super) fn all_items(&self, term: &Expr) -> Expr {
        if term.walk().contains(&&Expr::Every) {
            return term.clone();
        }
        term.map(&mut |part| match (&part, self.variable(&part)) {
            (Expr::Name(name, subscripts), Some(variable))
                if subscripts.iter().all(|it| self.is_index(it)) =>
            {
                Expr::Name(
                    name.clone(),
                    vec![Expr::Every; subscripts.len().max(variable.subscripts)],
                )
            }
            _ => part,
        })
    }
}

/// `x = 0 or x = 1`, which may be written `x = 0 or 1`, is `x in {0, 1}`.
fn as_membership(condition: Expr) -> Expr {
    fn options(condition: &Expr) -> Option<(&Expr, Vec<Expr>)> {
        if let Some([item, option]) = condition.sides(&[Op::Equal, Op::In]) {
            return Some((item, option.options().to_vec()));
        }
        let [left, right] = condition.sides(&[Op::Or])?;
        let (item, first) = options(left)?;
        let (other, second) =
            if right.as_word().is_some() { (item, vec![right.clone()]) } else { options(right)? };
        (item == other).then(|| (item, [first, second].concat()))
    }
    match options(&condition) {
        Some((item, options)) if options.len() > 1 => {
            Op::In.of([item.clone(), Op::Set.of(options)])
        }
        Some((item, options)) if matches!(options[..], [Expr::Text(_)]) => {
            Op::Equal.of([item.clone(), options[0].clone()])
        }
        _ => condition,
    }
}

/// The options as one string, if each is a letter, a digit or a range of digits.
pub(super) fn single_letters(options: &[Expr]) -> Option<String> {
    let letters = |option: &Expr| match option.sides(&[Op::Range]) {
        Some([first, last]) => {
            let [first, last] = [first, last].map(|end| usize::try_from(end.constant()?).ok());
            DIGITS.get(first?..=last?).map(String::from)
        }
        None => option.as_word().filter(|word| word.chars().count() == 1),
    };
    options.iter().map(letters).collect()
}

/// `(A_1, \dots, A_N)` is the array, not a tuple. So is `(A_1, A_2)`, if those are items.
pub(super) fn unwrapped(term: Expr) -> Expr {
    match (&term, term.parts()) {
        (Expr::Apply(Op::Tuple | Op::Set, _), [only]) => only.clone(),
        (Expr::Apply(Op::Tuple, _), [first, .., last]) if first.as_name().is_some() => {
            spanning(first, last).unwrap_or(term)
        }
        _ => term,
    }
}

/// An alphabet of `0`, `-` and `1` is not stored as "0-1".
pub(super) fn with_unambiguous_letters(condition: Expr) -> Expr {
    match condition.sides(&[Op::Letters]) {
        Some([text, Expr::Text(letters)]) => {
            Op::Letters.of([text.clone(), Expr::Text(unambiguous(letters))])
        }
        _ => condition,
    }
}
