//! From text to tokens, with the limits that keep later recursion bounded, and a syntax check.

use super::extents::{Extents, needs_extents};
use super::{FileId, Kind, NO_FILE, Place, Token, Tokens};
use proc_macro2::{Span, TokenStream, TokenTree};
use smol_str::SmolStr;
use std::collections::BTreeMap;
use syn::visit::Visit;

const MAX_BRACKETS: usize = 256;
/// The parser recurses on prefix operators and the like, so a run without separators is nesting too.
const MAX_RUN: usize = 8192;

#[derive(Debug)]
pub struct Fault {
    pub offset: usize,
    pub cause: String,
}

#[derive(Default)]
pub struct Lexed {
    pub tokens: Vec<Token>,
    /// The white space and comments after the last token.
    pub tail: SmolStr,
    /// Where each statement, field, element and the like that has a condition ends, by the offset of
    /// its first attribute.
    pub extents: BTreeMap<usize, usize>,
    pub syntax_error: Option<Fault>,
}

fn fault(span: Span, cause: impl ToString) -> Fault {
    Fault { offset: span.byte_range().start, cause: cause.to_string() }
}

fn stream(text: &str) -> Result<TokenStream, Fault> {
    text.parse().map_err(|error: proc_macro2::LexError| {
        fault(
            error.span(),
            "an unbalanced bracket, an unclosed literal or comment, or a stray character",
        )
    })
}

pub fn tokenize(text: &str, file: FileId) -> Result<Lexed, Fault> {
    convert(text, file, stream(text)?)
}

/// Tokenizes a file of items, or for `include!` one that may be an expression instead.
pub fn parse(text: &str, file: FileId, may_be_expression: bool) -> Result<Lexed, Fault> {
    let stream = stream(text)?;
    let mut lexed = convert(text, file, stream.clone())?;
    check_runs(&lexed.tokens, 0)?;
    let mut finder = Extents::default();
    if may_be_expression && let Ok(expression) = syn::parse2(stream.clone()) {
        finder.visit_expr(&expression);
    } else {
        match syn::parse2(stream) {
            Ok(file) => finder.visit_file(&file),
            Err(error) => {
                let range = error.span().byte_range();
                let offset = if range.is_empty() { text.trim_end().len() } else { range.start };
                lexed.syntax_error = Some(Fault { offset, cause: error.to_string() });
            }
        }
    }
    lexed.extents = finder.found;
    proc_macro2::extra::invalidate_current_thread_spans();
    Ok(lexed)
}

/// Like [`parse`], for a file of items that is known to compile. Most of these need no parser.
pub fn parse_published(text: &str, file: FileId) -> Result<Lexed, Fault> {
    let lexed = tokenize(text, file)?;
    proc_macro2::extra::invalidate_current_thread_spans();
    if needs_extents(&lexed.tokens, true) { parse(text, file, false) } else { Ok(lexed) }
}

/// The syntax tree of a file that is within the limits.
pub fn parse_file(text: &str) -> Result<syn::File, String> {
    tokenize(text, NO_FILE)
        .and_then(|lexed| check_runs(&lexed.tokens, 0))
        .map_err(|fault| fault.cause)?;
    syn::parse_str(text).map_err(|error| error.to_string())
}

fn convert(text: &str, file: FileId, stream: TokenStream) -> Result<Lexed, Fault> {
    let mut converter = Converter { text, file, end: 0 };
    let tokens = converter.list(stream, 0)?;
    Ok(Lexed { tokens, tail: text[converter.end..].into(), ..Lexed::default() })
}

struct Converter<'a> {
    text: &'a str,
    file: FileId,
    /// Where the last token ended.
    end: usize,
}

impl Converter<'_> {
    fn list(&mut self, stream: TokenStream, depth: usize) -> Result<Vec<Token>, Fault> {
        let mut tokens: Vec<Token> = Vec::new();
        let mut trees = stream.into_iter();
        loop {
            let Gap { length, docs } = Gap::at_start_of(&self.text[self.end..]);
            // Each doc comment arrives as the tokens of an attribute, which end in a group.
            for _ in 0..docs {
                trees.find(|tree| matches!(tree, TokenTree::Group(_)));
            }
            let (before, start) = (&self.text[self.end..self.end + length], self.end + length);
            let Some(tree) = trees.next() else { return Ok(tokens) };
            let (kind, length) = match &tree {
                TokenTree::Ident(ident) => (Kind::Ident, ident.to_string().len()),
                TokenTree::Literal(literal) => (Kind::Literal, literal.to_string().len()),
                TokenTree::Punct(_) => (Kind::Punct, 1),
                TokenTree::Group(_) => (Kind::Group, 1),
            };
            self.end = start + length;
            let text = &self.text[start..self.end];
            if let Some(last) =
                tokens.last_mut().filter(|last| before.is_empty() && last.kind == Kind::Punct)
                && (last.is("'") || matches!((&*last.text, text), (":", ":") | ("-" | "=", ">")))
            {
                last.kind = if last.is("'") { Kind::Lifetime } else { Kind::Punct };
                last.text = smol_str::format_smolstr!("{}{text}", last.text);
                continue;
            }
            let place = Place { file: self.file, offset: start as u32 };
            let mut token =
                Token { kind, text: text.into(), before: before.into(), place, ..Token::default() };
            if let TokenTree::Group(group) = tree {
                if depth == MAX_BRACKETS {
                    let cause =
                        format!("brackets are nested deeper than the limit of {MAX_BRACKETS}");
                    return Err(Fault { offset: start, cause });
                }
                // Without the group, the stream is ours alone, and gives up its tokens without copies.
                let inner = group.stream();
                drop(group);
                token.inner = self.list(inner, depth + 1)?;
                let closer = self.end + Gap::at_start_of(&self.text[self.end..]).length;
                token.before_close = self.text[self.end..closer].into();
                self.end = closer + 1;
            }
            tokens.push(token);
        }
    }
}

/// The white space and comments between two tokens. Stepping over them gives each token's offset far
/// more cheaply than its span would.
struct Gap {
    length: usize,
    /// How many of the comments are doc comments.
    docs: usize,
}

impl Gap {
    fn at_start_of(text: &str) -> Self {
        let is_space =
            |c: char| c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}' | '\u{feff}');
        let (mut rest, mut docs) = (text, 0);
        loop {
            rest = rest.trim_start_matches(is_space);
            let length = match rest.as_bytes() {
                [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
                [b'/', b'*', ..] => block_comment_length(rest.as_bytes()),
                _ => return Self { length: text.len() - rest.len(), docs },
            };
            let starts = |marks: &[&str]| marks.iter().any(|mark| rest.starts_with(mark));
            docs += usize::from(
                starts(&["///", "//!", "/**", "/*!"]) && !starts(&["////", "/***", "/**/"]),
            );
            rest = &rest[length..];
        }
    }
}

/// Block comments nest.
fn block_comment_length(text: &[u8]) -> usize {
    let (mut at, mut depth) = (0, 0);
    while at < text.len() && (at == 0 || depth > 0) {
        let change =
            i32::from(text[at..].starts_with(b"/*")) - i32::from(text[at..].starts_with(b"*/"));
        depth += change;
        at += if change == 0 { 1 } else { "/*".len() };
    }
    at
}

fn check_runs(tokens: &[Token], outer: usize) -> Result<(), Fault> {
    let (mut run, mut generics) = (0, 0_usize);
    for (index, token) in tokens.iter().enumerate() {
        let previous = tokens.back(index, 1);
        let starts_anew = previous.is("{")
            && (token.is("#") || token.kind != Kind::Punct && !token.is_any(&["else", "as"]));
        run = if token.is_any(&[",", ";", "=>"]) || starts_anew { 0 } else { run + 1 };
        match &*token.text {
            "<" if previous.is_ident() && !tokens.at(index + 1).is("<") || previous.is("::") => {
                generics += 1
            }
            ">" => generics = generics.saturating_sub(1),
            ";" | "{" => generics = 0,
            _ => {}
        }
        let depth = outer + run + generics;
        if depth > MAX_RUN {
            let cause = format!(
                "an expression or type runs on for more than the limit of {MAX_RUN} tokens"
            );
            return Err(Fault { offset: token.place.offset as usize, cause });
        }
        if tokens.callee(index).is_none() {
            check_runs(&token.inner, depth)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each token as `before|text|`, checking on the way that its place is where its text is.
    fn pieces(text: &str) -> String {
        let lexed = tokenize(text, NO_FILE).unwrap();
        let mut pieces = String::new();
        super::super::walk(&lexed.tokens, &mut |list, at| {
            assert!(text[list[at].place.offset as usize..].starts_with(&*list[at].text));
            pieces += &format!("{}|{}|", list[at].before, list[at].text);
        });
        pieces + &lexed.tail
    }

    #[test]
    fn a_published_file_is_parsed_only_for_a_condition_on_no_item() {
        let table = [
            ("#[cfg(a)] fn f() {} impl S { #[inline] #[cfg(a)] fn g() {} }", false),
            ("#[cfg(test)] mod m { struct S { #[cfg(a)] b: u8 } } m!(#[cfg(a)] 1);", false),
            ("#[cfg(a)] mod m { struct S { #[cfg(a)] b: u8 } }", true),
            ("fn f() { #[cfg(a)] g!(); }", true),
            ("struct S(#[cfg(a)] fn(u8));", true),
        ];
        for (text, is_parsed) in table {
            assert_eq!(
                !parse_published(text, NO_FILE).unwrap().extents.is_empty(),
                is_parsed,
                "{text}"
            );
        }
    }

    #[test]
    fn tokens_keep_their_places_and_what_is_before_them() {
        let table = [
            ("é /* 二 /* b */ */ r#a", "|é| /* 二 /* b */ */ |r#a|"),
            ("//! a\n/// b\n#[c] /** d */", "//! a\n/// b\n|#||[||c| /** d */"),
            ("//// a\n/**/ /*** b */ c", "//// a\n/**/ /*** b */ |c|"),
            ("{ /*! a */ } 'a::b->'c' // d", "|{| |'a||::||b||->||'c'| // d"),
            ("r\"//\" 1.0e3f64 /-1", "|r\"//\"| |1.0e3f64| |/||-||1|"),
        ];
        for (text, expected) in table {
            assert_eq!(pieces(text), expected);
        }
    }
}
