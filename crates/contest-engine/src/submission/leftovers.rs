//! Finds a `dbg!` that was left in a solution. It prints on the judge too, which in a loop is slow.

use super::stage::Stage;
use contest_base::syntax::{NO_FILE, Token, Tokens, find, lex};
use contest_bundle::Bundle;

/// A warning that names the first call in the solution's own files.
pub fn dbg_caution(stage: &Stage, bundle: &Bundle) -> Option<String> {
    let places = dbg_calls(&bundle.code.text).into_iter().filter_map(|at| bundle.code.place(at));
    let places: Vec<_> = places.filter(|&place| stage.bundler.is_solutions(place)).collect();
    let first = stage.bundler.sources.describe(*places.first()?);
    let others =
        if places.len() > 1 { format!(" (and {} more)", places.len() - 1) } else { String::new() };
    Some(format!("{first}: a `dbg!` is left in{others}; it prints on the judge too, which is slow"))
}

/// The offset in `program` of each call that is not under a condition such as `#[cfg(...)]`.
fn dbg_calls(program: &str) -> Vec<usize> {
    // Most programs are spared the lexing.
    if !program.contains("dbg") {
        return Vec::new();
    }
    let Ok(lexed) = lex::tokenize(program, NO_FILE) else { return Vec::new() };
    let is_own_macro =
        |list: &[Token], at: usize| list[at].is("macro_rules") && list.at(at + 2).is("dbg");
    let mut calls = Vec::new();
    if find(&lexed.tokens, is_own_macro).is_none() {
        collect(&lexed.tokens, &mut calls);
    }
    calls
}

fn collect(tokens: &[Token], calls: &mut Vec<usize>) {
    // From a `cfg` to the end of its statement or block.
    let mut is_conditional = false;
    for (at, token) in tokens.iter().enumerate() {
        let is_attribute = token.is("[") && tokens.back(at, 1).is("#");
        is_conditional |= token.is("cfg") || is_attribute && token.inner.at(0).is("cfg");
        // A macro's rules print nothing until it is called, which it often never is.
        let is_rules = tokens.back(at, 3).is("macro_rules");
        if !is_conditional && !is_rules {
            if token.is("dbg") && tokens.at(at + 1).is("!") && tokens.at(at + 2).is_group() {
                calls.push(token.place.offset as usize);
            }
            collect(&token.inner, calls);
        }
        if token.is(";") || token.is("{") {
            is_conditional = false;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_calls_that_the_judge_runs_are_found() {
        for (program, expected) in [
            ("fn f() { for x in a { dbg!(x); g(std::dbg![y]) } }", 2),
            ("fn f() { let dbg = 1; if dbg != (2) { \"dbg!(x)\"; } } // dbg!(x)", 0),
            ("fn f() { #[cfg(debug_assertions)] dbg!(x); dbg!(y); }", 1),
            ("fn f() { if cfg!(debug_assertions) { dbg!(x); } dbg!(y); }", 1),
            ("macro_rules! dbg { ($($t:tt)*) => {} } fn f() { dbg!(x); }", 0),
            ("macro_rules! show { ($x:expr) => { dbg!($x) } } fn f() {}", 0),
        ] {
            let calls = dbg_calls(program);
            assert_eq!(calls.len(), expected, "{program}");
            assert!(calls.iter().all(|&at| program[at..].starts_with("dbg!")), "{program}");
        }
    }
}
