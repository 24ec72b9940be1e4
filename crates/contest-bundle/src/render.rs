//! From tokens back to text, with a map from the text to the files that it came from.
//!
//! ```text
//! // As written                     Tidy                      Minified
//! /// Twice `n`.
//! fn twice(n: u8) -> u8 {           fn twice(n: u8) -> u8 {   fn twice(n:u8)->u8{n*2}
//!     n * 2 // may overflow           n * 2
//! }                                 }
//! ```

use contest_base::syntax::macros::{self, Mentions};
use contest_base::syntax::{Kind, Place, Token, Tokens};
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

/// Pairs of characters that would lex as one token, or start a comment, if they touched.
const COMPOUNDS: &[&str] = &[
    "&&", "||", "<<", ">>", "<=", ">=", "==", "!=", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=",
    "->", "=>", "::", "..", ".=", "<-", "//", "/*", "##",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    AsWritten,
    /// Without comments and blank lines, and indented with tabs.
    Tidy,
    Minified,
}

#[derive(Clone, Default)]
pub struct Text {
    pub text: String,
    /// Where each token starts in `text`, in order, and where it came from.
    pub map: Vec<(usize, Place)>,
}

impl Text {
    /// The origin of the text at `offset`, or of the nearest text before it that has one.
    pub fn place(&self, offset: usize) -> Option<Place> {
        let count = self.map.partition_point(|&(start, _)| start <= offset);
        self.map[..count].last().map(|&(_, place)| place).filter(|place| !place.is_generated())
    }

    pub fn append(&mut self, other: &Self) {
        self.map.extend(other.map.iter().map(|&(start, place)| (start + self.text.len(), place)));
        self.text += &other.text;
    }

    /// Adds text that has no origin.
    pub fn push(&mut self, text: &str) {
        self.map.push((self.text.len(), Place::default()));
        self.text += text;
    }
}

#[derive(Default)]
pub struct Renderer {
    pub output: Text,
    /// Macros that can observe their arguments' spacing, through `stringify!`.
    sees_spacing: FxHashSet<SmolStr>,
    /// Macros with a rule that needs doc comments in its arguments.
    sees_docs: FxHashSet<SmolStr>,
    /// The kind of the token that was written last.
    last: Kind,
    /// A `.` after a number would become part of it.
    last_is_number: bool,
}

impl Renderer {
    /// `tokens` are everything that will be written.
    pub fn new(tokens: &[Token]) -> Self {
        let mut mentions = Mentions::default();
        mentions.add(tokens);
        let mut sees_docs = FxHashSet::default();
        macros::each_definition(tokens, |name, rules| {
            if (0..rules.len())
                .any(|rule| macros::is_matcher(rules, rule) && needs_attribute(&rules[rule].inner))
            {
                sees_docs.insert(name.name());
            }
        });
        let sees_spacing = mentions.with_callers(FxHashSet::from_iter(["stringify".into()]));
        Self { sees_spacing, sees_docs: mentions.with_callers(sees_docs), ..Self::default() }
    }

    pub fn write(&mut self, tokens: &[Token], style: Style) {
        self.write_indented(tokens, style, 0);
    }

    fn write_indented(&mut self, tokens: &[Token], style: Style, depth: usize) {
        for (at, token) in tokens.iter().enumerate() {
            // A line that goes on from the one before is indented one more.
            let goes_on = at > 0
                && !tokens[at - 1].is_any(&[";", ",", "{", "["])
                && token.kind == Kind::Punct
                && !token.is_any(&["#", "$", "@"]);
            self.space(&token.before, token, style, depth + usize::from(goes_on));
            self.output.map.push((self.output.text.len(), token.place));
            self.output.text += &token.text;
            self.last = token.kind;
            self.last_is_number =
                token.kind == Kind::Literal && token.text.starts_with(|c: char| c.is_ascii_digit());
            if token.is_group() {
                let inner = tokens.callee(at).map_or(style, |name| self.style_of_call(name, style));
                let is_broken = token.inner.at(0).before.contains('\n');
                self.write_indented(&token.inner, inner, depth + usize::from(is_broken));
                if inner == Style::AsWritten || !token.inner.is_empty() {
                    self.space(&token.before_close, &Token::default(), inner, depth);
                }
                self.output.text += token.closer();
                (self.last, self.last_is_number) = (Kind::Group, false);
            }
        }
    }

    /// The style for a macro's arguments, in text that has `style` around them.
    fn style_of_call(&self, callee: &Token, style: Style) -> Style {
        match style {
            _ if self.sees_docs.contains(&callee.name()) => Style::AsWritten,
            Style::Minified if self.sees_spacing.contains(&callee.name()) => Style::Tidy,
            _ => style,
        }
    }

    /// Writes what goes before `next`, where the source had `written`.
    fn space(&mut self, written: &str, next: &Token, style: Style, depth: usize) {
        let is_word = |kind| matches!(kind, Kind::Ident | Kind::Lifetime | Kind::Literal);
        let text = &mut self.output.text;
        if written.is_empty() {
            // Only an edit can have put two words side by side.
            if is_word(self.last) && is_word(next.kind) {
                text.push(' ');
            }
            return;
        }
        match style {
            Style::AsWritten => *text += written,
            Style::Tidy if written.contains('\n') => {
                text.push('\n');
                text.extend(std::iter::repeat_n('\t', depth));
            }
            Style::Tidy => text.push(' '),
            Style::Minified => {
                let pair = String::from_iter(
                    text.chars().next_back().into_iter().chain(next.text.chars().next()),
                );
                let would_join = is_word(self.last) && (is_word(next.kind) || next.is("#"))
                    || self.last_is_number && next.is(".")
                    || pair.starts_with('#') && next.kind == Kind::Literal
                    || COMPOUNDS.contains(&&*pair);
                if would_join {
                    text.push(' ');
                }
            }
        }
    }
}

/// Whether a matcher has an attribute that is not in a `$(...)*` of its own, or asks for `doc`.
fn needs_attribute(matcher: &[Token]) -> bool {
    (0..matcher.len()).any(|at| {
        let inner = &matcher[at].inner;
        let is_optional = matcher.back(at, 1).is("$")
            && matcher.at(at + 1).is_any(&["*", "?"])
            && inner.len() == 2
            && !inner.mentions("doc");
        matcher.spells(at, &["#", "["]) || !is_optional && needs_attribute(inner)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use contest_base::syntax::quote;

    #[test]
    fn each_style_keeps_the_meaning() {
        let table = [
            (Style::AsWritten, "a /* b */ +\n\n  c", "a /* b */ +\n\n  c"),
            (
                Style::Tidy,
                "/// Doc.\nfn f() {\n    g(); // why\n\n    h()\n}",
                "\nfn f() {\n\tg();\n\th()\n}",
            ),
            (Style::Minified, "fn f(a: &'a u8) -> u8 { a + 1 }", "fn f(a:&'a u8)->u8{a+1}"),
            (Style::Minified, "a & &b < -c / *d", "a& &b< -c/ *d"),
            (Style::Minified, "1 .. 2; x.0 .1", "1 ..2;x.0 .1"),
            (Style::Minified, "stringify!(a + b); f!(a + b)", "stringify!(a + b);f!(a+b)"),
        ];
        for (style, source, expected) in table {
            let tokens = quote(source);
            let mut renderer = Renderer::new(&tokens);
            renderer.write(&tokens, style);
            assert_eq!(renderer.output.text, expected);
        }
    }
}
