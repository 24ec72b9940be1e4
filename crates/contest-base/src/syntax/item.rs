//! Where an item ends, and what its first tokens say about it.

use super::{Kind, Token, Tokens};
use smol_str::SmolStr;
use std::ops::Range;

/// The tokens of `#[...]`.
pub const OUTER_ATTRIBUTE: &[&str] = &["#", "["];
/// The tokens of `#![...]`.
pub const INNER_ATTRIBUTE: &[&str] = &["#", "!", "["];

/// Keywords after which `::` starts a path.
pub const BEFORE_PATHS: &[&str] = &[
    "as", "break", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match", "mut",
    "return", "use", "where", "while",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ItemKind {
    Module,
    /// A struct, an enum or a union.
    Type,
    Alias,
    Trait,
    Function,
    /// A const or a static.
    Constant,
    Impl,
    Use,
    ExternCrate,
    ExternBlock,
    MacroRules,
    MacroCall,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Private,
    Restricted,
    Public,
}

#[derive(Clone, Debug)]
pub struct Head {
    pub kind: ItemKind,
    pub visibility: Visibility,
    /// The index of the first token after the attributes.
    pub start: usize,
    /// The index of the keyword, or of a called macro's path.
    pub keyword: usize,
    /// Empty where the item has none.
    pub name: SmolStr,
    pub end: usize,
}

/// The contents of the outer attributes at the start of `tokens`.
pub fn attributes(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens
        .chunks_exact(OUTER_ATTRIBUTE.len())
        .take_while(|chunk| chunk.spells(0, OUTER_ATTRIBUTE))
        .map(|chunk| &chunk.last_token().inner[..])
}

pub fn has_attribute(tokens: &[Token], name: &str) -> bool {
    attributes(tokens).any(|attribute| attribute.at(0).is(name))
}

/// The item's `#[cfg]` attributes, as text to put before something that exists only if it does.
pub fn conditions(tokens: &[Token]) -> String {
    attributes(tokens)
        .filter(|attribute| attribute.at(0).is("cfg"))
        .map(|attribute| format!("#[{}] ", attribute.text()))
        .collect()
}

/// How many tokens at the start of a module are inner attributes.
pub fn inner_attributes(tokens: &[Token]) -> usize {
    let chunks = tokens.chunks_exact(INNER_ATTRIBUTE.len());
    chunks.take_while(|chunk| chunk.spells(0, INNER_ATTRIBUTE)).flatten().count()
}

/// How many tokens at the start of an item are outer attributes.
pub fn outer_attributes(tokens: &[Token]) -> usize {
    OUTER_ATTRIBUTE.len() * attributes(tokens).count()
}

/// The index of the first `{` or `;` that is not between angle brackets, or the length.
pub fn body(tokens: &[Token], from: usize) -> usize {
    let mut depth = 0_usize;
    let is_end = |token: &Token| {
        depth = (depth + usize::from(token.is("<"))).saturating_sub(usize::from(token.is(">")));
        token.is(";") || depth == 0 && token.is("{")
    };
    tokens[from..].iter().position(is_end).map_or(tokens.len(), |offset| from + offset)
}

/// Reads the item at the start of `tokens`.
pub fn head(tokens: &[Token]) -> Head {
    let start = outer_attributes(tokens);
    let (visibility, mut at) = match tokens.at(start).is("pub") {
        true if tokens.at(start + 1).is("(") => (Visibility::Restricted, start + 2),
        true => (Visibility::Public, start + 1),
        false => (Visibility::Private, start),
    };
    let leads_on = |next: &Token| {
        next.is_any(&[
            "fn", "unsafe", "async", "extern", "impl", "trait", "static", "const", "type", "mod",
        ])
    };
    loop {
        let abi = usize::from(tokens.at(at + 1).kind == Kind::Literal);
        match &*tokens.at(at).text {
            "const" | "unsafe" | "async" | "safe" | "default" | "auto"
                if leads_on(tokens.at(at + 1)) =>
            {
                at += 1
            }
            "extern" if tokens.at(at + 1 + abi).is("fn") => at += 1 + abi,
            _ => break,
        }
    }
    let next = tokens.at(at + 1);
    let path_end = (at..).find(|&index| {
        !(tokens.at(index).is("::")
            || tokens.at(index).is_ident() && !tokens.back(index, 1).is_ident()
            || index == at)
    });
    let kind = match &*tokens.at(at).text {
        "mod" => ItemKind::Module,
        "struct" | "enum" => ItemKind::Type,
        "union" if next.is_ident() => ItemKind::Type,
        "type" => ItemKind::Alias,
        "trait" => ItemKind::Trait,
        "fn" => ItemKind::Function,
        "const" | "static" if next.is_ident() || next.is("$") => ItemKind::Constant,
        "impl" => ItemKind::Impl,
        "use" => ItemKind::Use,
        "extern" if next.is("crate") => ItemKind::ExternCrate,
        "extern" => ItemKind::ExternBlock,
        "macro_rules" if next.is("!") => ItemKind::MacroRules,
        _ if path_end.is_some_and(|end| tokens.calls_macro(end - 1)) => ItemKind::MacroCall,
        _ => ItemKind::Unknown,
    };
    let name = match kind {
        ItemKind::MacroRules | ItemKind::ExternCrate => tokens.at(at + 2).name(),
        ItemKind::Constant if next.is("mut") => tokens.at(at + 2).name(),
        ItemKind::Impl
        | ItemKind::Use
        | ItemKind::ExternBlock
        | ItemKind::MacroCall
        | ItemKind::Unknown => SmolStr::default(),
        _ => next.name(),
    };
    let last = match kind {
        ItemKind::Alias | ItemKind::Constant | ItemKind::Use | ItemKind::ExternCrate => {
            tokens.seek(at, ";")
        }
        _ => body(tokens, at.min(tokens.len())),
    };
    Head { kind, visibility, start, keyword: at, name, end: tokens.len().min(last + 1) }
}

/// The items of a module, an impl or a trait, after any inner attributes.
pub fn split(tokens: &[Token]) -> Vec<Range<usize>> {
    let mut start = inner_attributes(tokens);
    let mut ranges = Vec::new();
    while start < tokens.len() {
        let end = start + head(&tokens[start..]).end;
        ranges.push(start..end);
        start = end;
    }
    ranges
}

/// The path that starts at `from`, and the index after it. `$crate` reads as `crate`, and a leading
/// `::` as an empty segment.
pub fn path(tokens: &[Token], from: usize) -> (Vec<SmolStr>, usize) {
    let mut at = from + usize::from(tokens.at(from).is_any(&["$", "::"]));
    let mut segments = if tokens.at(from).is("::") { vec![SmolStr::default()] } else { Vec::new() };
    loop {
        segments.push(tokens.at(at).name());
        if !(tokens.at(at + 1).is("::") && tokens.at(at + 2).is_ident()) {
            return (segments, at + 1);
        }
        at += 2;
    }
}

/// Whether the token at `index` is an identifier that can start a path.
pub fn starts_path(tokens: &[Token], index: usize) -> bool {
    let previous = tokens.back(index, 1);
    let is_member = previous.is(".") && !tokens.back(index, 2).is(".");
    let is_keyword = tokens.at(index + 1).is("::") && tokens[index].is_any(BEFORE_PATHS);
    tokens[index].is_ident()
        && !is_keyword
        && !is_member
        && !previous.is("::")
        && (!previous.is("$") || tokens[index].is("crate"))
}

/// Whether the token at `at` is a `::` that starts a path, and does not continue one.
pub fn starts_absolute_path(tokens: &[Token], at: usize) -> bool {
    if !tokens[at].is("::") {
        return false;
    }
    let previous = tokens.back(at, 1);
    if previous.is_ident() {
        let is_variable = tokens.back(at, 2).is("$");
        return previous.is_any(BEFORE_PATHS) && !is_variable;
    }
    // After `>` or a macro's repetition, only a further segment tells a path from a member.
    let has_more_segments = tokens.at(at + 2).is("::") && !tokens.at(at + 3).is("<");
    has_more_segments || !previous.is_any(&[">", "*", "+", "?"])
}

/// Where the item whose keyword is at `index` starts, with its attributes and visibility.
pub fn start(tokens: &[Token], index: usize) -> usize {
    let mut start = index;
    if tokens.back(start, 2).is("pub") && tokens.back(start, 1).is("(") {
        start -= 2;
    } else if tokens.back(start, 1).is("pub") {
        start -= 1;
    }
    while tokens.spells(start.wrapping_sub(OUTER_ATTRIBUTE.len()), OUTER_ATTRIBUTE) {
        start -= OUTER_ATTRIBUTE.len();
    }
    start
}

/// Whether the token at `index` is where a crate's name would be: first in a longer path, or after a leading `::`.
pub fn may_name_crate(tokens: &[Token], index: usize) -> bool {
    let before = tokens.back(index, 2);
    match tokens.back(index, 1).is("::") {
        true => !before.is_ident() || before.is_any(BEFORE_PATHS),
        false => tokens.at(index + 1).is("::"),
    }
}

/// An outer attribute in a list of tokens.
#[derive(Clone, Copy)]
pub struct Attribute {
    /// The index of its `#`.
    pub start: usize,
}

impl Attribute {
    /// The index of the group that holds its contents.
    pub fn brackets(self) -> usize {
        self.start + 1
    }

    pub fn end(self) -> usize {
        self.start + OUTER_ATTRIBUTE.len()
    }

    /// Takes it out, and gives its spacing to what follows.
    pub fn remove(self, tokens: &mut Vec<Token>) {
        let before = tokens.drain(self.start..self.end()).next().unwrap_or_default().before;
        if let Some(next) = tokens.get_mut(self.start) {
            next.before = before;
        }
    }
}

/// The first attribute whose contents pass `test`, on the item at `start`.
pub fn find_attribute(
    tokens: &[Token],
    start: usize,
    test: impl Fn(&[Token]) -> bool,
) -> Option<Attribute> {
    let number = attributes(&tokens[start..]).position(test)?;
    Some(Attribute { start: start + OUTER_ATTRIBUTE.len() * number })
}

/// `items`, each under the [`conditions`] of the item that `outer` starts with.
pub fn under_conditions(items: &[Token], outer: &[Token]) -> Vec<Token> {
    let conditions = super::quote(&format!("\n{}", conditions(outer)));
    split(items).into_iter().flat_map(|item| [&conditions[..], &items[item]].concat()).collect()
}

/// Whether the group at `index` follows `mod name` or `mod $name`.
pub fn is_module_body(tokens: &[Token], index: usize) -> bool {
    tokens.back(index, 2).is("mod") || tokens.spells(index.wrapping_sub(3), &["mod", "$"])
}
