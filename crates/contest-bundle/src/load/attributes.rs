//! Applies `cfg`, `cfg_attr` and `#[test]`, and drops a library's docs and lint settings.

use super::file::{Context, Loader};
use super::{cfg, disabled};
use contest_base::syntax::item::{INNER_ATTRIBUTE, OUTER_ATTRIBUTE};
use contest_base::syntax::{Token, Tokens, quote_at};
use smol_str::SmolStr;
use std::ops::Range;

/// What happens to one attribute.
enum Effect {
    Stays,
    Goes,
    /// It gives way to these attributes' contents, which commas separate.
    Becomes(Vec<Token>),
    /// What it is on does not exist.
    Disables,
}

impl Loader<'_> {
    /// Handles the attributes that start at `start`, and returns the index to go on from: after
    /// them, or `start` itself if they and what they were on are gone.
    pub(super) fn attributes(
        &mut self,
        tokens: &mut Vec<Token>,
        start: usize,
        after: &mut SmolStr,
        context: &Context,
    ) -> usize {
        let is_inner = tokens.spells(start, INNER_ATTRIBUTE);
        let opening = if is_inner { INNER_ATTRIBUTE } else { OUTER_ATTRIBUTE };
        let first = tokens[start].clone();
        let mut at = start;
        while tokens.spells(at, opening) {
            let whole = at..at + opening.len();
            match self.effect(&mut tokens[whole.end - 1].inner, context) {
                Effect::Stays => at = whole.end,
                Effect::Goes => strip(tokens, whole, after),
                Effect::Becomes(contents) => {
                    let new = respell(&tokens[whole.clone()], &contents);
                    tokens.splice(whole, new);
                }
                Effect::Disables if is_inner && !context.is_input() => {
                    tokens.splice(start.., quote_at("#![cfg(any())]", &first));
                    return tokens.len();
                }
                Effect::Disables if disabled::take_out(tokens, start, &first, after, context) => {
                    return start;
                }
                Effect::Disables => at = whole.end,
            }
        }
        at
    }

    /// Settles the predicate in an attribute's contents, and says what follows from it.
    fn effect(&self, attribute: &mut [Token], context: &Context) -> Effect {
        let mut truth = None;
        let mut wrapped = Vec::new();
        if let [name, arguments] = attribute
            && name.is_any(&["cfg", "cfg_attr"])
        {
            wrapped = arguments.inner.split_off(arguments.inner.seek(0, ","));
            self.config(context).settle(&mut arguments.inner);
            truth = cfg::value(&arguments.inner);
            arguments.inner.extend(wrapped.iter().cloned());
        }
        let name = if attribute.at(1).is("::") { "" } else { &attribute.at(0).text };
        match (name, truth) {
            ("cfg", Some(false)) | ("test" | "bench", _) => Effect::Disables,
            // A macro may need the attributes that it is given to stay where they are.
            _ if context.is_input() => Effect::Stays,
            // A repetition may depend on the variable.
            _ if attribute.mentions("$") => Effect::Stays,
            ("cfg", Some(true)) | ("cfg_attr", Some(false)) => Effect::Goes,
            ("cfg_attr", Some(true)) => Effect::Becomes(wrapped),
            _ if self.is_library && is_for_authors(attribute) => Effect::Goes,
            _ => Effect::Stays,
        }
    }
}

/// A copy of `attribute` for each of `contents`, in the attribute's place.
fn respell(attribute: &[Token], contents: &[Token]) -> Vec<Token> {
    let mut copies = Vec::new();
    for content in contents.parts() {
        let mut inner = content.to_vec();
        inner[0].before = SmolStr::default();
        copies.extend_from_slice(&attribute[..attribute.len() - 1]);
        copies.push(Token { inner, ..attribute.last_token().clone() });
    }
    copies.iter_mut().skip(1).for_each(|token| token.before = SmolStr::default());
    copies
}

/// Takes one attribute out and leaves what it was on in its place.
fn strip(tokens: &mut Vec<Token>, attribute: Range<usize>, after: &mut SmolStr) {
    let at = attribute.start;
    let before = tokens.drain(attribute).next().unwrap_or_default().before;
    let next = tokens.get_mut(at).map_or(after, |token| &mut token.before);
    *next = if next.trim().is_empty() { before } else { format!("{before}{next}").into() };
}

/// Whether an attribute only documents the code, or instructs a tool that the judge does not run.
fn is_for_authors(attribute: &[Token]) -> bool {
    let mut lints = attribute.at(1).inner.parts();
    attribute.at(0).is_any(&["doc", "warn", "deny", "forbid", "rustfmt", "clippy"])
        || attribute.at(0).is_any(&["allow", "expect"])
            && lints.all(|lint| lint.at(1).is_any(&["::", "="]))
}
