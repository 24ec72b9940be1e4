//! Resolves the names in a constraint, and finds the rows that it is about.
//!
//! The *anchor* is the value that a constraint mentions last in the order of generation. Its scope
//! becomes the rule's home, and its subscripts say what the indices mean: `A[i] < A[i + 1]` holds
//! in each row of `A`, with `i` one less than the row's index, and `A[1] = 0` only in the first.

mod terms;

use super::{Demand, Key, Layout, ROOT, Rule, ScopeId, Term, VariableId};
use crate::facts::{Constraint, Kind};
use crate::notation::{Expr, Op};
use anyhow::{Context, Result, bail, ensure};

const MOST_PLACES: i128 = 18;

/// What a name such as `i` stands for.
#[derive(Clone)]
pub(super) struct Index {
    name: String,
    meaning: Expr,
}

impl Index {
    pub fn of(name: &str, scope: ScopeId) -> Self {
        Self { name: name.into(), meaning: row_index(scope) }
    }
}

/// A name that no variable can have, for the index of a scope's current row.
fn row_index(scope: ScopeId) -> Expr {
    Expr::name(&format!("#{scope}"))
}

/// Resolves the end of a repetition that lies in `home`.
pub(super) fn term_in(
    layout: &Layout,
    home: ScopeId,
    indices: &[Index],
    expr: &Expr,
) -> Result<Term> {
    let case = layout.path(ROOT, home).into_iter().find(|scope| layout.tag(*scope).is_some());
    Binder { layout, case, home }.number(&with_indices(expr, indices))
}

fn with_indices(expr: &Expr, indices: &[Index]) -> Expr {
    let replace =
        |expr: Expr, index: &Index| expr.replace(&Expr::name(&index.name), &index.meaning);
    indices.iter().rev().fold(expr.clone(), replace)
}

impl Layout {
    /// One rule, or one for each form of a query that has the constraint's variables.
    pub fn bind(&self, constraint: &Constraint) -> Result<Vec<Rule>> {
        let Constraint { case, condition } = constraint;
        let is_wanted = |scope: &ScopeId| {
            let has =
                |name| self.named(name).any(|id| self.encloses(*scope, self.variables[id].scope));
            self.tag(*scope).is_some_and(|tag| case.as_ref().is_none_or(|case| case == tag))
                && condition.names().any(has)
        };
        let mut cases: Vec<_> = (0..self.scopes.len()).filter(is_wanted).map(Some).collect();
        if cases.is_empty() {
            ensure!(case.is_none(), "no such case has these variables");
            cases.push(None);
        }
        let is_total = condition.walk().contains(&&Expr::Every);
        ensure!(!is_total || cases.len() == 1, "`*` cannot span several cases");
        // A name may also be in use outside the queries.
        if case.is_none() && !cases.contains(&None) {
            cases.push(None);
        }
        let bind = |case| Binder { layout: self, case, home: ROOT }.rule(constraint);
        let (rules, errors): (Vec<_>, Vec<_>) =
            cases.into_iter().map(bind).partition(Result::is_ok);
        // A constraint need not fit every form of a query, but it must fit one.
        let results = if rules.is_empty() { errors } else { rules };
        results.into_iter().collect()
    }
}

#[derive(Clone, Copy)]
struct Binder<'a> {
    layout: &'a Layout,
    /// The form of a query whose variables are in sight.
    case: Option<ScopeId>,
    home: ScopeId,
}

/// A value that a constraint mentions, seen from outside any `*`.
struct Mention<'a> {
    variable: VariableId,
    scope: ScopeId,
    subscripts: &'a [Expr],
}

impl Binder<'_> {
    fn rule(mut self, constraint: &Constraint) -> Result<Rule> {
        let (mut indices, mut guards) = (Vec::<Index>::new(), Vec::new());
        if let Some(anchor) = self.anchor(&constraint.condition)? {
            self.home = anchor.scope;
            let scopes = self.layout.repetitions(anchor.scope);
            let scopes = &scopes[scopes.len() - anchor.subscripts.len()..];
            for (subscript, scope) in anchor.subscripts.iter().zip(scopes) {
                let is_new = |name: &&str| indices.iter().all(|index| index.name != *name);
                match self.shifted_index(subscript).filter(|(name, _)| is_new(name)) {
                    Some((name, shift)) => {
                        let meaning = row_index(*scope).plus(-shift);
                        indices.push(Index { name: name.into(), meaning });
                    }
                    None => guards.push(Op::Equal.of([row_index(*scope), subscript.clone()])),
                }
            }
            // From here on, the anchor is simply the current row's value.
            let name = self.layout.variables[anchor.variable].name.clone();
            let written = Expr::Name(name.clone(), anchor.subscripts.to_vec());
            let mut condition = constraint.condition.replace(&written, &Expr::name(&name));
            if let Some(guard) = Expr::joined(Op::And, guards) {
                condition = Op::Implies.of([guard, condition]);
            }
            let demand = self.demand(&with_indices(&condition, &indices))?;
            return Ok(Rule { home: self.home, demand, text: constraint.to_string() });
        }
        let demand = self.demand(&constraint.condition)?;
        Ok(Rule { home: ROOT, demand, text: constraint.to_string() })
    }

    fn anchor<'e>(&self, condition: &'e Expr) -> Result<Option<Mention<'e>>> {
        let mut mentions = Vec::new();
        for part in condition.walk() {
            let Some(variable) = part.as_name().and_then(|name| self.variable(name)) else {
                continue;
            };
            let own = self.layout.variables[variable].scope;
            let scopes = self.layout.repetitions(own);
            ensure!(part.parts().len() <= scopes.len(), "`{part}` has too many subscripts");
            let kept = part.parts().iter().take_while(|part| **part != Expr::Every).count();
            let scope = match part.parts().len() - kept {
                0 => own,
                stars => self.layout.scopes[scopes[scopes.len() - stars]].parent,
            };
            mentions.push(Mention { variable, scope, subscripts: &part.parts()[..kept] });
        }
        Ok(mentions.into_iter().max_by_key(|mention| {
            let shifts = mention.subscripts.iter().filter_map(|part| self.shifted_index(part));
            let mut shifts: Vec<_> = shifts.collect();
            shifts.dedup();
            let is_late =
                mention.subscripts.last().map(|last| last.constant().unwrap_or(i128::MAX));
            let shift: i128 = shifts.iter().map(|(_, shift)| shift).sum();
            let depth = self.layout.path(ROOT, mention.scope).len();
            // A bare name, as a query's `x`, can only be the current row's.
            let freedom = if mention.subscripts.is_empty() { depth } else { shifts.len() };
            (freedom > 0, depth, freedom, shift, mention.variable, is_late)
        }))
    }

    /// `("i", 1)` for `i + 1`.
    fn shifted_index<'e>(&self, subscript: &'e Expr) -> Option<(&'e str, i128)> {
        let name = subscript.names().next().filter(|name| self.variable(name).is_none())?;
        Some((
            name,
            Op::Subtract.of([subscript.clone(), Expr::name(name)]).simplified().constant()?,
        ))
    }

    /// The case's own variable, or else one outside all cases.
    fn variable(&self, name: &str) -> Option<VariableId> {
        let case_of = |id: &VariableId| {
            let path = self.layout.path(ROOT, self.layout.variables[*id].scope);
            path.into_iter().find(|scope| self.layout.tag(*scope).is_some())
        };
        let find = |case| self.layout.named(name).find(|id| case_of(id) == case);
        find(self.case).or_else(|| find(None))
    }

    fn demand(&self, condition: &Expr) -> Result<Demand> {
        let Expr::Apply(op, parts) = condition else { bail!("`{condition}` is no condition") };
        let own_text = |expr| self.text(expr).ok().filter(|it| it.subscripts.is_empty());
        Ok(match (op, &parts[..]) {
            (Op::Letters, [text, Expr::Text(letters)]) if !letters.is_empty() => {
                let is_quoted = self.layout.case_form.is_some();
                ensure!(
                    is_quoted || !letters.contains(char::is_whitespace),
                    "a text cannot have spaces"
                );
                Demand::Letters(self.text(text)?.variable, letters.chars().collect())
            }
            (Op::In | Op::Equal, [text, options])
                if own_text(text).is_some() && options.names().next().is_none() =>
            {
                let words = options.options().iter().map(Expr::as_word).collect::<Option<_>>();
                Demand::Words(self.text(text)?.variable, words.context("expected words in quotes")?)
            }
            (Op::Distinct, [Expr::Apply(Op::Char, letter)]) if letter[1] == Expr::Every => {
                Demand::DistinctLetters(self.text(&letter[0])?.variable)
            }
            (Op::Places, [decimal, Expr::Number(places @ 1..=MOST_PLACES)]) => {
                let variable = self.place(decimal)?.variable;
                let is_decimal = self.layout.variables[variable].kind == Kind::Decimal;
                ensure!(is_decimal, "`{decimal}` is not declared as `decimal`");
                Demand::Places(variable, *places as usize)
            }
            (Op::Distinct, keys) => {
                Demand::Distinct(keys.iter().map(|key| self.key(key)).collect::<Result<_>>()?)
            }
            (Op::Apart, [one, other]) => Demand::Apart([self.key(one)?, self.key(other)?]),
            (Op::Connected, [from, to, vertices]) => {
                let key = self.key(&Op::Tuple.of([from.clone(), to.clone()]))?;
                let is_edge = |id: &VariableId| {
                    self.layout.variables[*id].scope == key.scope
                        && self.layout.path(self.home, key.scope) == [key.scope]
                };
                let end = |at: usize| key.terms[at].as_variable().filter(is_edge);
                let (from, to) =
                    end(0).zip(end(1)).context("expected `u[*], v[*]` as the edges")?;
                Demand::Connected { ends: [from, to], vertices: self.number(vertices)? }
            }
            _ => Demand::Holds(self.condition(condition)?),
        })
    }

    fn key(&self, key: &Expr) -> Result<Key> {
        let inside = self.inside(key);
        let parts = if let Expr::Apply(Op::Tuple | Op::Set, parts) = key {
            parts
        } else {
            std::slice::from_ref(key)
        };
        let term = |part| inside.word(part).or_else(|_| inside.number(part));
        let terms = parts.iter().map(term).collect::<Result<_>>()?;
        Ok(Key { scope: inside.home, terms, is_unordered: matches!(key, Expr::Apply(Op::Set, _)) })
    }

    /// Moves to the innermost scope over which a `*` in `expr` ranges.
    fn inside(&self, expr: &Expr) -> Self {
        let starred = expr.walk().into_iter().filter(|part| part.parts().contains(&Expr::Every));
        let variables = starred.filter_map(|part| self.variable(part.as_name()?));
        let scopes = variables.map(|id| self.layout.variables[id].scope);
        let home = scopes.filter(|scope| self.layout.encloses(self.home, *scope)).max();
        Self { home: home.unwrap_or(self.home), ..*self }
    }
}
