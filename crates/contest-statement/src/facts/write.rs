//! Writes the stored file.

use super::{Constraint, Facts, KINDS};
use crate::format::{Case, Counter, Node};
use crate::notation::{Expr, Op};
use std::fmt::{Display, Formatter, Write};

const INDENT: &str = "    ";

impl Display for Constraint {
    fn fmt(&self, out: &mut Formatter) -> std::fmt::Result {
        if let Some(tag) = &self.case {
            write!(out, "case {}: ", quoted(tag))?;
        }
        write!(out, "{}", self.condition)
    }
}

impl Facts {
    pub fn render(&self) -> String {
        let mut text = format!(
            "# `contest gen` makes inputs from this. Correct it where it is wrong, and delete a line\n\
             # under [unmet] once a rule covers it.\nversion {}\n\n",
            self.version()
        );
        if let Some(arguments) = &self.arguments {
            write!(text, "[arguments]\n{arguments}").ok();
        } else {
            text += "[format]\n";
            render_lines(&self.format, 0, &mut text);
        }
        text += "\n[rules]\n";
        for (word, kind) in KINDS {
            let names = self.kinds.iter().filter(|(_, its)| *its == kind).map(|(name, _)| &**name);
            let names = names.collect::<Vec<_>>().join(", ");
            if !names.is_empty() {
                writeln!(text, "{word} {names}").ok();
            }
        }
        render_rules(&self.rules, &mut text);
        if !self.output.is_empty() {
            write!(text, "\n[output]\n{}", self.output).ok();
        }
        text += "\n[unmet]\n";
        text.extend(self.unmet.iter().map(|quote| format!("- {quote}\n")));
        text
    }
}

fn quoted(text: &str) -> Expr {
    Expr::Text(text.into())
}

fn render_lines(nodes: &[Node], depth: usize, text: &mut String) {
    let indent = INDENT.repeat(depth);
    for node in nodes {
        match node {
            Node::Repeat(counter, body) => {
                writeln!(text, "{indent}{}", render_counter(counter)).ok();
                render_lines(body, depth + 1, text);
            }
            Node::Choice(cases) => text.extend(cases.iter().map(|Case { tag, rest }| {
                let line = format!("{indent}case {} {}", quoted(tag), render_cells(rest));
                format!("{}\n", line.trim_end())
            })),
            line => _ = writeln!(text, "{indent}{}", render_cells(std::slice::from_ref(line))),
        }
    }
}

fn render_cells(nodes: &[Node]) -> String {
    let cell = |node: &Node| match node {
        Node::Value(value) => value.to_string(),
        Node::Literal(text) => quoted(text).to_string(),
        Node::Line(cells) => render_cells(cells),
        Node::Repeat(counter, body) => {
            format!("({} {})", render_cells(body), render_counter(counter))
        }
        Node::Choice(_) => unreachable!("a choice is never within a line"),
    };
    nodes.iter().map(cell).collect::<Vec<_>>().join(" ")
}

pub(super) fn render_counter(Counter { index, first, last }: &Counter) -> String {
    format!("for {index} = {first} .. {last}")
}

/// `1 <= N` and a later `N <= 9` share one line.
fn render_rules(rules: &[Constraint], text: &mut String) {
    const ORDERS: &[Op] = &[Op::Less, Op::AtMost];
    let mut left: Vec<_> = rules.iter().collect();
    while !left.is_empty() {
        let mut rule = left.remove(0);
        write!(text, "{rule}").ok();
        while let Some([_, end]) = rule.condition.sides(ORDERS)
            && end.constant().is_none()
            && let Some(at) = left.iter().position(|next| {
                next.case == rule.case
                    && next.condition.sides(ORDERS).is_some_and(|its| its[0] == end)
            })
        {
            rule = left.remove(at);
            *text += &rule.condition.to_string()[end.to_string().len()..];
        }
        text.push('\n');
    }
}
