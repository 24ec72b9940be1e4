//! Edition 2024 drops the temporaries of a block's last expression at the end of the block, before
//! its variables. Earlier editions keep them until the end of the statement around the block.
//!
//! ```text
//! // Code of 2024                       // For an older edition
//! match { v.borrow().len() } { .. }     match { let tail = v.borrow().len(); tail } { .. }
//! ```
//!
//! No spelling keeps them longer in 2024, so older code that could notice is refused. The compiler's
//! lint covers the order against the block's variables, and this the rest of the statement.

use super::guards::{Guards, Kinds};
use crate::graph::{Blocker, Crate, Graph};
use contest_base::syntax::{Kind, Token, Tokens, fill, macros};
use rustc_hash::FxHashSet;
use syn::spanned::Spanned;

/// Makes the block at `at` release its last expression's guards as edition 2024 does.
pub fn release_early(tokens: &mut [Token], at: usize, guards: &Guards, is_given_guard: bool) {
    let starts_variable = |(index, token): (usize, &Token)| {
        token.is("let") && !tokens[at].inner.back(index, 1).is_any(&["if", "while", "&"])
    };
    let has_variables = tokens[at].inner.iter().enumerate().any(starts_variable);
    if !has_variables && !is_operand(tokens, at) {
        return;
    }
    let Some(start) = guarded_tail(tokens, at, guards, is_given_guard) else { return };
    let block = &mut tokens[at].inner;
    let mut tail = block.split_off(start);
    let first = tail[0].clone();
    tail[0].before = " ".into();
    block.extend(fill("let tail = TAIL; tail", &first, &[("TAIL", &tail)]));
}

/// The user's older code in which a guard outlives its block and more of the statement runs meanwhile.
pub fn refusals(graph: &Graph) -> Vec<Blocker> {
    let guards = Guards::new(graph, Kinds::Observable);
    let is_older = |krate: &&Crate| krate.edition() < 2024 && !krate.package.is_from_registry();
    // The macros that expand to such a block, whose statement is the caller's.
    let mut block_macros = FxHashSet::default();
    for krate in graph.crates.values().filter(is_older) {
        macros::each_definition(&krate.tokens, |name, rules| {
            let is_given_guard = guards.macros_given_guards.contains(&name.name());
            let is_such_a_block = |expansion: &[Token]| {
                expansion.len() == 1
                    && guarded_tail(expansion, 0, &guards, is_given_guard).is_some()
            };
            if macros::rules(rules).any(|rule| is_such_a_block(&rules[rule.expansion].inner)) {
                block_macros.insert(name.name());
            }
        });
    }
    let mut places = Vec::new();
    for krate in graph.crates.values() {
        each_token(&krate.tokens, false, &mut |list, at, is_in_brackets| {
            let is_block = is_older(&krate)
                && is_operand(list, at)
                && guarded_tail(list, at, &guards, false).is_some();
            let is_call = list.callee(at).is_some_and(|name| block_macros.contains(&name.name()));
            // A block that starts a statement is all of it, unless a method follows.
            let next = list.at(at + 1);
            let is_statement = list[at].is("{")
                && (is_call || list.back(at, 1).is_any(&["", ";"]))
                && !next.is(".");
            if (is_block || is_call)
                && (is_in_brackets || !next.is_any(&[";", ""]) && !is_statement)
            {
                places.push(list[at].place);
            }
        });
    }
    let cause = "this block is of an older edition, where a temporary of its last expression lives to the end of the statement, and not only to the end of the block as in the judge's edition 2024\nTo mean the same in both, bind the temporary with `let` first.";
    places.into_iter().map(|place| Blocker { place, cause: cause.into() }).collect()
}

/// Like [`walk`](contest_base::syntax::walk), and tells `visit` whether round or square brackets are
/// directly around the list.
fn each_token(
    tokens: &[Token],
    is_in_brackets: bool,
    visit: &mut impl FnMut(&[Token], usize, bool),
) {
    for (at, token) in tokens.iter().enumerate() {
        visit(tokens, at, is_in_brackets);
        each_token(&token.inner, !token.is("{") && !tokens.back(at, 1).is_any(&["$", "=>"]), visit);
    }
}

/// Whether the braces at `at` are a value inside a larger expression. The body of a function, a loop, a
/// branch, an arm or a closure ends its temporaries in every edition.
fn is_operand(tokens: &[Token], at: usize) -> bool {
    let previous = tokens.back(at, 1);
    previous.is_any(&["match", "if", "while", "in", "unsafe", "return"])
        || previous.kind == Kind::Punct && !previous.is_any(&["=>", "|", ">", "::", "?"])
}

/// Where the last expression of the block at `at` starts, if a guard may outlive it.
fn guarded_tail(
    tokens: &[Token],
    at: usize,
    guards: &Guards,
    is_given_guard: bool,
) -> Option<usize> {
    if !tokens[at].is("{") || tokens.callee(at).is_some() {
        return None;
    }
    let block = &tokens[at].inner;
    let after_statements = block.iter().rposition(|token| token.is(";")).map_or(0, |last| last + 1);
    if !guards.is_temporary_of(&block[after_statements..], is_given_guard) {
        return None;
    }
    let start = after_statements + last_expression(&block[after_statements..])?;
    let tail = &block[start..];
    // These end their temporaries by themselves, or have no value to bind. A reference extends them.
    let is_exempt = tail[0].is_any(&["for", "while", "loop", "return", "break", "&", "|", "move"])
        || tail[0].is("if") && !tail.at(1).is("let")
        || macros::call_at(tail, 0).is_some_and(|call| {
            call.end() == tail.len()
                && macros::is_standard(&tail[0].text)
                && !tail[0].is_any(&["vec", "matches", "dbg"])
        });
    (!is_exempt && guards.is_temporary_of(tail, is_given_guard)).then_some(start)
}

/// Where the last of some statements without `;` starts, if it is an expression. Only the parser
/// knows that in `if a {} *b` it is `*b`.
fn last_expression(statements: &[Token]) -> Option<usize> {
    let (mut text, mut starts) = (String::from("{"), Vec::new());
    for (at, token) in statements.iter().enumerate() {
        text += if token.before.is_empty() { "" } else { " " };
        starts.push(text.len());
        // A macro's `$x` parses as `x`.
        text += &statements[at..=at].text().replace('$', "");
    }
    let block: syn::Block = syn::parse_str(&(text + "}")).ok()?;
    let syn::Stmt::Expr(last, None) = block.stmts.last()? else { return None };
    let offset = last.span().byte_range().start;
    starts.iter().position(|&start| start >= offset)
}
