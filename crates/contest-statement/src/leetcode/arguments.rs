//! How the variables of the facts make up a LeetCode case. The stored file has it as
//!
//! ```text
//! [arguments]
//! edges = [[u[i], v[i]] for i = 0 .. n - 2]
//! k
//! ```
//!
//! A name that only a length has, as `n` here, is a variable that the case does not show. The rest
//! of the crate sees an ordinary [format](Arguments::format), in which it stands like any other.

use crate::format::{Case, Counter, Node};
use crate::notation::Expr;

/// The variable that counts the calls of a design class's methods.
pub const CALLS: &str = "calls";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Arguments {
    /// Those of the function, or of a design class's constructor.
    pub first: Vec<Argument>,
    pub class: Option<String>,
    pub methods: Vec<Method>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Method {
    pub name: String,
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    pub name: String,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// A variable, with an index for each list around it.
    Value(Expr),
    /// A list with one of each, as `[u[i], v[i]]`.
    Fixed(Vec<Form>),
    List(Counter, Box<Form>),
    /// A binary tree, from a list of `[value, children]` in level order. Of `children`, 1 stands
    /// for a left child and 2 for a right one. In a search tree the values are put in order.
    Tree {
        is_search: bool,
        nodes: Box<Form>,
    },
}

impl Arguments {
    pub fn format(&self) -> Vec<Node> {
        let mut cells = cells(self.first.iter().map(|it| &it.form), &[], 0);
        if self.class.is_none() {
            return vec![Node::Line(cells)];
        }
        cells.insert(0, Node::Value(Expr::name(CALLS)));
        let line = Node::Line(cells);
        let known = line.values().into_iter().filter(|value| value.parts().is_empty());
        let known: Vec<_> = known.filter_map(Expr::as_name).collect();
        let case = |method: &Method| Case {
            tag: method.name.clone(),
            rest: self::cells(method.arguments.iter().map(|it| &it.form), &known, 0),
        };
        let cases = self.methods.iter().map(case).collect();
        let counter =
            Counter { index: "call".into(), first: Expr::Number(1), last: Expr::name(CALLS) };
        vec![line, Node::Repeat(counter, vec![Node::Choice(cases)])]
    }
}

/// The values of one row, which is inside `depth` lists: first the lengths that are not `known`
/// from outside, then single values, and then the lists that those may measure.
fn cells<'a>(forms: impl Iterator<Item = &'a Form>, known: &[&str], depth: usize) -> Vec<Node> {
    let parts: Vec<_> = forms.flat_map(Form::parts_of_row).collect();
    let (mut values, mut lists, mut lengths) = (Vec::new(), Vec::new(), Vec::new());
    for part in &parts {
        match part {
            Form::Value(value) => values.push(value),
            Form::List(counter, item) => {
                let row = cells([&**item].into_iter(), known, depth + 1);
                lists.push(Node::Repeat(counter.clone(), row));
            }
            Form::Fixed(_) | Form::Tree { .. } => unreachable!("a row's parts are taken apart"),
        }
    }
    let counters: Vec<_> = parts.iter().flat_map(|part| part.counters()).collect();
    let is_index =
        |name: &str| ["i", "j"].contains(&name) || counters.iter().any(|it| it.index == name);
    for length in counters.iter().flat_map(|counter| counter.last.walk()) {
        let Some(name) = length.as_name() else { continue };
        let is_new =
            !known.contains(&name) && !values.contains(&length) && !lengths.contains(&length);
        if is_new && !is_index(name) && length.parts().len() == depth {
            lengths.push(length);
        }
    }
    lengths.into_iter().chain(values).cloned().map(Node::Value).chain(lists).collect()
}

impl Form {
    /// The values and lists that make it up, without what is inside those lists.
    fn parts_of_row(&self) -> Vec<&Form> {
        match self {
            Self::Fixed(forms) => forms.iter().flat_map(Self::parts_of_row).collect(),
            Self::Tree { nodes, .. } => nodes.parts_of_row(),
            Self::Value(_) | Self::List(..) => vec![self],
        }
    }

    fn counters(&self) -> Vec<&Counter> {
        match self {
            Self::Value(_) => Vec::new(),
            Self::Fixed(forms) => forms.iter().flat_map(Self::counters).collect(),
            Self::List(counter, item) => [vec![counter], item.counters()].concat(),
            Self::Tree { nodes, .. } => nodes.counters(),
        }
    }
}
