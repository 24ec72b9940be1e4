//! Resolves conditions, numbers and texts, as they are seen from one scope.

use super::{Binder, row_index};
use crate::facts::Kind;
use crate::model::table::fingerprint;
use crate::model::{Place, ScopeId, Term};
use crate::notation::{Expr, Op};
use anyhow::{Context, Result, bail, ensure};

impl Binder<'_> {
    pub(super) fn condition(&self, expr: &Expr) -> Result<Term> {
        let Expr::Apply(op, parts) = expr else { bail!("`{expr}` is no condition") };
        Ok(match (*op, &parts[..]) {
            (Op::And | Op::Or | Op::Implies | Op::Not, _) => {
                Term::Apply(*op, parts.iter().map(|it| self.condition(it)).collect::<Result<_>>()?)
            }
            (Op::Prime, [number]) => Term::Apply(*op, vec![self.number(number)?]),
            (Op::In, [item, options]) => {
                let option = |option: &Expr| match option {
                    Expr::Apply(Op::Range, ends) => Op::And.of([
                        Op::AtMost.of([ends[0].clone(), item.clone()]),
                        Op::AtMost.of([item.clone(), ends[1].clone()]),
                    ]),
                    _ => Op::Equal.of([item.clone(), option.clone()]),
                };
                let any = Expr::joined(Op::Or, options.options().iter().map(option));
                self.condition(&any.context("the set is empty")?)?
            }
            (
                Op::Equal | Op::Unequal,
                [Expr::Apply(Op::Tuple, one), Expr::Apply(Op::Tuple, other)],
            ) if one.len() == other.len() => {
                let pairs =
                    one.iter().zip(other).map(|(one, other)| op.of([one.clone(), other.clone()]));
                let all = Expr::joined(if *op == Op::Equal { Op::And } else { Op::Or }, pairs);
                self.condition(&all.context("the tuple is empty")?)?
            }
            // Division rounds down, which would let too much through here.
            (Op::AtMost | Op::Equal, [Expr::Apply(Op::Divide, fraction), right]) => {
                let scaled = Op::Multiply.of([fraction[1].clone(), right.clone()]);
                self.condition(&op.of([fraction[0].clone(), scaled]))?
            }
            (Op::Equal | Op::Unequal | Op::Less | Op::AtMost, [left, right]) => {
                let both = |bind: fn(&Self, &Expr) -> Result<Term>| {
                    anyhow::Ok(Term::apply(*op, bind(self, left)?, bind(self, right)?))
                };
                let is_order = matches!(op, Op::Less | Op::AtMost);
                match both(Self::number) {
                    Ok(term) => term,
                    Err(error) if is_order => return Err(error),
                    // Texts can be equal or unequal too.
                    Err(error) => both(Self::word).or(Err(error))?,
                }
            }
            _ => bail!("`{expr}` is no condition"),
        })
    }

    pub(super) fn number(&self, expr: &Expr) -> Result<Term> {
        if let Some(number) = expr.constant().or_else(|| expr.as_word()?.parse().ok()) {
            return Ok(Term::Number(number));
        }
        if let Some(scope) = expr.as_name().and_then(|name| name.strip_prefix('#')) {
            return Ok(Term::Index(scope.parse()?));
        }
        let Expr::Apply(op, parts) = expr else {
            let place = self.place(expr)?;
            let is_text = self.layout.variables[place.variable].kind == Kind::Text;
            ensure!(!is_text, "`{expr}` is a text, not a number");
            return Ok(Term::Value(place));
        };
        Ok(match (*op, &parts[..]) {
            (Op::Size, [text]) if self.text(text).is_ok() => Term::Value(self.text(text)?),
            (Op::Size, [number]) => Term::Apply(*op, vec![self.number(number)?]),
            (Op::Floor, [number]) => self.number(number)?,
            (Op::Occurrences, [text, Expr::Text(letter)]) => {
                Term::Occurrences(self.text(text)?, letter.parse().context("expected one letter")?)
            }
            (Op::Queries, [tag]) => {
                let mut scopes = 0..self.layout.scopes.len();
                let tag = tag.as_word().context("expected a tag")?;
                let scope = scopes.find(|scope| self.layout.tag(*scope) == Some(&tag));
                let scope = scope.with_context(|| format!("no case has the tag {tag}"))?;
                let queries = self.layout.scopes[scope].parent;
                ensure!(
                    self.layout.scopes[queries].parent == self.home,
                    "the queries are elsewhere"
                );
                Term::Sum { within: self.home, scope, term: Box::new(Term::Number(1)) }
            }
            (Op::Sum, [term]) => {
                let inside = self.inside(term);
                ensure!(inside.home != self.home, "`{expr}` needs a `*` for what to add up");
                let term =
                    inside.number(term).or_else(|error| inside.condition(term).or(Err(error)))?;
                Term::Sum { within: self.home, scope: inside.home, term: Box::new(term) }
            }
            (Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::Remainder | Op::Power, _)
            | (Op::Min | Op::Max, [_, _, ..]) => {
                let terms =
                    parts.iter().map(|part| self.number(part)).collect::<Result<Vec<_>>>()?;
                let all = terms.into_iter().reduce(|left, right| Term::apply(*op, left, right));
                all.context("expected operands")?
            }
            _ => bail!("`{expr}` is not a number"),
        })
    }

    pub(super) fn word(&self, expr: &Expr) -> Result<Term> {
        Ok(match (expr.as_word(), expr.sides(&[Op::Char])) {
            (Some(word), _) => Term::Number(fingerprint(word.chars())),
            (_, Some([text, at])) => Term::Letter(self.text(text)?, Box::new(self.number(at)?)),
            _ => Term::Word(self.text(expr)?),
        })
    }

    pub(super) fn text(&self, expr: &Expr) -> Result<Place> {
        let place = self.place(expr)?;
        let is_text = self.layout.variables[place.variable].kind == Kind::Text;
        ensure!(is_text, "`{expr}` is not declared as `text`");
        Ok(place)
    }

    pub(super) fn place(&self, expr: &Expr) -> Result<Place> {
        let variable = expr.as_name().and_then(|name| self.variable(name));
        let variable = variable.with_context(|| format!("the format has no `{expr}`"))?;
        let own = self.layout.variables[variable].scope;
        let scopes = self.layout.repetitions(own);
        let shown = scopes.len().checked_sub(expr.parts().len());
        let scopes =
            &scopes[shown.with_context(|| format!("`{expr}` has too many subscripts"))?..];
        let is_current = |(subscript, scope): &(&Expr, &ScopeId)| {
            self.layout.encloses(**scope, self.home)
                && (**subscript == Expr::Every || subscript.simplified() == row_index(**scope))
        };
        let others: Vec<_> = expr.parts().iter().zip(scopes).skip_while(is_current).collect();
        let start = others.first().map_or(own, |(_, scope)| self.layout.scopes[**scope].parent);
        let is_reachable = self.layout.encloses(start, self.home)
            && self.layout.path(start, own).len() == others.len();
        ensure!(is_reachable, "`{}` is not in sight here", self.layout.variables[variable].name);
        let subscripts = others.iter().map(|(subscript, _)| self.number(&subscript.simplified()));
        Ok(Place { variable, subscripts: subscripts.collect::<Result<_>>()? })
    }
}
