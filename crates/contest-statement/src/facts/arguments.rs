//! The section `[arguments]` of the stored file, which stands for `[format]` in a LeetCode problem.

use super::read::parse_counter;
use super::write::render_counter;
use crate::leetcode::arguments::{Argument, Arguments, Form, Method};
use crate::notation::lex::Token;
use crate::notation::{Expr, Parser};
use crate::sentence::pattern;
use std::fmt::{self, Display, Formatter};

/// The words before a tree, and whether it is a search tree.
const TREES: [(&str, bool); 2] = [("tree", false), ("bst", true)];
const MOST_DEPTH: usize = 8;

impl Arguments {
    /// Adds what one line says. `None` if it is not understood.
    pub fn parse_line(&mut self, line: &str) -> Option<()> {
        let Some(call) = pattern!(r#"^(new|call) +"(\w+)" *:?(.*)$"#).captures(line) else {
            self.first.extend(parse_arguments(line)?);
            return Some(());
        };
        let (name, arguments) = (call[2].to_owned(), parse_arguments(&call[3])?);
        if &call[1] == "new" {
            self.class = Some(name);
            self.first.extend(arguments);
        } else {
            self.class.as_ref()?;
            self.methods.push(Method { name, arguments });
        }
        Some(())
    }
}

fn parse_arguments(text: &str) -> Option<Vec<Argument>> {
    // Every word is a whole name here, and never a product of shorter ones.
    let words = pattern!("[A-Za-z][A-Za-z0-9]*").find_iter(text);
    let mut parser = Parser::new(text, &Vec::from_iter(words.map(|it| it.as_str().to_owned())))?;
    let mut arguments = Vec::new();
    while let Some(token) = parser.take() {
        let Token::Word(name) = token else { return None };
        let has_form = parser.eat("==");
        let form =
            if has_form { parse_form(&mut parser, 0)? } else { Form::Value(Expr::name(&name)) };
        arguments.push(Argument { name, form });
        if parser.peek().is_some() {
            parser.expect(",")?;
        }
    }
    Some(arguments)
}

fn parse_form(parser: &mut Parser, depth: usize) -> Option<Form> {
    if depth > MOST_DEPTH {
        return None;
    }
    match parser.take()? {
        Token::Word(word) => {
            let Some(&(_, is_search)) = TREES.iter().find(|(its, _)| *its == word) else {
                return Some(Form::Value(Expr::Name(word, parser.subscripts()?)));
            };
            let nodes = parse_form(parser, depth + 1)?;
            let Form::List(_, node) = &nodes else { return None };
            let is_pair = matches!(&**node, Form::Fixed(it) if matches!(it[..], [Form::Value(_), Form::Value(_)]));
            if is_pair { Some(Form::Tree { is_search, nodes: nodes.into() }) } else { None }
        }
        Token::Symbol("[") => {
            let mut items = vec![parse_form(parser, depth + 1)?];
            loop {
                match parser.take()? {
                    Token::Symbol("]") => return Some(Form::Fixed(items)),
                    Token::Symbol(",") => items.push(parse_form(parser, depth + 1)?),
                    Token::Word(word) if word == "for" && items.len() == 1 => break,
                    _ => return None,
                }
            }
            let mut counter = parse_counter(parser)?;
            counter.last = counter.last.simplified();
            parser.expect("]")?;
            Some(Form::List(counter, items.pop()?.into()))
        }
        _ => None,
    }
}

impl Display for Arguments {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Some(class) = &self.class else {
            return self.first.iter().try_for_each(|argument| writeln!(out, "{argument}"));
        };
        let mut write_call = |word: &str, name: &str, arguments: &[Argument]| {
            let colon = if arguments.is_empty() { "" } else { ": " };
            writeln!(out, "{word} \"{name}\"{colon}{}", with_commas(arguments))
        };
        write_call("new", class, &self.first)?;
        self.methods.iter().try_for_each(|it| write_call("call", &it.name, &it.arguments))
    }
}

impl Display for Argument {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match &self.form {
            Form::Value(value) => write!(out, "{value}"),
            form => write!(out, "{} = {form}", self.name),
        }
    }
}

impl Display for Form {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Self::Value(value) => write!(out, "{value}"),
            Self::Fixed(items) => write!(out, "[{}]", with_commas(items)),
            Self::List(counter, item) => write!(out, "[{item} {}]", render_counter(counter)),
            Self::Tree { is_search, nodes } => {
                write!(out, "{} {nodes}", TREES[usize::from(*is_search)].0)
            }
        }
    }
}

fn with_commas(items: &[impl Display]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}
