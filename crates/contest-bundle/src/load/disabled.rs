//! Takes out code whose condition is false. Where that could change how a macro matches or repeats,
//! a placeholder stays, under a condition that is false everywhere.
//!
//! ```text
//! $( #[cfg(test)] mod $name { .. } )*     $( #[cfg(any())] stringify!{ $name } )*
//! m! { #[cfg(test)] mod tests { .. } }    m! { #[cfg(any())] mod tests {} }
//! ```

use super::file::{Context, Position};
use contest_base::syntax::item::{self, Head, ItemKind};
use contest_base::syntax::matcher::REPETITIONS;
use contest_base::syntax::{Token, Tokens, quote, quote_at, remove, replace};
use smol_str::SmolStr;

/// Handles what the attributes at `start` are on, and says whether it is gone with them.
/// `first` is the first of them as it was written.
pub fn take_out(
    tokens: &mut Vec<Token>,
    start: usize,
    first: &Token,
    after: &mut SmolStr,
    context: &Context,
) -> bool {
    if let Some(&offset) = context.lexed.extents.get(&(first.place.offset as usize)) {
        remove_element(tokens, start, offset, after, context);
        return true;
    }
    let head = item::head(&tokens[start..]);
    let range = start..start + head.end;
    if context.is_input() {
        if let (ItemKind::Module, Some(body)) = (head.kind, tokens[range].last_mut())
            && body.is_any(&["{", ";"])
        {
            *body = Token {
                inner: quote(&variables(&body.inner).map_or_else(String::new, placeholder)),
                ..quote_at("{}", body).remove(0)
            };
        }
        return false;
    }
    // Among generic parameters or a tuple's fields, `const N: usize` and `fn(u8)` only look like items.
    let is_in_list = tokens.back(start, 1).is_any(&["<", ","]) || context.is_in_tuple;
    if is_in_list || !has_certain_end(&tokens[range.clone()], &head, context) {
        return false;
    }
    // What a repetition before it writes may be its attributes, and one around it may need its variables.
    let follows_repetition = tokens.back(start, 1).is_any(REPETITIONS);
    let needed = if context.is_repeated { variables(&tokens[range.clone()]) } else { None };
    if needed.is_none() && !follows_repetition {
        remove(tokens, range, after);
        return true;
    }
    replace(tokens, range, &placeholder(needed.unwrap_or_default()));
    true
}

/// An item that is never compiled, and uses these variables.
fn placeholder(variables: String) -> String {
    format!("#[cfg(any())] stringify!{{{variables}}}")
}

/// Removes a piece of syntax that the parser has found to end at the byte `offset`, with its comma.
fn remove_element(
    tokens: &mut Vec<Token>,
    start: usize,
    offset: usize,
    after: &mut SmolStr,
    context: &Context,
) {
    let length = tokens[start..].iter().position(|token| token.place.offset as usize >= offset);
    let end = length.map_or(tokens.len(), |length| start + length);
    remove(tokens, start..end + usize::from(tokens.at(end).is(",")), after);
    // `(#[cfg(test)] 1, 2)` is the tuple `(2,)`.
    if context.is_in_tuple && start == 0 && tokens.last().is_some_and(|last| !last.is(",")) {
        tokens.extend(quote(","));
    }
}

/// In a macro's rules a variable may stand for a body, as in `fn f() $body`, and the braces that
/// seem to end the item are then those of the next one.
fn has_certain_end(item: &[Token], head: &Head, context: &Context) -> bool {
    const STARTS: &[&str] = &[
        "#", "!", "const", "enum", "fn", "impl", "let", "mod", "pub", "static", "struct", "trait",
        "type", "use",
    ];
    let header = item.get(head.keyword + 1..).unwrap_or_default();
    match head.kind {
        ItemKind::Unknown => false,
        ItemKind::MacroCall => context.position == Position::Items,
        _ if !header.iter().any(|token| token.is("$")) => true,
        _ => {
            item.last_token().is_any(&["{", ";"])
                && !header.iter().any(|token| token.is_any(STARTS))
        }
    }
}

/// The variables in `tokens`, each once and inside its repetitions: `$a $($b)*`.
fn variables(tokens: &[Token]) -> Option<String> {
    fn collect(tokens: &[Token], found: &mut Vec<String>) {
        for (at, token) in tokens.iter().enumerate() {
            let text = match tokens.back(at, 1).is("$") {
                true if token.is("(") => {
                    variables(&token.inner).map(|inner| format!("$({inner})*"))
                }
                true => (!token.is("crate")).then(|| format!("${}", token.text)),
                false => {
                    collect(&token.inner, found);
                    None
                }
            };
            found.extend(text.filter(|text| !found.contains(text)));
        }
    }
    let mut found = Vec::new();
    collect(tokens, &mut found);
    (!found.is_empty()).then(|| found.join(" "))
}
