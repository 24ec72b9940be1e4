//! Narrows the range that each variable may have, from the conditions on it.
//!
//! This is interval arithmetic, forwards to find what a term may be and then backwards to find
//! what its parts must be. From `H * W <= 100` and `2 <= W` it learns that `H <= 50`. A range may
//! still hold values that lead nowhere, so what is drawn from it is checked afterwards.

use crate::model::{Layout, Rows, Table, Term};
use crate::notation::{HUGE, Op};

/// Ranges seldom narrow further after this many rounds over the conditions.
const MOST_ROUNDS: usize = 8;

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ALL: Self = Self { low: -HUGE, high: HUGE };
    const TRUE: Self = Self::only(1);
    const FALSE: Self = Self::only(0);

    pub const fn only(value: i128) -> Self {
        Self { low: value, high: value }
    }

    pub fn at_least(low: i128) -> Self {
        Self { low, high: HUGE }
    }

    pub fn at_most(high: i128) -> Self {
        Self { low: -HUGE, high }
    }

    /// The least interval that has all the values.
    pub fn around(values: impl IntoIterator<Item = i128>) -> Option<Self> {
        let widen = |one: Self, other: Self| Self {
            low: one.low.min(other.low),
            high: one.high.max(other.high),
        };
        values.into_iter().map(Self::only).reduce(widen)
    }

    /// `None` if they have nothing in common.
    pub fn meet(self, other: Self) -> Option<Self> {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        (low <= high).then_some(Self { low, high })
    }

    /// The value that is nearest to 0.
    pub fn simplest(self) -> i128 {
        0.clamp(self.low, self.high)
    }

    /// The part that is within `reach` of `centre`, which is one of its values.
    pub fn near(self, centre: i128, reach: i128) -> Self {
        Self { low: self.low.max(centre - reach), high: self.high.min(centre + reach) }
    }

    pub fn count(self) -> usize {
        usize::try_from((self.high - self.low + 1).max(0)).unwrap_or(usize::MAX)
    }

    pub fn contains(self, value: i128) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Arithmetic on an open end gives numbers near [`HUGE`], which still mean an open end.
    pub fn has_low_end(self) -> bool {
        self.low > -HUGE >> 2
    }

    pub fn has_high_end(self) -> bool {
        self.high < HUGE >> 2
    }

    pub fn is_closed(self) -> bool {
        self.has_low_end() && self.has_high_end()
    }

    /// For an operation that is greatest and least where its operands are.
    fn combine(self, op: Op, other: Self) -> Option<Self> {
        let end = |left: i128, right| {
            let is_open = left.abs() >= HUGE >> 2 && op == Op::Divide;
            op.calculate(left, right)
                .map(|result| if is_open { HUGE * result.signum() } else { result })
        };
        Self::around([
            end(self.low, other.low)?,
            end(self.low, other.high)?,
            end(self.high, other.low)?,
            end(self.high, other.high)?,
        ])
    }

    fn truth(must_hold: bool, may_hold: bool) -> Self {
        Self { low: must_hold.into(), high: may_hold.into() }
    }
}

pub(super) struct Bounds<'a> {
    pub layout: &'a Layout,
    /// The values so far, or `None` to reason about all inputs at once.
    pub table: Option<&'a Table<'a>>,
    /// One for each variable.
    pub ranges: &'a mut [Interval],
}

impl Bounds<'_> {
    /// `None` if the conditions cannot all hold.
    pub fn satisfy<'t>(
        &mut self,
        conditions: impl Iterator<Item = &'t Term> + Clone,
    ) -> Option<()> {
        let width = |ranges: &[Interval]| {
            ranges.iter().fold(0_i128, |total, range| total.wrapping_add(range.high - range.low))
        };
        for _ in 0..MOST_ROUNDS {
            let before = width(self.ranges);
            conditions.clone().try_for_each(|condition| self.require(condition))?;
            if width(self.ranges) == before {
                break;
            }
        }
        Some(())
    }

    pub fn require(&mut self, condition: &Term) -> Option<()> {
        self.narrow(condition, Interval::TRUE)
    }

    /// Keeps what `change` does to the ranges only if it succeeds.
    pub fn attempt(&mut self, change: impl FnOnce(&mut Self) -> Option<()>) -> bool {
        let before = self.ranges.to_vec();
        let succeeded = change(self).is_some();
        if !succeeded {
            self.ranges.copy_from_slice(&before);
        }
        succeeded
    }

    /// `None` if nothing can be said, as for a row that does not exist.
    pub fn range(&self, term: &Term) -> Option<Interval> {
        let Term::Apply(op, parts) = term else { return self.leaf(term) };
        let left = self.range(&parts[0])?;
        let Some(right) = parts.get(1) else {
            return Some(match op {
                Op::Size => Interval {
                    low: left.low.max(-left.high).max(0),
                    high: left.high.max(-left.low),
                },
                Op::Not => Interval::truth(left.high == 0, left.low == 0),
                _ => Interval::truth(false, true),
            });
        };
        let right = self.range(right)?;
        let is_same = left == right && left.low == left.high;
        match op {
            Op::AtMost => Some(Interval::truth(left.high <= right.low, left.low <= right.high)),
            Op::Less => Some(Interval::truth(left.high < right.low, left.low < right.high)),
            Op::Equal => Some(Interval::truth(is_same, left.meet(right).is_some())),
            Op::Unequal => Some(Interval::truth(left.meet(right).is_none(), !is_same)),
            Op::Remainder => Some(Interval { low: 0, high: right.high.max(-right.low) }),
            Op::Divide if right.contains(0) => None,
            Op::Power if left.low < 0 => Some(Interval::ALL),
            Op::Power => left.combine(*op, right.meet(Interval::at_least(0))?),
            _ => left.combine(*op, right),
        }
    }

    fn leaf(&self, term: &Term) -> Option<Interval> {
        match (term, self.table) {
            (Term::Number(number), _) => Some(Interval::only(*number)),
            (Term::Sum { .. }, _) => None,
            (_, Some(table)) => {
                let known = table.evaluate(term).map(Interval::only);
                known.or_else(|| Some(self.ranges[term.as_variable()?]))
            }
            (Term::Value(place), None) => Some(self.ranges[place.variable]),
            (Term::Index(scope), None) => {
                let Rows::Counted { first, length, .. } = &self.layout.scopes[*scope].rows else {
                    return None;
                };
                let (first, length) = (self.range(first)?, self.range(length)?);
                Some(Interval { low: first.low, high: (first.high + length.high - 1).min(HUGE) })
            }
            (_, None) => None,
        }
    }

    /// Narrows ranges so that `term` may lie in `wanted`. `None` if it cannot.
    pub fn narrow(&mut self, term: &Term, wanted: Interval) -> Option<()> {
        let Some(range) = self.range(term) else { return self.narrow_known_parts(term, wanted) };
        let wanted = wanted.meet(range)?;
        match term {
            _ if wanted == range => {}
            Term::Apply(op, parts) => match &parts[..] {
                [left, right] => self.narrow_operands(*op, left, right, wanted)?,
                [inner] if *op == Op::Size => {
                    self.narrow(inner, Interval { low: -wanted.high, high: wanted.high })?;
                }
                _ => {}
            },
            _ => {
                if let Some(id) = term.as_variable() {
                    self.ranges[id] = wanted;
                }
            }
        }
        Some(())
    }

    /// A condition that needs a row that is still to come may have parts that do not.
    fn narrow_known_parts(&mut self, term: &Term, wanted: Interval) -> Option<()> {
        if wanted != Interval::TRUE {
            return Some(());
        }
        if let Some([left, right]) = term.sides(&[Op::And]) {
            self.require(left)?;
            return self.require(right);
        }
        match term.sides(&[Op::Implies]) {
            Some([guard, outcome]) if self.range(guard) == Some(Interval::TRUE) => {
                self.require(outcome)
            }
            _ => Some(()),
        }
    }

    fn narrow_operands(
        &mut self,
        op: Op,
        left: &Term,
        right: &Term,
        wanted: Interval,
    ) -> Option<()> {
        let (one, other) = (self.range(left)?, self.range(right)?);
        let all = Interval::ALL;
        let (for_left, for_right) = match op {
            Op::Add => (wanted.combine(Op::Subtract, other)?, wanted.combine(Op::Subtract, one)?),
            Op::Subtract => (wanted.combine(Op::Add, other)?, one.combine(Op::Subtract, wanted)?),
            Op::Multiply => (factor(wanted, other), factor(wanted, one)),
            Op::Divide if other.low > 0 => {
                let above = Interval { high: wanted.high + 1, ..wanted };
                (above.combine(Op::Multiply, other)?, all)
            }
            Op::Power if one.low >= 0 && other.low >= 0 => {
                let fits = |base, exponent| op.calculate(base, exponent) <= Some(wanted.high);
                let base = last_where(one, |base| fits(base, other.low));
                (
                    Interval::at_most(base),
                    Interval::at_most(last_where(other, |it| fits(one.low, it))),
                )
            }
            Op::Min => (Interval::at_least(wanted.low), Interval::at_least(wanted.low)),
            Op::Max => (Interval::at_most(wanted.high), Interval::at_most(wanted.high)),
            _ if wanted != Interval::TRUE => return Some(()),
            Op::AtMost => (Interval::at_most(other.high), Interval::at_least(one.low)),
            Op::Less => (Interval::at_most(other.high - 1), Interval::at_least(one.low + 1)),
            Op::Equal => (other, one),
            Op::Unequal => (without(one, other), without(other, one)),
            Op::And => (wanted, wanted),
            Op::Implies if one == Interval::TRUE => (all, wanted),
            Op::Or if one == Interval::FALSE => (all, wanted),
            Op::Or if other == Interval::FALSE => (wanted, all),
            Op::Or => return self.narrow_to_either(left, right),
            _ => return Some(()),
        };
        self.narrow(left, for_left)?;
        self.narrow(right, for_right)
    }

    /// Each range becomes the least that holds what either condition leaves of it.
    fn narrow_to_either(&mut self, left: &Term, right: &Term) -> Option<()> {
        let mut others = self.ranges.to_vec();
        let may_be_right = Bounds { ranges: &mut others, ..*self }.require(right).is_some();
        let may_be_left = self.attempt(|bounds| bounds.require(left));
        match (may_be_left, may_be_right) {
            (false, false) => return None,
            (true, false) => {}
            (false, true) => self.ranges.copy_from_slice(&others),
            (true, true) => {
                for (range, other) in self.ranges.iter_mut().zip(others) {
                    range.low = range.low.min(other.low);
                    range.high = range.high.max(other.high);
                }
            }
        }
        Some(())
    }
}

/// What one factor may be, for a product in `product` with the other factor in `other`.
fn factor(product: Interval, other: Interval) -> Interval {
    if product.low < 0 || other.low < 0 || other.high == 0 {
        return Interval::ALL;
    }
    let is_free = other.low == 0 || !product.has_high_end();
    Interval {
        low: if product.low == 0 { -HUGE } else { (product.low - 1) / other.high + 1 },
        high: if is_free { HUGE } else { product.high / other.low },
    }
}

/// Takes an end off `range`, if `other` can only be that.
fn without(range: Interval, other: Interval) -> Interval {
    let is_taken = |end| i128::from(other == Interval::only(end));
    Interval { low: range.low + is_taken(range.low), high: range.high - is_taken(range.high) }
}

/// The last value that passes a test which all before it pass, or else the first of all.
pub(super) fn last_where(
    Interval { mut low, mut high }: Interval,
    mut test: impl FnMut(i128) -> bool,
) -> i128 {
    while low < high {
        let middle = high - (high - low) / 2;
        if test(middle) { low = middle } else { high = middle - 1 }
    }
    low
}
