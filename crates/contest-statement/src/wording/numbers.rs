//! What a sentence says of numbers: limits, parity, permutations and the like.

use super::queries::ORDINALS;
use super::rewrite::unwrapped;
use super::{Reading, RuleFinder};
use crate::notation::{Expr, Op};
use crate::sentence::{Phrases, pattern};

pub(super) const NO_LEADING_ZERO: &str = r"(?:without|with no|has no|have no|do(?:es)? not (?:have|contain))(?: any| an?)? leading (?:zeroe?s|⟨0⟩s?|⟦0⟧s?)";

impl RuleFinder<'_> {
    pub(super) fn describe_numbers(
        &self,
        subjects: &[Expr],
        phrases: &mut Phrases,
    ) -> Option<Reading> {
        let mut rules = Vec::new();
        let number = Expr::Number;
        let between = |low: Expr, high: Expr| {
            subjects.iter().flat_map(move |it| {
                [
                    Op::AtMost.of([low.clone(), it.clone()]),
                    Op::AtMost.of([it.clone(), high.clone()]),
                ]
            })
        };
        if phrases.remove(pattern!(
            r"\bpermutations?\b|順列|を?並[びべ]?[替か]え(?:た|て(?:できる|得られる))?(?:もの)?"
        )) {
            phrases.remove(pattern!(r"(?:length |size |長さ)<m>"));
            let ends = pattern!(
                r"(<m>) (?:to|through) (<m>)|between (<m>) and (<m>)|(<m>)から(<m>)(?:まで)?|(<m>)以上(<m>)以下|(<ms>)"
            );
            let ends = phrases.take(ends).map(|ends| self.terms(&ends.join(",")));
            for subject in subjects {
                let length = self.array_length(subject)?;
                let (low, high) =
                    match ends.clone().unwrap_or(Some(vec![number(1), length]))?.as_slice() {
                        [low, high] => (low.clone(), high.clone()),
                        [range] => unwrapped(range.clone())
                            .sides(&[Op::Range])
                            .map(|[low, high]| (low.clone(), high.clone()))?,
                        _ => return None,
                    };
                let items = self.all_items(subject);
                rules.extend([
                    Op::AtMost.of([low, items.clone()]),
                    Op::AtMost.of([items.clone(), high]),
                ]);
                rules.push(Op::Distinct.of([items]));
            }
            phrases.remove(pattern!(r"\bfrom\b"));
        }
        if let Some(length) = phrases.take(pattern!(r"length (<m>)|長さ(<m>)")) {
            let length = self.term(&length[0])?.simplified();
            if subjects.iter().any(|it| self.array_length(it).as_ref() != Some(&length)) {
                return None;
            }
        }
        let places = pattern!(
            r"(?:to|with) (?:exactly )?(<m>) (?:decimal places?|digits? after the decimal point)",
            r"|to the (first|second|third|fourth) decimal place|小数(?:点以下)?第(<m>)位まで"
        );
        if let Some(places) = phrases.take(places) {
            let spelled =
                ORDINALS.iter().position(|it| *it == places[0]).map(|at| number(at as i128 + 1));
            let places = spelled.or_else(|| self.term(&places[0]))?;
            rules.extend(subjects.iter().map(|it| Op::Places.of([it.clone(), places.clone()])));
        }
        if let Some(digits) = phrases.take(pattern!(r"(<m>)-digit|(<m>)桁")) {
            let power = |exponent: Expr| Op::Power.of([number(10), exponent]);
            let digits = self.term(&digits[0])?;
            rules.extend(between(power(digits.plus(-1)), power(digits.clone()).plus(-1)));
            let no_zero = pattern!(
                r"none of whose digits is ⟨0⟩|(?:where |whose |and )?(?:each|every) digit is (?:an integer )?between ⟨1⟩ and ⟨9⟩",
                "|(?:どの桁も|各桁[はが])(?:⟨0⟩でない|⟨1⟩以上⟨9⟩以下の整数(?:である)?)(?:ような)?"
            );
            if phrases.remove(no_zero) {
                for place in 0..digits.constant()?.min(18) {
                    let digit = |it: &Expr| {
                        Op::Remainder
                            .of([Op::Divide.of([it.clone(), power(number(place))]), number(10)])
                    };
                    rules.extend(subjects.iter().map(|it| Op::Unequal.of([digit(it), number(0)])));
                }
            }
        }
        rules.extend(self.remainders(subjects, phrases)?);
        rules.extend(self.order(subjects, phrases)?);
        if phrases.remove(pattern!(r"\bpowers? of ⟨2⟩|⟨2⟩の?(?:冪|べき|ベキ|累)乗?"))
        {
            for subject in subjects {
                let most =
                    self.upper_limits(subject.as_name()?).find_map(|limit| limit.constant())?;
                let powers = (0..63).map(|exponent| 1 << exponent).filter(|power| *power <= most);
                rules.push(
                    Op::In.of([subject.clone(), Op::Set.of(Vec::from_iter(powers.map(number)))]),
                );
            }
        }
        if phrases.remove(pattern!(r"\bnon-?zero\b|\bnon-⟨0⟩")) {
            rules.extend(subjects.iter().map(|it| Op::Unequal.of([it.clone(), number(0)])));
        }
        // No number is generated with one.
        phrases.remove(pattern!(NO_LEADING_ZERO));
        if phrases.remove(pattern!(r"\bprimes?\b|素数")) {
            rules.extend(subjects.iter().map(|it| Op::Prime.of([it.clone()])));
        }
        for (sign, least) in [
            (pattern!("non-?negative|非負"), 0),
            (pattern!(r"\bpositive\b|\bnatural\b|正|自然数"), 1),
        ] {
            if phrases.remove(sign) {
                rules.extend(subjects.iter().map(|it| Op::AtMost.of([number(least), it.clone()])));
            }
        }
        let limits = self.limits(phrases)?;
        rules.extend(subjects.iter().flat_map(|it| limits.iter().map(|limit| limit.on(it))));
        if let Some(options) = self.options(phrases) {
            let options = options
                .into_iter()
                .map(|it| it.as_word().and_then(|word| word.parse().ok()).map_or(it, number));
            let options = Op::Set.of(options.collect::<Vec<_>>());
            rules.extend(subjects.iter().map(|it| Op::In.of([it.clone(), options.clone()])));
        }
        phrases.remove(pattern!(
            r"\b(?:integers?|numbers?|sequences?|arrays?|real|either|consist(?:s|ing)?)\b|からなる|整数値?|実数|数?列"
        ));
        Some(rules)
    }

    /// Takes out "even", "odd" and "a multiple of".
    pub(super) fn remainders(&self, numbers: &[Expr], phrases: &mut Phrases) -> Option<Reading> {
        let mut remainders = Vec::new();
        if let Some(modulus) = phrases
            .take(pattern!(r"(?:multiples? of|divisible by) (<m>)|(<m>)(?:の倍数|で割り切れる)"))
        {
            remainders.push((self.term(&modulus[0])?, 0));
        }
        for (parity, rest) in [(pattern!(r"\beven\b|偶数"), 0), (pattern!(r"\bodd\b|奇数"), 1)]
        {
            if phrases.remove(parity) {
                remainders.push((Expr::Number(2), rest));
            }
        }
        let mut rules = Vec::new();
        for (modulus, rest) in remainders {
            let remainder = |number: &Expr| Op::Remainder.of([number.clone(), modulus.clone()]);
            rules
                .extend(numbers.iter().map(|it| Op::Equal.of([remainder(it), Expr::Number(rest)])));
        }
        Some(rules)
    }

    /// Takes out "strictly increasing", "non-decreasing" and the like. Where it may be strict, it is
    /// taken to be, unless a sample has equal neighbours.
    fn order(&self, arrays: &[Expr], phrases: &mut Phrases) -> Option<Reading> {
        let wordings = [
            (
                pattern!(
                    r"non-?(?:decreasing|descending)|weakly increasing|広義単調増加|単調非減少"
                ),
                Op::AtMost,
                false,
            ),
            (
                pattern!(
                    r"non-?(?:increasing|ascending)|weakly decreasing|広義単調減少|単調非増加"
                ),
                Op::AtMost,
                true,
            ),
            (pattern!(r"decreasing|descending|(?:狭義)?単調減少|降順"), Op::Less, true),
            (pattern!(r"increasing|ascending|\bsorted$|(?:狭義)?単調増加|昇順"), Op::Less, false),
        ];
        let Some((wording, op, is_falling)) =
            wordings.into_iter().find(|it| it.0.is_match(phrases.rest()))
        else {
            return Some(Vec::new());
        };
        phrases.remove(wording);
        let is_strict = phrases.remove(pattern!("strictly"));
        phrases
            .remove(pattern!(r"\b(?:sorted|order|monotonically)\b|(?:ソートされ|並んで?)て?いる"));
        let mut rules = Vec::new();
        for array in arrays {
            let variable = self.variable(array).filter(|it| it.subscripts == 1)?;
            let item =
                |offset| Expr::Name(variable.name.clone(), vec![Expr::name("i").plus(offset)]);
            let sides = if is_falling { [item(0), item(-1)] } else { [item(-1), item(0)] };
            let rule = op.of(sides.clone());
            rules.push(if is_strict || self.holds(&rule.clone().into()) {
                rule
            } else {
                Op::AtMost.of(sides)
            });
        }
        Some(rules)
    }

    pub(super) fn array_length(&self, array: &Expr) -> Option<Expr> {
        Some(self.layout.counter(self.variable(array)?.scope)?.length())
    }
}
