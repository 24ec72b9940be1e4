//! The values of one input, which may still be incomplete.

use super::{Key, Layout, Place, ROOT, Rows, ScopeId, Term};
use crate::notation::{HUGE, Op};
use std::cell::Cell;
use std::ops::Range;

#[derive(Clone)]
pub(crate) struct Table<'a> {
    pub layout: &'a Layout,
    /// For each variable, its value in each row of its scope. For a text, that is its length.
    pub numbers: Vec<Vec<i128>>,
    /// Likewise for texts. A table that was read has the text of its numbers too.
    pub texts: Vec<Vec<String>>,
    /// For each scope, the rows that it has in each row of its parent.
    spans: Vec<Vec<Span>>,
    /// For each scope, the row that terms speak of.
    current: Vec<Cell<usize>>,
}

#[derive(Clone)]
struct Span {
    rows: Range<usize>,
    first_index: i128,
}

impl<'a> Table<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self {
            layout,
            numbers: vec![Vec::new(); layout.variables.len()],
            texts: vec![Vec::new(); layout.variables.len()],
            spans: layout.scopes.iter().map(|_| Vec::new()).collect(),
            current: vec![Cell::new(0); layout.scopes.len()],
        }
    }

    /// Gives a scope `count` rows in its parent's current row, unless it has them already.
    pub fn open(&mut self, scope: ScopeId, count: usize) -> Option<Range<usize>> {
        if self.span(scope).is_none() {
            let first_index = match &self.layout.scopes[scope].rows {
                Rows::Counted { first, .. } => self.evaluate(first)?,
                _ => 0,
            };
            let start = self.spans[scope].last().map_or(0, |span| span.rows.end);
            self.spans[scope].push(Span { rows: start..start + count, first_index });
        }
        Some(self.rows(scope))
    }

    fn span(&self, scope: ScopeId) -> Option<&Span> {
        self.spans[scope].get(self.row(self.layout.scopes[scope].parent))
    }

    /// The rows of a scope in its parent's current row.
    pub fn rows(&self, scope: ScopeId) -> Range<usize> {
        self.rows_in(scope, self.row(self.layout.scopes[scope].parent))
    }

    /// The rows of a scope in any row of its parent.
    pub fn rows_in(&self, scope: ScopeId, parent_row: usize) -> Range<usize> {
        self.spans[scope].get(parent_row).map_or(0..0, |span| span.rows.clone())
    }

    /// In how many rows of its parent a scope has been opened.
    pub fn parent_rows(&self, scope: ScopeId) -> usize {
        self.spans[scope].len()
    }

    pub fn row(&self, scope: ScopeId) -> usize {
        self.current[scope].get()
    }

    pub fn go_to(&self, scope: ScopeId, row: usize) {
        self.current[scope].set(row);
    }

    /// Whether `test` holds in every row of `scope` that lies in the current row of `within`.
    pub fn in_all_rows(
        &self,
        within: ScopeId,
        scope: ScopeId,
        test: &mut dyn FnMut() -> bool,
    ) -> bool {
        if scope == within || scope == ROOT {
            return test();
        }
        self.in_all_rows(within, self.layout.scopes[scope].parent, &mut || {
            self.rows(scope).all(|row| {
                self.go_to(scope, row);
                test()
            })
        })
    }

    /// `None` if the term needs a value that does not exist, or not yet.
    pub fn evaluate(&self, term: &Term) -> Option<i128> {
        match term {
            Term::Number(number) => Some(*number),
            Term::Index(scope) => {
                let span = self.span(*scope)?;
                Some(span.first_index + (self.row(*scope) - span.rows.start) as i128)
            }
            Term::Value(place) => self.numbers[place.variable].get(self.locate(place)?).copied(),
            Term::Word(place) => Some(fingerprint(self.text(place)?.chars())),
            Term::Letter(place, at) => {
                let at = usize::try_from(self.evaluate(at)? - 1).ok()?;
                // Texts are nearly always ASCII, where a letter is found at once.
                let text = self.text(place)?;
                let is_ascii = self.evaluate(&Term::Value(place.clone()))? == text.len() as i128;
                let letter =
                    if is_ascii { text.get(at..)?.chars().next() } else { text.chars().nth(at) };
                Some(fingerprint([letter?]))
            }
            Term::Occurrences(place, letter) => {
                Some(self.text(place)?.matches(*letter).count() as i128)
            }
            Term::Sum { within, scope, term } => {
                let mut total = 0;
                let is_whole = self.in_all_rows(*within, *scope, &mut || {
                    let Some(value) = self.evaluate(term) else { return false };
                    total = (total + value).clamp(-HUGE, HUGE);
                    true
                });
                is_whole.then_some(total)
            }
            Term::Apply(op, parts) => {
                let first = self.evaluate(&parts[0])?;
                match (op, parts.get(1)) {
                    (Op::Implies, _) if first == 0 => Some(1),
                    // Two products that are both past the end of arithmetic only look equal.
                    (Op::Less | Op::AtMost | Op::Equal | Op::Unequal, Some(second))
                        if first == HUGE =>
                    {
                        let order = match (self.long_product(&parts[0]), self.long_product(second))
                        {
                            (Some(left), Some(right)) => {
                                (left.len(), left).cmp(&(right.len(), right))
                            }
                            _ => first.cmp(&self.evaluate(second)?),
                        };
                        op.calculate(order as i128, 0)
                    }
                    (_, Some(second)) => op.calculate(first, self.evaluate(second)?),
                    (Op::Not, None) => Some((first == 0).into()),
                    (Op::Prime, None) => Some(is_prime(first).into()),
                    (_, None) => Some(first.abs()),
                }
            }
        }
    }

    /// The exact value of a product of positive 64-bit numbers, in base 2^64 and highest digit first.
    fn long_product(&self, term: &Term) -> Option<Vec<u64>> {
        let positive = |term| u64::try_from(self.evaluate(term)?).ok().filter(|it| *it > 0);
        let Some([left, right]) = term.sides(&[Op::Multiply]) else {
            return Some(vec![positive(term)?]);
        };
        let (mut digits, factor) = (self.long_product(left)?, positive(right)?);
        let mut carry = 0;
        for digit in digits.iter_mut().rev() {
            let product = u128::from(*digit) * u128::from(factor) + carry;
            (*digit, carry) = (product as u64, product >> 64);
        }
        if carry > 0 {
            digits.insert(0, carry as u64);
        }
        Some(digits)
    }

    /// A condition about a row that does not exist, as the one before the first, is not broken.
    pub fn breaks(&self, condition: &Term) -> bool {
        self.evaluate(condition) == Some(0)
    }

    /// The fingerprint of a key's tuple in the current row.
    pub fn key(&self, key: &Key) -> Option<i128> {
        // A pair is by far the most common tuple, and needs no allocation.
        if let [one, other] = &key.terms[..] {
            let mut pair = [self.evaluate(one)?, self.evaluate(other)?];
            if key.is_unordered {
                pair.sort_unstable();
            }
            return Some(fingerprint_of_numbers(pair));
        }
        let values = key.terms.iter().map(|term| self.evaluate(term));
        let mut values = values.collect::<Option<Vec<_>>>()?;
        if key.is_unordered {
            values.sort_unstable();
        }
        Some(fingerprint_of_numbers(values))
    }

    fn text(&self, place: &Place) -> Option<&str> {
        self.texts[place.variable].get(self.locate(place)?).map(|text| &**text)
    }

    fn locate(&self, place: &Place) -> Option<usize> {
        self.row_at(self.layout.variables[place.variable].scope, &place.subscripts)
    }

    fn row_at(&self, scope: ScopeId, subscripts: &[Term]) -> Option<usize> {
        let Some((last, outer)) = subscripts.split_last() else { return Some(self.row(scope)) };
        let span = self.spans[scope].get(self.row_at(self.layout.scopes[scope].parent, outer)?)?;
        span.rows.clone().nth(usize::try_from(self.evaluate(last)? - span.first_index).ok()?)
    }
}

/// A number that two different texts are all but certain not to share.
pub(super) fn fingerprint(letters: impl IntoIterator<Item = char>) -> i128 {
    fingerprint_of_numbers(letters.into_iter().map(|letter| u32::from(letter).into()))
}

fn fingerprint_of_numbers(numbers: impl IntoIterator<Item = i128>) -> i128 {
    const ODD: i128 = 0x2545_f491_4f6c_dd1d_9e37_79b9_7f4a_7c15;
    let mix = |total: i128, number: i128| (total ^ number).wrapping_mul(ODD).rotate_left(59);
    numbers.into_iter().fold(1, mix) & (HUGE - 1)
}

/// Miller and Rabin's test, with bases that decide every 64-bit number.
pub(crate) fn is_prime(number: i128) -> bool {
    const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let number = u128::from(u64::try_from(number).unwrap_or(0));
    if number < 2 || BASES.iter().any(|base| number % base == 0) {
        return BASES.contains(&number);
    }
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    // Below 2^32, products fit in 64 bits, where a remainder is much quicker, and three bases decide.
    let is_narrow = number < 1 << 32;
    let times = |x: u128, y: u128| match is_narrow {
        true => u128::from((x * y) as u64 % number as u64),
        false => x * y % number,
    };
    let bases: &[u128] = if is_narrow && number > 61 { &[2, 7, 61] } else { &BASES };
    bases.iter().all(|base| {
        let mut power = 1;
        for bit in (0..=odd.ilog2()).rev() {
            power = times(power, power);
            if odd >> bit & 1 == 1 {
                power = times(power, *base);
            }
        }
        let squares = std::iter::successors(Some(power), |x| Some(times(*x, *x)));
        power == 1 || squares.take(twos as usize).any(|x| x == number - 1)
    })
}

#[test]
fn primes_are_told_from_strong_pseudoprimes() {
    for number in 0..2000 {
        let has_divisor = (2..number).any(|divisor| number % divisor == 0);
        assert_eq!(is_prime(number), number >= 2 && !has_divisor, "{number}");
    }
    assert!(is_prime(998_244_353) && is_prime((1 << 61) - 1));
    assert!(!is_prime(3_215_031_751) && !is_prime(4_759_123_141));
}
