//! Finds code that compiles and runs here, and will not on a judge that uses Windows.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The modules of `std::os` that Windows lacks.
const UNIX_MODULES: [&str; 3] = ["unix", "linux", "fd"];
/// A condition with one of these words is taken to keep its code from Windows.
const SYSTEM_WORDS: [&str; 4] = ["unix", "windows", "target_os", "target_family"];

#[derive(Debug, PartialEq, Eq)]
pub struct UnixOnly {
    /// In the program's text.
    pub offset: usize,
    /// Such as `std::os::unix`.
    pub what: String,
}

/// The first such code that is not under a condition on the system.
pub fn unix_only(program: &str) -> Option<UnixOnly> {
    // Most programs are spared the lexing.
    let has_suspect = program.contains("\"/dev/")
        || program.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == "os");
    has_suspect.then(|| program.parse().ok())?.and_then(search)
}

fn search(stream: TokenStream) -> Option<UnixOnly> {
    let mut tokens = stream.into_iter();
    while let Some(token) = tokens.next() {
        let found = |what| Some(UnixOnly { offset: token.span().byte_range().start, what });
        let result = match &token {
            TokenTree::Group(group) if is_system_condition(group) => {
                tokens.find(ends_item);
                None
            }
            TokenTree::Group(group) => search(group.stream()),
            TokenTree::Ident(name) if name == "os" => {
                // What follows the two colons: a module's name, or a list of them.
                let named = tokens.clone().nth(2).map(words).unwrap_or_default();
                let module = UNIX_MODULES.iter().find(|module| named.iter().any(|n| n == *module));
                module.and_then(|module| found(format!("std::os::{module}")))
            }
            TokenTree::Literal(text) if text.to_string().starts_with("\"/dev/") => {
                found(text.to_string())
            }
            _ => None,
        };
        if result.is_some() {
            return result;
        }
    }
    None
}

fn words(token: TokenTree) -> Vec<String> {
    match token {
        TokenTree::Ident(word) => vec![word.to_string()],
        TokenTree::Group(group) => group.stream().into_iter().flat_map(words).collect(),
        _ => Vec::new(),
    }
}

/// Whether the group is the `[cfg(unix)]` of an attribute, or the like.
fn is_system_condition(group: &proc_macro2::Group) -> bool {
    let words = || words(group.clone().into());
    group.delimiter() == Delimiter::Bracket
        && words().first().is_some_and(|first| first == "cfg")
        && words().iter().any(|word| SYSTEM_WORDS.contains(&&**word))
}

fn ends_item(token: &TokenTree) -> bool {
    match token {
        TokenTree::Punct(mark) => mark.as_char() == ';',
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_unguarded_code_is_found() {
        for (program, expected) in [
            ("use std::os::unix::io::FromRawFd;", Some("std::os::unix")),
            ("use std::{io, os::{raw::c_int, fd::FromRawFd}};", Some("std::os::fd")),
            ("fn f() { File::open(\"/dev/stdin\"); }", Some("\"/dev/stdin\"")),
            ("#[cfg(unix)] fn f() {} use std::os::linux::fs;", Some("std::os::linux")),
            ("#[cfg(unix)] use std::os::unix::io;", None),
            ("#[cfg(not(windows))] #[inline] fn f() { use std::os::fd; }", None),
            ("use std::os::raw::c_int; // std::os::unix", None),
        ] {
            assert_eq!(
                unix_only(program).map(|found| found.what).as_deref(),
                expected,
                "{program}"
            );
        }
    }
}
