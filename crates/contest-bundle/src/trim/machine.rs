//! Finds code in which the judge's compiler may choose other impls than ours does, though no `cfg`
//! says so. A probe uses this machine's standard library and environment, so it cannot show those.
//!
//! ```text
//! (n as c_long).describe()                    // the impl for `i32`, on Windows
//! Word::<{ usize::BITS }>::describe()         // the impl for `Word<32>`, on a 32-bit judge
//! const IS_WIDE: bool = usize::BITS == 64;    // the compiler skips what only `!IS_WIDE` leads to
//! ```

use contest_base::syntax::{Place, Token, Tokens, find, item};

/// These count wherever they are.
const TYPES: &[&str] = &["c_long", "c_ulong", "c_char"];

/// These count where the compiler evaluates them. Elsewhere they are values like any other.
const VALUES: &[&[&str]] = &[
    &["option_env"],
    &["env", "::", "consts"],
    &["usize", "::", "BITS"],
    &["isize", "::", "BITS"],
    &["size_of", "::", "<", "usize"],
    &["size_of", "::", "<", "isize"],
    &["size_of", "::", "<", "*"],
    &["size_of", "::", "<", "&"],
];

/// These count in a constant `bool`. In a constant number they usually stand for infinity.
const LIMITS: &[&[&str]] =
    &[&["usize", "::", "MAX"], &["isize", "::", "MAX"], &["isize", "::", "MIN"]];

pub fn first_dependence(tokens: &[Token]) -> Option<Place> {
    find(tokens, |list, at| {
        let evaluated = evaluated_at(list, at);
        list[at].is_any(TYPES)
            || has_any(evaluated, VALUES)
            || evaluated.mentions("bool") && has_any(evaluated, LIMITS)
    })
}

fn has_any(tokens: &[Token], spellings: &[&[&str]]) -> bool {
    find(tokens, |list, at| spellings.iter().any(|words| list.spells(at, words))).is_some()
}

/// The constant item or block, the constant argument or the array's length that starts at `at`.
fn evaluated_at(list: &[Token], at: usize) -> &[Token] {
    let (token, previous) = (&list[at], list.back(at, 1));
    if token.is_any(&["const", "static"]) && !previous.is_any(&["*", "<", ","]) {
        &list[at..at + item::head(&list[at..]).end]
    } else if token.is("{") && previous.is_any(&["<", ","]) {
        &token.inner
    } else if token.is("[") && !previous.is("!") {
        &token.inner[token.inner.seek(0, ";")..]
    } else {
        &[]
    }
}
