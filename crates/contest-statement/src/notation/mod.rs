//! Formulas, as statements write them in TeX and as the stored facts write them in plain text.
//! One parser reads both: `1 \leq A_i \leq 2N` and `1 <= A[i] <= 2 * N` are the same [`Expr`].

mod atoms;
mod chain;
pub(super) mod lex;
mod parse;
mod print;

pub(super) use chain::spanning;
pub(super) use parse::{Parser, formula, terms};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Expr {
    Number(i128),
    Text(String),
    /// A variable with its subscripts, or an index such as `i`.
    Name(String, Vec<Expr>),
    /// The subscript `*`, which stands for all of them, as in `sum(A[*])`.
    Every,
    /// An ellipsis. The parser replaces each by what it means.
    Dots,
    Apply(Op, Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Equal,
    Unequal,
    Less,
    AtMost,
    In,
    And,
    Or,
    Implies,
    /// `|x|`: the magnitude of a number, or the length of a text.
    Size,
    Tuple,
    Set,
    // The rest are written as functions.
    Range,
    Floor,
    Min,
    Max,
    Not,
    Prime,
    Sum,
    Char,
    Occurrences,
    Queries,
    Letters,
    Places,
    Distinct,
    Apart,
    Connected,
}

/// An operation that is written `name(arguments)`.
struct Function {
    name: &'static str,
    op: Op,
    /// `None` for any number of arguments.
    arity: Option<usize>,
}

const FUNCTIONS: [Function; 15] = {
    const fn function(name: &'static str, op: Op, arity: Option<usize>) -> Function {
        Function { name, op, arity }
    }
    [
        function("range", Op::Range, Some(2)),
        function("floor", Op::Floor, Some(1)),
        function("min", Op::Min, None),
        function("max", Op::Max, None),
        function("not", Op::Not, Some(1)),
        function("prime", Op::Prime, Some(1)),
        function("sum", Op::Sum, Some(1)),
        function("char", Op::Char, Some(2)),
        function("occurrences", Op::Occurrences, Some(2)),
        function("queries", Op::Queries, Some(1)),
        function("letters", Op::Letters, Some(2)),
        function("places", Op::Places, Some(2)),
        function("distinct", Op::Distinct, None),
        function("apart", Op::Apart, Some(2)),
        function("connected", Op::Connected, Some(3)),
    ]
};

/// Arithmetic stops here, so this stands for anything too large to be generated as a number.
pub(super) const HUGE: i128 = 1 << 124;

impl Op {
    pub fn of(self, arguments: impl Into<Vec<Expr>>) -> Expr {
        Expr::Apply(self, arguments.into())
    }

    /// The result of an operation on two numbers, where truth is 1 and falsehood is 0.
    pub fn calculate(self, left: i128, right: i128) -> Option<i128> {
        let result = match self {
            Op::Add => left.saturating_add(right),
            Op::Subtract => left.saturating_sub(right),
            Op::Multiply => left.saturating_mul(right),
            Op::Divide => left.checked_div_euclid(right)?,
            Op::Remainder => left.checked_rem_euclid(right)?,
            Op::Power => left.saturating_pow(u32::try_from(right.min(u32::MAX.into())).ok()?),
            Op::Min => left.min(right),
            Op::Max => left.max(right),
            Op::Equal => (left == right).into(),
            Op::Unequal => (left != right).into(),
            Op::Less => (left < right).into(),
            Op::AtMost => (left <= right).into(),
            Op::And => (left != 0 && right != 0).into(),
            Op::Or => (left != 0 || right != 0).into(),
            Op::Implies => (left == 0 || right != 0).into(),
            _ => return None,
        };
        Some(result.clamp(-HUGE, HUGE))
    }
}

impl Expr {
    pub fn name(name: &str) -> Self {
        Self::Name(name.into(), Vec::new())
    }

    /// The subscripts of a name, or the arguments of an operation.
    pub fn parts(&self) -> &[Expr] {
        match self {
            Self::Name(_, parts) | Self::Apply(_, parts) => parts,
            _ => &[],
        }
    }

    /// This and all that is inside it, outermost first.
    pub fn walk(&self) -> Vec<&Expr> {
        std::iter::once(self).chain(self.parts().iter().flat_map(Self::walk)).collect()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.walk().into_iter().filter_map(Self::as_name)
    }

    pub fn as_name(&self) -> Option<&str> {
        match self {
            Self::Name(name, _) => Some(name),
            _ => None,
        }
    }

    /// A text or a number, as the word that an input would have.
    pub fn as_word(&self) -> Option<String> {
        match self {
            Self::Text(text) => Some(text.clone()),
            Self::Number(number) => Some(number.to_string()),
            _ => None,
        }
    }

    /// The members of a set. Anything else is the only member of its own.
    pub fn options(&self) -> &[Expr] {
        match self {
            Self::Apply(Op::Set, members) => members,
            other => std::slice::from_ref(other),
        }
    }

    /// The two sides, if this applies one of `ops`.
    pub fn sides(&self, ops: &[Op]) -> Option<[&Expr; 2]> {
        match (self, self.parts()) {
            (Self::Apply(op, _), [left, right]) if ops.contains(op) => Some([left, right]),
            _ => None,
        }
    }

    /// A copy in which `change` has seen every part, innermost first.
    pub fn map(&self, change: &mut impl FnMut(Expr) -> Expr) -> Expr {
        let parts = self.parts().iter().map(|part| part.map(change)).collect();
        change(match self {
            Self::Name(name, _) => Self::Name(name.clone(), parts),
            Self::Apply(op, _) => Self::Apply(*op, parts),
            leaf => leaf.clone(),
        })
    }

    pub fn replace(&self, old: &Expr, new: &Expr) -> Expr {
        self.map(&mut |part| if part == *old { new.clone() } else { part })
    }

    /// The value, if it has no names in it.
    pub fn constant(&self) -> Option<i128> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Apply(op, arguments) => match &arguments[..] {
                [left, right] => op.calculate(left.constant()?, right.constant()?),
                _ => None,
            },
            _ => None,
        }
    }

    /// The conditions that `and` joins.
    pub fn conditions(self) -> Vec<Expr> {
        match self {
            Self::Apply(Op::And, parts) => parts.into_iter().flat_map(Self::conditions).collect(),
            other => vec![other],
        }
    }

    pub fn joined(op: Op, parts: impl IntoIterator<Item = Expr>) -> Option<Expr> {
        parts.into_iter().reduce(|left, right| op.of([left, right]))
    }

    pub fn plus(&self, number: i128) -> Expr {
        Op::Add.of([self.clone(), Self::Number(number)]).simplified()
    }

    /// Like terms are collected, and what is subtracted comes last: `1 - i + N - 1` is `N - i`.
    pub fn simplified(&self) -> Expr {
        let mut terms = Vec::new();
        self.collect_terms(1, &mut terms);
        terms.retain(|(_, factor)| *factor != 0);
        terms.sort_by_key(|(term, factor)| (*factor < 0, *term == Self::Number(1)));
        let mut total = None;
        for (term, factor) in terms {
            let shown = if total.is_some() { factor.abs() } else { factor };
            let term = match term {
                Self::Number(1) => Self::Number(shown),
                term if shown == 1 => term,
                term => Op::Multiply.of([Self::Number(shown), term]),
            };
            total = Some(match total {
                None => term,
                Some(total) if factor < 0 => Op::Subtract.of([total, term]),
                Some(total) => Op::Add.of([total, term]),
            });
        }
        total.unwrap_or(Self::Number(0))
    }

    /// Adds `factor` times this to a list of terms and their factors.
    fn collect_terms(&self, factor: i128, terms: &mut Vec<(Expr, i128)>) {
        let times = |number| Op::Multiply.calculate(factor, number).unwrap_or(HUGE);
        match (self, self.parts()) {
            (Self::Apply(op @ (Op::Add | Op::Subtract), _), [left, right]) => {
                left.collect_terms(factor, terms);
                right.collect_terms(if *op == Op::Add { factor } else { -factor }, terms);
            }
            (Self::Apply(Op::Multiply, _), [Self::Number(number), rest]) => {
                rest.collect_terms(times(*number), terms);
            }
            _ => {
                let (term, factor) = match self {
                    Self::Number(number) => (Self::Number(1), times(*number)),
                    other => (other.clone(), factor),
                };
                match terms.iter_mut().find(|(known, _)| *known == term) {
                    Some((_, total)) => *total = (*total + factor).clamp(-HUGE, HUGE),
                    None => terms.push((term, factor)),
                }
            }
        }
    }

    /// The one name that a name with a label stands for: `s_x` for `s[x]`.
    pub fn labelled_name(&self) -> Option<String> {
        let label = |part: &Expr| part.to_string().replace(|c: char| !c.is_alphanumeric(), "");
        let labels = self.parts().iter().map(label);
        Some(labels.fold(self.as_name()?.to_owned(), |name, label| format!("{name}_{label}")))
    }

    /// Subscripts that are only labels become part of the name, where `names` has such a name.
    pub fn with_labels(&self, names: &[String]) -> Expr {
        self.map(&mut |part| {
            let Self::Name(name, subscripts) = &part else { return part };
            let labelled = (1..=subscripts.len()).rev().find_map(|count| {
                let (labels, rest) = subscripts.split_at(count);
                let name = Self::Name(name.clone(), labels.to_vec()).labelled_name()?;
                names.contains(&name).then(|| Self::Name(name, rest.to_vec()))
            });
            labelled.unwrap_or(part)
        })
    }
}
