//! One token, and small questions about a list of them.

use rustc_hash::FxHashSet;
use smol_str::SmolStr;
use std::ops::Range;

/// One of the files that were read, counted from 1.
pub type FileId = u32;

/// The file of the tokens that the bundler makes up.
pub const NO_FILE: FileId = 0;

/// A byte offset in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    /// 0 for a token that the bundler made up.
    pub file: FileId,
    pub offset: u32,
}

impl Place {
    /// Whether the bundler made the token up.
    pub fn is_generated(self) -> bool {
        self.file == NO_FILE
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    Ident,
    Lifetime,
    Literal,
    /// One character, or `::`, `->` or `=>`.
    #[default]
    Punct,
    /// Brackets with their contents. The text is the opening one.
    Group,
}

#[derive(Clone, Debug, Default)]
pub struct Token {
    pub kind: Kind,
    pub text: SmolStr,
    /// The white space and comments before it, doc comments included.
    pub before: SmolStr,
    pub place: Place,
    pub inner: Vec<Token>,
    pub before_close: SmolStr,
}

static NOTHING: Token = Token {
    kind: Kind::Punct,
    text: SmolStr::new_inline(""),
    before: SmolStr::new_inline(""),
    place: Place { file: NO_FILE, offset: 0 },
    inner: Vec::new(),
    before_close: SmolStr::new_inline(""),
};

impl Token {
    // Every pass asks this of every token. Inlined, a comparison with a constant is a few instructions.
    #[inline(always)]
    pub fn is(&self, text: &str) -> bool {
        self.text.as_str() == text
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&&*self.text)
    }

    pub fn is_ident(&self) -> bool {
        self.kind == Kind::Ident
    }

    pub fn is_group(&self) -> bool {
        self.kind == Kind::Group
    }

    /// The bracket that ends a group.
    pub fn closer(&self) -> &'static str {
        match &*self.text {
            "(" => ")",
            "[" => "]",
            _ => "}",
        }
    }

    /// An identifier without its `r#`.
    pub fn name(&self) -> SmolStr {
        self.text.strip_prefix("r#").map_or_else(|| self.text.clone(), SmolStr::new)
    }

    /// The value of a string literal.
    pub fn string(&self) -> Option<String> {
        if self.kind != Kind::Literal {
            return None;
        }
        Some(syn::parse_str::<syn::LitStr>(&self.text).ok()?.value())
    }
}

/// Tokens for a snippet of our own.
pub fn quote(text: &str) -> Vec<Token> {
    super::lex::tokenize(text, NO_FILE)
        .unwrap_or_else(|fault| panic!("bad snippet `{text}`: {}", fault.cause))
        .tokens
}

/// Tokens for a snippet that takes the place, and the spacing, of `old`.
pub fn quote_at(text: &str, old: &Token) -> Vec<Token> {
    fn settle(tokens: &mut [Token], place: Place) {
        for token in tokens {
            token.place = place;
            settle(&mut token.inner, place);
        }
    }
    let mut tokens = quote(text);
    settle(&mut tokens, old.place);
    if let Some(first) = tokens.first_mut() {
        first.before = old.before.clone();
    }
    tokens
}

/// Like [`quote_at`], with the tokens of each part in place of its name.
pub fn fill(template: &str, old: &Token, parts: &[(&str, &[Token])]) -> Vec<Token> {
    fn substitute(tokens: Vec<Token>, parts: &[(&str, &[Token])]) -> Vec<Token> {
        let replacement = |mut token: Token| match parts.iter().find(|(name, _)| token.is(name)) {
            Some((_, part)) => part.to_vec(),
            None => {
                token.inner = substitute(std::mem::take(&mut token.inner), parts);
                vec![token]
            }
        };
        tokens.into_iter().flat_map(replacement).collect()
    }
    substitute(quote_at(template, old), parts)
}

/// Puts a snippet in place of the tokens in `range`, and returns the index after it.
pub fn replace(tokens: &mut Vec<Token>, range: Range<usize>, text: &str) -> usize {
    let new = quote_at(text, &tokens[range.start]);
    let end = range.start + new.len();
    tokens.splice(range, new);
    end
}

/// Calls `visit` with every list and index, at every depth, in the order of the text.
pub fn walk<'a>(tokens: &'a [Token], visit: &mut dyn FnMut(&'a [Token], usize)) {
    for (index, token) in tokens.iter().enumerate() {
        visit(tokens, index);
        if token.is_group() {
            walk(&token.inner, visit);
        }
    }
}

/// The place of the first token, at any depth, whose list and index pass `test`.
pub fn find(tokens: &[Token], test: impl Fn(&[Token], usize) -> bool) -> Option<Place> {
    // The work is not generic, so that it is compiled once and not for each of the many callers.
    fn search(tokens: &[Token], test: &dyn Fn(&[Token], usize) -> bool) -> Option<Place> {
        for (index, token) in tokens.iter().enumerate() {
            if test(tokens, index) {
                return Some(token.place);
            }
            if let Some(place) = search(&token.inner, test) {
                return Some(place);
            }
        }
        None
    }
    search(tokens, &test)
}

/// Takes tokens out, with their doc comments, and leaves other comments to whatever comes next.
/// `after` is the spacing that follows the list.
pub fn remove(tokens: &mut Vec<Token>, range: Range<usize>, after: &mut SmolStr) {
    let start = range.start;
    let Some(first) = tokens.drain(range).next() else { return };
    let next = tokens.get_mut(start).map_or(after, |token| &mut token.before);
    let mut kept = &*first.before;
    let outer_doc = |(at, _): &(usize, &str)| {
        kept[..*at].rsplit('\n').next().is_some_and(|line| line.trim().is_empty())
    };
    let doc = ["///", "/**"]
        .iter()
        .flat_map(|mark| kept.match_indices(mark).find(outer_doc))
        .map(|(at, _)| at)
        .min();
    // A mark inside a block comment starts nothing.
    if let Some(at) =
        doc.filter(|&at| kept[..at].matches("/*").count() == kept[..at].matches("*/").count())
    {
        kept = &kept[..at];
    }
    let comments = kept.trim_end();
    *next = match next.find('\n') {
        _ if comments.is_empty() && next.trim().is_empty() && !next.contains('\n') => kept.into(),
        Some(end) if !next[..end].contains("/*") => format!("{comments}{}", &next[end..]).into(),
        _ => format!("{kept}{next}").into(),
    };
}

/// Questions about a list of tokens. An index past either end gives a token that matches nothing.
pub trait Tokens {
    fn at(&self, index: usize) -> &Token;

    /// The token `distance` before `index`.
    fn back(&self, index: usize, distance: usize) -> &Token {
        self.at(index.wrapping_sub(distance))
    }

    /// The last token, which holds the body of an item that has one.
    fn last_token(&self) -> &Token;

    /// Whether the texts at `index` and after are these.
    #[inline(always)]
    fn spells(&self, index: usize, texts: &[&str]) -> bool {
        let is_at = |(offset, text): (usize, &&str)| self.at(index.wrapping_add(offset)).is(text);
        // The first text nearly always settles it, and is compared without a loop.
        texts.first().is_none_or(|first| is_at((0, first))) && texts.iter().enumerate().all(is_at)
    }

    /// Whether the identifier at `index` is followed by `!` and a macro's arguments.
    fn calls_macro(&self, index: usize) -> bool {
        let keywords = ["if", "while", "match", "return", "in", "break", "mut"];
        self.at(index.wrapping_add(2)).is_group()
            && self.at(index.wrapping_add(1)).is("!")
            && self.at(index).is_ident()
            && !self.at(index).is_any(&keywords)
    }

    /// The name of the macro whose arguments are the group at `index`.
    fn callee(&self, index: usize) -> Option<&Token> {
        self.calls_macro(index.wrapping_sub(2)).then(|| self.back(index, 2))
    }

    /// The index of the first `text` at or after `from`, or the length.
    fn seek(&self, from: usize, text: &str) -> usize;

    /// What is between the commas, without empty parts.
    fn parts(&self) -> impl Iterator<Item = &[Token]>;

    /// Every identifier, at any depth.
    fn names(&self) -> FxHashSet<SmolStr>;

    /// Whether any token, at any depth, has this text.
    fn mentions(&self, text: &str) -> bool;

    /// One line of text that lexes as these tokens.
    fn text(&self) -> String;
}

impl Tokens for [Token] {
    fn at(&self, index: usize) -> &Token {
        self.get(index).unwrap_or(&NOTHING)
    }

    fn last_token(&self) -> &Token {
        self.last().unwrap_or(&NOTHING)
    }

    fn seek(&self, from: usize, text: &str) -> usize {
        (from..self.len()).find(|&index| self[index].is(text)).unwrap_or(self.len())
    }

    fn parts(&self) -> impl Iterator<Item = &[Token]> {
        self.split(|token| token.is(",")).filter(|part| !part.is_empty())
    }

    fn names(&self) -> FxHashSet<SmolStr> {
        let mut names = FxHashSet::default();
        walk(self, &mut |list, index| {
            if list[index].is_ident() {
                names.insert(list[index].name());
            }
        });
        names
    }

    fn mentions(&self, text: &str) -> bool {
        self.iter().any(|token| token.is(text) || token.inner.mentions(text))
    }

    fn text(&self) -> String {
        let mut text = String::new();
        for token in self {
            if !text.is_empty() && !token.before.is_empty() {
                text.push(' ');
            }
            text += &token.text;
            if token.is_group() {
                text += &token.inner.text();
                text += token.closer();
            }
        }
        text
    }
}
