//! Edition 2024 drops the temporaries of an `if let` before its `else`; earlier ones, after it.
//!
//! The compiler's lint for this misses a guard that is dereferenced, as in `cell.borrow().get(0)`,
//! which is the usual case. So such an `if let P = V { A } else { B }` is rewritten:
//!
//! ```text
//! // Older code, for edition 2024
//! match V { P => { A } _ => { B } }
//!
//! // Code of 2024, for an older edition
//! 'if_let: loop { if let P = V { break 'if_let ({ A }); }; break 'if_let ({ B }); }
//!
//! // The same, where A or B may `break` or `continue` a loop around it
//! match { let taken = if let P = V { Some({ A }) } else { None }; taken } { Some(value) => value, None => { B } }
//! ```

use super::guards::Guards;
use contest_base::syntax::{Token, Tokens, fill, find};
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

const KEEPING: &str = "match VALUE { PATTERN => THEN _ => ELSE }";
const RELEASING: &str =
    "'if_let: loop { if let PATTERN = VALUE { break 'if_let (THEN); }; break 'if_let (ELSE); }";
/// The compiler cannot follow moves and assignments through this form, so it is the last resort.
const RELEASING_WITHOUT_LOOP: &str = "match { \
    #[allow(unreachable_code, unused_braces)] \
    let taken = if let PATTERN = VALUE { ::std::option::Option::Some(THEN) } else { ::std::option::Option::None }; \
    taken } { ::std::option::Option::Some(value) => value, ::std::option::Option::None => ELSE }";

pub struct Rescoper<'a> {
    pub guards: &'a Guards,
    /// The macros that may expand to a `break` or a `continue`.
    pub jumping_macros: &'a FxHashSet<SmolStr>,
    /// The judge's edition.
    pub edition: u16,
}

impl Rescoper<'_> {
    /// Rewrites the `if let`s that are directly in `tokens`.
    pub fn list(&self, tokens: &mut Vec<Token>, is_given_guard: bool) {
        // From the back, so that the later links of an `else if` chain are done first.
        for start in (0..tokens.len()).rev() {
            let head = tokens.spells(start, &["if", "let"]).then(|| Head::at(tokens, start));
            let Some(Head { equals, block }) = head.flatten() else { continue };
            let value = &tokens[equals + 1..block];
            let has_else = tokens.at(block + 1).is("else");
            let is_affected = has_else && self.guards.is_temporary_of(value, is_given_guard);
            let end = if is_affected { end_of_chain(tokens, block) } else { None };
            let Some(end) = end else {
                continue;
            };
            let form = match self.edition {
                2024.. => KEEPING,
                _ if self.may_jump(&tokens[block..end]) => RELEASING_WITHOUT_LOOP,
                _ => RELEASING,
            };
            let form =
                if tokens.back(start, 1).is("else") { &format!("{{ {form} }}") } else { form };
            let parts = [
                ("PATTERN", &tokens[start + ["if", "let"].len()..equals]),
                ("VALUE", value),
                ("THEN", &tokens[block..=block]),
                ("ELSE", &tokens[block + ["{", "else"].len()..end]),
            ];
            let new = fill(form, &tokens[start], &parts);
            tokens.splice(start..end, new);
        }
    }

    /// Whether a loop of ours around these branches could catch a jump that is meant for another.
    fn may_jump(&self, branches: &[Token]) -> bool {
        let jumps = |list: &[Token], at: usize| {
            list[at].is_any(&["break", "continue"]) && !list.at(at + 1).text.starts_with('\'')
                || list[at].is("$") && !list.at(at + 1).is("crate")
                || list.calls_macro(at) && self.jumping_macros.contains(&list[at].name())
        };
        find(branches, jumps).is_some()
    }
}

/// The indices in an `if` up to its first block.
struct Head {
    /// The `=` of an `if let`, or else the `if`.
    equals: usize,
    block: usize,
}

impl Head {
    fn at(tokens: &[Token], start: usize) -> Option<Self> {
        // The `=` of `1..=9` belongs to the pattern.
        let is_equals = |&at: &usize| tokens[at].is("=") && !tokens.back(at, 1).is(".");
        let is_let = tokens.at(start + 1).is("let");
        let equals = if is_let { (start..tokens.len()).find(is_equals)? } else { start };
        // Each keyword in the condition takes one pair of braces, and the next pair is ours.
        let (mut block, mut owed) = (equals, 1);
        while owed > 0 {
            block += 1;
            let token = tokens.get(block)?;
            let takes_braces = token.is_any(&["match", "if", "else", "unsafe", "loop"])
                && !tokens.spells(block, &["else", "if"]);
            let is_operand = tokens.back(block, 1).is("=") || tokens.callee(block).is_some();
            owed += i32::from(takes_braces) - i32::from(token.is("{") && !is_operand);
        }
        Some(Self { equals, block })
    }
}

/// The index after the chain of `else`s that follows the block at `block`.
fn end_of_chain(tokens: &[Token], mut block: usize) -> Option<usize> {
    loop {
        let after_else = block + ["{", "else"].len();
        match &tokens[block + 1..] {
            [keyword, next, ..] if keyword.is("else") && next.is("if") => {
                block = Head::at(tokens, after_else)?.block
            }
            [keyword, next, ..] if keyword.is("else") => {
                return next.is("{").then_some(after_else + 1);
            }
            _ => return Some(block + 1),
        }
    }
}
