//! Reads the stored file, which a user may have edited.

use super::ambiguity::ambiguity;
use super::{Constraint, Facts, KINDS, NEWEST_VERSION};
use crate::format::{Case, Counter, Node};
use crate::notation::lex::Token;
use crate::notation::{self, Expr, Parser};
use anyhow::{Context, Result, bail, ensure};

/// Repetitions may nest this deeply.
const MOST_DEPTH: usize = 8;

impl Facts {
    /// Errors start with the number of the line.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let lines = (1..).zip(text.lines()).map(|(number, line)| Line {
            number,
            indent: line.len() - line.trim_start().len(),
            text: line.trim(),
        });
        let lines: Vec<_> =
            lines.filter(|line| !line.text.is_empty() && !line.text.starts_with('#')).collect();
        let mut sections = lines.chunk_by(|_, line| !line.text.starts_with('['));
        let version = match sections.next() {
            Some([line]) => line.text.to_lowercase().strip_prefix("version").map(String::from),
            _ => None,
        };
        let version = version.and_then(|version| version.trim().parse::<u32>().ok());
        let version = version.context("it must start with `version 1`")?;
        ensure!(
            (1..=NEWEST_VERSION).contains(&version),
            "it has version {version}, and this tool reads 1 to {NEWEST_VERSION}"
        );

        let mut facts = Self::default();
        for section in sections {
            let (heading, lines) = (&section[0], &section[1..]);
            match &*heading.text.to_lowercase() {
                "[format]" => facts.format.extend(parse_lines(lines, 0, &mut Vec::new())?),
                "[rules]" => lines.iter().try_for_each(|line| facts.parse_rule(line, version))?,
                "[arguments]" => facts.parse_arguments(lines)?,
                "[output]" => lines.iter().try_for_each(|line| facts.parse_output_rule(line))?,
                "[unmet]" => facts.unmet.extend(
                    lines
                        .iter()
                        .map(|line| line.text.strip_prefix("- ").unwrap_or(line.text).into()),
                ),
                _ => bail!(
                    "line {}: expected [format], [arguments], [rules], [output] or [unmet]",
                    heading.number
                ),
            }
        }
        ensure!(!facts.format.is_empty(), "it has no [format]");
        Ok(facts)
    }

    fn parse_arguments(&mut self, lines: &[Line]) -> Result<()> {
        let arguments = self.arguments.get_or_insert_default();
        for line in lines {
            arguments.parse_line(line.text).ok_or_else(|| line.not_understood())?;
        }
        ensure!(
            arguments.class.is_none() || !arguments.methods.is_empty(),
            "the class has no `call`"
        );
        self.format = arguments.format();
        Ok(())
    }

    fn parse_output_rule(&mut self, line: &Line) -> Result<()> {
        let names = self.names();
        self.output.parse_line(line.text, &names).with_context(|| format!("line {}", line.number))
    }

    fn parse_rule(&mut self, line: &Line, version: u32) -> Result<()> {
        if let Some(ambiguity) = ambiguity(line.text) {
            let message = format!("line {}: {ambiguity}", line.number);
            ensure!(version == 1, message);
            self.unmet.push(message);
        }
        let names = self.names();
        let (word, rest) = line.text.split_once(' ').unwrap_or_default();
        if let Some((_, kind)) = KINDS.iter().find(|(its, _)| *its == word) {
            for name in rest.split(',').map(str::trim) {
                let is_known = names.iter().any(|known| known == name);
                ensure!(is_known, "line {}: the format has no `{name}`", line.number);
                self.kinds.push((name.into(), *kind));
            }
            return Ok(());
        }
        let (case, condition) = match (word, rest.split_once("\":")) {
            ("case", Some((tag, rest))) => (serde_json::from_str(&format!("{tag}\"")).ok(), rest),
            _ => (None, line.text),
        };
        let condition =
            notation::formula(condition, &names).ok_or_else(|| line.not_understood())?;
        let conditions = condition.with_labels(&names).conditions().into_iter();
        self.rules.extend(conditions.map(|condition| Constraint { case: case.clone(), condition }));
        Ok(())
    }
}

struct Line<'a> {
    number: usize,
    indent: usize,
    text: &'a str,
}

impl Line<'_> {
    fn not_understood(&self) -> anyhow::Error {
        let start: String = self.text.chars().take(80).collect();
        anyhow::anyhow!("line {}: cannot understand `{start}`", self.number)
    }
}

/// `names` has the variables so far, which the ends of a repetition may use.
fn parse_lines(mut lines: &[Line], depth: usize, names: &mut Vec<String>) -> Result<Vec<Node>> {
    let mut nodes = Vec::new();
    while let [line, rest @ ..] = lines {
        let body;
        (body, lines) = rest.split_at(rest.iter().take_while(|it| it.indent > line.indent).count());
        let mut parser = Parser::new(line.text, names).ok_or_else(|| line.not_understood())?;
        if parser.eat("for") {
            let counter = parse_counter(&mut parser).ok_or_else(|| line.not_understood())?;
            ensure!(parser.peek().is_none(), line.not_understood());
            ensure!(!body.is_empty(), "line {}: nothing is indented below `for`", line.number);
            ensure!(depth < MOST_DEPTH, "line {}: `for` is nested too deeply", line.number);
            nodes.push(Node::Repeat(counter, parse_lines(body, depth + 1, &mut parser.names)?));
        } else {
            ensure!(
                body.is_empty(),
                "line {}: only `for` has lines indented below it",
                line.number
            );
            let is_case = parser.eat("case");
            let cells = parse_cells(&mut parser).ok_or_else(|| line.not_understood())?;
            ensure!(parser.peek().is_none(), line.not_understood());
            match (is_case, cells.split_first(), nodes.last_mut()) {
                (false, ..) => nodes.push(Node::Line(cells)),
                (true, Some((Node::Literal(tag), rest)), previous) => {
                    let case = Case { tag: tag.clone(), rest: rest.to_vec() };
                    match previous {
                        Some(Node::Choice(cases)) => cases.push(case),
                        _ => nodes.push(Node::Choice(vec![case])),
                    }
                }
                _ => bail!("line {}: `case` needs a tag in quotes", line.number),
            }
        }
        *names = parser.names;
    }
    Ok(nodes)
}

fn parse_cells(parser: &mut Parser) -> Option<Vec<Node>> {
    let mut cells = Vec::new();
    loop {
        match parser.peek() {
            None => return Some(cells),
            Some(Token::Word(word)) if word == "for" => return Some(cells),
            _ => {}
        }
        cells.push(match parser.take()? {
            Token::Text(text) => Node::Literal(text),
            Token::Word(mut name) => {
                while parser.eat("_") {
                    name = Expr::Name(name, vec![parser.bare_script()?]).labelled_name()?;
                }
                parser.names.push(name.clone());
                Node::Value(Expr::Name(name, parser.subscripts()?))
            }
            Token::Symbol("(") => {
                let body = parse_cells(parser)?;
                parser.expect("for")?;
                let counter = parse_counter(parser)?;
                parser.expect(")")?;
                Node::Repeat(counter, body)
            }
            _ => return None,
        });
    }
}

pub(super) fn parse_counter(parser: &mut Parser) -> Option<Counter> {
    let Token::Word(index) = parser.take()? else { return None };
    parser.expect("==")?;
    let first = parser.sum()?.with_labels(&parser.names);
    parser.expect("...")?;
    Some(Counter { index, first, last: parser.sum()?.with_labels(&parser.names) })
}
