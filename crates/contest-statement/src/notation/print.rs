//! The plain notation, which the parser reads back unchanged.

use super::{Expr, FUNCTIONS, Op};
use std::fmt::{Display, Formatter, Result};

/// Signs between two operands, from those that bind least to those that bind most.
const LEVELS: [&[(Op, &str)]; 7] = [
    &[(Op::Implies, " => ")],
    &[(Op::Or, " or ")],
    &[(Op::And, " and ")],
    &[
        (Op::Equal, " = "),
        (Op::Unequal, " != "),
        (Op::Less, " < "),
        (Op::AtMost, " <= "),
        (Op::In, " in "),
    ],
    &[(Op::Add, " + "), (Op::Subtract, " - ")],
    &[(Op::Multiply, " * "), (Op::Divide, " / "), (Op::Remainder, " % ")],
    &[(Op::Power, "^")],
];

impl Op {
    /// The sign, with the spaces around it.
    fn sign(self) -> Option<&'static str> {
        LEVELS.concat().into_iter().find(|(op, _)| *op == self).map(|(_, sign)| sign)
    }
}

impl Expr {
    fn level(&self) -> usize {
        let op = match self {
            Self::Apply(op, _) => *op,
            Self::Number(..0) => Op::Multiply,
            _ => return LEVELS.len(),
        };
        let has_it = |level: &&[(Op, &str)]| level.iter().any(|(other, _)| *other == op);
        LEVELS.iter().position(has_it).unwrap_or(LEVELS.len())
    }
}

impl Display for Expr {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let (op, parts) = match self {
            Self::Number(number) => return write!(out, "{number}"),
            Self::Text(text) => return write!(out, "{}", serde_json::Value::from(&**text)),
            Self::Every => return write!(out, "*"),
            Self::Dots => return write!(out, "..."),
            Self::Name(name, subscripts) => {
                write!(out, "{name}")?;
                return subscripts.iter().try_for_each(|subscript| write!(out, "[{subscript}]"));
            }
            Self::Apply(op, parts) => (*op, parts),
        };
        if let (Op::Multiply, [Self::Number(-1), negated]) = (op, &parts[..])
            && negated.level() > self.level()
        {
            return write!(out, "-{negated}");
        }
        if let (Some(sign), [left, right]) = (op.sign(), &parts[..]) {
            let operand = |part: &Expr, least: usize| {
                if part.level() < least { format!("({part})") } else { part.to_string() }
            };
            let level = self.level();
            let left_level = level + usize::from(matches!(op, Op::Power | Op::Implies));
            return write!(out, "{}{sign}{}", operand(left, left_level), operand(right, level + 1));
        }
        let list = parts.iter().map(Expr::to_string).collect::<Vec<_>>().join(", ");
        match op {
            Op::Size => write!(out, "|{list}|"),
            Op::Set => write!(out, "{{{list}}}"),
            _ => {
                let function = FUNCTIONS.iter().find(|function| function.op == op);
                write!(out, "{}({list})", function.map_or("", |function| function.name))
            }
        }
    }
}
