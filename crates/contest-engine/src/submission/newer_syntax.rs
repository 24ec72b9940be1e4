//! Finds the newer syntax that solutions commonly use, of which clippy knows nothing.

use super::failure::{Failure, Result};
use super::stage::Stage;
use contest_base::syntax::{NO_FILE, Token, Tokens, find, lex};
use contest_bundle::Text;
use contest_workspace::judge::Version;

struct Syntax {
    name: &'static str,
    since: Version,
    /// Whether it starts at this index.
    is_at: fn(&[Token], usize) -> bool,
}

const NEWER: [Syntax; 2] = [
    Syntax { name: "`let ... else`", since: Version(1, 65), is_at: is_let_else },
    Syntax { name: "`if let` as a guard", since: Version(1, 95), is_at: is_let_guard },
];

/// Fails if the solution's own code has syntax that came after version `judges`.
pub fn check(stage: &Stage, program: &Text, judges: Version) -> Result<()> {
    let Ok(lexed) = lex::tokenize(&program.text, NO_FILE) else { return Ok(()) };
    let place_of = |token: &Token| program.place(token.place.offset as usize);
    let is_solutions =
        |token: &Token| place_of(token).is_some_and(|place| stage.bundler.is_solutions(place));
    for Syntax { name, since, is_at } in NEWER.iter().filter(|syntax| syntax.since > judges) {
        let found = find(&lexed.tokens, |list, at| is_at(list, at) && is_solutions(&list[at]));
        if let Some(place) = found.and_then(|found| program.place(found.offset as usize)) {
            let cause = format!("{name} needs Rust {since}, and {} has {judges}", stage.judge.name);
            return Err(Failure::Solution(stage.bundler.sources.point_at(place, &cause)));
        }
    }
    Ok(())
}

/// The `else` of an `if` follows a block, and that of a `let` never may.
fn is_let_else(tokens: &[Token], at: usize) -> bool {
    if !tokens[at].is("let") {
        return false;
    }
    let end = tokens.seek(at, ";");
    // In a macro's rules, a `$block` may stand for the block of an `if`.
    let has_variable = tokens[at..end].iter().any(|token| token.is("$"));
    let ends_with_else = tokens.back(end, 2).is("else") && tokens.back(end, 1).is("{");
    ends_with_else && !tokens.back(end, 3).is("{") && !has_variable
}

/// As in `Some(x) if let Ok(y) = f(x) => ...`. An ordinary `if let` comes to its block before any `=>`.
fn is_let_guard(tokens: &[Token], at: usize) -> bool {
    if !tokens[at].is("if") {
        return false;
    }
    let (mut has_let, mut is_in_pattern) = (false, false);
    for token in &tokens[at + 1..] {
        match &*token.text {
            "let" => (has_let, is_in_pattern) = (true, true),
            "=" => is_in_pattern = false,
            "=>" => return has_let,
            "{" if is_in_pattern => {}
            "{" | "," | ";" | "$" => return false,
            _ => {}
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_new_forms_are_found() {
        for (code, expected) in [
            ("let Some(x) = f() else { return };", "`let ... else`"),
            ("let x = if a { 1 } else { 2 };", ""),
            ("if let Some(x) = a { f() } else { g() };", ""),
            ("let x = if $a $block else { 2 };", ""),
            ("match a { Some(x) if let P { y } = f(x) => y, _ => 0 }", "`if let` as a guard"),
            ("match a { x if x > 0 && let Ok(y) = f(x) => y, _ => 0 }", "`if let` as a guard"),
            ("match a { 0 => if let Ok(y) = f() { g(y) } 1 if b => {} _ => {} }", ""),
        ] {
            let tokens = lex::tokenize(code, NO_FILE).ok().unwrap().tokens;
            let found = NEWER.iter().find(|syntax| find(&tokens, syntax.is_at).is_some());
            assert_eq!(found.map_or("", |syntax| syntax.name), expected, "{code}");
        }
    }
}
