//! Splits the lines of a written format into names, literals and ellipses.

use super::fold::Piece;
use crate::notation::lex::Token;
use crate::notation::{Expr, Parser};

/// A name this long is a word, such as `query`, and not a symbol.
pub(super) const WORD_LENGTH: usize = 4;

/// Each line as a [`Piece::Line`], or [`Piece::Dots`] if it has nothing else.
pub(super) fn lines(text: &str, names: &mut Vec<String>) -> Option<Vec<Piece>> {
    let mut lines = Vec::new();
    for line in text.lines() {
        let cells = cells(line, names)?;
        let is_dots = |cell: &Piece| *cell == Piece::Dots || *cell == Piece::Literal(".".into());
        if cells.is_empty() {
            continue;
        } else if !cells.iter().all(is_dots) {
            lines.push(Piece::Line(cells));
        } else if lines.last() != Some(&Piece::Dots) {
            lines.push(Piece::Dots);
        }
    }
    Some(lines)
}

/// `names` has those that came before, which subscripts may use, and gets the new ones.
fn cells(line: &str, names: &mut Vec<String>) -> Option<Vec<Piece>> {
    let mut parser = Parser::new(line, names)?;
    let mut cells = Vec::new();
    loop {
        let follows_space = parser.skip_spaces();
        let is_joined = !follows_space && !cells.is_empty();
        let cell = match parser.take() {
            None => return Some(cells),
            Some(Token::Symbol("{" | "}")) => continue,
            Some(Token::Symbol("...")) if cells.last() == Some(&Piece::Dots) => continue,
            Some(Token::Unknown(dot)) if dot == "." && cells.last() == Some(&Piece::Dots) => {
                continue;
            }
            Some(Token::Symbol("...")) => Piece::Dots,
            Some(Token::Word(name)) => {
                let value = named(name, &mut parser, cells.is_empty())?;
                names.extend(value.as_name().map(String::from));
                parser.names.clone_from(names);
                Piece::Value(value)
            }
            Some(Token::Number(number)) => Piece::Literal(number.to_string()),
            Some(Token::Text(text) | Token::Unknown(text)) => Piece::Literal(text),
            Some(Token::Symbol(sign)) => Piece::Literal(sign.replace("==", "=")),
            Some(Token::Space) => continue,
        };
        // Two things that touch are one word, which only letters of the same name can be.
        if is_joined && !can_touch(cells.last()?, &cell) {
            return None;
        }
        cells.push(cell);
    }
}

fn can_touch(left: &Piece, right: &Piece) -> bool {
    match (left, right) {
        (Piece::Value(left), Piece::Value(right)) => left.as_name() == right.as_name(),
        _ => *left == Piece::Dots || *right == Piece::Dots,
    }
}

/// Reads the subscripts of `name`. A word that starts a line may be numbered without them, as in
/// `query 1`, `query1` and `query Q`.
fn named(name: String, parser: &mut Parser, starts_line: bool) -> Option<Expr> {
    let mut subscripts = parser.subscripts()?;
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    if starts_line && subscripts.is_empty() && is_placeholder(stem) {
        if let Ok(number) = name[stem.len()..].parse() {
            return Some(Expr::Name(stem.into(), vec![Expr::Number(number)]));
        }
        subscripts.extend(parser.atom());
    }
    Some(Expr::Name(name, subscripts))
}

/// Whether a name stands for lines that are described elsewhere.
pub(super) fn is_placeholder(name: &str) -> bool {
    let name = name.to_lowercase();
    ["query", "case", "test", "event", "operation"].iter().any(|word| name.contains(word))
}
