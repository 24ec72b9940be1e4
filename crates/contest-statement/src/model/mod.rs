//! The facts with every name resolved, and inputs as data on which rules can be checked.
//!
//! A *scope* is the whole input, one repetition or one form of a query. It has *rows*: the whole
//! input has one, and `for i = 1 .. M` has `M` in each row of the scope around it. A variable has
//! one value in each row of its scope. Repetitions with the same ends share a scope, so that
//! `A[i]` and `B[i]` are in one row even if they stand on different lines.

mod bind;
mod case_text;
mod check;
mod rule;
mod table;
mod text;

pub(super) use rule::{Demand, Key, Place, Rule, Term};
pub(super) use table::{Table, is_prime};

use super::facts::{Facts, Kind};
use super::format::{Counter, Node};
use super::notation::Expr;
use anyhow::{Context, Result, ensure};

pub(super) type ScopeId = usize;
pub(super) type VariableId = usize;

/// The scope of the whole input.
pub(super) const ROOT: ScopeId = 0;

pub(super) struct Layout {
    pub scopes: Vec<Scope>,
    /// In the order of the input. Each form of a query has its own, even if names are shared.
    pub variables: Vec<Variable>,
    pub steps: Vec<Step>,
    /// Set if an input is a LeetCode case, and not lines of words.
    pub case_form: Option<case_text::CaseForm>,
}

pub(super) struct Scope {
    /// The root is its own parent.
    pub parent: ScopeId,
    pub rows: Rows,
    pub variables: Vec<VariableId>,
    pub children: Vec<ScopeId>,
}

/// How many rows a scope has in each row of its parent.
pub(super) enum Rows {
    One,
    Counted {
        counter: Counter,
        first: Term,
        length: Term,
    },
    /// One if the query has this tag, and otherwise none.
    Tagged(String),
}

pub(super) struct Variable {
    pub name: String,
    pub scope: ScopeId,
    pub kind: Kind,
    /// How many the format shows: none for a test case's `N`, although every case has its own.
    pub subscripts: usize,
}

/// A [`Node`] with its names resolved.
pub(super) enum Step {
    Value(VariableId),
    Literal(String),
    Line(Vec<Step>),
    Repeat(ScopeId, Vec<Step>),
    /// The forms of a query, each a `Repeat` of a tagged scope.
    Choice(Vec<Step>),
}

impl Layout {
    pub fn new(facts: &Facts) -> Result<Self> {
        let root = Scope { parent: ROOT, rows: Rows::One, variables: vec![], children: vec![] };
        let mut layout =
            Self { scopes: vec![root], variables: Vec::new(), steps: Vec::new(), case_form: None };
        layout.steps = layout.add(&facts.format, ROOT, &[], facts)?;
        if let Some(arguments) = &facts.arguments {
            layout.case_form = Some(case_text::CaseForm::new(arguments, &layout)?);
        }
        Ok(layout)
    }

    fn add(
        &mut self,
        nodes: &[Node],
        scope: ScopeId,
        indices: &[bind::Index],
        facts: &Facts,
    ) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        for node in nodes {
            steps.push(match node {
                Node::Literal(text) => Step::Literal(text.clone()),
                Node::Value(value) => Step::Value(self.add_variable(value, scope, facts)?),
                Node::Line(cells) => Step::Line(self.add(cells, scope, indices, facts)?),
                Node::Repeat(counter, body) => {
                    let inner = self.counted_scope(counter, body, scope, indices)?;
                    let indices = [indices, &[bind::Index::of(&counter.index, inner)]].concat();
                    Step::Repeat(inner, self.add(body, inner, &indices, facts)?)
                }
                Node::Choice(cases) => {
                    let is_first = self.cases_in(scope).next().is_none();
                    ensure!(is_first, "the `case` lines of a repetition must stand together");
                    let mut forms = Vec::new();
                    for case in cases {
                        let inner = self.add_scope(scope, Rows::Tagged(case.tag.clone()));
                        let mut cells = vec![Step::Literal(case.tag.clone())];
                        cells.extend(self.add(&case.rest, inner, indices, facts)?);
                        forms.push(Step::Repeat(inner, vec![Step::Line(cells)]));
                    }
                    Step::Choice(forms)
                }
            });
        }
        Ok(steps)
    }

    fn add_variable(&mut self, value: &Expr, scope: ScopeId, facts: &Facts) -> Result<VariableId> {
        let name = value.as_name().context("a value needs a name")?;
        let is_twice = self.named(name).any(|other| self.variables[other].scope == scope);
        ensure!(!is_twice, "the format has `{name}` twice");
        let kind = facts.kinds.iter().find(|(its, _)| its == name);
        self.variables.push(Variable {
            name: name.into(),
            scope,
            kind: kind.map_or(Kind::Integer, |(_, kind)| *kind),
            subscripts: value.parts().len(),
        });
        self.scopes[scope].variables.push(self.variables.len() - 1);
        Ok(self.variables.len() - 1)
    }

    fn counted_scope(
        &mut self,
        counter: &Counter,
        body: &[Node],
        parent: ScopeId,
        indices: &[bind::Index],
    ) -> Result<ScopeId> {
        let term = |expr| bind::term_in(self, parent, indices, expr);
        let (first, length) = (term(&counter.first)?, term(&counter.length())?);
        let values: Vec<_> = body.iter().flat_map(Node::values).collect();
        let is_array = !values.is_empty() && values.iter().all(|value| !value.parts().is_empty());
        let twin = self.scopes[parent].children.iter().copied().find(|other| {
            let is_same = matches!(&self.scopes[*other].rows,
                Rows::Counted { first: its, length: too, .. } if (its, too) == (&first, &length));
            is_same && is_array && !self.is_procedural(*other)
        });
        let rows = Rows::Counted { counter: counter.clone(), first, length };
        Ok(twin.unwrap_or_else(|| self.add_scope(parent, rows)))
    }

    fn add_scope(&mut self, parent: ScopeId, rows: Rows) -> ScopeId {
        let id = self.scopes.len();
        self.scopes.push(Scope { parent, rows, variables: Vec::new(), children: Vec::new() });
        self.scopes[parent].children.push(id);
        id
    }

    pub fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = VariableId> + 'a {
        (0..self.variables.len()).filter(move |id| self.variables[*id].name == name)
    }

    /// Whether the rows are test cases or queries, and not the items of arrays.
    pub fn is_procedural(&self, scope: ScopeId) -> bool {
        let mut variables = self.scopes[scope].variables.iter();
        variables.any(|id| self.variables[*id].subscripts == 0)
            || self.cases_in(scope).next().is_some()
    }

    /// The repetition of test cases, if the input is just their number and then them.
    pub fn test_cases(&self) -> Option<ScopeId> {
        let root = &self.scopes[ROOT];
        let (&[count], &[scope]) = (&root.variables[..], &root.children[..]) else { return None };
        let are_tests = self.length(scope) == Some(&Term::value(count))
            && self.is_procedural(scope)
            && self.cases_in(scope).next().is_none();
        if are_tests { Some(scope) } else { None }
    }

    pub fn cases_in(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        self.scopes[scope].children.iter().copied().filter(|child| self.tag(*child).is_some())
    }

    pub fn tag(&self, scope: ScopeId) -> Option<&str> {
        match &self.scopes[scope].rows {
            Rows::Tagged(tag) => Some(tag),
            _ => None,
        }
    }

    /// The number of rows, if the scope is a repetition.
    pub fn length(&self, scope: ScopeId) -> Option<&Term> {
        match &self.scopes[scope].rows {
            Rows::Counted { length, .. } => Some(length),
            _ => None,
        }
    }

    pub fn counter(&self, scope: ScopeId) -> Option<&Counter> {
        match &self.scopes[scope].rows {
            Rows::Counted { counter, .. } => Some(counter),
            _ => None,
        }
    }

    /// The scopes from just inside `outer` down to `inner`.
    pub fn path(&self, outer: ScopeId, inner: ScopeId) -> Vec<ScopeId> {
        let upwards = std::iter::successors(Some(inner), |scope| Some(self.scopes[*scope].parent));
        let mut path: Vec<_> = upwards.take_while(|scope| ![outer, ROOT].contains(scope)).collect();
        path.reverse();
        path
    }

    /// The repetitions around a scope and the scope itself, outermost first.
    pub fn repetitions(&self, scope: ScopeId) -> Vec<ScopeId> {
        self.path(ROOT, scope).into_iter().filter(|scope| self.length(*scope).is_some()).collect()
    }

    pub fn encloses(&self, outer: ScopeId, inner: ScopeId) -> bool {
        outer == ROOT || self.path(ROOT, inner).contains(&outer)
    }
}

impl Step {
    pub fn variables(&self) -> Vec<VariableId> {
        match self {
            Self::Value(id) => vec![*id],
            Self::Literal(_) => Vec::new(),
            Self::Line(steps) | Self::Repeat(_, steps) | Self::Choice(steps) => {
                steps.iter().flat_map(Self::variables).collect()
            }
        }
    }
}
