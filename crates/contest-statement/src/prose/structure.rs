//! The format, as it grows line by line.

use super::values::{counter, index};
use crate::format::{Case, Counter, Node};
use crate::notation::Expr;

#[derive(Default)]
pub(super) struct Structure {
    /// The count on the first line, if all later lines are test cases.
    tests: Option<Expr>,
    /// The lines of the input, or of one test case.
    lines: Vec<Node>,
    /// A count, and the lines at the end that it repeats, as in "the first line of each album".
    group: Option<(Expr, Vec<Node>)>,
}

impl Structure {
    fn open_lines(&mut self) -> &mut Vec<Node> {
        match &mut self.group {
            Some((_, lines)) => lines,
            None => &mut self.lines,
        }
    }

    pub fn has_lines(&self) -> bool {
        !self.lines.is_empty()
    }

    /// How many subscripts a value on the next line has.
    pub fn depth(&self) -> usize {
        usize::from(self.group.is_some())
    }

    pub fn depth_of_last_line(&mut self) -> usize {
        let is_in_rows = matches!(self.open_lines().last(), Some(Node::Repeat(..)));
        self.depth() + usize::from(is_in_rows)
    }

    pub fn is_count_of_tests(&self, count: &Expr) -> bool {
        self.tests.as_ref() == Some(count)
    }

    /// The only value so far becomes the count of test cases.
    pub fn open_tests(&mut self, count: Expr) {
        self.lines.clear();
        self.tests = Some(count);
    }

    pub fn rename_count_of_tests(&mut self, count: Expr) {
        self.tests = Some(count);
    }

    pub fn open_group(&mut self, count: Expr) {
        self.close_group();
        self.group = Some((count, Vec::new()));
    }

    fn close_group(&mut self) {
        if let Some((count, lines)) = self.group.take() {
            self.lines.push(Node::Repeat(counter(0, Expr::Number(1), count), lines));
        }
    }

    pub fn add_line(&mut self, cells: Vec<Node>) {
        self.open_lines().push(Node::Line(cells));
    }

    pub fn add_rows(&mut self, count: Expr, cells: Vec<Node>) {
        let counter = counter(self.depth(), Expr::Number(1), count);
        self.open_lines().push(Node::Repeat(counter, vec![Node::Line(cells)]));
    }

    pub fn extend_last_line(&mut self, more: Vec<Node>) -> Option<()> {
        let line = match self.open_lines().last_mut()? {
            Node::Repeat(_, lines) => lines.last_mut()?,
            line => line,
        };
        let Node::Line(cells) = line else { return None };
        cells.extend(more);
        Some(())
    }

    /// Starts `count` queries, whose forms are still to come.
    pub fn open_forms(&mut self, count: Expr) {
        let counter = counter(self.depth(), Expr::Number(1), count);
        self.open_lines().push(Node::Repeat(counter, vec![Node::Choice(Vec::new())]));
    }

    /// The forms so far, if the last lines are queries.
    pub fn forms(&mut self) -> Option<&mut Vec<Case>> {
        let Node::Repeat(_, body) = self.open_lines().last_mut()? else { return None };
        let [Node::Choice(cases)] = &mut body[..] else { return None };
        Some(cases)
    }

    /// Whether only forms of the current queries have the name, which each form may use again.
    pub fn is_only_in_forms(&mut self, name: &str) -> bool {
        let cases = self.forms().into_iter().flatten();
        cases
            .flat_map(|case| &case.rest)
            .flat_map(Node::values)
            .any(|it| it.as_name() == Some(name))
    }

    /// The values that are no part of an array, but for the count of test cases.
    pub fn single_values(&self) -> Vec<Expr> {
        let lines = self.lines.iter().filter(|line| matches!(line, Node::Line(_)));
        lines.flat_map(Node::values).filter(|value| value.parts().is_empty()).cloned().collect()
    }

    /// The format, with letters for its indices that none of the variables `names` has.
    pub fn finish(mut self, names: &[String]) -> Option<Vec<Node>> {
        self.close_group();
        if self.lines.is_empty() {
            return None;
        }
        let free = ('i'..='z').map(String::from).filter(|letter| !names.contains(letter));
        let letters: Vec<_> = free.take(3).collect();
        let lines = with_letters(&self.lines, &letters);
        let Some(count) = self.tests else { return Some(lines) };
        let tests = Counter { index: "test".into(), first: Expr::Number(1), last: count.clone() };
        Some(vec![Node::Line(vec![Node::Value(count)]), Node::Repeat(tests, lines)])
    }
}

fn with_letters(nodes: &[Node], letters: &[String]) -> Vec<Node> {
    let lettered = |expr: &Expr| {
        let mut expr = expr.clone();
        for (depth, letter) in letters.iter().enumerate() {
            expr = expr.replace(&index(depth), &Expr::name(letter));
        }
        expr
    };
    let node = |node: &Node| match node {
        Node::Value(value) => Node::Value(lettered(value)),
        Node::Literal(_) => node.clone(),
        Node::Line(cells) => Node::Line(with_letters(cells, letters)),
        Node::Repeat(Counter { index, first, last }, body) => {
            let index = lettered(&Expr::name(index)).to_string();
            let counter = Counter { index, first: lettered(first), last: lettered(last) };
            Node::Repeat(counter, with_letters(body, letters))
        }
        Node::Choice(cases) => {
            let case = |case: &Case| Case {
                tag: case.tag.clone(),
                rest: with_letters(&case.rest, letters),
            };
            Node::Choice(cases.iter().map(case).collect())
        }
    };
    nodes.iter().map(node).collect()
}
